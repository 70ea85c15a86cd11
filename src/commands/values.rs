//! The plain values that results are made of.

use std::fmt;

use crate::checker::format::{Bracket, EndsAt, Outcome};
use crate::checker::language::Decimal;

/// An exact decimal number, of any length.
///
/// It displays as in a certificate. `{:#}` writes a whole number out in full, with no exponent.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(Decimal);

impl Number {
    pub(crate) fn of(decimal: &Decimal) -> Self {
        Self(decimal.clone())
    }

    /// The value, if it is a whole number that fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest double, for plotting. It may lie on either side, so it is no bound.
    pub fn to_f64(&self) -> f64 {
        self.0.to_string().parse().expect("a decimal prints in the syntax of a float")
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

/// The closed interval between two decimals, which are themselves the bounds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DecimalBracket {
    /// The lower end.
    pub lo: Number,
    /// The upper end.
    pub hi: Number,
}

impl DecimalBracket {
    pub(crate) fn of(bracket: &Bracket) -> Self {
        Self { lo: Number::of(&bracket.lo), hi: Number::of(&bracket.hi) }
    }
}

/// The turn on which the loser has no move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LastTurn {
    /// Nobody is known to win.
    NoWinner,
    /// Somebody wins, but no bound on the turn was certified.
    Undecided,
    /// It is this turn.
    Exactly(Number),
    /// It lies between two different whole numbers, ends included.
    Between(DecimalBracket),
}

impl LastTurn {
    pub(crate) fn of(ends_at: &EndsAt) -> Self {
        match ends_at {
            EndsAt::NoWinner => Self::NoWinner,
            EndsAt::Undecided => Self::Undecided,
            EndsAt::Between(turns) if turns.lo == turns.hi => Self::Exactly(Number::of(&turns.lo)),
            EndsAt::Between(turns) => Self::Between(DecimalBracket::of(turns)),
        }
    }

    /// The turn, if it is known exactly and fits.
    pub fn to_u64(&self) -> Option<u64> {
        match self {
            Self::Exactly(turn) => turn.to_u64(),
            _ => None,
        }
    }
}

/// How one way of playing turns out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GameEnd {
    /// Who wins.
    pub outcome: Outcome,
    /// On which turn.
    pub ends_at: LastTurn,
}

impl GameEnd {
    pub(crate) fn of(outcome: Outcome, ends_at: &EndsAt) -> Self {
        Self { outcome, ends_at: LastTurn::of(ends_at) }
    }
}
