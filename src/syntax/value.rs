//! An expression of the claim language that stands alone, as `eval` takes it.

use super::claim::{TypedClaim, claim_with, near_misses};
use super::definitions::Glossary;
use super::error::{Result, quoted};
use super::names::{self, NameScope};
use super::parser::InputParser;
use super::token::TokenKind;
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};

const A_CLAIM: &str = "this is a claim, and not an expression: `ineko prove` says whether it is \
    true, and `ineko solve` where it is";

/// An expression as it was read, with its definitions written out.
#[derive(Clone, Debug)]
pub struct TypedExpression {
    pub expression: Expr,
    /// The claim that it is defined, with the definitions that it uses and the warnings on it.
    pub is_defined: TypedClaim,
    /// On its free variables that look like slips.
    pub hints: Vec<String>,
}

/// Reads an expression. It may have any name that a claim may.
pub fn expression_with(text: &str, definitions: &Glossary) -> Result<TypedExpression> {
    let mut parser = InputParser::new(text, 0..text.len(), None, NameScope::Claim(definitions))?;
    if *parser.peek() == TokenKind::End {
        return Err(parser.here("the expression is empty"));
    }
    let read = parser.sum().and_then(|sum| {
        parser.finish("an operator or the end of the expression")?;
        parser.printable(sum.expr)
    });
    let expression = match read {
        Ok(expression) => expression,
        Err(_) if claim_with(text, definitions).is_ok() => return Err(parser.here(A_CLAIM)),
        Err(error) => return Err(error),
    };
    if let Some(rule) = expression.unknowns().into_iter().find(Name::is_rule) {
        let cause = format!(
            "{} belongs in a claim: an expression is evaluated in the original game",
            quoted(&rule)
        );
        return Err(parser.at_rule(&rule, cause));
    }

    let conclusion = vec![Atom::compare(&expression, Relation::Equal, &expression)];
    let statement = Statement { hypotheses: Vec::new(), conclusion };
    let hints = [near_misses(definitions, &expression.unknowns()), names::hints(&statement)];
    let mut is_defined =
        TypedClaim { statement, steps: Vec::new(), definitions: Vec::new(), warnings: Vec::new() };
    is_defined.take_notes(parser, definitions);
    Ok(TypedExpression { expression, is_defined, hints: hints.concat() })
}
