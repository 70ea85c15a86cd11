//! Merges boxes: marks the cells of a fine grid that they cover, and traces the outline of those
//! cells.

use super::{Axis, Xy};

/// Cells along a side, finer than print shows.
const FINEST: usize = 1024;

/// Boxes as shares of the axes, cut to the unit square, each with its least corner first.
pub(super) fn visible(boxes: &[[Xy; 2]], axes: &[Axis; 2]) -> Vec<[Xy; 2]> {
    let cut = |corners: &[Xy; 2]| {
        let ends = |i: usize| {
            let [a, b] = corners.map(|corner| axes[i].place(corner[i]));
            let seen = corners.iter().all(|corner| corner[i].is_finite())
                && a.max(b) >= 0.0
                && a.min(b) <= 1.0;
            seen.then(|| [a.min(b).max(0.0), a.max(b).min(1.0)])
        };
        let (x, y) = (ends(0)?, ends(1)?);
        Some([[x[0], y[0]], [x[1], y[1]]])
    };
    boxes.iter().filter_map(cut).collect()
}

/// The outlines of the union of [`visible`] boxes, with `most` corners at most.
pub(super) fn outlines(boxes: &[[Xy; 2]], most: usize) -> Vec<Vec<Xy>> {
    let grids = std::iter::successors(Some(FINEST), |side| (*side > 1).then_some(side / 2));
    let mut tries = grids.map(|side| Raster::new(boxes, side).trace());
    tries.find(|paths| paths.iter().map(Vec::len).sum::<usize>() <= most).unwrap_or_default()
}

struct Raster {
    side: usize,
    /// How many boxes cover each cell, in rows of `side` + 1.
    cover: Vec<i32>,
}

impl Raster {
    fn new(boxes: &[[Xy; 2]], side: usize) -> Self {
        let (stride, mut cover) = (side + 1, vec![0; (side + 1) * (side + 1)]);
        // Differences first, then running sums: the work does not grow with the boxes' sizes.
        for [from, to] in boxes {
            let [[x0, x1], [y0, y1]] = [0, 1].map(|i| {
                let [lo, hi] = [from[i], to[i]].map(|share| (share * side as f64).round() as usize);
                let thin = (((from[i] + to[i]) / 2.0 * side as f64) as usize).min(side - 1);
                if lo < hi { [lo, hi] } else { [thin, thin + 1] }
            });
            for (x, y, change) in [(x0, y0, 1), (x1, y0, -1), (x0, y1, -1), (x1, y1, 1)] {
                cover[y * stride + x] += change;
            }
        }
        for step in [1, stride] {
            (step..cover.len()).for_each(|at| cover[at] += cover[at - step]);
        }
        Self { side, cover }
    }

    fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * (self.side + 1) + x as usize
    }

    fn filled(&self, cell: [i32; 2]) -> bool {
        cell[0] >= 0 && cell[1] >= 0 && self.cover[self.index(cell)] > 0
    }

    /// Walks round each boundary with the filled cells on its left.
    fn trace(&self) -> Vec<Vec<Xy>> {
        const EAST: [i32; 2] = [1, 0];
        let (mut paths, mut walked, side) =
            (Vec::new(), vec![false; self.cover.len()], self.side as i32);
        for start in (0..side).flat_map(|y| (0..side).map(move |x| [x, y])) {
            if !self.filled(start)
                || self.filled([start[0], start[1] - 1])
                || walked[self.index(start)]
            {
                continue;
            }
            let (mut path, mut at, mut heading) = (Vec::new(), start, EAST);
            while heading != EAST || !std::mem::replace(&mut walked[self.index(at)], true) {
                at = [at[0] + heading[0], at[1] + heading[1]];
                let (left, right) = ([-heading[1], heading[0]], [heading[1], -heading[0]]);
                let ahead = |hand: [i32; 2]| {
                    self.filled([0, 1].map(|i| at[i] + (heading[i] + hand[i] - 1) / 2))
                };
                heading = match (ahead(left), ahead(right)) {
                    (false, _) => left,
                    (true, true) => right,
                    (true, false) => continue,
                };
                path.push(at.map(|x| f64::from(x) / f64::from(side)));
            }
            paths.push(path);
        }
        paths
    }
}
