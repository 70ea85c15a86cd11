//! Greedy play of a general game: its rooms, and the test of Theorem 8 of `docs/budgets.md`.

use std::cmp::Ordering;

use super::{GeneralNumbers, Real};
use crate::checker::language::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GreedyFate {
    /// This turn has the first negative room.
    EndsOn(u64),
    /// Theorem 8 applies on this turn.
    TrappedOn(u64),
    /// Neither, in the turns that were allowed.
    TooLong,
    /// The numbers left the range of this arithmetic.
    Overflow,
}

/// The room of one turn, as what the mover has less what the last move costs.
struct Balance<R> {
    has: R,
    owes: R,
}

impl<R: Real> GeneralNumbers<R> {
    /// Those of turns 1, 2, …. After a room that is negative or nearly 0, play goes on from 0.
    fn balances(&self) -> impl Iterator<Item = Balance<R>> {
        let is_level = self.is_one(&self.r);
        let zero = self.whole(0);
        // The caps of the last turn and of the one before.
        let mut caps = [zero.clone(), zero.clone()];
        let mut room = zero.clone();
        (1..).map(move |n| {
            let mover = self.first.mover(n);
            let cap = match mover {
                Side::Alice => self.lambda.clone() * self.cap(mover, n),
                Side::Bazza => self.cap(mover, n),
            };
            let [last, before] = caps.clone();
            caps = [cap.clone(), last.clone()];
            let balance = match is_level {
                true => Balance { has: cap, owes: last },
                false => {
                    Balance { has: cap - before, owes: room.power(&self.exchange_rate(mover)) }
                }
            };
            room = match balance.has.order(&balance.owes) {
                Some(Ordering::Greater) => balance.has.clone() - balance.owes.clone(),
                _ => zero.clone(),
            };
            balance
        })
    }

    /// The room of this turn, if no earlier one is negative.
    pub fn room(&self, turn: u64) -> Option<R> {
        let Balance { has, owes } = self.balances().nth(turn as usize - 1)?;
        Some(has - owes)
    }

    pub fn greedy(&self, most_turns: u64) -> GreedyFate {
        let margin = self.margin_in_band();
        for (n, Balance { has, owes }) in (1..=most_turns).zip(self.balances()) {
            match has.order(&owes) {
                None => return GreedyFate::Overflow,
                Some(Ordering::Less) => return GreedyFate::EndsOn(n),
                _ => {}
            }
            // On Bazza's turn, z of the turn before is the share of his gain that he owes.
            if let Some(margin) = &margin
                && n >= 3
                && self.first.mover(n) == Side::Bazza
                && self.is_trap(n - 1, owes / has, margin)
            {
                return GreedyFate::TrappedOn(n - 1);
            }
        }
        GreedyFate::TooLong
    }

    /// The factor by which κ lies between 1 and L, if the game is balanced and it does.
    fn margin_in_band(&self) -> Option<R> {
        if !self.is_balanced() || self.is_one(&self.r) {
            return None;
        }
        let (one, threshold, kappa) = (self.whole(1), self.threshold(), self.kappa());
        let (least, most) = if threshold < one { (threshold, one) } else { (one, threshold) };
        let (below, above) = (kappa.clone() / least, most / kappa);
        let margin = if below < above { below } else { above };
        self.against_one(&margin)?.is_ge().then_some(margin)
    }

    fn is_trap(&self, n: u64, z: R, margin: &R) -> bool {
        let one = self.whole(1);
        let distance = match self.alpha < one {
            true => one.clone() - self.alpha.clone(),
            false => self.alpha.clone() - one.clone(),
        };
        let is_low = z * self.whole(2) <= one;
        is_low == (self.r < one)
            && (self.whole(n + 3) / self.whole(n - 1)).power(&distance) < *margin
    }
}
