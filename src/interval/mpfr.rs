//! The tier of any precision. MPFR rounds each end outward, through overflow and underflow too.
//!
//! It is exact only where `docs/certificates.md` says so, because every other checker has to match it.

use std::cmp::Ordering;

use rug::float::{Constant, Round};
use rug::ops::{AssignRound, Pow};
use rug::{Float, Rational};

use super::{Arithmetic, Cause, Enclosure, Partial, Undefined};
use crate::exact::{Decimal, Signs};

/// Arithmetic on [`Enclosure`]s at a fixed precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mpfr {
    bits: u32,
}

/// Whatever MPFR can round in one step.
pub(super) trait Roundable {
    fn round(self, bits: u32, direction: Round) -> (Float, Ordering);
}

impl<T> Roundable for T
where
    Float: AssignRound<T, Round = Round, Ordering = Ordering>,
{
    fn round(self, bits: u32, direction: Round) -> (Float, Ordering) {
        Float::with_val_round(bits, self, direction)
    }
}

impl Mpfr {
    /// At least 2 bits are used.
    pub const fn new(bits: u32) -> Self {
        Self { bits: if bits < 2 { 2 } else { bits } }
    }

    pub const fn bits(self) -> u32 {
        self.bits
    }

    /// The whole line.
    pub fn everything(self) -> Enclosure {
        Enclosure::new((self.down(f64::NEG_INFINITY), self.up(f64::INFINITY)), Signs::ANY)
    }

    /// [lo, hi], not rounded. Ends with no real number between them give the whole line.
    pub fn between(self, lo: Float, hi: Float) -> Enclosure {
        if lo < hi || (lo == hi && lo.is_finite()) { Enclosure::new((lo, hi), Signs::ANY) } else { self.everything() }
    }

    pub fn rational(self, number: &Rational) -> Enclosure {
        Enclosure::new(self.around(number), number.cmp0().into())
    }

    /// For the inner steps of an operation, so that together they lose about as much as one step.
    pub(super) fn guarded(self) -> Self {
        Self::new(self.bits + 16)
    }

    pub(super) fn down(self, value: impl Roundable) -> Float {
        value.round(self.bits, Round::Down).0
    }

    pub(super) fn up(self, value: impl Roundable) -> Float {
        value.round(self.bits, Round::Up).0
    }

    /// Both roundings, for the price of one.
    pub(super) fn around(self, value: impl Roundable) -> (Float, Float) {
        let (lo, error) = value.round(self.bits, Round::Down);
        let mut hi = lo.clone();
        if error.is_ne() {
            hi.next_up();
        }
        (lo, hi)
    }

    /// The ends of the image of `x` under an increasing function.
    pub(super) fn image<'a, T: Roundable>(self, x: &'a Enclosure, f: impl Fn(&'a Float) -> T) -> (Float, Float) {
        x.point().map_or_else(|| (self.down(f(x.lo())), self.up(f(x.hi()))), |point| self.around(f(point)))
    }

    /// Whether the square of `step` is lost in rounding, so that a tangent is as good as the curve.
    pub(super) fn is_small(self, step: &Float) -> bool {
        step.is_zero() || step.get_exp().is_some_and(|exponent| i64::from(exponent) < -i64::from(self.bits / 2) - 2)
    }

    /// ln x for x ≥ 0, other than the point 0. A lower end of 0 gives −∞.
    pub(super) fn logarithm(self, x: &Enclosure) -> Enclosure {
        let step = Self::new(64).up(&x.width() / x.lo());
        let (lo, hi) = self.around(x.lo().ln_ref());
        // ln(lo + width) ≤ ln lo + width/lo.
        let hi = if self.is_small(&step) { self.up(&hi + &step) } else { self.up(x.hi().ln_ref()) };
        Enclosure::new((lo, hi), if *x.hi() <= 1 { Signs::NONPOSITIVE } else { Signs::ANY })
    }

    /// A product of ends. An infinite end is never reached, so 0·∞ = 0.
    fn product(self, a: &Float, b: &Float, direction: Round) -> Float {
        if a.is_zero() || b.is_zero() { Float::new(self.bits) } else { Roundable::round(a * b, self.bits, direction).0 }
    }
}

/// Passes if every point of `x` has one of the `allowed` signs.
fn require(x: &Enclosure, allowed: Signs, cause: Cause) -> Partial<()> {
    match x.signs() {
        signs if signs.within(allowed) => Ok(()),
        signs if signs.within(!allowed) => Err(Undefined::Certainly(cause)),
        _ => Err(Undefined::Perhaps),
    }
}

impl Arithmetic for Mpfr {
    type Interval = Enclosure;

    fn decimal(self, number: &Decimal) -> Enclosure {
        let digits = match number.word() {
            Some(word) => Self::new(64).around(word),
            None => self.guarded().around(number.digits()),
        };
        let digits = Enclosure::new(digits, Signs::ANY);
        // 10ⁿ is exact in 3n bits, and a short divisor is much the faster.
        let places = number.exponent().unsigned_abs();
        let short = Self::new(places.saturating_mul(3).min(self.guarded().bits.into()) as u32);
        let scale = Enclosure::new(short.around((&Float::with_val(4, 10)).pow(places)), Signs::POSITIVE);
        if number.exponent() < 0 { self.quotient(&digits, &scale) } else { self.mul(&digits, &scale) }
    }

