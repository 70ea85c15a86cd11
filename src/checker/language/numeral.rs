//! The text of a [`Decimal`]: `-?[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?`, in ASCII.
//!
//! It means exactly what it says, in both directions. `ineko batch` reads and writes several
//! numerals for each row, so a number that fits a word goes through no big integer and no `String`.

use std::fmt::{self, Write};
use std::str::FromStr;

use rug::Integer;

use super::decimal::{Decimal, WORD_DIGITS};
use crate::checker::limits;

/// The most zeros that are written at the end of a whole number: 1000000000, but 1e10.
const TRAILING_ZEROS: i64 = 9;
/// The most zeros that are written between the point and the digits: 0.000001, but 1e-7.
const LEADING_ZEROS: i64 = 5;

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

impl FromStr for Decimal {
    type Err = NumeralError;

    fn from_str(text: &str) -> Result<Self, NumeralError> {
        // The number is sign · whole.fraction · 10^power. A part that is left out is 0.
        let (sign, unsigned) = match text.strip_prefix('-') {
            Some(rest) => (-1, rest),
            None => (1, text),
        };
        let (mantissa, power) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let unsigned_power = power.strip_prefix(['+', '-']).unwrap_or(power);
        if !is_digits(whole) || !is_digits(fraction) || !is_digits(unsigned_power) {
            return Err(NumeralError::Malformed);
        }

        if mantissa.len() > limits::NUMERAL_DIGITS {
            return Err(NumeralError::TooLong);
        }
        // It is digits with a sign, so only its size can make this fail.
        let power: i64 = power.parse().map_err(|_| NumeralError::OutOfRange)?;
        // The limit is on the power as written. Moving the point may take the exponent past it.
        if !(-limits::DECIMAL_EXPONENT..=limits::DECIMAL_EXPONENT).contains(&power) {
            return Err(NumeralError::OutOfRange);
        }

        // Leaving out the point multiplies by 10 for each digit of the fraction.
        let exponent = power - fraction.len() as i64;
        if whole.len() + fraction.len() <= WORD_DIGITS {
            let digits = append_digits(append_digits(0, whole), fraction);
            return Ok(Self::new(sign * digits, exponent));
        }
        let digits = [whole, fraction].concat();
        let digits: Integer = digits.parse().map_err(|_| NumeralError::Malformed)?;
        Ok(Self::from_parts(digits * sign, exponent))
    }
}

/// Whether the text is one or more ASCII digits.
fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number that is written as n and then these digits. The caller knows that it fits.
fn append_digits(mut n: i64, digits: &str) -> i64 {
    for digit in digits.bytes() {
        n = 10 * n + i64::from(digit - b'0');
    }
    n
}

impl Decimal {
    /// Writes the number without a power of ten, unless that needs a long run of zeros.
    pub fn write(&self, out: &mut impl Write) -> fmt::Result {
        self.write_with_zeros(TRAILING_ZEROS, out)
    }

    /// The same, but a whole number is written out however long it is.
    pub fn write_in_full(&self, out: &mut impl Write) -> fmt::Result {
        self.write_with_zeros(i64::MAX, out)
    }

    /// The common cases write their pieces directly, since `write!` is slower. This is inlined so
    /// that each of its two callers has its bound as a constant.
    #[inline]
    fn write_with_zeros(&self, most_trailing_zeros: i64, out: &mut impl Write) -> fmt::Result {
        if self.sign().is_lt() {
            out.write_char('-')?;
        }
        let mut buffer = itoa::Buffer::new();
        let digits: &str = match self.word() {
            Some(word) => buffer.format(word.unsigned_abs()),
            None => &self.digits().abs().to_string(),
        };
        let exponent = self.exponent();
        // The size of the number is 0.digits · 10^point.
        let point = digits.len() as i64 + exponent;

        if (0..=most_trailing_zeros).contains(&exponent) {
            // As in 12500.
            out.write_str(digits)?;
            write_zeros(exponent, out)
        } else if exponent < 0 && point > 0 {
            // As in 1.25.
            let (whole, fraction) = digits.split_at(point as usize);
            out.write_str(whole)?;
            out.write_char('.')?;
            out.write_str(fraction)
        } else if (-LEADING_ZEROS..=0).contains(&point) {
            // As in 0.00125.
            out.write_str("0.")?;
            write_zeros(-point, out)?;
            out.write_str(digits)
        } else {
            // As in 1.25e30, or 1e30.
            let (first, others) = digits.split_at(1);
            let dot = if others.is_empty() { "" } else { "." };
            write!(out, "{first}{dot}{others}e{}", point - 1)
        }
    }
}

#[inline]
fn write_zeros(count: i64, out: &mut impl Write) -> fmt::Result {
    for _ in 0..count {
        out.write_char('0')?;
    }
    Ok(())
}

/// `{}` is [`Decimal::write`], and `{:#}` is [`Decimal::write_in_full`].
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.write_in_full(f) } else { self.write(f) }
    }
}
