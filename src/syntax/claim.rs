//! A whole claim: `HYPOTHESIS, … => CONCLUSION`.

use super::error::Result;
use super::names::NameScope;
use super::parser::InputParser;
use super::token::TokenKind;
use crate::checker::language::Statement;

/// A claim as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedClaim {
    pub statement: Statement,
    /// On the spellings in it that may have been meant otherwise.
    pub warnings: Vec<String>,
}

/// Reads a claim. It has no parities, and does not speak of the orbit.
pub fn claim(text: &str) -> Result<TypedClaim> {
    let mut parser = InputParser::new(text, 0..text.len(), None, NameScope::Claim)?;
    if *parser.peek() == TokenKind::End {
        return Err(parser.here("the claim is empty"));
    }
    let (statement, comma) = parser.implication()?;
    if let (Some(comma), TokenKind::End | TokenKind::Stop) = (comma, parser.peek()) {
        let cause = "this claim has hypotheses but no `=>`: add a conclusion, or join conclusions \
             with `and`";
        return Err(parser.error(comma..comma + 1, cause));
    }
    parser.eat(&TokenKind::Stop);
    parser.finish("`,`, `and`, `or`, `=>` or the end of the claim")?;
    if let (Some(_), Some(phi)) = (parser.first_mu, parser.first_phi) {
        return Err(parser.error(phi..phi + 1, PHI_WITH_MU));
    }
    Ok(TypedClaim { statement: parser.printable(statement)?, warnings: parser.warnings })
}

const PHI_WITH_MU: &str = "`phi` belongs to the game with μ = 1, and this claim mentions `mu`: \
    write the function out, as in `s^p + (2*mu - s^q)^r`";
