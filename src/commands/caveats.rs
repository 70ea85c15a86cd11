//! Gathers what must stand above the verdict on a claim, from the reader and from the search.

use rayon::prelude::*;

use crate::certified::Certified;
use crate::checker::language::Statement;
use crate::report::claim::{Caveats, Unmet};
use crate::search::claim::{Remark, Search};
use crate::{report, syntax};

/// The caveats on one claim, given the warnings on how it was typed and the remarks of the search.
pub fn gathered(statement: &Statement, typed: &[String], remarks: &[Remark]) -> Caveats {
    Caveats {
        hypotheses: remarks.iter().find_map(|remark| match remark {
            Remark::Vacuous => Some(Unmet::Impossible),
            Remark::NoPointFound => Some(Unmet::NoPointFound),
            _ => None,
        }),
        warnings: typed.iter().cloned().chain(syntax::unconnected(statement)).collect(),
        hints: syntax::hints(statement),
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
    let statements =
        certificate.content.statements().into_par_iter().zip(report::claim::proofs(certificate));
    let on_claim = |(statement, proof): (&Statement, Option<_>)| {
        let remark = proof.and_then(|proof| search.remark_on_hypotheses(statement, proof));
        gathered(statement, &[], remark.as_slice())
    };
    statements.map(on_claim).collect()
}
