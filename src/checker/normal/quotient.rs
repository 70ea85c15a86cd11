//! The rule "Quotient" of `docs/format.md#arithmetic`.
//!
//! Two terms that look different may be equal, as (x + 1)(x − 1) and x² − 1 are. Long division
//! sees that. A quotient q of t by u means t = q · u, which says nothing about u being 0 or not.
//!
//! The only quotients that are looked for are fractions, and [`LogSum`]s: exponents of e that can
//! be written with the atoms at hand, since e^(c · ln a) = a^c.

use std::cmp::Ordering;

use rug::Rational;

use super::algebra::Algebra;
use super::sum::{collect_like_terms, pull};
use super::term::{AtomId, Term, TermAtom};

/// The number constant + Σ cᵢ · ln(aᵢ). It is defined: each aᵢ is positive.
#[derive(Default)]
pub struct LogSum {
    pub constant: Rational,
    /// The pairs (aᵢ, cᵢ).
    pub logs: Vec<(AtomId, Rational)>,
}

/// The greatest term, in an order that multiplying by a term respects: of two terms, the greater
/// has the greater exponent at the oldest atom where they differ.
fn leading(terms: &[Term]) -> Option<&Term> {
    terms.iter().max_by(|a, b| match a.over(b).powers.first_key_value() {
        Some((_, difference)) => difference.cmp0(),
        None => Ordering::Equal,
    })
}

impl Algebra<'_> {
    /// A fraction that the term equals.
    pub fn as_fraction(&mut self, term: &Term) -> Option<Rational> {
        if term.powers.is_empty() {
            return Some(term.coefficient.clone());
        }
        self.ratio(term, &Term::one())
    }

    /// A fraction c with t = c · u. It may be 0 or negative.
    pub fn ratio(&mut self, t: &Term, u: &Term) -> Option<Rational> {
        let quotient = self.quotient(t, u)?;
        if !quotient.logs.is_empty() {
            return None;
        }
        Some(quotient.constant)
    }

    /// A [`LogSum`] q with t = q · u.
    pub fn quotient(&mut self, t: &Term, u: &Term) -> Option<LogSum> {
        // Let t = f · t′ and u = f · u′. If t′ = q · u′ then t = q · u, whatever f is.
        let mut pair = [t.clone(), u.clone()];
        pull(&mut pair);
        let [t, u] = pair;

        // Always t′ = quotient · Σ divisor + Σ remainder. That is so whichever steps are taken:
        // choosing them by the leading terms only serves to bring the remainder to nothing.
        let mut remainder = self.expand(vec![t])?;
        let divisor = self.expand(vec![u])?;
        let mut quotient = LogSum::default();
        while let Some(top) = leading(&remainder) {
            let step = top.over(leading(&divisor)?);
            // The step is formal, but a fraction or a multiple of a logarithm is defined.
            if step.powers.is_empty() {
                quotient.constant += &step.coefficient;
            } else {
                let a = self.argument_of_lone_ln(&step)?;
                quotient.logs.push((a, step.coefficient.clone()));
            }

            self.spend(remainder.len())?;
            let minus_step = step.negated();
            for term in &divisor {
                remainder.push(self.product(term, &minus_step)?);
            }
            remainder = collect_like_terms(remainder);
        }
        Some(quotient)
    }

    /// The atom a, if the term is c · ln(a).
    fn argument_of_lone_ln(&self, term: &Term) -> Option<AtomId> {
        let (&atom, k) = term.powers.first_key_value()?;
        match self.atoms[atom] {
            TermAtom::Ln(a) if term.powers.len() == 1 && *k == 1 => Some(a),
            _ => None,
        }
    }
}
