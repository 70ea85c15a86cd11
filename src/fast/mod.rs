//! The fast path: accepts ordinary certificates in far less time than the checker takes.
//!
//! It accepts only what the checker would accept, given enough work. It never rejects: an
//! obligation that it cannot settle is handed over to the checker. It cannot make a `Verified`,
//! only an [`Accepted`]. What `certify`, `orbit`, `boundary`, `batch` and `map` print rests on it.
//! Nothing that `check` says does.
//!
//! Its means are one pass of plain intervals with no algebra, in doubles where the build has them,
//! and theorems that are compiled once.

mod arithmetic;
#[cfg(hardware_level)]
mod doubles;
#[cfg(hardware_level)]
mod general;
mod one_pass;
#[cfg(hardware_level)]
mod plain_point;
mod program;
mod recurrence;
mod theorems;

#[cfg(test)]
pub(crate) use arithmetic::Arithmetic;
pub use recurrence::last_turn;

use std::sync::Arc;

use self::one_pass::OnePass;
use crate::checker::format::{Certificate, Evidence, Group, Obligation, Proof};
use crate::checker::interval::{Mpfr, sharing_roots};
use crate::checker::{self, Effort, Facts, ProvedClaims, Rejection, Work};

/// A certificate each of whose obligations the fast path has accepted or the checker has proved.
#[derive(Clone, Debug)]
pub struct Accepted {
    certificate: Certificate,
    effort: Effort,
}

impl Accepted {
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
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
    accept_in_place(&certificate, effort).map(|()| Accepted { certificate, effort })
}

fn accept_in_place(certificate: &Certificate, effort: Effort) -> Result<(), Rejection> {
    #[cfg(hardware_level)]
    if doubles::may_be_used(effort) && plain_point::accepts(certificate) {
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
    let mut passes = Passes::new(group, work);
    // The checker's facts cost more than a whole pass, so they are made only if they are needed.
    let mut facts = None;
    if !passes.show_a_point() {
        facts = Some(Facts::of_setting(&group.setting, work)?);
    }
    for obligation in &group.obligations {
        let located = |failure| Rejection::of(failure, group, obligation);
        let proof = checker::proof_of(obligation, evidence).map_err(located)?;
        // Hypotheses are the checker's: if they contradict a goal that is true, it refuses that
        // goal.
        let is_plain = obligation.statement.hypotheses.is_empty();
        if is_plain && passes.accept(obligation, proof) {
            continue;
        }
        let facts = match &mut facts {
            Some(facts) => facts,
            None => facts.insert(Facts::of_setting(&group.setting, work)?),
        };
        facts.claims = claims.clone();
        #[cfg(hardware_level)]
        if is_plain && general::accepts(facts, &obligation.statement.conclusion, proof) {
            continue;
        }
        if !(is_plain && recurrence::accepts(facts, obligation, proof)) {
            checker::discharge(facts, obligation, proof).map_err(located)?;
        }
    }
    Ok(())
}

/// The passes over one setting, the cheapest first.
struct Passes<'a> {
    group: &'a Group<'a>,
    work: &'a Work,
    #[cfg(hardware_level)]
    in_doubles: Option<OnePass<'a, doubles::Hardware>>,
    /// Made when it is first needed. It settles what doubles only just miss, such as a long root.
    in_mpfr: Option<Option<OnePass<'a, Mpfr>>>,
}

impl<'a> Passes<'a> {
    fn new(group: &'a Group<'a>, work: &'a Work) -> Self {
        Self {
            group,
            work,
            #[cfg(hardware_level)]
            in_doubles: match doubles::may_be_used(work.effort) {
                true => OnePass::of_setting(doubles::Hardware, &group.setting, work),
                false => None,
            },
            in_mpfr: None,
        }
    }

    fn in_mpfr(&mut self) -> Option<&mut OnePass<'a, Mpfr>> {
        let mpfr = Mpfr::new(self.work.effort.first_bits());
        let pass = || OnePass::of_setting(mpfr, &self.group.setting, self.work);
        self.in_mpfr.get_or_insert_with(pass).as_mut()
    }

    /// Whether one of them shows that some point meets the setting.
    fn show_a_point(&mut self) -> bool {
        #[cfg(hardware_level)]
        if self.in_doubles.is_some() {
            return true;
        }
        self.in_mpfr().is_some()
    }

    fn accept(&mut self, obligation: &Obligation, proof: &Proof) -> bool {
        #[cfg(hardware_level)]
        if self.in_doubles.as_mut().is_some_and(|pass| pass.accepts(obligation, proof)) {
            return true;
        }
        self.in_mpfr().is_some_and(|pass| pass.accepts(obligation, proof))
    }
}

#[cfg(test)]
mod tests;
