//! Sums that are compared term by term.
//!
//! Each order between two terms that the samples show is a guess. If the goal is a linear
//! combination of the facts and some guesses, those are proved, and each has just two terms.

use super::Prover;
use super::basic::plain;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Relation, Signs};
use crate::search::claim::algebra::{Factors, Monomial, Poly};
use crate::search::claim::context::{Chain, Trial};
use crate::search::claim::numeric::sample::Samples;

/// The most terms that are compared in pairs.
const TERMS: usize = 8;
/// The most guesses that may turn out not to be provable.
const FAILURES: usize = 3;

impl Prover {
    pub(super) fn term_by_term(
        self,
        facts: &Facts,
        goal: &Atom,
        samples: &Samples,
    ) -> Option<Proof> {
        let mut guesses = guesses(facts, goal, samples)?;
        let mut chain = Chain::new(facts);
        for _ in 0..=FAILURES {
            let proof = plain(&chain.facts.with(guesses.iter().cloned()), goal)?;
            let Proof::Combine(summands) = &proof else { return None };
            let used = summands.iter().map(|summand| &summand.fact);
            let used: Vec<_> = used.filter(|fact| guesses.contains(fact)).cloned().collect();
            let tactic = |facts: &Facts, goal: &Atom| {
                facts.share(2, |facts| self.shallow().show(facts, goal))
            };
            match used.iter().find(|guess| chain.show(guess, &tactic).is_none()) {
                Some(unproved) => guesses.retain(|guess| guess != unproved),
                None => return chain.conclude(goal, &plain),
            }
        }
        None
    }
}

/// That a term which is added is at least one which is taken away, where 1 counts as either.
fn guesses(facts: &Facts, goal: &Atom, samples: &Samples) -> Option<Vec<Atom>> {
    let (gap, wanted) = goal.gap()?;
    let mut algebra = Factors::new(facts);
    let poly = algebra.read(&gap)?;
    if poly.0.len() > TERMS || samples.0.is_empty() {
        return None;
    }
    let (added, taken) = poly.partition(|_, c| *c > 0);
    let with_one = |side: &Poly| {
        let mut terms: Vec<_> = side.0.iter().map(|(m, c)| (m.clone(), c.clone().abs())).collect();
        terms.push((Monomial::default(), 1.into()));
        terms
    };
    let mut guesses = Vec::new();
    for (m, c) in with_one(&added) {
        for (n, d) in with_one(&taken) {
            for (c, d) in [(1.into(), 1.into()), (c.clone(), d)] {
                let (large, small) = (Poly::term(m.clone(), c), Poly::term(n.clone(), d));
                let difference = large.clone().minus(&small);
                if m == n || difference.ratio(&poly).is_some() {
                    continue;
                }
                let (large, small) = (algebra.write(&large), algebra.write(&small));
                let difference = large.clone() - &small;
                if samples.signs(facts, &difference) != Signs::POSITIVE {
                    continue;
                }
                let is_strict = wanted.is_strict() && !samples.touches(facts, &difference);
                let relation = if is_strict { Relation::Greater } else { Relation::AtLeast };
                let guess = Atom::compare(large, relation, small);
                if !guesses.contains(&guess) {
                    guesses.push(guess);
                }
            }
        }
    }
    Some(guesses)
}
