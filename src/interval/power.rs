//! Powers in the MPFR tier. x^y is defined for x > 0, for x = 0 and y > 0, and for x < 0 and whole y.
//!
//! MPFR's own power sees only exponents of one word: on longer ones, and on results
//! that are nearly exact, its time has no useful bound.

use rug::ops::Pow;
use rug::{Float, Rational};

use super::{Arithmetic, Cause, Enclosure, Mpfr, Partial, Undefined};
use crate::exact::{Parity, Signs};

impl Mpfr {
    pub(super) fn power(self, x: &Enclosure, y: &Enclosure) -> Partial<Enclosure> {
        match y.point().filter(|n| n.is_integer()) {
            Some(n) => {
                let parity = if (n.clone() >> 1u32).is_integer() { Parity::Even } else { Parity::Odd };
                self.whole_power(x, y, parity)
            }
            None if *x.lo() >= 0 => require_power_of_zero(x, y).map(|()| self.real_power(x, y)),
            None if x.signs() == Signs::NEGATIVE && y.lo().clone().ceil() > *y.hi() => {
                Err(Undefined::Certainly(Cause::NegativeBase))
            }
            None => Err(Undefined::Perhaps),
        }
    }

    pub(super) fn rational_power(self, x: &Enclosure, y: &Rational) -> Partial<Enclosure> {
        // Any whole number of one word stays a point.
        let exponent = Self::new(self.bits() + 64).rational(y);
        if y.is_integer() {
            self.whole_power(x, &exponent, if y.numer().is_even() { Parity::Even } else { Parity::Odd })
        } else if x.signs() == Signs::NEGATIVE {
            Err(Undefined::Certainly(Cause::NegativeBase))
        } else {
            self.power_by_root(x, y, &exponent).map_or_else(|| self.power(x, &exponent), Ok)
        }
    }

    /// x^n, for a whole number in `n` that has this parity.
    fn whole_power(self, x: &Enclosure, n: &Enclosure, parity: Parity) -> Partial<Enclosure> {
        require_power_of_zero(x, n)?;
        let base = if parity == Parity::Even { &self.guarded().abs(x) } else { x };
        let word = n.point().filter(|n| *n.as_abs() <= u64::MAX).and_then(|n| n.to_integer()?.abs().to_u64());
        Ok(match word {
            Some(0) => self.integer(1),
            Some(size) => {
                let power = |tier: Self| Enclosure::new(tier.image(base, |end| end.pow(size)), base.signs());
                if *n.lo() > 0 { power(self) } else { self.quotient(&self.integer(1), &power(self.guarded())) }
            }
            None => {
                let size = self.real_power(&self.guarded().abs(x), n);
                match base.signs() {
                    signs if signs.within(Signs::NONNEGATIVE) => size,
                    signs if signs.within(Signs::NONPOSITIVE) => self.neg(&size),
                    signs => Enclosure::new((-size.hi().clone(), size.hi().clone()), signs),
                }
            }
        })
    }

    /// exp(y ln x), for x ≥ 0, with y > 0 if x may be 0.
    fn real_power(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        if x.signs() == Signs::ZERO {
            return x.clone();
        }
        let power = self.exp(&self.guarded().mul(y, &self.guarded().logarithm(x)));
        // exp is marked as positive, but 0^y is 0.
        if x.signs() == Signs::POSITIVE { power } else { self.hull(&power, &self.integer(0)) }
    }

    /// x^y for a thin x > 0 and y = a/b, from integer powers. `None` where that does not apply or pay.
    ///
    /// For any w > 0, x^y = w^a·(1 + ε)^y with ε = x/w^b − 1. A guess w at the b-th root makes ε small,
    /// and if δ = (|y| + 1)|ε| ≤ 1/8, Taylor's theorem puts (1 + ε)^y within δ² of 1 + yε.
    fn power_by_root(self, x: &Enclosure, y: &Rational, exponent: &Enclosure) -> Option<Enclosure> {
        let (a, b) = (y.numer().as_abs().to_u32()?, y.denom().to_u32()?);
        let (fine, rough, one) = (self.guarded(), Self::new(64), self.integer(1));
        // An end at 1 has to stay exact.
        let applies = *x.lo() > 0 && *x.lo() != 1 && *x.hi() != 1 && self.is_small(&rough.up(&x.width() / x.lo()));
        if !(applies && self.prefers_exact_exponents()) {
            return None;
        }
        let w = Some(guess_root(x.lo(), b, self.bits() / 2 + 48)).filter(|w| w.is_normal() && *w > 0)?;
        let w_to = |n: u32| Enclosure::new(fine.around((&w).pow(n)), Signs::POSITIVE);
        let epsilon = fine.sub(&fine.quotient(x, &w_to(b)), &one);
        let delta = rough.mul(&rough.add(&rough.abs(exponent), &one), &rough.abs(&epsilon));
        if !self.is_small(delta.hi()) {
            return None;
        }
        // The further 2^−bits keeps 4^(1/2) from being exact, which the format does not promise.
        let error = rough.up(&rough.up(delta.hi().square_ref()) + &(rough.up(1) >> self.bits()));
        let tangent = fine.add(&one, &fine.mul(exponent, &epsilon));
        let factor = fine.add(&tangent, &self.between(-error.clone(), error));
        Some(if *y > 0 { self.mul(&factor, &w_to(a)) } else { self.quotient(&factor, &w_to(a)) })
    }
}

/// Passes unless x may be 0 while y may be 0 or less.
fn require_power_of_zero(x: &Enclosure, y: &Enclosure) -> Partial<()> {
    if x.signs().within(Signs::NONZERO) || y.signs() == Signs::POSITIVE {
        Ok(())
    } else if x.signs() == Signs::ZERO && y.signs().within(Signs::NONPOSITIVE) {
        Err(Undefined::Certainly(Cause::PowerOfZero))
    } else {
        Err(Undefined::Perhaps)
    }
}

/// About x^(1/b), by Newton's method at doubling precision. Only speed depends on how good it is.
fn guess_root(x: &Float, b: u32, bits: u32) -> Float {
    if bits <= 128 {
        return (Float::with_val(bits + 32, x).ln() / b).exp();
    }
    // A step doubles the correct bits, less the 32 of b.
    let w = guess_root(x, b, bits / 2 + 24);
    let power = Float::with_val(bits, (&w).pow(b));
    let epsilon = Float::with_val(w.prec(), x - &power) / power;
    Float::with_val(bits, &w + &(epsilon / b * &w))
}
