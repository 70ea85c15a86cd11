//! What is worth saying of a claim once the search on it is over.

use super::vacuity::Hypotheses;
use super::{Remark, Ruling, Search, UNIT, numeric, other_play, writing};
use crate::checker::format::claim::Verdict;
use crate::checker::format::{Format, scaled_statement};
use crate::checker::language::{Atom, Expr, Relation, Statement, Subject};
use crate::checker::{Facts, Failure, Truth, Work};
use crate::limits;

impl Search<'_> {
    pub(super) fn add_remark(&self, statement: &Statement, ruling: &mut Ruling) {
        let remark = match (ruling.verdict, &mut ruling.proof) {
            (Verdict::Proved, Some(proof)) => {
                let hypotheses = self.hypotheses(statement, proof);
                // Then the certificate itself shows that the claim is vacuous.
                if let Hypotheses::Impossible(absurd) = &hypotheses
                    && Format::of_proof(absurd)
                        <= Format::of_proof(proof).max(Format::of_statement(statement))
                {
                    proof.clone_from(absurd);
                }
                hypotheses.remark()
            }
            (Verdict::Refuted, _) => self.true_of_other_play(statement),
            _ => match &ruling.remarks[..] {
                // More work does not settle a comparison that more precision has to.
                [Remark::Open(region)] => (too_large(statement)
                    .or_else(|| self.open_comparison(statement)))
                .or_else(|| Some(Remark::Left(self.leftover(statement, region)?.into()))),
                _ => None,
            },
        };
        ruling.remarks.extend(remark);
    }

    fn true_of_other_play(&self, statement: &Statement) -> Option<Remark> {
        [Subject::Optimal, Subject::Greedy].into_iter().find_map(|play| {
            let other = other_play::restated_for(play, statement)?;
            self.is_provable(&other).then_some(Remark::TrueOf(play))
        })
    }

    /// A comparison of fixed numbers in the claim that no precision settled.
    fn open_comparison(&self, statement: &Statement) -> Option<Remark> {
        let statement = scaled_statement(statement).ok()?;
        let work = Work::limited(self.effort(), u64::from(self.budget) * UNIT);
        let is_equation =
            |atom: &&Atom| matches!(atom, Atom::Compare(Expr::Name(_), Relation::Equal, _));
        let facts =
            Facts::standing(&work).with(statement.hypotheses.iter().filter(is_equation).cloned());
        let atoms = statement.atoms().flat_map(Atom::leaves);
        let comparisons = atoms
            .filter_map(numeric::rough::numeric)
            .map(|(a, relation, b)| Atom::Compare(a, relation, b));
        let is_fixed = |atom: &Atom| atom.expressions().iter().all(|side| facts.is_fixed(side));
        let open =
            comparisons.filter(is_fixed).find(|atom| facts.compare(atom) == Truth::Unknown)?;
        (!work.is_spent()).then(|| Remark::Refused(facts.unsettled(&open)))
    }
}

/// The remark on a claim that the search cannot write out, whatever its budget.
fn too_large(statement: &Statement) -> Option<Remark> {
    let mut sides =
        statement.hypotheses.iter().chain(&statement.conclusion).flat_map(Atom::expressions);
    let limit = Failure::Limit(
        "the nodes of an expression, with each φ written out",
        limits::SEARCH_NODES as u64,
    );
    sides.any(writing::is_too_large).then_some(Remark::Refused(limit))
}
