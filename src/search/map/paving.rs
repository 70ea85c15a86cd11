//! Quarters each undecided box down to the grid's cells, and then joins neighbours again.

use rayon::prelude::*;

use super::NoMap;
use super::grid::{Grid, GridCell, Patch};
use crate::checker::format::Outcome;
use crate::checker::language::Subject;
use crate::search::cancel;

/// More boxes than this would not merge into a certificate of the permitted size.
const MOST_PATCHES: usize = 1 << 20;

/// Patches that tile the grid, from left to right. `finished` hears of each level.
pub(super) fn pave(
    grid: &Grid,
    subject: Subject,
    finished: impl Fn(u8),
) -> Result<Vec<Patch>, NoMap> {
    let (mut patches, mut cells) = (Vec::new(), vec![[[0, 1 << grid.depth]; 2]]);
    for level in 0..=grid.depth {
        let judged =
            cells.par_iter().map(|&cell| Patch { cell, outcome: grid.outcome(subject, cell) });
        let (open, mut settled): (Vec<_>, Vec<_>) =
            judged.partition(|patch| patch.outcome == Outcome::Undecided && level < grid.depth);
        patches.append(&mut settled);
        if patches.len() + 4 * open.len() > MOST_PATCHES {
            return Err(NoMap::TooLarge);
        }
        cells = open.iter().flat_map(|patch| quarters(patch.cell)).collect();
        finished(level);
        if cancel::is_requested() {
            return Err(NoMap::Cancelled);
        }
    }
    loop {
        let before = patches.len();
        patches = merged(grid, subject, merged(grid, subject, patches, 0), 1);
        if patches.len() == before {
            patches.par_sort_unstable_by_key(|patch| patch.cell.map(|span| span[0]));
            return Ok(patches);
        }
    }
}

fn quarters(cell: GridCell) -> impl Iterator<Item = GridCell> {
    let [across, up] = cell.map(|[lo, hi]| [[lo, lo.midpoint(hi)], [lo.midpoint(hi), hi]]);
    across.into_iter().flat_map(move |x| up.map(|y| [x, y]))
}

/// Joins patches of one outcome that follow each other along an axis and share their whole edge.
fn merged(grid: &Grid, subject: Subject, mut patches: Vec<Patch>, along: usize) -> Vec<Patch> {
    let edge = |patch: &Patch| patch.cell[1 - along];
    patches.par_sort_unstable_by_key(|patch| (edge(patch), patch.cell[along]));
    let join = |strip: &[Patch]| {
        let mut strip = strip.to_vec();
        strip.dedup_by(|next, last| {
            let mut both = last.cell;
            both[along][1] = next.cell[along][1];
            // Intervals that decide two boxes may be too wide on their union.
            let joins =
                last.outcome == Outcome::Undecided || grid.outcome(subject, both) == last.outcome;
            if joins {
                last.cell = both;
            }
            joins
        });
        strip
    };
    let follows = |a: &Patch, b: &Patch| {
        edge(a) == edge(b) && a.cell[along][1] == b.cell[along][0] && a.outcome == b.outcome
    };
    patches.par_chunk_by(follows).flat_map_iter(join).collect()
}
