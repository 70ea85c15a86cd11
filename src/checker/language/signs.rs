//! What is known about the sign of a number.
//!
//! [`Signs`] is a set that holds the true sign. "May be zero" never means "is zero", and "not
//! certainly positive" never means "negative".

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, Neg, Not};

/// The signs that a number may have, with a bit for each. `&`, `|` and `!` are the intersection,
/// the union and the complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs(u8);

impl Signs {
    /// No sign is possible: what is known contradicts itself.
    pub const NONE: Self = Self(0b000);
    pub const NEGATIVE: Self = Self(0b001);
    pub const ZERO: Self = Self(0b010);
    pub const POSITIVE: Self = Self(0b100);
    pub const NONPOSITIVE: Self = Self(0b011);
    pub const NONZERO: Self = Self(0b101);
    pub const NONNEGATIVE: Self = Self(0b110);
    /// Nothing is known.
    pub const ANY: Self = Self(0b111);

    /// Whether every sign that is possible is one of `allowed`. `NONE` is within every set.
    pub fn within(self, allowed: Self) -> bool {
        (self & allowed) == self
    }

    fn may_be(self, sign: Self) -> bool {
        sign.within(self)
    }

    /// The signs of a sum.
    pub fn plus(self, other: Self) -> Self {
        let may_be_opposite = self.times(other).may_be(Self::NEGATIVE);
        if may_be_opposite {
            return Self::ANY;
        }
        // Nothing cancels. The sum has the sign of a term that is not 0, and is 0 only if both are.
        let nonzero = (self | other) & Self::NONZERO;
        let zero = self & other & Self::ZERO;
        nonzero | zero
    }

    /// The signs of a product.
    pub fn times(self, other: Self) -> Self {
        let mut product = self & Self::ZERO;
        if self.may_be(Self::POSITIVE) {
            product = product | other;
        }
        if self.may_be(Self::NEGATIVE) {
            product = product | -other;
        }
        product
    }

    /// The sign, if only one is possible.
    pub fn certain(self) -> Option<Ordering> {
        match self {
            Self::NEGATIVE => Some(Ordering::Less),
            Self::ZERO => Some(Ordering::Equal),
            Self::POSITIVE => Some(Ordering::Greater),
            _ => None,
        }
    }
}

/// The sign of a number that compares so with 0.
impl From<Ordering> for Signs {
    fn from(sign: Ordering) -> Self {
        match sign {
            Ordering::Less => Self::NEGATIVE,
            Ordering::Equal => Self::ZERO,
            Ordering::Greater => Self::POSITIVE,
        }
    }
}

impl BitAnd for Signs {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Signs {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The signs that are ruled out.
impl Not for Signs {
    type Output = Self;
    fn not(self) -> Self {
        Self(Self::ANY.0 & !self.0)
    }
}

/// The signs of the opposite number.
impl Neg for Signs {
    type Output = Self;
    fn neg(self) -> Self {
        let mut opposite = self & Self::ZERO;
        if self.may_be(Self::POSITIVE) {
            opposite = opposite | Self::NEGATIVE;
        }
        if self.may_be(Self::NEGATIVE) {
            opposite = opposite | Self::POSITIVE;
        }
        opposite
    }
}
