//! The phase diagram: a window, cut by a grid and paved with boxes of one outcome each.
//!
//! Every choice is made in whole numbers or in MPFR, and threads only share out work whose order is
//! fixed.

mod grid;
mod paving;
mod window;

pub use window::completed;

use rug::float::Round;
use rug::{Float, Integer, Rational};

use self::grid::{Grid, Patch};
use crate::certified::Certified;
use crate::checker::format::map::{Map, MapClaim, MapQuery, Tile, Tiling};
use crate::checker::format::{Certificate, Content, Entries, Outcome, Proof, area};
use crate::checker::language::Subject;
use crate::checker::{Effort, Facts, Rejection, Work};
use crate::fast;
use crate::{digits, limits};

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
    /// The parameter at this place needs numbers past the limit on a box's ends.
    Places(usize),
    /// The boxes would not fit in a certificate.
    TooLarge,
    Cancelled,
    Rejected(Rejection),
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
    let grid = Grid::new(&query, window::rounded(&query, &facts)?, depth, &facts)?;
    // Each level takes about as long as all those before it.
    let share = |level: u8| (Stage::PARTS / 2) >> (depth - level);
    let optimal =
        paving::pave(&grid, Subject::Optimal, |level| progress(Stage::Paving(share(level))))?;
    let greedy = paving::pave(&grid, Subject::Greedy, |level| {
        progress(Stage::Paving(share(depth) + share(level)))
    })?;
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
    fast::accept(Certificate { content: Content::Map(Map::new(query, claim)), evidence }, effort)
        .map(Certified::from)
        .map_err(NoMap::Rejected)
}

fn tiling(grid: &Grid, patches: &[Patch]) -> Tiling {
    let [x, y, _] = grid.axes;
    let boxes: Vec<_> = patches.iter().map(|patch| grid.tile(patch)).collect();
    let size = |sides: [_; 3]| area(sides[x], sides[y]).expect("the grid keeps to the limit");
    let undecided = boxes.iter().filter(|tile| tile.outcome == Outcome::Undecided).map(Tile::sides);
    let share = Rational::from((undecided.map(size).sum::<Integer>(), size(grid.window.sides())));
    let above = Float::with_val_round(64, share, Round::Up).0;
    Tiling { undecided_fraction: digits::rounded(&above, 3, Round::Up).unwrap_or(1.into()), boxes }
}
