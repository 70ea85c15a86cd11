//! The general game in floating point, with μ = 1: `docs/budgets.md`.
//!
//! It is written once for doubles and for MPFR's floats. Numbers that agree to nearly all of their
//! bits are taken for equal, so that an exact tie gets the guess that suits it.
//!
//! - `real`: the two kinds of number.
//! - `contest`: the striker against the spreader.
//! - `optimal`: who wins, and by which of the two lemmas.
//! - `greedy`: the rooms.
//! - `ranges`: both, over intervals of doubles.

mod contest;
mod greedy;
mod optimal;
mod ranges;
mod real;

use std::cmp::Ordering;

pub use greedy::GreedyFate;
pub use optimal::{Critical, OptimalFate, Strategy, Victory};
pub use ranges::GeneralRanges;
pub use real::Real;

use crate::checker::format::Outcome;
use crate::checker::language::{Side, Subject};

/// One general game. Of p and q only r = p/q matters.
#[derive(Clone, Copy, Debug)]
pub struct GeneralNumbers<R> {
    pub r: R,
    pub lambda: R,
    pub alpha: R,
    pub beta: R,
    pub first: Side,
}

pub type GeneralDoubles = GeneralNumbers<f64>;

impl<R: Real> GeneralNumbers<R> {
    pub fn with_lambda(&self, lambda: R) -> Self {
        Self { lambda, ..self.clone() }
    }

    fn whole(&self, n: u64) -> R {
        self.r.whole(n)
    }

    /// The exponent of n in this side's cap.
    fn growth(&self, side: Side) -> &R {
        match side {
            Side::Alice => &self.alpha,
            Side::Bazza => &self.beta,
        }
    }

    /// That cap on turn n, without Alice's factor λ.
    fn cap(&self, side: Side, n: u64) -> R {
        self.whole(n).power(self.growth(side))
    }

    /// The exponent by which this side pays for what the other has spent: r or 1/r.
    fn exchange_rate(&self, payer: Side) -> R {
        match payer {
            Side::Alice => self.r.clone(),
            Side::Bazza => self.whole(1) / self.r.clone(),
        }
    }

    fn against_one(&self, x: &R) -> Option<Ordering> {
        x.order(&self.whole(1))
    }

    fn is_one(&self, x: &R) -> bool {
        self.against_one(x) == Some(Ordering::Equal)
    }

    /// Whether (α − 1)/p = (β − 1)/q.
    pub fn is_balanced(&self) -> bool {
        let left = self.alpha.clone() + self.r.clone();
        let right = self.beta.clone() * self.r.clone() + self.whole(1);
        left.order(&right) == Some(Ordering::Equal)
    }

    /// Whether α < 1, β < 1 and p ≠ q, where the two lemmas may leave a gap.
    pub fn is_in_open_square(&self) -> bool {
        let is_concave = |side| self.against_one(self.growth(side)) == Some(Ordering::Less);
        is_concave(Side::Alice) && is_concave(Side::Bazza) && !self.is_one(&self.r)
    }

    /// L.
    fn threshold(&self) -> R {
        self.whole(2).power(&self.r) / self.whole(2)
    }

    /// κ = λα/β^r, which in a balanced game stands where λ does in the original one.
    fn kappa(&self) -> R {
        self.lambda.clone() * self.alpha.clone() / self.beta.power(&self.r)
    }

    /// Theorem 5 leaves out a steep spreader who starts against a nearly linear striker.
    fn is_left_out(&self) -> bool {
        let striker = self.striker();
        self.first != striker
            && *self.growth(striker.other()) > self.whole(5)
            && *self.growth(striker) < self.whole(2)
    }

    /// Whether the game is balanced and on the threshold of Theorem 5, but is left out of it.
    pub fn is_left_out_draw(&self) -> bool {
        let is_on_it = self.kappa().order(&self.threshold()) == Some(Ordering::Equal);
        self.is_balanced() && self.is_left_out() && is_on_it
    }

    /// The outcome where a row of the table gives it for every λ.
    fn by_theorem(&self, play: Subject) -> Option<Outcome> {
        if !self.is_balanced() || self.is_in_open_square() {
            return None;
        }
        let (one, threshold) = (self.whole(1), self.threshold());
        let (x, lower, upper) = if self.is_one(&self.r) {
            (self.lambda.clone(), &one, &one)
        } else if play == Subject::GeneralOptimal {
            if self.is_left_out() {
                return None;
            }
            (self.kappa(), &threshold, &threshold)
        } else if !self.is_one(&self.alpha) {
            return None;
        } else if threshold < one {
            (self.lambda.clone(), &threshold, &one)
        } else {
            (self.lambda.clone(), &one, &threshold)
        };
        Some(match (x.order(lower)?, x.order(upper)?) {
            (Ordering::Less, _) => Outcome::Bazza,
            (_, Ordering::Greater) => Outcome::Alice,
            _ => Outcome::Draw,
        })
    }

    /// Who wins optimal or greedy play. It is undecided if no end or draw is seen in so many turns.
    pub fn outcome(&self, play: Subject, most_turns: u64) -> Outcome {
        if let Some(outcome) = self.by_theorem(play) {
            return outcome;
        }
        if play == Subject::GeneralOptimal {
            return match self.optimal(most_turns) {
                OptimalFate::Won(victory) => victory.winner().into(),
                _ => Outcome::Undecided,
            };
        }
        match self.greedy(most_turns) {
            GreedyFate::EndsOn(turn) => self.first.mover(turn).other().into(),
            GreedyFate::TrappedOn(_) => Outcome::Draw,
            GreedyFate::TooLong | GreedyFate::Overflow => Outcome::Undecided,
        }
    }

    /// The least and the greatest last turn that is seen to be possible, if somebody is seen to win.
    pub fn last_turn(&self, play: Subject, most_turns: u64) -> Option<[u64; 2]> {
        if play == Subject::GeneralOptimal {
            let OptimalFate::Won(Victory { win, stand }) = self.optimal(most_turns) else {
                return None;
            };
            return Some([stand.turn(), win.turn()]);
        }
        let GreedyFate::EndsOn(turn) = self.greedy(most_turns) else {
            return None;
        };
        Some([turn; 2])
    }
}

impl From<Side> for Outcome {
    fn from(winner: Side) -> Self {
        match winner {
            Side::Alice => Self::Alice,
            Side::Bazza => Self::Bazza,
        }
    }
}
