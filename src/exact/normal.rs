//! The normal form that settles ties.

use rug::Rational;

use super::{Expr, Name, Signs};

/// What is known at the points where an expression is read.
pub trait Knowledge {
    /// An expression that `name` equals. Following these never leads in a circle.
    fn definition(&self, name: &Name) -> Option<Expr>;

    /// The signs that `expr` may have. The normal form asks only about
    /// differences of, and parts of, the expression that it was given.
    fn signs(&self, expr: &Expr) -> Signs;
}

/// A fraction that `expr` equals wherever it is defined. `None` proves nothing.
pub fn rational_value(expr: &Expr, known: &dyn Knowledge) -> Option<Rational> {
    let _ = known;
    match expr {
        Expr::Number(number) => number.to_rational(),
        _ => None,
    }
}
