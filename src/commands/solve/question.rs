//! Reads the claim and the ranges of `solve`, and refuses a question that has no region to find.

use super::pinned;
use crate::checker::format::region::{AxisRange, RegionQuery};
use crate::checker::format::scaled_statement;
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::checker::{Effort, Facts, Failure, Truth, Work, check_size};
use crate::commands::reading::misread;
use crate::commands::{Error, ranges};
use crate::report::refusal;
use crate::syntax::{self, Glossary, SyntaxError, TypedAxis, TypedClaim};

/// The query for a claim and its ranges `X=A..B`. The claim may gain the hypothesis `mu > 0`.
pub fn read(
    claim: &mut TypedClaim,
    ranges: &[String],
    definitions: &Glossary,
    effort: Effort,
) -> Result<RegionQuery, Error> {
    require_one_or_two(ranges.len())?;
    let work = Work::new(effort);
    let facts = Facts::standing(&work);
    let mut axes: Vec<TypedAxis> = Vec::new();
    for text in ranges {
        let axis = syntax::axis(text, definitions).map_err(in_for)?;
        if axes.iter().any(|earlier| earlier.variable == axis.variable) {
            let cause = format!("`{}` has a range already", axis.variable);
            return Err(in_for(axis.at_variable(&cause)));
        }
        if axis.variable == Name::mu() {
            bring_in_mu(&mut claim.statement, &axis)?;
        }
        axis.require_in(&claim.statement).map_err(in_for)?;
        require_range(&axis, &facts)?;
        axes.push(axis);
    }
    pinned::require_free(&claim.statement, &axes, effort).map_err(in_for)?;

    let range = |TypedAxis { variable, from, to, .. }| AxisRange { variable, from, to };
    let axes = axes.into_iter().map(range).collect();
    Ok(RegionQuery { statement: claim.statement.clone(), axes })
}

fn in_for(error: SyntaxError) -> Error {
    misread("--for")(error)
}

fn require_one_or_two(ranges: usize) -> Result<(), Error> {
    match ranges {
        0 => Err(Error::input(
            "--for is missing. Name a variable of the claim and its range, as in \
             --for lambda=1..2. To ask whether the claim always holds, use `ineko prove`",
        )),
        1 | 2 => Ok(()),
        _ => Err(Error::input(format!(
            "--for is given {ranges} times, and a region has one variable or two. Fix the others \
             or give their ranges in the hypotheses, as in `q = 2` or `1 <= q <= 3`"
        ))),
    }
}

/// Makes a claim about play into one about the game with Bazza's budget μ, which it is only if it
/// mentions `mu`.
fn bring_in_mu(claim: &mut Statement, axis: &TypedAxis) -> Result<(), Error> {
    let has_quantity = claim.has_part(|part| part.unknowns().iter().any(Name::is_quantity));
    let is_about_play = has_quantity || claim.subjects().next().is_some();
    if claim.mentions(&Name::mu()) || !is_about_play {
        return Ok(());
    }
    claim.hypotheses.push(Atom::compare(Name::mu(), Relation::Greater, 0));
    if scaled_statement(claim).is_err() {
        return Err(in_for(axis.at_variable(
            "`phi` belongs to the game with μ = 1. To vary `mu`, write the function out, as in \
             `s^p + (2*mu - s^q)^r`",
        )));
    }
    Ok(())
}

/// Requires that the ends are defined and rise, and that a positive variable has no negative end.
fn require_range(axis: &TypedAxis, facts: &Facts) -> Result<(), Error> {
    let TypedAxis { variable, from, to, .. } = axis;
    let located = |error: Error| {
        let pointed = |cause: &str| axis.at_range(cause.trim_end_matches('.')).pointed();
        error.reworded(|cause| format!("in --for: {}", pointed(cause)))
    };
    for (what, end) in [("the lower end", from), ("the upper end", to)] {
        require_defined(what, end, facts).map_err(located)?;
    }
    let for_one_value = "For one value, put it among the hypotheses and use `ineko prove`";
    ranges::require_rising(from, to, for_one_value, facts).map_err(located)?;
    if variable.is_parameter() || *variable == Name::mu() || variable.is_rule() {
        require_not_negative(variable, from, facts).map_err(located)?;
    }
    Ok(())
}

fn require_defined(what: &str, end: &Expr, facts: &Facts) -> Result<(), Error> {
    let Err(failure) = check_size(end, facts.work).and_then(|()| facts.require_defined(end)) else {
        return Ok(());
    };
    let effort = facts.work.effort;
    if let Some((part, cause)) =
        refusal::undefined_part(facts, &Atom::compare(end, Relation::Equal, end))
    {
        return Err(Error::input(format!("{what} is undefined: {part} is {cause}")));
    }
    let message = format!("cannot use {what}. {}", refusal::failure(&failure, effort));
    match failure {
        Failure::Open(..) => Err(Error::Undecided(message)),
        _ => Err(Error::BadInput(message)),
    }
}

fn require_not_negative(variable: &Name, from: &Expr, facts: &Facts) -> Result<(), Error> {
    let allowed = Atom::compare(from, Relation::AtLeast, 0);
    let sign = if variable.is_rule() { "is never negative" } else { "is positive" };
    match facts.compare(&allowed) {
        Truth::True => Ok(()),
        Truth::False => Err(Error::input(format!(
            "{variable} {sign}, so its range cannot start at {from}. Start it at 0 or above"
        ))),
        Truth::Unknown => {
            let failure = facts.unsettled(&allowed);
            let why = refusal::failure(&failure, facts.work.effort);
            Err(Error::of(&failure, format!("the lower end may be negative. {why}")))
        }
    }
}
