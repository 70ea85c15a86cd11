//! The window of a map and the boxes in it: `docs/format.md#map`.

use serde::{Deserialize, Serialize};

use crate::checker::format::bracket::Bracket;
use crate::checker::format::json::json_object;
use crate::checker::format::outcome::Outcome;
use crate::checker::language::Decimal;

/// The closed box that is tiled, in the user's scale. The fixed parameter has a bracket too, since
/// its value need not be a decimal. Only the two ranges are divided up and count towards an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Window {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
}

/// The outcomes of one way of playing, over the window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Tiling {
    /// At least the share of the window's area that the undecided boxes take. The window may be far
    /// larger than the ranges of the query, so this is no bound on their share of those.
    pub undecided_fraction: Decimal,
    pub boxes: Vec<Tile>,
}

/// A closed box, and the outcome at every point of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Tile {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
    pub outcome: Outcome,
}

json_object!(Window, Tiling, Tile);

impl Window {
    /// In the order of [`PARAMETERS`](super::PARAMETERS).
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}

impl Tile {
    /// In the order of [`PARAMETERS`](super::PARAMETERS).
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}
