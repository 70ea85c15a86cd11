//! What the guesses at a general game need of a number.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Sub};

use rug::Float;

/// A floating-point number. A result has the precision of its left operand.
pub trait Real:
    Clone
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// n, at this number's precision.
    fn whole(&self, n: u64) -> Self;

    /// The power of a number that is not negative.
    fn power(&self, exponent: &Self) -> Self;

    /// How two numbers that are not negative compare, where nearly equal counts as equal. `None`
    /// after an overflow.
    fn order(&self, other: &Self) -> Option<Ordering>;
}

/// The relative difference that is put down to rounding in doubles.
const ROUNDING: f64 = 4e-15;
/// The same for floats: this many of their last bits.
const ROUNDED_BITS: u32 = 32;

impl Real for f64 {
    fn whole(&self, n: u64) -> Self {
        n as f64
    }

    fn power(&self, exponent: &Self) -> Self {
        pxfm::f_pow(*self, *exponent)
    }

    fn order(&self, other: &Self) -> Option<Ordering> {
        if !self.is_finite() || !other.is_finite() {
            return None;
        }
        if (self - other).abs() <= ROUNDING * self.max(*other) {
            return Some(Ordering::Equal);
        }
        self.partial_cmp(other)
    }
}

impl Real for Float {
    fn whole(&self, n: u64) -> Self {
        Self::with_val(self.prec(), n)
    }

    fn power(&self, exponent: &Self) -> Self {
        // MPFR's own power has no useful bound on its time, unless the exponent is whole.
        if let Some(n) = exponent.to_u32_saturating().filter(|n| *exponent == *n) {
            return rug::ops::Pow::pow(self.clone(), n);
        }
        if *exponent == 0.5 {
            return self.clone().sqrt();
        }
        (self.clone().ln() * exponent).exp()
    }

    fn order(&self, other: &Self) -> Option<Ordering> {
        if !self.is_finite() || !other.is_finite() {
            return None;
        }
        let difference = (self.clone() - other).abs() << self.prec().saturating_sub(ROUNDED_BITS);
        if difference <= *self || difference <= *other {
            return Some(Ordering::Equal);
        }
        self.partial_cmp(other)
    }
}
