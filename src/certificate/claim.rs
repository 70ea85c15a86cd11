//! The kinds `claim` and `audit`: verdicts on statements.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Assertion, Content, Group, Malformed, Obligation, Table, Value};
use crate::exact::{Atom, Expr, Name, Statement, spelled};

pub type Claim = Assertion<ClaimQuery, Finding>;
pub type Audit = Assertion<AuditQuery, Findings>;

/// The exact value of each variable.
pub type Counterexample = Table<Name, Expr>;

spelled! {
    /// Whether a statement is true.
    Verdict { Proved = "proved", Refuted = "refuted", Undecided = "undecided" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClaimQuery {
    pub statement: Statement,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AuditQuery {
    pub title: String,
    pub claims: Vec<NamedStatement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedStatement {
    pub name: String,
    pub statement: Statement,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Findings {
    pub claims: Vec<NamedFinding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedFinding {
    pub name: String,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
}

/// What a verdict on `statement` asserts.
pub fn asserted<'a>(
    label: Cow<'a, str>,
    statement: &'a Statement,
    verdict: Verdict,
    counterexample: Option<&Counterexample>,
) -> Result<Group<'a>, Malformed> {
    match (verdict, counterexample) {
        (Verdict::Undecided, None) => Ok(Group::default()),
        (Verdict::Proved, None) => {
            Ok(Group { setting: Vec::new(), obligations: vec![Obligation::new(label, statement)] })
        }
        (Verdict::Refuted, Some(Table(values))) => {
            if let Some((name, _)) = values.iter().find(|(_, value)| !value.unknowns().is_empty()) {
                return Err(Malformed::OffSchema(format!("the counterexample's {name} is not a number")));
            }
            let mut setting: Vec<_> =
                values.iter().map(|(x, value)| (x.clone(), Value::Exactly(value.clone()))).collect();
            setting.sort_by_cached_key(|(name, _)| name.to_string());
            let mut conclusion = statement.hypotheses.clone();
            conclusion.push(Atom::Not(statement.conclusion.clone()));
            Ok(Group { setting, obligations: vec![Obligation::concluding(Some(label), conclusion)] })
        }
        (_, Some(_)) => {
            Err(Malformed::Inconsistent(format!("the verdict is {verdict}, but there is a counterexample")))
        }
        (_, None) => Err(Malformed::Inconsistent("the verdict is refuted, but there is no counterexample".into())),
    }
}

impl Content {
    /// The statements that the query itself holds.
    pub fn statements(&self) -> Vec<&Statement> {
        match self {
            Self::Claim(claim) => vec![&claim.query.statement],
            Self::Audit(audit) => audit.query.claims.iter().map(|claim| &claim.statement).collect(),
            _ => Vec::new(),
        }
    }
}

impl Claim {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let Finding { verdict, counterexample } = &self.claim;
        Ok(vec![asserted("claim".into(), &self.query.statement, *verdict, counterexample.as_ref())?])
    }
}

impl Audit {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let (asked, found) = (&self.query.claims, &self.claim.claims);
        if !asked.iter().map(|claim| &claim.name).eq(found.iter().map(|finding| &finding.name)) {
            return Err(Malformed::Inconsistent("`query` and `claim` do not name the same claims".into()));
        }
        let groups = asked.iter().zip(found).zip(1..).map(|((claim, finding), number)| {
            let label = format!("claim.{number}").into();
            asserted(label, &claim.statement, finding.verdict, finding.counterexample.as_ref())
        });
        groups.collect()
    }
}
