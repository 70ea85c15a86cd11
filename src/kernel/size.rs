//! Refuses what is written briefly but is too large to work with, such as 9^9^9^9^9.

use super::{Facts, Failure, Work};
use crate::exact::{Atom, Decimal, Expr, Function, Operator, Signs, Statement};
use crate::interval::{Arithmetic, Mpfr};
use crate::limits;

/// Pays for an expression that the kernel has put together, unless it is past the limit.
pub(super) fn written_out(expr: &Expr, work: &Work) -> Result<(), Failure> {
    let refusal = Failure::Limit("nodes that a checker writes out", limits::WRITTEN_NODES as u64);
    expr.nodes(limits::WRITTEN_NODES).map(|_| _ = work.read(expr)).ok_or(refusal)
}

/// [`check_size`] for each expression of a statement.
pub fn check_sizes(statement: &Statement, work: &Work) -> Result<(), Failure> {
    let atoms = statement.hypotheses.iter().chain(&statement.conclusion);
    atoms.flat_map(Atom::expressions).try_for_each(|expr| check_size(expr, work))
}

/// Fails if a power in `expr` with no variable in it is certainly outside 10^±`DECIMAL_EXPONENT`, and not 0.
pub fn check_size(expr: &Expr, work: &Work) -> Result<(), Failure> {
    if expr.children().is_empty() {
        return Ok(());
    }
    written_out(expr, work)?;
    let tier = Mpfr::new(64);
    let is_extreme = |part: &Expr| {
        let value = Facts::none(work).enclose(part, tier.bits()).ok()?;
        let against = |power| tier.sub(&tier.abs(&value), &tier.decimal(&Decimal::new(1, power))).signs();
        let tiny = against(-limits::DECIMAL_EXPONENT) == Signs::NEGATIVE && value.signs().within(Signs::NONZERO);
        Some(tiny || against(limits::DECIMAL_EXPONENT) == Signs::POSITIVE)
    };
    let extreme = expr.any(&mut |part| {
        matches!(part, Expr::Binary(Operator::Pow, _) | Expr::Apply(Function::Exp, _))
            && work.read(part)
            && part.unknowns().is_empty()
            && is_extreme(part) == Some(true)
    });
    if extreme { Err(Failure::Limit("a number's power of ten", limits::DECIMAL_EXPONENT as u64)) } else { Ok(()) }
}
