//! The thresholds in closed form, as a mathematician would write them.

use std::cmp::Ordering;

use rug::Rational;

use super::monomial::{PowerProduct, fraction, length, numeral};
use crate::checker::Facts;
use crate::checker::format::Scaling;
use crate::checker::language::{Expr, Function, Operator};
use crate::digits::is_zero;

/// `2*sqrt(2)` reads better than `2^(3/2)`, so a surd may be this many characters longer than its
/// rivals.
const SURD_ALLOWANCE: usize = 6;

/// A positive constant, simplified if the checker can confirm it.
pub fn tidy(facts: &Facts, expr: &Expr) -> Expr {
    let monomial = PowerProduct::of(
        facts,
        &fraction(facts, expr).map_or_else(|| expr.clone(), |value| (&value).into()),
    );
    let surd = monomial.as_surd().map(|surd| (length(&surd).saturating_sub(SURD_ALLOWANCE), surd));
    let rivals = [monomial.as_powers(), expr.clone()].map(|rival| (length(&rival), rival));
    let mut forms: Vec<_> = surd.into_iter().chain(rivals).collect();
    forms.sort_by_key(|form| form.0);
    let confirmed = |form: &Expr| {
        form == expr
            || (is_zero(facts, &(form.clone() - expr)) && facts.require_defined(form).is_ok())
    };
    forms.into_iter().map(|form| form.1).find(confirmed).unwrap_or_else(|| expr.clone())
}

/// μ^r.
pub fn unit(facts: &Facts, scaling: Scaling, r: &Expr) -> Expr {
    let mu = tidy(facts, &scaling.mu_factor());
    tidy(facts, &Scaling::new(&mu).lambda_factor_at(r.clone()))
}

/// L·μ^r, which is (2μ)^r/2.
pub fn threshold(facts: &Facts, scaling: Scaling, r: &Expr) -> Expr {
    let base = tidy(facts, &scaling.round_income());
    let power = match PowerProduct::of(facts, &base).log2().filter(|k| *k > 0) {
        Some(k) => {
            let multiple = tidy(facts, &(numeral(&k) * r));
            let exponents = [plus(facts, &multiple, (-1).into()), multiple - 1];
            // For a tiny r, working out r − 1 would only write a long run of nines.
            Expr::from(2)
                .pow(&exponents[usize::from(length(&exponents[1]) < length(&exponents[0]))])
        }
        None => base.pow(r) / 2,
    };
    tidy(facts, &power)
}

/// `factor` · ln(a)/ln(b), where a and b both lie on this `side` of 1.
pub fn logarithm(facts: &Facts, factor: &Expr, [a, b]: [&Expr; 2], side: Ordering) -> Expr {
    let ln = |x: &Expr| {
        let above_one = tidy(facts, &if side.is_lt() { Expr::from(1) / x } else { x.clone() });
        let (k, root) = PowerProduct::of(facts, &above_one).as_power();
        let root = tidy(facts, &root.as_powers());
        let is_confirmed = k != 1 && is_zero(facts, &(root.clone().pow(numeral(&k)) - &above_one));
        if is_confirmed {
            numeral(&k) * root.apply(Function::Ln)
        } else {
            above_one.apply(Function::Ln)
        }
    };
    tidy(facts, &(factor.clone() * ln(a) / ln(b)))
}

/// `x + constant`, with the rational terms at the top of `x` taken into the constant.
pub fn plus(facts: &Facts, x: &Expr, constant: Rational) -> Expr {
    if let Some(value) = fraction(facts, x) {
        return numeral(&(value + constant));
    }
    if let Expr::Binary(operator @ (Operator::Add | Operator::Sub), pair) = x {
        match (operator, fraction(facts, &pair[0]), fraction(facts, &pair[1])) {
            (Operator::Add, Some(term), _) => return plus(facts, &pair[1], constant + term),
            (Operator::Add, _, Some(term)) => return plus(facts, &pair[0], constant + term),
            (_, _, Some(term)) => return plus(facts, &pair[0], constant - term),
            (_, Some(term), _) if term.clone() + &constant == 0 => return -pair[1].clone(),
            (_, Some(term), _) => return numeral(&(constant + term)) - &pair[1],
            _ => {}
        }
    }
    match constant.cmp0() {
        Ordering::Less => x.clone() - numeral(&-constant),
        Ordering::Equal => x.clone(),
        Ordering::Greater => x.clone() + numeral(&constant),
    }
}
