//! The intervals of the MPFR tier: closed, with ends that may be infinite, and with a mark for "not 0".
//!
//! The points are real, so an infinite end is never reached. The mark lets (0, ∞) be a divisor,
//! and keeps a number positive after it underflows.

use std::cmp::Ordering;

use rug::Float;
use rug::float::Round;

use super::{only_if, signs_between};
use crate::exact::{Relation, Signs};

/// A set of real numbers that is not empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Enclosure {
    lo: Float,
    hi: Float,
    signs: Signs,
}

impl Enclosure {
    /// The points between the ends that have one of `signs`. The caller knows of such a point.
    pub(super) fn new((mut lo, mut hi): (Float, Float), signs: Signs) -> Self {
        for end in [&mut lo, &mut hi] {
            // This also turns −0 into +0, so that dividing by an end gives the right infinity.
            if end.is_zero() {
                end.abs_mut();
            }
        }
        if signs.within(Signs::NONNEGATIVE) && lo < 0 {
            lo = Float::new(lo.prec());
        }
        if signs.within(Signs::NONPOSITIVE) && hi > 0 {
            hi = Float::new(hi.prec());
        }
        let signs = signs & signs_between(&lo, &hi);
        debug_assert!(lo <= hi && lo < f64::INFINITY && hi > f64::NEG_INFINITY && signs != Signs::NONE);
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

    /// The points t with `t relation c` for some c in `bound`, or `None` if there are none.
    pub fn narrowed(&self, relation: Relation, bound: &Self) -> Option<Self> {
        let allowed = relation.signs();
        let differences = only_if(self.lo < bound.hi, Signs::NEGATIVE)
            | only_if(self.lo <= bound.hi && self.hi >= bound.lo, Signs::ZERO)
            | only_if(self.hi > bound.lo, Signs::POSITIVE);
        let lo = if allowed.within(Signs::NONNEGATIVE) && bound.lo > self.lo { &bound.lo } else { &self.lo };
        let hi = if allowed.within(Signs::NONPOSITIVE) && bound.hi < self.hi { &bound.hi } else { &self.hi };
        let signs = self.signs & signs_between(lo, hi) & if bound.signs == Signs::ZERO { allowed } else { Signs::ANY };
        (differences & allowed != Signs::NONE && signs != Signs::NONE)
            .then(|| Self::new((lo.clone(), hi.clone()), signs))
    }

    /// The signs of an operation's result, given its `rule` for one sign of each argument.
    pub(super) fn signs_with(&self, other: &Self, rule: impl Fn(Ordering, Ordering) -> Signs) -> Signs {
        let each = |signs: Signs| {
            let all = [Ordering::Less, Ordering::Equal, Ordering::Greater];
            all.into_iter().filter(move |&sign| Signs::from(sign).within(signs))
        };
        let pairs = each(self.signs).flat_map(|s| each(other.signs).map(move |t| (s, t)));
        pairs.fold(Signs::NONE, |signs, (s, t)| signs | rule(s, t))
    }
}
