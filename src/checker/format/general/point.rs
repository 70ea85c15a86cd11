//! The general `point`, the two endings of one game: `docs/general-format.md#point`.

use serde::{Deserialize, Serialize};

use super::rules::GeneralGame;
use crate::checker::format::assertion::Assertion;
use crate::checker::format::json::json_object;
use crate::checker::format::obligation::{Group, Malformed, Obligation};
use crate::checker::format::outcome::Ending;
use crate::checker::language::{Atom, Subject};

pub type GeneralPoint = Assertion<GeneralGame, GeneralPointClaim>;

/// What a general `point` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralPointClaim {
    pub optimal: Ending,
    pub greedy: Ending,
}

json_object!(GeneralPointClaim);

impl GeneralPoint {
    pub(in crate::checker::format) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let GeneralPointClaim { optimal, greedy } = &self.claim;
        let mut obligations = Vec::new();
        obligations.extend(ending_obligation("optimal", Subject::GeneralOptimal, optimal)?);
        obligations.extend(ending_obligation("greedy", Subject::GeneralGreedy, greedy)?);
        self.query.groups(obligations)
    }
}

pub(super) fn ending_obligation(
    label: &'static str,
    play: Subject,
    ending: &Ending,
) -> Result<Option<Obligation<'static>>, Malformed> {
    let conclusion = ending_statement(play, ending)?;
    if conclusion.is_empty() {
        return Ok(None);
    }
    Ok(Some(Obligation::concluding(Some(label.into()), conclusion)))
}

/// `S = OUTCOME and LO <= S.end <= HI`, as far as these are decided.
pub fn ending_statement(play: Subject, ending: &Ending) -> Result<Vec<Atom>, Malformed> {
    let mut atoms = Vec::new();
    if let Some(statement) = ending.outcome.statement(play) {
        atoms.extend(statement.conclusion.iter().cloned());
    }
    if let Some(turns) = ending.ends_at.turns(ending.outcome)? {
        let last_turn = play.last_turn().expect("a way of playing has a last turn");
        let [lo, hi] = turns.bounds();
        atoms.extend(Atom::between(lo, last_turn.into(), hi));
    }
    Ok(atoms)
}
