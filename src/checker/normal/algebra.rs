//! What the terms of one expression share: the table of atoms, and the meter for work.
//!
//! The meter is that of `docs/format.md#where-it-gives-no-answer`. It can only take an answer
//! away. The prices have to grow as the real cost does, and need not be exact.

use std::collections::BTreeMap;

use rug::Integer;

use super::Knowledge;
use super::term::{AtomId, Term, TermAtom, bits};
use crate::checker::language::{Name, Signs};

/// The work for one expression, in units of about a microsecond. A proof compares many
/// expressions, and one that is no tie must not use up the work of all.
const WORK: usize = 60_000;

pub struct Algebra<'a> {
    pub known: &'a dyn Knowledge,
    /// Each atom once, at the place that is its `AtomId`. None is ever changed or removed.
    pub atoms: Vec<TermAtom>,
    /// The signs that an atom may have, from the time that they are first needed. A `Pow` has no
    /// entry, since its signs come from its base.
    pub signs: BTreeMap<AtomId, Signs>,
    /// Pairwise coprime integers greater than 1, none of them a perfect power.
    pub coprime_base: Vec<Integer>,
    /// The term 1, and the terms of which this pass has taken a root, a logarithm, or a power that
    /// was not seen to be whole. One that was seen to be a multiple of an earlier one is left out.
    /// A *pass* is one reading of the whole expression.
    pub radicands: Vec<Term>,
    /// How often this pass has found something by which an earlier part might read differently.
    pub discoveries: usize,
    work_left: usize,
}

impl<'a> Algebra<'a> {
    pub fn new(known: &'a dyn Knowledge) -> Self {
        Self {
            known,
            atoms: vec![TermAtom::Opaque(Name::E.into())],
            signs: BTreeMap::new(),
            coprime_base: Vec::new(),
            radicands: Vec::new(),
            discoveries: 0,
            work_left: WORK,
        }
    }

    /// The place of an atom in the table, to which it is added if it is new. It must be defined.
    pub fn store(&mut self, atom: TermAtom) -> Option<AtomId> {
        // A unit pays for looking through 32 atoms.
        self.spend(1 + self.atoms.len() / 32)?;
        if let Some(id) = self.atoms.iter().position(|stored| *stored == atom) {
            return Some(id);
        }
        self.atoms.push(atom);
        Some(self.atoms.len() - 1)
    }

    pub fn is_group(&self, atom: AtomId) -> bool {
        matches!(self.atoms[atom], TermAtom::Group(_))
    }

    /// Leaves at most this much work to do.
    pub fn limit_work(&mut self, units: usize) {
        self.work_left = self.work_left.min(units);
    }

    /// Charges this meter and that of the caller. `None` if either has run out.
    pub fn spend(&mut self, units: usize) -> Option<()> {
        // Work past this budget will not be done, so the caller does not pay for it.
        let charged = units.min(self.work_left);
        self.work_left -= charged;
        let is_paid = self.known.afford(charged as u64);
        if !is_paid || self.work_left == 0 {
            return None;
        }
        Some(())
    }

    /// Pays for a gcd of numbers of this size, which is what keeps a fraction in lowest terms.
    ///
    /// The price is quadratic in the length. So the budget bounds the size of every number that has
    /// been paid for, and none is large enough to trouble GMP.
    pub fn spend_on_number(&mut self, bits: u32) -> Option<()> {
        let words = bits as usize / 64;
        self.spend(1 + words / 4 + words.saturating_mul(words) / 2048)
    }

    /// Pays for each number in a term.
    pub fn spend_on_term(&mut self, term: &Term) -> Option<()> {
        for exponent in term.powers.values() {
            self.spend_on_number(bits(exponent))?;
        }
        self.spend_on_number(bits(&term.coefficient))
    }
}
