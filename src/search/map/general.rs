//! The map of general games. Doubles guess at the corners of a cell, and a cell whose corners
//! disagree is cut without troubling the checker.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::guesses::{MOST_TURNS, MapDoubles};
use super::{NoMap, Stage, window};
use crate::certified::Certified;
use crate::checker::format::general::{
    GeneralMap, GeneralMapClaim, GeneralMapQuery, GeneralTile, GeneralTiling, GeneralWindow,
};
use crate::checker::format::{Bracket, Certificate, Content, Evidence, Outcome, Proof};
use crate::checker::language::{Decimal, Subject};
use crate::checker::{Effort, Facts, Work};
use crate::search::cancel;
use crate::search::general::on_box;
use crate::search::paver::plane::{self, GridCell, JudgedLevel, Patch};
use crate::{digits, fast, limits};

/// The work that one cell may take.
const CELL_WORK: u64 = 1_000_000;
/// From this level on, a cell is small enough for its corners to speak for all of it.
const SMALL_LEVEL: u8 = 5;
/// Doubles tell nothing of a range that is narrower than this share of its ends.
const RESOLUTION: f64 = 1e-14;
/// A tiling is cut no further once its search has taken this much work for each cut of a range.
const WORK_FOR_A_CUT: u64 = 40_000;
/// From this level on, the work of the proofs about doubles with each level.
const STEADY_LEVEL: u8 = 8;
/// Joining neighbours leaves more than one part in this many of that work.
const JOINING_GAIN: u64 = 4;

/// The outcome of a cell, with its proof and at least the work that it takes to check.
#[derive(Clone)]
struct Proved {
    outcome: Outcome,
    proof: Proof,
    work: u64,
}

/// The grid over the window.
struct GeneralGrid<'a> {
    query: &'a GeneralMapQuery,
    window: [Bracket; 5],
    axes: [usize; 2],
    depth: u8,
    /// Along x and y, and the same as doubles.
    cuts: [Vec<Decimal>; 2],
    doubles: [Vec<f64>; 2],
    games: MapDoubles,
    effort: Effort,
}

/// The checked map whose finest boxes are the cells of a grid with 2^`depth` of them on a side.
pub fn general_map(
    query: GeneralMapQuery,
    depth: u8,
    effort: Effort,
    progress: impl Fn(Stage),
) -> Result<Certified, NoMap> {
    let grid = GeneralGrid::new(&query, depth, effort)?;
    let optimal = grid.paved(Subject::GeneralOptimal, |at| progress(Stage::after(0, at, depth)))?;
    let greedy = grid.paved(Subject::GeneralGreedy, |at| progress(Stage::after(1, at, depth)))?;
    let proofs = optimal.iter().chain(&greedy).filter_map(|patch| patch.found.as_ref());
    if proofs.map(|proved| proved.work).sum::<u64>() > limits::WORK {
        return Err(NoMap::TooLong);
    }

    let mut evidence = Evidence::default();
    let [p, q, lambda, alpha, beta] = grid.window.clone();
    let claim = GeneralMapClaim {
        window: GeneralWindow { p, q, lambda, alpha, beta },
        optimal: grid.tiling("optimal", optimal, &mut evidence),
        greedy: grid.tiling("greedy", greedy, &mut evidence),
    };
    let labels = evidence.0.len();
    let content = Content::GeneralMap(GeneralMap::new(query, claim));
    let certificate = Certificate::new(content, evidence);
    let fits = |json: Vec<u8>| json.len() < limits::CERTIFICATE_BYTES;
    if labels > limits::KEYS || !serde_json::to_vec(&certificate).is_ok_and(fits) {
        return Err(NoMap::TooLarge);
    }
    progress(Stage::Checking);
    fast::accept(certificate, effort).map(Certified::from).map_err(NoMap::Rejected)
}

impl<'a> GeneralGrid<'a> {
    fn new(query: &'a GeneralMapQuery, depth: u8, effort: Effort) -> Result<Self, NoMap> {
        let work = Work::new(effort);
        let facts = Facts::standing(&work);
        let axes = query.axes().ok_or(NoMap::Shape)?;
        let names = GeneralMapQuery::names();
        let window = window::rounded(&names, query.extents(), &facts)?;
        let [x, y] = axes.map(|place| {
            plane::cuts(&window[place], depth).ok_or(NoMap::Places(names[place].clone()))
        });
        let cuts = [x?, y?];
        let doubles = cuts.each_ref().map(|cuts| cuts.iter().map(digits::double).collect());
        let games = MapDoubles::new(query, &facts);
        Ok(Self { query, window, axes, depth, cuts, doubles, games, effort })
    }

