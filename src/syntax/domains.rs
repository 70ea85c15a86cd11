//! Claims that give one of the game's numbers values that it never has, as `for all real p` does.
//!
//! p is positive whatever a claim says. So such a claim would be proved for less than it states.
//! One that only leaves that out, as `for all p < 1` does, states no more.

use std::collections::BTreeSet;

use super::error::quoted;
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Relation};
use crate::checker::{Effort, Facts, Truth, Work};
use crate::limits::SHARERS;

/// The most that comparing the constants of one claim may cost, in the checker's units of work.
const WORK: u64 = 100_000;

/// A name of the game whose stated range is wider than its own.
pub(super) struct WiderDomain {
    name: Name,
    /// Whether it is wider by its least value alone, as in `p >= 0`.
    pub is_by_one_point: bool,
}

/// How far down some hypotheses plainly keep a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kept {
    Inside,
    AtItsFloor,
    Nowhere,
}

/// The number that all values of one of the game's names exceed. A rule may equal it.
fn floor(name: &Name) -> Decimal {
    if *name == Name::L { Decimal::new(5, -1) } else { Decimal::new(0, 0) }
}

fn has_floor(name: &Name) -> bool {
    let is_exponent_of_a_cap = name.is_rule() && *name != Name::first();
    name.is_positive() || matches!(name, Name::R | Name::L) || is_exponent_of_a_cap
}

/// The comparison as it reads from each side of it that is a name.
fn from_names(atom: &Atom) -> Vec<(&Name, Relation, &Expr)> {
    let Atom::Compare(left, relation, right) = atom else { return Vec::new() };
    let readings = [(left, *relation, right), (right, relation.mirrored(), left)].into_iter();
    let named = readings.filter_map(|(side, relation, other)| match side {
        Expr::Name(name) => Some((name, relation, other)),
        _ => None,
    });
    named.collect()
}

struct DomainReader<'a> {
    facts: Facts<'a>,
    /// The names that are known to be positive, and would be outside the game too.
    positive: BTreeSet<Name>,
}

impl DomainReader<'_> {
    /// Whether `bound` is a constant, in this relation to the floor of the name.
    fn is(&self, bound: &Expr, relation: Relation, name: &Name) -> bool {
        bound.unknowns().is_empty()
            && self.facts.compare(&Atom::compare(bound, relation, floor(name))) == Truth::True
    }

    fn kept(&self, name: &Name, atoms: &[Atom]) -> Kept {
        let by_bound = |(own, relation, bound): (&Name, Relation, &Expr)| {
            let is_from_below =
                matches!(relation, Relation::Greater | Relation::AtLeast | Relation::Equal);
            let is_positive = matches!(bound, Expr::Name(other) if self.positive.contains(other));
            if own != name || !is_from_below {
                Kept::Nowhere
            } else if (is_positive && *name != Name::L) || self.is(bound, Relation::Greater, name) {
                Kept::Inside
            } else if !self.is(bound, Relation::Equal, name) {
                Kept::Nowhere
            } else if relation == Relation::Greater || name.is_rule() {
                Kept::Inside
            } else {
                Kept::AtItsFloor
            }
        };
        let by_atom = |atom: &Atom| match atom {
            Atom::Or(alternatives) => alternatives.iter().map(|all| self.kept(name, all)).max(),
            _ => from_names(atom).into_iter().map(by_bound).min(),
        };
        atoms.iter().filter_map(by_atom).min().unwrap_or(Kept::Nowhere)
    }

    /// Whether an upper bound leaves the name none of its values. The report calls that vacuous.
    fn has_no_value(&self, name: &Name, atoms: &[Atom]) -> bool {
        atoms.iter().flat_map(from_names).any(|(own, relation, bound)| {
            let may_equal = name.is_rule() && relation != Relation::Less;
            let low = if may_equal { Relation::Less } else { Relation::AtMost };
            own == name
                && matches!(relation, Relation::Less | Relation::AtMost | Relation::Equal)
                && self.is(bound, low, name)
        })
    }

    /// Adds the game's names of which these atoms speak at their floor or below it.
    fn note_low(&self, atoms: &[Atom], names: &mut BTreeSet<Name>) {
        for atom in atoms {
            if let Atom::Or(alternatives) = atom {
                alternatives.iter().for_each(|all| self.note_low(all, names));
            }
            for (name, relation, bound) in from_names(atom) {
                let is_low = || match bound {
                    // This is how `p in R` is read.
                    Expr::Name(same) => same == name,
                    Expr::Apply(Function::Negate, _) if !bound.unknowns().is_empty() => {
                        relation.weakened() == Relation::AtLeast
                    }
                    _ => self.is(bound, Relation::AtMost, name),
                };
                if has_floor(name) && relation != Relation::Unequal && is_low() {
                    names.insert(name.clone());
                }
            }
        }
    }
}

impl WiderDomain {
    /// The widest that these hypotheses give. The `reals` are said to have no least value.
    pub fn among(hypotheses: &[Atom], reals: &[Name]) -> Option<Self> {
        let work = Work::limited(Effort { max_bits: Some(256) }, WORK);
        let mut reader = DomainReader { facts: Facts::standing(&work), positive: [Name::L].into() };
        let mut suspects = reals.iter().filter(|name| has_floor(name)).cloned().collect();
        reader.note_low(hypotheses, &mut suspects);
        suspects.retain(|name| !reader.has_no_value(name, hypotheses));
        // In `p > q > 0` each name owes its sign to the next.
        for _ in 0..SHARERS {
            suspects.retain(|name| reader.kept(name, hypotheses) != Kept::Inside);
            if suspects.is_empty() {
                return None;
            }
            for atom in hypotheses.chunks(1) {
                for (name, ..) in from_names(&atom[0]) {
                    if !name.is_rule() && reader.kept(name, atom) == Kept::Inside {
                        reader.positive.insert(name.clone());
                    }
                }
            }
        }
        let kept = suspects.into_iter().map(|name| (reader.kept(&name, hypotheses), name));
        let (kept, name) = kept.filter(|(kept, _)| *kept != Kept::Inside).max()?;
        Some(Self { name, is_by_one_point: kept == Kept::AtItsFloor })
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
