//! Lengths and places along one axis of a region, for pictures and for choosing words. Nothing here
//! is certified.

use rug::Float;

use crate::checker::format::Bracket;
use crate::checker::language::{Decimal, Name};
use crate::report::document::Axis;
use crate::report::tiles::{self, float};

/// Measures one side of the window, with enough bits for the ends of its pieces.
pub struct Ruler<'a> {
    variable: &'a Name,
    window: &'a Bracket,
    bits: u32,
    /// What is taken from a number to give its coordinate.
    origin: Decimal,
}

impl<'a> Ruler<'a> {
    pub fn new(variable: &'a Name, window: &'a Bracket) -> Self {
        let bits = window.lo.bits().max(window.hi.bits()) + 64;
        Self { variable, window, bits, origin: tiles::origin(window, bits) }
    }

    pub fn coordinate(&self, number: &Decimal) -> f64 {
        (float(number, self.bits) - float(&self.origin, self.bits)).to_f64()
    }

    /// The coordinates of the window's ends.
    pub fn ends(&self) -> [f64; 2] {
        [&self.window.lo, &self.window.hi].map(|end| self.coordinate(end))
    }

    pub fn axis(&self) -> Axis {
        let [from, to] = self.ends();
        Axis::linear(tiles::shifted(self.variable.into(), &self.origin), from, to)
    }

    /// Whether the numbers from `lo` to `hi` are better called a place than a stretch: they take at
    /// most a twentieth of the window, and agree to about three digits, or are all near 0.
    pub fn is_thin(&self, lo: &Decimal, hi: &Decimal) -> bool {
        let [lo, hi] = [lo, hi].map(|end| float(end, self.bits));
        let window = float(&self.window.hi, self.bits) - float(&self.window.lo, self.bits);
        let floor = window.clone().min(&Float::with_val(self.bits, 1));
        let width = hi.clone() - &lo;
        let size = lo.abs().max(&hi.abs()).max(&floor);
        width.clone() * 20 <= window && width * 99 <= size
    }
}
