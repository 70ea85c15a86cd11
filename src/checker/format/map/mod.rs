//! The kind `map`, the outcomes over a window of two parameters: `docs/format.md#map`.
//!
//! The window is tiled with closed boxes, once for optimal and once for greedy play. The
//! obligations say that the window holds all that the query asks about, and that each decided box
//! has its outcome at every point. That the boxes tile the window, and that no more of it is
//! undecided than the claim says, is settled here and gives no obligation.
//!
//! - `query`: the two ranges and the fixed value.
//! - `boxes`: the window, and the boxes that tile it.

mod boxes;
mod query;

use serde::{Deserialize, Serialize};

pub use boxes::{Tile, Tiling, Window};
pub use query::{Extent, MapQuery, PARAMETERS, Range};

use super::assertion::Assertion;
use super::bracket::Bracket;
use super::json::json_object;
use super::obligation::{Group, Malformed, Obligation, Value};
use super::scaling::Scaling;
use crate::checker::language::{Atom, Name, Relation, Subject};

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
        let Some(axes) = self.query.axes() else {
            return Err(Malformed::OffSchema("a map needs two ranges and one fixed value".into()));
        };

        let obligations = vec![
            side_holds(&window.p, &self.query.p)?,
            side_holds(&window.q, &self.query.q)?,
            side_holds(&window.lambda, &self.query.lambda)?,
        ];
        let mut groups = vec![Group { setting: Vec::new(), obligations }];

        for (subject, tiling) in [(Subject::Optimal, optimal), (Subject::Greedy, greedy)] {
            tiling.require_fills(window, axes, subject)?;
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

/// That a side of the window is positive and holds what the query asks about:
/// `0 < LO and LO <= FROM and TO <= HI`, and for a range also `FROM < TO`.
fn side_holds(side: &Bracket, extent: &Extent) -> Result<Obligation<'static>, Malformed> {
    let [from, to] = extent.ends();
    if let Some(unknown) = from.unknowns().union(&to.unknowns()).next() {
        let why = format!("the window of a map may not depend on {unknown}");
        return Err(Malformed::OffSchema(why));
    }
    let [lo, hi] = side.bounds();
    let mut conclusion = vec![
        Atom::compare(0, Relation::Less, &lo),
        Atom::compare(lo, Relation::AtMost, from),
        Atom::compare(to, Relation::AtMost, hi),
    ];
    if let Extent::Range(_) = extent {
        conclusion.push(Atom::compare(from, Relation::Less, to));
    }
    Ok(Obligation::concluding(None, conclusion))
}

/// The scaled games of a box.
fn box_setting<'a>(tile: &'a Tile, scaling: Scaling) -> Vec<(Name, Value<'a>)> {
    let p = (Name::P, Value::Within(&tile.p));
    let q = (Name::Q, Value::Within(&tile.q));
    if scaling.is_identity() {
        return vec![p, q, (Name::Lambda, Value::Within(&tile.lambda))];
    }
    // The box bounds the user's λ, which is called `budget` here since `lambda` is the scaled one.
    let budget = Name::Free("budget".into());
    let scaled = scaling.scale_lambda(budget.clone().into());
    vec![p, q, (budget, Value::Within(&tile.lambda)), (Name::Lambda, Value::Exactly(scaled))]
}
