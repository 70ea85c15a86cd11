//! From a certificate to its verdict: `docs/format.md#obligations`.
//!
//! The query and the claim give a list of obligations, and the evidence has to prove each. Only
//! [`check`] makes a [`Verified`], and only after all of them are proved.

use std::sync::Arc;

use super::format::{Certificate, Content, Evidence, Group, Obligation, Proof, Provenance, Value};
use super::interval::sharing_roots;
use super::language::Statement;
use super::logic::{
    Effort, Facts, Failure, ProvedClaims, Rejection, Shown, Work, check_size, check_sizes,
};
use super::steps::prove;

/// A certificate whose every obligation the checker has proved.
#[derive(Clone, Debug)]
pub struct Verified {
    certificate: Certificate,
    effort: Effort,
}

impl Verified {
    /// The certificate that was checked.
    pub(crate) fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The one part that may change afterwards, since it asserts nothing.
    pub(crate) fn provenance_mut(&mut self) -> &mut Provenance {
        self.certificate.provenance_mut()
    }

    /// The effort with which it was checked.
    pub(crate) fn effort(&self) -> Effort {
        self.effort
    }
}

/// Proves all that the certificate asserts, from its evidence.
pub fn check(certificate: Certificate, effort: Effort) -> Result<Verified, Rejection> {
    let work = Work::new(effort);
    let groups = obligations(&certificate, &work)?;
    let mut claims = Arc::default();
    sharing_roots(|| {
        groups.iter().try_for_each(|group| {
            check_group(group, &certificate.evidence, &claims, &work)?;
            record_claims(group, &mut claims);
            Ok::<(), Rejection>(())
        })
    })?;
    Ok(Verified { certificate, effort })
}

/// All that the certificate asserts, grouped by setting.
pub fn obligations<'a>(
    certificate: &'a Certificate,
    work: &Work,
) -> Result<Vec<Group<'a>>, Failure> {
    for statement in certificate.content.statements() {
        check_sizes(statement, work)?;
    }
    if let Content::Value(evaluation) = &certificate.content {
        check_size(&evaluation.query.expression, work)?;
    }
    certificate.groups().map_err(Failure::Malformed)
}

/// Lets later proofs cite the claims of an audit that are in this group, which has been proved.
///
/// With no setting, their statements hold at every point.
pub fn record_claims(group: &Group, claims: &mut Arc<ProvedClaims>) {
    for Obligation { label, bounds, statement } in &group.obligations {
        if let Some(label) = label
            && label.starts_with("claim.")
            && group.setting.is_empty()
            && bounds.is_none()
        {
            Arc::make_mut(claims).insert(label.to_string(), Statement::clone(statement));
        }
    }
}

fn check_group(
    group: &Group,
    evidence: &Evidence,
    claims: &Arc<ProvedClaims>,
    work: &Work,
) -> Result<(), Rejection> {
    check_setting_size(group, work)?;
    let setting = Facts::of_setting(&group.setting, work);
    let mut setting = setting.map_err(|failure| Rejection::of_setting(failure, group))?;
    setting.claims = claims.clone();
    for obligation in &group.obligations {
        proof_of(obligation, evidence)
            .and_then(|proof| discharge(&setting, obligation, proof))
            .map_err(|failure| Rejection::of(failure, group, obligation))?;
    }
    Ok(())
}

/// Refuses a setting with a value that is too large to work with.
pub fn check_setting_size(group: &Group, work: &Work) -> Shown {
    for (_, value) in &group.setting {
        if let Value::Exactly(value) = value {
            check_size(value, work)?;
        }
    }
    Ok(())
}

/// The proof that the evidence offers for an obligation. One with no label is proved by comparing.
pub fn proof_of<'a>(obligation: &Obligation, evidence: &'a Evidence) -> Result<&'a Proof, Failure> {
    match &obligation.label {
        Some(label) => evidence.get(label).ok_or(Failure::NoEvidence),
        None => Ok(&Proof::Compare),
    }
}

/// Proves one obligation from the facts of its setting.
pub fn discharge(setting: &Facts, obligation: &Obligation, proof: &Proof) -> Shown {
    let mut facts = setting.clone();
    for (name, value) in obligation.bindings() {
        facts.bind(name, &Value::Exactly(value.clone()))?;
    }
    let facts = facts.with(obligation.statement.hypotheses.iter().cloned());
    prove(&facts, &obligation.statement.conclusion, proof)
}
