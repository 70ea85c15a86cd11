//! The kind `map`, the outcomes over a window of two parameters: `docs/format.md#map`.
//!
//! The window is tiled with closed boxes, once for optimal and once for greedy play. The
//! obligations say that the window holds all that the query asks about, and that each decided box
//! has its outcome at every point. That the boxes tile the window, and that no more of it is
//! undecided than the claim says, is settled here and gives no obligation.
//!
//! - `query`: the two ranges and the fixed value.
//! - `boxes`: the window, and the boxes that tile it.
//! - `frame`: what is asked of both, here and in a general map.

mod boxes;
mod frame;
mod query;

use serde::{Deserialize, Serialize};

pub use boxes::{Tile, Tiling, Window};
pub(super) use frame::{MapFrame, lambda_within};
pub use query::{Extent, MapQuery, PARAMETERS, Range};

use super::assertion::Assertion;
use super::json::json_object;
use super::obligation::{Group, Malformed, Obligation, Value};
use super::scaling::Scaling;
use crate::checker::language::{Name, Subject};

pub type Map = Assertion<MapQuery, MapClaim>;

/// What a `map` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct MapClaim {
    pub window: Window,
    pub optimal: Tiling,
    pub greedy: Tiling,
}

json_object!(MapClaim);

impl Map {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let MapClaim { window, optimal, greedy } = &self.claim;
        let scaling = self.query.scaling();
        let Some([x, y, _]) = self.query.axes() else {
            return Err(Malformed::OffSchema("a map needs two ranges and one fixed value".into()));
        };

        let frame = MapFrame { names: &PARAMETERS, window: window.sides(), axes: [x, y] };
        let mut groups = vec![frame.holds(self.query.extents())?];

        for (subject, tiling) in [(Subject::Optimal, optimal), (Subject::Greedy, greedy)] {
            let boxes = tiling.boxes.iter().map(|tile| (tile.sides(), tile.outcome));
            frame.require_filled_by(&subject.to_string(), &tiling.undecided_fraction, boxes)?;
            for tile in &tiling.boxes {
                if let Some(statement) = tile.outcome.statement(subject) {
                    let label = format!("{subject}.{}", tile.outcome);
                    let obligations = vec![Obligation::new(label, statement)];
                    groups.push(Group { setting: box_setting(tile, scaling), obligations });
                }
            }
        }
        scaling.justify(groups)
    }
}

/// The scaled games of a box.
fn box_setting<'a>(tile: &'a Tile, scaling: Scaling) -> Vec<(Name, Value<'a>)> {
    let mut setting = vec![(Name::P, Value::Within(&tile.p)), (Name::Q, Value::Within(&tile.q))];
    setting.extend(lambda_within(&tile.lambda, scaling));
    setting
}
