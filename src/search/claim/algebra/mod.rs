//! Expressions as sums of monomials, which the search can add, factor and solve.
//!
//! This algebra only guesses. The checker's normal form checks each identity that a proof takes
//! from it.

mod collect;
mod poly;
mod read;
mod solve;
mod write;

use rug::ops::Pow;
use rug::{Integer, Rational};

pub use poly::{Monomial, Poly};
pub use solve::{matching_zeros, zeros};
pub use write::Product;

use super::context::Trial;
use crate::checker::Facts;
use crate::checker::language::{Decimal, Expr, Name, Signs};
use crate::checker::normal::is_odd;

/// The most terms that a product is multiplied out to.
const TERMS: usize = 400;
/// The greatest power of a sum that is multiplied out.
pub const DEGREE: u32 = 12;
/// The most bits in a number that is written out.
const NUMBER_BITS: u32 = 1 << 13;

/// What a monomial is a product of.
#[derive(Clone, PartialEq)]
enum FactorKind {
    /// A prime, or a number with no small factor.
    Integer(Integer),
    Sum(Poly),
    /// A factor that is not negative, to the power of a monomial.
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
    spelling: Spelling,
}

/// How a sum is written where it is a factor.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// As it was first met, so that the facts about it apply.
    AsMet,
    Simplest,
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
        Self { facts, factors: vec![e], spelling: Spelling::AsMet }
    }

    /// The same, but it simplifies the sums inside powers and logarithms too. What it writes may
    /// need lemmas before the checker sees that it is defined.
    pub fn simplifying(facts: &'a Facts<'a>) -> Self {
        Self { spelling: Spelling::Simplest, ..Self::new(facts) }
    }

    /// A factor as an expression.
    pub fn written(&self, factor: usize) -> &Expr {
        &self.factors[factor].written
    }

    /// The argument of a factor that is a logarithm.
    pub fn logarithm(&self, factor: usize) -> Option<usize> {
        match self.factors[factor].kind {
            FactorKind::Ln(argument) => Some(argument),
            _ => None,
        }
    }

    /// Whether a factor is one number under the facts.
    pub fn is_constant(&self, factor: usize) -> bool {
        self.facts.is_fixed(self.written(factor))
    }

    /// Pays for a pass through `poly`.
    pub fn pay(&self, poly: &Poly) -> bool {
        self.facts.work.spend(poly.weight() / 8)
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
