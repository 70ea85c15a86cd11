//! The window of a map and the boxes in it: `docs/format.md#map`.

use serde::{Deserialize, Serialize};

use super::query::PARAMETERS;
use crate::checker::format::bracket::Bracket;
use crate::checker::format::json::json_object;
use crate::checker::format::obligation::Malformed;
use crate::checker::format::outcome::Outcome;
use crate::checker::format::tiling::{Rectangle, TiledPlane};
use crate::checker::language::{Decimal, Subject};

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
    /// In the order of [`PARAMETERS`].
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}

impl Tile {
    /// In the order of [`PARAMETERS`].
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}

impl Tiling {
    /// Requires that the boxes tile the window, and that the fraction bounds the undecided ones.
    ///
    /// `x`, `y` and `fixed` are places in [`PARAMETERS`]. That the window has x₀ < x₁ and y₀ < y₁
    /// follows from the map's obligation LO ≤ FROM < TO ≤ HI.
    pub(super) fn require_fills(
        &self,
        window: &Window,
        [x, y, fixed]: [usize; 3],
        subject: Subject,
    ) -> Result<(), Malformed> {
        let window = window.sides();
        let plane = TiledPlane {
            axes: [&PARAMETERS[x], &PARAMETERS[y]],
            window: [window[x], window[y]],
            undecided_fraction: &self.undecided_fraction,
            kind: "map",
            key: &format!("{subject}.boxes"),
            noun: &format!("{subject} boxes"),
        };
        plane.require_tiled_by(self.boxes.iter().map(|tile| Rectangle {
            sides: [tile.sides()[x], tile.sides()[y]],
            is_undecided: tile.outcome == Outcome::Undecided,
        }))?;
        match self.boxes.iter().position(|tile| tile.sides()[fixed] != window[fixed]) {
            Some(index) => Err(plane.misfit(index)),
            None => Ok(()),
        }
    }
}
