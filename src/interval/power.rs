//! Powers in the MPFR tier. x^y is defined for x > 0, for x = 0 and y > 0, and for x < 0 and whole y.
//!
//! MPFR's own power sees only exponents of one word: on longer ones, and on results
//! that are nearly exact, its time has no useful bound.

use rug::Rational;
use rug::ops::Pow;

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
