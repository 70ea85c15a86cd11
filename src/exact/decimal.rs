//! Exact decimal numbers. Up to 18 digits live in a machine word.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rug::{Complete, Integer, Rational};

use crate::limits;

/// digits · 10^exponent. The digits never end in 0, so equal numbers are equal values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    digits: Digits,
    exponent: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Digits {
    Word(i64),
    /// Too long for a word.
    Long(Arc<Integer>),
}

/// Why a text is not a [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumeralError {
    #[error("not a decimal number")]
    Malformed,
    #[error("a number has more than the limit of {} digits", limits::NUMERAL_DIGITS)]
    TooLong,
    #[error("a number's power of ten is past the limit of ±{}", limits::DECIMAL_EXPONENT)]
    OutOfRange,
}

impl Decimal {
    /// digits · 10^exponent.
    pub const fn new(mut digits: i64, mut exponent: i64) -> Self {
        if digits == 0 {
            exponent = 0;
        }
        while digits != 0 && digits % 10 == 0 {
            digits /= 10;
            exponent += 1;
        }
        Self { digits: Digits::Word(digits), exponent }
    }

    /// digits · 10^exponent.
    pub fn from_parts(mut digits: Integer, mut exponent: i64) -> Self {
        exponent += i64::from(digits.remove_factor_mut(&Integer::from(10)));
        match digits.to_i64() {
            Some(word) => Self::new(word, exponent),
            None => Self { digits: Digits::Long(Arc::new(digits)), exponent },
        }
    }

    /// The digits, if they fit a word.
    pub fn word(&self) -> Option<i64> {
        match self.digits {
            Digits::Word(word) => Some(word),
            Digits::Long(_) => None,
        }
    }

    pub fn digits(&self) -> Integer {
        match &self.digits {
            Digits::Word(word) => Integer::from(*word),
            Digits::Long(long) => Integer::clone(long),
        }
    }

    pub fn exponent(&self) -> i64 {
        self.exponent
    }

    /// The bits that the digits take.
    pub fn bits(&self) -> u32 {
        match &self.digits {
            Digits::Word(word) => u64::BITS - word.unsigned_abs().leading_zeros(),
            Digits::Long(long) => long.significant_bits(),
        }
    }

    pub fn sign(&self) -> Ordering {
        match &self.digits {
            Digits::Word(word) => word.cmp(&0),
            Digits::Long(long) => long.cmp0(),
        }
    }

    /// The value as a fraction, unless its power of ten is too long to write out.
    pub fn to_rational(&self) -> Option<Rational> {
        let size = self.exponent.unsigned_abs();
        let power = (size <= 2 * limits::NUMERAL_DIGITS as u64).then(|| ten_to(size as u32))?;
        Some(match self.exponent {
            0.. => Rational::from(self.digits() * power),
            _ => Rational::from((self.digits(), power)),
        })
    }

    /// The value, if it is a whole number that fits.
    pub fn to_u64(&self) -> Option<u64> {
        let power = 10u64.checked_pow(self.exponent.try_into().ok()?)?;
        u64::try_from(self.word()?).ok()?.checked_mul(power)
    }

    /// The remainder modulo 2, for a whole number.
    pub fn parity(&self) -> Option<super::Parity> {
        let odd = match &self.digits {
            Digits::Word(word) => word % 2 != 0,
            Digits::Long(long) => long.is_odd(),
        };
        match self.exponent {
            ..0 => None,
            0 if odd => Some(super::Parity::Odd),
            _ => Some(super::Parity::Even),
        }
    }
}

fn ten_to(power: u32) -> Integer {
    Integer::u_pow_u(10, power).complete()
}

impl From<u64> for Decimal {
    fn from(n: u64) -> Self {
        i64::try_from(n).map_or_else(|_| Self::from_parts(n.into(), 0), |n| Self::new(n, 0))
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
        match (self.word(), other.word()) {
            (Some(a), Some(b)) if shift <= 18 => (i128::from(a) * 10i128.pow(shift as u32)).cmp(&b.into()),
            // 10^shift alone exceeds the other's digits.
            _ if shift > i64::from(other.bits()) => self.sign(),
            _ => (self.digits() * ten_to(shift as u32)).cmp(&other.digits()),
        }
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Reads `-? digits (. digits)? (e [+-]? digits)?`, in ASCII.
impl FromStr for Decimal {
    type Err = NumeralError;

    fn from_str(text: &str) -> Result<Self, NumeralError> {
        let numeral = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (mantissa, power) = text.split_once('e').unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        if !(numeral(whole) && numeral(fraction) && numeral(power.strip_prefix(['+', '-']).unwrap_or(power))) {
            return Err(NumeralError::Malformed);
        }
        if mantissa.len() > limits::NUMERAL_DIGITS {
            return Err(NumeralError::TooLong);
        }
        let allowed = -limits::DECIMAL_EXPONENT..=limits::DECIMAL_EXPONENT;
        let power = power.parse::<i64>().ok().filter(|power| allowed.contains(power));
        let exponent = power.ok_or(NumeralError::OutOfRange)? - fraction.len() as i64;
        if whole.len() + fraction.len() <= 18 {
            let digits = whole.bytes().chain(fraction.bytes());
            return Ok(Self::new(sign * digits.fold(0, |n, b| 10 * n + i64::from(b - b'0')), exponent));
        }
        let digits: Integer = [whole, fraction].concat().parse().map_err(|_| NumeralError::Malformed)?;
        Ok(Self::from_parts(digits * sign, exponent))
    }
}

impl Decimal {
    /// Positional notation, unless that needs a long run of zeros.
    pub fn write(&self, out: &mut impl fmt::Write) -> fmt::Result {
        self.write_with_zeros(9, out)
    }

    /// The same, but a whole number is written out however long it is.
    pub fn write_in_full(&self, out: &mut impl fmt::Write) -> fmt::Result {
        self.write_with_zeros(i64::MAX, out)
    }

    #[inline]
    fn write_with_zeros(&self, most: i64, out: &mut impl fmt::Write) -> fmt::Result {
        let mut buffer = itoa::Buffer::new();
        let digits = match &self.digits {
            Digits::Word(word) => buffer.format(word.unsigned_abs()),
            Digits::Long(long) => &long.as_abs().to_string(),
        };
        if self.sign().is_lt() {
            out.write_char('-')?;
        }
        let point = digits.len() as i64 + self.exponent;
        if (0..=most).contains(&self.exponent) {
            out.write_str(digits)?;
            (0..self.exponent).try_for_each(|_| out.write_char('0'))
        } else if self.exponent < 0 && point > 0 {
            let (whole, fraction) = digits.split_at(point as usize);
            out.write_str(whole).and(out.write_char('.')).and(out.write_str(fraction))
        } else if (-5..=0).contains(&point) {
            out.write_str("0.")?;
            (point..0).try_for_each(|_| out.write_char('0')).and(out.write_str(digits))
        } else {
            let (first, rest) = digits.split_at(1);
            let dot = if rest.is_empty() { "" } else { "." };
            write!(out, "{first}{dot}{rest}e{}", point - 1)
        }
    }
}

/// `{:#}` is [`Decimal::write_in_full`].
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.write_in_full(f) } else { self.write(f) }
    }
}
