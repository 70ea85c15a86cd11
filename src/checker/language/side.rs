//! The two players, and the variable `game.first`: `docs/general-format.md#names`.

use super::{Atom, Expr, Name, Relation, Word, spelled};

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

    /// The answer that this side wins.
    pub fn word(self) -> Word {
        match self {
            Self::Alice => Word::Alice,
            Self::Bazza => Word::Bazza,
        }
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

    /// `game.first = alice` or `game.first = bazza`.
    pub fn starts(self) -> Atom {
        Atom::compare(Name::first(), Relation::Equal, self.number())
    }
}

impl Atom {
    /// The relation and the side, if this is `game.first = bazza`, `game.first != alice` or the like.
    pub fn on_first(&self) -> Option<(Relation, Side)> {
        match self {
            Self::Compare(
                Expr::Name(name),
                relation @ (Relation::Equal | Relation::Unequal),
                value,
            ) if name.is_rule() && *name == Name::first() => {
                Some((*relation, Side::numbered(value)?))
            }
            _ => None,
        }
    }
}
