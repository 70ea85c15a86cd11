//! Fourier–Motzkin elimination, which keeps track of how each row came about.

use std::collections::BTreeMap;

use rug::Rational;

use crate::checker::Work;
use crate::search::claim::algebra::{Monomial, Poly};

/// The most rows that are kept from one elimination to the next.
const ROWS: usize = 120;

/// The inequality `sum` ≥ 0, or `sum` > 0.
#[derive(Clone)]
pub struct Inequality {
    pub sum: Poly,
    is_strict: bool,
    /// The weight in it of each row that was given.
    pub weights: BTreeMap<usize, Rational>,
}

impl Inequality {
    pub fn new(index: usize, sum: Poly, is_strict: bool) -> Self {
        Self { sum, is_strict, weights: [(index, 1.into())].into() }
    }

    fn is_false(&self) -> bool {
        self.sum.as_constant().is_some_and(|c| c < 0 || (c == 0 && self.is_strict))
    }

    /// The combination with `other` in which `monomial` cancels.
    fn joined(&self, other: &Self, monomial: &Monomial) -> Self {
        let weight = -Rational::from(&self.sum.0[monomial] / &other.sum.0[monomial]);
        let mut weights = self.weights.clone();
        other
            .weights
            .iter()
            .for_each(|(&i, w)| *weights.entry(i).or_default() += w.clone() * &weight);
        let sum = self.sum.clone().plus(&other.sum.scaled(&weight));
        Self { sum, is_strict: self.is_strict || other.is_strict, weights }
    }
}

/// A positive combination of the rows that is a false inequality between numbers.
pub fn refutation(mut rows: Vec<Inequality>, work: &Work) -> Option<Inequality> {
    for eliminated in 1.. {
        rows.sort_by_key(|row| row.weights.len());
        if let Some(row) = rows.iter().find(|row| row.is_false()) {
            return Some(row.clone());
        }
        rows.retain(|row| row.sum.as_constant().is_none());
        rows.truncate(ROWS);
        let mut counts = BTreeMap::<_, [usize; 2]>::new();
        for (monomial, c) in
            rows.iter().flat_map(|row| &row.sum.0).filter(|(monomial, _)| !monomial.0.is_empty())
        {
            counts.entry(monomial).or_default()[usize::from(*c > 0)] += 1;
        }
        let (monomial, [below, above]) =
            counts.into_iter().min_by_key(|(_, [below, above])| below * above)?;
        // Long rows cost more, both to count and to join.
        let weight = rows.iter().map(|row| row.sum.weight()).sum::<u64>();
        let joining = (below * above) as u64 * (weight / rows.len() as u64 / 4).max(2);
        work.spend(joining + (rows.len() as u64 / 4).max(weight / 32) + 1).then_some(())?;
        let monomial = monomial.clone();
        let (with, without): (Vec<_>, _) =
            rows.into_iter().partition(|row| row.sum.0.contains_key(&monomial));
        let (above, below): (Vec<_>, Vec<_>) =
            with.into_iter().partition(|row| row.sum.0[&monomial] > 0);
        let joined = above.iter().flat_map(|a| below.iter().map(|b| a.joined(b, &monomial)));
        rows = without;
        // Chernikov's rule: a row made of more than this many follows from the others.
        rows.extend(joined.filter(|row| row.weights.len() <= eliminated + 1));
    }
    None
}
