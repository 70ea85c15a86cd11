//! Statements: hypotheses and a conclusion, each a list of atoms.

use super::{Expr, Signs, spelled};

/// For all p, q, λ > 0, `orbit.start` ≥ 0 and real values of the other
/// variables: if every hypothesis holds, so does every atom of the conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub hypotheses: Vec<Atom>,
    pub conclusion: Vec<Atom>,
}

/// Atoms that all hold, written with `and`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conjunction(pub Vec<Atom>);

/// Something that is true or false at each point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// Both sides are defined and stand in the relation.
    Compare(Expr, Relation, Expr),
    /// `optimal = alice`.
    Is(Subject, Word),
    /// `optimal != alice`.
    IsNot(Subject, Word),
    /// `even(n)`: defined, whole, and of that parity.
    Whole(Parity, Expr),
    /// `not(a and b)`: at least one is false, perhaps by being undefined.
    Not(Vec<Atom>),
    /// A game, move by move. Only the kind `game` asserts one, and no step looks inside it but `replay`.
    Play(std::sync::Arc<super::play::Play>),
}

spelled! {
    /// How two numbers compare.
    Relation { Less = "<", AtMost = "<=", Equal = "=", Unequal = "!=", AtLeast = ">=", Greater = ">" }
}

spelled! {
    /// A question about the game that has a [`Word`] for its answer.
    Subject { Optimal = "optimal", Greedy = "greedy", Orbit = "orbit.fate", FixedPoints = "phi.roots" }
}

spelled! {
    /// An answer to a [`Subject`]. Each subject has exactly one at each point.
    Word { Alice = "alice", Bazza = "bazza", Draw = "draw", None = "none", Some = "some", All = "all" }
}

spelled! {
    /// The remainder of a whole number modulo 2.
    Parity { Even = "even", Odd = "odd" }
}

impl Subject {
    /// Its possible answers.
    pub fn words(self) -> &'static [Word] {
        match self {
            Self::FixedPoints => &[Word::None, Word::Some, Word::All],
            _ => &[Word::Alice, Word::Bazza, Word::Draw],
        }
    }
}

impl Relation {
    /// The signs of left − right for which it holds.
    pub fn signs(self) -> Signs {
        match self {
            Self::Less => Signs::NEGATIVE,
            Self::AtMost => Signs::NONPOSITIVE,
            Self::Equal => Signs::ZERO,
            Self::Unequal => Signs::NONZERO,
            Self::AtLeast => Signs::NONNEGATIVE,
            Self::Greater => Signs::POSITIVE,
        }
    }

    /// The relation that holds for exactly these signs of left − right.
    pub fn of(signs: Signs) -> Option<Self> {
        Self::ALL.iter().copied().find(|relation| relation.signs() == signs)
    }

    /// The relation with its sides exchanged.
    pub fn mirrored(self) -> Self {
        Self::of(-self.signs()).unwrap_or(self)
    }

    /// `<=` for `<` and `>=` for `>`. The others stay as they are.
    pub fn weakened(self) -> Self {
        Self::of(self.signs() | Signs::ZERO).unwrap_or(self)
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Less | Self::Greater)
    }
}

impl Atom {
    pub fn compare(left: impl Into<Expr>, relation: Relation, right: impl Into<Expr>) -> Self {
        Self::Compare(left.into(), relation, right.into())
    }

    /// lo ≤ x and x ≤ hi.
    pub fn between(lo: impl Into<Expr>, x: Expr, hi: impl Into<Expr>) -> [Self; 2] {
        [Self::compare(lo, Relation::AtMost, &x), Self::compare(x, Relation::AtMost, hi)]
    }

    /// Every expression at its top level, those under `not` included.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Whole(_, n) => vec![n],
            Self::Is(..) | Self::IsNot(..) | Self::Play(_) => Vec::new(),
            Self::Not(atoms) => atoms.iter().flat_map(Self::expressions).collect(),
        }
    }

    /// The same atom with each of its expressions changed.
    pub fn map(&self, change: &impl Fn(&Expr) -> Expr) -> Self {
        match self {
            Self::Compare(left, relation, right) => Self::Compare(change(left), *relation, change(right)),
            Self::Whole(parity, n) => Self::Whole(*parity, change(n)),
            Self::Is(..) | Self::IsNot(..) | Self::Play(_) => self.clone(),
            Self::Not(atoms) => Self::Not(atoms.iter().map(|atom| atom.map(change)).collect()),
        }
    }

    /// A comparison as "gap > 0", "gap ≥ 0" or "gap = 0": the side that is
    /// said to be larger minus the other, and left − right for `=`.
    pub fn gap(&self) -> Option<(Expr, Relation)> {
        match self {
            Self::Compare(_, Relation::Unequal, _) => None,
            Self::Compare(a, Relation::Less, b) => Some((b.clone() - a, Relation::Greater)),
            Self::Compare(a, Relation::AtMost, b) => Some((b.clone() - a, Relation::AtLeast)),
            Self::Compare(a, relation, b) => Some((a.clone() - b, *relation)),
            _ => None,
        }
    }
}
