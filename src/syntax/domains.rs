//! Claims that give one of the game's numbers values that it never has, as `for all real p` does.
//!
//! p is positive whatever a claim says. So such a claim would be proved for less than it states.

use super::error::quoted;
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Operator, Relation};

/// A name of the game whose stated range is wider than its own.
pub(super) struct WiderDomain {
    name: Name,
    /// Whether it is wider by its least value alone, as in `p >= 0`.
    pub is_by_one_point: bool,
}

/// The number that all values of this name exceed, if it is one of the game's. A rule may equal it.
fn floor(name: &Name) -> Option<Decimal> {
    if *name == Name::L {
        return Some(Decimal::new(5, -1));
    }
    let has_floor = name.is_positive() || *name == Name::R || name.is_rule();
    has_floor.then(|| Decimal::new(0, 0))
}

/// Each name that the atom bounds from below, with that bound and whether it may equal it.
fn lower_bounds(atom: &Atom) -> Vec<(&Name, &Expr, bool)> {
    let Atom::Compare(left, relation, right) = atom else { return Vec::new() };
    let pairs = match relation {
        Relation::Greater | Relation::AtLeast => vec![(left, right)],
        Relation::Less | Relation::AtMost => vec![(right, left)],
        Relation::Equal => vec![(left, right), (right, left)],
        Relation::Unequal => Vec::new(),
    };
    let named = pairs.into_iter().filter_map(|(side, bound)| match side {
        Expr::Name(name) => Some((name, bound, !relation.is_strict())),
        _ => None,
    });
    named.collect()
}

/// Whether a constant is written with a minus sign in front.
fn is_negative(bound: &Expr) -> bool {
    match bound {
        _ if !bound.unknowns().is_empty() => false,
        Expr::Number(number) => *number < Decimal::new(0, 0),
        Expr::Apply(Function::Negate, _) => true,
        Expr::Binary(Operator::Mul | Operator::Div, pair) => is_negative(&pair[0]),
        _ => false,
    }
}

impl WiderDomain {
    /// The widest that these hypotheses give. The `reals` are said to be real.
    pub fn among(hypotheses: &[Atom], reals: &[Name]) -> Option<Self> {
        let bounds: Vec<_> = hypotheses.iter().flat_map(lower_bounds).collect();
        let mut names: Vec<_> = bounds.iter().map(|(name, ..)| *name).chain(reals).collect();
        names.retain(|name| floor(name).is_some() && **name != Name::first());
        names.sort();
        names.dedup();
        let wider = |name: &Name| {
            let (floor, mut is_by_one_point) = (floor(name)?, false);
            for &(_, bound, is_closed) in bounds.iter().filter(|(other, ..)| *other == name) {
                match bound {
                    // This is how `p in R` is read.
                    Expr::Name(same) if same == name => {}
                    _ if is_negative(bound) => {}
                    Expr::Number(number) if *number < floor => {}
                    Expr::Number(number) if *number == floor && is_closed && !name.is_rule() => {
                        is_by_one_point = true;
                    }
                    _ => return None,
                }
            }
            Some(Self { name: name.clone(), is_by_one_point })
        };
        names.into_iter().filter_map(wider).min_by_key(|wider| wider.is_by_one_point)
    }

    /// What the name can be, and what to write for more.
    pub fn explanation(&self) -> String {
        let range = match &self.name {
            Name::L => "2^(p/q - 1), and so above 1/2",
            Name::R => "p/q, and so positive",
            name if name.is_rule() => "never negative",
            _ => "positive",
        };
        format!(
            "{} belongs to the game, where it is {range}, whatever range a claim gives it. For a \
             variable with other values, use another letter",
            quoted(&self.name)
        )
    }
}
