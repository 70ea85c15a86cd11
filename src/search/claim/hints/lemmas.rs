//! Adds instances of earlier claims to the facts, until the goal follows.

use super::instances::likely_values;
use super::matching::Assignment;
use crate::checker::format::{Entries, Lemma, Proof};
use crate::checker::language::{Atom, Conjunction, Relation};
use crate::checker::{Facts, instance_of};
use crate::search::claim::context::{Chain, Trial, have};
use crate::search::claim::logic;

/// How often the claims are gone through. One's conclusion may be another's hypothesis, or may show
/// at which values another is needed.
const PASSES: usize = 3;
/// The most instances of one claim that a pass adds. More facts slow the search for the goal.
const ADDED: usize = 4;

/// An earlier claim at some values.
#[derive(Clone, PartialEq)]
struct Instance {
    /// Its hypotheses, and then the atoms that say that the values are defined.
    needs: Vec<Atom>,
    conclusion: Vec<Atom>,
    cite: Proof,
}

/// Shows `goal` from the facts, and from the earlier claims that they carry.
pub fn prove_with_claims(facts: &Facts, goal: &[Atom]) -> Option<Proof> {
    if facts.claims.is_empty() {
        return logic::formula(facts, goal);
    }
    let attempt = |chain: &Chain, parts| {
        let then = chain.facts.share(parts, |facts| logic::formula(facts, goal))?;
        Some(chain.clone().close(goal, then))
    };
    let mut chain = Chain::new(facts);
    // Those instances whose hypotheses were not all shown, each the best of its claim.
    let mut conditional: Vec<Instance> = Vec::new();
    for pass in 0..PASSES {
        let candidates: Vec<_> =
            facts.claims.keys().map(|label| instances(&chain.facts, label, goal)).collect();
        let known = chain.facts.atoms().len();
        // The best instance of each claim comes first, and is often all that is needed.
        let mut added = vec![0; candidates.len()];
        for rank in 0..candidates.iter().map(Vec::len).max().unwrap_or(0) {
            let before = chain.facts.atoms().len();
            for (list, added) in candidates.iter().zip(&mut added) {
                let Some(instance) = list.get(rank).filter(|_| *added < ADDED) else { continue };
                // The likeliest instances get the most work.
                if add(&mut chain, instance, 3 + 2 * rank as u64) {
                    *added += 1;
                } else if pass == 0 && rank == 0 {
                    conditional.push(instance.clone());
                }
            }
            if chain.facts.atoms().len() > before
                && let Some(proof) = attempt(&chain, 6)
            {
                return Some(proof);
            }
        }
        if chain.facts.atoms().len() == known {
            break;
        }
    }
    if !conditional.is_empty() {
        let mut by_cases = chain.clone();
        conditional.iter().for_each(|instance| add_conditionally(&mut by_cases, instance));
        if let Some(proof) = attempt(&by_cases, 2) {
            return Some(proof);
        }
    }
    attempt(&chain, 1)
}

/// The instances of the claim with this label that may help with `goal`, the likeliest first.
fn instances(facts: &Facts, label: &str, goal: &[Atom]) -> Vec<Instance> {
    let claim = &facts.claims[label];
    let at = |values: Assignment| {
        let changed = values.into_iter().filter(|(name, value)| *value != name.clone().into());
        let with = Entries(changed.collect());
        let statement = instance_of("cite", claim, &with, facts.work).ok()?;
        let defined = with.0.iter().map(|(_, value)| Atom::compare(value, Relation::Equal, value));
        let needs = statement.hypotheses.into_iter().chain(defined).collect();
        let with = if with.0.is_empty() { None } else { Some(with) };
        let cite = Proof::Cite { theorem: label.to_owned().into(), with };
        Some(Instance { needs, conclusion: statement.conclusion, cite })
    };
    let mut instances = Vec::new();
    for instance in likely_values(facts, claim, goal).into_iter().filter_map(at) {
        if !instances.contains(&instance) {
            instances.push(instance);
        }
    }
    instances
}

/// Makes sure that comparing finds `atom` true, with one part in `parts` of the work.
fn need(chain: &mut Chain, atom: &Atom, parts: u64) -> bool {
    let by_every_means = |facts: &Facts, atom: &Atom| {
        facts.share(parts, |facts| logic::formula(facts, std::slice::from_ref(atom)))
    };
    chain.need(atom, &by_every_means).is_some()
}

/// Adds the conclusion of an instance, if that is new and the hypotheses can be shown.
fn add(chain: &mut Chain, instance: &Instance, parts: u64) -> bool {
    if instance.conclusion.iter().all(|atom| chain.facts.atoms().contains(atom)) {
        return false;
    }
    let mut longer = chain.clone();
    if !instance.needs.iter().all(|atom| need(&mut longer, atom, parts)) {
        return false;
    }
    longer.add(instance.conclusion.iter().cloned(), instance.cite.clone());
    *chain = longer;
    true
}

/// Adds "not(H) or C", where H is what cannot be shown of the hypotheses, and C is the conclusion.
/// That serves a proof by cases, of which the instance settles one.
fn add_conditionally(chain: &mut Chain, Instance { needs, conclusion, cite }: &Instance) {
    let open: Vec<_> = needs.iter().filter(|atom| !need(chain, atom, 12)).cloned().collect();
    if open.is_empty() {
        return;
    }
    let cited = Lemma { that: Conjunction(conclusion.clone()), by: cite.clone() };
    let either = Atom::Or(vec![vec![Atom::Not(open.clone())], conclusion.clone()]);
    let proof = Proof::Whether {
        that: Conjunction(open),
        holds: Box::new(have(vec![cited], Proof::Compare)),
        fails: Box::new(Proof::Compare),
    };
    if let Some(proof) = chain.facts.accept(&either, proof) {
        chain.add([either], proof);
    }
}
