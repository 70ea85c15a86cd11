//! Terms and their atoms: `docs/format.md#terms`.
//!
//! This is only the data. Whoever builds a term answers for its powers being defined.

use std::collections::BTreeMap;

use rug::{Integer, Rational};

use crate::checker::language::Expr;

/// An atom's place in the table. Atoms are numbered as they are met, and each holds only older
/// ones.
pub type AtomId = usize;

/// Euler's number, which is the first atom of every table.
pub const E: AtomId = 0;

/// A real number whose powers make up terms.
#[derive(Clone, PartialEq)]
pub enum TermAtom {
    /// `pi`, `e`, a variable or quantity with no definition, or an `s_minus(x)` or `s_plus(x)`.
    Opaque(Expr),
    /// An integer greater than 1, which is or once was a member of the coprime base.
    Integer(Integer),
    /// The sum of these terms. There may be only one: `split` makes −x or x·z an atom in that way.
    Group(Vec<Term>),
    /// ln(a), for an atom a > 0 that is no `Pow`.
    Ln(AtomId),
    /// a^y, for an atom a that is no `Pow`, and a term y that was not seen to be a fraction.
    Pow(AtomId, Term),
    /// The real cube root of a term of unknown sign.
    Cbrt(Term),
}

/// The number coefficient · Π atom^k.
///
/// No k is 0, and the term 0 has no atoms. In the terms that the rules return, each `Pow` has the
/// exponent 1, and no two of them have the same base.
#[derive(Clone, PartialEq)]
pub struct Term {
    pub coefficient: Rational,
    pub powers: BTreeMap<AtomId, Rational>,
}

impl Term {
    pub fn constant(value: impl Into<Rational>) -> Self {
        Self { coefficient: value.into(), powers: BTreeMap::new() }
    }

    pub fn zero() -> Self {
        Self::constant(0)
    }

    pub fn one() -> Self {
        Self::constant(1)
    }

    pub fn atom(atom: AtomId) -> Self {
        Self::one().times_power(atom, 1)
    }

    pub fn is_zero(&self) -> bool {
        self.coefficient.is_zero()
    }

    /// The exponent of an atom, which is 0 if the atom is absent.
    pub fn exponent_of(&self, atom: AtomId) -> &Rational {
        self.powers.get(&atom).unwrap_or(Rational::ZERO)
    }

    pub fn negated(&self) -> Self {
        Self { coefficient: -self.coefficient.clone(), powers: self.powers.clone() }
    }

    /// The term times atom^k. With k = 0 it is the term itself, even if the atom is 0.
    ///
    /// If a^j and a^k are defined, then so is a^(j+k), and it is their product: for a < 0 both
    /// exponents are whole, and for a = 0 both are positive.
    pub fn times_power(mut self, atom: AtomId, k: impl Into<Rational>) -> Self {
        let old_exponent = self.powers.remove(&atom).unwrap_or_default();
        let exponent = old_exponent + k.into();
        if !exponent.is_zero() && !self.is_zero() {
            self.powers.insert(atom, exponent);
        }
        self
    }

    /// Divides the coefficients and subtracts the exponents. The divisor is not the term 0.
    ///
    /// This is formal: the result may have a negative power of an atom that is 0. If all its powers
    /// are defined, then the result times the divisor is this term.
    pub fn over(&self, divisor: &Self) -> Self {
        let mut quotient = self.clone();
        quotient.coefficient /= &divisor.coefficient;
        for (&atom, k) in &divisor.powers {
            quotient = quotient.times_power(atom, -k);
        }
        quotient
    }
}

/// Whether an exponent is an odd whole number.
pub fn is_odd(k: &Rational) -> bool {
    k.is_integer() && k.numer().is_odd()
}

/// The bits of the numerator and the denominator together.
pub fn bits(number: &Rational) -> u32 {
    number.numer().significant_bits() + number.denom().significant_bits()
}
