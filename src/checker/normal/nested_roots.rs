//! A last test for 0: `docs/format.md#nested-roots`.
//!
//! No other rule sees that √(3 + 2√2) − (1 + √2) is 0, since the root of a sum is a power of an
//! atom of its own. This one moves the root to the other side and raises both sides to a power.
//!
//! `Some(true)` means that the number is 0. `Some(false)` means only that the test did not show it.

use rug::Integer;

use super::algebra::Algebra;
use super::term::{AtomId, Term, TermAtom};
use crate::checker::language::Signs;

/// The highest root that is removed. To remove an n-th root, sums are raised to the power n.
const HIGHEST_ROOT: u32 = 8;
/// What each level of the recursion costs besides its arithmetic, so that the budget keeps it
/// shallow.
const LEVEL_WORK: usize = 50;

impl Algebra<'_> {
    /// Whether the term is 0, or has a positive power of a group that is shown to be 0.
    pub fn vanishes(&mut self, term: &Term) -> Option<bool> {
        if term.is_zero() {
            return Some(true);
        }
        for (&atom, k) in &term.powers {
            if let TermAtom::Group(terms) = self.atoms[atom].clone()
                && k.is_positive()
                && self.sum_vanishes(terms)?
            {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Whether the sum of the terms is shown to be 0.
    ///
    /// Write the sum as a − b. If aⁿ = bⁿ, then a = b for odd n. For even n it follows only that
    /// |a| = |b|, and so a = b if ab ≥ 0. That holds for any n ≥ 1 and any way to share the terms
    /// out. The choice here is one that may remove a root.
    fn sum_vanishes(&mut self, terms: Vec<Term>) -> Option<bool> {
        let Some((radicand, n)) = self.newest_root(&terms) else {
            return Some(false);
        };
        if n > HIGHEST_ROOT {
            return Some(false);
        }
        let (with_root, without_root) =
            terms.into_iter().partition(|term| term.powers.contains_key(&radicand));
        let a = self.sum(without_root)?;
        let b = self.sum(with_root)?.negated();

        let power_of_a = self.whole_power(&a, &n)?;
        let power_of_b = self.whole_power(&b, &n)?;
        let difference = self.difference(&power_of_a, &power_of_b)?;
        self.spend(LEVEL_WORK)?;
        if !self.vanishes(&difference)? {
            return Some(false);
        }
        if n.is_odd() {
            return Some(true);
        }
        let signs_of_a = self.term_signs(&a)?;
        let signs_of_b = self.term_signs(&b)?;
        Some(signs_of_a.times(signs_of_b).within(Signs::NONNEGATIVE))
    }

    /// The newest group that has an exponent that is not whole, and the denominator of its first
    /// such exponent. An atom holds only older ones, so this group lies inside no other group that
    /// has such an exponent in these terms.
    fn newest_root(&self, terms: &[Term]) -> Option<(AtomId, Integer)> {
        let mut newest: Option<(AtomId, Integer)> = None;
        for term in terms {
            for (&atom, k) in &term.powers {
                let is_root = self.is_group(atom) && !k.is_integer();
                let is_newer = newest.as_ref().is_none_or(|(so_far, _)| atom > *so_far);
                if is_root && is_newer {
                    newest = Some((atom, k.denom().clone()));
                }
            }
        }
        newest
    }
}
