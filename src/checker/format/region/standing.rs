//! What becomes of a statement at every point of a part of the window: `docs/format.md#region`.
//!
//! That it holds is the statement itself, with the axes bound. That it fails, or that its
//! hypotheses can be met, takes values for its other variables.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::site::{InSetting, Site};
use crate::checker::format::claim::{Counterexample, breach};
use crate::checker::format::general::values_with_sides;
use crate::checker::format::json::json_object;
use crate::checker::format::obligation::{Group, Malformed, Obligation};
use crate::checker::format::scaled_claim::scaled_statement;
use crate::checker::language::{Atom, Expr, Relation, Statement, spelled};

spelled! {
    /// Whether a statement is true, for all values of its other variables.
    PieceVerdict { Holds = "holds", Fails = "fails", Undecided = "undecided" }
}

/// A verdict, and what more is asserted with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Standing {
    pub verdict: PieceVerdict,
    /// Where it holds: that nothing meets the hypotheses. It is never `false`, which would seem to
    /// say what only an example shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vacuous: Option<bool>,
    /// Where it holds, and not vacuously: values that meet the hypotheses.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "values_with_sides")]
    pub example: Option<Counterexample>,
    /// Where it fails: values at which it does. Absent is the same as empty.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "values_with_sides")]
    pub counterexample: Option<Counterexample>,
    /// Where it fails: a part of the scaled statement that is undefined at those values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undefined: Option<Expr>,
}

json_object!(Standing);

impl Standing {
    pub fn is_vacuous(&self) -> bool {
        self.vacuous == Some(true)
    }

    /// What it asserts of a claim at a site. `label` gives the label for each role.
    pub fn groups<'a>(
        &self,
        claim: &Statement,
        site: &Site<'a>,
        label: impl Fn(&'static str) -> Cow<'a, str>,
    ) -> Result<Vec<Group<'a>>, Malformed> {
        self.require_consistent()?;
        match self.verdict {
            PieceVerdict::Undecided => Ok(Vec::new()),
            PieceVerdict::Holds if self.is_vacuous() => {
                let hypotheses = scaled_statement(claim)?.hypotheses.clone();
                let conclusion = vec![Atom::compare(0, Relation::Less, 0)];
                let impossible = Statement { hypotheses, conclusion };
                Ok(vec![group(label("vacuous"), site.for_all_values(claim, impossible))])
            }
            PieceVerdict::Holds => {
                let statement = scaled_statement(claim)?;
                let holds = site.for_all_values(claim, Statement::clone(&statement));
                let mut groups = vec![group(label("holds"), holds)];
                if let Some(values) = &self.example {
                    let met = site.at_values(claim, values, &statement.hypotheses)?;
                    groups.push(group(label("example"), met));
                }
                Ok(groups)
            }
            PieceVerdict::Fails => {
                let statement = scaled_statement(claim)?;
                let mut atoms = breach(&statement);
                if let Some(part) = &self.undefined {
                    atoms.push(undefined_in(&statement, part)?);
                }
                let values = self.counterexample.clone().unwrap_or_default();
                Ok(vec![group(label("fails"), site.at_values(claim, &values, &atoms)?)])
            }
        }
    }

    /// Requires that each key goes with the verdict.
    fn require_consistent(&self) -> Result<(), Malformed> {
        if self.vacuous == Some(false) {
            return Err(Malformed::OffSchema("`vacuous` is either true or left out".into()));
        }
        let holds = self.verdict == PieceVerdict::Holds;
        let fails = self.verdict == PieceVerdict::Fails;
        let keys = [
            ("vacuous", self.is_vacuous(), holds),
            ("example", self.example.is_some(), holds && !self.is_vacuous()),
            ("counterexample", self.counterexample.is_some(), fails),
            ("undefined", self.undefined.is_some(), fails),
        ];
        for (key, is_there, is_allowed) in keys {
            if is_there && !is_allowed {
                let verdict = self.verdict;
                let why = format!("`{key}` contradicts the rest of a piece marked \"{verdict}\"");
                return Err(Malformed::Inconsistent(why));
            }
        }
        Ok(())
    }
}

/// That a part of the statement is undefined: `not(PART = PART)`.
///
/// Were any expression allowed, `1/0` could make a pole of each place where a statement fails.
fn undefined_in(statement: &Statement, part: &Expr) -> Result<Atom, Malformed> {
    if !statement.has_part(|other| other == part) {
        let why =
            format!("`undefined` is {:.80}, which is no part of the statement", part.to_string());
        return Err(Malformed::Inconsistent(why));
    }
    Ok(Atom::Not(vec![Atom::compare(part, Relation::Equal, part)]))
}

fn group<'a>(label: Cow<'a, str>, (setting, statement): InSetting<'a>) -> Group<'a> {
    let statement = Cow::Owned(statement);
    Group { setting, obligations: vec![Obligation { label: Some(label), bounds: None, statement }] }
}
