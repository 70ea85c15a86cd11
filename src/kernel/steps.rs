//! The proof steps: one function for each, named after it.
//! Each returns `Ok` only if every atom of the goal holds wherever the facts do.

use super::calculus::{mean_value, monotone};
use super::iterate::iterate;
use super::replay::replay;
use super::{Facts, Failure, theorems};
use crate::certificate::{Lemma, Proof, Table, Term};
use crate::exact::{Atom, Decimal, Expr, Name, Relation};
use crate::limits;

pub type Shown = Result<(), Failure>;

pub fn prove(facts: &Facts, goal: &[Atom], proof: &Proof) -> Shown {
    let shown = match proof {
        _ if !facts.work.spend(1 + goal.len() as u64 / 8) => Err(Failure::NoEvidence),
        _ if facts.atoms().len() > limits::FACTS => Err(Failure::Limit("facts in one proof", limits::FACTS as u64)),
        Proof::Compare => goal.iter().try_for_each(|atom| facts.require(atom)),
        Proof::Cite { theorem, with } => cite(facts, goal, theorem, with.as_ref().unwrap_or(&Table::default())),
        Proof::Have { lemmas, then } => have(facts, goal, lemmas, then),
        Proof::Cases { left, right, less, equal, greater } => cases(facts, goal, left, right, [less, equal, greater]),
        Proof::Split { term, at, parts } => split(facts, goal, term, at, parts),
        Proof::Absurd(fact) => absurd(facts, fact),
        Proof::Combine(terms) => combine(facts, goal, terms),
        Proof::Monotone { anchor, derivative, slope, start } => monotone(facts, goal, anchor, derivative, slope, start),
        Proof::MeanValue(centre) => mean_value(facts, goal, centre),
        Proof::Iterate { cuts } => iterate(facts, goal, cuts),
        Proof::Replay => replay(facts, goal),
    };
    // Whatever failed once the work had run out might have passed with more.
    shown.map_err(|failure| if facts.work.is_spent() { Failure::Limit("work", limits::WORK) } else { failure })
}

fn cite(facts: &Facts, goal: &[Atom], name: &str, with: &Table<Name, Expr>) -> Shown {
    let refuse = |why| Failure::bad_step("cite", why);
    let theorem = theorems::named(name).ok_or_else(|| refuse(format!("names {name:.40?}, which is no theorem")))?;
    if let Some((name, _)) = with.0.iter().find(|(name, _)| !matches!(name, Name::Free(_))) {
        return Err(refuse(format!("may not replace {name}")));
    }
    let instance = |atom: &Atom| atom.map(&|expr| expr.substitute(&|name| with.get(name).cloned()));
    let conclusion: Vec<_> = theorem.statement.conclusion.iter().map(instance).collect();
    if let Some(atom) = goal.iter().find(|atom| !conclusion.contains(atom)) {
        return Err(refuse(format!(
            "names the theorem {name} ({}), which does not conclude {atom}",
            theorem.statement
        )));
    }
    let mut hypotheses = theorem.statement.hypotheses.iter();
    hypotheses.try_for_each(|atom| facts.require(&instance(atom))).map_err(|failure| failure.needed_by(theorem.name))
}

fn have(facts: &Facts, goal: &[Atom], lemmas: &[Lemma], then: &Proof) -> Shown {
    let mut facts = facts.with([]);
    for Lemma { that, by } in lemmas {
        prove(&facts, &that.0, by)?;
        facts.extend(that.0.iter().cloned());
    }
    prove(&facts, goal, then)
}

fn cases(facts: &Facts, goal: &[Atom], left: &Expr, right: &Expr, proofs: [&Proof; 3]) -> Shown {
    facts.require_defined(left)?;
    facts.require_defined(right)?;
    let mut cases = [Relation::Less, Relation::Equal, Relation::Greater].into_iter().zip(proofs);
    cases.try_for_each(|(relation, proof)| prove(&facts.with([Atom::compare(left, relation, right)]), goal, proof))
}

/// The parts cover the line whatever the order of the cuts: a point lies in the one before the first cut that it does not exceed.
fn split(facts: &Facts, goal: &[Atom], term: &Expr, at: &[Decimal], parts: &[Proof]) -> Shown {
    if parts.len() != at.len() + 1 {
        return Err(Failure::bad_step("split", format!("has {} cuts but {} parts", at.len(), parts.len())));
    }
    facts.require_defined(term)?;
    parts.iter().enumerate().try_for_each(|(i, proof)| {
        let above = i.checked_sub(1).map(|i| Atom::compare(at[i].clone(), Relation::AtMost, term));
        let below = at.get(i).map(|cut| Atom::compare(term, Relation::AtMost, cut.clone()));
        prove(&facts.with(above.into_iter().chain(below)), goal, proof)
    })
}

fn absurd(facts: &Facts, fact: &Atom) -> Shown {
    let refusal = || Failure::bad_step("absurd", format!("needs {fact} to be a fact that the facts contradict"));
    facts.contradicts(fact).then_some(()).ok_or_else(refusal)
}

/// The gap of a goal that is one comparison, once its sides are shown to be defined.
pub(super) fn goal_gap(step: &str, facts: &Facts, goal: &[Atom]) -> Result<(Expr, Relation), Failure> {
    let refusal = || Failure::bad_step(step, "needs a goal that is one comparison, other than !=");
    let [atom] = goal else { return Err(refusal()) };
    let gap = atom.gap().ok_or_else(refusal)?;
    atom.expressions().into_iter().try_for_each(|side| facts.require_defined(side))?;
    Ok(gap)
}

/// The goal's gap is a sum of terms that are 0, or at least 0, and the first positive if need be.
fn combine(facts: &Facts, goal: &[Atom], terms: &[Term]) -> Shown {
    let refuse = |why| Failure::bad_step("combine", why);
    let (mut rest, wanted) = goal_gap("combine", facts, goal)?;
    if terms.len() > limits::NESTING {
        return Err(Failure::Limit("terms in one `combine`", limits::NESTING as u64));
    }
    if wanted == Relation::Greater && terms.is_empty() {
        return Err(refuse("needs a strict first fact for a strict goal".into()));
    }
    for (index, Term { fact, times }) in terms.iter().enumerate() {
        let (gap, known) = fact.gap().ok_or_else(|| refuse(format!("cannot use {fact}")))?;
        facts.require(fact)?;
        match (wanted, known, index) {
            (Relation::Greater, Relation::Greater, 0) => facts.require(&Atom::compare(times, Relation::Greater, 0))?,
            (Relation::Greater, _, 0) => return Err(refuse("needs a strict first fact for a strict goal".into())),
            (_, Relation::Equal, _) => facts.require_defined(times)?,
            (Relation::Equal, _, _) => return Err(refuse(format!("cannot use {fact} for an equation"))),
            _ => facts.require(&Atom::compare(times, Relation::AtLeast, 0))?,
        }
        rest = rest - times.clone() * gap;
    }
    let mut rungs = facts.rungs([&rest, &rest]).into_iter().take(2);
    let vanishes = rungs.any(|bits| facts.at(bits).exact(&rest).is_some_and(|rest| rest == 0));
    vanishes.then_some(()).ok_or_else(|| refuse(format!("needs {rest} to have the normal form 0")))
}
