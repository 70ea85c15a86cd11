//! The atom that says how a given game goes.

use std::fmt;

use super::{Expr, ParseError};

/// From the start of the game these moves are legal, each lies within its bounds, and then `next` holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    pub moves: Vec<(Move, [Expr; 2])>,
    pub next: Next,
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
    Stuck,
    CanMove,
    Unstated,
}

impl TryFrom<String> for Move {
    type Error = ParseError;
    fn try_from(text: String) -> Result<Self, ParseError> {
        if text == "max" { Ok(Self::Largest) } else { text.parse().map(Self::Exactly) }
    }
}

impl From<Move> for String {
    fn from(played: Move) -> Self {
        match played {
            Move::Largest => "max".into(),
            Move::Exactly(x) => x.to_string(),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = self.moves.len();
        write!(f, "the {turns} moves are legal and lie in their brackets")?;
        match self.next {
            Next::Stuck => write!(f, ", and turn {} has no legal move", turns + 1),
            Next::CanMove => write!(f, ", and turn {} has a legal move", turns + 1),
            Next::Unstated => Ok(()),
        }
    }
}

impl Move {
    /// The number that it names, if it names one.
    pub fn size(&self) -> Option<&Expr> {
        if let Self::Exactly(x) = self { Some(x) } else { None }
    }
}
