//! From an expression to a sum of monomials.

use rug::{Integer, Rational};

use super::{E, FactorKind, Factors, Monomial, Poly, Spelling, small_power};
use crate::checker::language::{Expr, Function, Name, Operator, Signs};
use crate::search::claim::context::{Trial, size};

/// A monomial and its coefficient. Whole powers of sums in it are not multiplied out.
pub(super) type ScaledMonomial = (Monomial, Rational);

impl Factors<'_> {
    /// Follows definitions, and writes out `r` and `L` but not `phi`.
    pub fn read(&mut self, expr: &Expr) -> Option<Poly> {
        if !self.facts.work.spend(2) {
            return None;
        }
        if let Some((base, exponent)) = self.as_power(expr) {
            let (monomial, coefficient) = self.power(&base, &exponent, expr)?;
            return self.expanded(monomial, coefficient).filter(|poly| self.pay(poly));
        }
        let poly = match expr {
            Expr::Number(number) if number.exponent().unsigned_abs() > 2000 => {
                self.opaque(expr.clone(), expr)
            }
            Expr::Number(number) => {
                self.facts.work.spend(u64::from(number.bits()) / 256);
                Poly::constant(number.to_rational()?)
            }
            Expr::Name(name) => match self.facts.meaning(name).or_else(|| expr.formula()) {
                Some(meaning) => self.read(&meaning)?,
                None => self.opaque(expr.clone(), expr),
            },
            Expr::Apply(Function::Negate, x) => self.read(x)?.scaled(&(-1).into()),
            Expr::Apply(Function::Ln, x) => {
                self.ln(x).unwrap_or_else(|| self.opaque(expr.clone(), expr))
            }
            Expr::Apply(function, x) => {
                let inner = self.read(x)?;
                self.opaque(self.write(&inner).apply(*function), expr)
            }
            Expr::Binary(Operator::Div, pair) => {
                let a = self.read(&pair[0])?;
                let (monomial, coefficient) = self.power(&pair[1], &(-1).into(), expr)?;
                self.product(&a, &Poly::term(monomial, coefficient))?
            }
            Expr::Binary(operator, pair) => {
                let (a, b) = (self.read(&pair[0])?, self.read(&pair[1])?);
                match operator {
                    Operator::Add => a.plus(&b),
                    Operator::Sub => a.minus(&b),
                    Operator::Mul => self.product(&a, &b)?,
                    _ => self.opaque(self.write(&a).binary(*operator, self.write(&b)), expr),
                }
            }
        };
        self.pay(&poly).then_some(poly)
    }

    /// The base and the exponent of a power, root or exponential.
    fn as_power(&self, expr: &Expr) -> Option<(Expr, Expr)> {
        let root = |x: &Expr, n| Some((x.clone(), Expr::from(1) / n));
        match expr {
            Expr::Binary(Operator::Pow, pair) => Some((pair[0].clone(), pair[1].clone())),
            Expr::Apply(Function::Exp, y) => Some((Name::E.into(), Expr::clone(y))),
            Expr::Apply(Function::Sqrt, x) => root(x, 2),
            Expr::Apply(Function::Cbrt, x) if self.fits(x, Signs::NONNEGATIVE) => root(x, 3),
            _ => None,
        }
    }

    fn fits(&self, expr: &Expr, fit: Signs) -> bool {
        fit == Signs::ANY || self.facts.signs(expr).within(fit)
    }

    /// Whether `expr` is a sum, or a number times one. Under a root, the number had better stay.
    fn is_multiple_of_sum(&self, expr: &Expr) -> bool {
        let is_number = |factor: &Expr| factor.unknowns().is_empty();
        match expr {
            Expr::Binary(Operator::Add | Operator::Sub, _) => true,
            Expr::Binary(Operator::Mul, pair) if is_number(&pair[0]) => {
                self.is_multiple_of_sum(&pair[1])
            }
            Expr::Binary(Operator::Mul | Operator::Div, pair) if is_number(&pair[1]) => {
                self.is_multiple_of_sum(&pair[0])
            }
            _ => false,
        }
    }

    /// `expr` as one term, each factor of which has signs that `fit`, unless there is only one.
    ///
    /// A product is read factor by factor, so that the factors can cancel later.
    fn term(&mut self, expr: &Expr, fit: Signs) -> Option<ScaledMonomial> {
        if let Expr::Name(name) = expr
            && let Some(meaning) = self.facts.meaning(name)
        {
            return self.term(&meaning, fit);
        }
        if let Some((base, exponent)) = self.as_power(expr)
            && self.fits(&base, fit)
        {
            return self.power(&base, &exponent, expr);
        }
        match expr {
            Expr::Binary(operator @ (Operator::Mul | Operator::Div), pair)
                if (fit == Signs::ANY || !self.is_multiple_of_sum(expr))
                    && pair.iter().all(|factor| self.fits(factor, fit)) =>
            {
                let ((m, c), (n, d)) = (self.term(&pair[0], fit)?, self.term(&pair[1], fit)?);
                match operator {
                    Operator::Mul => Some((m.times(&n), c * d)),
                    _ if d == 0 => None,
                    _ => Some((m.over(&n), c / d)),
                }
            }
            _ => {
                let poly = self.read(expr)?;
                self.as_term(&poly, expr, fit)
            }
        }
    }

    /// `poly`, which is `written`, as one term: its common factor if that fits, times a sum.
    fn as_term(&mut self, poly: &Poly, written: &Expr, fit: Signs) -> Option<ScaledMonomial> {
        if poly.0.is_empty() {
            return Some(ScaledMonomial::default());
        }
        let all_fit = |algebra: &Self, monomial: &Monomial| {
            monomial.0.keys().all(|&id| algebra.factors[id].signs.within(fit))
        };
        if let Some((monomial, c)) = poly.single() {
            let is_bare = monomial.0.len() == 1 && monomial.0.values().all(|k| *k == 1);
            if (fit == Signs::ANY || *c > 0) && (is_bare || all_fit(self, monomial)) {
                return Some((monomial.clone(), c.clone()));
            }
        } else if let Some((common, rest)) = self.factored(poly)
            && !common.0.is_empty()
            && all_fit(self, &common)
        {
            let simple = self.write(&rest);
            let (sum, c) = self.as_term(&rest, &simple, fit)?;
            return Some((common.times(&sum), c));
        }
        Some(self.sum_factor(poly, written, fit))
    }

    /// `poly`, which is `written`, as a multiple of one factor. If signs have to `fit`, the
    /// multiple is positive.
    pub(super) fn sum_factor(&mut self, poly: &Poly, written: &Expr, fit: Signs) -> ScaledMonomial {
        for (id, factor) in self.factors.iter().enumerate() {
            if let FactorKind::Sum(old) = &factor.kind
                && self.pay(old)
                && let Some(ratio) = poly.ratio(old).filter(|c| fit == Signs::ANY || *c > 0)
            {
                return (Monomial::of(id, 1), ratio);
            }
        }
        let signs = self.facts.signs(written) & self.signs(poly);
        let mut written = written.clone();
        if self.spelling == Spelling::Simplest {
            let is_rational = poly
                .0
                .keys()
                .flat_map(|monomial| &monomial.0)
                .all(|(&id, k)| k.is_integer() && self.is_rational(id));
            let terms = if is_rational { None } else { self.collected(poly) };
            let simple = terms.map_or_else(|| self.write(poly), |terms| self.write_sum(&terms));
            let is_defined = |name: &Name| self.facts.meaning(name).is_some();
            if size(&simple) < size(&written) || written.unknowns().iter().any(is_defined) {
                written = simple;
            }
        }
        let id = self.intern(FactorKind::Sum(poly.clone()), written, |_| signs);
        (Monomial::of(id, 1), 1.into())
    }

    /// A positive term as powers of factors, its coefficient included.
    fn split(&mut self, (mut monomial, coefficient): ScaledMonomial) -> Monomial {
        let (top, bottom) = coefficient.into_numer_denom();
        for (mut n, direction) in [(top, 1), (bottom, -1)] {
            let mut powers: Vec<_> =
                (2..50).map(Integer::from).map(|d| (n.remove_factor_mut(&d), d)).collect();
            powers.push((u32::from(n > 1), n));
            for (k, d) in powers.into_iter().filter(|(k, _)| *k > 0) {
                let written = Expr::from(&Rational::from(&d));
                let id = self.intern(FactorKind::Integer(d), written, |_| Signs::POSITIVE);
                monomial = monomial.times(&Monomial::of(id, i64::from(k) * direction));
            }
        }
        monomial
    }

    /// `base` to the power `exponent`, which is `whole` or its divisor.
    fn power(&mut self, base: &Expr, exponent: &Expr, whole: &Expr) -> Option<ScaledMonomial> {
        let y = self.read(exponent)?;
        let fraction = y.as_constant();
        let n = fraction.as_ref().filter(|n| n.is_integer());
        let fit = if n.is_some() { Signs::ANY } else { Signs::NONNEGATIVE };
        let (monomial, c) = self.term(base, fit)?;
        if c == 0 {
            return fraction.is_none_or(|y| y > 0).then(ScaledMonomial::default);
        }
        let opaque = |algebra: &mut Self, key| algebra.opaque(key, whole).0.pop_first();
        if let Some(n) = n {
            return match small_power(&c, n) {
                Some(c) => Some((monomial.to_the(n), c)),
                None => opaque(self, whole.clone()),
            };
        }
        let is_real = fraction.is_some() || self.monomial_signs(&monomial).within(fit);
        if !is_real || c < 0 {
            let key = self.write(&Poly::term(monomial, c)).pow(self.write(&y));
            return opaque(self, key);
        }
        let mut result = Monomial::default();
        for (id, k) in self.split((monomial, c)).0 {
            let (id, y) = match self.factors[id].kind.clone() {
                FactorKind::Power(inner, exponent) => {
                    (inner, self.product(&y, &Poly::term(exponent, k))?)
                }
                _ => (id, y.scaled(&k)),
            };
            for (exponent, k) in self.cancelled(y).0 {
                let raised = self.raised(id, exponent);
                result = result.times(&Monomial::of(raised, k));
            }
        }
        Some((result, 1.into()))
    }

    fn raised(&mut self, base: usize, exponent: Monomial) -> usize {
        if exponent.0.is_empty() {
            return base;
        }
        // exp(y·ln(x)) is x^y.
        let logarithm = exponent.0.iter().find_map(|(&id, k)| match self.factors[id].kind {
            FactorKind::Ln(x) if base == E && *k == 1 => Some((id, x)),
            _ => None,
        });
        if let Some((id, x)) = logarithm {
            return self.raised(x, exponent.times(&Monomial::of(id, -1)));
        }
        let written = self.write_power(base, &Poly::term(exponent.clone(), 1.into()));
        let signs = self.factors[base].signs & Signs::NONNEGATIVE | Signs::POSITIVE;
        self.intern(FactorKind::Power(base, exponent), written, |_| signs)
    }

    fn ln(&mut self, x: &Expr) -> Option<Poly> {
        let term = self.term(x, Signs::POSITIVE).filter(|(_, c)| *c > 0)?;
        let (facts, mut sum) = (self.facts, Poly::default());
        for (id, k) in self.split(term).0 {
            let (id, mut monomial) = match self.factors[id].kind.clone() {
                FactorKind::Power(base, exponent) => (base, exponent),
                _ => (id, Monomial::default()),
            };
            if id != E {
                let written = self.factors[id].written.clone().apply(Function::Ln);
                let ln = self.intern(FactorKind::Ln(id), written, |ln| facts.signs(ln));
                monomial = monomial.times(&Monomial::of(ln, 1));
            }
            sum.add(monomial, k);
        }
        Some(sum)
    }
}
