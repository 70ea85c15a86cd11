//! The normal form, which settles ties: `docs/format.md#the-normal-form`.
//!
//! [`rational_value`] finds a fraction that an expression equals wherever it is defined, or gives
//! no answer. It rewrites the expression as one *term* c · a₁^k₁ ⋯ aₙ^kₙ, where c and the kᵢ are
//! fractions and the aᵢ are *atoms*, such as x, 2, ln 2 or the sum 1 + √2. In this folder an
//! atom is always such a factor, and never a part of a statement. An atom that is a sum is a
//! *group*.
//!
//! An answer does not show that the expression is defined: x/x gives 1, though x may be 0. That is
//! for the caller to show.
//!
//! # Why it is sound
//!
//! Fix a point where the whole expression is defined and the [`Knowledge`] is true. Every comment
//! in this folder speaks of values at that point. There, x^y is *defined* in three cases:
//!
//! - x > 0;
//! - x = 0 and y > 0;
//! - x < 0 and y is whole.
//!
//! Each rule gives a term of the right value, and keeps **the invariant: every stored atom is
//! defined, and so is every power aᵢ^kᵢ in a term.** So a rule may use what being defined implies:
//! if a term holds a^(1/2) then a ≥ 0, and if it holds a⁻¹ then a ≠ 0.
//!
//! `None` always means "no answer", and nothing is concluded from it. The rule does not apply, or
//! the work has run out, or there is no such point as the one that was fixed. Where a rule goes on
//! after a `None`, what it does next is right in all these cases. For example, the rule for an
//! exponent that was not seen to be whole holds for a whole one too.
//!
//! # The order to read in
//!
//! - `term`: terms and atoms.
//! - `algebra`: the table of atoms, and the meter for work.
//! - `sign`: the signs of atoms and terms.
//! - `coprime`: integers as products, without factoring them into primes.
//! - `product`, `sum`, `quotient`: arithmetic.
//! - `split`, `power`: the powers that depend on signs, and logarithms.
//! - `read`: from an expression to its term.
//! - `nested_roots`: a last test for 0.
//!
//! The rules call each other in a circle, since a product of powers adds their exponents and a sum
//! multiplies its terms out. They come to an end because each product is paid for.

mod algebra;
mod coprime;
mod nested_roots;
mod power;
mod product;
mod quotient;
mod read;
mod sign;
mod split;
mod sum;
mod term;

use rug::Rational;

use self::algebra::Algebra;
use self::term::Term;
pub use self::term::is_odd;
use crate::checker::language::{Expr, Name, Signs};

/// How often an expression is read at most. Each pass is sound by itself.
const PASSES: usize = 3;
/// The work that the test for nested roots may take. It is a small part of the whole, because
/// most differences that get so far are not 0.
const NESTED_ROOT_WORK: usize = 5_000;

/// What is known at the points where an expression is read.
pub trait Knowledge {
    /// An expression that is defined and equals `name`. Following these never leads in a circle.
    fn definition(&self, name: &Name) -> Option<Expr>;

    /// The signs that `expr` may have where it is defined.
    ///
    /// The normal form asks only about expressions that are defined wherever the given one is:
    /// parts of it and of the definitions and formulas that it leads to, negatives, squares and
    /// differences of those, and atoms written as expressions.
    fn signs(&self, expr: &Expr) -> Signs;

    /// Pays for work, in units of about a microsecond, or refuses. The normal form has a budget of
    /// its own besides.
    fn afford(&self, _units: u64) -> bool {
        true
    }
}

/// A fraction that `expr` equals wherever it is defined. `None` proves nothing.
///
/// See `docs/format.md#passes`, and then `docs/format.md#nested-roots`.
pub fn rational_value(expr: &Expr, known: &dyn Knowledge) -> Option<Rational> {
    let mut algebra = Algebra::new(known);
    let mut pass = 1;
    let term = loop {
        algebra.radicands = vec![Term::one()];
        algebra.discoveries = 0;
        let term = algebra.read(expr)?;
        if let Some(value) = algebra.as_fraction(&term) {
            return Some(value);
        }
        // What was discovered late in this pass may help with the early parts in the next.
        if algebra.discoveries == 0 || pass == PASSES {
            break term;
        }
        pass += 1;
    };

    algebra.limit_work(NESTED_ROOT_WORK);
    if algebra.vanishes(&term)? { Some(Rational::new()) } else { None }
}

#[cfg(test)]
mod tests;
