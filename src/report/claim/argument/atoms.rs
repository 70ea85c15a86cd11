//! Tests and arrangements of atoms that look only at how they are written.

use crate::checker::language::{Atom, Expr, Relation, Signs, Subject};

/// The longest list of atoms that is quoted, in characters.
pub const CHARACTERS: usize = 280;

/// Whether the atoms are short enough to quote.
pub fn is_short<'t>(atoms: impl IntoIterator<Item = &'t Atom>) -> bool {
    let mut length = 0;
    for atom in atoms {
        if atom.expressions().iter().any(|side| side.nodes(CHARACTERS).is_none()) {
            return false;
        }
        length += atom.to_string().len();
        if length > CHARACTERS {
            return false;
        }
    }
    true
}

/// Whether `atom` is among `facts`, or follows from those that compare its two sides.
pub fn states(facts: &[Atom], atom: &Atom) -> bool {
    let Atom::Compare(a, wanted, b) = atom else { return facts.contains(atom) };
    let mut signs = Signs::ANY;
    for fact in facts {
        match fact {
            Atom::Compare(left, relation, right) if (left, right) == (a, b) => {
                signs = signs & relation.signs()
            }
            Atom::Compare(left, relation, right) if (left, right) == (b, a) => {
                signs = signs & -relation.signs()
            }
            _ => {}
        }
    }
    signs.within(wanted.signs())
}

/// Whether two lists of atoms differ at most in which way round their comparisons are written.
pub fn are_alike(some: &[Atom], others: &[Atom]) -> bool {
    let is_alike = |(a, b): (&Atom, &Atom)| {
        states(std::slice::from_ref(a), b) && states(std::slice::from_ref(b), a)
    };
    some.len() == others.len() && some.iter().zip(others).all(is_alike)
}

/// Whether an atom is about numerals alone.
pub fn is_of_numerals(atom: &Atom) -> bool {
    matches!(
        atom,
        Atom::Compare(Expr::Number(_), _, Expr::Number(_)) | Atom::Whole(_, Expr::Number(_))
    )
}

/// Whether an atom is printed as a clause, and not as a formula.
pub fn is_worded(atom: &Atom) -> bool {
    matches!(
        atom,
        Atom::Whole(..) | Atom::Is(Subject::FixedPoints, _) | Atom::IsNot(Subject::FixedPoints, _)
    )
}

/// How a sentence that asserts `atoms` opens.
pub fn we_have(atoms: &[Atom]) -> &'static str {
    if atoms.iter().any(is_worded) { "We know that" } else { "We have" }
}

/// A comparison of a number with something else, with the number on the right.
pub fn with_number_last(atom: &Atom) -> Atom {
    match atom {
        Atom::Compare(a @ Expr::Number(_), relation, b) => Atom::compare(b, relation.mirrored(), a),
        _ => atom.clone(),
    }
}

/// Whether `atom` is a comparison with at most so many nodes.
pub fn is_within(atom: &Atom, nodes: usize) -> bool {
    let size = |side: &Expr| side.nodes(nodes).unwrap_or(nodes);
    matches!(atom, Atom::Compare(a, _, b) if size(a) + size(b) <= nodes)
}

/// The atoms, with a lower and an upper bound on one thing as a chain, and a lone number last.
pub fn in_order(atoms: &[Atom]) -> Vec<Atom> {
    let mut left: Vec<_> = atoms.iter().map(with_number_last).collect();
    let mut ordered = Vec::new();
    while !left.is_empty() {
        let atom = left.remove(0);
        left.retain(|other| !are_alike(std::slice::from_ref(other), std::slice::from_ref(&atom)));
        let Atom::Compare(x, relation @ (Relation::Greater | Relation::AtLeast), lo) = &atom else {
            ordered.push(atom);
            continue;
        };
        let is_upper = |other: &Atom| matches!(other, Atom::Compare(y, Relation::Less | Relation::AtMost, _) if y == x);
        match left.iter().position(is_upper) {
            Some(at) => {
                ordered.extend([Atom::compare(lo, relation.mirrored(), x), left.remove(at)])
            }
            None => ordered.push(atom),
        }
    }
    ordered
}
