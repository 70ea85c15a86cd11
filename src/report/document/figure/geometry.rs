//! Clipping and thinning. Points are finite, and what comes out lies in the rectangle that it was
//! clipped to.

use std::collections::HashSet;

use super::Xy;

/// A deviation that print does not show, in points.
pub(super) const UNSEEN: f64 = 0.04;

/// The corners with the least and the greatest coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rect(pub Xy, pub Xy);

fn between(a: Xy, b: Xy, t: f64) -> Xy {
    [0, 1].map(|i| a[i] + t * (b[i] - a[i]))
}

impl Rect {
    pub fn around(centre: Xy, reach: Xy) -> Self {
        Self([0, 1].map(|i| centre[i] - reach[i]), [0, 1].map(|i| centre[i] + reach[i]))
    }

    pub fn spanning([a, b]: [Xy; 2]) -> Self {
        Self([0, 1].map(|i| a[i].min(b[i])), [0, 1].map(|i| a[i].max(b[i])))
    }

    pub fn size(self) -> Xy {
        [0, 1].map(|i| self.1[i] - self.0[i])
    }

    pub fn centre(self) -> Xy {
        between(self.0, self.1, 0.5)
    }

    pub fn corners(self) -> Vec<Xy> {
        vec![self.0, [self.1[0], self.0[1]], self.1, [self.0[0], self.1[1]]]
    }

    pub fn nearest(self, point: Xy) -> Xy {
        [0, 1].map(|i| point[i].max(self.0[i]).min(self.1[i]))
    }

    pub fn distance(self, point: Xy) -> f64 {
        let [x, y] = [0, 1].map(|i| self.nearest(point)[i] - point[i]);
        (x * x + y * y).sqrt()
    }

    pub fn holds(self, point: Xy) -> bool {
        (0..2).all(|i| self.0[i] - UNSEEN <= point[i] && point[i] <= self.1[i] + UNSEEN)
    }

    pub fn overlap(self, other: Self) -> f64 {
        (0..2).map(|i| (self.1[i].min(other.1[i]) - self.0[i].max(other.0[i])).max(0.0)).product()
    }

    /// Each side as a coordinate, its limit, and the direction of the inside.
    fn sides(self) -> [(usize, f64, f64); 4] {
        [(0, self.0[0], 1.0), (0, self.1[0], -1.0), (1, self.0[1], 1.0), (1, self.1[1], -1.0)]
    }

    pub fn clip_segment(self, mut ends: [Xy; 2]) -> Option<[Xy; 2]> {
        for (i, limit, inward) in self.sides() {
            match ends.map(|end| (end[i] - limit) * inward >= -UNSEEN) {
                [true, true] => {}
                [false, false] => return None,
                [first, _] => ends[usize::from(first)] = crossing(ends, i, limit),
            }
        }
        Some(ends)
    }

    /// The visible stretches of a line that has gaps.
    pub fn clip_line(self, points: &[Option<Xy>]) -> Vec<Vec<Xy>> {
        joined(points.windows(2).filter_map(|pair| self.clip_segment([pair[0]?, pair[1]?])))
    }

    pub fn clip_polygon(self, mut outline: Vec<Xy>) -> Vec<Xy> {
        for (i, limit, inward) in self.sides() {
            let inside = |point: Xy| (point[i] - limit) * inward >= 0.0;
            let cut = |[a, b]: [Xy; 2]| {
                [
                    inside(a).then_some(a),
                    (inside(a) != inside(b)).then(|| crossing([a, b], i, limit)),
                ]
            };
            outline = edges(&outline).flat_map(cut).flatten().collect();
        }
        outline
    }
}

