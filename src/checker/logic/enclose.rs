//! An interval for an expression, from intervals for its names: `docs/format.md#enclosures`.
//!
//! - `Ok` means that the expression is defined at every point in view, and that its value there
//!   lies in the interval.
//! - `Undefined::Certainly` means that it is defined at no point in view.
//! - `Undefined::Perhaps` means nothing, and is always a safe answer.

use rug::Rational;

use crate::checker::interval::{Cause, Enclosure, Mpfr, Partial, Undefined};
use crate::checker::language::{Expr, Function, Name, Operator, Signs};

/// What is known of the points in view. The first three methods are needed, and the next three
/// may sharpen the result. The rest follow from those.
pub trait Scope: Sized {
    /// The precision to work at.
    fn mpfr(&self) -> Mpfr;

    /// An enclosure of any name but `pi` and `e`.
    fn name(&self, name: &Name) -> Partial<Enclosure>;

    /// Pays for the top operation of `expr`. False if the work has run out.
    fn afford(&self, expr: &Expr) -> bool;

    /// An enclosure of `expr` at least as good as `value`, which comes from its parts.
    fn narrow(&self, _expr: &Expr, value: Partial<Enclosure>) -> Partial<Enclosure> {
        value
    }

    /// A fraction that `expr` equals wherever it is defined.
    fn exact(&self, _expr: &Expr) -> Option<Rational> {
        None
    }

    /// Whether `expr` is known to be defined, whatever its intervals suggest.
    fn knows_defined(&self, _expr: &Expr) -> bool {
        false
    }

    fn enclose(&self, expr: &Expr) -> Partial<Enclosure> {
        if !self.afford(expr) {
            return Err(Undefined::Perhaps);
        }
        let mpfr = self.mpfr();
        let value = match expr {
            Expr::Number(number) => return Ok(mpfr.decimal(number)),
            Expr::Name(Name::Pi) => Ok(mpfr.pi()),
            Expr::Name(Name::E) => Ok(mpfr.exp(&mpfr.integer(1))),
            Expr::Name(name) => self.name(name),
            Expr::Apply(function, argument) => apply(self, expr, *function, argument),
            Expr::Binary(operator, pair) => operate(self, *operator, &pair[0], &pair[1]),
        };
        self.narrow(expr, value)
    }

    /// Enclosures of two expressions that both have to be defined.
    fn enclose_both(&self, a: &Expr, b: &Expr) -> Partial<(Enclosure, Enclosure)> {
        match (self.enclose(a), self.enclose(b)) {
            (Ok(x), Ok(y)) => Ok((x, y)),
            // If one is certainly undefined, it does not matter that the other is in doubt.
            (Err(certain @ Undefined::Certainly(_)), _) => Err(certain),
            (_, Err(certain @ Undefined::Certainly(_))) => Err(certain),
            _ => Err(Undefined::Perhaps),
        }
    }

    /// x^`exponent`, where `y` encloses the exponent.
    ///
    /// A negative base needs a whole exponent, which an interval shows only if it is a point. The
    /// exact value can show it too, and at a high precision that is the cheaper way too.
    fn power(&self, x: &Enclosure, exponent: &Expr, y: &Enclosure) -> Partial<Enclosure> {
        let mpfr = self.mpfr();
        if !mpfr.prefers_exact_exponents() {
            let power = mpfr.pow(x, y);
            if !matches!(power, Err(Undefined::Perhaps)) {
                return power;
            }
        }
        match self.exact(exponent) {
            Some(fraction) => mpfr.pow_exact(x, &fraction),
            None => mpfr.pow(x, y),
        }
    }
}

