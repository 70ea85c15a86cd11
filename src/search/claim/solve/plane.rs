//! The search with two variables: each cell of the grid whose corners have one fate gets a try.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::attempt::{Attempt, Established};
use super::evidence::{DraftPiece, by_frequency};
use super::forecast::{Fate, Forecast};
use super::task::Solving;
use crate::checker::Facts;
use crate::checker::format::region::Site;
use crate::checker::format::{Bracket, Proof, Value};
use crate::checker::language::Decimal;
use crate::search::claim::UNIT;
use crate::search::paver::plane::{self, GridCell, Level, Unpaved};

/// The least and the most work for one cell, without free variables and with them.
const LEAST: [u64; 2] = [2_500, 25_000];
const MOST: [u64; 2] = [100_000, 600_000];
/// The work that the cells of one level share, within those bounds.
const LEVEL: u64 = 600_000;
/// How many proofs of each role are tried again on the next level.
const REUSED: usize = 3;

/// The numbers of a cut along each axis.
type Corner = [u32; 2];

struct Plane<'a> {
    task: &'a Solving<'a>,
    cuts: [Vec<Decimal>; 2],
    depth: u8,
    forecasts: BTreeMap<Corner, Forecast>,
    known: Vec<(Cow<'static, str>, Proof)>,
}

/// Pieces that tile a grid with these cuts, of which each range has 2^`depth` + 1.
pub fn solve(
    task: &Solving,
    cuts: [Vec<Decimal>; 2],
    depth: u8,
) -> Result<Vec<DraftPiece>, Unpaved> {
    let mut grid = Plane { task, cuts, depth, forecasts: BTreeMap::new(), known: Vec::new() };
    let patches = plane::quartered(depth, |level, cells| grid.level(level, cells))?;
    let covers = |found: &Established, both| {
        task.on(UNIT, |window| grid.attempt(window, &grid.sides(both)).accepts(found))
    };
    let patches = plane::merged(patches, covers).into_iter();
    Ok(patches.map(|patch| DraftPiece::new(grid.sides(patch.cell).into(), patch.found)).collect())
}

impl Plane<'_> {
    fn level(&mut self, level: u8, cells: &[GridCell]) -> Level<Established> {
        let task = self.task;
        self.forecast(cells);
        let has_freedom = usize::from(task.chart.freedom() > 0);
        let worth_a_try = cells.iter().filter(|cell| self.fate(**cell).is_some()).count();
        let units = LEVEL / worth_a_try.max(1) as u64;
        let units = units.clamp(LEAST[has_freedom], MOST[has_freedom]) * task.budget / (5 * UNIT);

        // A level may be too large for the work that is left, so it is taken in fixed shares.
        let mut found = Vec::new();
        for cells in cells.chunks((4 * UNIT / units.max(1)) as usize + 1) {
            let is_spent = task.left() == 0;
            let judge =
                |cell: &GridCell| if is_spent { None } else { self.judge(*cell, level, units) };
            found.extend(task.each(cells, judge));
        }

        let proofs = found.iter().flatten().flat_map(|found| &found.proofs);
        let proofs = proofs.chain(&self.known).map(|(role, proof)| (role, proof));
        let mut known: Vec<(Cow<_>, _)> = Vec::new();
        for (role, proof, _) in by_frequency(proofs) {
            if known.iter().filter(|(other, _)| other == role).count() < REUSED {
                known.push((role.clone(), proof.clone()));
            }
        }
        self.known = known;
        Level { found, goes_on: task.left() > 0 }
    }

    /// Keeps a forecast for each point of these cells, and no others.
    fn forecast(&mut self, cells: &[GridCell]) {
        let task = self.task;
        let needed: BTreeSet<_> = cells.iter().flat_map(|cell| self.points(*cell)).collect();
        self.forecasts.retain(|corner, _| needed.contains(corner));
        let missing = needed.into_iter().filter(|corner| !self.forecasts.contains_key(corner));
        let missing: Vec<_> = missing.collect();
        let found = task.each(&missing, |corner| {
            let at = [0, 1].map(|axis| self.cuts[axis][corner[axis] as usize].clone().into());
            task.on(UNIT, |window| Forecast::rough(&task.chart, window, &at))
        });
        self.forecasts.extend(missing.into_iter().zip(found));
    }

    /// The corners of a cell, with its centre in their midst. One that holds no game has none.
    fn points(&self, [[left, right], [bottom, top]]: GridCell) -> Vec<Corner> {
        let is_empty = |axis, cut| cut == 0 && self.task.starts_at_nothing(axis);
        if is_empty(0, left) || is_empty(1, bottom) {
            return Vec::new();
        }
        let centre = [left.midpoint(right), bottom.midpoint(top)];
        vec![[left, bottom], [left, top], centre, [right, bottom], [right, top]]
    }

    fn forecasts(&self, cell: GridCell) -> Vec<&Forecast> {
        self.points(cell).iter().map(|corner| &self.forecasts[corner]).collect()
    }

    /// The fate at all the points of a cell, if they agree.
    fn fate(&self, cell: GridCell) -> Option<&Fate> {
        let forecasts = self.forecasts(cell);
        let fate = &forecasts.first()?.fate;
        forecasts.iter().all(|forecast| forecast.fate == *fate).then_some(fate)
    }

    fn judge(&self, cell: GridCell, level: u8, units: u64) -> Option<Established> {
        let (forecasts, sides, fate) = (self.forecasts(cell), self.sides(cell), self.fate(cell));
        if let Some(fate) = fate {
            let job = |window: &Facts| self.attempt(window, &sides).fate(fate, &forecasts);
            if let Some(found) = self.task.on(units, job) {
                return Some(found);
            }
        }
        // No sample lands on an equation that algebra cannot solve, so the hypotheses may be met.
        let may_be_met = fate == Some(&Fate::Vacuous) && self.task.chart.freedom() > 0 && level > 2;
        let is_on_edge = fate.is_none() && !forecasts.is_empty();
        let lacks_example =
            fate == Some(&Fate::Holds) && self.task.chart.freedom() > 0 && level == self.depth;
        if !(may_be_met || lacks_example || (is_on_edge && level == self.depth)) {
            return None;
        }
        self.task.on(units, |window| self.attempt(window, &sides).verdict(&forecasts))
    }

    fn sides(&self, cell: GridCell) -> [Bracket; 2] {
        [0, 1].map(|axis| {
            let [lo, hi] = cell[axis].map(|cut| self.cuts[axis][cut as usize].clone());
            Bracket { lo, hi }
        })
    }

    fn attempt<'a>(&'a self, window: &'a Facts<'a>, sides: &'a [Bracket; 2]) -> Attempt<'a> {
        let chart = &self.task.chart;
        let bindings = [0, 1].map(|axis| (chart.asked_axis(axis), Value::Within(&sides[axis])));
        let site = Site { bindings: bindings.into(), only: None };
        Attempt { chart, window, site, open_ends: Vec::new(), known: &self.known }
    }
}
