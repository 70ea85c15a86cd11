//! Clears away what substitution leaves behind, such as (u^(1/q))^q and exp(ln(x)).
//!
//! The result is defined wherever the expression is. The caller has the checker confirm that they
//! are equal there.

use rug::Rational;

use crate::checker::language::{Decimal, Expr, Function, Name, Operator};

/// Whether an expression is known to be at least 0.
type SignTest<'t> = &'t dyn Fn(&Expr) -> bool;

pub fn simplified(expr: &Expr, is_nonnegative: SignTest) -> Expr {
    expr.rewrite(&|part| match simpler(&part, is_nonnegative) {
        Some(simpler) if size(&simpler) < size(&part) => simpler,
        _ => match &part {
            Expr::Apply(Function::Negate, x) => negated(x),
            _ => part,
        },
    })
}

/// −x, with the sign on the first factor of a product, where it needs no parentheses.
fn negated(x: &Expr) -> Expr {
    match x {
        Expr::Binary(operator @ (Operator::Mul | Operator::Div), pair) => {
            negated(&pair[0]).binary(*operator, &pair[1])
        }
        _ => -x.clone(),
    }
}

fn size(expr: &Expr) -> usize {
    1 + expr.children().iter().map(size).sum::<usize>()
}

/// Another form of `expr`, whose parts have been simplified.
fn simpler(expr: &Expr, is_nonnegative: SignTest) -> Option<Expr> {
    match expr {
        Expr::Apply(Function::Exp, x) => exponential(x, is_nonnegative),
        Expr::Apply(Function::Ln, x) => match &**x {
            Expr::Apply(Function::Exp, y) => Some(Expr::clone(y)),
            x => (*x == 1.into()).then(|| 0.into()),
        },
        Expr::Binary(Operator::Pow, pair) => Some(power(&pair[0], &pair[1], is_nonnegative)),
        Expr::Binary(Operator::Mul | Operator::Div, _) => Some(Quotient::of(expr).written()),
        Expr::Binary(Operator::Add | Operator::Sub, _) | Expr::Apply(Function::Negate, _) => {
            Some(sum(expr))
        }
        _ => None,
    }
}

/// exp(k·ln(a)) as a^k.
fn exponential(x: &Expr, is_nonnegative: SignTest) -> Option<Expr> {
    let mut exponent = Quotient::of(x);
    if exponent.number == 0 {
        return Some(1.into());
    }
    let at =
        exponent.above.iter().position(|factor| matches!(factor, Expr::Apply(Function::Ln, _)));
    let logarithm = exponent.above.remove(at?);
    Some(power(&logarithm.children()[0], &exponent.written(), is_nonnegative))
}

fn power(base: &Expr, exponent: &Expr, is_nonnegative: SignTest) -> Expr {
    let times = |inner: Expr| Quotient::of(&(inner * exponent)).written();
    let half = Expr::from(1) / 2;
    match base {
        _ if *base == 1.into() || *exponent == 1.into() => base.clone(),
        _ if *base == 0.into() => base.clone(),
        Expr::Binary(Operator::Pow, pair) if is_nonnegative(&pair[0]) => {
            power(&pair[0], &times(pair[1].clone()), is_nonnegative)
        }
        Expr::Apply(Function::Sqrt, x) => power(x, &times(half), is_nonnegative),
        Expr::Apply(Function::Exp, x) => match times(Expr::clone(x)) {
            one if one == 1.into() => Name::E.into(),
            product => product.apply(Function::Exp),
        },
        _ if *exponent == half => base.clone().apply(Function::Sqrt),
        _ => base.clone().pow(exponent),
    }
}

/// A sum with its like terms collected, in the order in which they first appear.
fn sum(expr: &Expr) -> Expr {
    fn collect(expr: &Expr, sign: i32, terms: &mut Vec<Quotient>) {
        match expr {
            Expr::Binary(operator @ (Operator::Add | Operator::Sub), pair) => {
                collect(&pair[0], sign, terms);
                collect(&pair[1], if *operator == Operator::Add { sign } else { -sign }, terms);
            }
            Expr::Apply(Function::Negate, x) => collect(x, -sign, terms),
            _ => {
                let mut term = Quotient::of(expr);
                term.number *= sign;
                let is_like =
                    |other: &&mut Quotient| other.above == term.above && other.below == term.below;
                match terms.iter_mut().find(is_like) {
                    Some(like) => like.number += term.number,
                    None => terms.push(term),
                }
            }
        }
    }
    let mut terms = Vec::new();
    collect(expr, 1, &mut terms);
    terms.retain(|term| term.number != 0);
    // A sum reads best, and is shortest, with a positive term in front.
    if let Some(first) = terms.iter().position(|term| term.number > 0) {
        terms[..=first].rotate_right(1);
    }
    let mut terms = terms.into_iter();
    let first = terms.next().map_or(0.into(), |term| term.written());
    terms.fold(first, |sum, term| match term.number < 0 {
        true => sum - Quotient { number: -term.number.clone(), ..term }.written(),
        false => sum + term.written(),
    })
}

