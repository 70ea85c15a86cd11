//! The parts of the proof steps on general games: `docs/general-format.md#steps`.
//!
//! This is only their form. `checker::game` sees to what they have to show.

use serde::{Deserialize, Serialize};

use crate::checker::format::json::json_object;
use crate::checker::language::{Decimal, Side, spelled};
use crate::checker::limits;

/// The number of a turn or of a move, from 1 to the limit on turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Decimal", into = "Decimal")]
pub struct TurnNumber(pub u64);

/// The turns or the moves from `lo` to `hi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Stretch {
    pub lo: TurnNumber,
    pub hi: TurnNumber,
}

/// Lemma A: the striker plays 0 until she can win at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct PatientStep {
    pub striker: Side,
    pub turn: TurnNumber,
    pub spread: Spread,
    /// Up to this many moves, an even spread leaves the first of them apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apart: Option<TurnNumber>,
}

/// Lemma B: the spreader follows a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct PlanStep {
    pub spreader: Side,
    pub turn: TurnNumber,
    /// The moves that are equal. Each of the others fills his cap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub even: Option<Stretch>,
}

spelled! {
    /// The plans that bound what the spreader's moves can cost the striker.
    Spread { Greedy = "greedy", Even = "even" }
}

json_object!(Stretch, PatientStep, PlanStep);

impl TryFrom<Decimal> for TurnNumber {
    type Error = String;

    fn try_from(number: Decimal) -> Result<Self, String> {
        match number.to_u64() {
            Some(turn @ 1..=limits::TURNS) => Ok(Self(turn)),
            _ => Err(format!("a turn is a whole number from 1 to the limit of {}", limits::TURNS)),
        }
    }
}

impl From<TurnNumber> for Decimal {
    fn from(TurnNumber(turn): TurnNumber) -> Self {
        turn.into()
    }
}
