//! Statements and their atoms: `docs/format.md#statements`.
//!
//! An atom is true or false at each point. A comparison or a parity is false where one of its
//! expressions is undefined, and so its `not` is true there. Hence `not(a < b)` does not say
//! `a >= b`, and `a = a` says that a is defined.

use std::sync::Arc;

use super::play::Play;
use super::{Expr, Name, Parity, Quantity, Side, Signs, spelled};

/// For all p, q, λ > 0, `orbit.start` ≥ 0 and real values of the other variables: if every
/// hypothesis holds, so does every atom of the conclusion.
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
    /// `even(n)`: n is defined, whole, and of that parity.
    Whole(Parity, Expr),
    /// `not(a and b)`: at least one of these is false, perhaps by being undefined.
    Not(Vec<Atom>),
    /// `(a and b or c)`: all the atoms of at least one list hold. There are two lists or more.
    Or(Vec<Vec<Atom>>),
    /// `(a and b <=> c)`: all the atoms of one list hold exactly if all those of the other do.
    Iff(Vec<Atom>, Vec<Atom>),
    /// A game, move by move.
    Play(Arc<Play>),
}

spelled! {
    /// How two numbers compare.
    Relation {
        Less = "<",
        AtMost = "<=",
        Equal = "=",
        Unequal = "!=",
        AtLeast = ">=",
        Greater = ">",
    }
}

spelled! {
    /// A question about the game that has a [`Word`] for its answer.
    Subject {
        /// Who has a winning strategy?
        Optimal = "optimal",
        /// Who wins if both play greedily?
        Greedy = "greedy",
        /// Who wins the recurrence from `orbit.start`?
        Orbit = "orbit.fate",
        /// Does φ(s) = 2λ hold for no s, for one or two, or on the whole domain?
        FixedPoints = "phi.roots",
        /// Who has a winning strategy in the general game?
        GeneralOptimal = "general.optimal",
        /// Who wins the general game if both play greedily?
        GeneralGreedy = "general.greedy",
    }
}

spelled! {
    /// An answer to a [`Subject`]. Each subject has exactly one at each point.
    Word {
        Alice = "alice",
        Bazza = "bazza",
        Draw = "draw",
        None = "none",
        Some = "some",
        All = "all",
    }
}

impl Subject {
    /// Its possible answers.
    pub fn words(self) -> &'static [Word] {
        match self {
            Self::FixedPoints => &[Word::None, Word::Some, Word::All],
            _ => &[Word::Alice, Word::Bazza, Word::Draw],
        }
    }

    /// Whether it is about the general game.
    pub fn is_general(self) -> bool {
        matches!(self, Self::GeneralOptimal | Self::GeneralGreedy)
    }

    /// The turn on which its loser has no move, if it is a way of playing.
    pub fn last_turn(self) -> Option<Quantity> {
        match self {
            Self::Optimal => Some(Quantity::OptimalEnd),
            Self::Greedy => Some(Quantity::GreedyEnd),
            Self::Orbit => Some(Quantity::OrbitEnd),
            Self::GeneralOptimal => Some(Quantity::GeneralOptimalEnd),
            Self::GeneralGreedy => Some(Quantity::GeneralGreedyEnd),
            Self::FixedPoints => None,
        }
    }
}

impl Side {
    /// The answer that this side wins.
    pub fn word(self) -> Word {
        match self {
            Self::Alice => Word::Alice,
            Self::Bazza => Word::Bazza,
        }
    }

    /// `game.first = alice` or `game.first = bazza`.
    pub fn starts(self) -> Atom {
        Atom::compare(Name::first(), Relation::Equal, self.number())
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

    /// The relation that holds for exactly these signs of left − right. `NONE` and `ANY` have none.
    pub fn of(signs: Signs) -> Option<Self> {
        Self::ALL.iter().copied().find(|relation| relation.signs() == signs)
    }

    /// The relation that says the same with the sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// `<=` for `<`, and `>=` for `>`. The others stay as they are.
    pub fn weakened(self) -> Self {
        match self {
            Self::Less => Self::AtMost,
            Self::Greater => Self::AtLeast,
            _ => self,
        }
    }

    /// Whether it is `<` or `>`. `!=` does not count.
    pub fn is_strict(self) -> bool {
        matches!(self, Self::Less | Self::Greater)
    }
}

impl Statement {
    /// The hypotheses, and then the conclusion.
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.hypotheses.iter().chain(&self.conclusion)
    }