/// A number, times some factors, over some others.
struct Quotient {
    number: Rational,
    above: Vec<Expr>,
    below: Vec<Expr>,
}

/// On which side of the bar a factor stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Storey {
    Above,
    Below,
}

impl Quotient {
    fn of(expr: &Expr) -> Self {
        let mut fraction = Self { number: 1.into(), above: Vec::new(), below: Vec::new() };
        fraction.take(expr, Storey::Above);
        fraction
    }

    fn take(&mut self, expr: &Expr, storey: Storey) {
        match (expr, small_number(expr)) {
            (_, Some(number)) if storey == Storey::Above => self.number *= number,
            (_, Some(number)) if number != 0 => self.number /= number,
            (Expr::Apply(Function::Negate, x), _) => {
                self.number *= -1;
                self.take(x, storey);
            }
            (Expr::Binary(Operator::Mul, pair), _) => {
                pair.iter().for_each(|factor| self.take(factor, storey));
            }
            (Expr::Binary(Operator::Div, pair), _) => {
                self.take(&pair[0], storey);
                self.take(
                    &pair[1],
                    if storey == Storey::Above { Storey::Below } else { Storey::Above },
                );
            }
            _ => {
                let (own, other) = match storey {
                    Storey::Above => (&mut self.above, &mut self.below),
                    Storey::Below => (&mut self.below, &mut self.above),
                };
                match other.iter().position(|factor| factor == expr) {
                    Some(at) => _ = other.remove(at),
                    None => own.push(expr.clone()),
                }
            }
        }
    }

    fn written(&self) -> Expr {
        if self.number == 0 {
            return 0.into();
        }
        // A number such as 22.23 stays the decimal that it was.
        let scaled = self.number.clone() * 1_000_000_000u32;
        let is_alone = self.above.is_empty() && self.below.is_empty();
        if is_alone && *self.number.denom() > 8 && scaled.is_integer() {
            return Decimal::from_parts(scaled.into_numer_denom().0, -9).into();
        }
        let product = |number: Rational, factors: &[Expr]| {
            let number = (number != 1).then(|| Expr::from(&number));
            number.into_iter().chain(as_powers(factors)).reduce(|product, x| product * x)
        };
        let (top, bottom) = self.number.clone().abs().into_numer_denom();
        let above = product(top.into(), &self.above).unwrap_or(1.into());
        let size = match product(bottom.into(), &self.below) {
            Some(below) => above / below,
            None => above,
        };
        if self.number < 0 { negated(&size) } else { size }
    }
}

/// The factors, with those that repeat as one power.
fn as_powers(factors: &[Expr]) -> Vec<Expr> {
    let mut counts: Vec<(&Expr, i32)> = Vec::new();
    for factor in factors {
        match counts.iter_mut().find(|(other, _)| *other == factor) {
            Some((_, count)) => *count += 1,
            None => counts.push((factor, 1)),
        }
    }
    let raised = |(factor, count): (&Expr, i32)| match factor {
        _ if count == 1 => factor.clone(),
        Expr::Apply(Function::Sqrt, x) if count == 2 => Expr::clone(x),
        Expr::Apply(Function::Sqrt, x) => Expr::clone(x).pow(&Rational::from((count, 2))),
        _ => factor.clone().pow(count),
    };
    counts.into_iter().map(raised).collect()
}

fn small_number(expr: &Expr) -> Option<Rational> {
    match expr {
        Expr::Number(number) if number.bits() <= 32 && number.exponent().unsigned_abs() <= 9 => {
            number.to_rational()
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_substitution_leaves_behind_is_cleared_away() {
        for (raw, simple) in [
            ("((1 - x)^(1/q))^q", "1 - x"),
            ("(u^(1/q))^(rho*q)", "u^rho"),
            ("2*((a + b)/2)", "a + b"),
            ("exp(ln(2)*(rho - 1))", "2^(rho - 1)"),
            ("1/(1/n) + 1", "n + 1"),
            ("sqrt(1 + x)^2 - 1^q", "x"),
            ("(1 + x)^(3/2 - 1)", "sqrt(1 + x)"),
            ("1/(4*sqrt(x)*sqrt(x)*sqrt(x))", "1/(4*x*sqrt(x))"),
            ("-(2*x*y/3)", "-2*x*y/3"),
            ("13*0.71 + 13 - s", "22.23 - s"),
            ("(y^2)^(1/4)", "(y^2)^(1/4)"),
            ("0.75/sqrt(1 - x) + 1/0", "0.75/sqrt(1 - x) + 1/0"),
        ] {
            let is_nonnegative = |base: &Expr| base.to_string() != "y";
            let found = simplified(&raw.parse().unwrap(), &is_nonnegative);
            assert_eq!(found.to_string(), simple, "{raw}");
        }
    }
}
