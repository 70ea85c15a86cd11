//! One game, scaled to μ = 1, with estimates of its rounding errors.
//!
//! A method gives `None` where those leave a doubt. They are estimates and no bounds, so what it
//! does give is still only a guess.

use std::f64::consts::LN_2;

use pxfm::{f_exp, f_log};

use super::last_turn::{self, Survival, losers_turn_after};
use super::regime::Regime;
use crate::checker::format::Sign;

/// The unit of the relative errors.
pub const ULP: f64 = f64::EPSILON;

/// A budget this near to 0 is no matter for doubles. A guess that is wrong in spite of this only
/// costs time.
const NEAR_TIE: f64 = 1e-9;

/// The sign of a − b for a > 0, if they are further apart than this many ulps.
#[inline]
pub fn clear_sign(a: f64, b: f64, ulps: f64) -> Option<Sign> {
    let is_clear = (a - b).abs() > ulps * ULP * a;
    is_clear.then_some(if a > b { Sign::Plus } else { Sign::Minus })
}

/// L = 2^(r − 1).
#[inline]
pub(super) fn threshold(r: f64) -> f64 {
    f_exp((r - 1.0) * LN_2)
}

/// A game of moderate size, scaled to μ = 1.
pub struct ScaledGame {
    pub(super) p: f64,
    pub(super) q: f64,
    pub(super) r: f64,
    pub(super) lambda: f64,
    /// L.
    pub(super) threshold: f64,
    /// The relative error of λ, in ulps.
    pub(super) lambda_error: f64,
    ln_mu: f64,
}

impl ScaledGame {
    /// From the user's numbers, each good to about an ulp. Without a μ, λ is taken as it is.
    /// `None` if r or the scaled λ is extreme.
    #[inline]
    pub fn new(p: f64, q: f64, mut lambda: f64, mu: Option<f64>) -> Option<Self> {
        let r = p / q;
        let mut ln_mu = 0.0;
        let mut lambda_error = 1.0;
        if let Some(mu) = mu {
            ln_mu = f_log(mu);
            lambda *= f_exp(-r * ln_mu);
            lambda_error += 3.0 + r * (1.0 + 4.0 * ln_mu.abs());
        }
        if !(1e-3..900.0).contains(&r) || !(1e-270..1e270).contains(&lambda) {
            return None;
        }
        Some(Self { p, q, r, lambda, threshold: threshold(r), lambda_error, ln_mu })
    }

    /// The relative error of λ/L, in ulps.
    #[inline]
    fn gap_error(&self) -> f64 {
        self.lambda_error + 4.0 + 3.0 * self.r
    }

    #[inline]
    pub fn p_minus_q(&self) -> Option<Sign> {
        clear_sign(self.p, self.q, 4.0)
    }

    #[inline]
    pub fn lambda_minus_1(&self) -> Option<Sign> {
        clear_sign(self.lambda, 1.0, 2.0 * self.lambda_error)
    }

    #[inline]
    pub fn lambda_minus_l(&self) -> Option<Sign> {
        clear_sign(self.lambda, self.threshold, self.gap_error())
    }

    /// Whether λ lies clearly between 1 and L.
    #[inline]
    pub fn is_inside_band(&self) -> bool {
        let sides = (clear_sign(self.lambda, 1.0, self.gap_error()), self.lambda_minus_l());
        matches!(sides, (Some(of_one), Some(of_l)) if of_one != of_l)
    }

    /// The last turn of optimal play, in a regime that has a winner and a known sign of p − q.
    #[inline]
    pub fn optimal_last_turn(&self, regime: Regime) -> Option<u64> {
        let winner = regime.optimal();
        let (bound, ulps) = if regime.p_minus_q == Sign::Plus {
            let survival = Survival::for_p_above_q(self.r, f_log(2.0 * self.lambda), winner);
            (survival.bound, (8.0 + self.lambda_error) / survival.gap)
        } else {
            let survival = Survival::for_p_at_most_q(self.lambda, self.threshold);
            (survival.bound, self.gap_error() * self.threshold / survival.gap)
        };
        let error = (8.0 + ulps) * ULP * bound.abs().max(1.0);
        let turn = |bound: f64| losers_turn_after(bound, winner) as u64;
        let is_clear = error < 1.0 && turn(bound - error) == turn(bound + error);
        is_clear.then(|| turn(bound))
    }

    /// The last turn of greedy play, if it is at most `most_turns`.
    #[inline]
    pub fn greedy_last_turn(&self, most_turns: u64) -> Option<u64> {
        last_turn::greedy(self.r, self.lambda, most_turns, NEAR_TIE)
    }

    /// ln s in the user's scale, for the move s that has s^q = u in the scaled game.
    #[inline]
    pub fn ln_users_move(&self, ln_u: f64) -> f64 {
        (ln_u + self.ln_mu) / self.q
    }

    /// The relative error that μ adds to such a move, in ulps.
    #[inline]
    pub fn unscaling_error(&self) -> f64 {
        if self.ln_mu == 0.0 { 0.0 } else { 3.0 + (1.0 + 3.0 * self.ln_mu.abs()) / self.q }
    }

    pub fn q(&self) -> f64 {
        self.q
    }
}
