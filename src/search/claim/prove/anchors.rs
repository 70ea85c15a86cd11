//! Where a variable can be slid to, as far as the samples tell.
//!
//! The place is an *anchor*: an end of the variable's range, another variable, or a zero of the
//! derivative.

use rug::Float;

use super::plain;
use crate::approx::Rough;
use crate::checker::Facts;
use crate::checker::interval::Enclosure;
use crate::checker::language::{Atom, Decimal, Expr, Name, Operator, Relation, Signs};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Trial, parts, size};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::sample::{Samples, moved};
use crate::search::claim::numeric::simple::{decimal_between, fraction_between};
use crate::search::claim::writing::{derivative, goal_at};

/// The points between an anchor and a sample at which the sign of the derivative is looked at.
const PROBES: u32 = 12;

/// What to do with a variable, from the best to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Plan {
    /// The gap falls all the way to this anchor.
    Slide(Expr),
    /// The gap is greatest here, so each side slides to its own end.
    Part(Expr),
    /// The gap is 0 at an anchor, and falls toward it only on the near side of this cut.
    Cut(Decimal),
}

/// The plans for the gap `f` of a goal that move one of the `free` variables, the most promising
/// first.
pub fn plans(
    facts: &Facts,
    goal: &Atom,
    f: &Expr,
    free: &[Name],
    samples: &Samples,
) -> Vec<(Name, Plan)> {
    let mut found = Vec::new();
    for x in free {
        let Some(slope) = derivative(facts, f, x) else { continue };
        let is_plain = has_plain_sign(facts, &slope);
        let brings_logarithms = f.any(&mut |part| match part {
            Expr::Binary(Operator::Pow, pair) => pair[1].depends_on(x) && !facts.is_fixed(&pair[0]),
            _ => false,
        });
        for anchor in anchors(facts, f, &slope, x, free) {
            let is_inside =
                samples.signs(facts, &(Expr::from(x.clone()) - &anchor)) == Signs::NONZERO;
            let course = Approach { x, slope: &slope, anchor: &anchor, is_inside };
            let Some(plan) = course.plan(facts, goal, samples) else { continue };
            let is_whole = matches!(plan, Plan::Slide(_));
            let rank = (
                !(is_plain && is_whole),
                brings_logarithms,
                !is_whole,
                // A cut leaves a margin on its far side, which is easy in one variable.
                matches!(plan, Plan::Cut(_))
                    != (f
                        .unknowns()
                        .iter()
                        .filter(|x| !facts.is_fixed(&Name::clone(x).into()))
                        .count()
                        == 1),
                is_inside,
                !facts.is_fixed(&anchor),
                size(&slope),
            );
            if found.iter().all(|(_, other, old)| (other, old) != (x, &plan)) {
                found.push((rank, x.clone(), plan));
            }
        }
    }
    found.sort_by_key(|choice| choice.0);
    found.into_iter().map(|(_, x, plan)| (x, plan)).collect()
}

/// Whether intervals show on which side of 0 a derivative lies.
pub fn has_plain_sign(facts: &Facts, slope: &Expr) -> bool {
    !Signs::NONZERO.within(facts.signs(slope))
}

/// The way from a variable to an anchor.
struct Approach<'a> {
    x: &'a Name,
    slope: &'a Expr,
    anchor: &'a Expr,
    /// Whether the variable lies on both sides of the anchor.
    is_inside: bool,
}

impl Approach<'_> {
    fn plan(&self, facts: &Facts, goal: &Atom, samples: &Samples) -> Option<Plan> {
        let Self { x, slope, anchor, is_inside } = *self;
        let way = Expr::from(x.clone()) - anchor;
        let sides = [Relation::AtLeast, Relation::AtMost]
            .map(|side| Atom::compare(x.clone(), side, anchor));
        let of_ratio = ratio_bounds(facts, x).into_iter().filter(|(_, (_, bound))| bound == anchor);
        let of_ratio =
            facts.with(of_ratio.map(|(_, (way, bound))| Atom::compare(x.clone(), way, bound)));
        let is_shown = |side: &Atom| plain(&of_ratio, side).is_some();
        if !is_inside && !sides.iter().any(|side| !samples.refute(facts, side) && is_shown(side)) {
            return None;
        }
        let rise = slope.clone() * &way;
        let seen = samples.signs(facts, &rise);
        if is_inside && seen == Signs::NEGATIVE {
            return Some(Plan::Part(anchor.clone()));
        }
        let start = goal_at(facts, goal, x, anchor)?;
        let (gap, relation) = start.gap()?;
        if samples.refute(facts, &start) || !samples.is_finite(facts, &gap) {
            return None;
        }
        let is_tight = samples.vanishes(facts, &gap);
        let may_be_there = || sides.iter().all(|side| !is_shown(&strictly(side)));
        if is_tight && relation.is_strict() && !is_inside && !facts.holds(&start) && may_be_there()
        {
            return None;
        }
        // The facts need not hold on the way to the anchor, so the samples do not cover it.
        let on_the_way =
            |part| samples.toward(x, anchor, part).signs(facts, &rise).within(Signs::POSITIVE);
        if seen.within(Signs::POSITIVE) && [0.5, 0.1].into_iter().all(on_the_way) {
            return Some(Plan::Slide(anchor.clone()));
        }
        if !is_tight {
            return None;
        }
        cut(facts, slope, x, anchor, samples).map(Plan::Cut)
    }
}

fn strictly(side: &Atom) -> Atom {
    match side {
        Atom::Compare(a, Relation::AtLeast, b) => Atom::compare(a, Relation::Greater, b),
        Atom::Compare(a, Relation::AtMost, b) => Atom::compare(a, Relation::Less, b),
        _ => side.clone(),
    }
}

/// A short decimal about half way from an anchor to the nearest point at which the gap rises toward
/// it. The anchor may move with other variables, but only a little.
fn cut(facts: &Facts, slope: &Expr, x: &Name, anchor: &Expr, samples: &Samples) -> Option<Decimal> {
    let place = Rough::from(&facts.range(anchor).ok()?);
    let (from, blur) = (place.middle(), place.hi - place.lo);
    if !blur.is_finite() {
        return None;
    }
    let is_wrong = |point: &RoughPoint, way: f64| {
        facts.work.spend(size(slope) / 8);
        let value = moved(point, x, (from + way).into()).value(slope);
        value.is_none_or(|slope| slope.mul(way.into()).signs() == Signs::NEGATIVE)
    };
    let mut nearest = f64::INFINITY;
    for point in &samples.0 {
        let way = point.get(x)?.middle() - from;
        let way = way.clamp(-nearest.abs(), nearest.abs());
        let mut probes = (1..=PROBES).map(|step| way * f64::from(step) / f64::from(PROBES));
        let Some(wrong) = probes.find(|&way| way != 0.0 && is_wrong(point, way)) else { continue };
        if is_wrong(point, (wrong.abs() / 1000.0).max(blur).copysign(wrong)) {
            return None;
        }
        nearest = wrong;
    }
    if !nearest.is_finite() || nearest.abs() < (4.0 * blur).max(1e-4) {
        return None;
    }
    let [a, b] = [0.35, 0.75].map(|part| Float::with_val(64, from + part * nearest));
    if nearest > 0.0 { decimal_between(&a, &b) } else { decimal_between(&b, &a) }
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
        let is_near = |value: Enclosure| {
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
pub fn ratio_bounds(facts: &Facts, x: &Name) -> Vec<(Atom, (Relation, Expr))> {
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
