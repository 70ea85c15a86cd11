//! Fast intervals of doubles, and L, φ and its roots over them, in the game with μ = 1.
//!
//! They are padded for rounding, but not rigorous. They tell the search what is not worth trying.
//! An operation gives `None` if it is clearly undefined.

use pxfm::{f_exp, f_log};

use crate::checker::language::Signs;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rough {
    pub lo: f64,
    pub hi: f64,
    /// False if some part may have left its domain.
    pub defined: bool,
}

impl From<f64> for Rough {
    fn from(x: f64) -> Self {
        Self { lo: x, hi: x, defined: true }
    }
}

impl Rough {
    pub const ANYTHING: Self = Self { lo: f64::NEG_INFINITY, hi: f64::INFINITY, defined: false };

    /// For a number that was rounded to `x`.
    pub fn around(x: f64) -> Self {
        Self::from(x).spanning([x])
    }

    /// A padded interval around `values`, as defined as this one is.
    fn spanning<const N: usize>(self, values: [f64; N]) -> Self {
        if values.iter().any(|x| x.is_nan()) {
            return Self::ANYTHING;
        }
        let lo = values.into_iter().fold(f64::MAX, f64::min);
        let hi = values.into_iter().fold(f64::MIN, f64::max);
        let pad = |x: f64| x.abs() * (2.0 * f64::EPSILON) + 1e-300;
        Self { lo: lo - pad(lo), hi: hi + pad(hi), ..self }
    }

    /// This interval, defined only if `other` is too.
    fn and(self, other: Self) -> Self {
        Self { defined: self.defined && other.defined, ..self }
    }

    /// For a monotone `f`.
    fn map(self, f: impl Fn(f64) -> f64) -> Self {
        self.spanning([f(self.lo), f(self.hi)])
    }

    /// For an `f` that is monotone in each argument.
    fn corners(self, y: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let values = [f(self.lo, y.lo), f(self.lo, y.hi), f(self.hi, y.lo), f(self.hi, y.hi)];
        self.and(y).spanning(values)
    }

    /// Its part that is not negative.
    fn clipped(self) -> Option<Self> {
        let defined = self.defined && self.lo >= 0.0;
        (self.hi >= 0.0).then(|| Self { lo: self.lo.max(0.0), hi: self.hi, defined })
    }

    pub fn middle(self) -> f64 {
        self.lo / 2.0 + self.hi / 2.0
    }

    pub fn signs(self) -> Signs {
        let only_if = |possible, signs| if possible { signs } else { Signs::NONE };
        only_if(self.lo < 0.0, Signs::NEGATIVE)
            | only_if(self.lo <= 0.0 && self.hi >= 0.0, Signs::ZERO)
            | only_if(self.hi > 0.0, Signs::POSITIVE)
    }

    pub fn neg(self) -> Self {
        Self { lo: -self.hi, hi: -self.lo, ..self }
    }

    pub fn abs(self) -> Self {
        Self { lo: self.lo.max(-self.hi).max(0.0), hi: self.hi.max(-self.lo), ..self }
    }

    pub fn add(self, y: Self) -> Self {
        self.and(y).spanning([self.lo + y.lo, self.hi + y.hi])
    }

    pub fn minus(self, y: Self) -> Self {
        self.add(y.neg())
    }

