//! π, roots, exp and ln. Each of the functions is increasing, so the ends give the ends.
//!
//! exp and ln are dear. On a thin interval they are called once, at the lower end, and an
//! inequality gives the upper end.

use rug::Float;
use rug::float::Constant;

use super::enclosure::Enclosure;
use super::mpfr::Mpfr;
use super::undefined::{Cause, Partial, require_signs};
use crate::checker::language::Signs;

impl Mpfr {
    pub fn pi(self) -> Enclosure {
        Enclosure::new(self.around(Constant::Pi), Signs::POSITIVE)
    }

    /// Defined for x ≥ 0.
    pub fn sqrt(self, x: &Enclosure) -> Partial<Enclosure> {
        require_signs(x, Signs::NONNEGATIVE, Cause::NegativeRadicand)?;
        Ok(Enclosure::new(self.image(x, Float::sqrt_ref), x.signs()))
    }

    /// The real cube root, of negative numbers too.
    pub fn cbrt(self, x: &Enclosure) -> Enclosure {
        let (mut lo, mut hi) = self.image(x, Float::cbrt_ref);
        // The format does not promise exact cube roots, so no proof may get to lean on one.
        lo.next_down();
        hi.next_up();
        Enclosure::new((lo, hi), x.signs())
    }

    pub fn exp(self, x: &Enclosure) -> Enclosure {
        let (lo, above_lo) = self.around(x.lo().exp_ref());
        let width = x.width();
        let mut hi = if self.is_small(&width) {
            // exp(x.lo + w) = exp(x.lo)·eʷ, and eʷ ≤ 1/(1 − w) for w < 1, as e⁻ʷ ≥ 1 − w.
            self.up(&above_lo / &self.guarded().down(1 - &width))
        } else {
            self.up(x.hi().exp_ref())
        };
        // The format promises that exp(x) ≤ 1 for x ≤ 0, which the inequality above may overshoot.
        if *x.hi() <= 0 {
            hi = hi.min(&self.up(1));
        }
        Enclosure::new((lo, hi), Signs::POSITIVE)
    }

    /// Defined for x > 0.
    pub fn ln(self, x: &Enclosure) -> Partial<Enclosure> {
        require_signs(x, Signs::POSITIVE, Cause::Logarithm)?;
        Ok(self.logarithm(x))
    }

    /// ln of the positive points of x, which has some and no negative ones. x.lo = 0 gives −∞.
    pub(super) fn logarithm(self, x: &Enclosure) -> Enclosure {
        let (lo, above_lo) = self.around(x.lo().ln_ref());
        let relative_width = Self::ROUGH.up(&x.width() / x.lo());
        let hi = if self.is_small(&relative_width) {
            // ln(x.lo + w) = ln x.lo + ln(1 + w/x.lo), and ln(1 + t) ≤ t.
            self.up(&above_lo + &relative_width)
        } else {
            self.up(x.hi().ln_ref())
        };
        let signs = if *x.hi() <= 1 { Signs::NONPOSITIVE } else { Signs::ANY };
        Enclosure::new((lo, hi), signs)
    }
}
