//! Expressions as sums of monomials, which the search can add, factor and solve.
//!
//! This algebra only guesses. The checker's normal form checks each identity that a proof takes
//! from it.

mod poly;
mod solve;

use rug::ops::Pow;
use rug::{Integer, Rational};

pub use poly::{Monomial, Poly};
pub use solve::zeros;

use super::context::Trial;
use super::writing::paid;
use crate::checker::Facts;
use crate::checker::language::{Decimal, Expr, Function, Name, Operator, Signs};
use crate::checker::normal::is_odd;

/// The most terms that a product is multiplied out to.
const TERMS: usize = 400;
/// The greatest power of a sum that is multiplied out.
const DEGREE: u32 = 12;
/// The most bits in a number that is written out.
const NUMBER_BITS: u32 = 1 << 13;

/// What a monomial is a product of.
#[derive(Clone, PartialEq)]
enum FactorKind {
    /// A prime, or a number with no small factor.
    Integer(Integer),
    Sum(Poly),
    /// A positive factor to the power of a monomial.
    Power(usize, Monomial),
    /// Of a positive factor.
    Ln(usize),
    Opaque(Expr),
}

struct Factor {
    kind: FactorKind,
    written: Expr,
    signs: Signs,
}

/// The factors that polynomials share, with their signs under some facts.
pub struct Factors<'a> {
    facts: &'a Facts<'a>,
    factors: Vec<Factor>,
}

/// The place of Euler's number among the factors.
const E: usize = 0;

impl<'a> Factors<'a> {
    pub fn new(facts: &'a Facts<'a>) -> Self {
        let e = Factor {
            kind: FactorKind::Opaque(Name::E.into()),
            written: Name::E.into(),
            signs: Signs::POSITIVE,
        };
        Self { facts, factors: vec![e] }
    }

