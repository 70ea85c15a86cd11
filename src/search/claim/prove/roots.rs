//! Numerical brackets of s₋ and s₊ over a box, for goals that the shape of φ does not settle.

use rug::Float;

use super::cells::RootLevel;
use super::quick;
use super::shape::phi;
use crate::checker::Facts;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Signs};
use crate::search::claim::context::{Chain, Trial, domain_end, parts};
use crate::search::claim::numeric::simple::decimal_between;

/// The fixed points that `atoms` mention and that have no closed form among the facts.
pub fn open_roots<'t>(facts: &Facts, atoms: impl IntoIterator<Item = &'t Atom>) -> Vec<Expr> {
    let is_open = |part: &&Expr| match part {
        Expr::Name(name) if facts.meaning(name).is_some() => false,
        _ => RootLevel::of(part).is_some(),
    };
    let parts = parts(facts, atoms.into_iter().flat_map(Atom::expressions));
    parts.into_iter().filter(is_open).cloned().collect()
}

/// Adds bounds on `root` that hold throughout the facts, about as tight as this many halvings make
/// them.
pub fn bracket(chain: &mut Chain, root: &Expr, halvings: u32) -> Option<()> {
    let facts = &chain.facts;
    let hill = facts.holds(&Atom::compare(Name::P, Relation::Less, Name::Q));
    let level = RootLevel::of(root)?;
    let lower = *root == level.roots()[0];
    let bits = facts.bits(&[]).max(2 * halvings + 64);
    let end = facts.enclose(&domain_end(), bits).ok()?;
    let [zero, one] = [0, 1].map(|n| Float::with_val(bits, n));
    let half = if lower { [zero, one] } else { [one, end.hi().clone()] };
    let before = if hill == lower { Signs::NEGATIVE } else { Signs::POSITIVE };

    // The last point found that is certainly on this side of the root, seen from `near`.
    let approach = |mut near: Float, mut far: Float, side: Signs| {
        let mut found = None;
        for _ in 0..halvings {
            let step: Float = Float::with_val(bits, &far - &near) * 0.4;
            let (a, b) = (near.clone() + &step, far.clone() - &step);
            let Some(s) = decimal_between(&a.clone().min(&b), &a.max(&b)) else { break };
            let Ok(value) = facts.enclose(&s.clone().into(), bits) else { break };
            let gap =
                facts.enclose(&(phi(&s.clone().into()) - Expr::from(2) * level.value()), bits);
            if gap.is_ok_and(|gap| gap.signs() == side) {
                (near, found) = (value.lo().clone(), Some(s));
            } else {
                far = value.lo().clone();
            }
        }
        found
    };
    let [start, stop] = half;
    let lo =
        approach(start.clone(), stop.clone(), before).unwrap_or(Decimal::new((!lower).into(), 0));
    let hi = approach(stop, start, -before).map(Expr::from);
    let (theorem, hi) = match (lower, hill, hi) {
        (true, true, hi) => ("s_minus_hill", hi.unwrap_or_else(|| 1.into())),
        (true, false, hi) => ("s_minus_valley", hi.unwrap_or_else(|| 1.into())),
        (false, true, Some(hi)) => ("s_plus_hill", hi),
        (false, false, Some(hi)) => ("s_plus_valley", hi),
        (false, true, None) => ("s_plus_hill_edge", domain_end()),
        (false, false, None) => ("s_plus_valley_edge", domain_end()),
    };
    let lo = Expr::from(lo);
    chain.cite(theorem, &[vec![("lo", &lo), ("hi", &hi)], level.with()].concat(), &quick)
}
