//! Arithmetic on machine integers, for numbers that are known to many digits.
//!
//! It needs no feature of the processor. `docs/arithmetic.md` derives each of its error bounds.
//! It shows no tie, and takes the logarithm of no wide interval: those it hands over.

mod ball;
mod convert;
mod fraction;
mod kernels;
mod tables;
mod tangent;

pub use ball::Ball;

use super::arithmetic::{Arithmetic, PhiParts, require};
use crate::checker::Effort;
use crate::checker::interval::{Enclosure, Partial};
use crate::checker::language::{Decimal, Expr, Signs};

/// The longest ends of a bracket that balls are tried on.
pub const MOST_BITS: u32 = 64 * tables::WORDS as u32 - 16;

/// A computation that can be done in balls of any number of words.
pub trait InBalls {
    type Found;

    fn at<const N: usize>(&mut self) -> Option<Self::Found>;
}

/// Tries the narrowest balls that hold numbers of this many bits with some to spare, and then the
/// next wider.
#[inline(always)]
pub fn in_balls<T: InBalls>(bits: u32, task: &mut T) -> Option<T::Found> {
    match bits {
        ..=48 => task.at::<1>().or_else(|| task.at::<2>()),
        49..=112 => task.at::<2>().or_else(|| task.at::<3>()),
        113..=176 => task.at::<3>().or_else(|| task.at::<{ tables::WORDS }>()),
        177..=MOST_BITS => task.at::<{ tables::WORDS }>(),
        _ => None,
    }
}

/// Whether the checker may go on to a precision at which it sees all that any ball sees.
pub fn may_be_used(effort: Effort) -> bool {
    effort.last_bits(0) >= 2 * 64 * tables::WORDS as u32
}

/// Arithmetic on a [`Ball`] of N words.
#[derive(Clone, Copy, Debug)]
pub struct Balls<const N: usize>;

impl<const N: usize> Balls<N> {
    /// log₂ x, if x is certainly positive.
    #[inline(always)]
    fn log2(self, x: &Ball<N>) -> Partial<Ball<N>> {
        require(x.signs() == Signs::POSITIVE).map(|()| x.log2())
    }

    fn root(self, x: &Ball<N>, degree: i64) -> Partial<Ball<N>> {
        self.pow(x, &Ball::integer(degree).reciprocal())
    }

    /// The lesser and the greater, if there is a gap between them.
    #[inline(always)]
    fn ordered(self, x: &Ball<N>, y: &Ball<N>) -> [Ball<N>; 2] {
        if x.is_below(*y) {
            [*x, *y]
        } else if y.is_below(*x) {
            [*y, *x]
        } else {
            [Ball::UNKNOWN; 2]
        }
    }
}

impl<const N: usize> Arithmetic for Balls<N> {
    type Interval = Ball<N>;

    #[inline(always)]
    fn decimal(self, number: &Decimal) -> Ball<N> {
        Ball::decimal(number)
    }

    #[inline]
    fn integer(self, n: i64) -> Ball<N> {
        Ball::integer(n)
    }

    fn enclosing(self, x: &Enclosure) -> Ball<N> {
        Ball::enclosing(x)
    }

    fn pi(self) -> Ball<N> {
        Ball::UNKNOWN
    }

    #[inline]
    fn neg(self, x: &Ball<N>) -> Ball<N> {
        -*x
    }

    #[inline]
    fn abs(self, x: &Ball<N>) -> Ball<N> {
        x.abs()
    }

    fn exp(self, x: &Ball<N>) -> Ball<N> {
        (*x * Ball::log2_e()).exp2()
    }

    #[inline(always)]
    fn threshold(self, r: &Ball<N>) -> Partial<Ball<N>> {
        Ok((*r - Ball::integer(1)).exp2())
    }

    fn cbrt(self, x: &Ball<N>) -> Ball<N> {
        self.root(x, 3).unwrap_or(Ball::UNKNOWN)
    }

    fn sqrt(self, x: &Ball<N>) -> Partial<Ball<N>> {
        self.root(x, 2)
    }

    fn ln(self, x: &Ball<N>) -> Partial<Ball<N>> {
        Ok(self.log2(x)? * Ball::ln_2())
    }

    #[inline(always)]
    fn add(self, x: &Ball<N>, y: &Ball<N>) -> Ball<N> {
        *x + *y
    }

    #[inline(always)]
    fn sub(self, x: &Ball<N>, y: &Ball<N>) -> Ball<N> {
        *x - *y
    }

    #[inline(always)]
    fn mul(self, x: &Ball<N>, y: &Ball<N>) -> Ball<N> {
        *x * *y
    }

    #[inline(always)]
    fn min(self, x: &Ball<N>, y: &Ball<N>) -> Ball<N> {
        self.ordered(x, y)[0]
    }

    #[inline(always)]
    fn max(self, x: &Ball<N>, y: &Ball<N>) -> Ball<N> {
        self.ordered(x, y)[1]
    }

    #[inline(always)]
    fn div(self, x: &Ball<N>, y: &Ball<N>) -> Partial<Ball<N>> {
        require(y.signs().within(Signs::NONZERO)).map(|()| *x * y.reciprocal())
    }

    #[inline(always)]
    fn pow(self, x: &Ball<N>, y: &Ball<N>) -> Partial<Ball<N>> {
        Ok((*y * self.log2(x)?).exp2())
    }

    #[inline(always)]
    fn powers(self, x: &Ball<N>, [y, z]: [&Ball<N>; 2]) -> Partial<[Ball<N>; 2]> {
        let log = self.log2(x)?;
        Ok([(*y * log).exp2(), (*z * log).exp2()])
    }

    #[inline(always)]
    fn phi_near(
        self,
        parts: &PhiParts<Ball<N>>,
        t: &Ball<N>,
        [p, q, r]: [&Ball<N>; 3],
    ) -> Option<Ball<N>> {
        tangent::phi_near(parts, *t, [*p, *q, *r])
    }

    fn hull(self, _: &Ball<N>, _: &Ball<N>) -> Ball<N> {
        Ball::UNKNOWN
    }

    #[inline(always)]
    fn signs(self, x: &Ball<N>) -> Signs {
        x.signs()
    }

    #[inline(always)]
    fn is_below(self, x: &Ball<N>, y: &Ball<N>) -> bool {
        x.is_below(*y)
    }

    /// One pass over a certificate in balls costs about as much as reading it.
    #[inline]
    fn price(self, _: &Expr) -> u64 {
        0
    }
}

#[cfg(test)]
mod tests;