    pub fn mul(self, y: Self) -> Self {
        // An infinite end stands for large numbers, and their product with 0 is 0.
        self.corners(y, |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
    }

    pub fn div(self, y: Self) -> Self {
        if !y.signs().within(Signs::NONZERO) {
            return Self::ANYTHING;
        }
        self.corners(y, |a, b| a / b)
    }

    pub fn min(self, y: Self) -> Self {
        self.corners(y, f64::min)
    }

    pub fn max(self, y: Self) -> Self {
        self.corners(y, f64::max)
    }

    pub fn sqrt(self) -> Option<Self> {
        Some(self.clipped()?.map(f64::sqrt))
    }

    pub fn cbrt(self) -> Self {
        let root = self.map(|x| f_exp(f_log(x.abs()) / 3.0).copysign(x));
        // `exp` magnifies the rounding of a large logarithm past the usual padding.
        root.mul(Self { lo: 1.0 - 1e-13, hi: 1.0 + 1e-13, defined: true })
    }

    pub fn exp(self) -> Self {
        self.map(f_exp)
    }

    pub fn ln(self) -> Option<Self> {
        let x = self.clipped()?;
        Some(Self { defined: x.defined && x.lo > 0.0, ..x.map(f_log) })
    }

    pub fn pow(self, y: Self) -> Option<Self> {
        // A negative base counts only if the exponent may be a whole number.
        let whole = y.lo.ceil();
        if self.lo >= 0.0 || whole > y.hi {
            return Some(self.clipped()?.pow_of_size(y));
        }
        let size = self.abs().pow_of_size(y);
        let is_that_number = y.hi - y.lo < 1e-9;
        Some(if !is_that_number {
            Self::ANYTHING
        } else if whole % 2.0 == 0.0 {
            size
        } else if self.hi < 0.0 {
            size.neg()
        } else {
            Self { lo: -size.hi, ..size }
        })
    }

    /// The power of an interval that has no negative part.
    fn pow_of_size(self, y: Self) -> Self {
        let power = y.mul(self.map(f_log)).exp().and(self);
        let defined = power.defined && (self.lo > 0.0 || y.lo > 0.0);
        Self { lo: power.lo.max(0.0), hi: power.hi, defined }
    }
}

/// The game.
impl Rough {
    /// L = 2^(r − 1).
    pub fn threshold(r: Self) -> Option<Self> {
        Self::from(2.0).pow(r.minus(1.0.into()))
    }

    /// φ(s) = s^p + (2 − s^q)^r.
    pub fn phi(s: Self, p: Self, q: Self, r: Self) -> Option<Self> {
        let s = s.clipped()?;
        let slack = Self::from(2.0).minus(s.pow(q)?).clipped()?;
        Some(s.pow(p)?.add(slack.pow(r)?))
    }

    /// s₋ and s₊ have s^q = u and 2 − u. This is u, by bisection of u^r + (2 − u)^r = 2λ.
    pub fn lower_root_power(r: Self, lambda: Self, threshold: Self) -> Option<Self> {
        // It is positive just where λ is outside the band between 1 and L.
        let outside = lambda.minus(1.0.into()).mul(lambda.minus(threshold));
        if outside.lo > 0.0 {
            return None;
        }
        // On (0, 1), φ falls if r > 1 and rises if r < 1. So this has the sign of u − the root.
        let falling = r.minus(1.0.into());
        let side = |u: f64| {
            let phi = Self::from(u).pow(r)?.add(Self::from(2.0).minus(u.into()).pow(r)?);
            Some(lambda.add(lambda).minus(phi).mul(falling).signs())
        };
        let [lo, _] = bisect(|u| side(u) != Some(Signs::NEGATIVE));
        let [_, hi] = bisect(|u| side(u) == Some(Signs::POSITIVE));
        Some(Self { lo: lo.min(hi), hi, defined: outside.hi < 0.0 })
    }

    /// The move s that has s^q = u.
    pub fn move_with_power(u: Self, q: Self) -> Option<Self> {
        u.clipped()?.pow(Self::from(1.0).div(q))
    }
}

/// Two doubles in [0, 1], at most 2^16 ulps apart, between which `is_above` turns true.
fn bisect(is_above: impl Fn(f64) -> bool) -> [f64; 2] {
    // Bisecting the bits finds a tiny root as well as any other.
    let mut lo = 0;
    let mut hi = 1f64.to_bits();
    while hi - lo > 1 << 16 {
        let middle = lo + (hi - lo) / 2;
        if is_above(f64::from_bits(middle)) {
            hi = middle;
        } else {
            lo = middle;
        }
    }
    [lo, hi].map(f64::from_bits)
}
