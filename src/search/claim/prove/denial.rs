//! Proof by contradiction: where the goal fails, one hypothesis is shown to fail too.
//!
//! The methods use hypotheses as bounds, and can do little with any other. So such a hypothesis is
//! made the goal.

use super::linear::{absurdity, falsehood};
use super::{Prover, false_fact, plain};
use crate::checker::Facts;
use crate::checker::format::{Entries, Proof};
use crate::checker::language::{Atom, Expr, Relation, Statement};
use crate::search::claim::context::only;
use crate::search::claim::context::{Chain, Tactic, Trial, cases};
use crate::search::claim::numeric::sample::{Samples, is_standing};

/// The most hypotheses that are tried.
const ATTEMPTS: usize = 3;

/// Whether `fact` is a comparison that neither bounds nor defines a variable.
pub fn is_constraint(facts: &Facts, fact: &Atom) -> bool {
    let Atom::Compare(a, relation, b) = fact else { return false };
    let is_bound = |x: &Expr, bound: &Expr| match x {
        Expr::Name(x) if *relation == Relation::Equal => facts.meaning(x).as_ref() == Some(bound),
        Expr::Name(x) => x.is_variable() && facts.meaning(x).is_none() && !bound.depends_on(x),
        _ => false,
    };
    !is_bound(a, b) && !is_bound(b, a) && !facts.is_fixed(&(a.clone() - b))
}

impl Prover {
    /// Shows a comparison from the one hypothesis `fact`, and the bounds among the others.
    pub(super) fn by_denial(self, facts: &Facts, goal: &Atom, fact: &Atom) -> Option<Proof> {
        let Atom::Compare(a, _, b) = goal else { return None };
        cases(facts, a, b, |facts, _| match facts.holds(goal) {
            true => Some(Proof::Compare),
            false => false_fact(facts)
                .or_else(|| self.deny(facts, fact, &|facts, goal| self.show(facts, goal))),
        })
    }

    /// Shows a comparison by denying one of the hypotheses that are no bounds.
    pub(super) fn by_any_denial(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let Atom::Compare(a, _, b) = goal else { return None };
        let constraints = constraints(facts);
        if constraints.is_empty() || !self.may_deny {
            return None;
        }
        self.with_domains(facts, goal)?.conclude(goal, &|facts, goal| {
            cases(facts, a, b, |facts, _| match facts.holds(goal) {
                true => Some(Proof::Compare),
                false => false_fact(facts).or_else(|| self.deny_any(facts, &constraints)),
            })
        })
    }

    /// Shows any goal from facts that no point meets.
    pub(super) fn contradiction(self, facts: &Facts) -> Option<Proof> {
        self.deny_any(facts, &constraints(facts))
    }

    fn deny_any(self, facts: &Facts, hypotheses: &[Atom]) -> Option<Proof> {
        let solved = |facts: &Facts, goal: &Atom| {
            if self.has_new_steps() {
                let mut denying = self;
                denying.may_deny = false;
                return denying.in_standard_form(facts, goal);
            }
            let mut chain = Chain::new(facts);
            self.isolate(&mut chain);
            chain.conclude(goal, &|facts, goal| self.show(facts, goal))
        };
        hypotheses.iter().find_map(|fact| facts.all_but(3, |facts| self.deny(facts, fact, &solved)))
    }

    /// Shows any goal, by showing from the other facts that `fact` is false.
    fn deny(self, facts: &Facts, fact: &Atom, tactic: Tactic) -> Option<Proof> {
        let Atom::Compare(a, relation, b) = fact else { return None };
        let mut without = only(facts, |other| other != fact);
        let mut samples = Samples::new(&without, fact);
        if samples.0.is_empty() {
            // Another hypothesis may say the same in other words.
            without = only(facts, |other| other != fact && !is_constraint(facts, other));
            samples = Samples::new(&without, fact);
        }
        let failing = match relation {
            Relation::Equal => Relation::of(samples.signs(&without, &(a.clone() - b)))?,
            _ => Relation::of(!relation.signs())?,
        };
        let denial = Atom::compare(a, failing, b);
        if samples.0.is_empty() || samples.refute(&without, &denial) {
            return None;
        }
        let by = self.forgetting(facts, without.atoms(), &denial, tactic)?;
        let mut chain = Chain::new(facts);
        chain.add([denial], by);
        chain
            .conclude(&falsehood(), &|facts, goal| false_fact(facts).or_else(|| plain(facts, goal)))
            .map(absurdity)
    }

    /// Shows `goal` from the facts that are `kept`. If the others get in the checker's way, that
    /// becomes a lemma of its own.
    pub(super) fn forgetting(
        self,
        facts: &Facts,
        kept: &[Atom],
        goal: &Atom,
        tactic: Tactic,
    ) -> Option<Proof> {
        let proof = tactic(&only(facts, |fact| kept.contains(fact)), goal)?;
        if let Some(proof) = facts.accept(goal, proof.clone()) {
            return Some(proof);
        }
        let hypotheses = kept.iter().filter(|fact| !is_standing(fact)).cloned().collect();
        let of = Statement { hypotheses, conclusion: vec![goal.clone()] };
        self.has_new_steps().then(|| Proof::Instance {
            of,
            by: Box::new(proof),
            with: Entries::default(),
        })
    }
}

/// The largest of the hypotheses that are no bounds.
fn constraints(facts: &Facts) -> Vec<Atom> {
    let mut found: Vec<_> =
        facts.atoms().iter().filter(|fact| is_constraint(facts, fact)).cloned().collect();
    let nodes = |fact: &Atom| fact.gap().and_then(|(gap, _)| gap.nodes(usize::MAX));
    found.sort_by_cached_key(|fact| std::cmp::Reverse(nodes(fact)));
    found.truncate(ATTEMPTS);
    found
}
