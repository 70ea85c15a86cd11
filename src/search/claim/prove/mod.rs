//! Looks for a proof. Each file is one family of tactics, and this one says in which order they are
//! tried.
//!
//! A tactic returns a proof that the checker should accept under the facts that it was given, or
//! nothing.

mod cite;
mod domain;
mod elimination;
mod hypotheses;
mod linear;
mod outcome;
mod pave;
mod rewrite;
mod roots;
mod shape;
mod slope;
mod squares;
pub mod tidy;

pub use cite::{cite_for, rootless};
pub use linear::{absurdity, falsehood};
pub use roots::{bracket, open_roots};

use super::context::{Chain, Tactic, Trial, cases, coarsely, variables};
use super::numeric::sample::Samples;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Name, Relation};
use crate::checker::{Facts, Truth};

/// How many rewritings and derivatives may be stacked on one goal.
const DEPTH: u32 = 9;

/// Shows each atom of `goal` in turn.
pub fn conjunction(facts: &Facts, goal: &[Atom]) -> Option<Proof> {
    let seems_empty = Samples::new(facts, &falsehood()).0.is_empty();
    if let Some(proof) = seems_empty.then(|| facts.share(4, absurd)).flatten() {
        return Some(proof);
    }
    let directly = |facts: &Facts| {
        let mut chain = Chain::new(facts);
        hypotheses::name_threshold(&mut chain);
        for atom in goal {
            if !chain.facts.holds(atom) {
                cite_for(&mut chain, atom).or_else(|| chain.show(atom, &atom_of_claim))?;
            }
        }
        Some(chain.close(goal, Proof::Compare))
    };
    let Some((a, b)) = hypotheses::alternatives(facts) else { return directly(facts) };
    let branch = |facts: &Facts, _| false_fact(facts).or_else(|| conjunction(facts, goal));
    facts
        .share(8, directly)
        .or_else(|| facts.share(2, |facts| cases(facts, &a, &b, branch)))
        .or_else(|| directly(facts))
}

/// Shows one atom by every means.
pub fn atom_of_claim(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    hypotheses::isolate(&mut chain);
    chain.conclude(goal, &|facts, goal| match goal {
        Atom::Compare(..) => comparison(facts, goal),
        _ => outcome::outcome(facts, goal, &comparison),
    })
}

fn comparison(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if !shape::applies(facts, goal) {
        return show(facts, goal, DEPTH);
    }
    if facts.holds(goal) {
        return Some(Proof::Compare);
    }
    (!Samples::new(facts, goal).refute(facts, goal)).then_some(())?;
    let is_bounded =
        |x: &Name| facts.range(&x.clone().into()).is_ok_and(|range| range.width().is_finite());
    let on_box = || {
        variables([goal])
            .iter()
            .all(is_bounded)
            .then(|| facts.share(2, |facts| shape::shape(facts, goal, &pave::on_box)))?
    };
    let analytic = |facts: &Facts, goal: &Atom| show(facts, goal, DEPTH);
    on_box()
        .or_else(|| facts.share(2, |facts| shape::shape(facts, goal, &piecewise)))
        .or_else(|| facts.share(3, |facts| shape::shape(facts, goal, &quick)))
        .or_else(|| shape::shape(facts, goal, &analytic))
}

/// Shows any goal from facts that no point meets, without subdividing.
fn absurd(facts: &Facts) -> Option<Proof> {
    false_fact(facts).or_else(|| linear::linear(facts, &falsehood()).map(linear::absurdity))
}

fn false_fact(facts: &Facts) -> Option<Proof> {
    let mut stated = facts.atoms().iter().rev();
    coarsely(facts, &[], |facts| stated.find(|fact| facts.contradicts(fact)).cloned())
        .map(Proof::Absurd)
}

/// Shows a comparison that is linear in the facts and the enclosures. It is cheap also when it
/// fails.
fn plain(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if facts.holds(goal) {
        return Some(Proof::Compare);
    }
    match goal {
        Atom::Compare(_, Relation::Unequal, _) => None,
        _ => by_inequalities(facts, goal, &plain, &linear::plainly),
    }
}

/// The same on each piece of `abs`, `min` and `max`.
fn piecewise(facts: &Facts, goal: &Atom) -> Option<Proof> {
    plain(facts, goal).or_else(|| rewrite::without_corner(facts, goal, &piecewise))
}

/// Shows a comparison from the facts by algebra alone.
fn quick(facts: &Facts, goal: &Atom) -> Option<Proof> {
    match facts.truth(goal) {
        Truth::True => Some(Proof::Compare),
        Truth::False => absurd(facts),
        Truth::Unknown => by_inequalities(facts, goal, &quick, &|facts, goal| {
            let Some(chain) = domain::defined(facts, goal.expressions(), &quick) else {
                return absurd(facts);
            };
            chain.conclude(goal, &|facts, goal| {
                let proof = linear::linear(facts, goal).or_else(|| false_fact(facts));
                proof.or_else(|| rewrite::without_corner(facts, goal, &quick))
            })
        }),
    }
}

/// Reduces `=` and `!=` to inequalities for `again`, and hands an inequality to `tactic`.
fn by_inequalities(facts: &Facts, goal: &Atom, again: Tactic, tactic: Tactic) -> Option<Proof> {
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
            let chain = domain::defined(facts, [a, b], again);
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
                domain::defined(facts, [a, b], again)?.conclude(goal, &|facts, _| {
                    cases(facts, a, b, |facts, relation| match relation {
                        Relation::Equal => again(facts, &falsehood()).map(linear::absurdity),
                        _ => Some(Proof::Compare),
                    })
                })
            })
        }
        _ => tactic(facts, goal),
    }
}

/// Shows a comparison by algebra, calculus and subdivision. It knows nothing of the game.
fn show(facts: &Facts, goal: &Atom, depth: u32) -> Option<Proof> {
    if facts.holds(goal) {
        return Some(Proof::Compare);
    }
    let depth = depth.checked_sub(1).filter(|_| !facts.work.is_spent())?;
    let samples = Samples::new(facts, goal);
    if samples.refute(facts, goal) {
        return None;
    }
    if let Some(proof) = samples.0.is_empty().then(|| absurd(facts)).flatten() {
        return Some(proof);
    }
    let again = |facts: &Facts, goal: &Atom| show(facts, goal, depth);
    let inequality = |facts: &Facts, goal: &Atom| {
        if facts.holds(goal) {
            return Some(Proof::Compare);
        }
        (facts.share(2, |facts| rewrite::without_corner(facts, goal, &piecewise)))
            .or_else(|| facts.share(3, |facts| linear::linear(facts, goal)))
            .or_else(|| facts.share(4, |facts| squares::squares(facts, goal)))
            .or_else(|| facts.share(2, |facts| rewrite::without_root(facts, goal, &again)))
            .or_else(|| facts.share(2, |facts| rewrite::without_corner(facts, goal, &again)))
            .or_else(|| rewrite::without_definitions(facts, goal, &again))
            .or_else(|| facts.share(2, |facts| rewrite::at_bound(facts, goal, &again)))
            .or_else(|| facts.share(4, |facts| rewrite::factor(facts, goal, &again)))
            .or_else(|| facts.share(4, |facts| rewrite::product(facts, goal, &samples, &again)))
            .or_else(|| pave::pave(facts, goal, depth))
    };
    by_inequalities(facts, goal, &again, &|facts, goal| match domain::defined(
        facts,
        goal.expressions(),
        &again,
    ) {
        Some(chain) => chain.conclude(goal, &inequality),
        None => pave::pave(facts, goal, depth),
    })
}
