//! The pieces of a region, and the test that they tile its window: `docs/format.md#region`.

use serde::{Deserialize, Serialize};

use super::Region;
use super::standing::{PieceVerdict, Standing};
use crate::checker::format::bracket::Bracket;
use crate::checker::format::claim::Counterexample;
use crate::checker::format::general::values_with_sides;
use crate::checker::format::json::{Entries, json_object};
use crate::checker::format::obligation::Malformed;
use crate::checker::format::tiling::{Rectangle, TiledPlane};
use crate::checker::language::{Expr, Name, Relation};

/// A closed box: a bracket for each axis.
pub type Sides = Entries<Name, Bracket>;

/// A closed box, with the keys of its [`Standing`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Piece {
    #[serde(rename = "box")]
    pub sides: Sides,
    pub verdict: PieceVerdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vacuous: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "values_with_sides")]
    pub example: Option<Counterexample>,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "values_with_sides")]
    pub counterexample: Option<Counterexample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undefined: Option<Expr>,
    /// Only with one axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<Box<ExactEdge>>,
}

/// A number in a piece, and the standing of the parts into which it cuts the piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ExactEdge {
    pub at: Expr,
    pub below: Standing,
    pub on: Standing,
    pub above: Standing,
}

json_object!(Piece, ExactEdge);

impl Piece {
    /// What it asserts of the whole box.
    pub fn standing(&self) -> Standing {
        Standing {
            verdict: self.verdict,
            vacuous: self.vacuous,
            example: self.example.clone(),
            counterexample: self.counterexample.clone(),
            undefined: self.undefined.clone(),
        }
    }

    /// Requires that it asserts nothing, or has only positive p, q, λ and μ.
    ///
    /// A statement says nothing of other values. In one with `mu`, that λ and μ are positive is
    /// only a hypothesis, so it would hold there for want of a game.
    pub(super) fn require_positive(&self, index: usize) -> Result<(), Malformed> {
        if self.verdict == PieceVerdict::Undecided && self.edge.is_none() {
            return Ok(());
        }
        for (name, Bracket { lo, .. }) in &self.sides.0 {
            if name.is_positive() && lo.sign().is_le() {
                let why =
                    format!("`pieces[{index}]` has {name} = {lo}, for which there is no game");
                return Err(Malformed::Inconsistent(why));
            }
        }
        Ok(())
    }
}

impl ExactEdge {
    /// For each part: how the variable compares with `at` there, its key, and its standing.
    pub fn parts(&self) -> [(Relation, &'static str, &Standing); 3] {
        [
            (Relation::Less, "below", &self.below),
            (Relation::Equal, "on", &self.on),
            (Relation::Greater, "above", &self.above),
        ]
    }
}

impl Region {
    /// The sides of a box, in the order of the axes.
    pub fn in_order<'a>(&self, sides: &'a Sides) -> Result<Vec<&'a Bracket>, Malformed> {
        let axes = &self.query.axes;
        let found: Vec<_> = axes.iter().filter_map(|axis| sides.get(&axis.variable)).collect();
        if found.len() != axes.len() || sides.0.len() != axes.len() {
            let why = "a box must have a bracket for each variable of `for`, and no other";
            return Err(Malformed::OffSchema(why.into()));
        }
        Ok(found)
    }

    /// Requires one axis or two distinct ones, and that the pieces tile the window.
    ///
    /// That each side of the window has lo < hi follows from the obligation LO ≤ FROM < TO ≤ HI.
    pub(super) fn require_tiling(&self) -> Result<(), Malformed> {
        let refuse = |why: &str| Err(Malformed::OffSchema(why.into()));
        let axes: Vec<_> = self.query.axes.iter().map(|axis| &axis.variable).collect();
        let window = self.in_order(&self.claim.window)?;
        let pieces = &self.claim.pieces;
        let boxes = pieces.iter().map(|piece| self.in_order(&piece.sides));
        let boxes = boxes.collect::<Result<Vec<_>, _>>()?;

        match (&axes[..], &self.claim.undecided_fraction) {
            ([x], None) => require_in_a_row(x, window[0], boxes.iter().map(|sides| sides[0])),
            ([x, y], Some(undecided_fraction)) if x != y => {
                if pieces.iter().any(|piece| piece.edge.is_some()) {
                    return refuse("with two variables, no piece has an `edge`");
                }
                let plane = TiledPlane {
                    axes: [x, y],
                    window: [window[0], window[1]],
                    undecided_fraction,
                    kind: "region",
                    key: "pieces",
                    noun: "pieces",
                };
                plane.require_tiled_by(pieces.iter().zip(&boxes).map(|(piece, sides)| Rectangle {
                    sides: [sides[0], sides[1]],
                    is_undecided: piece.verdict == PieceVerdict::Undecided,
                }))
            }
            _ => refuse(
                "a region is for one variable, or for two distinct ones with an \
                 `undecided_fraction`",
            ),
        }
    }
}

/// Requires that the pieces rise from one end of the window to the other, each starting where the
/// last one ends.
fn require_in_a_row<'a>(
    x: &Name,
    window: &'a Bracket,
    pieces: impl Iterator<Item = &'a Bracket>,
) -> Result<(), Malformed> {
    let refuse = |why: String| Err(Malformed::Inconsistent(why));
    let gap = |reached| refuse(format!("the pieces leave a gap just above {x} = {reached}"));
    let mut reached = &window.lo;
    for (index, Bracket { lo, hi }) in pieces.enumerate() {
        if lo >= hi || *lo < window.lo || *hi > window.hi {
            return refuse(format!("`pieces[{index}]` has no length, or is no part of the window"));
        }
        if lo < reached {
            return refuse(format!("the pieces overlap just above {x} = {lo}"));
        }
        if lo > reached {
            return gap(reached);
        }
        reached = hi;
    }
    if *reached != window.hi {
        return gap(reached);
    }
    Ok(())
}
