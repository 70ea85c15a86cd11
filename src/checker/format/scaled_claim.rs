//! What a claim with `mu` asserts: `docs/format.md#claims-with-mu`.
//!
//! The game with budgets λn and μn is the game with λ/μ^r and 1, with every move scaled by μ^(1/q).
//! Proofs speak only of that second game. So the claim's λ becomes the free variable
//! `alice.budget`, and `lambda` is that of the scaled game. Outcomes and last turns are the same in
//! both games, and `r` and `L` do not depend on a budget.

use std::borrow::Cow;

use super::general::general_statement;
use super::obligation::{Malformed, Value};
use crate::checker::language::{
    Atom, Expr, Function, Name, Quantity, Relation, Statement, Subject,
};

/// The statement that a claim asserts. Without `mu` or a rule of the general game, that is the
/// claim itself.
pub fn scaled_statement(claim: &Statement) -> Result<Cow<'_, Statement>, Malformed> {
    if claim.mentions(&Name::budget()) {
        return Err(Malformed::OffSchema(format!("a claim may not use {}", Name::budget())));
    }
    let claim = general_statement(claim)?;
    if !claim.mentions(&Name::mu()) {
        return Ok(claim);
    }
    let is_outcome = |subject| !matches!(subject, Subject::Orbit | Subject::FixedPoints);
    if claim.has_part(has_no_scale) || !claim.subjects().all(is_outcome) {
        let why = "a claim with mu may not use phi or the orbit";
        return Err(Malformed::OffSchema(why.into()));
    }
    let mut scaled = claim.map(&|side| side.rewrite(&in_scaled_game));
    let scaling = [
        Atom::compare(0, Relation::Less, Name::mu()),
        Atom::compare(0, Relation::Less, Name::budget()),
        Atom::compare(Name::Lambda, Relation::Equal, scaled_budget(Name::budget().into())),
    ];
    scaled.hypotheses.splice(..0, scaling);
    Ok(Cow::Owned(scaled))
}

/// Turns the values of a counterexample into a setting for the scaled statement.
pub(super) fn scale_setting(setting: &mut Vec<(Name, Value)>) {
    for (name, _) in setting.iter_mut() {
        *name = scaled_name(name);
    }
    setting.push((Name::Lambda, Value::Exactly(scaled_budget(Name::budget().into()))));
}

/// What the scaled statement calls a variable of a claim with `mu`.
pub fn scaled_name(name: &Name) -> Name {
    if *name == Name::Lambda { Name::budget() } else { name.clone() }
}

/// Whether this part has a meaning only for μ = 1.
fn has_no_scale(part: &Expr) -> bool {
    matches!(
        part,
        Expr::Apply(Function::Phi, _)
            | Expr::Name(Name::Start | Name::Step(_))
            | Expr::Name(Name::Quantity(Quantity::OrbitEnd | Quantity::OrbitLimit))
    )
}

/// One node of a claim, in terms of the scaled game.
pub(super) fn in_scaled_game(node: Expr) -> Expr {
    let unit_of_moves = || Expr::from(Name::mu()).pow(Expr::from(1) / Name::Q);
    match node {
        Expr::Name(Name::Lambda) => Name::budget().into(),
        Expr::Name(Name::Quantity(Quantity::SMinus | Quantity::SPlus | Quantity::GreedyLimit)) => {
            node * unit_of_moves()
        }
        Expr::Apply(root @ (Function::SMinus | Function::SPlus), budget) => {
            scaled_budget(Expr::clone(&budget)).apply(root) * unit_of_moves()
        }
        _ => node,
    }
}

fn scaled_budget(budget: Expr) -> Expr {
    budget / Expr::from(Name::mu()).pow(Name::R)
}
