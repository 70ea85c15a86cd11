//! Exact lengths and areas in a tiling: `docs/format.md#tilings`.
//!
//! A length is counted in units of 10^−MAP_PLACES. A short numeral such as `1e99999999` would make
//! a huge whole number of them, so the size of each number is limited first.

use rug::{Complete, Integer};

use super::bracket::Bracket;
use super::obligation::Malformed;
use crate::checker::language::Decimal;
use crate::checker::limits::MAP_PLACES;

/// `number` · 10^MAP_PLACES, if it has at most MAP_PLACES digits on either side of its point.
pub(crate) fn units(number: &Decimal) -> Result<Integer, Malformed> {
    let past_the_limit = || too_many_places("map");
    if *number <= Decimal::new(-1, MAP_PLACES) || *number >= Decimal::new(1, MAP_PLACES) {
        return Err(past_the_limit());
    }
    // The number is digits · 10^exponent, and its digits do not end in 0. So it is a whole number
    // of units exactly if this is not negative.
    let Ok(zeros) = u32::try_from(number.exponent() + MAP_PLACES) else {
        return Err(past_the_limit());
    };
    Ok(number.digits() * Integer::u_pow_u(10, zeros).complete())
}

/// The refusal of a number that has no [`units`], in a certificate of this kind.
pub(super) fn too_many_places(kind: &str) -> Malformed {
    Malformed::OffSchema(format!(
        "a number in a {kind} is past the limit of {MAP_PLACES} digits on either side of the \
         decimal point"
    ))
}

/// The area of the box with these sides, in square units.
pub(crate) fn area(x: &Bracket, y: &Bracket) -> Result<Integer, Malformed> {
    let width = units(&x.hi)? - units(&x.lo)?;
    let height = units(&y.hi)? - units(&y.lo)?;
    Ok(width * height)
}
