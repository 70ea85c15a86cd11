//! Interval arithmetic on doubles. inari rounds + − × ÷ and √ outward.
//!
//! It never says "certainly undefined": the checker does that.

mod elementary;
mod residue;

use std::ops::{Add, Div, Mul};

use inari::Interval;
use rug::Float;
use rug::float::Round;

use self::elementary::Increasing;
use super::arithmetic::{Arithmetic, require};
use crate::checker::Effort;
use crate::checker::interval::{Enclosure, Mpfr, Partial};
use crate::checker::language::{Decimal, Expr, Signs};

/// Whether the checker's first level sees all that doubles see. If the user has lowered it, a build
/// with doubles would otherwise certify more than one without.
pub fn may_be_used(effort: Effort) -> bool {
    effort.first_bits() == Effort::default().first_bits()
}

/// Arithmetic on [`Doubles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hardware;

/// A closed interval that is not empty. Its ends may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubles([f64; 2]);

/// For the rare cases that have no fast path.
const SLOW: Mpfr = Mpfr::new(f64::MANTISSA_DIGITS);

/// The powers of ten that are doubles.
const TENS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

impl Doubles {
    /// [lo, hi]. Ends with no real number between them give the whole line.
    #[inline]
    pub fn between(lo: f64, hi: f64) -> Self {
        let is_real = lo <= hi && lo < f64::INFINITY && hi > f64::NEG_INFINITY;
        Self(if is_real { [lo, hi] } else { [f64::NEG_INFINITY, f64::INFINITY] })
    }

    fn of(x: Interval) -> Self {
        Self::between(x.inf(), x.sup())
    }

    fn inari(self) -> Interval {
        Interval::try_from((self.lo(), self.hi())).unwrap_or(Interval::ENTIRE)
    }

    #[inline]
    pub fn lo(self) -> f64 {
        self.0[0]
    }

    #[inline]
    pub fn hi(self) -> f64 {
        self.0[1]
    }

    /// The ends from a short cut, or else inari's result.
    #[inline(always)]
    fn by(
        self,
        other: Self,
        short_cut: impl Fn([f64; 2], [f64; 2]) -> Option<[f64; 2]>,
        in_full: impl Fn(Interval, Interval) -> Interval,
    ) -> Self {
        short_cut(self.0, other.0)
            .map_or_else(|| Self::of(in_full(self.inari(), other.inari())), Self)
    }

    #[inline]
    fn word(n: i64) -> Self {
        let near = n as f64;
        match n.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS {
            true => Self::between(near, near),
            false if near as i128 > i128::from(n) => Self::between(near.next_down(), near),
            false => Self::between(near, near.next_up()),
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.by(other, residue::sum, Interval::add)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.by(other, residue::product, Interval::mul)
    }

    #[inline(always)]
    fn over(self, other: Self) -> Self {
        self.by(other, residue::quotient, Interval::div)
    }
}

impl Hardware {
    /// eˣ − 1, accurate near 0.
    #[inline]
    pub fn exp_m1(self, x: &Doubles) -> Doubles {
        Increasing::ExpM1.image(*x)
    }

    /// ln(1 + x), accurate near 0. Defined for x > −1.
    #[inline]
    pub fn ln_1p(self, x: &Doubles) -> Partial<Doubles> {
        require(x.lo() > -1.0)?;
        Ok(Increasing::Ln1p.image(*x))
    }
}

impl Arithmetic for Hardware {
    type Interval = Doubles;

    fn enclosing(self, x: &Enclosure) -> Doubles {
        Doubles::between(x.lo().to_f64_round(Round::Down), x.hi().to_f64_round(Round::Up))
    }

    #[inline]
    fn decimal(self, number: &Decimal) -> Doubles {
        let (Some(word), mut places @ ..=350) = (number.word(), number.exponent().unsigned_abs())
        else {
            return self.enclosing(&SLOW.decimal(number));
        };
        let mut value = Doubles::word(word);
        while places > 0 {
            let shift = places.min(22);
            let scale = Doubles::between(TENS[shift as usize], TENS[shift as usize]);
            value = match number.exponent() {
                ..0 => value.over(scale),
                _ => self.mul(&value, &scale),
            };
            places -= shift;
        }
        value
    }

