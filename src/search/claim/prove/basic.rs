//! The cheap ways to show a comparison, which all the methods use for their side conditions.

use super::domain::defined;
use super::linear::{absurdity, falsehood, linear, plainly};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Relation};
use crate::search::claim::context::{Chain, Tactic, Trial, cases, coarsely};
use crate::search::claim::numeric::sample::Samples;

/// Shows any goal from facts that no point meets, without subdividing.
pub fn absurd(facts: &Facts) -> Option<Proof> {
    false_fact(facts).or_else(|| linear(facts, &falsehood()).map(absurdity))
}

pub fn false_fact(facts: &Facts) -> Option<Proof> {
    let mut stated = facts.atoms().iter().rev();
    coarsely(facts, &[], |facts| stated.find(|fact| facts.contradicts(fact)).cloned())
        .map(Proof::Absurd)
}

/// Shows a comparison that is linear in the facts and the enclosures. It is cheap also when it
/// fails.
pub fn plain(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if facts.holds(goal) {
        return Some(Proof::Compare);
    }
    match goal {
        Atom::Compare(_, Relation::Unequal, _) => None,
        _ => by_inequalities(facts, goal, &plain, &plainly),
    }
}

/// Reduces `=` and `!=` to inequalities for `again`, and hands an inequality to `tactic`.
pub fn by_inequalities(facts: &Facts, goal: &Atom, again: Tactic, tactic: Tactic) -> Option<Proof> {
    let Atom::Compare(a, relation, b) = goal else { return None };
    let through = |facts: &Facts, relations: &[Relation]| {
        let mut chain = Chain::new(facts);
        relations
            .iter()
            .try_for_each(|&relation| chain.show(&Atom::compare(a, relation, b), again))?;
        Some(chain.close(&[], Proof::Compare))
    };
    match relation {
        Relation::Equal => {
            let chain = defined(facts, [a, b], again);
            let compared = chain.filter(|chain| !chain.is_empty() && chain.facts.holds(goal));
            let compared = compared.map(|chain| chain.close(&[], Proof::Compare));
            compared.or_else(|| through(facts, &[Relation::AtMost, Relation::AtLeast]))
        }
        Relation::Unequal => {
            let seen = Samples::new(facts, goal).signs(facts, &(a.clone() - b));
            let mut sides = [Relation::Less, Relation::Greater]
                .into_iter()
                .filter(|side| seen.within(side.signs()));
            sides.find_map(|side| facts.share(2, |facts| through(facts, &[side]))).or_else(|| {
                defined(facts, [a, b], again)?.conclude(goal, &|facts, _| {
                    cases(facts, a, b, |facts, relation| match relation {
                        Relation::Equal => again(facts, &falsehood()).map(absurdity),
                        _ => Some(Proof::Compare),
                    })
                })
            })
        }
        _ => tactic(facts, goal),
    }
}

/// Shows `simpler`, and from it the goal by `step`. The step is tried first, since it is the
/// cheaper.
pub fn through(
    facts: &Facts,
    goal: &Atom,
    simpler: &Atom,
    step: Proof,
    tactic: Tactic,
) -> Option<Proof> {
    let step = facts.with([simpler.clone()]).accept(goal, step)?;
    let mut chain = Chain::new(facts);
    chain.need(simpler, tactic)?;
    Some(chain.close(&[], step))
}
