//! Outward-rounded arithmetic, in two tiers behind one trait.
//!
//! If each argument holds a real number, the result holds the true value.
//! An interval is never empty and never NaN: an operation that may be undefined
//! for some of its arguments' points says so, and gives no interval.
//! "Not certainly positive" does not mean "negative".

mod enclosure;
#[cfg(hardware_tier)]
mod hardware;
mod mpfr;
mod power;
#[cfg(hardware_tier)]
mod residue;
mod root;

use rug::Rational;

use crate::exact::{Decimal, Signs};
pub use enclosure::Enclosure;
#[cfg(all(hardware_tier, test))]
pub use hardware::Doubles;
#[cfg(hardware_tier)]
pub use hardware::Hardware;
pub use mpfr::Mpfr;
pub use root::sharing_roots;

/// Why an operation gave no interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// The intervals are too wide to tell.
    Perhaps,
    /// At every point of the arguments.
    Certainly(Cause),
}

/// The ways to leave a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("a division by zero")]
    DivisionByZero,
    #[error("the square root of a negative number")]
    NegativeRadicand,
    #[error("the logarithm of a number that is not positive")]
    Logarithm,
    #[error("a negative base under a power that is not a whole number")]
    NegativeBase,
    #[error("zero to a power that is not positive")]
    PowerOfZero,
    #[error("phi outside [0, 2^(1/q)]")]
    OutsidePhi,
    #[error("s_minus or s_plus where phi = 2*lambda does not have one or two solutions")]
    NoFixedPoint,
}

/// The result of an operation that has a domain.
pub type Partial<T> = Result<T, Undefined>;

/// A tier of arithmetic. The value carries the precision.
pub trait Arithmetic: Copy {
    type Interval: Clone;

    fn decimal(self, number: &Decimal) -> Self::Interval;
    fn pi(self) -> Self::Interval;

    fn neg(self, x: &Self::Interval) -> Self::Interval;
    fn abs(self, x: &Self::Interval) -> Self::Interval;
    fn exp(self, x: &Self::Interval) -> Self::Interval;
    /// The real cube root, of negative numbers too.
    fn cbrt(self, x: &Self::Interval) -> Self::Interval;
    fn add(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn sub(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn mul(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn min(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn max(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;

    /// Defined for y ≠ 0.
    fn div(self, x: &Self::Interval, y: &Self::Interval) -> Partial<Self::Interval>;
    /// Defined for x ≥ 0.
    fn sqrt(self, x: &Self::Interval) -> Partial<Self::Interval>;
    /// Defined for x > 0.
    fn ln(self, x: &Self::Interval) -> Partial<Self::Interval>;
    /// Defined for x > 0, for x = 0 and y > 0, and for x < 0 and whole y.
    fn pow(self, x: &Self::Interval, y: &Self::Interval) -> Partial<Self::Interval>;
    /// The same power, for an exponent that is known exactly.
    fn pow_exact(self, x: &Self::Interval, y: &Rational) -> Partial<Self::Interval>;
    /// Whether `pow_exact` is so much the faster that it pays to look for an exact exponent.
    fn prefers_exact_exponents(self) -> bool;

    /// The signs that a point of `x` may have.
    fn signs(self, x: &Self::Interval) -> Signs;
    /// The smallest interval that holds both and all that lies between them.
    fn hull(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;

    /// Whether every point of `x` is less than every point of `y`.
    fn is_below(self, x: &Self::Interval, y: &Self::Interval) -> bool {
        self.signs(&self.sub(x, y)) == Signs::NEGATIVE
    }

    fn integer(self, n: i64) -> Self::Interval {
        self.decimal(&Decimal::new(n, 0))
    }
}

/// The signs of the points from `lo` to `hi`.
#[inline]
fn signs_between<T: PartialOrd<f64>>(lo: &T, hi: &T) -> Signs {
    only_if(*lo < 0.0, Signs::NEGATIVE)
        | only_if(*lo <= 0.0 && *hi >= 0.0, Signs::ZERO)
        | only_if(*hi > 0.0, Signs::POSITIVE)
}

#[inline]
fn only_if(possible: bool, signs: Signs) -> Signs {
    if possible { signs } else { Signs::NONE }
}
