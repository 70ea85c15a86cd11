//! Divides a range into parts, in each of which a variable can be slid.

use super::anchors::ratio_bounds;
use super::outcome::by_order;
use super::quick;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Signs};
use crate::search::claim::context::{Tactic, Trial, cases, parts};
use crate::search::claim::numeric::boxes::cut;
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::writing::{derivative, filled};

/// A `split` step with one cut. Each part is told how `x` compares with the cut there.
pub fn split(
    facts: &Facts,
    x: &Expr,
    at: &Decimal,
    part: impl Fn(&Facts, Relation) -> Option<Proof>,
) -> Option<Proof> {
    let below =
        part(&facts.with([Atom::compare(x, Relation::AtMost, at.clone())]), Relation::AtMost)?;
    let above =
        part(&facts.with([Atom::compare(at.clone(), Relation::AtMost, x)]), Relation::AtLeast)?;
    Some(Proof::Split { term: x.clone(), at: vec![at.clone()], parts: vec![below, above] })
}

/// Cuts a bounded range of r = p/q in two, so that p or q can slide to one end in each part.
pub fn halve_ratio(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let r = Expr::from(Name::R);
    if !goal.gap()?.0.depends_on(&Name::P) || ratio_bounds(facts, &Name::P).len() < 2 {
        return None;
    }
    split(facts, &r, &cut(&facts.range(&r).ok()?)?, |facts, _| tactic(facts, goal))
}

/// Sets apart a closed end of a range, where a derivative in another variable is undefined.
pub fn on_edges(
    facts: &Facts,
    goal: &Atom,
    f: &Expr,
    free: &[Name],
    tactic: Tactic,
) -> Option<Proof> {
    let slopes = free.iter().filter_map(|x| derivative(facts, f, x));
    let slopes: Vec<_> =
        slopes.filter(|slope| free.len() > 1 && facts.range(slope).is_err()).collect();
    free.iter().find_map(|x| {
        let variable = Expr::from(x.clone());
        let is_closed = |(relation, end): &(Relation, &Expr)| {
            !relation.is_strict()
                && !facts.holds(&Atom::compare(&variable, Relation::Unequal, *end))
        };
        let is_singular = |(_, end): &(Relation, &Expr)| {
            let there = facts.with([Atom::compare(&variable, Relation::Equal, *end)]);
            parts(facts, &slopes)
                .into_iter()
                .any(|part| part.depends_on(x) && there.signs(part) == Signs::ZERO)
        };
        let (_, end) = facts
            .about(&variable)
            .filter(|(_, end)| facts.is_fixed(end))
            .filter(is_closed)
            .find(is_singular)?;
        Some(by_order(facts, goal, [&variable, end], &quick, &|facts, _| tactic(facts, goal)))
    })?
}

/// Puts two variables in order, if the goal is tight where all the variables are equal.
pub fn in_order(
    facts: &Facts,
    goal: &Atom,
    samples: &Samples,
    free: &[Name],
    tactic: Tactic,
) -> Option<Proof> {
    let first = Expr::from(free.first().filter(|_| free.len() > 2)?.clone());
    let diagonal =
        filled(facts, &goal.gap()?.0, &|name| free.contains(name).then(|| first.clone()))?;
    (samples.signs(facts, &diagonal) == Signs::NONE).then_some(())?;
    let free: Vec<_> = free.iter().cloned().map(Expr::from).collect();
    let mut pairs =
        free.iter().enumerate().flat_map(|(i, x)| free[..i].iter().map(move |y| (x, y)));
    let (x, y) =
        pairs.find(|(x, y)| samples.signs(facts, &(Expr::clone(x) - *y)) == Signs::NONZERO)?;
    cases(facts, x, y, |facts, _| tactic(facts, goal))
}
