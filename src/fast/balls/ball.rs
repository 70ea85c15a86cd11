//! A midpoint of N words with a radius. `docs/arithmetic.md#operations` derives each radius.

use std::f64::consts::{LN_2, LOG2_E};
use std::ops::{Add, Mul, Neg, Sub};

use super::fraction::Fraction;
use super::kernels::{self, EXP2_ERROR, LOG2_ERROR};
use crate::checker::language::Signs;

/// Every radius is multiplied by this. It covers the roundings in doubles, and terms of the second
/// order.
const SLACK: f64 = 1.0 + two_to(-30);
/// The greatest radius of an argument of `log2`, and of `exp2` in absolute terms.
pub(super) const THIN: f64 = two_to(-32);
/// A ball with a greater radius, or an exponent of a greater size, is given up.
const MOST_RADIUS: f64 = two_to(400);
const EXPONENT_BITS: i32 = 20;
pub(super) const MOST_EXPONENT: i32 = 1 << EXPONENT_BITS;
/// A radius is scaled down by at most this many bits at once, so that it stays a normal double.
const MOST_SCALING: i32 = 500;

/// 2ⁿ, for n from −1022 to 1023.
#[inline(always)]
pub(super) const fn two_to(n: i32) -> f64 {
    debug_assert!(-1022 <= n && n <= 1023);
    f64::from_bits(((n + 1023) as u64) << 52)
}

#[inline(always)]
pub(super) fn sign_of(is_negative: bool) -> i32 {
    if is_negative { -1 } else { 1 }
}

/// −(whole + fraction) − ε in the same form, if the condition holds.
#[inline(always)]
fn negated_if<const N: usize>(
    condition: bool,
    whole: i32,
    fraction: Fraction<N>,
) -> (i32, Fraction<N>) {
    (whole ^ -i32::from(condition), fraction.complement_if(condition))
}

/// The numbers x·2^exponent, where x is within `radius` of sign·size.
/// The size is 0 or at least ½.
#[derive(Clone, Copy, Debug)]
pub struct Ball<const N: usize> {
    pub(super) size: Fraction<N>,
    pub(super) radius: f64,
    pub(super) exponent: i32,
    /// 1 or −1.
    pub(super) sign: i32,
}

impl<const N: usize> Ball<N> {
    /// The last place of a size.
    pub(super) const EPSILON: f64 = two_to(-Fraction::<N>::BITS);
    /// All real numbers. Whatever is out of range gives this, and so does any operation on it.
    pub const UNKNOWN: Self =
        Self { size: Fraction::ZERO, radius: f64::INFINITY, exponent: 0, sign: 1 };

    /// From any size, and a radius that is right up to [`SLACK`].
    #[inline(always)]
    pub(super) fn new(sign: i32, size: Fraction<N>, radius: f64, exponent: i32) -> Self {
        let shift = size.leading_zeros().unwrap_or(0);
        let (radius, exponent) = (radius * (SLACK * two_to(shift)), exponent - shift);
        // A radius of 0·∞ fails this test too.
        if radius <= MOST_RADIUS && exponent.abs() <= MOST_EXPONENT {
            Self { size: size.up(shift), radius, exponent, sign }
        } else {
            Self::UNKNOWN
        }
    }

    /// Exactly n.
    #[inline(always)]
    pub fn integer(n: i64) -> Self {
        // 0 has the least exponent, so that it takes no digits from what it is added to.
        let exponent = if n == 0 { -MOST_EXPONENT } else { 64 };
        Self::new(sign_of(n < 0), Fraction::of_word(n.unsigned_abs()), 0.0, exponent)
    }

    #[inline(always)]
    pub fn signs(self) -> Signs {
        match (self.size.double() > self.radius, self.sign < 0) {
            (false, _) => Signs::ANY,
            (true, false) => Signs::POSITIVE,
            (true, true) => Signs::NEGATIVE,
        }
    }

