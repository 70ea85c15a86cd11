//! Puts one variable x in place of λ and its two fixed points.
//!
//! With s₊^q = 1 + x and s₋^q = 1 − x, λ is ((1 + x)^r + (1 − x)^r)/2 for 0 < x < 1. So no
//! function is left that is given only by an equation.

use super::change::Change;
use super::phi::has_phi;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Operator, Relation};
use crate::search::claim::context::{Chain, Tactic, Trial, instance};
use crate::search::claim::prove::cells::RootLevel;
use crate::search::claim::prove::domain::defined;
use crate::search::claim::prove::{Prover, piecewise, quick};

impl Prover {
    /// Shows `goal` in a cell where the fixed points of the `levels` have been located, with
    /// `tactic` for the same without them.
    pub(super) fn without_roots(
        self,
        facts: &Facts,
        goal: &Atom,
        levels: &[RootLevel],
        tactic: Tactic,
    ) -> Option<Proof> {
        if levels.is_empty() {
            return tactic(facts, goal);
        }
        // That λ − 1 is positive, say, is plainer now than it will be.
        let domains =
            facts.share(4, |facts| Some(defined(facts, goal.expressions(), &quick)?.into_lemmas()));
        let mut chain = Chain::new(facts);
        for lemma in domains.into_iter().flatten() {
            chain.add(lemma.that.0, lemma.by);
        }
        let known: Vec<_> = levels.iter().flat_map(RootLevel::known).collect();
        let is_needed =
            |fact: &&Atom| !has_phi(fact) && !known.contains(fact) && !is_of_the_band(fact, levels);
        let given: Vec<_> = chain.facts.atoms().iter().filter(is_needed).cloned().collect();

        let mut change = Change::default();
        for level in levels {
            if level.is_inside(&chain.facts) {
                parametrize(&mut chain, &mut change, goal, level)?;
            } else {
                // On an edge of the band, the theorem has given each its value.
                for root in level.roots() {
                    let is_value = |(relation, value): &(Relation, &Expr)| {
                        *relation == Relation::Equal
                            && !value.unknowns().iter().any(Name::is_quantity)
                    };
                    let (_, value) = chain.facts.about(&root).filter(is_value).last()?;
                    change.replacements.push((root.clone(), value.clone()));
                }
            }
        }
        chain.conclude(goal, &|facts, goal| change.prove(facts, goal, &given, tactic))
    }
}

/// Adds a variable for the two distinct fixed points of `level`.
fn parametrize(
    chain: &mut Chain,
    change: &mut Change,
    goal: &Atom,
    level: &RootLevel,
) -> Option<()> {
    let [_, s_plus] = level.roots();
    let value = s_plus.pow(Name::Q) - 1;
    let x = change.introduce(&chain.facts, goal, &["x", "y", "z"], value.clone());
    let with = |x| [level.with(), vec![("x", x)]].concat();
    chain.cite("roots_form", &with(&value), &piecewise)?;
    for atom in instance("roots_form", &with(&x)).1 {
        match atom {
            Atom::Compare(old, Relation::Equal, new)
                if is_replaceable(&old) && change.forward(&old) == old =>
            {
                change.replacements.push((old, new))
            }
            _ => change.bounds.push(atom.map(&|side| change.forward(side))),
        }
    }
    Some(())
}

/// Whether `old` is a fixed point or a variable, and not a number or a formula for a level.
fn is_replaceable(old: &Expr) -> bool {
    RootLevel::of(old).is_some() || matches!(old, Expr::Name(Name::Lambda | Name::Free(_)))
}

/// Whether `fact` only compares a level or 1 with an edge of the band that moves with p and q.
/// Once 0 < x < 1, that says nothing more.
fn is_of_the_band(fact: &Atom, levels: &[RootLevel]) -> bool {
    let Atom::Compare(a, relation, b) = fact else { return false };
    let [least, most] =
        [Operator::Min, Operator::Max].map(|edge| Expr::from(1).binary(edge, Name::L));
    let is_edge = |side: &Expr| [&least, &most, &Name::L.into()].contains(&side);
    let is_level =
        |side: &Expr| *side == 1.into() || levels.iter().any(|level| level.value() == *side);
    *relation != Relation::Equal && ((is_level(a) && is_edge(b)) || (is_edge(a) && is_level(b)))
}
