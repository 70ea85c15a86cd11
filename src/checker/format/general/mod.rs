//! The kinds of certificate about general games: `docs/general-format.md#kinds`.
//!
//! They have the names of the original game's kinds, and types of their own. Each of their
//! obligations speaks of a subject or a quantity that starts with `general.`, which no theorem or
//! step of the original game concludes.
//!
//! - `rules`: the game, and its setting.
//! - `point`, `orbit`, `boundary`, `map`: the kinds.
//! - `claim`: what a claim about general games asserts.
//! - `evidence`: the parts of their proof steps.

mod boundary;
mod claim;
mod evidence;
mod map;
mod orbit;
mod point;
mod rules;

pub use boundary::{
    GeneralBoundary, GeneralBoundaryClaim, GeneralCut, GeneralGreedy, GeneralLine, GeneralOptimal,
    regime_hypotheses,
};
pub(super) use claim::{general_statement, require_rule_in, values_with_sides};
pub use claim::{is_general, is_of_original_game};
pub use evidence::{PatientStep, PlanStep, Spread, Stretch, TurnNumber};
pub use map::{
    GeneralMap, GeneralMapClaim, GeneralMapQuery, GeneralTile, GeneralTiling, GeneralWindow,
};
pub use orbit::{GeneralOrbit, GeneralOrbitClaim};
pub use point::{GeneralPoint, GeneralPointClaim, ending_statement};
pub use rules::{GeneralGame, Rules};
