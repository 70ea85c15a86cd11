//! The phase diagram: a window, cut by a grid and paved with boxes of one outcome each.
//!
//! Every choice is made in whole numbers or in MPFR, and threads only share out work whose order is
//! fixed. `general` is the map of general games, whose `guesses` are in doubles.

mod general;
mod grid;
mod guesses;
mod window;

pub use general::general_map;
pub use window::{completed, completed_with_rules};

use rayon::prelude::*;

use self::grid::Grid;
use super::paver::plane::{self, JudgedLevel, Patch, Unpaved};
use crate::certified::Certified;
use crate::checker::format::map::{Map, MapClaim, MapQuery, PARAMETERS, Tile, Tiling, Window};
use crate::checker::format::{Certificate, Content, Entries, Outcome, Proof};
use crate::checker::language::{Name, Subject};
use crate::checker::{Effort, Facts, Rejection, Work};
use crate::fast;
use crate::limits;

/// The theorem for each outcome.
const CITATIONS: [(&str, &str); 6] = [
    ("optimal.alice", "alice_wins"),
    ("optimal.bazza", "bazza_wins"),
    ("optimal.draw", "nobody_wins"),
    ("greedy.alice", "greedy_alice"),
    ("greedy.bazza", "greedy_bazza"),
    ("greedy.draw", "greedy_draw"),
];

/// Why there is no map.
#[derive(Debug)]
pub enum NoMap {
    /// The query does not have two ranges.
    Shape,
    /// This parameter needs numbers past the limit on a box's ends.
    Places(Name),
    /// The boxes would not fit in a certificate.
    TooLarge,
    /// They would take the checker too much work.
    TooLong,
    Cancelled,
    Rejected(Rejection),
}

impl From<Unpaved> for NoMap {
    fn from(why: Unpaved) -> Self {
        match why {
            Unpaved::TooLarge => Self::TooLarge,
            Unpaved::Cancelled => Self::Cancelled,
        }
    }
}

/// How far the work has come.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// This many parts in [`Stage::PARTS`] are done.
    Paving(u64),
    Checking,
}

impl Stage {
    pub const PARTS: u64 = 1000;

    /// After so many whole tilings, and this level of the next.
    fn after(tilings: u64, level: u8, depth: u8) -> Self {
        // Each level takes about as long as all those before it.
        let tiling = Self::PARTS / 2;
        Self::Paving(tilings * tiling + (tiling >> (depth - level)))
    }
}

/// The checked map whose finest boxes are the cells of a grid with 2^`depth` of them on a side.
pub fn map(
    query: MapQuery,
    depth: u8,
    effort: Effort,
    progress: impl Fn(Stage),
) -> Result<Certified, NoMap> {
    let work = Work::new(effort);
    let facts = Facts::standing(&work);
    let [p, q, lambda] = window::rounded(&PARAMETERS, query.extents(), &facts)?;
    let grid = Grid::new(&query, Window { p, q, lambda }, depth, &facts)?;
    let optimal = paved(&grid, Subject::Optimal, |level| progress(Stage::after(0, level, depth)))?;
    let greedy = paved(&grid, Subject::Greedy, |level| progress(Stage::after(1, level, depth)))?;
    // The rest of the file is the query, which a command line keeps short.
    const REST: usize = 1 << 20;
    if grid.bytes(optimal.iter().chain(&greedy)) + REST > limits::CERTIFICATE_BYTES {
        return Err(NoMap::TooLarge);
    }
    progress(Stage::Checking);
    let claim = MapClaim {
        optimal: tiling(&grid, &optimal),
        greedy: tiling(&grid, &greedy),
        window: grid.window,
    };
    let evidence =
        Entries(CITATIONS.map(|(label, theorem)| (label.into(), Proof::cite(theorem))).into());
    fast::accept(Certificate::new(Content::Map(Map::new(query, claim)), evidence), effort)
        .map(Certified::from)
        .map_err(NoMap::Rejected)
}

/// Patches that tile the grid, from left to right. `finished` hears of each level.
fn paved(
    grid: &Grid,
    subject: Subject,
    finished: impl Fn(u8),
) -> Result<Vec<Patch<Outcome>>, NoMap> {
    let patches = plane::quartered(grid.depth, |level, cells| {
        let found = cells.par_iter().map(|&cell| grid.outcome(subject, cell)).collect();
        finished(level);
        JudgedLevel { found, goes_on: true }
    })?;
    // Intervals that decide two boxes may be too wide on their union.
    Ok(plane::merged(patches, |outcome, next, _, both| {
        *outcome == next.found && (outcome.is_none() || grid.outcome(subject, both) == *outcome)
    }))
}

fn tiling(grid: &Grid, patches: &[Patch<Outcome>]) -> Tiling {
    let [x, y, _] = grid.axes;
    let boxes: Vec<_> = patches.iter().map(|patch| grid.tile(patch)).collect();
    let window = grid.window.sides();
    let undecided = boxes.iter().filter(|tile| tile.outcome == Outcome::Undecided).map(Tile::sides);
    let undecided = undecided.map(|sides| [sides[x], sides[y]]);
    Tiling { undecided_fraction: plane::share([window[x], window[y]], undecided), boxes }
}
