//! What the reports on `map` and `region` share: boxes in a picture, and their shares of a window.

use rug::Float;
use rug::float::Round;

use super::document::{Layer, Text, Xy, text};
use crate::checker::Facts;
use crate::checker::format::Bracket;
use crate::checker::interval::Mpfr;
use crate::checker::language::{Decimal, Expr};
use crate::digits;

/// A range narrower than this many bits of its ends is measured from a round number in it.
const NARROW_BITS: u32 = 24;

/// An end of a window: as the query has it, unless it was rounded.
pub fn window_end(asked: &Expr, rounded: &Decimal, facts: &Facts) -> Text {
    if digits::is_zero(facts, &(asked.clone() - rounded.clone())) {
        Text::from(asked)
    } else {
        rounded.into()
    }
}

/// A fraction as a percentage, exactly.
pub fn percent(fraction: &Decimal) -> Text {
    text!("{}%", Decimal::from_parts(fraction.digits(), fraction.exponent() + 2).to_string())
}

/// A share that has been rounded down to thousandths.
pub fn share(thousandths: i64) -> Text {
    if thousandths == 0 { text!("under 0.1%") } else { percent(&Decimal::new(thousandths, -3)) }
}

/// Undecided boxes, which a page widens so that even the thinnest show.
pub fn undecided(boxes: impl IntoIterator<Item = [Xy; 2]>) -> Layer {
    Layer::widened_boxes(boxes).note("Thin undecided boxes are widened to show.")
}

/// The number from which a picture measures this range: 0, or a short one inside a range that is
/// too narrow for doubles.
pub fn origin(side: &Bracket, bits: u32) -> Decimal {
    let [lo, hi] = [&side.lo, &side.hi].map(|end| float(end, bits));
    if (hi.clone() - lo) << NARROW_BITS >= hi.clone().abs() {
        return 0.into();
    }
    let mut short =
        (1..digits::digits_for(bits)).filter_map(|n| digits::rounded(&hi, n, Round::Nearest));
    short.find(|x| holds(side, x)).unwrap_or_else(|| side.lo.clone())
}

/// The label of an axis that measures a variable from this origin.
pub fn shifted(name: Text, origin: &Decimal) -> Text {
    match origin.sign() {
        sign if sign.is_eq() => name,
        sign if sign.is_gt() => text!("${} - {}$", name, origin),
        _ => text!("${} + {}$", name, -origin),
    }
}

pub fn holds(side: &Bracket, value: &Decimal) -> bool {
    (&side.lo..=&side.hi).contains(&value)
}

pub fn float(number: &Decimal, bits: u32) -> Float {
    Mpfr::new(bits).decimal(number).lo().clone()
}
