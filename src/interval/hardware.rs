//! The fast tier, on doubles. inari rounds + − × ÷ and √ outward, and `residue` is a short cut to the same ends.
//!
//! Of pxfm it uses only what is documented as correctly rounded: exp, log, expm1 and log1p, and not pow or cbrt.
//! That is an error of half a unit in the last place, and a whole unit is allowed for.
//! It never says "certainly undefined": the next tier does.

use std::ops::{Add, Div, Mul};

use inari::Interval;
use rug::float::Round;
use rug::{Float, Rational};

use super::{Arithmetic, Enclosure, Mpfr, Partial, Undefined, residue, signs_between};
use crate::exact::{Decimal, Signs};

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
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
    1e21, 1e22,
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
        short_cut(self.0, other.0).map_or_else(|| Self::of(in_full(self.inari(), other.inari())), Self)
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

    /// The image under an increasing `f` that is correctly rounded and maps `anchor` to `level` exactly.
    ///
    /// A thin interval takes one call of f. Given the width and an upper bound on f(lo), `tangent` returns
    /// (step, scale) such that f rises by at most step·scale·(1 + step) over the interval, if step ≤ 1.
    #[inline]
    fn image(
        self,
        f: impl Fn(f64) -> f64,
        (anchor, level): (f64, f64),
        tangent: impl Fn(f64, f64) -> (f64, f64),
    ) -> Self {
        let value = f(self.lo());
        let (below, above) = (value.next_down(), value.next_up());
        let (step, scale) = tangent(self.hi() - self.lo(), above);
        // The factor covers 1 + step and the roundings to nearest. Far from underflow, those are relative.
        let image = if step < 1e-9 && (1e-270..1e270).contains(&value.abs()) {
            Hardware.add(&Self::between(below, above), &Self::between(0.0, step * scale * (1.0 + 2e-9)))
        } else {
            Self::between(below, f(self.hi()).next_up())
        };
        Self::between(
            if self.lo() >= anchor && image.lo() < level { level } else { image.lo() },
            if self.hi() <= anchor && image.hi() > level { level } else { image.hi() },
        )
    }

    /// ln x for x ≥ 0, other than the point 0. A lower end of 0 gives −∞.
    #[inline]
    fn logarithm(self) -> Self {
        self.image(pxfm::f_log, (1.0, 0.0), |width, _| (width / self.lo(), 1.0))
    }

    /// x^y for thin x ≥ 0 and y, in one logarithm and one exponential. `None` near 1, overflow or underflow.
    ///
    /// With l ≈ ln x.lo and t ≈ y.lo·l, y ln x − t is the sum of y.lo·l − t, (y − y.lo)·l, y·ln(x/x.lo),
    /// and y times the error of l. In units of 2⁻⁵³, that last is at most 2|t|, the exponential adds 2,
    /// the last rounding 1, and all terms of second order together less than 1.
    #[inline(always)]
    fn thin_power(self, y: Self) -> Option<Self> {
        let l = pxfm::f_log(self.lo());
        let t = y.lo() * l;
        let (from_y, step) = ((y.hi() - y.lo()) * l, (self.hi() - self.lo()) / self.lo());
        let below = from_y.min(0.0) + (y.lo() * step).min(0.0);
        let above = from_y.max(0.0) + (y.hi() * step).max(0.0);
        (above - below < 1e-10 && (1e-9..600.0).contains(&t.abs())).then(|| {
            let (value, residue, noise) = (pxfm::f_exp(t), y.lo().mul_add(l, -t), (t.abs() + 2.0) * f64::EPSILON);
            Self::between(value.mul_add(residue + below - noise, value), value.mul_add(residue + above + noise, value))
        })
    }

    /// x^y for x ≥ 0, with y > 0 if x may be 0.
    #[inline(never)]
    fn wide_power(self, y: &Self) -> Self {
        if self.hi() == 0.0 { self } else { Hardware.exp(&Hardware.mul(y, &self.logarithm())) }
    }

    /// x^n for n ≥ 1, by squaring.
    fn whole_power(self, n: u32) -> Self {
        match n {
            ..=1 => self,
            _ if n.is_multiple_of(2) => Self::of(self.whole_power(n / 2).inari().sqr()),
            _ => Hardware.mul(&self.whole_power(n - 1), &self),
        }
    }
}

