//! The kernel: the theorems, the proof steps, and [`check`], the only maker of [`Verified`].
//!
//! It believes nothing in a certificate, does no search, reads no files, and
//! does bounded work. Unproved never means false, and overlapping intervals
//! never mean equal.

mod calculus;
mod compare;
pub mod enclose;
mod facts;
mod failure;
mod iterate;
mod program;
mod quick;
pub mod recurrence;
pub mod replay;
mod size;
mod steps;
pub mod theorems;
mod work;

pub use calculus::{mean_value_bound, monotone_goals};
pub use compare::Truth;
pub use facts::Facts;
pub use failure::{Attempt, Failure, Rejection};
pub use iterate::moves;
pub use size::{check_size, check_sizes};
pub use steps::prove;
pub use work::{Effort, Tiers, Work};

use crate::certificate::{Certificate, Evidence, Group, Obligation, Proof, Value};
use crate::exact::Atom;
use crate::interval::{Arithmetic, Mpfr, sharing_roots};
pub(crate) use quick::{Quick, Slots};

/// A certificate whose every obligation the kernel has proved.
#[derive(Clone, Debug)]
pub struct Verified {
    certificate: Certificate,
    effort: Effort,
}

impl Verified {
    /// The certificate that was checked.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The effort with which it was checked.
    pub(crate) fn effort(&self) -> Effort {
        self.effort
    }
}

/// Derives the obligations from the query and the claim, and proves each from the evidence.
#[inline(always)]
pub fn check(certificate: Certificate, effort: Effort) -> Result<Verified, Rejection> {
    check_in_place(&certificate, effort).map(|()| Verified { certificate, effort })
}

fn check_in_place(certificate: &Certificate, effort: Effort) -> Result<(), Rejection> {
    #[cfg(hardware_tier)]
    if let crate::certificate::Content::Point(point) = &certificate.content
        && effort.uses_hardware()
        && quick::accept_plain_point(point, &certificate.evidence).is_some()
    {
        return Ok(());
    }
    sharing_roots(|| check_groups(certificate, effort))
}

fn check_groups(certificate: &Certificate, effort: Effort) -> Result<(), Rejection> {
    let work = Work::new(effort);
    certificate.content.statements().into_iter().try_for_each(|statement| check_sizes(statement, &work))?;
    for group in &certificate.groups().map_err(Failure::Malformed)? {
        for (_, value) in &group.setting {
            if let Value::Exactly(value) = value {
                check_size(value, &work)?;
            }
        }
        #[cfg(hardware_tier)]
        if effort.uses_hardware() {
            check_group(crate::interval::Hardware, group, &certificate.evidence, &work)?;
            continue;
        }
        check_group(Mpfr::new(effort.first_bits()), group, &certificate.evidence, &work)?;
    }
    Ok(())
}

/// Most obligations yield to one pass in `tier`. The rest get the whole ladder.
fn check_group<A: Arithmetic + Quick>(
    tier: A,
    group: &Group,
    evidence: &Evidence,
    work: &Work,
) -> Result<(), Rejection> {
    let mut slots = Slots::of_setting(tier, &group.setting, work);
    #[cfg(hardware_tier)]
    let mut finer = None;
    let mut facts = None;
    if slots.is_none() {
        facts = Some(Facts::of_setting(&group.setting, work)?);
    }
    for obligation in &group.obligations {
        let located = |failure| Rejection::of(failure, group, obligation);
        let proof = match &obligation.label {
            Some(label) => evidence.get(label).ok_or_else(|| located(Failure::NoEvidence))?,
            None => &Proof::Compare,
        };
        if slots.as_mut().and_then(|slots| slots.accept(obligation, proof)).is_some() {
            continue;
        }
        // What doubles only just miss, as in a root of many digits, yields to the same pass in MPFR.
        #[cfg(hardware_tier)]
        if work.effort.uses_hardware() {
            let in_mpfr = || Slots::of_setting(Mpfr::new(work.effort.first_bits()), &group.setting, work);
            if finer.get_or_insert_with(in_mpfr).as_mut().and_then(|slots| slots.accept(obligation, proof)).is_some() {
                continue;
            }
        }
        let setting = match &mut facts {
            Some(facts) => facts,
            None => facts.insert(Facts::of_setting(&group.setting, work)?),
        };
        discharge(setting, obligation, proof).map_err(located)?;
    }
    Ok(())
}

/// Proves one obligation from the facts of its setting.
pub fn discharge(setting: &Facts, obligation: &Obligation, proof: &Proof) -> Result<(), Failure> {
    let mut facts = setting.clone();
    for (name, value) in obligation.bindings() {
        facts.bind(name, &Value::Exactly(value.clone()))?;
    }
    let hypotheses: &[Atom] = &obligation.statement.hypotheses;
    prove(&facts.with(hypotheses.iter().cloned()), &obligation.statement.conclusion, proof)
}
