//! A window of two variables on a grid: quarters each open cell down to the grid's own, and then
//! joins neighbours again.

use rayon::prelude::*;
use rug::{Complete, Float, Integer, Rational, float::Round};

use super::{Decision, pave};
use crate::checker::format::{Bracket, area, units};
use crate::checker::language::Decimal;
use crate::digits;
use crate::limits::MAP_PLACES;
use crate::search::cancel;

/// More boxes than this would not merge into a certificate of the permitted size.
const MOST_PATCHES: usize = 1 << 20;

/// For each range, the numbers of the first and the last cut.
pub type GridCell = [[u32; 2]; 2];

/// A cell, with what is found on it. `None` is undecided.
#[derive(Clone, Copy, Debug)]
pub struct Patch<Found> {
    pub cell: GridCell,
    pub found: Option<Found>,
}

/// Why a window is not paved.
#[derive(Debug)]
pub enum Unpaved {
    /// The boxes would not fit in a certificate.
    TooLarge,
    Cancelled,
}

/// What is found on the cells of one level.
pub struct JudgedLevel<Found> {
    pub found: Vec<Option<Found>>,
    /// Whether the undecided ones are worth cutting.
    pub goes_on: bool,
}

/// Patches that tile a grid with 2^`depth` cells on a side. `judge` gets each level's number and
/// cells.
pub fn quartered<Found>(
    depth: u8,
    mut judge: impl FnMut(u8, &[GridCell]) -> JudgedLevel<Found>,
) -> Result<Vec<Patch<Found>>, Unpaved> {
    let mut patches = 1;
    let paved = pave([[0, 1 << depth]; 2], |level, cells| {
        let JudgedLevel { found, goes_on } = judge(level as u8, cells);
        let may_cut = goes_on && level < usize::from(depth);
        if may_cut {
            patches += 3 * found.iter().filter(|found| found.is_none()).count();
        }
        if patches > MOST_PATCHES {
            return Err(Unpaved::TooLarge);
        }
        if cancel::is_requested() {
            return Err(Unpaved::Cancelled);
        }
        let decide = |(&cell, found)| match found {
            None if may_cut => Decision::Cut((), quarters(cell)),
            found => Decision::Settled(Patch { cell, found }),
        };
        Ok(cells.iter().zip(found).map(decide).collect())
    })?;
    Ok(paved.leaves())
}

fn quarters(cell: GridCell) -> Vec<GridCell> {
    let [across, up] = cell.map(|[lo, hi]| [[lo, lo.midpoint(hi)], [lo.midpoint(hi), hi]]);
    across.into_iter().flat_map(move |x| up.map(|y| [x, y])).collect()
}

/// The same tiling in fewer patches, from left to right.
///
/// `join` gets two neighbours along an axis, and their union. It says whether what is found on the
/// first serves on the union, and may change it so that it does.
pub fn merged<Found: Clone + Send + Sync>(
    mut patches: Vec<Patch<Found>>,
    join: impl Fn(&mut Option<Found>, &Patch<Found>, usize, GridCell) -> bool + Sync,
) -> Vec<Patch<Found>> {
    loop {
        let before = patches.len();
        patches = merged_along(merged_along(patches, 0, &join), 1, &join);
        if patches.len() == before {
            patches.par_sort_unstable_by_key(|patch| patch.cell.map(|span| span[0]));
            return patches;
        }
    }
}

/// Joins patches that follow each other along an axis and share their whole edge.
fn merged_along<Found: Clone + Send + Sync>(
    mut patches: Vec<Patch<Found>>,
    along: usize,
    join: &(impl Fn(&mut Option<Found>, &Patch<Found>, usize, GridCell) -> bool + Sync),
) -> Vec<Patch<Found>> {
    let edge = |patch: &Patch<Found>| patch.cell[1 - along];
    patches.par_sort_unstable_by_key(|patch| (edge(patch), patch.cell[along]));
    let joined = |strip: &[Patch<Found>]| {
        let mut strip = strip.to_vec();
        strip.dedup_by(|next, last| {
            let mut both = last.cell;
            both[along][1] = next.cell[along][1];
            let joins = join(&mut last.found, next, along, both);
            if joins {
                last.cell = both;
            }
            joins
        });
        strip
    };
    let follows = |a: &Patch<Found>, b: &Patch<Found>| {
        edge(a) == edge(b) && a.cell[along][1] == b.cell[along][0]
    };
    patches.par_chunk_by(follows).flat_map_iter(joined).collect()
}

/// The ends of 2^`depth` parts of `side`, equal but for a rounding to the third digit of their
/// width.
pub fn cuts(side: &Bracket, depth: u8) -> Option<Vec<Decimal>> {
    let lo = units(&side.lo).ok()?;
    let width = units(&side.hi).ok()? - &lo;
    let zeros = if depth == 0 {
        0
    } else {
        (width.clone() >> u32::from(depth)).to_string().len().checked_sub(3)?
    };
    let unit = Integer::u_pow_u(10, zeros as u32).complete();
    let inner = (1..1u32 << depth).map(|index| {
        let exact: Integer = ((width.clone() * index) >> u32::from(depth)) + &lo;
        Decimal::from_parts(exact.div_rem_round(unit.clone()).0, zeros as i64 - MAP_PLACES)
    });
    Some([side.lo.clone()].into_iter().chain(inner).chain([side.hi.clone()]).collect())
}

/// The share of the window that these boxes take, rounded up. All their ends come from [`cuts`].
pub fn share<'a>(window: [&Bracket; 2], boxes: impl Iterator<Item = [&'a Bracket; 2]>) -> Decimal {
    let size = |[x, y]: [&Bracket; 2]| area(x, y).expect("the grid keeps to the limit");
    let share = Rational::from((boxes.map(size).sum::<Integer>(), size(window)));
    let above = Float::with_val_round(64, share, Round::Up).0;
    digits::rounded(&above, 3, Round::Up).unwrap_or(1.into())
}
