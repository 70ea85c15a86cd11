//! An interval of real numbers, with the signs that its points may have.
//!
//! The ends may be infinite, but the points are real, so an infinite end is never reached. The
//! signs add one thing to the ends: the *nonzero flag*, which says that 0 is left out. It lets
//! (0, ∞) be a divisor, and keeps a number positive after it has underflowed.

use std::cmp::Ordering;

use rug::Float;
use rug::float::Round;

use crate::checker::language::{Relation, Signs};

/// The real numbers from `lo` to `hi` that have one of `signs`. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Enclosure {
    lo: Float,
    hi: Float,
    signs: Signs,
}

impl Enclosure {
    /// The points between the ends that have one of `signs`. The caller knows of such a point.
    pub(super) fn new((mut lo, mut hi): (Float, Float), signs: Signs) -> Self {
        // An end of −0 becomes +0, so that dividing by a lower end gives the right infinity.
        for end in [&mut lo, &mut hi] {
            if end.is_zero() {
                end.abs_mut();
            }
        }
        // The signs tighten the ends, and then the ends tighten the signs.
        if signs.within(Signs::NONNEGATIVE) && lo < 0 {
            lo = Float::new(lo.prec());
        }
        if signs.within(Signs::NONPOSITIVE) && hi > 0 {
            hi = Float::new(hi.prec());
        }
        let signs = signs & Signs::between(&lo, &hi);
        debug_assert!(lo <= hi && lo < f64::INFINITY && hi > f64::NEG_INFINITY);
        debug_assert!(signs != Signs::NONE);
        Self { lo, hi, signs }
    }

    pub fn lo(&self) -> &Float {
        &self.lo
    }

    pub fn hi(&self) -> &Float {
        &self.hi
    }

    /// The signs that a point may have.
    pub fn signs(&self) -> Signs {
        self.signs
    }

    /// Its only point, if it has only one.
    pub fn point(&self) -> Option<&Float> {
        (self.lo == self.hi).then_some(&self.lo)
    }

    /// hi − lo, rounded up to 64 bits.
    pub fn width(&self) -> Float {
        Float::with_val_round(64, &self.hi - &self.lo, Round::Up).0
    }

    /// An enclosure of the points t for which `t relation c` holds for some c in `bound`.
    /// `None` if there is no such point.
    pub fn narrowed(&self, relation: Relation, bound: &Self) -> Option<Self> {
        // The signs that t − c must have, and those that it can have.
        let allowed = relation.signs();
        let possible = only_if(self.lo < bound.hi, Signs::NEGATIVE)
            | only_if(self.lo <= bound.hi && self.hi >= bound.lo, Signs::ZERO)
            | only_if(self.hi > bound.lo, Signs::POSITIVE);
        if allowed & possible == Signs::NONE {
            return None;
        }

        // t ≥ c gives t ≥ the least c, and t ≤ c gives t ≤ the greatest.
        let mut lo = &self.lo;
        if allowed.within(Signs::NONNEGATIVE) && bound.lo > self.lo {
            lo = &bound.lo;
        }
        let mut hi = &self.hi;
        if allowed.within(Signs::NONPOSITIVE) && bound.hi < self.hi {
            hi = &bound.hi;
        }

        let mut signs = self.signs & Signs::between(lo, hi);
        // If c is 0, then t − c is t. This is how t > 0 and t ≠ 0 set the nonzero flag.
        if bound.signs == Signs::ZERO {
            signs = signs & allowed;
        }
        if signs == Signs::NONE {
            return None;
        }
        Some(Self::new((lo.clone(), hi.clone()), signs))
    }

    /// The signs of an operation's result, where `rule` gives its sign from those of its arguments.
    pub(super) fn signs_with(
        &self,
        other: &Self,
        rule: fn(Ordering, Ordering) -> Ordering,
    ) -> Signs {
        const EACH: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        let mut signs = Signs::NONE;
        for s in EACH {
            for t in EACH {
                if Signs::from(s).within(self.signs) && Signs::from(t).within(other.signs) {
                    signs = signs | Signs::from(rule(s, t));
                }
            }
        }
        signs
    }
}

impl Signs {
    /// The signs of the points from `lo` to `hi`.
    #[inline]
    pub fn between<T: PartialOrd<f64>>(lo: &T, hi: &T) -> Self {
        only_if(*lo < 0.0, Self::NEGATIVE)
            | only_if(*lo <= 0.0 && *hi >= 0.0, Self::ZERO)
            | only_if(*hi > 0.0, Self::POSITIVE)
    }
}

#[inline]
fn only_if(is_possible: bool, signs: Signs) -> Signs {
    if is_possible { signs } else { Signs::NONE }
}