    /// Follows definitions, and writes out `r` and `L` but not `phi`.
    pub fn read(&mut self, expr: &Expr) -> Option<Poly> {
        self.facts.work.spend(2).then_some(())?;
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
            Expr::Apply(function, x) => {
                let inner = self.read(x)?;
                match function {
                    Function::Negate => inner.scaled(&(-1).into()),
                    Function::Sqrt => self.power(&inner, x, &Poly::constant((1, 2)), expr)?,
                    Function::Cbrt if self.facts.signs(x).within(Signs::NONNEGATIVE) => {
                        self.power(&inner, x, &Poly::constant((1, 3)), expr)?
                    }
                    Function::Exp => self.power(&Poly::factor(E), &Name::E.into(), &inner, expr)?,
                    Function::Ln => {
                        self.ln(&inner, x).unwrap_or_else(|| self.opaque(expr.clone(), expr))
                    }
                    _ => self.opaque(self.write(&inner).apply(*function), expr),
                }
            }
            Expr::Binary(operator, pair) => {
                let (a, b) = (self.read(&pair[0])?, self.read(&pair[1])?);
                match operator {
                    Operator::Add => a.plus(&b),
                    Operator::Sub => a.minus(&b),
                    Operator::Mul => self.product(&a, &b)?,
                    Operator::Div => {
                        let inverse = self.inverse(&pair[1])?;
                        self.product(&a, &inverse)?
                    }
                    Operator::Pow => self.power(&a, &pair[0], &b, expr)?,
                    Operator::Min | Operator::Max => {
                        self.opaque(self.write(&a).binary(*operator, self.write(&b)), expr)
                    }
                }
            }
        };
        self.pay(&poly).then_some(poly)
    }

    /// Pays for a pass through `poly`.
    pub fn pay(&self, poly: &Poly) -> bool {
        self.facts.work.spend(poly.weight() / 8)
    }

    /// 1/`expr`. A product is inverted factor by factor, so that the factors can cancel later.
    fn inverse(&mut self, expr: &Expr) -> Option<Poly> {
        match expr {
            Expr::Binary(Operator::Mul, pair) => {
                let (a, b) = (self.inverse(&pair[0])?, self.inverse(&pair[1])?);
                self.product(&a, &b)
            }
            Expr::Binary(Operator::Pow, pair) => self.read(&pair[0].clone().pow(-pair[1].clone())),
            _ => {
                self.read(expr).and_then(|poly| self.power(&poly, expr, &Poly::constant(-1), expr))
            }
        }
    }

    fn intern(
        &mut self,
        kind: FactorKind,
        written: Expr,
        signs: impl FnOnce(&Expr) -> Signs,
    ) -> usize {
        self.facts.work.spend(self.factors.len() as u64 / 32);
        self.factors.iter().position(|factor| factor.kind == kind).unwrap_or_else(|| {
            self.factors.push(Factor { kind, signs: signs(&written), written });
            self.factors.len() - 1
        })
    }

    fn opaque(&mut self, key: Expr, written: &Expr) -> Poly {
        let facts = self.facts;
        Poly::factor(
            self.intern(FactorKind::Opaque(key), written.clone(), |written| facts.signs(written)),
        )
    }

    pub fn product(&mut self, a: &Poly, b: &Poly) -> Option<Poly> {
        let count = a.0.len() * b.0.len();
        let weight = a.weight() * b.0.len() as u64 + b.weight() * a.0.len() as u64;
        (count <= 10 * TERMS && self.facts.work.spend(1 + (count as u64).max(weight / 8)))
            .then_some(())?;
        let mut sum = Poly::default();
        for (m, c) in &a.0 {
            for (n, d) in &b.0 {
                for (monomial, coefficient) in self.expanded(m.times(n), (c * d).into())?.0 {
                    sum.add(monomial, coefficient);
                }
            }
        }
        let small = sum.0.values().all(|c| {
            c.numer().significant_bits() + c.denom().significant_bits() <= 4 * NUMBER_BITS
        });
        (small && sum.0.len() <= TERMS).then_some(sum)
    }

    /// One term, with the whole powers of its numbers and sums multiplied out.
    fn expanded(&mut self, monomial: Monomial, coefficient: Rational) -> Option<Poly> {
        for (&id, k) in &monomial.0 {
            let (whole, rest) =
                (k.clone().floor(), |whole: Rational| monomial.times(&Monomial::of(id, -whole)));
            match &self.factors[id].kind {
                FactorKind::Integer(n) if whole != 0 => {
                    if let Some(power) = small_power(&n.into(), &whole) {
                        return self.expanded(rest(whole), coefficient * power);
                    }
                }
                FactorKind::Sum(sum) if (1..=DEGREE).contains(&whole) => {
                    return self.product(&sum.clone(), &Poly::term(rest(1.into()), coefficient));
                }
                _ => {}
            }
        }
        Some(Poly::term(monomial, coefficient))
    }

    /// `poly`, which is `written`, as one term: its own if that passes `fit`, or else a multiple of
    /// a sum.
    fn as_term(&mut self, poly: &Poly, written: &Expr, fit: Signs) -> (Monomial, Rational) {
        let fits = |c: &Rational| fit == Signs::ANY || *c > 0;
        if let Some((monomial, c)) = poly.single()
            && fits(c)
            && (monomial.0.keys().all(|&id| self.factors[id].signs.within(fit))
                || (monomial.0.len() == 1 && monomial.0.values().all(|k| *k == 1)))
        {
            return (monomial.clone(), c.clone());
        }
        for (id, factor) in self.factors.iter().enumerate() {
            if let FactorKind::Sum(old) = &factor.kind
                && self.pay(old)
                && let Some(ratio) = poly.ratio(old).filter(fits)
            {
                return (Monomial::of(id, 1), ratio);
            }
        }
        let signs = self.facts.signs(written) & self.signs(poly);
        (
            Monomial::of(self.intern(FactorKind::Sum(poly.clone()), written.clone(), |_| signs), 1),
            1.into(),
        )
    }

    /// A positive term as powers of factors, its coefficient included.
    fn split(&mut self, (mut monomial, coefficient): (Monomial, Rational)) -> Monomial {
        let (top, bottom) = coefficient.into_numer_denom();
        for (mut n, direction) in [(top, 1), (bottom, -1)] {
            let mut powers: Vec<_> =
                (2..50).map(Integer::from).map(|d| (n.remove_factor_mut(&d), d)).collect();
            powers.push((u32::from(n > 1), n));
            for (k, d) in powers.into_iter().filter(|(k, _)| *k > 0) {
                let id = self.intern(
                    FactorKind::Integer(d.clone()),
                    (&Rational::from(d)).into(),
                    |_| Signs::POSITIVE,
                );
                monomial = monomial.times(&Monomial::of(id, i64::from(k) * direction));
            }
        }
        monomial
    }

    fn power(&mut self, base: &Poly, written: &Expr, y: &Poly, whole: &Expr) -> Option<Poly> {
        let fraction = y.as_constant();
        if base.0.is_empty() {
            return fraction.is_none_or(|y| y > 0).then(Poly::default);
        }
        if let Some(n) = fraction.as_ref().filter(|n| n.is_integer()) {
            let (monomial, c) = self.as_term(base, written, Signs::ANY);
            return match small_power(&c, n) {
                Some(c) => self.expanded(monomial.to_the(n), c),
                None => Some(self.opaque(whole.clone(), whole)),
            };
        }
        let fit = if fraction.is_some() { Signs::NONNEGATIVE } else { Signs::POSITIVE };
        let term = self.as_term(base, written, fit);
        let factors = self.split(term);
        if fraction.is_none() && self.monomial_signs(&factors) != Signs::POSITIVE {
            return Some(self.opaque(self.write(base).pow(self.write(y)), whole));
        }
        let mut result = Monomial::default();
        for (&id, k) in &factors.0 {
            let (id, y) = match self.factors[id].kind.clone() {
                FactorKind::Power(inner, exponent) => {
                    (inner, self.product(y, &Poly::term(exponent, k.clone()))?)
                }
                _ => (id, y.scaled(k)),
            };
            for (exponent, k) in y.0 {
                let raised = self.raised(id, exponent);
                result = result.times(&Monomial::of(raised, k));
            }
        }
        self.expanded(result, 1.into())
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
        let y = self.write(&Poly::term(exponent.clone(), 1.into()));
        let written = if base == E {
            y.apply(Function::Exp)
        } else {
            self.factors[base].written.clone().pow(y)
        };
        self.intern(FactorKind::Power(base, exponent), written, |_| Signs::POSITIVE)
    }

    fn ln(&mut self, x: &Poly, written: &Expr) -> Option<Poly> {
        (!x.0.is_empty()).then_some(())?;
        let term = self.as_term(x, written, Signs::POSITIVE);
        let (facts, mut sum) = (self.facts, Poly::default());
        for (id, k) in self.split(term).0 {
            let (id, mut monomial) = match self.factors[id].kind.clone() {
                FactorKind::Power(base, exponent) => (base, exponent),
                _ => (id, Monomial::default()),
            };
            if id != E {
                let written = self.factors[id].written.clone().apply(Function::Ln);
                monomial = monomial.times(&Monomial::of(
                    self.intern(FactorKind::Ln(id), written, |ln| facts.signs(ln)),
                    1,
                ));
            }
            sum.add(monomial, k);
        }
        Some(sum)
    }

    pub fn monomial_signs(&self, monomial: &Monomial) -> Signs {
        monomial.0.iter().fold(Signs::POSITIVE, |product, (&id, k)| {
            let signs = self.factors[id].signs;
            let signs = if *k < 0 { signs & Signs::NONZERO } else { signs };
            times(product, if is_odd(k) { signs } else { (signs | -signs) & Signs::NONNEGATIVE })
        })
    }

    /// The signs of a sum, as far as its terms agree.
    fn signs(&self, poly: &Poly) -> Signs {
        poly.0.iter().fold(Signs::ZERO, |sum, (monomial, c)| {
            let term = times(self.monomial_signs(monomial), c.cmp0().into());
            let agree = Signs::NONZERO & (sum | term) != Signs::NONZERO;
            if agree { (sum | term) & Signs::NONZERO | sum & term } else { Signs::ANY }
        })
    }

    /// Whether no factor that may be 0 is a divisor, and none that may be negative is under a root.
    pub fn is_defined(&self, monomial: &Monomial) -> bool {
        monomial.0.iter().all(|(&id, k)| {
            let signs = self.factors[id].signs;
            (*k > 0 || signs.within(Signs::NONZERO))
                && (k.is_integer() || signs.within(Signs::NONNEGATIVE))
        })
    }

    /// `poly` as a monomial times a polynomial with no common factor and no divisor.
    pub fn factored(&mut self, poly: &Poly) -> Option<(Monomial, Poly)> {
        // Each factor of each term is looked up in every term.
        self.facts.work.spend(poly.weight() * poly.0.len() as u64 / 32).then_some(())?;
        let mut common = poly.common();
        common.0.retain(|&id, _| !matches!(self.factors[id].kind, FactorKind::Integer(_)));
        let rest = self.product(poly, &Poly::term(common.to_the(&(-1).into()), 1.into()))?;
        // Multiplying out the divisors may have uncovered more.
        let mut more = rest.common();
        more.0.retain(|&id, _| !matches!(self.factors[id].kind, FactorKind::Integer(_)));
        let rest = self.product(&rest, &Poly::term(more.to_the(&(-1).into()), 1.into()))?;
        Some((common.times(&more), rest))
    }

    pub fn write_monomial(&self, monomial: &Monomial) -> Expr {
        self.bounded(self.write_term(monomial, &1.into()))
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

    fn write_term(&self, monomial: &Monomial, size: &Rational) -> Expr {
        let (top, bottom) = match short_decimal(size) {
            Some(decimal) if *size.numer() != 1 || monomial.0.is_empty() => {
                (decimal.into(), 1.into())
            }
            _ => (
                Expr::from(&Rational::from(size.numer())),
                Expr::from(&Rational::from(size.denom())),
            ),
        };
        let (mut sides, one) = ([top, bottom], Expr::from(1));
        for (&id, k) in &monomial.0 {
            let (base, power) = (self.factors[id].written.clone(), k.clone().abs());
            let power = match power {
                _ if power == 1 => base,
                _ if power == 0.5 => base.apply(Function::Sqrt),
                _ => base.pow(&power),
            };
            let side = &mut sides[usize::from(*k < 0)];
            *side = if *side == one { power } else { side.clone() * power };
        }
        let [top, bottom] = sides;
        if bottom == one { top } else { top / bottom }
    }

    pub fn write(&self, poly: &Poly) -> Expr {
        let mut terms: Vec<_> = poly.0.iter().collect();
        terms.sort_by_key(|(monomial, c)| (**c < 0, monomial.0.is_empty()));
        let sum = terms.into_iter().fold(None, |sum: Option<Expr>, (monomial, c)| {
            let term = self.write_term(monomial, &c.clone().abs());
            Some(match (sum, *c < 0) {
                (None, false) => term,
                (None, true) => -term,
                (Some(sum), false) => sum + term,
                (Some(sum), true) => sum - term,
            })
        });
        self.bounded(sum.unwrap_or_else(|| 0.into()))
    }

    pub fn simplified(&mut self, expr: &Expr) -> Option<Expr> {
        self.read(expr).map(|poly| self.write(&poly)).filter(|_| !self.facts.work.is_spent())
    }
}

/// The signs of a product.
fn times(a: Signs, b: Signs) -> Signs {
    let part = |sign: Signs, signs| if sign.within(a) { signs } else { Signs::NONE };
    part(Signs::POSITIVE, b) | part(Signs::NEGATIVE, -b) | part(Signs::ZERO, Signs::ZERO)
}

/// A power, to a whole exponent, of a number other than 0, unless it is too long.
fn small_power(number: &Rational, n: &Rational) -> Option<Rational> {
    let bits = number.numer().significant_bits() + number.denom().significant_bits();
    let n = n.numer().to_i32().filter(|n| n.unsigned_abs() <= (NUMBER_BITS / bits).max(1))?;
    Some(number.pow(n).into())
}

/// The fraction as a decimal, if it is one.
pub fn short_decimal(fraction: &Rational) -> Option<Decimal> {
    let mut rest = fraction.denom().clone();
    let places = rest.remove_factor_mut(&2.into()).max(rest.remove_factor_mut(&5.into()));
    let digits = || fraction.numer() * Integer::from(10).pow(places) / fraction.denom();
    (rest == 1).then(|| Decimal::from_parts(digits(), -i64::from(places)))
}
