//! The rules "Pull", "Expand" and "Sum" of `docs/format.md#arithmetic`.
//!
//! A list of terms stands for their sum. To add them up is to take out their common factor and to
//! multiply out what is left, so that like terms meet. Terms that still stay apart become one atom,
//! a group. These rules hold whatever the signs of the atoms are.

use std::collections::{BTreeMap, BTreeSet};

use rug::Rational;

use super::algebra::Algebra;
use super::product::small_power;
use super::term::{AtomId, Term, TermAtom};

/// The size past which a power of an integer stays a power in a sum. It is larger than in a
/// product, so that 2·2ⁿ meets 2ⁿ⁺¹ when only one of them was written out.
const SUM_BITS: u32 = 1 << 17;
/// The exponent past which a power of a group is not multiplied out. As a power it may still
/// cancel, whereas writing it out would use up the work.
const DEGREE: u32 = 1024;

/// The same sum, with like terms added up and zeros left out, sorted by their powers.
pub fn collect_like_terms(terms: Vec<Term>) -> Vec<Term> {
    let mut coefficients = BTreeMap::<_, Rational>::new();
    for term in terms {
        *coefficients.entry(term.powers).or_default() += term.coefficient;
    }
    let mut collected = Vec::new();
    for (powers, coefficient) in coefficients {
        if !coefficient.is_zero() {
            collected.push(Term { coefficient, powers });
        }
    }
    collected
}

/// "Pull": divides each term by their common factor, and gives that factor.
///
/// It has each atom a to the least of its exponents m, where a term without a has the exponent 0.
/// So a^m is absent or is a power from one of the terms, and is defined. What stays of a^k is
/// a^(k−m), which is absent or defined too: k − m ≥ 0, and if a < 0 then k and m are whole.
pub fn pull(terms: &mut [Term]) -> Term {
    let mut atoms = BTreeSet::<AtomId>::new();
    for term in terms.iter() {
        atoms.extend(term.powers.keys());
    }
    let mut common = Term::one();
    for atom in atoms {
        if let Some(least) = terms.iter().map(|term| term.exponent_of(atom)).min() {
            common = common.times_power(atom, least);
        }
    }
    for term in terms {
        *term = term.over(&common);
    }
    common
}

impl Algebra<'_> {
    /// a − b.
    pub fn difference(&mut self, a: &Term, b: &Term) -> Option<Term> {
        self.sum(vec![a.clone(), b.negated()])
    }

    /// "Sum": the sum of the terms, as one term.
    pub fn sum(&mut self, terms: Vec<Term>) -> Option<Term> {
        // The sum is always outside · Σ inside. Expanding may bring a new common factor to light,
        // and pulling may raise an exponent to 1 or more, so the two take turns.
        let mut outside = Term::one();
        let mut inside = collect_like_terms(terms);
        while inside.len() > 1 {
            let common = pull(&mut inside);
            outside = self.product(&outside, &common)?;
            let expanded = self.expand(inside.clone())?;
            if expanded == inside {
                let group = self.grouped(&inside)?;
                return self.product(&outside, &group);
            }
            inside = expanded;
        }
        let only_term = inside.pop().unwrap_or_else(Term::zero);
        self.product(&outside, &only_term)
    }

    /// Σ terms as c · group(terms/c), where c ≠ 0 is the first coefficient. So sums that are
    /// multiples of each other have the same atom.
    fn grouped(&mut self, terms: &[Term]) -> Option<Term> {
        let c = Term::constant(&terms[0].coefficient);
        let scaled = terms.iter().map(|term| term.over(&c)).collect();
        let group = self.store(TermAtom::Group(scaled))?;
        Some(c.times_power(group, 1))
    }

    /// "Expand": the same sum, with like terms collected, and with integers and groups multiplied
    /// out until their exponents are below 1. A power past `SUM_BITS` or `DEGREE` stays as it is.
    pub fn expand(&mut self, mut terms: Vec<Term>) -> Option<Vec<Term>> {
        loop {
            let mut expanded = Vec::new();
            for term in &terms {
                let term = self.multiply_out_integers(term)?;
                self.spend_on_term(&term)?;
                expanded.extend(self.multiply_out_one_group(term)?);
            }
            let expanded = collect_like_terms(expanded);
            if expanded == terms {
                return Some(expanded);
            }
            terms = expanded;
        }
    }

    /// Writes each n^k with k ≥ 1 as n^⌊k⌋ · n^(k−⌊k⌋), with the first factor in the coefficient.
    fn multiply_out_integers(&mut self, term: &Term) -> Option<Term> {
        let mut result = term.clone();
        for (&atom, k) in &term.powers {
            if let TermAtom::Integer(n) = &self.atoms[atom]
                && *k >= 1
            {
                let floor = k.clone().floor();
                if let Some(power) = small_power(&Rational::from(n), floor.numer(), SUM_BITS) {
                    let rest = result.times_power(atom, -floor);
                    result = self.product(&rest, &Term::constant(power))?;
                }
            }
        }
        Some(result)
    }

    /// Writes the newest g^k with 1 ≤ k ≤ `DEGREE` as g^(k−1) times each term of the group g.
    ///
    /// That power is absent or defined: k − 1 ≥ 0, and it is whole if k is.
    fn multiply_out_one_group(&mut self, term: Term) -> Option<Vec<Term>> {
        for (&atom, k) in term.powers.iter().rev() {
            if let TermAtom::Group(parts) = &self.atoms[atom]
                && *k >= 1
                && *k <= DEGREE
            {
                let rest = term.clone().times_power(atom, -1);
                let mut products = Vec::new();
                for part in parts.clone() {
                    products.push(self.product(&rest, &part)?);
                }
                return Some(products);
            }
        }
        Some(vec![term])
    }
}
