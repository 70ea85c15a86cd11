//! The evidence for a guess at a general game.

use super::scout::Fate;
use crate::approx::{GreedyFate, OptimalFate, Strategy, Victory};
use crate::checker::format::general::{Stretch, TurnNumber};
use crate::checker::format::{Bracket, Ending, EndsAt, Lemma, Outcome, Proof};
use crate::checker::game::general::{Condition, Run, Setback, patient_conditions, plan_conditions};
use crate::checker::language::{
    Atom, Conjunction, Decimal, Expr, Name, Quantity, Relation, Side, Subject,
};
use crate::checker::{Facts, Truth};

impl Fate {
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

/// A strategy's step for a range of λ that ends at a tie, which intervals cannot get past.
pub(super) fn up_to_a_tie(facts: &Facts, strategy: Strategy) -> Option<Proof> {
    let run = Run::new(facts, facts.work.effort.first_bits()).ok()?;
    let mut ties = Vec::new();
    let mut collect = |Condition { left, relation, right, .. }: Condition| {
        if run.by_intervals(left, relation, right) == Truth::Unknown
            && let (Some(left), Some(right)) = (&left.exact, &right.exact)
        {
            ties.push(Atom::compare(left, relation, right));
        }
        Ok::<(), Setback>(())
    };
    match strategy {
        Strategy::Patient(step) => patient_conditions(&run, &step, &mut collect).ok()?,
        Strategy::Plan(step) => plan_conditions(&run, &step, &mut collect).ok()?,
    }
    after_restating(facts, &ties, strategy.proof())
}

/// `then`, after lemmas for those of the atoms that comparing does not find true. Each of those has
/// to be a bound on λ that a fact gives in other words.
pub(super) fn after_restating(facts: &Facts, atoms: &[Atom], then: Proof) -> Option<Proof> {
    let lambda = Expr::from(Name::Lambda);
    let mut lemmas = Vec::new();
    for atom in atoms {
        match facts.compare(atom) {
            Truth::True => continue,
            Truth::False => return None,
            Truth::Unknown => {}
        }
        let (relation, bound) = match atom {
            Atom::Compare(left, relation, bound) if *left == lambda => (*relation, bound),
            Atom::Compare(bound, relation, right) if *right == lambda => {
                (relation.mirrored(), bound)
            }
            _ => return None,
        };
        let is_the_same = |(known, c): &(Relation, &Expr)| {
            known.signs().within(relation.signs())
                && facts.compare(&Atom::compare(bound, Relation::Equal, *c)) == Truth::True
        };
        let (_, c) = facts.about(&lambda).find(is_the_same)?;
        let restated = atom.map(&|side| if side == bound { c.clone() } else { side.clone() });
        let equation = Atom::compare(bound, Relation::Equal, c);
        lemmas.push(Lemma { that: Conjunction(vec![equation]), by: Proof::Compare });
        lemmas
            .push(Lemma { that: Conjunction(vec![atom.clone()]), by: Proof::Substitute(restated) });
    }
    Some(if lemmas.is_empty() { then } else { Proof::Have { lemmas, then: Box::new(then) } })
}
