//! Facts that compare λ with an edge of the band between 1 and L.

use super::prove::band;
use crate::checker::Facts;
use crate::checker::language::{Atom, Expr, Name, Operator, Relation, Signs, Subject};

/// A fact λ R min(1, L) or λ R max(1, L).
pub struct EdgeFact {
    relation: Relation,
    edge: Operator,
}

impl EdgeFact {
    pub fn read(fact: &Atom) -> Option<Self> {
        let Atom::Compare(a, relation, b) = fact else { return None };
        let (relation, other) = match (a, b) {
            (Expr::Name(Name::Lambda), other) => (*relation, other),
            (other, Expr::Name(Name::Lambda)) => (relation.mirrored(), other),
            _ => return None,
        };
        let Expr::Binary(edge, _) = *other else { return None };
        // An equation defines λ, and so is of use as it stands.
        if relation == Relation::Equal || !band(Subject::Greedy).contains(other) {
            return None;
        }
        Some(Self { relation, edge })
    }

    /// λ R 1 and λ R L.
    pub fn parts(&self) -> [Atom; 2] {
        [1.into(), Name::L.into()]
            .map(|mark: Expr| Atom::compare(Name::Lambda, self.relation, mark))
    }

    /// Whether it follows from those of its parts that are facts.
    pub fn is_redundant(&self, facts: &Facts) -> bool {
        let inward =
            if self.edge == Operator::Max { Signs::NONPOSITIVE } else { Signs::NONNEGATIVE };
        let is_one_enough = self.relation.signs().within(inward);
        let shown = self.parts().map(|part| is_stated(facts, &part));
        if is_one_enough { shown.contains(&true) } else { shown == [true; 2] }
    }
}

/// Intervals do not count, since they may rest on the very fact that is to be replaced.
fn is_stated(facts: &Facts, part: &Atom) -> bool {
    let Atom::Compare(lambda, wanted, mark) = part else { return false };
    let stated = facts.about(lambda).filter(|(_, other)| *other == mark);
    stated.fold(Signs::ANY, |signs, (relation, _)| signs & relation.signs()).within(wanted.signs())
}
