//! Thin margins in one variable.
//!
//! Subdivision drowns where the terms of a gap nearly cancel. But away from its turning points the
//! gap is monotone, and algebra cancels the terms of its derivative. So each turning point gets one
//! small box, and calculus does the rest.

use rug::Float;

use super::Prover;
use crate::approx::Rough;
use crate::checker::Facts;
use crate::checker::format::{Entries, Proof};
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Signs};
use crate::search::claim::context::{Trial, variables};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::sample::{Samples, edge, moved};
use crate::search::claim::numeric::simple::decimal_between;
use crate::search::claim::writing::{derivative, differentiable};

/// How often the box round a turning point is made four times smaller.
const SHRINKINGS: u32 = 14;

impl Prover {
    pub(super) fn around_turning_point(
        self,
        facts: &Facts,
        goal: &Atom,
        samples: &Samples,
    ) -> Option<Proof> {
        let mut free = variables([goal]);
        free.retain(|x| !facts.is_fixed(&x.clone().into()));
        let [x] = &free[..] else { return None };
        let slope = derivative(facts, &differentiable(facts, &goal.gap()?.0)?, x)?;
        let (turn, room) = turning_point(facts, &slope, x, samples)?;

        let variable = Expr::from(x.clone());
        let at_most = |end: &Decimal| Atom::compare(&variable, Relation::AtMost, end.clone());
        let at_least = |end: &Decimal| Atom::compare(end.clone(), Relation::AtMost, &variable);
        let near = |from: f64, to: f64| {
            decimal_between(&Float::with_val(64, turn + from), &Float::with_val(64, turn + to))
        };
        let radii = std::iter::successors(Some(room / 2.0), |radius| Some(radius / 4.0));
        let (lo, hi, inside) = radii.take(SHRINKINGS as usize).find_map(|radius| {
            let (lo, hi) = (near(-radius, -radius / 2.0)?, near(radius / 2.0, radius)?);
            let centre = Entries(vec![(x.clone(), near(-radius / 8.0, radius / 8.0)?)]);
            let inside =
                facts.with([at_least(&lo), at_most(&hi)]).accept(goal, Proof::MeanValue(centre))?;
            Some((lo, hi, inside))
        })?;
        let below = self.show(&facts.with([at_most(&lo)]), goal)?;
        let above = self.show(&facts.with([at_least(&hi)]), goal)?;
        Some(Proof::Split { term: variable, at: vec![lo, hi], parts: vec![below, inside, above] })
    }
}

/// A place where `slope` changes sign between two samples, and its distance from the nearer end of
/// all the samples.
fn turning_point(facts: &Facts, slope: &Expr, x: &Name, samples: &Samples) -> Option<(f64, f64)> {
    let any: &RoughPoint = samples.0.first()?;
    let price = any.price(&Atom::compare(slope, Relation::Equal, 0));
    let signs = |at: f64| {
        facts.work.spend(price);
        moved(any, x, at.into()).value(slope).map_or(Signs::ANY, Rough::signs)
    };
    let places = samples.0.iter().filter_map(|point| Some(point.get(x)?.middle()));
    let mut seen: Vec<_> = places.map(|at| (at, signs(at))).collect();
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (first, last) = (seen.first()?.0, seen.last()?.0);
    seen.retain(|(_, signs)| signs.within(Signs::NONZERO));
    let changes: Vec<_> = seen.windows(2).filter(|pair| pair[0].1 != pair[1].1).collect();
    // The middle one leaves the fewest on either side.
    let &[(from, side), (to, _)] = *changes.get(changes.len() / 2)? else { return None };
    let [turn, _] = edge(from, to, |at| signs(at) == side);
    Some((turn, (turn - first).min(last - turn)))
}
