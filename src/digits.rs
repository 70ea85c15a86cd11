//! Decimal brackets of enclosures, rounded outward. Search makes claims of them, and reports print
//! them.

use rug::float::Round;
use rug::{Float, Integer};

use crate::checker::Facts;
use crate::checker::format::Bracket;
use crate::checker::interval::Enclosure;
use crate::checker::language::{Decimal, Expr};
use crate::limits;

/// The bits that hold this many decimal digits.
pub fn bits_for(digits: u32) -> u32 {
    (u64::from(digits) * 3322).div_ceil(1000) as u32
}

/// The decimal digits that hold this many bits.
pub fn digits_for(bits: u32) -> u32 {
    (u64::from(bits) * 302).div_ceil(1000) as u32
}

/// `x` to this many significant digits. `None` if it is not finite, or too large for a certificate.
/// What is too small for one goes to 0, or to the smallest decimal, as the rounding says.
pub fn rounded(x: &Float, digits: u32, round: Round) -> Option<Decimal> {
    if x.is_zero() {
        return Some(Decimal::new(0, 0));
    }
    if let Some(long) = long_rounded(x, digits, round) {
        return Some(long);
    }
    let (negative, text, point) = x.to_sign_string_exp_round(10, Some(digits as usize), round);
    let (point, sign) = (i64::from(point?), if negative { -1 } else { 1 });
    if point - 1 < -limits::DECIMAL_EXPONENT {
        let away = round == if negative { Round::Down } else { Round::Up };
        return Some(Decimal::new(sign * i64::from(away), -limits::DECIMAL_EXPONENT));
    }
    let mantissa = text.parse::<Integer>().ok().filter(|_| point <= limits::DECIMAL_EXPONENT)?;
    Some(Decimal::from_parts(mantissa * sign, point - text.len() as i64))
}

/// The same for many digits of a number of moderate size, by one exact product in place of writing
/// and reading a text.
fn long_rounded(x: &Float, digits: u32, round: Round) -> Option<Decimal> {
    (digits > 1000 && x.get_exp()?.abs() < 3000).then_some(())?;
    let places =
        digits.checked_add_signed(-x.to_sign_string_exp_round(10, Some(2), Round::Zero).2?)?;
    let scale = Integer::from(Integer::u_pow_u(10, places));
    let product = Float::with_val(x.prec() + scale.significant_bits(), x * &scale);
    Some(Decimal::from_parts(product.to_integer_round(round)?.0, -i64::from(places)))
}

/// The smallest bracket of such decimals that holds `x`.
pub fn outward(x: &Enclosure, digits: u32) -> Option<Bracket> {
    Some(Bracket {
        lo: rounded(x.lo(), digits, Round::Down)?,
        hi: rounded(x.hi(), digits, Round::Up)?,
    })
}

/// Whether `x` is known to some bits more than `digits` digits.
pub fn is_narrow(x: &Enclosure, digits: u32) -> bool {
    let width = x.width() << (bits_for(digits) + 8);
    width.is_finite() && width.cmp_abs(x.hi()).is_some_and(|order| order.is_le())
}

/// A bracket of a narrow enclosure with hi − lo ≤ 10^(1 − digits) · hi.
///
/// If a decimal of that many digits lies inside, `is_exactly` may show that it is the value itself.
pub fn bracket(
    x: &Enclosure,
    digits: u32,
    is_exactly: impl FnOnce(&Decimal) -> bool,
) -> Option<Bracket> {
    let (above, below) =
        (rounded(x.lo(), digits, Round::Up)?, rounded(x.hi(), digits, Round::Down)?);
    if above > below {
        Some(Bracket { lo: below, hi: above })
    } else if above == below && is_exactly(&above) {
        Some(Bracket::point(above))
    } else {
        outward(x, digits + 1)
    }
}

/// The precisions to try for a result of `digits` digits.
pub fn levels(facts: &Facts, exprs: &[Expr], digits: u32) -> Vec<u32> {
    let wanted = bits_for(digits) + 64;
    let last =
        facts.levels(exprs).last().unwrap_or(wanted).max(facts.work.effort.last_bits(wanted));
    std::iter::successors(Some(wanted.max(128).min(last)), |&bits| {
        (bits < last).then(|| (2 * bits).min(last))
    })
    .collect()
}

/// A bracket of `expr` to `digits` digits, or else the best that the precision allows.
pub fn enclose(facts: &Facts, expr: &Expr, digits: u32) -> Option<Bracket> {
    let mut best = None;
    for bits in levels(facts, std::slice::from_ref(expr), digits) {
        let Ok(mut x) = facts.enclose(expr, bits) else { continue };
        if !is_narrow(&x, digits)
            && let Some(exact) = facts.at(bits).exact(expr)
        {
            x = crate::checker::interval::Mpfr::new(bits).rational(&exact);
        }
        if is_narrow(&x, digits) {
            return bracket(&x, digits, |value| is_zero(facts, &(expr.clone() - value.clone())));
        }
        if !x.hi().is_finite() && x.lo().get_exp().is_some_and(|size| size > 1 << 29) {
            return None;
        }
        best = outward(&x, digits.min(3));
    }
    best
}

/// Whether the normal form of `expr` is 0.
pub fn is_zero(facts: &Facts, expr: &Expr) -> bool {
    facts.at(facts.work.effort.first_bits()).exact(expr).is_some_and(|value| value == 0)
}

/// A double near `expr`, for a picture. NaN if there is none.
pub fn approximate(facts: &Facts, expr: &Expr) -> f64 {
    facts.enclose(expr, 128).map_or(f64::NAN, |x| x.lo().to_f64())
}

/// The double nearest to a decimal, for a picture.
pub fn double(number: &Decimal) -> f64 {
    crate::checker::interval::Mpfr::new(64).decimal(number).lo().to_f64()
}

/// Whether a bracket of a positive number has hi − lo ≤ 10^(1 − digits) · max(`floor`, hi).
pub fn has_digits(bracket: &Bracket, digits: u32, floor: u64) -> bool {
    let mpfr = crate::checker::interval::Mpfr::new(bits_for(digits) + 64);
    let scale = mpfr.decimal(&bracket.hi.clone().max(floor.into()));
    let allowed = mpfr.mul(&scale, &mpfr.decimal(&Decimal::new(1, 1 - i64::from(digits))));
    mpfr.sub(&mpfr.decimal(&bracket.hi), &mpfr.decimal(&bracket.lo)).lo() <= allowed.hi()
}

/// The n with 10^(n−1) ≤ |`number`| < 10^n, for a number that is not 0.
pub fn magnitude(number: &Decimal) -> i64 {
    number.digits().abs().to_string().len() as i64 + number.exponent()
}
