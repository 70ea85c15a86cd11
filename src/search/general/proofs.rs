//! The evidence for a guess at a general game.

use super::scout::GuessedFate;
use crate::approx::{GeneralDoubles, GreedyFate, OptimalFate, Strategy, Victory};
use crate::checker::format::general::{Stretch, TurnNumber};
use crate::checker::format::{Bracket, Ending, EndsAt, Lemma, Outcome, Proof};
use crate::checker::language::{
    Atom, Conjunction, Decimal, Expr, Name, Quantity, Relation, Side, Subject,
};
use crate::checker::{self, Facts, Failure, Truth};
use crate::search::have;

/// The most conditions of one step that get a lemma.
const MOST_LEMMAS: usize = 64;

impl GuessedFate {
    /// The outcome, and the step that shows it alone.
    pub(super) fn outcome(self, first: Side) -> Option<(Outcome, Proof)> {
        match self {
            Self::Optimal(OptimalFate::Won(victory)) => {
                Some((victory.winner().into(), victory.win.proof()))
            }
            Self::Greedy(GreedyFate::EndsOn(turn)) => {
                Some((first.mover(turn).other().into(), rooms(turn, turn)))
            }
            Self::Greedy(GreedyFate::TrappedOn(turn)) => {
                Some((Outcome::Draw, Proof::Trap(TurnNumber(turn))))
            }
            _ => None,
        }
    }

    /// The outcome with its last turn, and the proof of both.
    pub(super) fn ending(self, first: Side) -> Option<(Ending, Proof)> {
        let (outcome, step) = self.outcome(first)?;
        let turns = |lo: u64, hi: u64| EndsAt::Between(Bracket { lo: lo.into(), hi: hi.into() });
        let (ends_at, proof) = match self {
            Self::Optimal(OptimalFate::Won(victory)) => {
                (turns(victory.stand.turn(), victory.win.turn()), both_lemmas(victory))
            }
            Self::Greedy(GreedyFate::EndsOn(turn)) => (turns(turn, turn), step),
            _ => (EndsAt::NoWinner, step),
        };
        Some((Ending { outcome, ends_at }, proof))
    }
}

pub(super) fn rooms(lo: u64, hi: u64) -> Proof {
    Proof::Rooms(Stretch { lo: TurnNumber(lo), hi: TurnNumber(hi) })
}

/// The winner's lemma and then the loser's, which together bound the last turn.
fn both_lemmas(Victory { win, stand }: Victory) -> Proof {
    let turn = |strategy: Strategy| Expr::from(Decimal::from(strategy.turn()));
    let [not_before, by] =
        Atom::between(turn(stand), Quantity::GeneralOptimalEnd.into(), turn(win));
    let wins = Atom::Is(Subject::GeneralOptimal, win.player().word());
    Proof::Have {
        lemmas: vec![
            Lemma { that: Conjunction(vec![wins, by]), by: win.proof() },
            Lemma { that: Conjunction(vec![not_before]), by: stand.proof() },
        ],
        then: Box::new(Proof::Compare),
    }
}

/// Shows by `by` at `c` what `x`, which stands in this relation to it, keeps.
pub fn shifted(x: Name, relation: Relation, c: &Expr, by: Proof) -> Proof {
    Proof::Shift { anchor: Atom::compare(c, relation.mirrored(), x), by: Box::new(by) }
}

/// `step`, after a lemma by `show` for each comparison that it needs and cannot settle itself.
pub fn with_lemmas(
    facts: &Facts,
    goal: &[Atom],
    step: Proof,
    show: &dyn Fn(&Facts, &Atom) -> Option<Proof>,
) -> Option<Proof> {
    let mut facts = facts.with([]);
    let mut lemmas = Vec::new();
    loop {
        let needed = match checker::prove(&facts, goal, &step) {
            Ok(()) if lemmas.is_empty() => return Some(step),
            Ok(()) => return Some(Proof::Have { lemmas, then: Box::new(step) }),
            Err(Failure::Unproved(attempt)) if !goal.contains(&attempt.atom) => attempt.atom,
            Err(_) => return None,
        };
        if lemmas.len() == MOST_LEMMAS {
            return None;
        }
        let by = show(&facts, &needed)?;
        facts.extend([needed.clone()]);
        lemmas.push(Lemma { that: Conjunction(vec![needed]), by });
    }
}

/// Shows a bound on λ that a fact gives in other words. Intervals cannot get past such a tie.
pub fn restated_bound(facts: &Facts, atom: &Atom) -> Option<Proof> {
    let lambda = Expr::from(Name::Lambda);
    let (relation, bound) = match atom {
        Atom::Compare(left, relation, bound) if *left == lambda => (*relation, bound),
        Atom::Compare(bound, relation, right) if *right == lambda => (relation.mirrored(), bound),
        _ => return None,
    };
    let equation = |c: &Expr| Atom::compare(bound, Relation::Equal, c);
    let is_the_same = |(known, c): &(Relation, &Expr)| {
        known.signs().within(relation.signs()) && facts.compare(&equation(c)) == Truth::True
    };
    let (_, c) = facts.about(&lambda).find(is_the_same)?;
    let restated = atom.map(&|side| if side == bound { c.clone() } else { side.clone() });
    Some(have(&[equation(c)], Proof::Compare, Proof::Substitute(restated)))
}

/// The step that shows the outcome of one game, and the turn that it reaches.
pub struct OutcomeStep {
    pub outcome: Outcome,
    pub turn: u64,
    pub proof: Proof,
}

/// That step in a form that may serve for the games nearby too, whose loser may lose sooner.
pub fn step_at(game: &GeneralDoubles, play: Subject, most_turns: u64) -> Option<OutcomeStep> {
    let (outcome, turn, proof) = match play {
        Subject::GeneralOptimal => {
            let OptimalFate::Won(victory) = game.optimal(most_turns) else { return None };
            (victory.winner().into(), victory.win.turn(), victory.win.proof())
        }
        _ => match game.greedy(most_turns) {
            GreedyFate::EndsOn(turn) => {
                (game.first.mover(turn).other().into(), turn, rooms(1, turn))
            }
            GreedyFate::TrappedOn(turn) => (Outcome::Draw, turn, Proof::Trap(TurnNumber(turn))),
            GreedyFate::TooLong | GreedyFate::Overflow => return None,
        },
    };
    Some(OutcomeStep { outcome, turn, proof })
}
