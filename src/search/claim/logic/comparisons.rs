//! Goals with nothing compound in them, under facts of which none is open.

use super::{domains, samples, solve};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::Atom;
use crate::search::claim::context::{Chain, Trial, cases};
use crate::search::claim::ordinary::{self, is_ordinary};
use crate::search::claim::prove::falsehood;
use crate::search::claim::quantities;

pub fn leaves(facts: &Facts, goal: &[Atom]) -> Option<Proof> {
    let whole = Atom::Not(goal.to_vec());
    let points = samples(facts, &whole);
    if goal.iter().any(|atom| points.refute(facts, atom)) {
        return None;
    }
    let unknown = quantities::undescribed(facts, goal);
    let question = unknown.iter().find_map(|part| domains::about(facts, part));
    if goal == [falsehood()] && question.is_none() {
        return impossible(facts);
    }
    // With a question open, the cases are likely to show what is impossible.
    let parts = if question.is_some() { 16 } else { 2 };
    if points.0.is_empty()
        && let Some(proof) = facts.share(parts, impossible)
    {
        return Some(proof);
    }
    if let Some(question) = question {
        let is_needless = goal != [falsehood()] && goal.iter().all(is_ordinary);
        let without = is_needless.then(|| facts.share(8, |facts| each(facts, goal))).flatten();
        return without.or_else(|| domains::answer(facts, &[], &question, goal));
    }
    each(facts, goal)
}

/// Shows any goal, if no point meets the facts that are not compound.
pub fn impossible(facts: &Facts) -> Option<Proof> {
    ordinary::impossible(facts).or_else(|| quantities::impossible(facts))
}

fn each(facts: &Facts, goal: &[Atom]) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    for atom in goal {
        chain.need(atom, &|facts, atom| match atom {
            Atom::Is(..) | Atom::IsNot(..) => ordinary::show(facts, atom),
            _ => comparison(facts, atom),
        })?;
    }
    Some(chain.close(goal, Proof::Compare))
}

fn comparison(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if !quantities::has_turn(facts) {
        return quantities::comparison(facts, goal);
    }
    facts
        .all_but(3, |facts| quantities::comparison(facts, goal))
        .or_else(|| indirectly(facts, goal))
}

/// Shows that the goal cannot fail. That is how a last turn among the facts bounds λ: the recurrence
/// only leads the other way.
fn indirectly(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let Atom::Compare(a, relation, b) = goal else { return None };
    cases(facts, a, b, |facts, order| {
        if order.signs().within(relation.signs()) {
            return Some(Proof::Compare);
        }
        solve(facts, &[Atom::compare(a, order, b)], &[falsehood()])
    })
}
