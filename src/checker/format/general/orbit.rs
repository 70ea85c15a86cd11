//! The general `orbit`, the rooms of greedy play: `docs/general-format.md#orbit`.

use serde::{Deserialize, Serialize};

use super::point::ending_obligation;
use super::rules::GeneralGame;
use crate::checker::format::assertion::Assertion;
use crate::checker::format::bracket::Bracket;
use crate::checker::format::json::json_object;
use crate::checker::format::obligation::{Group, Malformed, Obligation};
use crate::checker::format::outcome::{Ending, EndsAt, Outcome};
use crate::checker::language::{Atom, Expr, Name, Side, Subject};
use crate::checker::limits;

pub type GeneralOrbit = Assertion<GeneralGame, GeneralOrbitClaim>;

/// What a general `orbit` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralOrbitClaim {
    pub outcome: Outcome,
    pub ends_at: EndsAt,
    /// Those of the first few turns, in the user's scale.
    pub rooms: Vec<Bracket>,
}

json_object!(GeneralOrbitClaim);

impl GeneralGame {
    /// What scaling divides the room of this turn by, unless μ is the numeral 1. A room is a part
    /// of the mover's cap, and is scaled as that is.
    pub fn room_factor(&self, turn: u64) -> Option<Expr> {
        if self.scaling().is_identity() {
            return None;
        }
        Some(match self.first.mover(turn) {
            Side::Alice => self.scaling().lambda_factor(),
            Side::Bazza => self.mu.clone(),
        })
    }
}

impl GeneralOrbit {
    pub(in crate::checker::format) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let GeneralOrbitClaim { outcome, ends_at, rooms } = &self.claim;
        // MU is copied into the bounds of each room.
        if self.query.mu.nodes(limits::WRITTEN_NODES / rooms.len().max(1)).is_none() {
            return Err(Malformed::too_large_an_orbit());
        }

        let ending = Ending { outcome: *outcome, ends_at: ends_at.clone() };
        let mut obligations =
            Vec::from_iter(ending_obligation("greedy", Subject::GeneralGreedy, &ending)?);
        let mut bounds = Vec::new();
        for (turn, bracket) in (1..).zip(rooms) {
            let [lo, hi] = bracket.bounds().map(|end| match self.query.room_factor(turn.into()) {
                Some(factor) => end / factor,
                None => end,
            });
            bounds.extend(Atom::between(lo, Name::Room(turn).into(), hi));
        }
        if !bounds.is_empty() {
            obligations.push(Obligation::concluding(Some("rooms".into()), bounds));
        }
        self.query.groups(obligations)
    }
}