    fn pi(self) -> Enclosure {
        Enclosure::new(self.around(Constant::Pi), Signs::POSITIVE)
    }

    fn neg(self, x: &Enclosure) -> Enclosure {
        Enclosure::new((self.down(-x.hi()), self.up(-x.lo())), -x.signs())
    }

    fn abs(self, x: &Enclosure) -> Enclosure {
        let larger = self.max(x, &self.neg(x));
        Enclosure::new((larger.lo().clone(), larger.hi().clone()), (x.signs() | -x.signs()) & Signs::NONNEGATIVE)
    }

    fn exp(self, x: &Enclosure) -> Enclosure {
        let step = x.width();
        let (lo, hi) = self.around(x.lo().exp_ref());
        // exp(step) ≤ 1/(1 − step).
        let hi = match self.is_small(&step) {
            true => self.up(&hi / &self.guarded().down(1 - &step)),
            false => self.up(x.hi().exp_ref()),
        };
        Enclosure::new((lo, if *x.hi() <= 0 { hi.min(&self.up(1)) } else { hi }), Signs::POSITIVE)
    }

    fn cbrt(self, x: &Enclosure) -> Enclosure {
        // The format does not promise exact cube roots, so no proof may lean on one.
        let (mut lo, mut hi) = self.image(x, Float::cbrt_ref);
        lo.next_down();
        hi.next_up();
        Enclosure::new((lo, hi), x.signs())
    }

    fn add(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        Enclosure::new((self.down(x.lo() + y.lo()), self.up(x.hi() + y.hi())), x.signs().plus(y.signs()))
    }

    fn sub(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let signs = x.signs().plus(-y.signs());
        Enclosure::new((self.down(x.lo() - y.hi()), self.up(x.hi() - y.lo())), signs)
    }

    fn mul(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        // The least and the greatest product of an end of y with a point of x.
        let least = |end: &Float| self.product(if *end < 0 { x.hi() } else { x.lo() }, end, Round::Down);
        let greatest = |end: &Float| self.product(if *end < 0 { x.lo() } else { x.hi() }, end, Round::Up);
        let ends = if *x.lo() >= 0 {
            (least(y.lo()), greatest(y.hi()))
        } else {
            (least(y.lo()).min(&least(y.hi())), greatest(y.lo()).max(&greatest(y.hi())))
        };
        Enclosure::new(ends, x.signs().times(y.signs()))
    }

    fn min(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = (self.down(x.lo().min_ref(y.lo())), self.up(x.hi().min_ref(y.hi())));
        Enclosure::new(ends, x.signs_with(y, |s, t| s.min(t).into()))
    }

    fn max(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = (self.down(x.lo().max_ref(y.lo())), self.up(x.hi().max_ref(y.hi())));
        Enclosure::new(ends, x.signs_with(y, |s, t| s.max(t).into()))
    }

    fn div(self, x: &Enclosure, y: &Enclosure) -> Partial<Enclosure> {
        require(y, Signs::NONZERO, Cause::DivisionByZero).map(|()| self.quotient(x, y))
    }

    fn sqrt(self, x: &Enclosure) -> Partial<Enclosure> {
        require(x, Signs::NONNEGATIVE, Cause::NegativeRadicand)?;
        Ok(Enclosure::new(self.image(x, Float::sqrt_ref), x.signs()))
    }

    fn ln(self, x: &Enclosure) -> Partial<Enclosure> {
        require(x, Signs::POSITIVE, Cause::Logarithm).map(|()| self.logarithm(x))
    }

    fn pow(self, x: &Enclosure, y: &Enclosure) -> Partial<Enclosure> {
        self.power(x, y)
    }

    fn pow_exact(self, x: &Enclosure, y: &Rational) -> Partial<Enclosure> {
        self.rational_power(x, y)
    }

    fn prefers_exact_exponents(self) -> bool {
        self.bits >= 1024
    }

    fn signs(self, x: &Enclosure) -> Signs {
        x.signs()
    }

    fn hull(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        // Between numbers of opposite signs lies 0, whatever the marks say.
        let signs = Some(x.signs() | y.signs()).filter(|&signs| signs != Signs::NONZERO).unwrap_or(Signs::ANY);
        Enclosure::new((self.down(x.lo().min_ref(y.lo())), self.up(x.hi().max_ref(y.hi()))), signs)
    }
}

impl Mpfr {
    /// x/y, for y ≠ 0.
    pub(super) fn quotient(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = match y.signs() {
            Signs::NEGATIVE => return self.quotient(&self.neg(x), &self.neg(y)),
            // y.hi > 0 and y.lo < ∞, so neither 0/0 nor ∞/∞ occurs.
            Signs::POSITIVE => (
                self.down(x.lo() / if *x.lo() < 0 { y.lo() } else { y.hi() }),
                self.up(x.hi() / if *x.hi() > 0 { y.lo() } else { y.hi() }),
            ),
            _ => (self.down(f64::NEG_INFINITY), self.up(f64::INFINITY)),
        };
        Enclosure::new(ends, x.signs().times(y.signs()))
    }
}
