//! The kind `orbit`, the recurrence from one start: `docs/format.md#orbit`.
//!
//! Each key of the claim gives at most one obligation. All have the game setting, and then
//! `orbit.start = ⟨START⟩`.

use serde::{Deserialize, Serialize};

use super::assertion::Assertion;
use super::bracket::Bracket;
use super::json::json_object;
use super::obligation::{Group, Malformed, Obligation, Value, stated};
use super::outcome::{EndsAt, Limit, Outcome};
use super::parameters::Parameters;
use super::scaling::Scaling;
use crate::checker::language::{Atom, Expr, Name, Statement, Subject};
use crate::checker::limits;

pub type Orbit = Assertion<OrbitQuery, OrbitClaim>;

/// A game and the start of an orbit, in the user's scale. The start stands for a move of Alice's
/// that spends all that she has. It may be any number ≥ 0, and need not be a legal first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct OrbitQuery {
    pub p: Expr,
    pub q: Expr,
    pub lambda: Expr,
    pub mu: Expr,
    pub start: Expr,
}

/// What an `orbit` certificate asserts. Its brackets of moves are in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct OrbitClaim {
    pub outcome: Outcome,
    pub ends_at: EndsAt,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// A bracket that holds the limit. It needs `limit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_bracket: Option<Bracket>,
    /// Alice's first few moves, beginning with the start.
    pub steps: Vec<Bracket>,
}

json_object!(OrbitQuery, OrbitClaim);

impl OrbitQuery {
    pub fn game(&self) -> Parameters {
        Parameters {
            p: self.p.clone(),
            q: self.q.clone(),
            lambda: self.lambda.clone(),
            mu: self.mu.clone(),
        }
    }

    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    /// The game setting, and then `orbit.start = ⟨START⟩`.
    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        let start = self.scaling().scale_formula(&self.start, &self.lambda);
        let mut setting = self.game().setting();
        setting.push((Name::Start, Value::Exactly(start)));
        setting
    }
}

impl Orbit {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let scaling = self.query.scaling();
        scaling.refuse_phi(&self.query.lambda)?;
        scaling.refuse_phi(&self.query.start)?;
        let setting = self.query.setting();
        if !self.is_small_enough(&setting) {
            return Err(Malformed::too_large_an_orbit());
        }
        let obligations = self.claim.obligations(scaling)?;
        scaling.justify(vec![Group { setting, obligations }])
    }

    /// A short file can ask for large expressions, since LAMBDA is copied into the start wherever
    /// that says `lambda`, and MU into the bounds of each step.
    fn is_small_enough(&self, setting: &[(Name, Value)]) -> bool {
        for (_, value) in setting {
            if let Value::Exactly(value) = value
                && value.nodes(limits::WRITTEN_NODES).is_none()
            {
                return false;
            }
        }
        let nodes_for_each_step = limits::WRITTEN_NODES / self.claim.steps.len().max(1);
        self.query.mu.nodes(nodes_for_each_step).is_some()
    }
}

impl OrbitClaim {
    fn obligations(&self, scaling: Scaling) -> Result<Vec<Obligation<'static>>, Malformed> {
        let Self { outcome, ends_at, limit, limit_bracket, steps } = self;
        let mut obligations = Vec::new();
        if let Some(statement) = outcome.statement(Subject::Orbit) {
            obligations.push(Obligation::new("fate", statement));
        }
        if let Some(turns) = ends_at.turns(*outcome)? {
            let end = Obligation::new("end", stated!("lo <= orbit.end <= hi"));
            obligations.push(end.bounded(turns.bounds()));
        }
        if let Some(limit) = *limit {
            obligations.push(Obligation::new("limit", limit_is(limit)));
        }
        if let Some(bracket) = limit_bracket {
            let Some(limit) = *limit else {
                return Err(Malformed::OffSchema("`limit_bracket` needs `limit`".into()));
            };
            let bracketed = Obligation::new("limit.bracket", limit_is_in_bounds(limit));
            obligations.push(bracketed.bounded(scaling.scale_bracket(bracket)));
        }
        if !steps.is_empty() {
            let mut conclusion = Vec::new();
            for (k, bracket) in (1..).zip(steps) {
                let [lo, hi] = scaling.scale_bracket(bracket);
                conclusion.extend(Atom::between(lo, Name::Step(k).into(), hi));
            }
            obligations.push(Obligation::concluding(Some("steps".into()), conclusion));
        }
        Ok(obligations)
    }
}

fn limit_is(limit: Limit) -> &'static Statement {
    match limit {
        Limit::SMinus => stated!("orbit.limit = s_minus"),
        Limit::SPlus => stated!("orbit.limit = s_plus"),
        Limit::Start => stated!("orbit.limit = orbit.start"),
    }
}

/// That the number which [`limit_is`] names lies between `lo` and `hi`. That statement is asserted
/// too, so the limit lies between them.
fn limit_is_in_bounds(limit: Limit) -> &'static Statement {
    match limit {
        Limit::SMinus => stated!("lo <= s_minus <= hi"),
        Limit::SPlus => stated!("lo <= s_plus <= hi"),
        Limit::Start => stated!("lo <= orbit.start <= hi"),
    }
}
