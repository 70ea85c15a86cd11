//! The simplest number in a range, and how simple a number is.

use rug::ops::Pow;
use rug::{Float, Integer, Rational};

use crate::checker::language::{Decimal, Expr, Function};

/// The binary exponent past which a number is not written out.
const EXPONENT: u32 = 40_000;

fn exactly(x: &Float) -> Option<Rational> {
    x.get_exp()
        .is_none_or(|exponent| exponent.unsigned_abs() <= EXPONENT)
        .then(|| x.to_rational())?
}

/// The decimal with the fewest digits strictly between `lo` and `hi`, which may be infinite. Of
/// those, it is near 1.
pub fn decimal_between(lo: &Float, hi: &Float) -> Option<Decimal> {
    if lo >= hi {
        return None;
    }
    if *hi <= 0 {
        return decimal_between(&-hi.clone(), &-lo.clone()).map(|x| -&x);
    }
    if let Some(n) = [0, 1].into_iter().find(|&n| *lo < n && *hi > n) {
        return Some(Decimal::new(n, 0));
    }
    let lo = exactly(lo).or_else(|| (*lo < 1).then(Rational::new))?;
    let reach = lo.clone() * 10 + 1;
    let hi = if *hi > reach { reach } else { exactly(hi)? };
    let width = Rational::from(&hi - &lo);
    let bits =
        i64::from(width.numer().significant_bits()) - i64::from(width.denom().significant_bits());
    // A small whole number is simpler than 10.
    let start = (bits * 30_103 / 100_000 + 2).min(if lo < 9 { 0 } else { i64::MAX });
    (start - 6..=start).rev().find_map(|place| {
        let unit = Rational::from(10).pow(place as i32);
        let first = Rational::from(&lo / &unit).floor().into_numer_denom().0 + 1;
        let last: Integer = Rational::from(&hi / &unit).ceil().into_numer_denom().0 - 1;
        let five = Integer::from(&last - last.mod_u(5));
        (first <= last).then(|| {
            Decimal::from_parts(if place < 0 && five >= first { five } else { first }, place)
        })
    })
}

/// A decimal with about `digits` digits that is at most `x`.
pub fn decimal_below(x: &Float, digits: u32) -> Option<Decimal> {
    let exact = exactly(x)?;
    let place = i64::from(x.get_exp().unwrap_or(0)) * 30_103 / 100_000 - i64::from(digits);
    Some(Decimal::from_parts(
        (exact / Rational::from(10).pow(place as i32)).floor().into_numer_denom().0,
        place,
    ))
}

/// The fraction with the least denominator from `lo` to `hi`, if that denominator is small.
pub fn fraction_between(lo: &Float, hi: &Float) -> Option<Rational> {
    simplest_fraction(lo, hi, 20).filter(|fraction| *fraction.denom() <= 10_000)
}

/// The fraction with the least denominator from `lo` to `hi`, if its continued fraction has at most
/// this many terms.
pub fn simplest_fraction(lo: &Float, hi: &Float, most_terms: usize) -> Option<Rational> {
    let (mut lo, mut hi) = (exactly(lo)?, exactly(hi)?);
    // The continued fractions of the two ends agree up to the last term of the answer.
    let mut terms = Vec::new();
    while lo.clone().ceil() > hi {
        let whole = lo.clone().floor();
        (lo, hi) = ((hi - &whole).recip(), (lo - &whole).recip());
        terms.push(whole);
        (terms.len() < most_terms).then_some(())?;
    }
    Some(terms.into_iter().rev().fold(lo.ceil(), |tail, whole| whole + tail.recip()))
}

/// How hard a value is to take in: 0 for the numbers 0 and 1, and about 30 for each further digit.
pub fn complexity(value: &Expr) -> u64 {
    match value {
        Expr::Apply(Function::Negate, x) => 12 + complexity(x),
        Expr::Number(number) => match (number.word(), number.exponent()) {
            (Some(0 | 1), 0) => 0,
            (Some(2), 0) => 8,
            (Some(n @ 3..=9), 0) => 12 + 2 * n.unsigned_abs(),
            (Some(5), -1) => 20,
            (Some(1), 1) => 24,
            (_, exponent) => {
                let digits = number.digits().to_string().len() as i64;
                let zeros = exponent.max(-exponent - digits).max(0).unsigned_abs();
                30 * digits.unsigned_abs() + u64::from((1 + zeros).ilog2()) * 8
            }
        },
        _ => 25 + value.children().iter().map(complexity).sum::<u64>(),
    }
}
