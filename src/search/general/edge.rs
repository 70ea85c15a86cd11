//! Brackets the λ at which the outcome of a general game changes, by bisecting among decimals.
//!
//! The outcome is monotone in λ, so each end of a bracket needs a proof for just one game.

use rug::Float;
use rug::float::Round;

use super::scout::{Grain, GuessedFate, Scout};
use crate::approx::GreedyFate;
use crate::checker::format::{Bracket, Outcome, Scaling};
use crate::checker::interval::Mpfr;
use crate::checker::language::{Decimal, Subject};
use crate::digits;

/// Past this many digits, bisection starts from an estimate by the secant method.
const BISECTED_DIGITS: u32 = 30;
/// Without an estimate, it goes no further than this many.
const HALVED_DIGITS: u32 = 300;
/// The first λ tried on a side is 10^(±2^k) for k up to this.
const FARTHEST: u32 = 24;

/// A λ in the user's scale, and the guess for its game.
#[derive(Clone, Debug)]
pub(super) struct TriedLambda {
    pub lambda: Decimal,
    pub fate: GuessedFate,
    pub outcome: Outcome,
}

/// Two probes, the lesser first.
#[derive(Clone, Debug)]
pub(super) struct Straddle(pub TriedLambda, pub TriedLambda);

impl Straddle {
    pub fn bracket(&self) -> Bracket {
        Bracket { lo: self.0.lambda.clone(), hi: self.1.lambda.clone() }
    }
}

pub(super) struct EdgeSearch<'a> {
    scout: &'a Scout<'a>,
    play: Subject,
    /// μ^r.
    unit: Float,
}

impl<'a> EdgeSearch<'a> {
    pub fn new(scout: &'a Scout<'a>, play: Subject, scaling: Scaling) -> Option<Self> {
        Some(Self { scout, play, unit: scout.number(&scaling.lambda_factor())? })
    }

    fn float(&self, lambda: &Decimal) -> Float {
        Mpfr::new(self.scout.grain.bits()).decimal(lambda).hi().clone()
    }

    pub fn probe(&self, lambda: Decimal) -> TriedLambda {
        let fate = self.scout.fate(self.play, &(self.float(&lambda) / &self.unit));
        let outcome = fate.outcome(self.scout.game.first).map_or(Outcome::Undecided, |seen| seen.0);
        TriedLambda { lambda, fate, outcome }
    }

    /// Bazza's last win and Alice's first, to so many digits.
    pub fn between_wins(&self, digits: u32) -> Option<Straddle> {
        let far = |winner: Outcome, direction: i64| {
            let sizes = (0..=FARTHEST).map(|k| Decimal::new(1, direction << k));
            let scaled = sizes.filter_map(|size| {
                digits::rounded(&(self.float(&size) * &self.unit), 1, Round::Nearest)
            });
            scaled.map(|lambda| self.probe(lambda)).find(|probe| probe.outcome == winner)
        };
        let (bazza, alice) = (far(Outcome::Bazza, -1)?, far(Outcome::Alice, 1)?);
        let lower = self.narrowed(Straddle(bazza, alice.clone()), digits, |o| o == Outcome::Bazza);
        if lower.1.outcome == Outcome::Alice {
            return Some(lower);
        }
        let upper = self.narrowed(Straddle(lower.1, alice), digits, |o| o != Outcome::Alice);
        Some(Straddle(lower.0, upper.1))
    }

