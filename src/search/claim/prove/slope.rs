//! Tight inequalities, by sliding one variable to where the gap is least.
//!
//! The place is an *anchor*: an end of the variable's range, another variable, or a zero of the
//! derivative. What is left is the sign of the derivative, and the goal at the anchor, which has
//! one variable fewer.

use super::domain::mark;
use super::outcome::by_order;
use super::{absurd, quick};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::checker::{Facts, monotone_goals};
use crate::search::claim::algebra::{Factors, zeros};
use crate::search::claim::context::{Chain, Tactic, Trial, cases, coarsely, parts, size};
use crate::search::claim::numeric::boxes::cut;
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::numeric::simple::fraction_between;
use crate::search::claim::writing::{derivative, differentiable, filled, goal_at, paid};

/// The most anchors that are tried for one goal.
const ATTEMPTS: usize = 4;

pub fn slide(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let f = differentiable(facts, &goal.gap()?.0)?;
    let samples = Samples::new(facts, goal);
    let free: Vec<_> = f
        .unknowns()
        .into_iter()
        .filter(|x| x.is_variable() && facts.meaning(x).is_none())
        .collect();
    let mut choices = Vec::new();
    for x in &free {
        let Some(slope) = derivative(facts, &f, x) else { continue };
        let variable = Expr::from(x.clone());
        for anchor in anchors(facts, &f, &slope, x, &free) {
            let way = variable.clone() - &anchor;
            let Some(at_anchor) = goal_at(facts, goal, x, &anchor) else { continue };
            let sides = samples.signs(facts, &way);
            if sides.within(Signs::NONZERO)
                && samples.signs(facts, &(slope.clone() * &way)).within(Signs::POSITIVE)
                && samples.signs(facts, &(f.clone() - at_anchor.gap()?.0)).within(Signs::POSITIVE)
                && !samples.refute(facts, &at_anchor)
            {
                let rank = (sides == Signs::NONZERO, !facts.is_fixed(&anchor), size(&slope));
                choices.push((rank, x, anchor));
            }
        }
    }
    choices.sort_by_key(|choice| choice.0);
    choices.truncate(ATTEMPTS);
    let attempts =
        choices.iter().enumerate().map(|(index, choice)| (choices.len() - index, choice));
    let mut attempts = attempts.map(|(left, choice)| (left.min(2) as u64, choice));
    let slid = attempts.find_map(|(parts, (_, x, anchor))| {
        facts.share(parts, |facts| toward(facts, goal, x, anchor, tactic))
    });
    slid.or_else(|| facts.share(2, |facts| on_edges(facts, goal, &f, &free, tactic)))
        .or_else(|| in_order(facts, goal, &samples, &free, tactic))
}

fn anchors(facts: &Facts, f: &Expr, slope: &Expr, x: &Name, free: &[Name]) -> Vec<Expr> {
    let variable = Expr::from(x.clone());
    let range = facts.range(&variable).ok();
    let mut found: Vec<_> = facts.about(&variable).map(|(_, bound)| bound.clone()).collect();
    found.reverse();
    found.extend(ratio_bounds(facts, x).into_iter().map(|(_, bound)| bound.1));
    found.extend([0.into(), 1.into()]);
    found.extend(free.iter().cloned().map(Expr::from));
    found.extend(zeros(facts, slope, x));
    for part in parts(facts, [f])
        .into_iter()
        .filter(|part| part.precedence() == 1 && size(part) < 12 && part.depends_on(x))
    {
        found.extend(zeros(facts, part, x));
    }
    let inner = range.as_ref().and_then(|range| {
        let margin = range.width() / 64;
        fraction_between(&(range.lo().clone() + &margin), &(range.hi().clone() - &margin))
    });
    found.extend(inner.map(|fraction| Expr::from(&fraction)));
    let mut anchors = Vec::new();
    for anchor in found {
        let is_near = |value: crate::checker::interval::Enclosure| {
            range.as_ref().is_none_or(|range| value.hi() >= range.lo() && value.lo() <= range.hi())
        };
        if !facts.work.spend(anchors.len() as u64 / 32) {
            break;
        }
        let is_own = facts.reached_from(&anchor).contains(x) || anchor.depends_on(x);
        if !is_own && !anchors.contains(&anchor) && facts.range(&anchor).is_ok_and(is_near) {
            anchors.push(anchor);
        }
    }
    anchors
}

/// If x is p or q, each fixed bound on p/q, and the same as a bound on x. Only that form outlasts a
/// slide of x.
fn ratio_bounds(facts: &Facts, x: &Name) -> Vec<(Atom, (Relation, Expr))> {
    let ratios = [Expr::from(Name::P) / Name::Q, Name::R.into()];
    let bounds = ratios.iter().flat_map(|ratio| facts.about(ratio));
    let both = bounds
        .filter(|(_, c)| facts.is_fixed(c) && facts.signs(c) == Signs::POSITIVE)
        .filter_map(|(way, c)| {
            let on_x = match x {
                Name::P => (way, c.clone() * Name::Q),
                Name::Q => (way.mirrored(), Expr::from(Name::P) / c),
                _ => return None,
            };
            Some((Atom::compare(&ratios[0], way, c), on_x))
        });
    both.collect()
}

