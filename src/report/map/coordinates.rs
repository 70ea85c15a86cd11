//! The two ranges of a map's window, as the axes of a picture.

use rug::Float;

use crate::checker::format::Bracket;
use crate::checker::format::map::Extent;
use crate::checker::language::{Decimal, Name};
use crate::digits;
use crate::report::document::{Axis, Xy, text};
use crate::report::tiles::{self, float};

pub(super) struct Coordinates<'a> {
    names: [Name; 2],
    window: [&'a Bracket; 2],
    /// Enough for the window, however narrow it is.
    pub bits: u32,
    /// What is taken from each parameter to give its coordinate.
    origin: [(Decimal, Float); 2],
    /// Whether q = 1, so that an axis of p is one of p/q.
    pub is_along_ratio: bool,
}

impl<'a> Coordinates<'a> {
    /// The last argument is what the query has for p and q.
    pub fn new(names: [Name; 2], window: [&'a Bracket; 2], [p, q]: [&Extent; 2]) -> Self {
        let length =
            |end: &Decimal| end.bits() + digits::bits_for(end.exponent().unsigned_abs() as u32);
        let ends = window.iter().flat_map(|side| [&side.lo, &side.hi]);
        let bits = ends.map(length).fold(0, u32::max) + 64;
        let origin = window.map(|side| {
            let origin = tiles::origin(side, bits);
            (origin.clone(), float(&origin, bits))
        });
        let is_along_ratio = matches!(p, Extent::Range(_)) && *q == Extent::Fixed(1.into());
        Self { names, window, bits, origin, is_along_ratio }
    }

    pub fn point(&self, values: [&Float; 2]) -> Xy {
        [0, 1].map(|axis| (values[axis].clone() - &self.origin[axis].1).to_f64())
    }

    /// The opposite corners of the box with these sides.
    pub fn corners(&self, [x, y]: [&Bracket; 2]) -> [Xy; 2] {
        [[&x.lo, &y.lo], [&x.hi, &y.hi]]
            .map(|corner| self.point(corner.map(|end| float(end, self.bits)).each_ref()))
    }

    /// Those of the window.
    pub fn frame(&self) -> [Xy; 2] {
        self.corners(self.window)
    }

    pub fn axis(&self, axis: usize) -> Axis {
        let [from, to] = self.frame();
        let (name, origin) = (&self.names[axis], &self.origin[axis].0);
        let label = if self.is_along_ratio && *name == Name::P {
            text!("{} at $q = 1$", tiles::shifted(text!("$p/q$"), origin))
        } else {
            tiles::shifted(name.into(), origin)
        };
        Axis::linear(label, from[axis], to[axis])
    }
}

/// The points of a monotone curve, in order along it.
pub(super) fn in_order(points: impl Iterator<Item = Xy>) -> Vec<Xy> {
    let mut points = Vec::from_iter(points);
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    points
}

/// Evenly spaced numbers from `lo` to `hi`, enough for a smooth curve.
pub(super) fn spaced<'f>(lo: &'f Float, hi: &'f Float) -> impl Iterator<Item = Float> + 'f {
    const PARTS: u32 = 128;
    (0..=PARTS).map(|index| (lo.clone() * (PARTS - index)) / PARTS + hi.clone() * index / PARTS)
}
