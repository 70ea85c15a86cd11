//! Sliding to a face of a box: where intervals show the sign of a slope, the gap is least on one
//! face, which has one variable fewer.

use super::screen::RoughSlopes;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::checker::{Facts, monotone_goals};
use crate::search::claim::context::{Tactic, Trial, coarsely};

/// Slides along the first variable that is `worth` it and whose slope has a sign, and hands the face
/// to `tactic`.
pub fn to_face(
    facts: &Facts,
    goal: &Atom,
    slopes: &RoughSlopes,
    worth: impl Fn(&Name, Relation) -> bool,
    tactic: Tactic,
) -> Option<Proof> {
    for (x, slope) in slopes {
        // Padding for rounding puts a slope that ends at 0 just past it.
        let way = match slope.signs() {
            Signs::POSITIVE => Relation::AtLeast,
            Signs::NEGATIVE => Relation::AtMost,
            _ if slope.lo.abs() < 1e-14 * slope.hi => Relation::AtLeast,
            _ if slope.hi.abs() < -1e-14 * slope.lo => Relation::AtMost,
            _ => continue,
        };
        if !worth(x, way) {
            continue;
        }
        let Some(anchor) = face(facts, x, way) else { continue };
        let Some((start, derivative)) = step(facts, goal, &anchor) else { continue };
        // Another variable would lead to the same corner.
        let start = Box::new(facts.all_but(4, |facts| tactic(facts, &start))?);
        let slope = Box::new(Proof::Compare);
        return Some(Proof::Monotone { anchor, inside: None, derivative, slope, start });
    }
    None
}

/// The tightest fact `x way c` with a fixed c, or its strict form, written with x on the right.
fn face(facts: &Facts, x: &Name, way: Relation) -> Option<Atom> {
    let x = Expr::from(x.clone());
    let bounds =
        facts.about(&x).filter(|(stated, c)| stated.weakened() == way && facts.is_fixed(c));
    let tightness = |(stated, c): (Relation, _)| {
        let place = facts.range(c).ok()?.lo().clone();
        Some((if way == Relation::AtLeast { place } else { -place }, stated, c))
    };
    let (_, stated, c) = bounds
        .filter_map(tightness)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.is_strict().cmp(&b.1.is_strict())))?;
    Some(Atom::compare(c, stated.mirrored(), &x))
}

/// The goal on the face and the derivative, if comparing shows all else that the step needs.
fn step(facts: &Facts, goal: &Atom, anchor: &Atom) -> Option<(Atom, Expr)> {
    let goal = std::slice::from_ref(goal);
    coarsely(facts, goal, |facts| {
        let goals = monotone_goals(facts, goal, anchor).ok()?;
        let (derivative, sign) = goals.slope;
        let bits = facts.work.effort.last_bits(0);
        goals.between.enclose(&goals.f, bits).ok()?;
        let signs = goals.between.enclose(&derivative, bits).ok()?.signs();
        signs.within(sign.signs()).then_some((goals.start, derivative))
    })
}
