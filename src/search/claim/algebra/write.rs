//! From sums of monomials back to expressions, with the powers of one base joined.

use std::collections::BTreeMap;

use rug::{Integer, Rational};

use super::{E, FactorKind, Factors, Monomial, Poly, short_decimal};
use crate::checker::language::{Expr, Function, Operator};
use crate::search::claim::writing::paid;

/// A number times powers of factors, whose exponents need not be numbers. None is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    pub coefficient: Rational,
    pub powers: BTreeMap<usize, Poly>,
}

impl Product {
    pub fn constant(value: impl Into<Rational>) -> Self {
        Self { coefficient: value.into(), powers: BTreeMap::new() }
    }

    pub fn exponent(&self, base: usize) -> Poly {
        self.powers.get(&base).cloned().unwrap_or_default()
    }

    pub fn multiply_by(&mut self, base: usize, exponent: &Poly) {
        let sum = self.powers.remove(&base).unwrap_or_default().plus(exponent);
        if !sum.0.is_empty() {
            self.powers.insert(base, sum);
        }
    }

    pub fn over(&self, divisor: &Self) -> Self {
        let mut quotient = self.clone();
        quotient.coefficient /= &divisor.coefficient;
        for (&base, exponent) in &divisor.powers {
            quotient.multiply_by(base, &exponent.scaled(&(-1).into()));
        }
        quotient
    }

    pub fn negated(&self) -> Self {
        self.over(&Self::constant(-1))
    }
}

impl Factors<'_> {
    pub fn as_product(&self, monomial: &Monomial, coefficient: &Rational) -> Product {
        let mut product = Product::constant(coefficient);
        for (&id, k) in &monomial.0 {
            match &self.factors[id].kind {
                FactorKind::Power(base, y) => {
                    product.multiply_by(*base, &Poly::term(y.clone(), k.clone()));
                }
                _ => product.multiply_by(id, &Poly::constant(k)),
            }
        }
        product
    }

    pub fn write(&self, poly: &Poly) -> Expr {
        let terms: Vec<_> =
            poly.0.iter().map(|(monomial, c)| self.as_product(monomial, c)).collect();
        self.write_sum(&terms)
    }

    pub fn write_monomial(&self, monomial: &Monomial) -> Expr {
        self.write_sum(&[self.as_product(monomial, &1.into())])
    }

    /// The positive terms first, and of each sign the number last.
    pub fn write_sum(&self, terms: &[Product]) -> Expr {
        let mut terms: Vec<_> = terms.iter().collect();
        terms.sort_by_key(|term| (term.coefficient < 0, term.powers.is_empty()));
        let mut sum: Option<Expr> = None;
        for term in terms {
            let size = self.write_size(term);
            sum = Some(match (sum, term.coefficient < 0) {
                (None, false) => size,
                (None, true) => -size,
                (Some(sum), false) => added(sum, &size),
                (Some(sum), true) => sum - size,
            });
        }
        self.bounded(sum.unwrap_or_else(|| 0.into()))
    }

    /// Pays for what was written. Factors are written with earlier ones in them, so it may be too
    /// large. Then this attempt is over: its work is spent, and no proof can be made of the 0 that
    /// stands in.
    fn bounded(&self, written: Expr) -> Expr {
        paid(self.facts, written).unwrap_or_else(|| {
            self.facts.work.spend(u64::MAX);
            0.into()
        })
    }

    /// A product without the sign of its coefficient.
    fn write_size(&self, product: &Product) -> Expr {
        let size = product.coefficient.clone().abs();
        let whole = |n: &Integer| Expr::from(&Rational::from(n));
        let mut sides = match short_decimal(&size) {
            Some(decimal) if *size.numer() != 1 || product.powers.is_empty() => {
                [decimal.into(), 1.into()]
            }
            _ => [whole(size.numer()), whole(size.denom())],
        };
        let one = Expr::from(1);
        // Numbers under one root are multiplied together.
        let mut radicand = Integer::from(1);
        let mut powers = product.powers.clone();
        powers.retain(|&base, exponent| match &self.factors[base].kind {
            FactorKind::Integer(n) if *exponent == Poly::constant((1, 2)) => {
                radicand *= n;
                false
            }
            _ => true,
        });
        if radicand != 1 {
            let root = whole(&radicand).apply(Function::Sqrt);
            sides[0] = if sides[0] == one { root } else { sides[0].clone() * root };
        }
        for (&base, exponent) in &powers {
            let is_divisor = exponent.0.values().all(|c| *c < 0);
            let direction = Rational::from(if is_divisor { -1 } else { 1 });
            let power = self.write_power(base, &exponent.scaled(&direction));
            let side = &mut sides[usize::from(is_divisor)];
            *side = if *side == one { power } else { side.clone() * power };
        }
        let [top, bottom] = sides;
        if bottom == one { top } else { top / bottom }
    }

    pub(super) fn write_power(&self, base: usize, exponent: &Poly) -> Expr {
        let written = self.factors[base].written.clone();
        match exponent.as_constant() {
            Some(k) if k == 1 => written,
            Some(k) if k == 0.5 => written.apply(Function::Sqrt),
            Some(k) => written.pow(&k),
            None if base == E => self.write(exponent).apply(Function::Exp),
            None => written.pow(self.write(exponent)),
        }
    }

    pub fn simplified(&mut self, expr: &Expr) -> Option<Expr> {
        self.read(expr).map(|poly| self.write(&poly)).filter(|_| !self.facts.work.is_spent())
    }
}

/// `sum + more`, with no parentheses round `more`.
fn added(sum: Expr, more: &Expr) -> Expr {
    match more {
        Expr::Binary(sign @ (Operator::Add | Operator::Sub), pair) => {
            added(sum, &pair[0]).binary(*sign, &pair[1])
        }
        _ => sum + more,
    }
}
