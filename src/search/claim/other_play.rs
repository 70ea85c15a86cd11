//! A claim about one way of playing, restated for the other.

use super::ordinary::mentions;
use crate::checker::language::{Atom, Expr, Name, Quantity, Statement, Subject};

/// The claim with `play` in place of the other way of playing. `None` if that changes nothing, or
/// if it would miss the claim's point: one that compares the two ways would become trivial, and
/// one with a way of playing among its hypotheses would be about other games.
pub fn restated_for(play: Subject, claim: &Statement) -> Option<Statement> {
    let other = if play == Subject::Optimal { Subject::Greedy } else { Subject::Optimal };
    let has_both = |atom| speaks_of(atom, play) && speaks_of(atom, other);
    if claim.hypotheses.iter().any(|atom| speaks_of(atom, play) || speaks_of(atom, other))
        || claim.conclusion.iter().any(has_both)
        || claim.conclusion.iter().any(|atom| mentions(atom, Quantity::GreedyLimit))
    {
        return None;
    }
    let conclusion = replaced(&claim.conclusion, other, play);
    (conclusion != claim.conclusion)
        .then(|| Statement { hypotheses: claim.hypotheses.clone(), conclusion })
}

fn last_turn(play: Subject) -> Expr {
    if play == Subject::Optimal { Quantity::OptimalEnd } else { Quantity::GreedyEnd }.into()
}

fn speaks_of(atom: &Atom, play: Subject) -> bool {
    let is_outcome =
        |leaf: &&Atom| matches!(leaf, Atom::Is(s, _) | Atom::IsNot(s, _) if *s == play);
    atom.leaves().iter().any(is_outcome) || mentions(atom, last_turn(play))
}

fn replaced(atoms: &[Atom], old: Subject, new: Subject) -> Vec<Atom> {
    let each = |atoms: &Vec<Atom>| replaced(atoms, old, new);
    let turn = |name: &Name| (last_turn(old) == name.clone().into()).then(|| last_turn(new));
    let one = |atom: &Atom| match atom {
        Atom::Is(subject, word) if *subject == old => Atom::Is(new, *word),
        Atom::IsNot(subject, word) if *subject == old => Atom::IsNot(new, *word),
        Atom::Not(atoms) => Atom::Not(each(atoms)),
        Atom::Or(lists) => Atom::Or(lists.iter().map(each).collect()),
        Atom::Iff(left, right) => Atom::Iff(each(left), each(right)),
        _ => atom.map(&|side| side.substitute(&turn)),
    };
    atoms.iter().map(one).collect()
}
