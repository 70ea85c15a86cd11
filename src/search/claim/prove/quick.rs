//! Algebra that also takes `abs`, `min` and `max` apart.

use super::basic::{absurd, by_inequalities, false_fact, plain};
use super::corners::without_corner;
use super::domain::defined;
use super::linear::linear;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Relation};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::Trial;

/// [`plain`] on each piece of `abs`, `min` and `max`.
pub fn piecewise(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if let Atom::Compare(_, Relation::Unequal, _) = goal {
        return plain(facts, goal);
    }
    plain(facts, goal).or_else(|| without_corner(facts, goal, &piecewise))
}

/// Shows a comparison from the facts by algebra alone.
pub fn quick(facts: &Facts, goal: &Atom) -> Option<Proof> {
    match facts.truth(goal) {
        Truth::True => Some(Proof::Compare),
        Truth::False => absurd(facts),
        Truth::Unknown => by_inequalities(facts, goal, &quick, &|facts, goal| {
            let Some(chain) = defined(facts, goal.expressions(), &quick) else {
                return absurd(facts);
            };
            chain.conclude(goal, &|facts, goal| {
                let proof = linear(facts, goal).or_else(|| false_fact(facts));
                proof.or_else(|| without_corner(facts, goal, &quick))
            })
        }),
    }
}
