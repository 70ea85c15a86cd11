//! The turn on which the loser has no move, in the game with μ = 1.

use std::f64::consts::LN_2;

use pxfm::{f_exp, f_expm1, f_log1p};

use crate::checker::format::Outcome;

/// How long the loser holds out under optimal play.
#[derive(Clone, Copy)]
pub(super) struct Survival {
    /// The loser has a move on every turn up to this bound, which need not be a whole number.
    pub bound: f64,
    /// The size of the bound's denominator. It vanishes at λ = L, and magnifies rounding errors.
    pub gap: f64,
}

impl Survival {
    /// For p ≤ q, as in the theorems `patient_alice_ends` and `greedy_bazza_ends`.
    #[inline]
    pub fn for_p_at_most_q(lambda: f64, threshold: f64) -> Self {
        let gap = (lambda - threshold).abs();
        Self { bound: 1.0 + lambda.min(threshold) / gap, gap }
    }

    /// For p > q, as in the theorems `greedy_alice_ends` and `patient_bazza_ends`. It takes ln 2λ,
    /// since λ itself may be out of a double's range where λ^(1/r) is not.
    #[inline]
    pub fn for_p_above_q(r: f64, ln_twice_lambda: f64, winner: Outcome) -> Self {
        // What Alice's largest moves cost Bazza: (2λ)^(1/r) with the income of two turns, and
        // λ^(1/r) on the first turn.
        let later = f_exp(ln_twice_lambda / r);
        let first = later * f_exp(-LN_2 / r);
        let bound = match winner {
            Outcome::Alice => 2.0 + 2.0 * (2.0 - first) / (later - 2.0),
            _ => 1.0 + 2.0 * first / (2.0 - later),
        };
        Self { bound, gap: (later - 2.0).abs() }
    }
}

/// The loser's first turn above `bound`. Bazza has the even turns, and turn 1 always has a move.
#[inline]
pub(super) fn losers_turn_after(bound: f64, winner: Outcome) -> f64 {
    let parity = if winner == Outcome::Alice { 0.0 } else { 1.0 };
    2.0 * ((bound.max(1.0) - parity) / 2.0).floor() + 2.0 + parity
}

/// The last turn of greedy play, by playing it. `None` if that takes more than `most_turns`, or if
/// a budget comes nearer to 0 than `tie`.
///
/// The budgets are b₁ = λ, then 2 − bₙ^(1/r) for Bazza and 2λ − bₙ^r for Alice. Play is slow where
/// they are near 1, so this follows bₙ − 1, which keeps its digits there.
#[inline]
pub(super) fn greedy(r: f64, lambda: f64, most_turns: u64, tie: f64) -> Option<u64> {
    // After an even turn, then after an odd one: bₙ₊₁ − 1 = surplus − (bₙ^exponent − 1).
    let rules = [(2.0 * (lambda - 1.0), r), (0.0, 1.0 / r)];
    let mut offset = lambda - 1.0;
    for turn in 1..=most_turns {
        if (offset + 1.0).abs() < tie {
            return None;
        }
        if offset < -1.0 {
            return Some(turn);
        }
        let (surplus, exponent) = rules[(turn % 2) as usize];
        offset = surplus - f_expm1(exponent * f_log1p(offset));
    }
    None
}
