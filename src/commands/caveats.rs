//! Gathers what must stand above the verdict on a claim, from the reader and from the search.

use rayon::prelude::*;

use crate::certified::Certified;
use crate::checker::format::claim::Verdict;
use crate::checker::language::{Atom, Statement};
use crate::report::claim::{Caveats, Unmet, help};
use crate::search::claim::{Remark, Search, StepFate};
use crate::syntax::{Definition, TypedClaim};
use crate::{report, syntax};

/// The caveats on a claim that has just been typed and searched.
pub fn of_typed(claim: &TypedClaim, verdict: Verdict, remarks: &[Remark]) -> Caveats {
    let shown = |Definition { name, arguments, value }: &Definition| {
        help::definition(name, arguments, value, &claim.statement)
    };
    let fates = remarks.iter().flat_map(|remark| match remark {
        Remark::Steps(fates) => &fates[..],
        _ => &[],
    });
    let on_step = |((step, fate), number): ((&Vec<Atom>, &StepFate), usize)| match fate {
        StepFate::Proved if verdict != Verdict::Undecided => None,
        StepFate::Proved => Some(help::proved_step(number, step)),
        StepFate::Refuted(values) => Some(help::refuted_step(number, step, values)),
        StepFate::Undecided => Some(help::undecided_step(number, step)),
    };
    Caveats {
        definitions: claim.definitions.iter().map(shown).collect(),
        help: claim.steps.iter().zip(fates).zip(1..).filter_map(on_step).collect(),
        ..gathered(&claim.statement, &claim.warnings, remarks)
    }
}

/// The caveats on one claim, given the warnings on how it was typed and the remarks of the search.
fn gathered(statement: &Statement, typed: &[String], remarks: &[Remark]) -> Caveats {
    Caveats {
        hypotheses: remarks.iter().find_map(|remark| match remark {
            Remark::Vacuous => Some(Unmet::Impossible),
            Remark::NoPointFound => Some(Unmet::NoPointFound),
            _ => None,
        }),
        warnings: (typed.iter().cloned())
            .chain(syntax::mistaken_for_rules(statement))
            .chain(syntax::unconnected(statement))
            .collect(),
        hints: syntax::hints(statement),
        ..Caveats::default()
    }
}

pub fn has_claims(certified: &Certified) -> bool {
    !certified.certificate().content.statements().is_empty()
}

/// The caveats on each claim of a certificate. They are found afresh, so that no file can leave
/// them out. The search is parallel, so it must run in a pool of `threads`.
pub fn of(certified: &Certified) -> Vec<Caveats> {
    let search = Search { max_bits: certified.effort().max_bits, ..Search::default() };
    let certificate = certified.certificate();
    let proofs = report::claim::proofs(certificate);
    let statements = certificate.content.statements().into_par_iter().enumerate();
    let on_claim = |(index, statement): (usize, &Statement)| {
        // The statement of a region has no one proof.
        let proof = proofs.get(index).copied().flatten();
        let remark = proof.and_then(|proof| search.remark_on_hypotheses(statement, proof));
        gathered(statement, &[], remark.as_slice())
    };
    statements.map(on_claim).collect()
}