/// Shows the goal from its truth at the anchor, on whichever sides of the anchor `x` may lie.
fn toward(facts: &Facts, goal: &Atom, x: &Name, anchor: &Expr, tactic: Tactic) -> Option<Proof> {
    let variable = Expr::from(x.clone());
    let mut chain = Chain::new(facts);
    let slope = derivative(facts, &differentiable(facts, &goal.gap()?.0)?, x)?;
    if facts.range(&slope).is_err() {
        mark(&mut chain, &slope, x);
    }
    for (_, (relation, bound)) in ratio_bounds(facts, x) {
        chain.need(&Atom::compare(&variable, relation, bound), &quick);
    }
    let sides = [Relation::Less, Relation::Greater, Relation::AtMost, Relation::AtLeast];
    let mut sides = sides.into_iter().map(|side| Atom::compare(anchor, side, &variable));
    match sides.find(|side| chain.facts.holds(side)) {
        Some(side) => {
            chain.conclude(goal, &|facts, goal| one_way(facts, goal, &side, &slope, tactic))
        }
        None => {
            // Both sides start from the same place, so it is shown once.
            let start = goal_at(facts, goal, x, anchor)?;
            chain.show(&start, &|facts, goal| facts.share(2, |facts| tactic(facts, goal)))?;
            chain.conclude(goal, &|facts, goal| {
                cases(facts, &variable, anchor, |facts, relation| match relation {
                    Relation::Equal => quick(facts, goal),
                    _ => absurd(facts).or_else(|| {
                        let side = Atom::compare(anchor, relation.mirrored(), &variable);
                        one_way(facts, goal, &side, &slope, tactic)
                    }),
                })
            })
        }
    }
}

/// Slides from one side of the anchor, with two ways round a derivative that the checker cannot see
/// to be defined.
fn one_way(facts: &Facts, goal: &Atom, side: &Atom, slope: &Expr, tactic: Tactic) -> Option<Proof> {
    let Atom::Compare(anchor, relation, x) = side else { return None };
    monotone(facts, goal, side, tactic).or_else(|| match anchor {
        // If the anchor is a variable too, sliding that one keeps other bounds in sight.
        Expr::Name(name) if name.is_variable() => {
            monotone(facts, goal, &Atom::compare(x, relation.mirrored(), anchor), tactic)
        }
        // Or else the far end is cut off, where the goal may have a margin.
        _ if facts.is_fixed(anchor) && facts.range(slope).is_err() => {
            let at = cut(&facts.range(x).ok().filter(|range| range.width().is_finite())?)?;
            let mut parts = [
                Atom::compare(x, Relation::AtMost, at.clone()),
                Atom::compare(at.clone(), Relation::AtMost, x),
            ]
            .map(|bound| facts.with([bound]));
            let is_downward = relation.signs().within(Signs::NONNEGATIVE);
            parts.rotate_left(is_downward.into());
            let mut parts =
                vec![monotone(&parts[0], goal, side, tactic)?, tactic(&parts[1], goal)?];
            parts.rotate_left(is_downward.into());
            Some(Proof::Split { term: x.clone(), at: vec![at], parts })
        }
        _ => None,
    })
}

fn monotone(facts: &Facts, goal: &Atom, anchor: &Atom, tactic: Tactic) -> Option<Proof> {
    let goal = std::slice::from_ref(goal);
    let (start, between, (raw, sign)) = coarsely(facts, goal, |coarse| {
        let goals = monotone_goals(coarse, goal, anchor).ok()?;
        goals.between.require_defined(&goals.f).ok()?;
        Some((goals.start, goals.between.atoms().to_vec(), goals.slope))
    })?;
    let standing = Facts::standing(facts.work);
    let between =
        standing.with(between.into_iter().filter(|fact| !standing.atoms().contains(fact)));
    let raw = paid(facts, raw)?;
    between.range(&raw).ok()?;
    let has_sign = |d: &Expr| between.holds(&Atom::compare(d, sign, 0));
    let simple = Factors::new(&between).simplified(&raw);
    let simple =
        simple.filter(|simple| between.holds(&Atom::compare(&raw, Relation::Equal, simple)));
    let derivative = simple.filter(|simple| has_sign(simple) || !has_sign(&raw)).unwrap_or(raw);

    // Bounds that were known through the old value of the variable follow again from the anchor.
    let mut chain = Chain::new(&between);
    let variable = *anchor.expressions().last()?;
    for (relation, bound) in facts.about(variable).filter(|(_, bound)| facts.is_fixed(bound)) {
        let atom = Atom::compare(variable, relation, bound);
        if !facts.is_fixed(anchor.expressions()[0]) && !has_sign(&derivative) {
            chain.need(&atom, &quick);
        }
    }
    if let Expr::Name(x) = variable {
        ratio_bounds(facts, x).iter().for_each(|(bound, _)| _ = chain.need(bound, &quick));
    }
    let slope = Box::new(chain.conclude(&Atom::compare(&derivative, sign, 0), tactic)?);
    Some(Proof::Monotone {
        anchor: anchor.clone(),
        inside: None,
        derivative,
        slope,
        start: Box::new(tactic(facts, &start)?),
    })
}

/// Sets apart a closed end of a range, where a derivative in another variable is undefined.
fn on_edges(facts: &Facts, goal: &Atom, f: &Expr, free: &[Name], tactic: Tactic) -> Option<Proof> {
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
fn in_order(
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