    /// The least and the greatest draw that are seen between the wins, if there is one.
    pub fn draws(&self, Straddle(bazza, alice): &Straddle, digits: u32) -> Option<Straddle> {
        let (lo, hi) = (self.float(&bazza.lambda), self.float(&alice.lambda));
        let seed = [8, 4, 12, 2, 14, 1, 15].into_iter().find_map(|sixteenths: u32| {
            let inside = (lo.clone() * (16 - sixteenths) + hi.clone() * sixteenths) / 16;
            let probe = self.probe(digits::rounded(&inside, digits, Round::Nearest)?);
            (probe.outcome == Outcome::Draw).then_some(probe)
        })?;
        let is_draw = |outcome| outcome == Outcome::Draw;
        let lower = self.narrowed(Straddle(bazza.clone(), seed.clone()), digits, |o| !is_draw(o));
        let upper = self.narrowed(Straddle(seed, alice.clone()), digits, is_draw);
        Some(Straddle(lower.1, upper.0))
    }

    /// Brings the ends together, until no decimal of so many digits lies between them or the work
    /// runs out. `is_below` holds of the outcome at the lower end, and not at the upper.
    fn narrowed(
        &self,
        mut ends: Straddle,
        digits: u32,
        is_below: impl Fn(Outcome) -> bool + Copy,
    ) -> Straddle {
        let try_at = |ends: &mut Straddle, x: &Float, round| {
            let lambda = digits::rounded(x, digits, round)?;
            if lambda <= ends.0.lambda || lambda >= ends.1.lambda || self.scout.turns() < 2 {
                return None;
            }
            let probe = self.probe(lambda);
            let end = if is_below(probe.outcome) { &mut ends.0 } else { &mut ends.1 };
            *end = probe;
            Some(())
        };
        if digits > BISECTED_DIGITS {
            ends = self.narrowed(ends, BISECTED_DIGITS, is_below);
            match self.zero_of_a_room(&ends) {
                // The zero may itself be a decimal, so both of its neighbours are tried.
                Some(zero) => {
                    let nudge = zero.clone() >> (digits::bits_for(digits) + 8);
                    try_at(&mut ends, &(zero.clone() - &nudge), Round::Down);
                    try_at(&mut ends, &(zero + nudge), Round::Up);
                }
                None if digits > HALVED_DIGITS => {
                    return self.narrowed(ends, HALVED_DIGITS, is_below);
                }
                None => {}
            }
        }
        loop {
            // The geometric mean, since the ends may be many powers of ten apart.
            let middle = (self.float(&ends.0.lambda) * self.float(&ends.1.lambda)).sqrt();
            let rounds = [Round::Nearest, Round::Up, Round::Down];
            if !rounds.into_iter().any(|round| try_at(&mut ends, &middle, round).is_some()) {
                return ends;
            }
        }
    }

    /// The λ between the ends at which the last room of one of them is 0, by the secant method.
    fn zero_of_a_room(&self, Straddle(below, above): &Straddle) -> Option<Float> {
        let Grain::Bits(bits) = self.scout.grain else { return None };
        let ends = [below, above].map(|probe| self.float(&probe.lambda));
        let turns = [below, above].map(|probe| match probe.fate {
            GuessedFate::Greedy(GreedyFate::EndsOn(turn)) => Some(turn),
            _ => None,
        });
        // Both players survive the earlier of the two turns but for that room.
        let turn = turns.into_iter().flatten().min()?;
        let room = |lambda: &Float| {
            self.scout.pay(turn);
            self.scout.game.with_lambda(lambda.clone() / &self.unit).room(turn)
        };
        let [mut x, mut y] = ends.clone();
        let (mut at_x, mut at_y) = (room(&x)?, room(&y)?);
        // Each step multiplies the number of right digits by 1.6.
        for _ in 0..2 * bits.ilog2() {
            let step = (y.clone() - &x) * &at_y / (at_y.clone() - &at_x);
            if !step.is_finite() || self.scout.turns() < turn {
                return None;
            }
            (x, at_x) = (y.clone(), at_y);
            y -= &step;
            if (step.abs() << (bits - 48)) <= y {
                let slack = ends[1].clone() - &ends[0];
                let is_near = ends[0].clone() - &slack <= y && y <= ends[1].clone() + slack;
                return is_near.then_some(y);
            }
            at_y = room(&y)?;
        }
        None
    }
}
