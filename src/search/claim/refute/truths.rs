//! Lemmas after which comparing finds a formula true, or false, at a point or on a box.

use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Operator, Quantity, Relation};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Chain, Tactic, Trial, parts};
use crate::search::claim::general;
use crate::search::claim::logic::{self, truth_of_all, whether};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::ordinary::{is_of_play, is_ordinary, opposite};
use crate::search::claim::prove::{
    RootLevel, absurd, atom_of_claim, cite_for, falsehood, rootless,
};

/// How to choose among the ways in which a formula can be true or false, and how to show them.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    /// A point that meets the facts.
    pub point: &'a RoughPoint,
    /// Shows one comparison.
    pub show: Tactic<'a>,
}

impl Guide<'_> {
    /// Makes comparing find all of `atoms` true.
    pub fn affirm(self, chain: &mut Chain, atoms: &[Atom]) -> Option<()> {
        atoms.iter().try_for_each(|atom| self.settle(chain, atom, Truth::True))
    }

    /// Makes comparing find one of `atoms` false.
    pub fn deny(self, chain: &mut Chain, atoms: &[Atom]) -> Option<()> {
        if truth_of_all(&chain.facts, atoms) == Truth::False {
            return Some(());
        }
        atoms.iter().find_map(|atom| self.settle(chain, atom, Truth::False))
    }

    fn settle(self, chain: &mut Chain, atom: &Atom, wanted: Truth) -> Option<()> {
        match chain.facts.truth(atom) {
            Truth::Unknown if self.point.truth(atom) != !wanted => {}
            truth => return (truth == wanted).then_some(()),
        }
        let settle_all = |chain: &mut Chain, atoms: &[Atom], wanted| match wanted {
            Truth::True => self.affirm(chain, atoms),
            _ => self.deny(chain, atoms),
        };
        match (atom, wanted) {
            (Atom::Not(atoms), _) => settle_all(chain, atoms, !wanted),
            (Atom::Or(lists), Truth::True) => {
                lists.iter().find_map(|list| self.affirm(chain, list))
            }
            (Atom::Or(lists), _) => lists.iter().try_for_each(|list| self.deny(chain, list)),
            (Atom::Iff(left, right), _) => {
                [Truth::True, Truth::False].into_iter().find_map(|first| {
                    settle_all(chain, left, first)?;
                    settle_all(chain, right, if wanted == Truth::True { first } else { !first })
                })
            }
            (Atom::Is(play, _) | Atom::IsNot(play, _), _) if play.is_general() => {
                general::evaluate(chain, std::slice::from_ref(atom));
                (chain.facts.truth(atom) == wanted).then_some(())
            }
            (Atom::Is(subject, _) | Atom::IsNot(subject, _), _) => {
                let mut words = subject.words().iter();
                words.find_map(|word| cite_for(chain, &Atom::Is(*subject, *word)))?;
                (chain.facts.truth(atom) == wanted).then_some(())
            }
            (_, Truth::True) => {
                let parts = parts(&chain.facts, atom.expressions());
                let is_missing = |part| add_missing(&mut chain.clone(), self.point, part).is_some();
                if parts.into_iter().any(is_missing) {
                    return None;
                }
                chain.show(atom, self.show)
            }
            _ => self.deny_comparison(chain, atom),
        }
    }

    fn deny_comparison(self, chain: &mut Chain, atom: &Atom) -> Option<()> {
        let sides = atom.expressions();
        // Comparing settles any comparison at a point, unless a quantity is in it.
        let has_quantity = sides.iter().flat_map(|side| side.unknowns()).any(|x| x.is_quantity());
        if !has_quantity && sides.iter().all(|side| chain.facts.is_fixed(side)) {
            return None;
        }
        let parts = parts(&chain.facts, sides);
        let own_roots = [Quantity::SMinus, Quantity::SPlus].map(Expr::from);
        if parts.iter().any(|part| own_roots.contains(part)) && rootless(chain).is_some() {
            return Some(());
        }
        if let Some(missing) = parts.iter().find_map(|part| add_missing(chain, self.point, part)) {
            let denied = std::slice::from_ref(atom);
            let by = whether(denied, Proof::Absurd(missing), Proof::Compare);
            chain.add([Atom::Not(denied.to_vec())], by);
            return Some(());
        }
        let Some(undefined) = parts.iter().find(|part| self.point.value(part).is_none()) else {
            return chain.show(&opposite(atom)?, self.show);
        };
        let mut reasons = outside_domain(undefined).into_iter();
        chain.need(&reasons.find(|reason| self.point.truth(reason) != Truth::False)?, self.show)?;
        (chain.facts.truth(atom) == Truth::False).then_some(())
    }
}

/// Shows one comparison, of last turns too.
pub fn by_every_means(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if is_ordinary(goal) {
        return atom_of_claim(facts, goal);
    }
    logic::formula(facts, std::slice::from_ref(goal))
}

/// Comparisons, each of which may put the arguments of `part` outside its domain.
fn outside_domain(part: &Expr) -> Vec<Atom> {
    let negative = |x: &Expr| Atom::compare(x, Relation::Less, 0);
    match part {
        Expr::Apply(Function::Ln, x) => vec![Atom::compare(&**x, Relation::AtMost, 0)],
        Expr::Apply(Function::Sqrt, x) => vec![negative(x)],
        Expr::Apply(Function::Phi, s) => vec![negative(s), negative(&s.slack())],
        Expr::Binary(Operator::Pow, pair) => vec![negative(&pair[0])],
        _ => Vec::new(),
    }
}

/// Adds and returns the fact `not(x = x)`, if `part` is a quantity x that does not exist.
pub fn add_missing(chain: &mut Chain, point: &RoughPoint, part: &Expr) -> Option<Atom> {
    let is_quantity = RootLevel::of(part).is_some() || is_of_play(part);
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
        _ if is_of_play(part) => facts.share(2, |facts| logic::formula(facts, &[falsehood()])),
        _ => None,
    }
}
