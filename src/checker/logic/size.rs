//! Refuses what is written briefly but is too large to work with, such as 9^9^9^9^9.
//!
//! Nothing here can make a statement pass. See `docs/format.md#obligations`.

use std::cell::Cell;

use rug::Rational;

use super::enclose::Scope;
use super::facts::Facts;
use super::failure::{Failure, Shown};
use super::view::View;
use super::work::Work;
use crate::checker::interval::{Enclosure, Mpfr, Partial};
use crate::checker::language::{Decimal, Expr, Function, Name, Operator, Signs, Statement};
use crate::checker::limits;

/// Enough to tell the order of magnitude of a number.
const ROUGH_BITS: u32 = 64;

/// Pays for an expression that the checker has put together, unless it is past the limit.
pub(super) fn written_out(expr: &Expr, work: &Work) -> Shown {
    if expr.nodes(limits::WRITTEN_NODES).is_none() {
        let limit = limits::WRITTEN_NODES as u64;
        return Err(Failure::Limit("nodes that a checker writes out", limit));
    }
    work.read(expr);
    Ok(())
}

/// [`check_size`] for each expression of a statement.
pub fn check_sizes(statement: &Statement, work: &Work) -> Shown {
    for atom in statement.atoms() {
        for side in atom.expressions() {
            check_size(side, work)?;
        }
    }
    Ok(())
}

/// Fails if `expr` holds a power with no variable in it whose size is *extreme*: not 0, and
/// certainly outside the range from 10^−`DECIMAL_EXPONENT` to 10^`DECIMAL_EXPONENT`.
pub fn check_size(expr: &Expr, work: &Work) -> Shown {
    // A numeral was held to the limit when it was read.
    if expr.children().is_empty() {
        return Ok(());
    }
    written_out(expr, work)?;
    if has_extreme_power(expr, work) {
        return Err(Failure::Limit("a number's power of ten", limits::DECIMAL_EXPONENT as u64));
    }
    Ok(())
}

fn has_extreme_power(expr: &Expr, work: &Work) -> bool {
    if !work.read(expr) || !expr.any(&mut is_power) {
        return false;
    }
    if !expr.unknowns().is_empty() {
        return expr.children().iter().any(|part| has_extreme_power(part, work));
    }
    let facts = Facts::none(work);
    let watch = Watch { view: facts.at(ROUGH_BITS), has_seen_extreme: Cell::new(false) };
    _ = watch.enclose(expr);
    watch.has_seen_extreme.get()
}

fn is_power(expr: &Expr) -> bool {
    matches!(expr, Expr::Binary(Operator::Pow, _) | Expr::Apply(Function::Exp, _))
}

fn is_extreme(value: &Enclosure, mpfr: Mpfr) -> bool {
    let size = mpfr.abs(value);
    let size_less_ten_to = |power| mpfr.sub(&size, &mpfr.decimal(&Decimal::new(1, power))).signs();
    let is_huge = size_less_ten_to(limits::DECIMAL_EXPONENT) == Signs::POSITIVE;
    let is_tiny = size_less_ten_to(-limits::DECIMAL_EXPONENT) == Signs::NEGATIVE;
    is_huge || (is_tiny && value.signs().within(Signs::NONZERO))
}

/// Encloses as `view` does, and looks at each power on the way. So a tower of powers takes one
/// pass, and not one for each of its floors.
struct Watch<'a> {
    view: View<'a>,
    has_seen_extreme: Cell<bool>,
}

impl Scope for Watch<'_> {
    fn mpfr(&self) -> Mpfr {
        self.view.mpfr()
    }

    fn name(&self, name: &Name) -> Partial<Enclosure> {
        self.view.name(name)
    }

    fn afford(&self, expr: &Expr) -> bool {
        self.view.afford(expr)
    }

    fn exact(&self, expr: &Expr) -> Option<Rational> {
        self.view.exact(expr)
    }

    /// Every part passes through here with its enclosure, which is left as it is.
    fn narrow(&self, expr: &Expr, value: Partial<Enclosure>) -> Partial<Enclosure> {
        if is_power(expr) && value.as_ref().is_ok_and(|value| is_extreme(value, self.mpfr())) {
            self.has_seen_extreme.set(true);
        }
        value
    }
}
