//! Powers. x^y is defined for x > 0, for x = 0 and y > 0, and for x < 0 and whole y.
//!
//! MPFR's own power is used only for whole exponents of one word. On other exponents, and on
//! results that are nearly exact, its time has no useful bound.

use rug::ops::Pow;
use rug::{Float, Rational};

use super::enclosure::Enclosure;
use super::mpfr::Mpfr;
use super::root::power_by_root;
use super::undefined::{Cause, Partial, Undefined};
use crate::checker::language::{Parity, Signs};

/// From this precision on, the format says that an exponent which is a fraction is taken exactly.
const EXACT_EXPONENT_BITS: u32 = 1024;

impl Mpfr {
    /// x^y.
    pub fn pow(self, x: &Enclosure, y: &Enclosure) -> Partial<Enclosure> {
        if let Some(n) = y.point().filter(|n| n.is_integer()) {
            let half: Float = n.clone() >> 1u32;
            let parity = if half.is_integer() { Parity::Even } else { Parity::Odd };
            return self.whole_power(x, y, parity);
        }
        if *x.lo() >= 0 {
            require_power_of_zero(x, y)?;
            return Ok(self.real_power(x, y));
        }
        let holds_no_whole_number = y.lo().clone().ceil() > *y.hi();
        if x.signs() == Signs::NEGATIVE && holds_no_whole_number {
            return Err(Undefined::Certainly(Cause::NegativeBase));
        }
        Err(Undefined::Perhaps)
    }

    /// x^y, for an exponent that is known exactly.
    pub fn pow_exact(self, x: &Enclosure, y: &Rational) -> Partial<Enclosure> {
        // With 64 more bits, any whole number of one word is a point.
        let exponent = Self::new(self.bits() + 64).rational(y);
        if y.is_integer() {
            let parity = if y.numer().is_even() { Parity::Even } else { Parity::Odd };
            return self.whole_power(x, &exponent, parity);
        }
        if x.signs() == Signs::NEGATIVE {
            return Err(Undefined::Certainly(Cause::NegativeBase));
        }
        if self.prefers_exact_exponents()
            && let Some(power) = power_by_root(self, x, y, &exponent)
        {
            return Ok(power);
        }
        self.pow(x, &exponent)
    }

    /// Whether the precision is so high that it pays to look for an exponent's exact value.
    pub fn prefers_exact_exponents(self) -> bool {
        self.bits() >= EXACT_EXPONENT_BITS
    }

    /// xⁿ, where `n` encloses a whole number that has this parity.
    fn whole_power(self, x: &Enclosure, n: &Enclosure, parity: Parity) -> Partial<Enclosure> {
        require_power_of_zero(x, n)?;
        // An even power of x is that of |x|. Either way, xⁿ has the sign of `base`.
        let base = match parity {
            Parity::Even => &self.guarded().abs(x),
            Parity::Odd => x,
        };
        let Some(size) = size_in_one_word(n) else {
            // |xⁿ| = |x|ⁿ.
            let magnitude = self.real_power(&self.guarded().abs(x), n);
            return Ok(self.with_signs(magnitude, base.signs()));
        };
        if size == 0 {
            return Ok(self.integer(1));
        }
        // t^size is increasing on `base`, since that has no negative point if the size is even.
        let power = |mpfr: Self| Enclosure::new(mpfr.image(base, |t| t.pow(size)), base.signs());
        if n.signs() == Signs::POSITIVE {
            return Ok(power(self));
        }
        // The exponent is negative, so x ≠ 0 has been shown above.
        Ok(self.quotient(&self.integer(1), &power(self.guarded())))
    }

    /// The numbers that have one of these signs, and whose absolute value lies in `magnitude`.
    fn with_signs(self, magnitude: Enclosure, signs: Signs) -> Enclosure {
        if signs.within(Signs::NONNEGATIVE) {
            magnitude
        } else if signs.within(Signs::NONPOSITIVE) {
            self.neg(&magnitude)
        } else {
            Enclosure::new((-magnitude.hi().clone(), magnitude.hi().clone()), signs)
        }
    }

    /// x^y = exp(y ln x), for x ≥ 0, with y > 0 if x may be 0.
    fn real_power(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        if x.signs() == Signs::ZERO {
            return x.clone();
        }
        let inner = self.guarded();
        let power = self.exp(&inner.mul(y, &inner.logarithm(x)));
        if x.signs() == Signs::POSITIVE {
            return power;
        }
        // That covers only the positive points of x, and 0^y is 0.
        self.hull(&power, &self.integer(0))
    }
}

/// |n|, if `n` is a single whole number that fits a word.
fn size_in_one_word(n: &Enclosure) -> Option<u64> {
    let n = n.point()?;
    // This test comes first, since a huge n would take much memory as an integer.
    if *n.as_abs() > u64::MAX {
        return None;
    }
    n.to_integer()?.abs().to_u64()
}

/// 0^y is defined only for y > 0.
fn require_power_of_zero(x: &Enclosure, y: &Enclosure) -> Partial<()> {
    if x.signs().within(Signs::NONZERO) || y.signs() == Signs::POSITIVE {
        Ok(())
    } else if x.signs() == Signs::ZERO && y.signs().within(Signs::NONPOSITIVE) {
        Err(Undefined::Certainly(Cause::PowerOfZero))
    } else {
        Err(Undefined::Perhaps)
    }
}
