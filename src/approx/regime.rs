//! Who wins, given how the scaled λ compares with L and with 1.

use crate::checker::format::{Outcome, Sign};
use crate::checker::language::Subject;

/// The three signs on which all else hangs, in the game with μ = 1.
#[derive(Clone, Copy, Debug)]
pub struct Regime {
    pub p_minus_q: Sign,
    pub lambda_minus_l: Sign,
    pub lambda_minus_1: Sign,
}

impl Regime {
    pub fn optimal(self) -> Outcome {
        match self.lambda_minus_l {
            Sign::Plus => Outcome::Alice,
            Sign::Zero => Outcome::Draw,
            Sign::Minus => Outcome::Bazza,
            Sign::Undecided => Outcome::Undecided,
        }
    }

    /// Greedy play is a draw on the closed band between 1 and L.
    pub fn greedy(self) -> Outcome {
        match (self.lambda_minus_l, self.lambda_minus_1) {
            (Sign::Plus, Sign::Plus) => Outcome::Alice,
            (Sign::Minus, Sign::Minus) => Outcome::Bazza,
            (Sign::Zero, _) | (_, Sign::Zero) => Outcome::Draw,
            (Sign::Undecided, _) | (_, Sign::Undecided) => Outcome::Undecided,
            _ => Outcome::Draw,
        }
    }
}

/// A value of the scaled λ at which an outcome changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BandEdge {
    /// L, which is (2μ)^r/2 in the user's scale.
    Threshold,
    /// 1, which is μ^r in the user's scale.
    Unit,
}

impl BandEdge {
    /// The edges on which the outcome of optimal or of greedy play depends.
    pub fn of(play: Subject) -> &'static [Self] {
        match play {
            Subject::Optimal => &[Self::Threshold],
            _ => &[Self::Threshold, Self::Unit],
        }
    }
}
