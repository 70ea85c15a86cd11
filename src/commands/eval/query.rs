//! Reads the query of `eval`, and refuses an expression that does not stand for one number.

use std::collections::BTreeSet;

use super::EvalCommand;
use crate::checker::format::Scaling;
use crate::checker::format::value::ValueQuery;
use crate::checker::language::{Expr, Function, Name};
use crate::checker::{Effort, Work, check_size};
use crate::commands::reading::{EXPONENT_NAMES, misread, read_mu, validate, warn_of_spelling};
use crate::commands::{Error, Monitor};
use crate::report::refusal;
use crate::syntax::{self, TypedClaim, TypedExpression};

/// The query, and the notes on how its expression was typed.
pub fn read(
    command: &EvalCommand,
    effort: Effort,
    monitor: &Monitor,
) -> Result<(ValueQuery, TypedClaim), Error> {
    let (definitions, mistakes) = syntax::definitions(&command.define);
    if let Some((_, error)) = mistakes.into_iter().next() {
        return Err(misread("--define")(error));
    }
    let TypedExpression { expression, mut is_defined, hints } =
        syntax::expression_with(&command.expression, &definitions).map_err(misread("EXPR"))?;
    refuse_free_variables(&expression, &hints)?;
    if let Err(failure) = check_size(&expression, &Work::new(effort)) {
        return Err(Error::input(format!("in EXPR: {}", refusal::failure(&failure, effort))));
    }
    let unused = syntax::unused_definitions(&command.define, &[&is_defined]);
    is_defined.warnings.extend(unused.into_iter().map(|(_, warning)| warning));

    let number = |flag: &str, text: &Option<String>, allowed: &[Name]| {
        let Some(text) = text else { return Ok(None) };
        warn_of_spelling(flag, text, allowed, monitor);
        syntax::number(text, allowed).map(Some).map_err(misread(flag))
    };
    let query = ValueQuery {
        expression,
        p: number("--p", &command.p, &[])?,
        q: number("--q", &command.q, &[])?,
        lambda: number("--lambda", &command.lambda, &EXPONENT_NAMES)?,
        mu: command.mu.as_ref().map(|mu| read_mu(mu, effort)).transpose()?,
    };
    require_given("the expression", query.missing())?;
    if let Some(lambda) = &query.lambda {
        require_given(
            "--lambda",
            ValueQuery { expression: lambda.clone(), ..query.clone() }.missing(),
        )?;
    }
    validate(&query.given().collect::<Vec<_>>(), effort)?;
    refuse_phi_with_mu(&query)?;
    Ok((query, is_defined))
}

fn refuse_free_variables(expression: &Expr, hints: &[String]) -> Result<(), Error> {
    let is_free = |name: &Name| matches!(name, Name::Free(_)) && *name != Name::mu();
    let Some(name) = expression.unknowns().into_iter().find(is_free) else { return Ok(()) };
    let name = syntax::harmless(&name.to_string());
    let mut lines = vec![format!(
        "in EXPR: `{name:.40}` has no value. To give it one, add `--define '{name:.40} = …'`."
    )];
    lines.extend(hints.iter().map(|hint| format!("  {hint}")));
    Err(Error::input(lines.join("\n")))
}

/// Fails with the flags to add, if `what` depends on any `missing` parameters.
fn require_given(what: &str, missing: BTreeSet<Name>) -> Result<(), Error> {
    let listed = |prefix: &str| {
        let words: Vec<_> = missing.iter().map(|name| format!("{prefix}{name}")).collect();
        match words.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
            _ => words.concat(),
        }
    };
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::input(format!("{what} depends on {}: give {}", listed(""), listed("--"))))
}

fn refuse_phi_with_mu(query: &ValueQuery) -> Result<(), Error> {
    let has_other_mu = query.mu.as_ref().is_some_and(|mu| !Scaling::new(mu).is_identity());
    let has_phi = |expr: &Expr| expr.any(&mut |part| matches!(part, Expr::Apply(Function::Phi, _)));
    if has_other_mu && (has_phi(&query.expression) || query.lambda.as_ref().is_some_and(has_phi)) {
        return Err(Error::input(
            "`phi` belongs to the game with μ = 1, and --mu is given: write the function out, as \
             in `s^p + (2*mu - s^q)^r`",
        ));
    }
    Ok(())
}
