//! Lemmas after which comparing finds a formula true, or false, at a point.

use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Quantity, Relation};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Chain, Trial, parts};
use crate::search::claim::logic::{self, truth_of_all, whether};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::ordinary::{OF_PLAY, is_ordinary, opposite};
use crate::search::claim::prove::{
    RootLevel, absurd, atom_of_claim, cite_for, falsehood, rootless,
};

/// Makes comparing find all of `atoms` true.
pub fn affirm(chain: &mut Chain, point: &RoughPoint, atoms: &[Atom]) -> Option<()> {
    atoms.iter().try_for_each(|atom| settle(chain, point, atom, Truth::True))
}

/// Makes comparing find one of `atoms` false.
pub fn deny(chain: &mut Chain, point: &RoughPoint, atoms: &[Atom]) -> Option<()> {
    if truth_of_all(&chain.facts, atoms) == Truth::False {
        return Some(());
    }
    atoms.iter().find_map(|atom| settle(chain, point, atom, Truth::False))
}

fn settle(chain: &mut Chain, point: &RoughPoint, atom: &Atom, wanted: Truth) -> Option<()> {
    match chain.facts.truth(atom) {
        Truth::Unknown if point.truth(atom) != !wanted => {}
        truth => return (truth == wanted).then_some(()),
    }
    let settle_all = |chain: &mut Chain, atoms: &[Atom], wanted| match wanted {
        Truth::True => affirm(chain, point, atoms),
        _ => deny(chain, point, atoms),
    };
    match (atom, wanted) {
        (Atom::Not(atoms), _) => settle_all(chain, atoms, !wanted),
        (Atom::Or(lists), Truth::True) => lists.iter().find_map(|list| affirm(chain, point, list)),
        (Atom::Or(lists), _) => lists.iter().try_for_each(|list| deny(chain, point, list)),
        (Atom::Iff(left, right), _) => [Truth::True, Truth::False].into_iter().find_map(|first| {
            settle_all(chain, left, first)?;
            settle_all(chain, right, if wanted == Truth::True { first } else { !first })
        }),
        (Atom::Is(subject, _) | Atom::IsNot(subject, _), _) => {
            subject.words().iter().find_map(|word| cite_for(chain, &Atom::Is(*subject, *word)))?;
            (chain.facts.truth(atom) == wanted).then_some(())
        }
        (_, Truth::True) => {
            let parts = parts(&chain.facts, atom.expressions());
            if parts.iter().any(|part| add_missing(&mut chain.clone(), point, part).is_some()) {
                return None;
            }
            chain.show(atom, &show)
        }
        _ => deny_comparison(chain, point, atom),
    }
}

fn show(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if is_ordinary(goal) {
        return atom_of_claim(facts, goal);
    }
    logic::formula(facts, std::slice::from_ref(goal))
}

/// Comparing settles any comparison at a point, unless a quantity is in it.
fn deny_comparison(chain: &mut Chain, point: &RoughPoint, atom: &Atom) -> Option<()> {
    let sides = atom.expressions();
    if !sides.iter().flat_map(|side| side.unknowns()).any(|name| name.is_quantity()) {
        return None;
    }
    let parts = parts(&chain.facts, sides);
    let own_roots = [Quantity::SMinus, Quantity::SPlus].map(Expr::from);
    if parts.iter().any(|part| own_roots.contains(part)) && rootless(chain).is_some() {
        return Some(());
    }
    let missing = parts.iter().find_map(|part| add_missing(chain, point, part));
    let Some(missing) = missing else { return chain.show(&opposite(atom)?, &show) };
    let denied = std::slice::from_ref(atom);
    chain
        .add([Atom::Not(denied.to_vec())], whether(denied, Proof::Absurd(missing), Proof::Compare));
    Some(())
}

/// Adds and returns the fact `not(x = x)`, if `part` is a quantity x that does not exist.
pub fn add_missing(chain: &mut Chain, point: &RoughPoint, part: &Expr) -> Option<Atom> {
    let is_quantity = RootLevel::of(part).is_some() || OF_PLAY.map(Expr::from).contains(part);
    if !is_quantity
        || chain.facts.range(part).is_ok()
        || point.value(part).is_some_and(|value| value.defined)
    {
        return None;
    }
    let exists = vec![Atom::compare(part, Relation::Equal, part)];
    let missing = Atom::Not(exists.clone());
    if !chain.facts.atoms().contains(&missing) {
        let absurd = nonexistence(&chain.facts.with(exists.clone()), part)?;
        chain.add([missing.clone()], whether(&exists, absurd, Proof::Compare));
    }
    Some(missing)
}

/// Shows any goal from a fact that speaks of the quantity `part`, at a point where there is none.
fn nonexistence(facts: &Facts, part: &Expr) -> Option<Proof> {
    match part {
        Expr::Apply(root, x) => {
            let is_lower = root.fixed_point()? == Quantity::SMinus;
            let mut chain = Chain::new(facts);
            let theorem = if is_lower { "s_minus_exists" } else { "s_plus_exists" };
            chain.cite(theorem, &[("x", x)], &|_, _| None)?;
            chain.conclude(&falsehood(), &|facts, _| absurd(facts))
        }
        _ if OF_PLAY.map(Expr::from).contains(part) => {
            facts.share(2, |facts| logic::formula(facts, &[falsehood()]))
        }
        _ => None,
    }
}
