//! Numerals, and the operations that need nothing but +, −, × and ÷ of ends.
//!
//! Each gives the ends by the monotonicity of the operation, and the signs by the rule of signs.

use std::cmp::Ordering;

use rug::Float;
use rug::float::Round;
use rug::ops::Pow;

use super::enclosure::Enclosure;
use super::mpfr::{Mpfr, Roundable};
use super::undefined::{Cause, Partial, require_signs};
use crate::checker::language::{Decimal, Signs};

impl Mpfr {
    pub fn integer(self, n: i64) -> Enclosure {
        self.decimal(&Decimal::new(n, 0))
    }

    /// digits × 10^exponent.
    pub fn decimal(self, number: &Decimal) -> Enclosure {
        let digits = match number.word() {
            Some(word) => Self::new(i64::BITS).around(word),
            None => self.guarded().around(number.digits()),
        };
        let digits = Enclosure::new(digits, Signs::ANY);

        // 10ⁿ = 2ⁿ·5ⁿ is exact in 3n bits, since 5 < 2³. More would only slow the division.
        let places = number.exponent().unsigned_abs();
        let bits = places.saturating_mul(3).min(self.guarded().bits().into()) as u32;
        let ten = Float::with_val(4, 10);
        let scale = Enclosure::new(Self::new(bits).around((&ten).pow(places)), Signs::POSITIVE);

        if number.exponent() < 0 {
            self.quotient(&digits, &scale)
        } else {
            self.mul(&digits, &scale)
        }
    }

    pub fn neg(self, x: &Enclosure) -> Enclosure {
        Enclosure::new((self.down(-x.hi()), self.up(-x.lo())), -x.signs())
    }

    /// |x| = max(x, −x). The signs then lift a negative lower end to 0.
    pub fn abs(self, x: &Enclosure) -> Enclosure {
        let larger = self.max(x, &self.neg(x));
        let signs = (x.signs() | -x.signs()) & Signs::NONNEGATIVE;
        Enclosure::new((larger.lo().clone(), larger.hi().clone()), signs)
    }

    /// A lower end is never +∞ and an upper end never −∞, so ∞ − ∞ does not occur.
    pub fn add(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = (self.down(x.lo() + y.lo()), self.up(x.hi() + y.hi()));
        Enclosure::new(ends, x.signs().plus(y.signs()))
    }

    pub fn sub(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = (self.down(x.lo() - y.hi()), self.up(x.hi() - y.lo()));
        Enclosure::new(ends, x.signs().plus(-y.signs()))
    }

    /// x·y is linear in y, so its extremes lie at the ends of y.
    pub fn mul(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        // The least and the greatest product of one number with a point of x.
        let least = |factor: &Float| {
            let end = if *factor < 0 { x.hi() } else { x.lo() };
            self.product_of_ends(end, factor, Round::Down)
        };
        let greatest = |factor: &Float| {
            let end = if *factor < 0 { x.lo() } else { x.hi() };
            self.product_of_ends(end, factor, Round::Up)
        };
        let ends = if *x.lo() >= 0 {
            // The product rises with y.
            (least(y.lo()), greatest(y.hi()))
        } else {
            (least(y.lo()).min(&least(y.hi())), greatest(y.lo()).max(&greatest(y.hi())))
        };
        Enclosure::new(ends, x.signs().times(y.signs()))
    }

    /// An infinite end is never reached, so 0·∞ = 0.
    fn product_of_ends(self, a: &Float, b: &Float, direction: Round) -> Float {
        if a.is_zero() || b.is_zero() {
            return Float::new(self.bits());
        }
        Roundable::round(a * b, self.bits(), direction).0
    }

    /// Defined for y ≠ 0.
    pub fn div(self, x: &Enclosure, y: &Enclosure) -> Partial<Enclosure> {
        require_signs(y, Signs::NONZERO, Cause::DivisionByZero)?;
        Ok(self.quotient(x, y))
    }

    /// x/y, where the caller knows that y ≠ 0.
    pub(super) fn quotient(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = match y.signs() {
            Signs::NEGATIVE => return self.quotient(&self.neg(x), &self.neg(y)),
            Signs::POSITIVE => {
                // A small divisor moves an end away from 0, and a large one toward it. y.lo may be
                // 0, but then divides no 0. y.hi may be ∞, but then divides no infinity.
                let under_lo = if *x.lo() < 0 { y.lo() } else { y.hi() };
                let under_hi = if *x.hi() > 0 { y.lo() } else { y.hi() };
                (self.down(x.lo() / under_lo), self.up(x.hi() / under_hi))
            }
            // y comes as near as it likes to 0, from both sides.
            _ => self.infinite_ends(),
        };
        Enclosure::new(ends, x.signs().times(y.signs()))
    }

    pub fn min(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = (self.down(x.lo().min_ref(y.lo())), self.up(x.hi().min_ref(y.hi())));
        Enclosure::new(ends, x.signs_with(y, Ordering::min))
    }

    pub fn max(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let ends = (self.down(x.lo().max_ref(y.lo())), self.up(x.hi().max_ref(y.hi())));
        Enclosure::new(ends, x.signs_with(y, Ordering::max))
    }

    /// An enclosure of both, and of all that lies between a point of one and a point of the other.
    pub fn hull(self, x: &Enclosure, y: &Enclosure) -> Enclosure {
        let mut signs = x.signs() | y.signs();
        // Between numbers of opposite signs lies 0, whatever the nonzero flags say.
        if signs == Signs::NONZERO {
            signs = Signs::ANY;
        }
        let ends = (self.down(x.lo().min_ref(y.lo())), self.up(x.hi().max_ref(y.hi())));
        Enclosure::new(ends, signs)
    }
}
