//! Numerical bounds on variables, from the hypotheses that do not bound them as they stand.

use rug::Float;

use super::plain;
use crate::approx::Rough;
use crate::checker::Facts;
use crate::checker::language::{Atom, Expr, Relation, Signs};
use crate::search::claim::context::{Chain, Trial, variables};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::sample::{edge, moved};
use crate::search::claim::numeric::simple::{decimal_below, decimal_between};

/// How often the bounds are passed along the hypotheses.
const PASSES: usize = 3;
/// The points at which a hypothesis is looked at.
const GRID: u32 = 64;

/// From `x < y` and a bound on y, adds a bound on x.
pub fn propagate(chain: &mut Chain) {
    for _ in 0..PASSES {
        let before = chain.facts.atoms().len();
        for x in variables(chain.facts.atoms()) {
            let variable = Expr::from(x.clone());
            let bounds: Vec<_> =
                chain.facts.about(&variable).map(|(way, bound)| (way, bound.clone())).collect();
            for (way, bound) in bounds {
                if chain.facts.meaning(&x).is_none()
                    && let Some(narrower) = carried(&chain.facts, &variable, way, &bound)
                {
                    let strict =
                        Relation::of(narrower.1.signs() & Signs::NONZERO).unwrap_or(narrower.1);
                    [strict, narrower.1].into_iter().find_map(|way| {
                        chain.show(&Atom::compare(&variable, way, &narrower.0), &plain)
                    });
                }
            }
        }
        if chain.facts.atoms().len() == before {
            return;
        }
    }
}

/// The numeral that `x way bound` makes a bound on x, if that is news.
fn carried(facts: &Facts, x: &Expr, way: Relation, bound: &Expr) -> Option<(Expr, Relation)> {
    if facts.work.is_spent() || facts.is_fixed(bound) {
        return None;
    }
    let (own, other) = (facts.range(x).ok()?, facts.range(bound).ok()?);
    // An upper bound on x is a lower bound on −x.
    let (old, new) = match way.weakened() {
        Relation::AtLeast => (own.lo().clone(), other.lo().clone()),
        Relation::AtMost => (-own.hi().clone(), -other.hi().clone()),
        _ => return None,
    };
    let end = decimal_below(&new, 3)?;
    let gain = Rough::from(&end).middle() - old.to_f64();
    let is_nonzero_news =
        new == 0 && old == 0 && way.is_strict() && Signs::ZERO.within(own.signs());
    if gain.is_nan() || (gain <= 0.01 * own.width().to_f64().min(1.0) && !is_nonzero_news) {
        return None;
    }
    let end = if way.weakened() == Relation::AtLeast { end } else { -&end };
    Some((end.into(), way.weakened()))
}

/// Bounds that seem to hold all the points at which `fact` does, if it has one variable, and that
/// has a bounded range.
pub fn bound_by_scan(facts: &Facts, fact: &Atom) -> Vec<Atom> {
    scan(facts, fact).unwrap_or_default()
}

fn scan(facts: &Facts, fact: &Atom) -> Option<Vec<Atom>> {
    let point = RoughPoint::of_ranges(facts, fact)?;
    let free: Vec<_> = point.0.iter().filter(|(x, _)| !facts.is_fixed(&x.clone().into())).collect();
    let [(x, Rough { lo, hi, .. })] = free[..] else { return None };
    let Atom::Compare(a, relation, b) = fact else { return None };
    if facts.meaning(x).is_some() || !(hi - lo).is_finite() {
        return None;
    }
    let (gap, price) = (a.clone() - b, point.price(fact));
    let at = |value: f64| {
        facts.work.spend(price);
        moved(&point, x, value.into())
    };
    let mut edges = Vec::new();
    for (from, to) in [(*lo, *hi), (*hi, *lo)] {
        // The hypothesis fails from this end on, for as long as the gap keeps the sign it has there.
        let failing = match relation {
            Relation::Equal => at(from).value(&gap)?.signs() & Signs::NONZERO,
            _ => !relation.signs(),
        };
        let fails =
            |value: f64| at(value).value(&gap).is_some_and(|gap| gap.signs().within(failing));
        let step = (to - from) / f64::from(GRID);
        let failures = (0..=GRID).take_while(|&k| fails(from + step * f64::from(k))).count() as f64;
        let last = from + step * (failures - 1.0);
        edges.push((failures > 0.0).then(|| edge(last, last + step, fails)[0]));
    }
    let (least, most) = (edges[0].unwrap_or(*lo), edges[1].unwrap_or(*hi));
    let slack = ((most - least) / 20.0).max(most.abs().max(least.abs()) * 1e-4);
    let between =
        |a: f64, b: f64| decimal_between(&Float::with_val(64, a), &Float::with_val(64, b));
    let mut bounds = Vec::new();
    if least > most {
        return None;
    }
    if edges[0].is_some() {
        let end = between(
            (least - slack).max((least + lo) / 2.0),
            least - (least - lo).min(slack) / 8.0,
        )?;
        bounds.push(Atom::compare(x.clone(), Relation::AtLeast, end));
    }
    if edges[1].is_some() {
        let end =
            between(most + (hi - most).min(slack) / 8.0, (most + slack).min((most + hi) / 2.0))?;
        bounds.push(Atom::compare(x.clone(), Relation::AtMost, end));
    }
    Some(bounds)
}
