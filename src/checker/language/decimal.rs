//! Exact decimal numbers.
//!
//! Each number has one representation, so two [`Decimal`]s are `==` exactly if they are the same
//! number. They are ordered as numbers, too.
//!
//! Digits that fit a machine word, as any 18 do, are kept in one. A row of `ineko batch` makes,
//! compares and prints several such numbers in a few microseconds, and this way none of that
//! allocates.

use std::cmp::Ordering;
use std::sync::Arc;

use rug::{Complete, Integer, Rational};

use super::spelled;
use crate::checker::limits;

/// Any number of this many digits fits an `i64`, since 10¹⁸ < 2⁶³.
pub(super) const WORD_DIGITS: usize = 18;

/// The longest power of ten that is written out in a fraction. The longest numeral needs half of it
/// for its decimal places, while 1e100000000, though short to write, would take 40 MB.
const WRITTEN_ZEROS: u64 = 2 * limits::NUMERAL_DIGITS as u64;

/// The number digits · 10^exponent.
///
/// The digits are no multiple of 10, except in the number 0, which is 0 · 10⁰.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    digits: Significand,
    exponent: i64,
}

/// The digits of a decimal as one integer, with the sign.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Significand {
    Word(i64),
    /// Never one that would fit a word.
    Long(Arc<Integer>),
}

spelled! {
    /// The remainder of a whole number modulo 2.
    Parity { Even = "even", Odd = "odd" }
}

impl Decimal {
    /// digits · 10^exponent.
    pub const fn new(mut digits: i64, mut exponent: i64) -> Self {
        if digits == 0 {
            return Self { digits: Significand::Word(0), exponent: 0 };
        }
        while digits % 10 == 0 {
            digits /= 10;
            exponent += 1;
        }
        Self { digits: Significand::Word(digits), exponent }
    }

    /// digits · 10^exponent, for digits of any length.
    pub fn from_parts(mut digits: Integer, exponent: i64) -> Self {
        let trailing_zeros = digits.remove_factor_mut(&Integer::from(10));
        let exponent = exponent + i64::from(trailing_zeros);
        match digits.to_i64() {
            Some(word) => Self::new(word, exponent),
            None => Self { digits: Significand::Long(Arc::new(digits)), exponent },
        }
    }

    /// The digits, with the sign.
    pub fn digits(&self) -> Integer {
        match &self.digits {
            Significand::Word(word) => Integer::from(*word),
            Significand::Long(long) => Integer::clone(long),
        }
    }

    /// The digits, with the sign, if they fit a machine word.
    pub fn word(&self) -> Option<i64> {
        match self.digits {
            Significand::Word(word) => Some(word),
            Significand::Long(_) => None,
        }
    }

    pub fn exponent(&self) -> i64 {
        self.exponent
    }

    /// The least n with |digits| < 2ⁿ.
    pub fn bits(&self) -> u32 {
        match &self.digits {
            Significand::Word(word) => u64::BITS - word.unsigned_abs().leading_zeros(),
            Significand::Long(long) => long.significant_bits(),
        }
    }

    /// How the number compares with 0.
    pub fn sign(&self) -> Ordering {
        match &self.digits {
            Significand::Word(word) => word.cmp(&0),
            Significand::Long(long) => long.cmp0(),
        }
    }

    /// The value as a fraction, unless its power of ten is too long to write out.
    pub fn to_rational(&self) -> Option<Rational> {
        let zeros = self.exponent.unsigned_abs();
        if zeros > WRITTEN_ZEROS {
            return None;
        }
        let power = ten_to(zeros as u32);
        if self.exponent >= 0 {
            Some(Rational::from(self.digits() * power))
        } else {
            Some(Rational::from((self.digits(), power)))
        }
    }

    /// The value, if it is a whole number that fits.
    pub fn to_u64(&self) -> Option<u64> {
        let digits = match &self.digits {
            Significand::Word(word) => u64::try_from(*word).ok()?,
            Significand::Long(long) => long.to_u64()?,
        };
        let zeros = u32::try_from(self.exponent).ok()?;
        digits.checked_mul(10u64.checked_pow(zeros)?)
    }

    /// The parity, if the number is whole.
    pub fn parity(&self) -> Option<Parity> {
        // The digits are no multiple of 10, so a negative exponent leaves a fraction.
        if self.exponent < 0 {
            return None;
        }
        let has_odd_digits = match &self.digits {
            Significand::Word(word) => word % 2 != 0,
            Significand::Long(long) => long.is_odd(),
        };
        if self.exponent == 0 && has_odd_digits { Some(Parity::Odd) } else { Some(Parity::Even) }
    }
}

fn ten_to(power: u32) -> Integer {
    Integer::u_pow_u(10, power).complete()
}

impl From<u64> for Decimal {
    fn from(n: u64) -> Self {
        match i64::try_from(n) {
            Ok(word) => Self::new(word, 0),
            Err(_) => Self::from_parts(Integer::from(n), 0),
        }
    }
}

impl std::ops::Neg for &Decimal {
    type Output = Decimal;
    fn neg(self) -> Decimal {
        Decimal::from_parts(-self.digits(), self.exponent)
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.sign() != other.sign() {
            return self.sign().cmp(&other.sign());
        }
        let shift = self.exponent - other.exponent;
        if shift < 0 {
            return other.cmp(self).reverse();
        }

        // For the digits a and b, which have the same sign, this compares a · 10^shift with b.
        if let (Some(a), Some(b)) = (self.word(), other.word())
            && shift <= WORD_DIGITS as i64
        {
            // Neither factor is larger than 2⁶³, so the product fits.
            let shifted = i128::from(a) * 10i128.pow(shift as u32);
            return shifted.cmp(&i128::from(b));
        }
        if shift > i64::from(other.bits()) {
            // Two zeros have the same exponent, so a ≠ 0. Then |a| · 10^shift > 2^bits > |b|.
            return self.sign();
        }
        // The power of ten is now only a few times as long as b.
        let shifted = self.digits() * ten_to(shift as u32);
        shifted.cmp(&other.digits())
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
