//! One style for the closed forms of a table.
//!
//! A certificate has the shortest form of each threshold: 2^0.7, 2^(3/5) or √2. Side by side they
//! read better as powers of primes. Likewise ln(2.4) beside ln(9/5) reads better as ln(12/5).

use std::collections::BTreeMap;

use rug::{Integer, Rational};

use crate::checker::language::{Atom, Expr, Function, Operator, Relation};
use crate::checker::{Facts, Truth};

/// A number is factored by trial up to here.
const LARGEST: u32 = 1_000_000;

/// The exponent of each prime.
type Exponents = BTreeMap<u32, Rational>;

/// What some closed form of a table has, so that the others should.
#[derive(Default)]
pub struct ColumnStyle {
    /// A power, and not roots alone.
    has_power: bool,
    has_fraction: bool,
}

impl ColumnStyle {
    pub fn of<'e>(forms: impl IntoIterator<Item = &'e Expr>) -> Self {
        let mut style = Self::default();
        for form in forms {
            style.has_power |= form.any(&mut |part| matches!(part, Expr::Binary(Operator::Pow, _)));
            style.has_fraction |= form.any(&mut |part| {
                matches!(part, Expr::Binary(Operator::Div, _)) && rational(part).is_some()
            });
        }
        style
    }

    pub fn applied_to(&self, exact: &Expr, facts: &Facts) -> Expr {
        let powers = self.has_power.then(|| as_powers(exact, facts)).flatten();
        let is_formula = !matches!(exact, Expr::Number(_));
        powers.unwrap_or_else(|| match self.has_fraction && is_formula {
            true => exact.rewrite(&|part| as_fraction(&part).unwrap_or(part)),
            false => exact.clone(),
        })
    }
}

/// A short decimal, as a fraction.
fn as_fraction(part: &Expr) -> Option<Expr> {
    let Expr::Number(number) = part else { return None };
    fraction(
        &number
            .to_rational()
            .filter(|value| (2..=LARGEST).contains(&value.denom().to_u32().unwrap_or(0)))?,
    )
}

/// The same number as a product of powers of primes, if it is irrational and one.
fn as_powers(exact: &Expr, facts: &Facts) -> Option<Expr> {
    let exponents = exponents(exact).filter(|all| !all.values().all(Rational::is_integer))?;
    let powers = exponents.iter().filter(|(_, exponent)| !exponent.is_zero());
    let powers = powers.map(|(prime, exponent)| {
        let prime = Expr::from(i32::try_from(*prime).ok()?);
        Some(if *exponent == 1 { prime } else { prime.pow(fraction(exponent)?) })
    });
    let product = powers.collect::<Option<Vec<_>>>()?.into_iter().reduce(|a, b| a * b)?;
    let is_same = facts.compare(&Atom::compare(&product, Relation::Equal, exact)) == Truth::True;
    is_same.then_some(product)
}

fn fraction(value: &Rational) -> Option<Expr> {
    value.to_string().parse().ok()
}

fn rational(expr: &Expr) -> Option<Rational> {
    match expr {
        Expr::Number(number) => number.to_rational(),
        Expr::Apply(Function::Negate, x) => Some(-rational(x)?),
        Expr::Binary(Operator::Div, pair) => {
            Some(rational(&pair[0])? / rational(&pair[1]).filter(|below| !below.is_zero())?)
        }
        _ => None,
    }
}

fn exponents(expr: &Expr) -> Option<Exponents> {
    let raised = |base: Exponents, power: Rational| -> Exponents {
        base.into_iter().map(|(prime, exponent)| (prime, exponent * &power)).collect()
    };
    let times = |mut left: Exponents, right: Exponents| {
        for (prime, exponent) in right {
            *left.entry(prime).or_default() += exponent;
        }
        left
    };
    let over = |above, below| times(above, raised(below, Rational::from(-1)));
    Some(match expr {
        Expr::Number(number) => {
            let value = number.to_rational()?;
            over(factors(value.numer())?, factors(value.denom())?)
        }
        Expr::Apply(Function::Sqrt, x) => raised(exponents(x)?, Rational::from((1, 2))),
        Expr::Apply(Function::Cbrt, x) => raised(exponents(x)?, Rational::from((1, 3))),
        Expr::Binary(Operator::Pow, pair) => raised(exponents(&pair[0])?, rational(&pair[1])?),
        Expr::Binary(Operator::Mul, pair) => times(exponents(&pair[0])?, exponents(&pair[1])?),
        Expr::Binary(Operator::Div, pair) => over(exponents(&pair[0])?, exponents(&pair[1])?),
        _ => return None,
    })
}

fn factors(whole: &Integer) -> Option<Exponents> {
    let mut rest = whole.to_u32().filter(|whole| (1..=LARGEST).contains(whole))?;
    let mut factors = Exponents::new();
    for divisor in 2..=LARGEST.isqrt() {
        while rest % divisor == 0 {
            *factors.entry(divisor).or_default() += 1;
            rest /= divisor;
        }
    }
    if rest > 1 {
        factors.insert(rest, 1.into());
    }
    Some(factors)
}
