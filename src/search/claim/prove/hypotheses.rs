//! Turns hypotheses into what intervals and derivatives can use: only `x = …` defines a variable,
//! and only `x < …` bounds it.

use super::denial::is_constraint;
use super::domain::defined;
use super::narrow::{bound_by_scan, propagate};
use super::{Prover, false_fact, plain, quick};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation};
use crate::search::claim::algebra::{matching_zeros, zeros};
use crate::search::claim::context::{Chain, Trial, cases, parts, restated};
use crate::search::claim::numeric::sample::{Samples, is_standing};
use crate::search::claim::writing::{replaced, sides, unfolded};

/// Restates the facts that write out 2^(p/q − 1) in terms of L, as the theorems do.
pub fn name_threshold(chain: &mut Chain) {
    let threshold = Expr::from(Name::L);
    let formulas: Vec<_> =
        [unfolded(&chain.facts, &threshold), threshold.formula()].into_iter().flatten().collect();
    for fact in chain.facts.atoms().to_vec() {
        let rename = |side: &Expr| {
            formulas
                .iter()
                .try_fold(side.clone(), |side, old| replaced(&chain.facts, &side, old, &threshold))
        };
        if let Some(named) = sides(&fact, rename).filter(|named| *named != fact) {
            chain.show(&named, &|facts, goal| facts.accept(goal, restated(&fact)));
        }
    }
}

impl Prover {
    /// Solves each hypothesis for a variable where it can, and narrows the ranges by the others.
    pub(super) fn isolate(self, chain: &mut Chain) {
        let is_stated = |fact: &&Atom| matches!(fact, Atom::Compare(..)) && !is_standing(fact);
        let stated: Vec<_> = chain.facts.atoms().iter().filter(is_stated).cloned().collect();
        add_domains(chain, &stated);
        // Equations go first: a bound on what they define is a bound on the variables that define it.
        let (equations, others): (Vec<_>, Vec<_>) =
            stated.iter().partition(|fact| matches!(fact, Atom::Compare(_, Relation::Equal, _)));
        let mut unsolved = Vec::new();
        for fact in equations.into_iter().chain(others) {
            if !self.solve(chain, fact) {
                unsolved.push(fact);
            }
        }
        propagate(chain);
        for fact in unsolved {
            for bound in bound_by_scan(&chain.facts, fact) {
                chain.show(&bound, &|facts, goal| {
                    facts.share(8, |facts| self.by_denial(facts, goal, fact))
                });
            }
        }
        propagate(chain);
    }

    /// Whether `fact` now stands as a bound or a definition, or needs none.
    fn solve(self, chain: &mut Chain, fact: &Atom) -> bool {
        let Atom::Compare(a, relation, b) = fact else { return true };
        let gap = a.clone() - b;
        let is_definition =
            matches!(a, Expr::Name(name) if chain.facts.meaning(name).as_ref() == Some(b));
        if is_definition
            || *relation == Relation::Unequal
            || !chain.facts.work.read(&gap)
            || gap.unknowns().iter().any(Name::is_quantity)
        {
            return true;
        }
        let free =
            chain.facts.reached_from(&gap).into_iter().filter(|x| chain.facts.meaning(x).is_none());
        let mut was_solved = *relation != Relation::Equal && !is_constraint(&chain.facts, fact);
        for x in free.rev().collect::<Vec<_>>() {
            let is_solved = was_solved;
            for solved in self.solutions(chain, fact, &x) {
                // The dearer ways are for a hypothesis that is of no use yet.
                let attempt = |facts: &Facts, goal: &Atom| match is_solved {
                    true => quick(facts, goal),
                    false => (quick(facts, goal))
                        .or_else(|| self.by_raising_fact(facts, goal, fact))
                        .or_else(|| self.shallow().by_denial(facts, goal, fact)),
                };
                let shown = chain
                    .need(&solved, &|facts, goal| facts.share(6, |facts| attempt(facts, goal)));
                if shown.is_some() && *relation == Relation::Equal {
                    chain.add([solved], Proof::Compare);
                    return true;
                }
                was_solved |= shown.is_some();
            }
        }
        was_solved
    }

