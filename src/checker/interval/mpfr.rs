//! A precision, and rounding at that precision.
//!
//! MPFR is trusted to round each operation correctly in the direction asked for, through overflow
//! and underflow too, and to say whether the result is exact. It is also trusted to compare, to
//! shift, to step to the next number and to take whole parts, all exactly.

use std::cmp::Ordering;

use rug::float::Round;
use rug::ops::AssignRound;
use rug::{Float, Rational};

use super::enclosure::Enclosure;
use crate::checker::language::Signs;

/// Arithmetic on [`Enclosure`]s at a fixed precision. The arguments may have any precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mpfr {
    bits: u32,
}

/// A number, or one operation on borrowed numbers such as `&a + &b`, which rug does not carry out
/// until it is told how to round.
pub(super) trait Roundable {
    /// The rounded value, and how it compares with the true one.
    fn round(self, bits: u32, direction: Round) -> (Float, Ordering);
}

impl<T> Roundable for T
where
    Float: AssignRound<T, Round = Round, Ordering = Ordering>,
{
    fn round(self, bits: u32, direction: Round) -> (Float, Ordering) {
        Float::with_val_round(bits, self, direction)
    }
}

impl Mpfr {
    /// For bounds of which only the size matters.
    pub(super) const ROUGH: Self = Self::new(64);

    /// At least 2 bits are used.
    pub const fn new(bits: u32) -> Self {
        Self { bits: if bits < 2 { 2 } else { bits } }
    }

    pub const fn bits(self) -> u32 {
        self.bits
    }

    /// The whole line.
    pub fn everything(self) -> Enclosure {
        Enclosure::new(self.infinite_ends(), Signs::ANY)
    }

    /// [lo, hi], not rounded. Ends with no real number between them give the whole line.
    pub fn between(self, lo: Float, hi: Float) -> Enclosure {
        let holds_a_real = lo < hi || (lo == hi && lo.is_finite());
        if !holds_a_real {
            return self.everything();
        }
        Enclosure::new((lo, hi), Signs::ANY)
    }

    /// An enclosure of a fraction.
    pub fn rational(self, number: &Rational) -> Enclosure {
        Enclosure::new(self.around(number), number.cmp0().into())
    }

    /// A few more bits, for the inner steps of an operation. Together those then lose about as
    /// much as one step at this precision. Only the width depends on it.
    pub(super) fn guarded(self) -> Self {
        Self::new(self.bits + 16)
    }

    pub(super) fn infinite_ends(self) -> (Float, Float) {
        (self.down(f64::NEG_INFINITY), self.up(f64::INFINITY))
    }

    /// The value, rounded toward −∞.
    pub(super) fn down(self, value: impl Roundable) -> Float {
        value.round(self.bits, Round::Down).0
    }

    /// The value, rounded toward +∞.
    pub(super) fn up(self, value: impl Roundable) -> Float {
        value.round(self.bits, Round::Up).0
    }

    /// The value, rounded down and up. Unless the first is exact, the second is the next number.
    pub(super) fn around(self, value: impl Roundable) -> (Float, Float) {
        let (lo, error) = value.round(self.bits, Round::Down);
        let mut hi = lo.clone();
        if error.is_ne() {
            hi.next_up();
        }
        (lo, hi)
    }

    /// The ends of the image of `x` under an increasing function.
    pub(super) fn image<'a, T: Roundable>(
        self,
        x: &'a Enclosure,
        f: impl Fn(&'a Float) -> T,
    ) -> (Float, Float) {
        match x.point() {
            Some(point) => self.around(f(point)),
            None => (self.down(f(x.lo())), self.up(f(x.hi()))),
        }
    }

    /// Whether |step| < 2^(−bits/2 − 3), and so less than 1/16. The square of such a step is lost
    /// in rounding, so a bound from a tangent is as good as one from the curve.
    pub(super) fn is_small(self, step: &Float) -> bool {
        match step.get_exp() {
            // MPFR's exponent e is such that |step| < 2ᵉ.
            Some(exponent) => i64::from(exponent) <= -i64::from(self.bits / 2) - 3,
            // Only 0, an infinity and NaN have none.
            None => step.is_zero(),
        }
    }
}
