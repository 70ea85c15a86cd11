//! The kind `region`, where in a window a statement holds: `docs/format.md#region`.
//!
//! One or two variables of the statement are its *axes*. Their window is tiled with closed boxes,
//! the *pieces*, and each piece has a *standing*: what becomes of the statement at every point of
//! the box, with its other variables quantified over.
//!
//! - `pieces`: the pieces, and the test that they tile the window.
//! - `standing`: what a standing asserts.

mod pieces;
mod standing;

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use pieces::{ExactEdge, Piece, Sides};
pub use standing::{PieceVerdict, Site, Standing};

use super::assertion::Assertion;
use super::json::json_object;
use super::obligation::{Group, Malformed, Obligation, Value};
use super::proof::Evidence;
use super::scaled_claim::scaled_statement;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Statement};
use crate::checker::limits;

pub type Region = Assertion<RegionQuery, RegionClaim>;

/// The query of a `region`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct RegionQuery {
    pub statement: Statement,
    /// One or two.
    #[serde(rename = "for")]
    pub axes: Vec<AxisRange>,
}

/// A variable, and the numbers between two ends, both included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct AxisRange {
    pub variable: Name,
    pub from: Expr,
    pub to: Expr,
}

/// What a `region` certificate asserts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct RegionClaim {
    /// It holds the ranges of the query, and may be larger.
    pub window: Sides,
    /// At least the share of the window's area that the undecided pieces take. It is there exactly
    /// if there are two axes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undecided_fraction: Option<Decimal>,
    pub pieces: Vec<Piece>,
}

json_object!(RegionQuery, AxisRange, RegionClaim);

impl Region {
    /// The evidence only decides which of two labels an obligation has.
    pub(super) fn groups<'a>(&'a self, evidence: &Evidence) -> Result<Vec<Group<'a>>, Malformed> {
        let RegionQuery { statement, axes } = &self.query;
        // This refuses a statement that has no meaning, even if no piece is decided.
        scaled_statement(statement)?;
        self.require_tiling()?;

        let mut obligations = Vec::new();
        for (axis, side) in axes.iter().zip(self.in_order(&self.claim.window)?) {
            obligations.push(side_holds(axis, side.bounds())?);
        }
        let mut groups = vec![Group { setting: Vec::new(), obligations }];

        let keys: BTreeSet<&str> = evidence.0.iter().map(|(key, _)| key.as_ref()).collect();
        let mut nodes_left = limits::REGION_NODES;
        for (piece, number) in self.claim.pieces.iter().zip(1..) {
            let sides = self.in_order(&piece.sides)?;
            let within = axes.iter().zip(&sides);
            let bindings = within.map(|(axis, side)| (axis.variable.clone(), Value::Within(side)));
            let whole = Site { bindings: bindings.collect(), only: None };
            let mut places = vec![(whole, format!("{number}"), Cow::Owned(piece.standing()))];

            if let Some(edge) = &piece.edge {
                require_number(&edge.at, "an edge")?;
                let [lo, hi] = sides[0].bounds();
                let inside = Atom::between(lo, edge.at.clone(), hi).into();
                let obligations = vec![Obligation::concluding(None, inside)];
                groups.push(Group { setting: Vec::new(), obligations });
                for (relation, key, standing) in edge.parts() {
                    let site = Site::by_edge(&axes[0].variable, sides[0], relation, &edge.at);
                    places.push((site, format!("{number}.{key}"), Cow::Borrowed(standing)));
                }
            }

            for (site, place, standing) in places {
                // Pieces that have no proof of their own share the one under their role.
                let label = |role: &'static str| match format!("{role}.{place}") {
                    own if keys.contains(own.as_str()) => Cow::Owned(own),
                    _ => Cow::Borrowed(role),
                };
                for group in standing.groups(statement, &site, label)? {
                    nodes_left = after_writing(&group, nodes_left)?;
                    groups.push(group);
                }
            }
        }
        Ok(groups)
    }
}

/// That a side of the window holds what the query asks about:
/// `LO <= FROM and FROM < TO and TO <= HI`.
fn side_holds(axis: &AxisRange, [lo, hi]: [Expr; 2]) -> Result<Obligation<'static>, Malformed> {
    let AxisRange { from, to, .. } = axis;
    require_number(from, "a range")?;
    require_number(to, "a range")?;
    let conclusion = vec![
        Atom::compare(lo, Relation::AtMost, from),
        Atom::compare(from, Relation::Less, to),
        Atom::compare(to, Relation::AtMost, hi),
    ];
    Ok(Obligation::concluding(None, conclusion))
}

/// How many of the nodes that a region may take are left after this group.
fn after_writing(group: &Group, mut left: usize) -> Result<usize, Malformed> {
    let atoms = group.obligations.iter().flat_map(|obligation| obligation.statement.atoms());
    for atom in atoms {
        let sides = atom.expressions().into_iter().map(|side| side.nodes(left));
        let nodes = sides.sum::<Option<usize>>();
        let Some(rest) = nodes.and_then(|nodes| left.checked_sub(nodes + atom.size())) else {
            let limit = limits::REGION_NODES;
            let why = format!("the obligations of a region are past the limit of {limit} nodes");
            return Err(Malformed::OffSchema(why));
        };
        left = rest;
    }
    Ok(left)
}

fn require_number(expr: &Expr, what: &str) -> Result<(), Malformed> {
    match expr.unknowns().first() {
        Some(unknown) => Err(Malformed::OffSchema(format!("{what} may not depend on {unknown}"))),
        None => Ok(()),
    }
}