    /// Patches that tile the grid, from left to right. `finished` hears of each level.
    fn paved(&self, play: Subject, finished: impl Fn(u8)) -> Result<Vec<Patch<Proved>>, NoMap> {
        let mut work_left = WORK_FOR_A_CUT << self.depth.max(STEADY_LEVEL);
        let mut is_too_long = false;
        let patches = plane::quartered(self.depth, |level, cells| {
            let guesses = self.guesses(play, cells);
            let judge = |&cell| self.judge(play, level, cell, corners(cell).map(|at| guesses[&at]));
            let (found, work): (Vec<_>, Vec<u64>) = cells.par_iter().map(judge).unzip();
            work_left = work_left.saturating_sub(work.iter().sum());
            // A map that the checker could not finish is refused early.
            let proofs = found.iter().flatten().flatten();
            let forecast = proofs.map(|proved| proved.work).sum::<u64>() << (self.depth - level);
            is_too_long = level >= STEADY_LEVEL && forecast > JOINING_GAIN * limits::WORK;
            finished(level);
            JudgedLevel { found, goes_on: work_left > 0 && !is_too_long }
        })?;
        if is_too_long {
            return Err(NoMap::TooLong);
        }
        let flattened = |Patch { cell, found }| Patch { cell, found: Option::flatten(found) };
        let patches = patches.into_iter().map(flattened).collect();
        Ok(plane::merged(patches, |found, next, _, both| match (&found, &next.found) {
            (None, None) => true,
            (Some(one), Some(other)) if one.outcome == other.outcome => {
                let on_both = self.prove(play, both).0;
                on_both.map(|proved| *found = Some(proved)).is_some()
            }
            _ => false,
        }))
    }

    /// The guess at each corner of these cells, most of which belong to several.
    fn guesses(&self, play: Subject, cells: &[GridCell]) -> BTreeMap<[u32; 2], Outcome> {
        let mut points = Vec::from_iter(cells.iter().copied().flat_map(corners));
        points.sort_unstable();
        points.dedup();
        let guess = |point: [u32; 2]| {
            let at = [0, 1].map(|axis| (self.axes[axis], self.doubles[axis][point[axis] as usize]));
            (point, self.games.game(at).outcome(play, MOST_TURNS))
        };
        points.into_par_iter().map(guess).collect()
    }

    /// What becomes of a cell, and the work that it took to tell. `None` if it should be cut, and
    /// `Some(None)` if it is given up as undecided.
    fn judge(
        &self,
        play: Subject,
        level: u8,
        cell: GridCell,
        guesses: [Outcome; 4],
    ) -> (Option<Option<Proved>>, u64) {
        let seen = Vec::from_iter(guesses.into_iter().filter(|&guess| guess != Outcome::Undecided));
        if seen.iter().any(|guess| *guess != seen[0]) {
            return (None, 0);
        }
        // A proof needs only the winner's worst corner, so an undecided one does not rule it out.
        let (proved, work) = self.prove(play, cell);
        let is_hopeless = (seen.is_empty() && level >= SMALL_LEVEL) || self.is_too_narrow(cell);
        let is_settled = proved.is_some() || is_hopeless;
        (is_settled.then_some(proved), work)
    }

    /// Whether doubles see the same game all over the cell.
    fn is_too_narrow(&self, cell: GridCell) -> bool {
        self.doubles.iter().zip(cell).all(|(doubles, span)| {
            let [lo, hi] = span.map(|cut| doubles[cut as usize]);
            hi - lo <= RESOLUTION * hi
        })
    }

    /// A proof of one outcome on the cell, and the work that it took to look for it.
    fn prove(&self, play: Subject, cell: GridCell) -> (Option<Proved>, u64) {
        if cancel::is_requested() {
            return (None, 0);
        }
        let sides = self.sides(cell);
        let (setting, hypotheses) = self.query.games_in(sides.each_ref());
        let meter = Work::limited(self.effort, CELL_WORK);
        let facts = Facts::of_setting(&setting, &meter).ok();
        let found = facts.and_then(|facts| on_box(&facts.with(hypotheses), play, MOST_TURNS));
        let work = CELL_WORK - meter.left();
        (found.map(|(outcome, proof)| Proved { outcome, proof, work }), work)
    }

    fn sides(&self, cell: GridCell) -> [Bracket; 5] {
        let mut sides = self.window.clone();
        for axis in 0..2 {
            let [lo, hi] = cell[axis].map(|cut| self.cuts[axis][cut as usize].clone());
            sides[self.axes[axis]] = Bracket { lo, hi };
        }
        sides
    }

    /// The boxes under this key of the claim. Each proof goes into the evidence once.
    fn tiling(
        &self,
        key: &str,
        patches: Vec<Patch<Proved>>,
        evidence: &mut Evidence,
    ) -> GeneralTiling {
        let mut label_of = |Proved { outcome, proof, .. }| {
            let prefix = format!("{key}.{outcome}.");
            let alike = || evidence.0.iter().filter(|(label, _)| label.starts_with(&prefix));
            if let Some((label, _)) = alike().find(|(_, known)| *known == proof) {
                return label.to_string();
            }
            let label = format!("{prefix}{}", alike().count() + 1);
            evidence.0.push((label.clone().into(), proof));
            label
        };
        let tile = |Patch { cell, found }: Patch<Proved>| {
            let [p, q, lambda, alpha, beta] = self.sides(cell);
            let outcome = found.as_ref().map_or(Outcome::Undecided, |proved| proved.outcome);
            GeneralTile { p, q, lambda, alpha, beta, outcome, by: found.map(&mut label_of) }
        };
        let boxes: Vec<_> = patches.into_iter().map(tile).collect();
        let undecided = boxes.iter().filter(|tile| tile.outcome == Outcome::Undecided);
        let undecided = undecided.map(|tile| self.axes.map(|place| tile.sides()[place]));
        let window = self.axes.map(|place| &self.window[place]);
        GeneralTiling { undecided_fraction: plane::share(window, undecided), boxes }
    }
}

/// For each corner, the numbers of its two cuts.
fn corners([[left, right], [bottom, top]]: GridCell) -> [[u32; 2]; 4] {
    [[left, bottom], [left, top], [right, bottom], [right, top]]
}
