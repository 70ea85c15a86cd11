//! What people type, read into exact expressions, with errors that point at the place.
//!
//! Nothing here guesses: a text with two readings is refused with both. Whatever is returned prints
//! to the plain grammar of `checker::language` and reads back as the same tree. No number has
//! to be defined, so `1/0` passes.

mod axis;
mod claim;
mod claims_file;
mod comparison;
mod defining;
mod definitions;
mod domains;
mod encoding;
mod error;
mod expansion;
mod expression;
mod formula;
mod fraction;
mod keywords;
mod lexer;
mod names;
mod number;
mod numeral;
mod operand;
mod outcome;
mod parser;
mod phrases;
mod rules;
mod sentence;
mod sentence_words;
mod sharing;
mod shell;
mod spellings;
mod sweep;
pub mod table;
mod token;
mod value;
mod warnings;

pub use axis::{TypedAxis, axis};
#[cfg(test)]
pub use claim::claim;
pub use claim::{TypedClaim, claim_with, is_bound};
pub use claims_file::{ClaimsFile, NamedClaim, claims_file};
pub use defining::{definitions, unused_definitions};
pub use definitions::{Definition, Glossary};
pub use encoding::NotText;
pub use error::{SyntaxError, harmless};
pub use names::hints;
pub use number::{Span, TypedMove, list, moves, number, number_warnings, range, side};
pub use rules::mistaken_for_rules;
pub use shell::shell_words;
pub use sweep::{SweepPart, sweep};
pub use value::{TypedExpression, expression_with};
pub use warnings::unconnected;

#[cfg(test)]
mod tests;
