//! Reduces any statement to ordinary comparisons under ordinary facts.
//!
//! A fact that is not ordinary is *open* until the facts after it say all that it does. At each
//! place in a proof the open facts first give what follows with no choice. Then samples say whether
//! the goal needs one of those that are left, and the proof splits on that one alone.

mod comparisons;
mod conclusions;
mod domains;
mod general;
mod hypotheses;
mod outcomes;

use super::context::{Chain, Trial, coarsely};
use super::general::plays;
use super::numeric::rough::RoughPoint;
use super::numeric::sample::Samples;
use super::ordinary::{is_direct, is_ordinary, only};
use super::prove::{self, falsehood};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Conjunction};
use crate::checker::{Facts, Truth};

/// Shows all the atoms of `goal`.
pub fn formula(facts: &Facts, goal: &[Atom]) -> Option<Proof> {
    if facts.atoms().iter().all(is_ordinary) && goal.iter().all(is_direct) {
        return prove::conjunction(facts, goal);
    }
    if !plays(facts.atoms().iter().chain(goal)).is_empty() {
        return general::formula(facts, goal);
    }
    solve(facts, facts.atoms(), goal)
}

/// `unused` holds every fact that may be open. A proof of [`falsehood`] ends each of its branches
/// in `absurd`, so it shows any goal.
fn solve(facts: &Facts, unused: &[Atom], goal: &[Atom]) -> Option<Proof> {
    if !facts.work.spend(8) {
        return None;
    }
    if let Some(proof) = at_once(facts, unused, goal) {
        return Some(proof);
    }
    let mut chain = Chain::new(facts);
    let open = hypotheses::unpack(&mut chain, unused, goal);
    let learnt = &chain.facts.atoms()[facts.atoms().len()..];
    let mut then = None;
    if !learnt.is_empty() {
        then = at_once(&chain.facts, &[&open, learnt].concat(), goal);
    }
    let then = then.or_else(|| by_form(&chain.facts, &open, goal))?;
    Some(chain.close(goal, then))
}

/// The same with some more facts.
fn assuming(facts: &Facts, open: &[Atom], more: &[Atom], goal: &[Atom]) -> Option<Proof> {
    solve(&facts.with(more.iter().cloned()), &[open, more].concat(), goal)
}

/// The same where `that` holds, and where it does not.
fn either_way(facts: &Facts, open: &[Atom], that: &[Atom], goal: &[Atom]) -> Option<Proof> {
    let holds = assuming(facts, open, that, goal)?;
    let fails = assuming(facts, open, &[Atom::Not(that.to_vec())], goal)?;
    Some(whether(that, holds, fails))
}

/// By comparing the goal, or by one of `suspects` that comparing finds false.
fn at_once(facts: &Facts, suspects: &[Atom], goal: &[Atom]) -> Option<Proof> {
    if goal != [falsehood()] && goal.iter().all(|atom| facts.holds(atom)) {
        return Some(Proof::Compare);
    }
    let false_fact = |facts: &Facts| suspects.iter().rev().find(|fact| facts.contradicts(fact));
    coarsely(facts, &[], |facts| false_fact(facts).cloned()).map(Proof::Absurd)
}

fn by_form(facts: &Facts, open: &[Atom], goal: &[Atom]) -> Option<Proof> {
    match goal {
        [Atom::Iff(left, right)] => conclusions::equivalence(facts, open, left, right),
        [Atom::Not(denied)] => conclusions::denial(facts, open, denied),
        [_, _, ..] if goal.iter().any(Atom::is_compound) => conclusions::each(facts, open, goal),
        [whole @ Atom::Or(_)] if open.is_empty() => conclusions::disjunction(facts, open, whole),
        _ if open.is_empty() => comparisons::leaves(facts, goal),
        _ => with_open_facts(facts, open, goal),
    }
}

/// Splits on the open fact that rules out most of the samples at which the goal fails.
fn with_open_facts(facts: &Facts, open: &[Atom], goal: &[Atom]) -> Option<Proof> {
    let everything = Atom::Not([goal, open].concat());
    let mut breaches = samples(facts, &everything);
    let price = breaches.0.first().map_or(0, |point| point.price(&everything));
    if !facts.work.spend(2 * price * breaches.0.len() as u64) {
        return None;
    }
    let has_samples = !breaches.0.is_empty();
    breaches.0.retain(|point| point.truth_of_all(goal) == Truth::False);
    if breaches.0.iter().any(|point| point.truth_of_all(open) == Truth::True) {
        return None;
    }
    if !has_samples && let Some(proof) = facts.share(8, comparisons::impossible) {
        return Some(proof);
    }
    if has_samples
        && breaches.0.is_empty()
        && let Some(proof) = facts.share(8, |facts| by_form(facts, &[], goal))
    {
        return Some(proof);
    }
    let spared = |fact: &Atom| {
        let is_spared = |point: &&RoughPoint| point.truth(fact) != Truth::False;
        (breaches.0.iter().filter(is_spared).count(), hypotheses::breadth(fact))
    };
    let chosen = open.iter().min_by_key(|fact| spared(fact))?;
    hypotheses::split(facts, open, chosen, goal)
}

/// Points that meet the facts, apart from the compound ones.
fn samples(facts: &Facts, atom: &Atom) -> Samples {
    Samples::new(&only(facts, |fact| !fact.is_compound()), atom)
}

/// What comparing finds of some atoms together.
pub fn truth_of_all(facts: &Facts, atoms: &[Atom]) -> Truth {
    match Truth::all(atoms.iter().map(|atom| facts.truth(atom))) {
        Truth::Unknown if facts.atoms().contains(&Atom::Not(atoms.to_vec())) => Truth::False,
        truth => truth,
    }
}

pub fn whether(that: &[Atom], holds: Proof, fails: Proof) -> Proof {
    Proof::Whether { that: Conjunction(that.to_vec()), holds: holds.into(), fails: fails.into() }
}
