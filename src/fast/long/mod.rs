//! MPFR for decimals that are too long for any ball: `docs/arithmetic.md#long-decimals`.
//!
//! The two ends of a bracket differ only in their last digits. So a decimal or a power is worked
//! out in full at one point, and for its neighbours follows from there with a few words.

use std::cell::RefCell;

use rug::float::Round;
use rug::{Float, Integer, Rational};

use super::arithmetic::{Arithmetic, require};
use crate::checker::Work;
use crate::checker::interval::{Enclosure, Mpfr, Partial};
use crate::checker::language::{Decimal, Expr, Signs};

/// The bits of a difference between neighbours, and so the bits beyond those of the decimals.
pub const SPARE_BITS: u32 = 128;
const SHORT: Mpfr = Mpfr::new(2 * SPARE_BITS);
/// The most places by which the exponents of neighbours differ, or that a fraction is kept for.
const PLACES: u64 = 30;

/// What has been worked out in full.
#[derive(Default)]
pub struct Anchors {
    decimals: RefCell<Vec<(Decimal, Enclosure)>>,
    /// A point, an exponent and their power.
    powers: RefCell<Vec<(Enclosure, Rational, Enclosure)>>,
}

/// An interval, and its number if that is a short fraction. Powers by those are far cheaper.
#[derive(Clone, Debug)]
pub struct Long {
    pub(super) range: Enclosure,
    exact: Option<Rational>,
}

impl From<Enclosure> for Long {
    fn from(range: Enclosure) -> Self {
        Self { range, exact: None }
    }
}

/// Arithmetic on [`Long`] numbers.
#[derive(Clone, Copy)]
pub struct Sharing<'a> {
    pub mpfr: Mpfr,
    pub anchors: &'a Anchors,
}

impl Sharing<'_> {
    /// A decimal with many digits, and fewer places than they have bits.
    fn long_decimal(self, number: &Decimal) -> Option<Enclosure> {
        let mut known = self.anchors.decimals.borrow_mut();
        for (anchor, value) in known.iter() {
            if let Some(step) = short_difference(number, anchor) {
                return Some(self.mpfr.add(value, &SHORT.decimal(&step)));
            }
        }
        let places = u32::try_from(-number.exponent()).ok().filter(|&n| n < number.bits())?;
        let exactly = |n: Integer| Float::with_val(n.significant_bits().max(1), n);
        let (digits, unit) =
            (exactly(number.digits()), exactly(Integer::u_pow_u(10, places).into()));
        let lo = Float::with_val_round(self.mpfr.bits(), &digits / &unit, Round::Down).0;
        let mut hi = lo.clone();
        hi.next_up();
        let value = self.mpfr.between(lo, hi);
        known.push((number.clone(), value.clone()));
        Some(value)
    }

    /// The result of an operation: from the exact one, if there is one and it is short.
    fn fraction_or(
        self,
        [x, y]: [&Long; 2],
        exactly: fn(&Rational, &Rational) -> Rational,
        in_intervals: impl FnOnce(Mpfr, &Enclosure, &Enclosure) -> Enclosure,
    ) -> Long {
        let bits = |x: &Rational| x.numer().significant_bits().max(x.denom().significant_bits());
        let exact = x.exact.as_ref().zip(y.exact.as_ref()).map(|(x, y)| exactly(x, y));
        match exact.filter(|exact| bits(exact) <= SPARE_BITS) {
            Some(exact) => Long { range: self.mpfr.rational(&exact), exact: Some(exact) },
            None => in_intervals(self.mpfr, &x.range, &y.range).into(),
        }
    }

    /// x^y for a thin x > 0, from the power of a point next to it.
    fn thin_power(self, x: &Enclosure, y: &Rational) -> Option<Enclosure> {
        let mut known = self.anchors.powers.borrow_mut();
        let mut near = known.iter().filter(|(_, exponent, _)| exponent == y);
        let found =
            near.find_map(|(point, _, power)| Some((power.clone(), self.change(x, point, y)?)));
        let (power, change) = found.or_else(|| {
            let point = self.mpfr.between(x.lo().clone(), x.lo().clone());
            let change = self.change(x, &point, y)?;
            let power = self.mpfr.pow_exact(&point, y).ok()?;
            known.push((point, y.clone(), power.clone()));
            Some((power, change))
        })?;
        Some(self.mpfr.add(&power, &SHORT.mul(&SHORT.add(&power, &SHORT.integer(0)), &change)))
    }

    /// (x/point)^y − 1, if the point is positive and x is so near it that a tangent loses nothing.
    ///
    /// With x = point·(1 + t) and δ = (|y| + 1)·|t| ≤ 1/8, that is within δ² of y·t, by the lemma of
    /// `checker/interval/root.rs`.
    fn change(self, x: &Enclosure, point: &Enclosure, y: &Rational) -> Option<Enclosure> {
        (point.signs() == Signs::POSITIVE).then_some(())?;
        let short_point = SHORT.add(point, &SHORT.integer(0));
        let (t, y) = (SHORT.div(&SHORT.sub(x, point), &short_point).ok()?, SHORT.rational(y));
        let delta = SHORT.mul(&SHORT.add(&SHORT.abs(&y), &SHORT.integer(1)), &SHORT.abs(&t));
        let error = SHORT.mul(&delta, &delta).hi().clone();
        let is_negligible = error.clone() << (self.mpfr.bits() + 6) <= 1;
        is_negligible.then(|| SHORT.add(&SHORT.mul(&y, &t), &SHORT.between(-error.clone(), error)))
    }
}

