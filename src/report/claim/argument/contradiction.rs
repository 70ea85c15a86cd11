//! Why a case is impossible: the facts that exclude each other, or the outcome that it would have.

use super::atoms::{is_worded, states};
use super::goal::Rest;
use super::place::ProofPlace;
use crate::checker::format::{Proof, theorems};
use crate::checker::language::{Atom, Relation};
use crate::checker::{Facts, Work};
use crate::report::claim::summary::topic;
use crate::report::document::{Step, Text, text};
use crate::report::phrases::listed;

/// The most facts that are searched for those that another contradicts.
const SUSPECTS: usize = 32;
/// The work that goes into finding several such facts.
const WORK: u64 = 20_000;

impl ProofPlace<'_> {
    /// A clause on why `fact` cannot hold, to follow these `steps`.
    pub fn contradiction(&self, steps: &[Step], fact: &Atom) -> Option<Text> {
        let stated = |atoms: &[Atom]| {
            let atoms: Vec<_> = atoms.iter().map(|atom| self.without_not(atom)).collect();
            let opening = if atoms.iter().any(is_worded) { "the fact that " } else { "" };
            Some(Text::from(opening) + self.premises(&atoms)?)
        };
        let is_last = |atoms: &[Atom]| !steps.is_empty() && self.last_said == atoms;
        let own = std::slice::from_ref(fact);
        Some(match self.opposed_to(fact).as_deref() {
            Some([]) => text!("{} is impossible", stated(own)?),
            Some(others) if is_last(own) => text!("this contradicts {}", stated(others)?),
            Some(others) if is_last(others) => text!("this contradicts {}", stated(own)?),
            Some(other @ [_]) => text!("{} contradicts {}", stated(other)?, stated(own)?),
            Some(others) => text!("{} cannot hold together with {}", stated(own)?, stated(others)?),
            None => text!("{} cannot hold under the hypotheses and the steps above", stated(own)?),
        })
    }

    /// Some facts that rule `fact` out, with none to spare. If it is false by itself there are none.
    fn opposed_to(&self, fact: &Atom) -> Option<Vec<Atom>> {
        let are_enough = |facts: &Facts, others: &[Atom]| {
            facts.restarted().with(others.iter().chain([fact]).cloned()).contradicts(fact)
        };
        if are_enough(&self.facts, &[]) {
            return Some(Vec::new());
        }
        let latest = self.facts.atoms().iter().rev().filter(|other| *other != fact);
        let mut others: Vec<_> = latest.take(SUSPECTS).cloned().collect();
        if let Some(one) = others.chunks(1).find(|one| are_enough(&self.facts, one)) {
            return Some(one.to_vec());
        }
        others.reverse();
        let work = Work::limited(self.facts.work.effort, WORK);
        let facts = self.facts.metered_by(&work);
        let is_found = are_enough(&facts, &others);
        for index in (0..others.len()).rev().filter(|_| is_found) {
            let other = others.remove(index);
            if !are_enough(&facts, &others) {
                others.insert(index, other);
            }
        }
        self.facts.work.spend(WORK - work.left());
        is_found.then_some(others)
    }

    /// The reason for a comparison, if `proof` shows that each other order of its sides gives an
    /// outcome that one fact excludes.
    pub fn by_outcome(&self, goal: &[Atom], proof: &Proof) -> Option<Text> {
        let Proof::Cases { left, right, less, equal, greater } = proof else { return None };
        let orders =
            [(Relation::Less, less), (Relation::Equal, equal), (Relation::Greater, greater)];
        let mut excluded: Vec<(Relation, &Atom)> = Vec::new();
        let mut grounds = None;
        for (relation, proof) in orders {
            let case = [Atom::compare(left, relation, right)];
            if **proof == Proof::Compare && goal.iter().all(|atom| states(&case, atom)) {
                continue;
            }
            let (outcome, subject, fact) = excluded_outcome(proof)?;
            let pair = self.facts.restarted().with([outcome.clone(), fact.clone()]);
            if !pair.contradicts(fact) || grounds.get_or_insert((fact, subject)).0 != fact {
                return None;
            }
            match excluded.iter_mut().find(|(_, other)| *other == outcome) {
                Some((other, _)) => *other = Relation::of(other.signs() | relation.signs())?,
                None => excluded.push((relation, outcome)),
            }
        }
        let (fact, subject) = grounds?;
        let clause = |(relation, outcome): (Relation, &Atom)| {
            let case = [Atom::compare(left, relation, right)];
            let gives = if is_worded(outcome) { "would mean that" } else { "would give" };
            let outcome = self.in_case(&case).asserted(std::slice::from_ref(outcome))?;
            Some(text!("{} {} {}", self.case(&case)?, gives, outcome))
        };
        let clauses = listed(excluded.into_iter().map(clause).collect::<Option<_>>()?);
        let fact = self.stated(&[self.without_not(fact)])?;
        Some(text!("since {}, whereas {} by the theorem on {}", fact, clauses, subject))
    }
}

/// For a proof that only cites an outcome and finds a fact false: that outcome, the topic of the
/// theorem, and the fact.
fn excluded_outcome(proof: &Proof) -> Option<(&Atom, &'static str, &Atom)> {
    let Rest { lemmas, then: Proof::Absurd(fact) } = Rest::of(proof) else { return None };
    let [lemma] = lemmas[..] else { return None };
    let ([outcome @ Atom::Is(..)], Proof::Cite { theorem, .. }) = (&lemma.that.0[..], &lemma.by)
    else {
        return None;
    };
    Some((outcome, topic(&theorems::named(theorem)?.statement), fact))
}
