//! The ways in which the search makes one expression of another. Each is paid for, and none gives a
//! huge one.
//!
//! Parts may be shared, so that a few steps can describe a tree of 2ⁿ nodes: φ holds its argument
//! twice, and so does the derivative of `min`. Whatever walked through that tree would never end.
//! So the search calls these functions, and not those of [`Expr`]. `None` means that the result is
//! too large, or the work is spent.

use std::cell::Cell;

use super::context::Trial;
use crate::checker::Facts;
use crate::checker::language::{Atom, Expr, Function, Name};
use crate::limits::{DERIVATIVE_NODES, SEARCH_NODES};

/// The nodes that one unit of work pays for building.
const NODES_A_UNIT: usize = 8;

/// Pays for an expression that has just been built.
pub fn paid(facts: &Facts, expr: Expr) -> Option<Expr> {
    if facts.work.is_spent() {
        return None;
    }
    let nodes = expr.nodes(SEARCH_NODES);
    let is_paid = facts.work.spend((nodes.unwrap_or(SEARCH_NODES) / NODES_A_UNIT) as u64);
    (is_paid && nodes.is_some()).then_some(expr)
}

/// `expr` with `r`, `L` and `phi` written out.
pub fn unfolded(facts: &Facts, expr: &Expr) -> Option<Expr> {
    // Writing out copies each part, so the size has to be known beforehand.
    if !facts.work.read(expr) || is_too_large(expr) {
        return None;
    }
    paid(facts, expr.unfolded())
}

/// A comparison with each φ written out, and `r` and `L` left as they are.
pub fn with_formulas(facts: &Facts, comparison: &Atom) -> Option<Atom> {
    let formula = |part: Expr| match part {
        Expr::Apply(Function::Phi, _) => part.formula().unwrap_or(part),
        _ => part,
    };
    sides(
        comparison,
        |side| if is_too_large(side) { None } else { paid(facts, side.rewrite(&formula)) },
    )
}

/// [`unfolded`], unless it is too large to be differentiated.
pub fn differentiable(facts: &Facts, expr: &Expr) -> Option<Expr> {
    if !facts.work.read(expr) || unfolded_nodes(expr) > DERIVATIVE_NODES / 4 {
        return None;
    }
    unfolded(facts, expr)
}

/// Whether `expr` is past the limit once it is written out.
pub fn is_too_large(expr: &Expr) -> bool {
    unfolded_nodes(expr) > SEARCH_NODES
}

/// About the size of `expr` once each φ in it has two copies of its argument.
fn unfolded_nodes(expr: &Expr) -> usize {
    let copies = if matches!(expr, Expr::Apply(Function::Phi, _)) { 2 } else { 1 };
    expr.children()
        .iter()
        .fold(1, |sum, child| sum.saturating_add(unfolded_nodes(child).saturating_mul(copies)))
}

pub fn derivative(facts: &Facts, f: &Expr, x: &Name) -> Option<Expr> {
    // Differentiating walks through each part that depends on x.
    fn walk(facts: &Facts, part: &Expr, x: &Name) -> bool {
        facts.work.read(part)
            && (!part.depends_on(x) || part.children().iter().all(|child| walk(facts, child, x)))
    }
    if !facts.work.spend(1) || !walk(facts, f, x) {
        return None;
    }
    paid(facts, f.derivative(x)?)
}

/// `expr` with `r`, `L` and `phi` written out, and these values in place of their variables.
pub fn filled(facts: &Facts, expr: &Expr, value: &impl Fn(&Name) -> Option<Expr>) -> Option<Expr> {
    paid(facts, unfolded(facts, expr)?.substitute(value))
}

/// The comparison `goal` with `value` in place of `x`.
pub fn goal_at(facts: &Facts, goal: &Atom, x: &Name, value: &Expr) -> Option<Atom> {
    sides(goal, |side| filled(facts, side, &|name| (name == x).then(|| value.clone())))
}

/// A comparison with both its sides changed.
pub fn sides(comparison: &Atom, change: impl Fn(&Expr) -> Option<Expr>) -> Option<Atom> {
    let Atom::Compare(a, relation, b) = comparison else { return None };
    Some(Atom::Compare(change(a)?, *relation, change(b)?))
}

/// `expr` with `new` wherever it has the part `old`.
pub fn replaced(facts: &Facts, expr: &Expr, old: &Expr, new: &Expr) -> Option<Expr> {
    if facts.work.is_spent() {
        return None;
    }
    paid(facts, expr.rewrite(&|part| if part == *old { new.clone() } else { part }))
}

/// `expr` with every definition written out.
pub fn resolved(facts: &Facts, expr: &Expr) -> Option<Expr> {
    let is_defined = |name: &Name| facts.meaning(name).is_some();
    let expr = if is_defined(&Name::P) || is_defined(&Name::Q) {
        unfolded(facts, expr)?
    } else {
        expr.clone()
    };
    let has_failed = Cell::new(false);
    let meaning = |name: &Name| {
        let definition = facts.meaning(name).filter(|_| !has_failed.get())?;
        let value = if facts.work.spend(20) { resolved(facts, &definition) } else { None };
        has_failed.set(value.is_none());
        value
    };
    let expr = expr.substitute(&meaning);
    if has_failed.get() { None } else { paid(facts, expr) }
}
