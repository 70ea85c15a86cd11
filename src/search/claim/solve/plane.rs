//! The search with two variables: each cell of the grid whose corners have one fate gets a try.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::attempt::{Established, SiteProver};
use super::evidence::{DraftPiece, by_frequency};
use super::forecast::{Fate, Forecast};
use super::task::Solving;
use crate::checker::Facts;
use crate::checker::format::{Bracket, Proof, Value};
use crate::checker::language::Decimal;
use crate::search::claim::UNIT;
use crate::search::paver::plane::{self, GridCell, JudgedLevel, Patch};

/// The least and the most work for one cell, without free variables and with them.
const LEAST: [u64; 2] = [4_000, 20_000];
const MOST: [u64; 2] = [120_000, 600_000];
/// The work that the cells of one level share, within those bounds.
const LEVEL: u64 = 500_000;
/// How many proofs of each role are tried again on the next level.
const REUSED: usize = 4;
/// With no `--depth`: the least and the greatest, and the work that decides between them.
const DEPTHS: [u8; 2] = [5, 10];
const QUICK: u64 = 5 * UNIT;

/// A paving, and the depth at which it stops.
pub struct PavedPlane {
    pub pieces: Vec<DraftPiece>,
    /// The level on which the work ran out, if it did before the depth was reached.
    pub stopped_at: Option<u8>,
}

/// The numbers of a cut along each axis.
type Corner = [u32; 2];

struct GridSearch<'a> {
    task: &'a Solving<'a>,
    cuts: [Vec<Decimal>; 2],
    /// `None` leaves it to the work.
    depth: Option<u8>,
    /// The work of the last level, and of a dear proof on it.
    last_level: u64,
    dear: u64,
    stopped_at: Option<u8>,
    forecasts: BTreeMap<Corner, Forecast>,
    known: Vec<(Cow<'static, str>, Proof)>,
}

/// Paves the window. The error names an axis that cannot be cut so finely, if that is the trouble.
pub fn solve(task: &Solving, depth: Option<u8>) -> Result<PavedPlane, Option<usize>> {
    let finest = depth.unwrap_or(DEPTHS[1]);
    let along = |axis| plane::cuts(&task.window[axis], finest).ok_or(Some(axis));
    let mut grid = GridSearch {
        task,
        cuts: [along(0)?, along(1)?],
        depth,
        last_level: 0,
        dear: 0,
        stopped_at: None,
        forecasts: BTreeMap::new(),
        known: Vec::new(),
    };
    let patches = plane::quartered(finest, |level, cells| grid.level(level, cells));
    let patches = plane::merged(patches.map_err(|_| None)?, |found, next, axis, both| {
        let (sides, cut) = (grid.sides(both), &grid.cuts[axis][next.cell[axis][0] as usize]);
        task.on(UNIT, |window| {
            grid.attempt(window, &sides).join(found, next.found.as_ref(), axis, cut)
        })
    });
    let piece = |patch: Patch<_>| DraftPiece::new(grid.sides(patch.cell).into(), patch.found);
    Ok(PavedPlane { pieces: patches.into_iter().map(piece).collect(), stopped_at: grid.stopped_at })
}

