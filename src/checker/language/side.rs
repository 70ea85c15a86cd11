//! The two players, and the variable `game.first`: `docs/general-format.md#names`.

use super::{Expr, Name, spelled};

spelled! {
    /// One of the two players.
    Side { Alice = "alice", Bazza = "bazza" }
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Alice => Self::Bazza,
            Self::Bazza => Self::Alice,
        }
    }

    /// Whose turn this is, if `self` starts. Turns are counted from 1.
    pub fn mover(self, turn: u64) -> Self {
        if turn % 2 == 1 { self } else { self.other() }
    }

    /// The exponent of n in this side's cap.
    pub fn growth(self) -> Name {
        match self {
            Self::Alice => Name::alpha(),
            Self::Bazza => Name::beta(),
        }
    }

    /// The value of `game.first` for which this side starts.
    pub fn number(self) -> Expr {
        match self {
            Self::Alice => 1.into(),
            Self::Bazza => 2.into(),
        }
    }

    /// The side that has this [`number`](Self::number).
    pub fn numbered(number: &Expr) -> Option<Self> {
        Self::ALL.iter().copied().find(|side| side.number() == *number)
    }
}
