//! Compound goals.

use super::{assuming, samples, solve, truth_of_all, whether};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Relation};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Chain, Trial, size};
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::ordinary::opposite;
use crate::search::claim::prove::falsehood;

/// Shows `lemma`, from which `then` shows the goal.
fn through(facts: &Facts, open: &[Atom], lemma: &[Atom], then: Proof) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    chain.add(lemma.to_vec(), solve(facts, open, lemma)?);
    Some(chain.close(&[], then))
}

/// Shows the atoms one by one. Those that are not compound may serve for the later ones.
pub fn each(facts: &Facts, open: &[Atom], goal: &[Atom]) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    for atom in goal {
        chain.need(atom, &|facts, atom| solve(facts, open, std::slice::from_ref(atom)))?;
    }
    Some(chain.close(goal, Proof::Compare))
}

/// Shows the two directions.
pub fn equivalence(facts: &Facts, open: &[Atom], left: &[Atom], right: &[Atom]) -> Option<Proof> {
    let implies = |premise: &[Atom], conclusion: &[Atom], then| {
        through(&facts.with(premise.to_vec()), &[open, premise].concat(), conclusion, then)
    };
    let forward = implies(left, right, Proof::Compare)?;
    let backward = implies(right, left, Proof::Absurd(Atom::Not(left.to_vec())))?;
    Some(whether(left, forward, whether(right, backward, Proof::Compare)))
}

/// Shows that the atoms do not all hold: by the opposite of one, or else by a contradiction.
pub fn denial(facts: &Facts, open: &[Atom], denied: &[Atom]) -> Option<Proof> {
    let points = samples(facts, &Atom::Not(denied.to_vec()));
    let by_opposite = |atom: &Atom| {
        let lemma = opposite(atom)?;
        if points.0.is_empty() || points.refute(facts, &lemma) {
            return None;
        }
        facts.share(2, |facts| through(facts, open, &[lemma], Proof::Compare))
    };
    denied.iter().find_map(by_opposite).or_else(|| {
        Some(whether(denied, assuming(facts, open, denied, &[falsehood()])?, Proof::Compare))
    })
}

/// Shows one alternative, after denying as many of the others as it takes.
pub fn disjunction(facts: &Facts, open: &[Atom], goal: &Atom) -> Option<Proof> {
    let mut possible = goal.operands();
    possible.retain(|alternative| truth_of_all(facts, alternative) != Truth::False);
    let by_alternative = |facts: &Facts, that: &[Atom]| through(facts, open, that, Proof::Compare);
    match possible[..] {
        [] => return solve(facts, open, &[falsehood()]),
        [only] => return by_alternative(facts, only),
        _ => {}
    }
    let points = samples(facts, goal);
    if points.refute(facts, goal) {
        return None;
    }
    let seems_enough = |alternative: &&[Atom]| {
        !points.0.is_empty() && !alternative.iter().any(|atom| points.refute(facts, atom))
    };
    if let Some(likely) = possible.iter().copied().find(seems_enough)
        && let Some(proof) = facts.share(2, |facts| by_alternative(facts, likely))
    {
        return Some(proof);
    }
    let easiest = possible.into_iter().min_by_key(|that| difficulty(facts, &points, that))?;
    let fails = assuming(facts, open, &[Atom::Not(easiest.to_vec())], std::slice::from_ref(goal))?;
    Some(whether(easiest, Proof::Compare, fails))
}

/// An alternative that is simple and defined is better denied than proved, and so is an equation
/// that holds at no sample.
fn difficulty(facts: &Facts, points: &Samples, alternative: &[Atom]) -> (bool, bool, u64) {
    let sides = || alternative.iter().flat_map(Atom::expressions);
    let is_thin = matches!(alternative, [atom @ Atom::Compare(_, Relation::Equal, _)]
        if points.0.iter().all(|point| point.truth(atom) == Truth::False));
    (sides().any(|side| facts.range(side).is_err()), !is_thin, sides().map(size).sum())
}