impl Hardware {
    /// The mark is lost.
    pub fn enclosing(self, x: &Enclosure) -> Doubles {
        Doubles::between(x.lo().to_f64_round(Round::Down), x.hi().to_f64_round(Round::Up))
    }

    /// eˣ − 1, accurate near 0.
    #[inline]
    pub fn exp_m1(self, x: &Doubles) -> Doubles {
        x.image(pxfm::f_expm1, (0.0, 0.0), |width, value| (width, 1.0 + value))
    }

    /// ln(1 + x), accurate near 0. Defined for x > −1.
    #[inline]
    pub fn ln_1p(self, x: &Doubles) -> Partial<Doubles> {
        require(x.lo() > -1.0)?;
        Ok(x.image(pxfm::f_log1p, (0.0, 0.0), |width, _| (width / (1.0 + x.lo()), 1.0)))
    }
}

#[inline]
fn require(defined: bool) -> Partial<()> {
    if defined { Ok(()) } else { Err(Undefined::Perhaps) }
}

impl Arithmetic for Hardware {
    type Interval = Doubles;

    #[inline]
    fn decimal(self, number: &Decimal) -> Doubles {
        let (Some(word), mut places @ ..=350) = (number.word(), number.exponent().unsigned_abs()) else {
            return self.enclosing(&SLOW.decimal(number));
        };
        let mut value = Doubles::word(word);
        while places > 0 {
            let shift = places.min(22);
            let scale = Doubles::between(TENS[shift as usize], TENS[shift as usize]);
            value = match number.exponent() {
                ..0 => value.by(scale, residue::quotient, Interval::div),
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
        let image = x.image(pxfm::f_exp, (0.0, 1.0), |width, value| (width, value));
        if image.lo() < 0.0 { Doubles::between(0.0, image.hi()) } else { image }
    }

    fn cbrt(self, x: &Doubles) -> Doubles {
        let [lo, hi] = [x.lo(), x.hi()].map(|end| Float::with_val(SLOW.bits(), end));
        self.enclosing(&SLOW.cbrt(&SLOW.between(lo, hi)))
    }

    #[inline]
    fn add(self, x: &Doubles, y: &Doubles) -> Doubles {
        x.by(*y, residue::sum, Interval::add)
    }

    #[inline]
    fn sub(self, x: &Doubles, y: &Doubles) -> Doubles {
        self.add(x, &self.neg(y))
    }

    #[inline]
    fn mul(self, x: &Doubles, y: &Doubles) -> Doubles {
        x.by(*y, residue::product, Interval::mul)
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
        require(y.lo() > 0.0 || y.hi() < 0.0).map(|()| x.by(*y, residue::quotient, Interval::div))
    }

    #[inline]
    fn sqrt(self, x: &Doubles) -> Partial<Doubles> {
        require(x.lo() >= 0.0).map(|()| Doubles::of(x.inari().sqrt()))
    }

    #[inline]
    fn ln(self, x: &Doubles) -> Partial<Doubles> {
        require(x.lo() > 0.0).map(|()| x.logarithm())
    }

    #[inline(always)]
    fn pow(self, x: &Doubles, y: &Doubles) -> Partial<Doubles> {
        if y.lo() == y.hi() && (1.0..=16.0).contains(&y.lo()) && y.lo().fract() == 0.0 {
            return Ok(x.whole_power(y.lo() as u32));
        }
        require(x.lo() > 0.0 || (x.lo() == 0.0 && y.lo() > 0.0))?;
        Ok(x.thin_power(*y).unwrap_or_else(|| x.wide_power(y)))
    }

    fn pow_exact(self, x: &Doubles, y: &Rational) -> Partial<Doubles> {
        let exponent = match (y.numer().to_i64(), y.denom().to_i64()) {
            (Some(a), Some(b)) => self.div(&Doubles::word(a), &Doubles::word(b))?,
            _ => self.enclosing(&SLOW.rational(y)),
        };
        self.pow(x, &exponent)
    }

    #[inline]
    fn prefers_exact_exponents(self) -> bool {
        false
    }

    #[inline]
    fn signs(self, x: &Doubles) -> Signs {
        signs_between(&x.lo(), &x.hi())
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
