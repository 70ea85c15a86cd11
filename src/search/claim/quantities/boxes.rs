//! The parameters as a box of numbers, which is all that the recurrence can run on.

use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Chain, Trial};
use crate::search::claim::numeric::boxes::cut;
use crate::search::claim::numeric::sample::is_standing;
use crate::search::claim::numeric::simple::decimal_below;
use crate::search::claim::ordinary::{self, is_ordinary, only};
use crate::search::claim::prove;

use super::turn::BoundSide;

/// The most cuts that lead to one box.
const DEPTH: usize = 14;
/// The digits of a bound that comes from another variable's range.
const DIGITS: u32 = 8;

/// The variables that fix the game, and that have no definition.
fn axes(facts: &Facts) -> Vec<Name> {
    let names = facts.reached_from(&(Expr::from(Name::Lambda) * Name::R));
    names.into_iter().filter(|x| facts.meaning(x).is_none()).collect()
}

/// Adds the numbers that bound each axis, where a fact gives them in another form.
pub fn bound_parameters(chain: &mut Chain) {
    let stated = only(&chain.facts, is_ordinary);
    for name in axes(&stated) {
        let x = Expr::from(name.clone());
        for fact in stated.atoms().iter().filter(|fact| !is_standing(fact)) {
            let Some((gap, _)) = fact.gap() else { continue };
            let is_alone = fact.expressions().contains(&&x);
            if is_alone && fact.expressions().iter().any(|side| stated.is_fixed(side)) {
                continue;
            }
            for value in zeros(&stated, &gap, &name) {
                bound_by(chain, &x, &value);
            }
        }
    }
}

/// Adds that x lies above or below all the values of `value`, if algebra finds it.
fn bound_by(chain: &mut Chain, x: &Expr, value: &Expr) -> Option<()> {
    let range = chain.facts.range(value).ok()?;
    let ends = [
        (BoundSide::Lower, decimal_below(range.lo(), DIGITS)),
        (BoundSide::Upper, decimal_below(&-range.hi().clone(), DIGITS).map(|end| -&end)),
    ];
    for (side, end) in ends {
        let end =
            if chain.facts.is_fixed(value) { Some(value.clone()) } else { end.map(Expr::from) };
        if let Some(end) = end {
            let show =
                |facts: &Facts, goal: &Atom| facts.share(8, |facts| ordinary::show(facts, goal));
            chain.need(&side.order(x, Relation::AtMost, &end), &show);
        }
    }
    Some(())
}

/// Cuts the ranges of the parameters until `leaf` succeeds on each part.
pub fn subdivide(facts: &Facts, leaf: &dyn Fn(&Facts) -> Option<Proof>) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    bound_parameters(&mut chain);
    let proof = halve(&chain.facts, &axes(facts), 0, leaf)?;
    Some(chain.close(&[], proof))
}

fn halve(
    facts: &Facts,
    axes: &[Name],
    depth: usize,
    leaf: &dyn Fn(&Facts) -> Option<Proof>,
) -> Option<Proof> {
    if let Some(proof) = facts.share(4, leaf).or_else(|| facts.share(8, prove::absurd)) {
        return Some(proof);
    }
    if depth == DEPTH || axes.is_empty() || facts.work.is_spent() {
        return None;
    }
    let term = Expr::from(axes[depth % axes.len()].clone());
    let at = cut(&facts.range(&term).ok()?)?;
    let mut parts = Vec::new();
    for side in [BoundSide::Upper, BoundSide::Lower] {
        let half = facts.with([side.order(&term, Relation::AtMost, &at.clone().into())]);
        parts.push(halve(&half, axes, depth + 1, leaf)?);
    }
    Some(Proof::Split { term, at: vec![at], parts })
}
