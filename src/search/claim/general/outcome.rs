//! One outcome for all the general games that meet the facts.

use super::{MOST_TURNS, options};
use crate::checker::format::general::ending_statement;
use crate::checker::format::{Outcome, Proof, Scaling};
use crate::checker::game::general::game_numbers;
use crate::checker::language::{Atom, Expr, Name, Relation, Side, Subject, Word};
use crate::checker::{Facts, Truth, facts_at_anchor};
use crate::search::claim::context::{Chain, Tactic, Trial, coarsely, only};
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::ordinary::is_ordinary;
use crate::search::general::{
    Care, ROWS, find_ending, on_box, restated_bound, shifted, step_at, with_lemmas,
};

/// How many of the steps that the samples suggest get a try.
const STEPS_TRIED: usize = 2;
/// A step whose conditions are proved one by one has at most this many turns.
const SYMBOLIC_TURNS: u64 = 400;

fn word_of(outcome: Outcome) -> Option<Word> {
    Word::named(outcome.as_str())
}

/// Adds the outcome, if one game or one pass in intervals gives it. For one game it adds the last
/// turn too.
pub fn learn(chain: &mut Chain, play: Subject) -> Option<Word> {
    let (outcome, shown, proof) = quickly(&only(&chain.facts, is_ordinary), play)?;
    chain.add(shown, proof);
    word_of(outcome)
}

fn quickly(facts: &Facts, play: Subject) -> Option<(Outcome, Vec<Atom>, Proof)> {
    if facts.is_fixed(&game_numbers()) {
        let found = facts.share(2, |facts| {
            find_ending(facts, play, Scaling::new(&1.into()), &options(), Care::Checked)
        });
        let shown = ending_statement(play, &found.ending).ok()?;
        return Some((found.ending.outcome, shown, found.proof?));
    }
    // A guess at a long game costs a quarter of a unit for each turn.
    let turns = MOST_TURNS.min(facts.work.left() / 256);
    let (outcome, proof) = facts.share(2, |facts| on_box(facts, play, turns))?;
    Some((outcome, vec![Atom::Is(play, word_of(outcome)?)], proof))
}

/// Adds the outcome by every means, if the samples all have the same one. `show` gets the
/// comparisons that a row or a step needs.
pub fn learn_thoroughly(chain: &mut Chain, play: Subject, show: Tactic) -> Option<Word> {
    let facts = only(&chain.facts, is_ordinary);
    let samples = Samples::new(&facts, &Atom::Is(play, Word::Draw));
    let seems_to_hold = |word: &&Word| !samples.refute(&facts, &Atom::Is(play, **word));
    // On a tie the samples rule nothing out.
    let possible: Vec<_> = play.words().iter().filter(seems_to_hold).collect();
    let (word, proof) =
        possible.iter().zip((1..=possible.len() as u64).rev()).find_map(|(&&word, left)| {
            let prove = |facts: &Facts| Quest { play, word, show }.proof(facts);
            Some((word, facts.share(left, prove)?))
        })?;
    chain.add([Atom::Is(play, word)], proof);
    Some(word)
}

/// An outcome to be shown.
#[derive(Clone, Copy)]
struct Quest<'a> {
    play: Subject,
    word: Word,
    show: Tactic<'a>,
}

impl Quest<'_> {
    fn goal(self) -> [Atom; 1] {
        [Atom::Is(self.play, self.word)]
    }

    fn proof(self, facts: &Facts) -> Option<Proof> {
        if let Some((outcome, _, proof)) = facts.share(4, |facts| quickly(facts, self.play)) {
            return (word_of(outcome) == Some(self.word)).then_some(proof);
        }
        let samples = Samples::new(facts, &self.goal()[0]);
        if samples.refute(facts, &self.goal()[0]) {
            return None;
        }
        (facts.all_but(3, |facts| self.by_row(facts, &samples)))
            .or_else(|| facts.share(2, |facts| self.by_shift(facts)))
            .or_else(|| self.by_step(facts, &samples))
    }

    /// `step`, after lemmas for what it cannot compare.
    fn with_lemmas(self, facts: &Facts, step: Proof) -> Option<Proof> {
        let show = |facts: &Facts, atom: &Atom| {
            restated_bound(facts, atom).or_else(|| (self.show)(facts, atom))
        };
        coarsely(facts, &[], |facts| with_lemmas(facts, &self.goal(), step, &show))
    }

    fn by_row(self, facts: &Facts, samples: &Samples) -> Option<Proof> {
        let may_apply = |hypotheses: &[Atom]| {
            hypotheses
                .iter()
                .all(|atom| facts.truth(atom) != Truth::False && !samples.refute(facts, atom))
        };
        let mut families = ROWS.iter().filter(|rows| rows.play == self.play);
        families.find_map(|rows| {
            let (name, hypotheses) = rows.row_for(self.word);
            may_apply(hypotheses).then(|| self.with_lemmas(facts, Proof::cite(name)))?
        })
    }

    /// Goes to an end of the range of α, β or λ at which the winner is worst off.
    fn by_shift(self, facts: &Facts) -> Option<Proof> {
        let winner = Side::named(self.word.as_str())?;
        let owners = [
            (Name::alpha(), Side::Alice),
            (Name::beta(), Side::Bazza),
            (Name::Lambda, Side::Alice),
        ];
        for (x, owner) in owners {
            let variable = Expr::from(x.clone());
            if facts.is_fixed(&variable) {
                continue;
            }
            let wanted = if owner == winner { Relation::AtLeast } else { Relation::AtMost };
            let is_end = |(relation, _): &(Relation, &Expr)| relation.weakened() == wanted;
            let ends: Vec<_> = facts.about(&variable).filter(is_end).collect();
            // The last is most likely the tightest.
            for (_, c) in ends.into_iter().rev() {
                let anchor = Atom::compare(c, wanted.mirrored(), &variable);
                let there = |facts: &Facts| {
                    self.proof(&facts_at_anchor(facts, &self.goal(), &anchor).ok()?)
                };
                if let Some(by) = facts.share(2, there) {
                    return Some(shifted(x, wanted, c, by));
                }
            }
        }
        None
    }

    /// The step that serves the samples with the longest games, with its conditions as lemmas.
    fn by_step(self, facts: &Facts, samples: &Samples) -> Option<Proof> {
        let games = samples.0.iter().filter_map(|point| point.general_game());
        let found = games.filter_map(|game| step_at(&game.middle(), self.play, SYMBOLIC_TURNS));
        let mut steps: Vec<_> =
            found.filter(|step| word_of(step.outcome) == Some(self.word)).collect();
        facts.work.spend(16 * samples.0.len() as u64);
        steps.sort_by_key(|step| std::cmp::Reverse(step.turn));
        steps.dedup_by_key(|step| step.turn);
        let mut tried = steps.into_iter().take(STEPS_TRIED);
        tried.find_map(|step| facts.all_but(3, |facts| self.with_lemmas(facts, step.proof)))
    }
}
