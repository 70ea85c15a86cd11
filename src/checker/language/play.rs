//! The atom that says how a given game goes.
//!
//! It has no written form in a statement. Only a certificate of the kind `game` asserts one, and
//! only the step of `docs/format.md#replay` looks inside it.

use super::{Expr, Side};

/// From the start of the game these moves are legal, each lies within its bounds, and then `next`
/// holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    pub caps: Caps,
    /// Each move, with a lower and an upper bound on its size.
    pub moves: Vec<(Move, [Expr; 2])>,
    pub next: Next,
}

/// Which game is played: what bounds each player's sum on turn n, and who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caps {
    /// λn and n. Alice starts.
    Original,
    /// λn^α and n^β, where α and β are `game.alpha` and `game.beta`.
    General { first: Side },
}

/// A move, exactly. It is written `max`, or as its expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Move {
    /// The largest legal move.
    Largest,
    Exactly(Expr),
}

/// What is said of the turn after the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// It has no legal move.
    Stuck,
    /// It has a legal move.
    CanMove,
    Unstated,
}

impl Caps {
    /// Whose turn this is. Turns are counted from 1.
    pub fn mover(self, turn: u64) -> Side {
        match self {
            Self::Original => Side::Alice.mover(turn),
            Self::General { first } => first.mover(turn),
        }
    }
}

impl Move {
    /// The number that it names, if it names one.
    pub fn size(&self) -> Option<&Expr> {
        match self {
            Self::Largest => None,
            Self::Exactly(size) => Some(size),
        }
    }
}

/// Whether Alice has this turn of the original game. Hers are the odd ones.
pub fn is_alices(turn: u64) -> bool {
    turn % 2 == 1
}
