//! Polynomials with fractions for coefficients and exponents, in factors that are known by number.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rug::Rational;

/// The exponent of each factor. None is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Monomial(pub BTreeMap<usize, Rational>);

/// The coefficient of each monomial. None is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Poly(pub BTreeMap<Monomial, Rational>);

fn add_at<K: Ord>(map: &mut BTreeMap<K, Rational>, key: K, more: Rational) {
    let sum = map.remove(&key).unwrap_or_default() + more;
    if sum != 0 {
        map.insert(key, sum);
    }
}

impl Monomial {
    pub fn of(factor: usize, exponent: impl Into<Rational>) -> Self {
        let mut monomial = Self::default();
        add_at(&mut monomial.0, factor, exponent.into());
        monomial
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = self.clone();
        other.0.iter().for_each(|(&factor, k)| add_at(&mut product.0, factor, k.clone()));
        product
    }

    pub fn over(&self, other: &Self) -> Self {
        self.times(&other.to_the(&(-1).into()))
    }

    pub fn to_the(&self, n: &Rational) -> Self {
        Self(
            self.0
                .iter()
                .filter(|_| *n != 0)
                .map(|(&factor, k)| (factor, (k * n).into()))
                .collect(),
        )
    }

    pub fn exponent(&self, factor: usize) -> &Rational {
        self.0.get(&factor).unwrap_or(Rational::ZERO)
    }
}

impl Poly {
    pub fn term(monomial: Monomial, coefficient: Rational) -> Self {
        let mut poly = Self::default();
        poly.add(monomial, coefficient);
        poly
    }

    pub fn constant(value: impl Into<Rational>) -> Self {
        Self::term(Monomial::default(), value.into())
    }

    pub fn factor(factor: usize) -> Self {
        Self::term(Monomial::of(factor, 1), 1.into())
    }

    pub fn add(&mut self, monomial: Monomial, coefficient: Rational) {
        add_at(&mut self.0, monomial, coefficient);
    }

    pub fn plus(mut self, other: &Self) -> Self {
        other.0.iter().for_each(|(monomial, c)| self.add(monomial.clone(), c.clone()));
        self
    }

    pub fn minus(self, other: &Self) -> Self {
        self.plus(&other.scaled(&(-1).into()))
    }

    pub fn scaled(&self, by: &Rational) -> Self {
        Self(
            self.0
                .iter()
                .filter(|_| *by != 0)
                .map(|(monomial, c)| (monomial.clone(), (c * by).into()))
                .collect(),
        )
    }

    /// Its size: one for each term, each factor in it, and each word of its numbers past the first.
    pub fn weight(&self) -> u64 {
        let words = |x: &Rational| {
            u64::from(x.numer().significant_bits() + x.denom().significant_bits()) / 64
        };
        let term = |(monomial, c): (&Monomial, _)| {
            1 + words(c) + monomial.0.values().map(|k| 1 + words(k)).sum::<u64>()
        };
        self.0.iter().map(term).sum()
    }

    /// Its only term.
    pub fn single(&self) -> Option<(&Monomial, &Rational)> {
        self.0.first_key_value().filter(|_| self.0.len() == 1)
    }

    /// The term with the greatest exponent of the first factor, then of the second, and so on.
    pub fn leading_term(&self) -> Option<(&Monomial, &Rational)> {
        self.0.iter().max_by(|(a, _), (b, _)| {
            let differences =
                a.0.keys().chain(b.0.keys()).filter(|&&id| a.exponent(id) != b.exponent(id));
            differences.min().map_or(Ordering::Equal, |&id| a.exponent(id).cmp(b.exponent(id)))
        })
    }

    pub fn as_constant(&self) -> Option<Rational> {
        self.0.iter().map(|(monomial, c)| monomial.0.is_empty().then_some(c)).sum()
    }

    /// The number that `other` must be multiplied by to give this.
    pub fn ratio(&self, other: &Self) -> Option<Rational> {
        let ratio = Rational::from(self.0.values().next()? / other.0.values().next()?);
        (other.scaled(&ratio) == *self).then_some(ratio)
    }

    /// Each factor to its least exponent among the terms.
    pub fn common(&self) -> Monomial {
        let least = |factor| self.0.keys().map(|monomial| monomial.exponent(factor)).min().cloned();
        let factors = self.0.keys().flat_map(|monomial| monomial.0.keys());
        Monomial(
            factors
                .filter_map(|&factor| Some((factor, least(factor).filter(|k| *k != 0)?)))
                .collect(),
        )
    }

    /// The terms that `keep` accepts, and the others.
    pub fn partition(&self, keep: impl Fn(&Monomial, &Rational) -> bool) -> (Self, Self) {
        let (kept, others) =
            self.0.clone().into_iter().partition(|(monomial, c)| keep(monomial, c));
        (Self(kept), Self(others))
    }
}
