//! What is known about the sign of a number.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, Neg, Not};

/// The signs that a number may have. "May be zero" never means "is zero".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs(u8);

impl Signs {
    pub const NONE: Self = Self(0);
    pub const NEGATIVE: Self = Self(0b001);
    pub const ZERO: Self = Self(0b010);
    pub const POSITIVE: Self = Self(0b100);
    pub const NONPOSITIVE: Self = Self(0b011);
    pub const NONZERO: Self = Self(0b101);
    pub const NONNEGATIVE: Self = Self(0b110);
    pub const ANY: Self = Self(0b111);

    /// Whether every sign that is possible is one of `allowed`.
    pub fn within(self, allowed: Self) -> bool {
        self & allowed == self
    }

    /// The signs of a sum.
    pub fn plus(self, other: Self) -> Self {
        let may_cancel = Self::NEGATIVE.within(self.times(other));
        if may_cancel { Self::ANY } else { ((self | other) & Self::NONZERO) | (self & other) }
    }

    /// The signs of a product.
    pub fn times(self, other: Self) -> Self {
        let part = |sign: Self, signs| if sign.within(self) { signs } else { Self::NONE };
        part(Self::POSITIVE, other) | part(Self::NEGATIVE, -other) | part(Self::ZERO, Self::ZERO)
    }

    /// The sign, if only one is possible.
    pub fn certain(self) -> Option<Ordering> {
        [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().find(|&sign| self == sign.into())
    }
}

impl From<Ordering> for Signs {
    fn from(sign: Ordering) -> Self {
        Self(1 << (sign as i8 + 1))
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
        Self(self.0 ^ Self::ANY.0)
    }
}

/// The signs of the opposite number.
impl Neg for Signs {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.reverse_bits() >> 5)
    }
}