    /// What `fact` seems to say of `x`. It adds the lemmas under which that is defined.
    fn solutions(self, chain: &mut Chain, fact: &Atom, x: &Name) -> Vec<Atom> {
        let facts = &chain.facts;
        let Atom::Compare(a, relation, b) = fact else { return Vec::new() };
        let variable = Expr::from(x.clone());
        let is_equation = *relation == Relation::Equal;
        let bound = [(a, b), (b, a)]
            .into_iter()
            .find(|(side, other)| **side == variable && !other.depends_on(x));
        let is_useful = |value: &Expr| match bound {
            _ if is_equation => true,
            Some((_, bound)) => facts.is_fixed(value) && !facts.is_fixed(bound),
            None => {
                facts.is_fixed(value)
                    || !x.is_parameter()
                    || (*x == Name::Lambda && self.has_new_steps())
            }
        };
        if !is_equation && bound.is_some_and(|(_, bound)| facts.is_fixed(bound)) {
            return Vec::new();
        }
        let mut values = zeros(facts, &(a.clone() - b), x);
        if values.is_empty() {
            values = matching_zeros(facts, &(a.clone() - b), x);
        }
        values.truncate(2);
        values.retain(is_useful);
        values.retain(|value| match defined(&chain.facts, [value], &plain) {
            Some(more) if is_equation || more.is_empty() => {
                chain.append(more);
                true
            }
            _ => false,
        });
        let facts = &chain.facts;
        if values.is_empty() {
            return Vec::new();
        }
        let samples = Samples::new(facts, fact);
        let solved = |value: &Expr| {
            let ways =
                [*relation, relation.mirrored()].map(|way| Atom::compare(&variable, way, value));
            ways.into_iter().find(|atom| !samples.refute(facts, atom))
        };
        values.iter().filter_map(solved).collect()
    }
}

/// Adds what the hypotheses need in order to be defined: that a radicand is not negative, and the
/// argument of a logarithm is positive.
fn add_domains(chain: &mut Chain, stated: &[Atom]) {
    for part in parts(&chain.facts, stated.iter().flat_map(Atom::expressions)) {
        let (argument, relation) = match part {
            Expr::Apply(Function::Sqrt, x) => (&**x, Relation::AtLeast),
            Expr::Apply(Function::Ln, x) => (&**x, Relation::Greater),
            _ => continue,
        };
        if argument.unknowns().iter().any(Name::is_quantity) {
            continue;
        }
        chain.need(&Atom::compare(argument, relation, 0), &|facts, goal| {
            cases(facts, argument, &0.into(), |facts, _| match facts.holds(goal) {
                true => Some(Proof::Compare),
                false => false_fact(facts),
            })
        });
    }
}

/// Two things whose order a hypothesis leaves to a choice of cases: the sides of `!=`, or a factor
/// of a product and 0.
pub fn alternatives(facts: &Facts) -> Option<(Expr, Expr)> {
    let zero = Expr::from(0);
    let is_open = |&(a, b): &(&Expr, &Expr)| {
        if !facts.work.spend(facts.atoms().len() as u64 / 32) {
            return false;
        }
        let is_known = facts
            .about(a)
            .any(|(relation, other)| other == b && relation.signs().certain().is_some());
        !is_known && !facts.is_fixed(&(a.clone() - b))
    };
    let pair = facts.atoms().iter().find_map(|fact| match fact {
        Atom::Compare(a, Relation::Unequal, b) => Some((a, b)).filter(is_open),
        Atom::Compare(Expr::Binary(Operator::Mul, pair), _, other)
        | Atom::Compare(other, _, Expr::Binary(Operator::Mul, pair))
            if *other == zero =>
        {
            pair.iter().map(|factor| (factor, &zero)).find(is_open)
        }
        _ => None,
    });
    pair.map(|(a, b)| (a.clone(), b.clone()))
}
