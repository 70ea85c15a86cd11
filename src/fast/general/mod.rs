//! The endings of one general game, from the cheap tiers where they can tell.
//!
//! It knows only the two proofs that `certify` writes, and makes the checker's run of
//! `docs/general-format.md#steps` with no expressions. A condition passes only if there is a gap
//! between its sides, or they are one point.

mod run;

use self::run::{FixedGame, holds};
use super::arithmetic::Arithmetic;
use super::tiers::{InAnyTier, climb};
use crate::checker::Facts;
use crate::checker::format::general::Stretch;
use crate::checker::format::{Lemma, Proof};
use crate::checker::game::general::{game_numbers, power_price, starter};
use crate::checker::language::{Atom, Decimal, Side, Subject};

/// Whether a cheap tier shows that the proof gives this winner and these bounds on the last turn.
pub(super) fn accepts(facts: &Facts, goal: &[Atom], proof: &Proof) -> bool {
    let shown = |endgame| climb(facts.work.effort, 0, &mut Playing { facts, endgame });
    facts.is_fixed(&game_numbers()) && endgame(facts, goal, proof).and_then(shown).is_some()
}

fn endgame<'a>(facts: &Facts, goal: &[Atom], proof: &'a Proof) -> Option<Endgame<'a>> {
    match proof {
        Proof::Rooms(Stretch { lo, hi }) if lo == hi => {
            let winner = starter(facts).ok()?.mover(hi.0).other();
            holds(goal == ending(Subject::GeneralGreedy, winner, [lo.0, hi.0])?)?;
            pay(facts, 2 * hi.0)?;
            Some(Endgame::Greedy(hi.0))
        }
        Proof::Have { lemmas, then } if **then == Proof::Compare => {
            let [Lemma { that: won, by: win }, Lemma { that: stood, by: stand }] = &lemmas[..]
            else {
                return None;
            };
            let ((winner, hi), (loser, lo)) = (player_and_turn(win)?, player_and_turn(stand)?);
            let first = starter(facts).ok()?;
            let [wins, not_before, by] = ending(Subject::GeneralOptimal, winner, [lo, hi])?;
            holds(goal == [wins.clone(), not_before.clone(), by.clone()])?;
            holds(won.0 == [wins, by] && stood.0 == [not_before])?;
            holds(loser != winner && [lo, hi].iter().all(|&n| n >= 2 && first.mover(n) == loser))?;
            pay(facts, 7 * (lo + hi).div_ceil(2))?;
            Some(Endgame::Optimal([win, stand]))
        }
        _ => None,
    }
}

/// What is left to show once the goal is known to fit the proof.
enum Endgame<'a> {
    /// That this is the first turn with a negative room.
    Greedy(u64),
    /// The conditions of the winner's lemma and of the loser's.
    Optimal([&'a Proof; 2]),
}

struct Playing<'a> {
    facts: &'a Facts<'a>,
    endgame: Endgame<'a>,
}

impl InAnyTier for Playing<'_> {
    type Found = ();

    fn run<A: Arithmetic>(&mut self, arithmetic: A) -> Option<()> {
        let game = FixedGame::of(arithmetic, self.facts)?;
        match self.endgame {
            Endgame::Greedy(last) => game.greedy_ends_on(last),
            Endgame::Optimal(steps) => {
                steps.into_iter().try_for_each(|step| game.lemma(self.facts, step))
            }
        }
    }
}

/// Pays what the checker would for so many powers: two for each room, and at most seven for each
/// move of the spreader's. A game that may be past its limit on work is left to it.
fn pay(facts: &Facts, powers: u64) -> Option<()> {
    let units = powers * power_price(facts.work.effort.first_bits());
    holds(units < facts.work.left() && facts.work.spend(units))
}

/// `S = P and LO <= S.end <= HI`.
fn ending(play: Subject, winner: Side, turns: [u64; 2]) -> Option<[Atom; 3]> {
    let [lo, hi] = turns.map(Decimal::from);
    let [not_before, by] = Atom::between(lo, play.last_turn()?.into(), hi);
    Some([Atom::Is(play, winner.word()), not_before, by])
}

fn player_and_turn(step: &Proof) -> Option<(Side, u64)> {
    match step {
        Proof::Patient(step) => Some((step.striker, step.turn.0)),
        Proof::Plan(step) => Some((step.spreader, step.turn.0)),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
