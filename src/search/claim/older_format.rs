//! Proofs that the format `ineko/1` can hold, so that the checkers of earlier releases take them.
//!
//! They are looked for first, and once more if the proof that is found needs the newer format.

use super::ordinary::is_direct;
use super::prove::{Prover, RootLevel, tidy::tidied};
use super::{Ruling, Search, UNIT};
use crate::checker::format::Format;
use crate::checker::format::claim::Verdict;
use crate::checker::language::{Atom, Relation, Statement};

/// The work for the second look. A search with no more than this is preceded by one of the same
/// length with the older steps.
const AGAIN: u64 = UNIT;
/// The same for an inequality on fixed points. The older steps show one soon, or never.
const AGAIN_WITH_ROOTS: u64 = 450_000;

impl Search<'_> {
    /// Before a short search, the older steps get one of their own.
    pub(super) fn early_in_first_format(
        &self,
        statement: &Statement,
        units: u64,
    ) -> Option<Ruling> {
        if units > AGAIN {
            return None;
        }
        self.in_first_format(statement, units)
    }

    /// For a ruling that a search of this many units has made.
    pub(super) fn again_in_first_format(
        &self,
        statement: &Statement,
        ruling: &Ruling,
        units: u64,
    ) -> Option<Ruling> {
        if ruling.verdict != Verdict::Proved
            || units >= AGAIN
            || Format::of_proof(ruling.proof.as_ref()?) == Format::First
        {
            return None;
        }
        let is_equation = |atom: &&Atom| matches!(atom, Atom::Compare(_, Relation::Equal, _));
        let mut sides = statement
            .conclusion
            .iter()
            .filter(|atom| !is_equation(atom))
            .flat_map(Atom::expressions);
        let has_roots = sides.any(|side| side.any(&mut |part| RootLevel::of(part).is_some()));
        self.in_first_format(statement, if has_roots { AGAIN_WITH_ROOTS } else { AGAIN })
    }

    fn in_first_format(&self, statement: &Statement, units: u64) -> Option<Ruling> {
        if Format::of_statement(statement) != Format::First || !statement.atoms().all(is_direct) {
            return None;
        }
        let proof = self.with_work(units, |standing| {
            let facts = standing.with(statement.hypotheses.iter().cloned());
            let proof = Prover::new(Format::First).conjunction(&facts, &statement.conclusion)?;
            Some(tidied(&facts, &statement.conclusion, proof))
        })?;
        self.confirmed(statement, Verdict::Proved, None, proof, units).ok()
    }
}
