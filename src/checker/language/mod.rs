//! Expressions and statements, and their plain ASCII form: `docs/format.md#statements`.
//!
//! Nothing here rounds, and nothing evaluates. A number is what its digits say, and an expression
//! is a tree. Printing and then parsing gives back the same tree, if it is within the limits and
//! has a written form.
//!
//! The order to read in:
//!
//! - `signs`: what is known about the sign of a number.
//! - `decimal`, `numeral`: exact decimal numbers, and their text.
//! - `name`, `expr`, `derivative`: expressions.
//! - `side`, `play`, `statement`: what can be said about them.
//! - `token`, `parse`, `print`, `json`: their text.
//!
//! `spelling` holds the macro that declares an enum together with the spellings of its values.

mod decimal;
mod derivative;
mod expr;
mod json;
mod name;
mod numeral;
mod parse;
pub mod play;
mod print;
mod side;
mod signs;
mod spelling;
mod statement;
mod token;

pub use decimal::{Decimal, Parity};
pub use expr::{Expr, Function, Operator};
pub use name::{Name, Quantity};
pub use numeral::NumeralError;
pub use side::Side;
pub use signs::Signs;
pub(crate) use spelling::spelled;
pub use statement::{Atom, Conjunction, Relation, Statement, Subject, Word};
pub use token::ParseError;

#[cfg(test)]
mod tests;