/// a − b, if that has few digits.
fn short_difference(a: &Decimal, b: &Decimal) -> Option<Decimal> {
    (a.exponent().abs_diff(b.exponent()) <= PLACES).then_some(())?;
    let exponent = a.exponent().min(b.exponent());
    let [a, b] = [a, b].map(|x| {
        x.digits() * Integer::from(Integer::u_pow_u(10, (x.exponent() - exponent) as u32))
    });
    let difference = a - b;
    (difference.significant_bits() <= SPARE_BITS).then(|| Decimal::from_parts(difference, exponent))
}

/// Implements each method by the one of `Mpfr` that has its name.
macro_rules! forward {
    ($($method:ident($($argument:ident),*);)+) => {$(
        fn $method(self, $($argument: &Long),*) -> Long {
            self.mpfr.$method($(&$argument.range),*).into()
        }
    )+};
}

impl Arithmetic for Sharing<'_> {
    type Interval = Long;

    const PLAYS_GAMES: bool = false;

    forward! { pi(); neg(x); abs(x); exp(x); cbrt(x); min(x, y); max(x, y); hull(x, y); }

    fn enclosing(self, x: &Enclosure) -> Long {
        x.clone().into()
    }

    fn decimal(self, number: &Decimal) -> Long {
        let is_short = number.word().is_some() && number.exponent().unsigned_abs() <= PLACES;
        let shared = (number.bits() > SPARE_BITS).then(|| self.long_decimal(number)).flatten();
        Long {
            range: shared.unwrap_or_else(|| self.mpfr.decimal(number)),
            exact: is_short.then(|| number.to_rational()).flatten(),
        }
    }

    fn integer(self, n: i64) -> Long {
        self.decimal(&Decimal::new(n, 0))
    }

    fn sqrt(self, x: &Long) -> Partial<Long> {
        self.mpfr.sqrt(&x.range).map(Long::from)
    }

    fn ln(self, x: &Long) -> Partial<Long> {
        self.mpfr.ln(&x.range).map(Long::from)
    }

    fn add(self, x: &Long, y: &Long) -> Long {
        self.fraction_or([x, y], |x, y| (x + y).into(), Mpfr::add)
    }

    fn sub(self, x: &Long, y: &Long) -> Long {
        self.fraction_or([x, y], |x, y| (x - y).into(), Mpfr::sub)
    }

    fn mul(self, x: &Long, y: &Long) -> Long {
        self.fraction_or([x, y], |x, y| (x * y).into(), Mpfr::mul)
    }

    fn div(self, x: &Long, y: &Long) -> Partial<Long> {
        require(y.range.signs().within(Signs::NONZERO))?;
        let quotient = |mpfr: Mpfr, x: &_, y: &_| mpfr.div(x, y).unwrap_or(mpfr.everything());
        Ok(self.fraction_or([x, y], |x, y| (x / y).into(), quotient))
    }

    /// No long bracket needs L to many digits, unless λ is written with it.
    fn threshold(self, r: &Long) -> Partial<Long> {
        SHORT.threshold(&r.range).map(Long::from)
    }

    fn pow(self, x: &Long, y: &Long) -> Partial<Long> {
        match y.exact.as_ref().and_then(|y| self.thin_power(&x.range, y)) {
            Some(power) => Ok(power.into()),
            None => self.mpfr.pow(&x.range, &y.range).map(Long::from),
        }
    }

    fn signs(self, x: &Long) -> Signs {
        x.range.signs()
    }

    fn price(self, expr: &Expr) -> u64 {
        Work::price_of(expr, self.mpfr.bits())
    }
}

#[cfg(test)]
mod tests;
