//! Refuses numbers that are written briefly but are too large or too small to work with, such as 9^9^9^9^9.

use super::{Facts, Failure, Work};
use crate::exact::{Decimal, Expr, Function, Operator, Signs};
use crate::interval::{Arithmetic, Mpfr};
use crate::limits;

/// Fails if a power in `expr` with no variable in it is certainly outside 10^±`DECIMAL_EXPONENT`, and not 0.
pub fn check_size(expr: &Expr, work: &Work) -> Result<(), Failure> {
    if expr.children().is_empty() {
        return Ok(());
    }
    let tier = Mpfr::new(64);
    let is_extreme = |part: &Expr| {
        let value = Facts::none(work).enclose(part, tier.bits()).ok()?;
        let against = |power| tier.sub(&tier.abs(&value), &tier.decimal(&Decimal::new(1, power))).signs();
        let tiny = against(-limits::DECIMAL_EXPONENT) == Signs::NEGATIVE && value.signs().within(Signs::NONZERO);
        Some(tiny || against(limits::DECIMAL_EXPONENT) == Signs::POSITIVE)
    };
    let extreme = expr.any(&mut |part| {
        matches!(part, Expr::Binary(Operator::Pow, _) | Expr::Apply(Function::Exp, _))
            && part.unknowns().is_empty()
            && is_extreme(part) == Some(true)
    });
    if extreme { Err(Failure::Limit("a number's power of ten", limits::DECIMAL_EXPONENT as u64)) } else { Ok(()) }
}
