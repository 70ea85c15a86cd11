//! The kinds `claim` and `audit`, verdicts on statements: `docs/format.md#claim-and-audit`.
//!
//! A `claim` has one statement and an `audit` a list of them. Each verdict gives one group of
//! obligations, by [`asserted`].

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::assertion::Assertion;
use super::general::{require_rule_in, values_with_sides};
use super::json::{Entries, json_object};
use super::obligation::{Group, Malformed, Obligation, Value};
use super::scaled_claim::{scale_setting, scaled_statement};
use crate::checker::language::{Atom, Expr, Name, Statement, spelled};

pub type Claim = Assertion<ClaimQuery, Finding>;
pub type Audit = Assertion<AuditQuery, Findings>;

/// Exact values for some or all of the variables.
pub type Counterexample = Entries<Name, Expr>;

spelled! {
    /// Whether a statement is true.
    Verdict { Proved = "proved", Refuted = "refuted", Undecided = "undecided" }
}

/// The query of a `claim`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ClaimQuery {
    pub statement: Statement,
}

/// What a `claim` certificate asserts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Finding {
    pub verdict: Verdict,
    /// It is there exactly if the verdict is that the statement is refuted.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "values_with_sides")]
    pub counterexample: Option<Counterexample>,
}

/// The query of an `audit`. Its title, names and notes are for people, and assert nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct AuditQuery {
    pub title: String,
    pub claims: Vec<NamedStatement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct NamedStatement {
    pub name: String,
    pub statement: Statement,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// What an `audit` certificate asserts: a finding for each statement of the query, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Findings {
    pub claims: Vec<NamedFinding>,
}

/// A [`Finding`], with the name of its statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct NamedFinding {
    pub name: String,
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "values_with_sides")]
    pub counterexample: Option<Counterexample>,
}

json_object!(ClaimQuery, Finding, AuditQuery, NamedStatement, Findings, NamedFinding);

impl Claim {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let statement = &self.query.statement;
        let Finding { verdict, counterexample } = &self.claim;
        let group = asserted("claim".into(), statement, *verdict, counterexample.as_ref())?;
        Ok(vec![group])
    }
}

impl Audit {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let asked = &self.query.claims;
        let found = &self.claim.claims;
        let names_asked = asked.iter().map(|claim| &claim.name);
        let names_found = found.iter().map(|finding| &finding.name);
        // This also makes the lists equally long.
        if !names_asked.eq(names_found) {
            let why = "`query` and `claim` do not name the same claims";
            return Err(Malformed::Inconsistent(why.into()));
        }
        let mut groups = Vec::new();
        for (index, (claim, finding)) in asked.iter().zip(found).enumerate() {
            let label = format!("claim.{}", index + 1).into();
            let counterexample = finding.counterexample.as_ref();
            groups.push(asserted(label, &claim.statement, finding.verdict, counterexample)?);
        }
        Ok(groups)
    }
}

/// What a verdict on `statement` asserts.
pub fn asserted<'a>(
    label: Cow<'a, str>,
    statement: &'a Statement,
    verdict: Verdict,
    counterexample: Option<&Counterexample>,
) -> Result<Group<'a>, Malformed> {
    match (verdict, counterexample) {
        (Verdict::Proved, None) => {
            let statement = scaled_statement(statement)?;
            let obligation = Obligation { label: Some(label), bounds: None, statement };
            Ok(Group { setting: Vec::new(), obligations: vec![obligation] })
        }
        (Verdict::Refuted, Some(counterexample)) => refutation(label, statement, counterexample),
        (Verdict::Undecided, None) => scaled_statement(statement).map(|_| Group::default()),
        (Verdict::Proved | Verdict::Undecided, Some(_)) => {
            let why = format!("the verdict is {verdict}, but there is a counterexample");
            Err(Malformed::Inconsistent(why))
        }
        (Verdict::Refuted, None) => {
            let why = "the verdict is refuted, but there is no counterexample";
            Err(Malformed::Inconsistent(why.into()))
        }
    }
}

/// At the counterexample the hypotheses hold and the conclusion does not.
///
/// A variable that it gives no value stays free, so this is then asserted for all its values. That
/// still refutes the statement, since some point meets the setting.
fn refutation<'a>(
    label: Cow<'a, str>,
    statement: &Statement,
    Entries(values): &Counterexample,
) -> Result<Group<'a>, Malformed> {
    let mut setting = Vec::new();
    for (name, value) in values {
        if !value.unknowns().is_empty() {
            let why = format!("the counterexample's {name} is not a number");
            return Err(Malformed::OffSchema(why));
        }
        require_rule_in(name, statement)?;
        setting.push((name.clone(), Value::Exactly(value.clone())));
    }
    // The order of the keys in a JSON object must not matter.
    setting.sort_by_cached_key(|(name, _)| name.to_string());
    if statement.mentions(&Name::mu()) {
        scale_setting(&mut setting);
    }

    let conclusion = breach(&*scaled_statement(statement)?);
    Ok(Group { setting, obligations: vec![Obligation::concluding(Some(label), conclusion)] })
}

/// The atoms that hold where a statement fails.
pub fn breach(statement: &Statement) -> Vec<Atom> {
    let mut atoms = statement.hypotheses.clone();
    atoms.push(Atom::Not(statement.conclusion.clone()));
    atoms
}
