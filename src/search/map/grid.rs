//! The cuts of the window, and a forecast of what the checker can show on a box between them.
//!
//! The forecast follows the checker's intervals in logarithms, where the thresholds are linear in
//! r, and keeps a margin that covers the rounding of both.

use std::cmp::Ordering;

use rayon::prelude::*;
use rug::Float;

use super::NoMap;
use crate::approx::LogScaling;
use crate::checker::Facts;
use crate::checker::format::map::{MapQuery, PARAMETERS, Tile, Window};
use crate::checker::format::{Bracket, Outcome};
use crate::checker::interval::Mpfr;
use crate::checker::language::{Decimal, Name, Subject};
use crate::digits::{self, magnitude};
use crate::search::paver::plane::{GridCell, Patch, cuts};

/// Past 2 to this power, MPFR has only infinity for an upper bound.
const OVERFLOW: i32 = 1 << 29;

pub(super) struct Grid {
    pub window: Window,
    pub axes: [usize; 3],
    pub depth: u8,
    /// For p, q and λ. The fixed one has just the ends of its bracket.
    cuts: [Vec<Decimal>; 3],
    /// p, q and log₂ λ at the cuts.
    values: [Vec<Float>; 3],
    /// `None` if μ is the numeral 1.
    scale: Option<LogScaling>,
    margin: Float,
}

impl Grid {
    pub fn new(query: &MapQuery, window: Window, depth: u8, facts: &Facts) -> Result<Self, NoMap> {
        let axes = query.axes().ok_or(NoMap::Shape)?;
        let along = |place: usize| {
            cuts(window.sides()[place], if place == axes[2] { 0 } else { depth })
                .ok_or(NoMap::Places(PARAMETERS[place].clone()))
        };
        let cuts = [along(0)?, along(1)?, along(2)?];

        // Enough bits to add any two cuts, and 1, without loss.
        let highest = window.sides().iter().map(|side| magnitude(&side.hi)).fold(1, i64::max);
        let lowest = cuts.iter().flatten().map(Decimal::exponent).fold(0, i64::min);
        let bits =
            (digits::bits_for((highest - lowest) as u32) + 64).min(facts.work.effort.last_bits(0));
        let float = |number: &Decimal| Mpfr::new(bits).decimal(number).lo().clone();
        let values = [0, 1, 2].map(|place| -> Vec<_> {
            cuts[place]
                .par_iter()
                .map(float)
                .map(|value| if place == 2 { value.log2() } else { value })
                .collect()
        });
        let scale = if query.scaling().is_identity() {
            None
        } else {
            let mu = digits::enclose(facts, &query.mu, digits::digits_for(bits) + 2);
            Some(LogScaling::new(float(&mu.ok_or(NoMap::Places(Name::mu()))?.lo)))
        };

        // Each logarithm is off by a few units in the last place of its largest term.
        let [p, q, lambda] =
            values.each_ref().map(|values| [&values[0], &values[values.len() - 1]]);
        let slope = scale.as_ref().map_or(Float::new(bits), LogScaling::size) + 1;
        let size: Float =
            p[1].clone() / q[0] * slope + lambda[0].clone().abs() + lambda[1].clone().abs() + 1;
        Ok(Self { window, axes, depth, cuts, values, scale, margin: size >> (bits - 6) })
    }

    /// The numbers of a cell's cuts along p, q and λ.
    fn spans(&self, [x, y]: GridCell) -> [[usize; 2]; 3] {
        let mut spans = [[0, 1]; 3];
        (spans[self.axes[0]], spans[self.axes[1]]) =
            (x.map(|cut| cut as usize), y.map(|cut| cut as usize));
        spans
    }

    /// The outcome that one citation will show on the whole cell, if there is one.
    pub fn outcome(&self, subject: Subject, cell: GridCell) -> Option<Outcome> {
        let spans = self.spans(cell);
        let [p, q, budget] =
            [0, 1, 2].map(|place| spans[place].map(|cut| &self.values[place][cut]));
        let r = [p[0].clone() / q[1], p[1].clone() / q[0]];
        let lambda = match &self.scale {
            Some(scale) => scale.scaled_range(budget, &r),
            None => budget.map(Float::clone),
        };
        let threshold = r.map(|r| r - 1);
        let exceeds = |a: &Float, b: &Float| *b < OVERFLOW && a.clone() - b > self.margin;
        let (above, below) =
            (exceeds(&lambda[0], &threshold[1]), exceeds(&threshold[0], &lambda[1]));
        let (above, below, between) = if subject == Subject::Optimal {
            (above, below, false)
        } else {
            // Which side of 1 each end of λ is on. Only a cut itself is known to be exactly 1.
            let [lo, hi] = [0, 1].map(|end| match lambda[end].cmp_abs(&self.margin) {
                Some(Ordering::Greater) => lambda[end].cmp0(),
                _ if self.scale.is_none() => {
                    (self.cuts[2][spans[2][end]] == 1.into()).then_some(Ordering::Equal)
                }
                _ => None,
            });
            let between = (above || lo.is_some_and(Ordering::is_ge))
                && (below || hi.is_some_and(Ordering::is_le));
            (above && lo == Some(Ordering::Greater), below && hi == Some(Ordering::Less), between)
        };
        match (above, below, between) {
            (true, ..) => Some(Outcome::Alice),
            (_, true, _) => Some(Outcome::Bazza),
            (.., true) => Some(Outcome::Draw),
            _ => None,
        }
    }

    pub fn tile(&self, patch: &Patch<Outcome>) -> Tile {
        let spans = self.spans(patch.cell);
        let [p, q, lambda] = [0, 1, 2].map(|place| {
            let [lo, hi] = spans[place].map(|cut| self.cuts[place][cut].clone());
            Bracket { lo, hi }
        });
        Tile { p, q, lambda, outcome: patch.found.unwrap_or(Outcome::Undecided) }
    }

    /// A bound on the length of these boxes in JSON.
    pub fn bytes<'a>(&self, patches: impl Iterator<Item = &'a Patch<Outcome>>) -> usize {
        const FRAME: &str = concat!(
            r#"{"p":{"lo":"","hi":""},"q":{"lo":"","hi":""},"#,
            r#""lambda":{"lo":"","hi":""},"outcome":"undecided"},"#,
        );
        let lengths = self
            .cuts
            .each_ref()
            .map(|cuts| Vec::from_iter(cuts.iter().map(|cut| cut.to_string().len())));
        let numerals = |patch: &Patch<Outcome>| -> usize {
            self.spans(patch.cell)
                .iter()
                .zip(&lengths)
                .map(|(&[lo, hi], lengths)| lengths[lo] + lengths[hi])
                .sum()
        };
        patches.map(|patch| FRAME.len() + numerals(patch)).sum()
    }
}
