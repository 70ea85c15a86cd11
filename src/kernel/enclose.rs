//! Encloses the value of an expression, in any tier.
//!
//! `Ok` means that the expression is defined at every point in view, and that
//! its value there lies in the interval.

use rug::Rational;

use crate::exact::{Expr, Function, Name, Operator, Signs};
use crate::interval::{Arithmetic, Cause, Partial, Undefined};

/// The points in view. Only the first three methods are needed: the others sharpen.
pub trait Scope<A: Arithmetic>: Sized {
    fn tier(&self) -> A;
    /// Any name but `pi` and `e`.
    fn name(&self, name: &Name) -> Partial<A::Interval>;
    /// Pays for the top operation of `expr`.
    fn afford(&self, expr: &Expr) -> bool;

    /// Improves on what the parts of `expr` gave.
    fn narrow(&self, _expr: &Expr, value: Partial<A::Interval>) -> Partial<A::Interval> {
        value
    }

    /// The exact value of `expr`, if it is a fraction.
    fn fraction(&self, _expr: impl FnOnce() -> Expr) -> Option<(Rational, A::Interval)> {
        None
    }

    fn knows_defined(&self, _expr: &Expr) -> bool {
        false
    }

    fn enclose(&self, expr: &Expr) -> Partial<A::Interval> {
        if !self.afford(expr) {
            return Err(Undefined::Perhaps);
        }
        let tier = self.tier();
        let value = match expr {
            Expr::Number(number) => return Ok(tier.decimal(number)),
            Expr::Name(Name::Pi) => Ok(tier.pi()),
            Expr::Name(Name::E) => Ok(tier.exp(&tier.integer(1))),
            Expr::Name(name) => self.name(name),
            Expr::Apply(function, x) => self.enclose(x).and_then(|value| apply(self, expr, *function, x, value)),
            Expr::Binary(operator, pair) => self.enclose_both(&pair[0], &pair[1]).and_then(|(x, y)| match operator {
                Operator::Add => Ok(tier.add(&x, &y)),
                Operator::Sub => Ok(tier.sub(&x, &y)),
                Operator::Mul => Ok(tier.mul(&x, &y)),
                Operator::Min => Ok(tier.min(&x, &y)),
                Operator::Max => Ok(tier.max(&x, &y)),
                Operator::Div => retried(self, &pair[1], &y, |y| tier.div(&x, y)),
                Operator::Pow => retried(self, &pair[0], &x, |x| self.power(x, &pair[1], &y)),
            }),
        };
        self.narrow(expr, value)
    }

    /// If one is certainly undefined, it does not matter that the other is in doubt.
    fn enclose_both(&self, a: &Expr, b: &Expr) -> Partial<(A::Interval, A::Interval)> {
        match (self.enclose(a), self.enclose(b)) {
            (Ok(x), Ok(y)) => Ok((x, y)),
            (Err(certain @ Undefined::Certainly(_)), _) | (_, Err(certain)) | (Err(certain), _) => Err(certain),
        }
    }

    /// x^`exponent`, where `y` encloses the exponent.
    fn power(&self, x: &A::Interval, exponent: &Expr, y: &A::Interval) -> Partial<A::Interval> {
        let tier = self.tier();
        let exactly = || self.fraction(|| exponent.clone()).map(|(y, _)| tier.pow_exact(x, &y));
        if tier.prefers_exact_exponents() {
            return exactly().unwrap_or_else(|| tier.pow(x, y));
        }
        match tier.pow(x, y) {
            Err(Undefined::Perhaps) => exactly().unwrap_or(Err(Undefined::Perhaps)),
            settled => settled,
        }
    }
}

/// `whole` is `function` of `x`, and `value` encloses `x`.
fn apply<A: Arithmetic>(
    scope: &impl Scope<A>,
    whole: &Expr,
    function: Function,
    x: &Expr,
    value: A::Interval,
) -> Partial<A::Interval> {
    let tier = scope.tier();
    match function {
        Function::Negate => Ok(tier.neg(&value)),
        Function::Abs => Ok(tier.abs(&value)),
        Function::Exp => Ok(tier.exp(&value)),
        Function::Cbrt => Ok(tier.cbrt(&value)),
        Function::Ln => retried(scope, x, &value, |x| tier.ln(x)),
        Function::Sqrt => tier.sqrt(&nonnegative(scope, whole, || x.clone(), value, Cause::NegativeRadicand)?),
        Function::Phi => {
            let power = |base: &_, name: Name| {
                let exponent = Expr::Name(name);
                scope.power(base, &exponent, &scope.enclose(&exponent)?)
            };
            let s = nonnegative(scope, whole, || x.clone(), value, Cause::OutsidePhi)?;
            let slack = tier.sub(&tier.integer(2), &power(&s, Name::Q)?);
            let slack = nonnegative(scope, whole, || x.slack(), slack, Cause::OutsidePhi)?;
            Ok(tier.add(&power(&s, Name::P)?, &power(&slack, Name::R)?))
        }
    }
}

/// `operation` of the argument's interval or, if that is too wide, of its exact value.
fn retried<A: Arithmetic, T>(
    scope: &impl Scope<A>,
    argument: &Expr,
    value: &A::Interval,
    operation: impl Fn(&A::Interval) -> Partial<T>,
) -> Partial<T> {
    match operation(value) {
        Err(Undefined::Perhaps) => operation(&scope.fraction(|| argument.clone()).ok_or(Undefined::Perhaps)?.1),
        settled => settled,
    }
}

/// An enclosure with no negative point, of an argument that `whole` needs to be at least 0.
fn nonnegative<A: Arithmetic>(
    scope: &impl Scope<A>,
    whole: &Expr,
    argument: impl FnOnce() -> Expr,
    mut value: A::Interval,
    cause: Cause,
) -> Partial<A::Interval> {
    let tier = scope.tier();
    let in_doubt = |signs: Signs| !signs.within(Signs::NONNEGATIVE) && signs != Signs::NEGATIVE;
    if in_doubt(tier.signs(&value)) {
        value = match scope.fraction(argument) {
            Some((_, exact)) => exact,
            None if scope.knows_defined(whole) => tier.max(&value, &tier.integer(0)),
            None => return Err(Undefined::Perhaps),
        };
    }
    match tier.signs(&value) {
        Signs::NEGATIVE => Err(Undefined::Certainly(cause)),
        signs if in_doubt(signs) => Err(Undefined::Perhaps),
        _ => Ok(value),
    }
}

/// What the top operation of `expr` costs at this precision.
pub fn price(expr: &Expr, bits: u32) -> u64 {
    let power = super::Work::price(bits);
    match expr {
        Expr::Apply(Function::Phi, _) => 3 * power,
        Expr::Apply(Function::Exp | Function::Ln, _) | Expr::Binary(Operator::Pow, _) | Expr::Name(Name::E) => power,
        _ => 1 + power / 16,
    }
}