    /// Whether `test` holds of some part of one of its expressions.
    pub fn has_part(&self, mut test: impl FnMut(&Expr) -> bool) -> bool {
        self.atoms().flat_map(Atom::expressions).any(|side| side.any(&mut test))
    }

    /// Whether this name is written in it.
    pub fn mentions(&self, name: &Name) -> bool {
        self.has_part(|part| matches!(part, Expr::Name(written) if written == name))
    }

    /// The subjects of its atoms, at any depth.
    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.atoms().flat_map(Atom::leaves).filter_map(|atom| match atom {
            Atom::Is(subject, _) | Atom::IsNot(subject, _) => Some(*subject),
            _ => None,
        })
    }

    /// The same statement with each of its expressions changed.
    pub fn map(&self, change: &impl Fn(&Expr) -> Expr) -> Self {
        let each = |atoms: &[Atom]| atoms.iter().map(|atom| atom.map(change)).collect();
        Self { hypotheses: each(&self.hypotheses), conclusion: each(&self.conclusion) }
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

    /// The lists of atoms that a `not`, `or` or `<=>` joins. Any other atom has none.
    pub fn operands(&self) -> Vec<&[Self]> {
        match self {
            Self::Not(atoms) => vec![atoms],
            Self::Or(alternatives) => alternatives.iter().map(Vec::as_slice).collect(),
            Self::Iff(left, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    /// Whether it is a `not`, `or` or `<=>`.
    pub fn is_compound(&self) -> bool {
        matches!(self, Self::Not(_) | Self::Or(_) | Self::Iff(..))
    }

    /// Whether it is an outcome of the general game.
    pub fn is_general_outcome(&self) -> bool {
        matches!(self, Self::Is(play, _) | Self::IsNot(play, _) if play.is_general())
    }

    /// The relation and the side of `game.first = bazza`, `game.first != alice` or the like.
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

    /// How many atoms it is made of, itself included.
    pub fn size(&self) -> usize {
        1 + self.operands().into_iter().flatten().map(Self::size).sum::<usize>()
    }

    /// The atoms in it, at any depth, that are not compound. That may be the atom itself.
    pub fn leaves(&self) -> Vec<&Self> {
        if !self.is_compound() {
            return vec![self];
        }
        self.operands().into_iter().flatten().flat_map(Self::leaves).collect()
    }

    /// The sides of a comparison, the argument of a parity, or those of each of its leaves.
    ///
    /// A [`Play`] and an atom about a [`Subject`] give none, though they depend on the parameters.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Whole(_, n) => vec![n],
            Self::Not(_) | Self::Or(_) | Self::Iff(..) => {
                self.leaves().into_iter().flat_map(Self::expressions).collect()
            }
            Self::Is(..) | Self::IsNot(..) | Self::Play(_) => Vec::new(),
        }
    }

    /// The same atom with each of those expressions changed.
    pub fn map(&self, change: &impl Fn(&Expr) -> Expr) -> Self {
        let each = |atoms: &Vec<Self>| atoms.iter().map(|atom| atom.map(change)).collect();
        match self {
            Self::Compare(left, relation, right) => {
                Self::Compare(change(left), *relation, change(right))
            }
            Self::Whole(parity, n) => Self::Whole(*parity, change(n)),
            Self::Not(atoms) => Self::Not(each(atoms)),
            Self::Or(alternatives) => Self::Or(alternatives.iter().map(each).collect()),
            Self::Iff(left, right) => Self::Iff(each(left), each(right)),
            Self::Is(..) | Self::IsNot(..) | Self::Play(_) => self.clone(),
        }
    }

    /// A comparison as "gap > 0", "gap ≥ 0" or "gap = 0": `docs/format.md#proofs`.
    ///
    /// The gap is the side that is said to be larger minus the other, and left − right for `=`.
    /// `!=` has no gap.
    pub fn gap(&self) -> Option<(Expr, Relation)> {
        let Self::Compare(left, relation, right) = self else {
            return None;
        };
        match relation {
            Relation::Greater | Relation::AtLeast | Relation::Equal => {
                Some((left.clone() - right, *relation))
            }
            Relation::Less | Relation::AtMost => Some((right.clone() - left, relation.mirrored())),
            Relation::Unequal => None,
        }
    }
}
