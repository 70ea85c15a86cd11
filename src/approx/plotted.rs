//! A game in the user's scale, for pictures: its thresholds, outcomes and last turns.
//!
//! It works in logarithms, since L and μ^r soon leave the range of a double. NaN stands for a value
//! that there is not, and leaves a gap in a curve.

use std::f64::consts::LN_2;

use pxfm::{f_exp, f_log, f_pow};

use super::last_turn::{self, Survival, losers_turn_after};
use super::regime::{BandEdge, Regime};
use super::scaled::threshold;
use crate::checker::format::boundary::Unknown;
use crate::checker::format::{Outcome, Sign};
use crate::checker::language::Subject;

/// Within this relative distance of an edge, no last turn is given.
const NEAR_EDGE: f64 = 1e-13;

/// A game in the user's scale.
#[derive(Clone, Copy)]
pub struct PlottedGame {
    pub p: f64,
    pub q: f64,
    pub lambda: f64,
    pub mu: f64,
}

/// The k for which the edge is kλ = (kμ)^r.
fn multiplier(edge: BandEdge) -> f64 {
    match edge {
        BandEdge::Threshold => 2.0,
        BandEdge::Unit => 1.0,
    }
}

/// NaN counts as 0.
fn sign(x: f64) -> Sign {
    match x {
        _ if x > 0.0 => Sign::Plus,
        _ if x < 0.0 => Sign::Minus,
        _ => Sign::Zero,
    }
}

impl PlottedGame {
    pub(super) fn r(self) -> f64 {
        self.p / self.q
    }

    /// The logarithm of the scaled λ over this edge.
    fn excess(self, edge: BandEdge) -> f64 {
        let k = multiplier(edge);
        f_log(k * self.lambda) - self.r() * f_log(k * self.mu)
    }

    /// The value of `unknown` that puts the game on this edge, or NaN if no positive one does. The
    /// value that the game has for it is not used.
    pub fn crossing(self, unknown: Unknown, edge: BandEdge) -> f64 {
        let k = multiplier(edge);
        let r_on_edge = || f_log(k * self.lambda) / f_log(k * self.mu);
        let value = match unknown {
            Unknown::Lambda => f_pow(k * self.mu, self.r()) / k,
            Unknown::P => self.q * r_on_edge(),
            Unknown::Q => self.p / r_on_edge(),
        };
        if value > 0.0 && value.is_finite() { value } else { f64::NAN }
    }

    /// Who wins optimal or greedy play. It is never undecided.
    pub fn outcome(self, play: Subject) -> Outcome {
        let regime = Regime {
            p_minus_q: sign(self.p - self.q),
            lambda_minus_l: sign(self.excess(BandEdge::Threshold)),
            lambda_minus_1: sign(self.excess(BandEdge::Unit)),
        };
        match play {
            Subject::Optimal => regime.optimal(),
            _ => regime.greedy(),
        }
    }

    /// The turn on which the loser has no move, in a game that `winner` is known to win. NaN if
    /// doubles cannot tell, or if greedy play takes more than `most_turns`.
    pub fn last_turn(self, play: Subject, winner: Outcome, most_turns: u64) -> f64 {
        let is_near = |&edge: &BandEdge| self.excess(edge).abs() < NEAR_EDGE;
        if self.outcome(play) != winner || BandEdge::of(play).iter().any(is_near) {
            return f64::NAN;
        }
        let r = self.r();
        let ln_lambda = self.excess(BandEdge::Unit);
        if play == Subject::Greedy {
            // A picture may put a near tie on either side.
            let turn = last_turn::greedy(r, f_exp(ln_lambda), most_turns, 0.0);
            return turn.map_or(f64::NAN, |turn| turn as f64);
        }
        let survival = if r <= 1.0 {
            Survival::for_p_at_most_q(f_exp(ln_lambda), threshold(r))
        } else {
            Survival::for_p_above_q(r, LN_2 + ln_lambda, winner)
        };
        losers_turn_after(survival.bound, winner)
    }
}
