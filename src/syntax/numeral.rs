//! Texts that are one numeral: the fast path, and the decimal comma.

use super::error::{ambiguous, quoted};
use super::spellings::{fold, is_space};
use crate::checker::language::{Decimal, NumeralError};
use crate::limits;

/// Up to 18 digits with at most one decimal `mark`, and a short power of ten. Allocates nothing.
pub(super) fn short(text: &[u8], mark: u8) -> Option<Decimal> {
    let (mut digits, mut count, mut point, mut power) = (0i64, 0, None, 0);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' if count < 18 => {
                (digits, count) = (10 * digits + i64::from(byte - b'0'), count + 1)
            }
            b'e' | b'E' => {
                power = str::from_utf8(&text[at + 1..]).ok()?.parse::<i16>().ok()?.into();
                break;
            }
            _ if byte == mark && point.is_none() => point = Some(count),
            _ => return None,
        }
    }
    (count > 0).then(|| Decimal::new(digits, power + point.map_or(0, |point| point - count)))
}

/// `whole.fraction` times ten to the `power`. Either run of digits may be empty.
pub(super) fn from_digits(
    whole: &str,
    fraction: &str,
    power: &str,
) -> Result<Decimal, NumeralError> {
    let whole = if whole.is_empty() { "0" } else { whole };
    let point = if fraction.is_empty() { "" } else { "." };
    let value: Decimal = format!("{whole}{point}{fraction}e{power}").parse()?;
    // Printing moves the point, which can carry a numeral that is near a limit past it.
    let roomy = value.exponent().abs() < limits::DECIMAL_EXPONENT / 2
        && whole.len() + fraction.len() < limits::NUMERAL_DIGITS - 20;
    if roomy { Ok(value) } else { value.to_string().parse() }
}

/// Whether `mark` may be setting off thousands, as in `1,000` but not in `0,125` or `1,5`.
pub(super) fn may_be_grouped(text: &[u8], mark: u8) -> bool {
    let (head, tail) = text.split_at(text.len().saturating_sub(4));
    matches!(head, [b'1'..=b'9', ..])
        && head.len() <= 3
        && tail[0] == mark
        && head.iter().chain(&tail[1..]).all(u8::is_ascii_digit)
}

/// The byte at which `text` has a decimal comma, if all of it is one numeral with commas.
pub(super) fn decimal_comma(text: &str) -> Result<Option<usize>, String> {
    let Some(comma) = text.find(',') else { return Ok(None) };
    let plain: String = text.trim_matches(|c| is_space(c) || c == '$').chars().map(fold).collect();
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
    let (mantissa, power) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let runs: Vec<_> = mantissa.strip_prefix(',').unwrap_or(mantissa).split([',', '.']).collect();
    if !runs.iter().all(|run| digits(run))
        || !digits(power.strip_prefix(['+', '-']).unwrap_or(power))
    {
        Ok(None)
    } else if mantissa.matches([',', '.']).count() > 1 {
        Err(format!(
            "{} has several separators: write one number, with no marks between thousands",
            quoted(&plain)
        ))
    } else if may_be_grouped(unsigned.as_bytes(), b',') {
        Err(ambiguous(&plain, plain.replace(',', ""), plain.replace(',', ".")))
    } else {
        Ok(Some(comma))
    }
}