/// Where a segment's coordinate `i` is `limit`. It is measured from the nearer end, as the other
/// may be far off.
fn crossing([a, b]: [Xy; 2], i: usize, limit: f64) -> Xy {
    let (near, far) = if (a[i] - limit).abs() <= (b[i] - limit).abs() { (a, b) } else { (b, a) };
    let mut point = between(near, far, ((limit - near[i]) / (far[i] - near[i])).clamp(0.0, 1.0));
    point[i] = limit;
    point
}

pub(super) fn edges(outline: &[Xy]) -> impl Iterator<Item = [Xy; 2]> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
}

fn joined(segments: impl Iterator<Item = [Xy; 2]>) -> Vec<Vec<Xy>> {
    let mut paths: Vec<Vec<Xy>> = Vec::new();
    for [from, to] in segments {
        match paths.last_mut() {
            Some(path) if path.last() == Some(&from) => path.push(to),
            _ => paths.push(vec![from, to]),
        }
    }
    paths
}

/// Where the line on which `level` is 0 runs inside a polygon, for a linear `level`.
pub(super) fn chords(outline: &[Xy], level: impl Fn(Xy) -> f64) -> Vec<[Xy; 2]> {
    let crossed = edges(outline).filter(|&[a, b]| (level(a) < 0.0) != (level(b) < 0.0));
    let mut points: Vec<_> =
        crossed.map(|[a, b]| between(a, b, level(a) / (level(a) - level(b)))).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    points.chunks_exact(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// The path without the points that move it by no more than `slack`.
pub(super) fn simplified(path: &[Xy], slack: f64) -> Vec<Xy> {
    fn keep(path: &[Xy], slack: f64, kept: &mut Vec<Xy>) {
        let (a, b) = (path[0], path[path.len() - 1]);
        let along = |p: Xy| (0..2).map(|i| (p[i] - a[i]) * (b[i] - a[i])).sum::<f64>();
        let error = |p: Xy| {
            let foot = between(a, b, (along(p) / along(b).max(1e-12)).clamp(0.0, 1.0));
            (p[0] - foot[0]).abs().max((p[1] - foot[1]).abs())
        };
        match (1..path.len() - 1).map(|at| (error(path[at]), at)).max_by(|x, y| x.0.total_cmp(&y.0))
        {
            Some((error, at)) if error > slack => {
                keep(&path[..=at], slack, kept);
                keep(&path[at..], slack, kept);
            }
            _ => kept.push(b),
        }
    }
    // Douglas and Peucker's method is quadratic on a zigzag, so it gets short stretches.
    const STRETCH: usize = 400;
    let mut kept = Vec::from_iter(path.first().copied());
    for start in (0..path.len().saturating_sub(1)).step_by(STRETCH) {
        keep(&path[start..path.len().min(start + STRETCH + 1)], slack, &mut kept);
    }
    kept
}

/// At most `most` of these marks: they are moved onto ever coarser grids until enough of them
/// coincide.
pub(super) fn thinned<const N: usize>(mut marks: Vec<[Xy; N]>, most: usize) -> Vec<[Xy; N]> {
    let mut grid = 0.125;
    while marks.len() > most {
        let mut seen = HashSet::new();
        let cells =
            marks.iter().map(|mark| mark.map(|point| point.map(|x| (x / grid).round() as i32)));
        marks = cells
            .filter(|mark| seen.insert(*mark))
            .map(|mark| mark.map(|p| p.map(|x| f64::from(x) * grid)))
            .collect();
        grid *= 2.0;
    }
    marks
}

/// The same picture in `most` segments at most.
pub(super) fn thinned_paths(paths: &[Vec<Xy>], most: usize) -> Vec<Vec<Xy>> {
    let paths: Vec<_> = paths.iter().map(|path| simplified(path, UNSEEN)).collect();
    joined(thinned(segments(&paths).collect(), most).into_iter())
}

pub(super) fn segments(paths: &[Vec<Xy>]) -> impl Iterator<Item = [Xy; 2]> {
    paths.iter().flat_map(|path| path.windows(2)).map(|pair| [pair[0], pair[1]])
}
