//! The rules "Product" and "Whole power" of `docs/format.md#arithmetic`.
//!
//! They hold whatever the signs of the atoms are. Nothing is multiplied out: a sum is an atom, and
//! stays one until it is part of another sum.

use std::collections::BTreeMap;

use rug::ops::Pow;
use rug::{Integer, Rational};

use super::algebra::Algebra;
use super::term::{AtomId, Term, TermAtom, bits};

/// The size past which a power of a fraction is kept as a power, so that 10^1000000 is cheap.
const PRODUCT_BITS: u32 = 1 << 12;

/// numberⁿ, if |n| ≤ 1 or if it takes no more than about `most_bits`. The number is not 0.
pub fn small_power(number: &Rational, n: &Integer, most_bits: u32) -> Option<Rational> {
    // The numerator and the denominator take at least a bit each, so this is not 0.
    let bits_of_each_factor = bits(number) - 1;
    let most_factors = (most_bits / bits_of_each_factor).max(1);
    let n = n.to_i32()?;
    if n.unsigned_abs() > most_factors {
        return None;
    }
    Some(Rational::from(number.pow(n)))
}

/// A factor (a^y)^k of a term, where `atom` is the `Pow` a^y.
struct PowFactor {
    atom: AtomId,
    y: Term,
    k: Rational,
}

impl Algebra<'_> {
    /// a · b.
    pub fn product(&mut self, a: &Term, b: &Term) -> Option<Term> {
        let mut product = Term::constant(&a.coefficient * &b.coefficient);
        for (&atom, k) in a.powers.iter().chain(&b.powers) {
            product = product.times_power(atom, k);
        }
        self.merge_pows(product)
    }

    /// tⁿ, which the caller knows to be defined: n > 0 or t ≠ 0.
    ///
    /// It is cⁿ · Π a^(kn). Each of those powers is defined. For if a < 0, then k is whole and so
    /// is kn. And if a = 0, then k > 0 and t = 0, so that n > 0.
    pub fn whole_power(&mut self, t: &Term, n: &Integer) -> Option<Term> {
        if t.is_zero() {
            return if n.is_positive() { Some(Term::zero()) } else { None };
        }
        let mut power = self.power_of_fraction(&t.coefficient, n)?;
        for (&atom, k) in &t.powers {
            power = power.times_power(atom, k * n);
        }
        self.merge_pows(power)
    }

    /// cⁿ, for c ≠ 0.
    fn power_of_fraction(&mut self, c: &Rational, n: &Integer) -> Option<Term> {
        if let Some(power) = small_power(c, n, PRODUCT_BITS) {
            return Some(Term::constant(power));
        }
        let sign = if c.is_negative() && n.is_odd() { -1 } else { 1 };
        let mut power = Term::constant(sign);
        for (integer, k) in self.over_coprime_base(c)? {
            power = power.times_power(integer, k * n);
        }
        Some(power)
    }

    /// Pays for a new term, and leaves it one `Pow` at most for each base, with the exponent 1.
    ///
    /// The identity is Π (a^yᵢ)^kᵢ = a^(Σ kᵢyᵢ). The kᵢ are whole, since they come from exponents 1
    /// by products and whole powers. So the right side is defined and equal to the left:
    ///
    /// - for a > 0, always;
    /// - for a < 0, because each yᵢ is whole too;
    /// - for a = 0, because the invariant makes each yᵢ and kᵢ positive, and both sides are 0.
    fn merge_pows(&mut self, mut term: Term) -> Option<Term> {
        self.spend_on_term(&term)?;
        let Some((base, factors)) = self.first_base_to_merge(&term) else {
            return Some(term);
        };
        let mut exponents = Vec::new();
        for PowFactor { atom, y, k } in factors {
            term.powers.remove(&atom);
            exponents.push(self.product(&Term::constant(k), &y)?);
        }
        let exponent = self.sum(exponents)?;
        let merged = self.raise(base, &exponent)?;
        // This product merges the next base, if there is one.
        self.product(&term, &merged)
    }

    /// The oldest base that has several `Pow`s in the term, or one with an exponent other than 1.
    fn first_base_to_merge(&self, term: &Term) -> Option<(AtomId, Vec<PowFactor>)> {
        let mut by_base = BTreeMap::<AtomId, Vec<PowFactor>>::new();
        for (&atom, k) in &term.powers {
            if let TermAtom::Pow(base, y) = &self.atoms[atom] {
                let factor = PowFactor { atom, y: y.clone(), k: k.clone() };
                by_base.entry(*base).or_default().push(factor);
            }
        }
        by_base.into_iter().find(|(_, factors)| factors.len() > 1 || factors[0].k != 1)
    }
}