    #[inline]
    fn integer(self, n: i64) -> Doubles {
        Doubles::word(n)
    }

    #[inline]
    fn pi(self) -> Doubles {
        Doubles::of(Interval::PI)
    }

    #[inline]
    fn neg(self, x: &Doubles) -> Doubles {
        Doubles([-x.hi(), -x.lo()])
    }

    #[inline]
    fn abs(self, x: &Doubles) -> Doubles {
        Doubles::of(x.inari().abs())
    }

    #[inline]
    fn exp(self, x: &Doubles) -> Doubles {
        elementary::exp(*x)
    }

    fn cbrt(self, x: &Doubles) -> Doubles {
        let [lo, hi] = [x.lo(), x.hi()].map(|end| Float::with_val(SLOW.bits(), end));
        self.enclosing(&SLOW.cbrt(&SLOW.between(lo, hi)))
    }

    #[inline]
    fn add(self, x: &Doubles, y: &Doubles) -> Doubles {
        x.plus(*y)
    }

    #[inline]
    fn sub(self, x: &Doubles, y: &Doubles) -> Doubles {
        self.add(x, &self.neg(y))
    }

    #[inline]
    fn mul(self, x: &Doubles, y: &Doubles) -> Doubles {
        x.times(*y)
    }

    #[inline]
    fn min(self, x: &Doubles, y: &Doubles) -> Doubles {
        Doubles([x.lo().min(y.lo()), x.hi().min(y.hi())])
    }

    #[inline]
    fn max(self, x: &Doubles, y: &Doubles) -> Doubles {
        Doubles([x.lo().max(y.lo()), x.hi().max(y.hi())])
    }

    #[inline]
    fn div(self, x: &Doubles, y: &Doubles) -> Partial<Doubles> {
        require(y.lo() > 0.0 || y.hi() < 0.0).map(|()| x.over(*y))
    }

    #[inline]
    fn sqrt(self, x: &Doubles) -> Partial<Doubles> {
        require(x.lo() >= 0.0).map(|()| Doubles::of(x.inari().sqrt()))
    }

    #[inline]
    fn ln(self, x: &Doubles) -> Partial<Doubles> {
        require(x.lo() > 0.0).map(|()| Increasing::Ln.image(*x))
    }

    #[inline(always)]
    fn pow(self, x: &Doubles, y: &Doubles) -> Partial<Doubles> {
        if y.lo() == y.hi() && (1.0..=16.0).contains(&y.lo()) && y.lo().fract() == 0.0 {
            return Ok(elementary::whole_power(*x, y.lo() as u32));
        }
        require(x.lo() > 0.0 || (x.lo() == 0.0 && y.lo() > 0.0))?;
        Ok(elementary::real_power(*x, *y))
    }

    /// One pass over a certificate in doubles costs less than reading it.
    #[inline]
    fn price(self, _: &Expr) -> u64 {
        0
    }

    /// This keeps the digits of a small x.
    #[inline(always)]
    fn growth(self, x: &Doubles, y: &Doubles) -> Partial<Doubles> {
        Ok(self.exp_m1(&self.mul(y, &self.ln_1p(x)?)))
    }

    #[inline]
    fn signs(self, x: &Doubles) -> Signs {
        Signs::between(&x.lo(), &x.hi())
    }

    #[inline]
    fn is_below(self, x: &Doubles, y: &Doubles) -> bool {
        x.hi() < y.lo()
    }

    #[inline]
    fn hull(self, x: &Doubles, y: &Doubles) -> Doubles {
        Doubles([x.lo().min(y.lo()), x.hi().max(y.hi())])
    }
}

#[cfg(test)]
mod tests;
