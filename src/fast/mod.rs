//! The fast path: accepts ordinary certificates in far less time than the checker takes.
//!
//! It accepts only what the checker would accept, given enough work. It never rejects: an
//! obligation that it cannot settle is handed over to the checker. It cannot make a `Verified`,
//! only an [`Accepted`]. What `certify`, `orbit`, `boundary`, `batch` and `map` print rests on it.
//! Nothing that `check` says does.
//!
//! Its means are one pass of plain intervals with no algebra, in doubles or on machine integers,
//! and theorems that are compiled once.

mod arithmetic;
mod balls;
#[cfg(hardware_level)]
mod doubles;
mod general;
mod long;
mod one_pass;
mod plain_point;
mod program;
mod recurrence;
mod theorems;
mod tiers;

#[cfg(test)]
pub(crate) use arithmetic::Arithmetic;
pub use balls::{Ball, InBalls, in_balls};
pub use recurrence::last_turn;

use std::sync::Arc;

use self::one_pass::Unsettled;
use crate::checker::format::{Certificate, Evidence, Group, Provenance};
use crate::checker::interval::sharing_roots;
use crate::checker::{self, Effort, Facts, ProvedClaims, Rejection, Work};

/// A certificate each of whose obligations the fast path has accepted or the checker has proved.
#[derive(Clone, Debug)]
pub struct Accepted {
    /// In a box, since a row of a table is handed on many times.
    certificate: Box<Certificate>,
    effort: Effort,
}

impl Accepted {
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The one part that may change afterwards, since it asserts nothing.
    pub fn provenance_mut(&mut self) -> &mut Provenance {
        self.certificate.provenance_mut()
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }
}

/// Gives the verdict that [`checker::check`] would, but sooner. Each rejection is the checker's.
///
/// The two may differ near the limit on work, since they spend it differently.
#[inline(always)]
pub fn accept(certificate: Certificate, effort: Effort) -> Result<Accepted, Rejection> {
    let certificate = Box::new(certificate);
    accept_in_place(&certificate, effort).map(|()| Accepted { certificate, effort })
}

fn accept_in_place(certificate: &Certificate, effort: Effort) -> Result<(), Rejection> {
    if plain_point::accepts(certificate, effort) {
        return Ok(());
    }
    let work = Work::new(effort);
    let groups = checker::obligations(certificate, &work)?;
    let mut claims = Arc::default();
    sharing_roots(|| {
        groups.iter().try_for_each(|group| {
            accept_group(group, &certificate.evidence, &claims, &work)?;
            checker::record_claims(group, &mut claims);
            Ok(())
        })
    })
}

fn accept_group(
    group: &Group,
    evidence: &Evidence,
    claims: &Arc<ProvedClaims>,
    work: &Work,
) -> Result<(), Rejection> {
    checker::check_setting_size(group, work)?;
    let remainder = Unsettled::after_passes(group, evidence, work);
    // The checker's facts cost more than a whole pass, so they are made only if they are needed.
    if remainder.has_a_point && remainder.obligations.is_empty() {
        return Ok(());
    }
    let mut facts = Facts::of_setting(&group.setting, work)?;
    facts.claims = claims.clone();
    for obligation in remainder.obligations {
        let located = |failure| Rejection::of(failure, group, obligation);
        let proof = checker::proof_of(obligation, evidence).map_err(located)?;
        let is_played = obligation.statement.hypotheses.is_empty()
            && (general::accepts(&facts, &obligation.statement.conclusion, proof)
                || recurrence::accepts(&facts, obligation, proof));
        if !is_played {
            checker::discharge(&facts, obligation, proof).map_err(located)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