/// `a operator b`.
fn operate(scope: &impl Scope, operator: Operator, a: &Expr, b: &Expr) -> Partial<Enclosure> {
    let mpfr = scope.mpfr();
    let (x, y) = scope.enclose_both(a, b)?;
    match operator {
        Operator::Add => Ok(mpfr.add(&x, &y)),
        Operator::Sub => Ok(mpfr.sub(&x, &y)),
        Operator::Mul => Ok(mpfr.mul(&x, &y)),
        Operator::Min => Ok(mpfr.min(&x, &y)),
        Operator::Max => Ok(mpfr.max(&x, &y)),
        Operator::Div => on_interval_or_fraction(scope, b, &y, |y| mpfr.div(&x, y)),
        Operator::Pow => on_interval_or_fraction(scope, a, &x, |x| scope.power(x, b, &y)),
    }
}

/// `whole`, which is `function(argument)`.
fn apply(
    scope: &impl Scope,
    whole: &Expr,
    function: Function,
    argument: &Expr,
) -> Partial<Enclosure> {
    let mpfr = scope.mpfr();
    let x = scope.enclose(argument)?;
    match function {
        Function::Negate => Ok(mpfr.neg(&x)),
        Function::Abs => Ok(mpfr.abs(&x)),
        Function::Exp => Ok(mpfr.exp(&x)),
        Function::Cbrt => Ok(mpfr.cbrt(&x)),
        Function::Ln => on_interval_or_fraction(scope, argument, &x, |x| mpfr.ln(x)),
        Function::Sqrt => {
            mpfr.sqrt(&not_negative(scope, whole, argument, x, Cause::NegativeRadicand)?)
        }
        // Only a fact can tell that such a fixed point exists, and where it lies.
        Function::SMinus | Function::SPlus => Err(Undefined::Perhaps),
        Function::Phi => {
            // φ(s) = s^p + (2 − s^q)^r, for s ≥ 0 and 2 − s^q ≥ 0.
            let power = |base: &Enclosure, exponent: Name| {
                let exponent = Expr::Name(exponent);
                scope.power(base, &exponent, &scope.enclose(&exponent)?)
            };
            let s = not_negative(scope, whole, argument, x, Cause::OutsidePhi)?;
            let slack = mpfr.sub(&mpfr.integer(2), &power(&s, Name::Q)?);
            let slack = not_negative(scope, whole, &argument.slack(), slack, Cause::OutsidePhi)?;
            Ok(mpfr.add(&power(&s, Name::P)?, &power(&slack, Name::R)?))
        }
    }
}

/// `operation` of `value`, which encloses `argument`. If that interval reaches over the edge of
/// the operation's domain, the argument's exact value may still tell on which side it lies.
fn on_interval_or_fraction(
    scope: &impl Scope,
    argument: &Expr,
    value: &Enclosure,
    operation: impl Fn(&Enclosure) -> Partial<Enclosure>,
) -> Partial<Enclosure> {
    match operation(value) {
        Err(Undefined::Perhaps) => {
            let fraction = scope.exact(argument).ok_or(Undefined::Perhaps)?;
            operation(&scope.mpfr().rational(&fraction))
        }
        settled => settled,
    }
}

/// An enclosure of `argument` with no negative point. `value` encloses it too, and `whole` is
/// defined only where it is at least 0.
fn not_negative(
    scope: &impl Scope,
    whole: &Expr,
    argument: &Expr,
    value: Enclosure,
    cause: Cause,
) -> Partial<Enclosure> {
    let mpfr = scope.mpfr();
    if value.signs().within(Signs::NONNEGATIVE) {
        return Ok(value);
    }
    if value.signs() == Signs::NEGATIVE {
        return Err(Undefined::Certainly(cause));
    }
    match scope.exact(argument) {
        Some(fraction) if fraction < 0 => Err(Undefined::Certainly(cause)),
        Some(fraction) => Ok(mpfr.rational(&fraction)),
        // Since `whole` is defined, the negative part of the interval holds no value.
        None if scope.knows_defined(whole) => Ok(mpfr.max(&value, &mpfr.integer(0))),
        None => Err(Undefined::Perhaps),
    }
}