    /// Whether every point is less than every point of `other`.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        // Most numbers are so far apart that doubles tell.
        let scale = two_to((self.exponent - other.exponent).clamp(-MOST_SCALING, MOST_SCALING));
        let reach = (self.size.double() + self.radius) * scale + other.radius;
        let is_far =
            reach * SLACK < other.size.double() && other.exponent + MOST_SCALING >= self.exponent;
        if is_far { other.sign > 0 } else { (self - other).signs() == Signs::NEGATIVE }
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { sign: 1, ..self }
    }

    /// The logarithm to base 2, if the ball is thin and positive.
    #[inline(always)]
    pub fn log2(self) -> Self {
        if self.signs() != Signs::POSITIVE || self.radius > THIN {
            return Self::UNKNOWN;
        }
        // The midpoint is (1 + z)·2^(exponent − 1).
        let (fraction, carry) = kernels::log2(self.size.up(1));
        let whole = self.exponent - 1 + i32::from(carry);
        // Kernel, complement, and what is shifted out to make room for the whole part.
        let radius = self.radius * LOG2_E / self.size.double() + (LOG2_ERROR + 1.0) * Self::EPSILON;
        let is_negative = whole < 0;
        let (whole, fraction) = negated_if(is_negative, whole, fraction);
        let bits = 32 - whole.leading_zeros().cast_signed();
        let size = fraction.down(bits).with_top((whole as u64).rotate_right(bits.cast_unsigned()));
        Self::new(sign_of(is_negative), size, radius * two_to(-bits) + Self::EPSILON, bits)
    }

    /// 2 to the power of the ball, if that is thin and of moderate size.
    #[inline(always)]
    pub fn exp2(self) -> Self {
        if self.exponent > EXPONENT_BITS {
            return Self::UNKNOWN;
        }
        let spread = self.radius * two_to(self.exponent.max(-MOST_SCALING));
        if spread > THIN {
            return Self::UNKNOWN;
        }
        let (up, down) = (self.exponent.max(0), (-self.exponent).max(0));
        let whole = (self.size.top() >> 1 >> (63 - up)) as i32;
        let (whole, fraction) = negated_if(self.sign < 0, whole, self.size.up(up).down(down));
        // The midpoint is now within ε of whole + fraction.
        let size = kernels::exp2(fraction).down(1).with_top(1 << 63);
        let share = LN_2 * (spread + Self::EPSILON) + EXP2_ERROR * Self::EPSILON;
        Self::new(1, size, size.double() * share + Self::EPSILON, whole + 1)
    }

    /// 1/x, if the ball is thin.
    #[inline(always)]
    pub fn reciprocal(self) -> Self {
        let (word, size) = (self.size.top(), self.size.double());
        if self.size != Fraction::of_word(word) || word == 0 || self.radius > THIN {
            return self.long_reciprocal();
        }
        // 1/(4·size), by the processor's own division.
        let radius = self.radius / (4.0 * size * size) + Self::EPSILON;
        Self::new(self.sign, Fraction::quotient(1 << 62, word), radius, 2 - self.exponent)
    }

    fn long_reciprocal(self) -> Self {
        // With the exponent taken out, the logarithm loses no digits to a whole part.
        let scaled = (-Self { exponent: 0, ..self.abs() }.log2()).exp2();
        Self::new(self.sign, scaled.size, scaled.radius, scaled.exponent - self.exponent)
    }
}

impl<const N: usize> Neg for Ball<N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { sign: -self.sign, ..self }
    }
}

impl<const N: usize> Add for Ball<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (x, y) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let shift = x.exponent - y.exponent;
        let aligned = y.size.down(shift);
        let radius = x.radius + y.radius * two_to(-shift.min(MOST_SCALING)) + Self::EPSILON;
        if x.sign != y.sign {
            let (difference, borrow) = x.size.minus(aligned);
            let size = difference.complement_if(borrow);
            return Self::new(x.sign * sign_of(borrow), size, radius + Self::EPSILON, x.exponent);
        }
        let (sum, carry) = x.size.plus(aligned);
        let bits = i32::from(carry);
        let size = sum.down(bits).with_top(u64::from(carry) << 63);
        Self::new(x.sign, size, (radius + Self::EPSILON) * two_to(-bits), x.exponent + bits)
    }
}

impl<const N: usize> Sub for Ball<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<const N: usize> Mul for Ball<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let spread =
            self.radius * (other.size.double() + other.radius) + other.radius * self.size.double();
        Self::new(
            self.sign * other.sign,
            self.size.times(other.size),
            spread + Self::EPSILON,
            self.exponent + other.exponent,
        )
    }
}
