//! The kind `orbit`: the recurrence from one start.

use serde::{Deserialize, Serialize};

use super::obligation::stated;
use super::parts::with_positive_mu;
use super::point::bracketing;
use super::{Assertion, Bracket, EndsAt, Game, Group, Limit, Malformed, Obligation, Outcome, Value};
use crate::exact::{Atom, Expr, Name, Subject};
use crate::limits;

pub type Orbit = Assertion<OrbitQuery, OrbitClaim>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrbitQuery {
    pub p: Expr,
    pub q: Expr,
    pub lambda: Expr,
    pub mu: Expr,
    pub start: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrbitClaim {
    pub outcome: Outcome,
    #[serde(deserialize_with = "EndsAt::deserialize")]
    pub ends_at: EndsAt,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_bracket: Option<Bracket>,
    pub steps: Vec<Bracket>,
}

impl OrbitQuery {
    pub fn game(&self) -> Game {
        Game { p: self.p.clone(), q: self.q.clone(), lambda: self.lambda.clone(), mu: self.mu.clone() }
    }

    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        // In the start, `lambda` is the user's λ, not the scaled one.
        let start = self.start.substitute(&|name| (*name == Name::Lambda).then(|| self.lambda.clone()));
        let game = self.game();
        let mut setting = game.setting();
        setting.push((Name::Start, Value::Exactly(game.scaled(start))));
        setting
    }
}

impl Orbit {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let (game, claim) = (self.query.game(), &self.claim);
        game.refuse_scaled_phi([&self.query.start])?;
        // LAMBDA is copied into the start, and MU into the bounds of each step.
        let setting = self.query.setting();
        let small = |x: &Expr, copies: usize| x.nodes(limits::WRITTEN_NODES / copies.max(1)).is_some();
        let large = setting.iter().any(|(_, value)| matches!(value, Value::Exactly(x) if !small(x, 1)));
        if large || !small(&game.mu, claim.steps.len()) {
            let limit = limits::WRITTEN_NODES;
            return Err(Malformed::OffSchema(format!("written out, the orbit is past the limit of {limit} nodes")));
        }
        let mut obligations = Vec::new();
        obligations.extend(claim.outcome.statement(Subject::Orbit).map(|fate| Obligation::new("fate", fate)));
        if let Some(bounds) = claim.ends_at.bounds(claim.outcome)? {
            obligations.push(Obligation::new("end", stated!("lo <= orbit.end <= hi")).bounded(bounds));
        }
        if let Some(limit) = claim.limit {
            let statement = match limit {
                Limit::SMinus => stated!("orbit.limit = s_minus"),
                Limit::SPlus => stated!("orbit.limit = s_plus"),
                Limit::Start => stated!("orbit.limit = orbit.start"),
            };
            obligations.push(Obligation::new("limit", statement));
        }
        if let Some(bracket) = &claim.limit_bracket {
            let limit = claim.limit.ok_or_else(|| Malformed::OffSchema("`limit_bracket` needs `limit`".into()))?;
            obligations.push(Obligation::new("limit.bracket", bracketing(limit)).bounded(game.move_bounds(bracket)));
        }
        if !claim.steps.is_empty() {
            let atoms = claim.steps.iter().zip(1..).flat_map(|(bracket, k)| {
                let [lo, hi] = game.move_bounds(bracket);
                Atom::between(lo, Name::Step(k).into(), hi)
            });
            obligations.push(Obligation::concluding(Some("steps".into()), atoms.collect()));
        }
        with_positive_mu(&game.mu, [Group { setting, obligations }])
    }
}
