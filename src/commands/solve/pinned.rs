//! Sees whether the hypotheses of a claim leave a variable of `--for` no room to vary.
//!
//! An equation *pins* a variable if its other unknowns are pinned, and the difference of its sides
//! is certainly strictly monotone in that variable. So `2*p = 6` pins p, but `abs(x) = x` and
//! `optimal.end = 8` pin nothing. What this misses is answered all the same: vacuously nearly
//! everywhere.

use std::collections::{BTreeMap, BTreeSet};

use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::checker::{Effort, Facts, Truth, Work};
use crate::syntax::{SyntaxError, TypedAxis};

/// The work that goes into this. Past it, nothing more is found to be pinned.
const WORK: u64 = 200_000;
/// The most nodes in an equation that is looked at.
const NODES: usize = 1000;

/// Fails if the hypotheses pin an axis, or pin one of two once the other has a value.
pub fn require_free(
    claim: &Statement,
    axes: &[TypedAxis],
    effort: Effort,
) -> Result<(), SyntaxError> {
    let work = Work::limited(effort, WORK);
    let mut facts = Facts::standing(&work);
    for axis in axes {
        facts.extend(Atom::between(&axis.from, axis.variable.clone().into(), &axis.to));
    }

    let outright = pinned(claim, None, &facts);
    for axis in axes {
        let x = &axis.variable;
        if let Some(equation) = outright.get(x) {
            return Err(axis.at_variable(&format!(
                "the hypothesis `{equation}` fixes {x}, so it cannot range. Leave that hypothesis \
                 out, or solve for another variable"
            )));
        }
    }

    let [first, second] = axes else { return Ok(()) };
    for (given, axis) in [(first, second), (second, first)] {
        let (x, y) = (&given.variable, &axis.variable);
        if let Some(equation) = pinned(claim, Some(x), &facts).get(y) {
            return Err(axis.at_variable(&format!(
                "the hypothesis `{equation}` fixes {y} once {x} is given, which leaves only a \
                 curve in the plane. Solve for {x} alone, or leave that hypothesis out"
            )));
        }
    }
    Ok(())
}

/// The variables that are pinned once `given` has a value, each with the equation that pins it.
fn pinned<'a>(
    claim: &'a Statement,
    given: Option<&Name>,
    facts: &Facts,
) -> BTreeMap<Name, &'a Atom> {
    let mut game = BTreeSet::from([Name::P, Name::Q, Name::Lambda]);
    game.extend([Name::mu()].into_iter().chain(Name::rules()).filter(|x| claim.mentions(x)));
    let mut known = BTreeSet::from_iter(given.cloned());
    let mut found = BTreeMap::new();
    let mut facts = facts.clone();
    'passes: while !facts.work.is_spent() {
        for equation in &claim.hypotheses {
            let Atom::Compare(left, Relation::Equal, right) = equation else { continue };
            let difference = left.clone() - right;
            facts.work.read(&difference);
            let is_known = |name: &Name| match name.is_quantity() {
                true => game.is_subset(&known),
                false => known.contains(name),
            };
            let open: Vec<_> = difference.unknowns().into_iter().filter(|x| !is_known(x)).collect();
            let [x] = &open[..] else { continue };
            if x.is_variable() && is_strictly_monotone(&difference, x, &facts) {
                known.insert(x.clone());
                found.insert(x.clone(), equation);
                facts.extend([equation.clone()]);
                continue 'passes;
            }
        }
        break;
    }
    found
}

fn is_strictly_monotone(expr: &Expr, x: &Name, facts: &Facts) -> bool {
    // Unfolding doubles the argument of each `phi`. One round shares the copies, and so is cheap.
    let unfolded_once = expr.rewrite(&|node| node.formula().unwrap_or(node));
    if unfolded_once.nodes(NODES).is_none() {
        return false;
    }
    let Some(slope) = expr.unfolded().derivative(x) else { return false };
    let has_sign = |sign| facts.compare(&Atom::compare(&slope, sign, 0)) == Truth::True;
    has_sign(Relation::Greater) || has_sign(Relation::Less)
}
