//! A sum as a person would write it: one term for each combination of roots, logarithms and powers
//! with a variable exponent, and the rational function in front of it in factors.

use std::collections::{BTreeMap, BTreeSet};

use rug::{Integer, Rational};

use super::read::ScaledMonomial;
use super::{FactorKind, Factors, Monomial, Poly, Product};
use crate::checker::language::{Expr, Signs};
use crate::search::claim::context::Trial;

/// The zeros that are looked for in each variable, besides its bounds.
const ZEROS: [i32; 5] = [1, -1, 2, -2, 3];
/// The most variables whose differences are tried as divisors.
const PAIRS: usize = 4;

impl Factors<'_> {
    pub fn collected(&mut self, poly: &Poly) -> Option<Vec<Product>> {
        let poly = &self.reduced(poly).unwrap_or_else(|| poly.clone());
        let mut coefficients = BTreeMap::<Monomial, Poly>::new();
        for (monomial, c) in &poly.0 {
            let mut key = Monomial::default();
            for (&id, k) in &monomial.0 {
                let whole = if self.is_rational(id) { k.clone().floor() } else { 0.into() };
                key = key.times(&Monomial::of(id, k - whole));
            }
            coefficients.entry(key.clone()).or_default().add(monomial.over(&key), c.clone());
        }
        let mut terms = Vec::new();
        for (key, coefficient) in coefficients {
            let (monomial, c) = self.in_factors(&coefficient)?;
            if c != 0 {
                terms.push(self.as_product(&monomial.times(&key), &c));
            }
        }
        Some(terms)
    }

    /// `expr` with its terms collected.
    pub fn tidied(&mut self, expr: &Expr) -> Option<Expr> {
        let poly = self.read(expr)?;
        let terms = self.collected(&poly)?;
        Some(self.write_sum(&terms)).filter(|_| !self.facts.work.is_spent())
    }

    pub fn is_sum(&self, id: usize) -> bool {
        matches!(self.factors[id].kind, FactorKind::Sum(_))
    }

    /// Whether a factor is a variable or a polynomial in variables.
    pub fn is_rational(&self, id: usize) -> bool {
        match &self.factors[id].kind {
            FactorKind::Opaque(Expr::Name(name)) => name.is_variable() || name.is_quantity(),
            FactorKind::Sum(sum) => sum
                .0
                .keys()
                .flat_map(|monomial| &monomial.0)
                .all(|(&id, k)| k.is_integer() && self.is_rational(id)),
            _ => false,
        }
    }

    /// The same number with fewer divisors, if one that is no rational function cancels.
    fn reduced(&mut self, poly: &Poly) -> Option<Poly> {
        let mut divisors = poly.common();
        divisors
            .0
            .retain(|&id, k| *k < 0 && k.is_integer() && self.is_sum(id) && !self.is_rational(id));
        let (&id, _) = divisors.0.first_key_value()?;
        let FactorKind::Sum(sum) = self.factors[id].kind.clone() else { return None };
        let (common, rest) = self.factored(poly)?;
        let quotient = self.quotient(&rest, &sum)?;
        self.product(&quotient, &Poly::term(common.times(&Monomial::of(id, 1)), 1.into()))
    }

    /// The same number, without a sum that is both multiplied out in it and a divisor.
    pub(super) fn cancelled(&mut self, poly: Poly) -> Poly {
        let mut ids = poly.0.keys().flat_map(|monomial| monomial.0.keys());
        if poly.0.len() == 1 || !ids.any(|&id| matches!(self.factors[id].kind, FactorKind::Sum(_)))
        {
            return poly;
        }
        let product = self.in_factors(&poly).and_then(|(monomial, c)| self.expanded(monomial, c));
        product.unwrap_or(poly)
    }

    /// One term, in which the sums that divide `poly` are factors, and so is what is left.
    fn in_factors(&mut self, poly: &Poly) -> Option<ScaledMonomial> {
        if let Some((monomial, c)) = poly.single() {
            return Some((monomial.clone(), c.clone()));
        }
        let (mut monomial, mut rest) = self.factored(poly)?;
        let mut scale = Rational::from(1);
        let mut found = Vec::new();
        for divisor in self.divisors(&rest) {
            while rest.0.len() > 1
                && let Some(quotient) = self.quotient(&rest, &divisor)
            {
                found.push(divisor.clone());
                rest = quotient;
            }
        }
        match rest.single() {
            _ if rest.0.is_empty() => return Some(ScaledMonomial::default()),
            Some((left, c)) => (monomial, scale) = (monomial.times(left), c.clone()),
            None => found.push(rest),
        }
        for sum in found {
            let (factor, c) = self.primitive_factor(&sum);
            monomial = monomial.times(&factor);
            scale *= c;
        }
        Some((monomial, scale))
    }

    /// `sum` as a multiple of a factor with whole coefficients that is positive, if it has a sign.
    fn primitive_factor(&mut self, sum: &Poly) -> ScaledMonomial {
        let top = sum.0.values().fold(Integer::new(), |top, c| top.gcd(c.numer()));
        let bottom = sum.0.values().fold(Integer::from(1), |bottom, c| bottom.lcm(c.denom()));
        let mut scale = Rational::from((top, bottom));
        let signs = self.facts.signs(&self.write(sum));
        let leads_negative = sum.0.values().next_back().is_some_and(|c| *c < 0);
        if signs.within(Signs::NONPOSITIVE) || (!signs.within(Signs::NONNEGATIVE) && leads_negative)
        {
            scale = -scale;
        }
        let primitive = sum.scaled(&scale.clone().recip());
        let (factor, c) = self.sum_factor(&primitive, &self.write(&primitive), Signs::ANY);
        (factor, c * scale)
    }

    /// The sums that are worth trying as divisors: those that have been met, each variable less a
    /// bound or a small number, and the differences of variables.
    fn divisors(&mut self, poly: &Poly) -> Vec<Poly> {
        let ids = |poly: &Poly| -> BTreeSet<usize> {
            poly.0.keys().flat_map(|monomial| monomial.0.keys().copied()).collect()
        };
        let variables = ids(poly);
        let mut divisors = Vec::new();
        for factor in &self.factors {
            if let FactorKind::Sum(sum) = &factor.kind {
                divisors.push(sum.clone());
            }
        }
        for (index, &x) in variables.iter().enumerate() {
            let written = self.factors[x].written.clone();
            let bounds: Vec<_> =
                self.facts.about(&written).map(|(_, bound)| bound.clone()).collect();
            let mut zeros = Vec::from(ZEROS.map(Poly::constant));
            let is_numeral = |bound: &&Expr| bound.unknowns().is_empty();
            zeros.extend(bounds.iter().filter(is_numeral).filter_map(|bound| self.read(bound)));
            if variables.len() <= PAIRS {
                zeros.extend(variables.iter().take(index).map(|&y| Poly::factor(y)));
            }
            divisors.extend(zeros.iter().map(|zero| Poly::factor(x).minus(zero)));
        }
        divisors.retain(|divisor| divisor.0.len() > 1 && ids(divisor).is_subset(&variables));
        divisors
    }

    /// `poly` over `divisor`, if long division leaves no remainder.
    fn quotient(&self, poly: &Poly, divisor: &Poly) -> Option<Poly> {
        let (leading, d) = divisor.leading_term()?;
        let (mut rest, mut quotient) = (poly.clone(), Poly::default());
        while let Some((monomial, c)) = rest.leading_term() {
            let (times, c) = (monomial.over(leading), Rational::from(c / d));
            let is_paid = self.facts.work.spend(1 + rest.0.len() as u64 / 8);
            if !is_paid || times.0.values().any(|k| *k < 0) || quotient.0.len() > super::TERMS {
                return None;
            }
            for (monomial, d) in &divisor.0 {
                rest.add(monomial.times(&times), -Rational::from(&c * d));
            }
            quotient.add(times, c);
        }
        Some(quotient)
    }
}
