//! Outcomes. Each is decided by where λ lies against L and 1, so a goal about one becomes a
//! comparison.

use super::corners::without_corner;
use super::linear::{absurdity, falsehood};
use super::{absurd, false_fact, piecewise, plain, quick};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Operator, Relation, Subject, Word};
use crate::checker::{Facts, theorems};
use crate::search::claim::context::{Chain, Tactic, cases};
use crate::search::claim::numeric::sample::Samples;

fn by_theorem(facts: &Facts, name: &'static str, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let (mut chain, hypotheses) = (Chain::new(facts), &theorems::named(name)?.statement.hypotheses);
    hypotheses.iter().try_for_each(|atom| chain.need(atom, tactic))?;
    Some(chain.close(std::slice::from_ref(goal), Proof::cite(name)))
}

/// Algebra, in each of the three orders of p and q if need be.
pub fn with_threshold(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if let Some(proof) = plain(facts, goal) {
        return Some(proof);
    }
    (!Samples::new(facts, goal).refute(facts, goal)).then_some(())?;
    // Cases make a plainer proof than logarithms do.
    let is_about_l = goal.expressions().iter().any(|side| side.depends_on(&Name::P));
    let by_cells = |tactic: Tactic| is_about_l.then(|| by_exponents(facts, goal, tactic))?;
    (without_corner(facts, goal, &piecewise))
        .or_else(|| by_cells(&plain))
        .or_else(|| quick(facts, goal))
        .or_else(|| by_cells(&quick))
}

/// Runs `tactic` where the order of p and q is a fact, and so is that of L and 1.
pub fn by_exponents(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    by_order(facts, goal, [&Name::P.into(), &Name::Q.into()], &plain, &|facts, relation| {
        let mut chain = Chain::new(facts);
        chain.cite(threshold_theorem(relation), &[], &plain)?;
        chain.conclude(goal, &|facts, goal| {
            let seems_empty = Samples::new(facts, goal).0.is_empty();
            seems_empty.then(|| absurd(facts)).flatten().or_else(|| tactic(facts, goal))
        })
    })
}

/// The row that compares L with 1, for one of the three orders of p and q.
pub fn threshold_theorem(order: Relation) -> &'static str {
    match order {
        Relation::Less => "threshold_below",
        Relation::Equal => "threshold_on",
        _ => "threshold_above",
    }
}

/// Runs `branch` for each order of `a` and `b` that the facts may allow, with that order as a fact.
pub fn by_order(
    facts: &Facts,
    goal: &Atom,
    [a, b]: [&Expr; 2],
    algebra: Tactic,
    branch: &dyn Fn(&Facts, Relation) -> Option<Proof>,
) -> Option<Proof> {
    let stated = facts
        .about(a)
        .find(|(relation, other)| *other == b && relation.signs().certain().is_some());
    if let Some((relation, _)) = stated {
        return branch(facts, relation);
    }
    let seen = Samples::new(facts, goal).signs(facts, &(a.clone() - b));
    for relation in [Relation::Less, Relation::Greater, Relation::Equal] {
        let (mut chain, order) = (Chain::new(facts), Atom::compare(a, relation, b));
        if seen.within(relation.signs()) && chain.show(&order, algebra).is_some() {
            return chain.conclude(goal, &|facts, _| branch(facts, relation));
        }
    }
    cases(facts, a, b, |facts, relation| {
        let is_met = relation != Relation::Equal && relation.signs().within(seen);
        let absurd = || false_fact(facts).or_else(|| algebra(facts, &falsehood()).map(absurdity));
        (!is_met).then(absurd).flatten().or_else(|| branch(facts, relation))
    })
}

/// Shows `optimal = alice` or the like, with `tactic` for the comparisons.
pub fn outcome(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    (!Samples::new(facts, goal).refute(facts, goal)).then_some(())?;
    let tactic =
        |facts: &Facts, goal: &Atom| with_threshold(facts, goal).or_else(|| tactic(facts, goal));
    let (subject, word) = match goal {
        Atom::Is(subject, word) => {
            return by_theorem(facts, outcome_theorem(*subject, *word)?, goal, &tactic);
        }
        Atom::IsNot(subject, word) => (*subject, *word),
        _ => return None,
    };
    // Each region has its own outcome, and the one with the outcome that is denied must be empty.
    let region = |facts: &Facts, found: Word| {
        let mut chain = Chain::new(facts);
        if found == word {
            return absurd(facts).or_else(|| tactic(facts, &falsehood()).map(absurdity));
        }
        chain.cite(outcome_theorem(subject, found)?, &[], &quick)?;
        Some(chain.close(&[], Proof::Compare))
    };
    let lambda = Expr::from(Name::Lambda);
    let [lower, upper] = band(subject);
    let mut chain = Chain::new(facts);
    let mut show =
        |relation, edge: &Expr| chain.show(&Atom::compare(&lambda, relation, edge), &tactic);
    match (subject, word) {
        (_, Word::Alice) => show(Relation::AtMost, &upper)?,
        (_, Word::Bazza) => show(Relation::AtLeast, &lower)?,
        (Subject::Optimal, _) => show(Relation::Unequal, &upper)?,
        _ => show(Relation::Less, &lower)
            .or_else(|| show(Relation::Greater, &upper))
            .unwrap_or_default(),
    }
    chain.conclude(goal, &|facts, _| {
        by_order(facts, goal, [&lambda, &upper], &plain, &|facts, relation| match (
            relation, subject,
        ) {
            (Relation::Greater, _) => region(facts, Word::Alice),
            (Relation::Equal, _) => region(facts, Word::Draw),
            (_, Subject::Optimal) => region(facts, Word::Bazza),
            _ => by_order(facts, goal, [&lambda, &lower], &plain, &|facts, relation| {
                region(facts, if relation == Relation::Less { Word::Bazza } else { Word::Draw })
            }),
        })
    })
}

/// The least and the greatest λ at which this way of playing is a draw.
pub fn band(play: Subject) -> [Expr; 2] {
    [Operator::Min, Operator::Max].map(|edge| match play {
        Subject::Optimal => Name::L.into(),
        _ => Expr::from(1).binary(edge, Name::L),
    })
}

/// The row that says where a subject has this answer.
pub fn outcome_theorem(subject: Subject, word: Word) -> Option<&'static str> {
    let goal = [Atom::Is(subject, word)];
    theorems::all()
        .iter()
        .find(|theorem| theorem.statement.conclusion == goal)
        .map(|theorem| theorem.name)
}