impl GridSearch<'_> {
    fn level(&mut self, level: u8, cells: &[GridCell]) -> JudgedLevel<Established> {
        let task = self.task;
        let before = task.spent();
        // Each level takes about twice the work of the last.
        let is_last = self.depth.map_or_else(
            || {
                let is_slow = before + 6 * self.last_level > task.scaled(QUICK);
                level == DEPTHS[1] || (level >= DEPTHS[0] && is_slow)
            },
            |depth| level == depth,
        );
        self.forecast(cells);
        let has_freedom = usize::from(task.chart.freedom() > 0);
        let worth_a_try = cells.iter().filter(|cell| self.fate(**cell).is_some()).count();
        let units = (LEVEL / worth_a_try.max(1) as u64).max(LEAST[has_freedom]);
        let units = task.scaled(units).max(2 * self.dear).min(task.scaled(MOST[has_freedom]));

        // A level may be too large for the work that is left, so it is taken in fixed shares.
        let mut judged = Vec::new();
        for cells in cells.chunks((2 * UNIT / units) as usize + 1) {
            if task.left() == 0 {
                self.stopped_at = Some(level);
                judged.extend(cells.iter().map(|_| None));
            } else {
                judged.extend(task.each(cells, |cell| self.judge(*cell, level, is_last, units)));
            }
        }

        let mut costs: Vec<_> = judged.iter().flatten().map(|(_, cost)| *cost).collect();
        costs.sort();
        self.dear = costs.get(costs.len() * 3 / 4).copied().unwrap_or(self.dear);
        self.last_level = task.spent() - before;
        let found: Vec<_> = judged.into_iter().map(|found| Some(found?.0)).collect();
        self.remember(found.iter().flatten());
        JudgedLevel { found, goes_on: !is_last && self.stopped_at.is_none() }
    }

    /// Keeps the proofs that are most likely to serve again. One that is made for its box does not.
    fn remember<'e>(&mut self, found: impl Iterator<Item = &'e Established>) {
        fn is_general(proof: &Proof) -> bool {
            matches!(proof, Proof::Instance { .. } | Proof::Whether { .. } | Proof::Cases { .. })
                || proof.subproofs().into_iter().any(is_general)
        }
        let proofs: Vec<_> = found.flat_map(|found| &found.proofs).collect();
        let proofs = proofs.into_iter().chain(&self.known).map(|(role, proof)| (role, proof));
        let mut known: Vec<(Cow<_>, _)> = Vec::new();
        for (role, proof, count) in by_frequency(proofs) {
            let is_small = proof.subproofs().len() <= 3
                && proof.subproofs().iter().all(|part| part.subproofs().is_empty());
            let is_wanted = is_general(proof) || (count > 1 && is_small);
            if is_wanted && known.iter().filter(|(other, _)| other == role).count() < REUSED {
                known.push((role.clone(), proof.clone()));
            }
        }
        self.known = known;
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
            // With free variables, a tie at one of their values is the rule.
            let forecast =
                if task.chart.freedom() == 0 { Forecast::exact } else { Forecast::rough };
            task.on(UNIT, |window| forecast(&task.chart, window, &at))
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

    /// What is proved of a cell, and the work that it took.
    fn judge(
        &self,
        cell: GridCell,
        level: u8,
        is_last: bool,
        units: u64,
    ) -> Option<(Established, u64)> {
        let (forecasts, sides, fate) = (self.forecasts(cell), self.sides(cell), self.fate(cell));
        let run = |job: &dyn Fn(&SiteProver) -> Option<Established>| {
            self.task.on(units, |window| {
                let found = job(&self.attempt(window, &sides))?;
                Some((found, units - window.work.left()))
            })
        };
        let in_full = fate.and_then(|fate| run(&|prover| prover.fate(fate, &forecasts)));
        let is_content = match fate {
            // No sample lands on an equation that algebra cannot solve, so it may yet be met.
            Some(Fate::Vacuous) => self.task.chart.freedom() > 0 && level > 2,
            Some(_) => false,
            None => is_last && !forecasts.is_empty(),
        };
        if in_full.is_some() || !is_content {
            return in_full;
        }
        run(&|prover| prover.verdict(&forecasts))
    }

    fn sides(&self, cell: GridCell) -> [Bracket; 2] {
        [0, 1].map(|axis| {
            let [lo, hi] = cell[axis].map(|cut| self.cuts[axis][cut as usize].clone());
            Bracket { lo, hi }
        })
    }

    fn attempt<'a>(&'a self, window: &'a Facts<'a>, sides: &'a [Bracket; 2]) -> SiteProver<'a> {
        let chart = &self.task.chart;
        let site = chart.site(sides.iter().map(Value::Within));
        let in_general = window.work.left().saturating_sub(LEAST[1]) / 3 * 2;
        SiteProver { in_general, known: &self.known, ..SiteProver::new(chart, window, site) }
    }
}
