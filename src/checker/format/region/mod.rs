//! The kind `region`, where in a window a statement holds: `docs/format.md#region`.
//!
//! One or two variables of the statement are its *axes*. Their window is tiled with closed boxes,
//! the *pieces*, and each piece has a *standing*: what becomes of the statement at every point of
//! the box, with its other variables quantified over.
//!
//! - `pieces`: the pieces, and the test that they tile the window.
//! - `site`: the points that a standing is about, and how an obligation ranges over them.
//! - `standing`: what a standing asserts.
//! - `nodes`: the limit on the size of all the obligations.

mod nodes;
mod pieces;
mod site;
mod standing;

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use pieces::{ExactEdge, Piece, Sides};
pub use site::Site;
pub use standing::{PieceVerdict, Standing};

use self::nodes::NodesLeft;
use super::assertion::Assertion;
use super::bracket::Bracket;
use super::json::json_object;
use super::obligation::{Group, Malformed, Obligation, Value};
use super::proof::Evidence;
use super::scaled_claim::scaled_statement;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Statement};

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
        for axis in axes {
            site::require_axis(&axis.variable, statement)?;
        }

        let mut obligations = Vec::new();
        for (axis, side) in axes.iter().zip(self.in_order(&self.claim.window)?) {
            obligations.push(side_holds(axis, side)?);
        }
        let mut groups = vec![Group { setting: Vec::new(), obligations }];
        self.require_tiling()?;

        let labels: BTreeSet<&str> = evidence.0.iter().map(|(label, _)| label.as_ref()).collect();
        let mut nodes_left = NodesLeft::new(statement);
        for (index, piece) in self.claim.pieces.iter().enumerate() {
            piece.require_positive(index)?;
            for group in self.groups_of_piece(piece, index + 1, &labels)? {
                nodes_left.take(&group)?;
                groups.push(group);
            }
        }
        Ok(groups)
    }

    /// What the piece with this number asserts: its standing, and then its edge.
    fn groups_of_piece<'a>(
        &'a self,
        piece: &'a Piece,
        number: usize,
        labels: &BTreeSet<&str>,
    ) -> Result<Vec<Group<'a>>, Malformed> {
        let RegionQuery { statement, axes } = &self.query;
        let sides = self.in_order(&piece.sides)?;

        let ranges = axes.iter().zip(&sides);
        let bindings = ranges.map(|(axis, side)| (axis.variable.clone(), Value::Within(side)));
        let whole = Site { bindings: bindings.collect(), only: None };
        let label = |role| own_or_shared(role, &number.to_string(), labels);
        let mut groups = piece.standing().groups(statement, &whole, label)?;

        if let Some(edge) = &piece.edge {
            // The tiling has shown that there is just one axis.
            let x = &axes[0].variable;
            let side = sides[0];
            groups.push(lies_in(&edge.at, side)?);
            for (relation, key, standing) in edge.parts() {
                let part = Site::by_edge(x, side, relation, &edge.at);
                let label = |role| own_or_shared(role, &format!("{number}.{key}"), labels);
                groups.extend(standing.groups(statement, &part, label)?);
            }
        }
        Ok(groups)
    }
}

/// `ROLE.PLACE` if the evidence has that label. Else it is `ROLE`, whose proof the pieces share.
fn own_or_shared(role: &'static str, place: &str, labels: &BTreeSet<&str>) -> Cow<'static, str> {
    let own = format!("{role}.{place}");
    if labels.contains(own.as_str()) { Cow::Owned(own) } else { Cow::Borrowed(role) }
}

/// That a side of the window holds what the query asks about:
/// `LO <= FROM and FROM < TO and TO <= HI`.
fn side_holds(axis: &AxisRange, side: &Bracket) -> Result<Obligation<'static>, Malformed> {
    let AxisRange { from, to, .. } = axis;
    require_number(from, "a range")?;
    require_number(to, "a range")?;
    let [lo, hi] = side.bounds();
    let conclusion = vec![
        Atom::compare(lo, Relation::AtMost, from),
        Atom::compare(from, Relation::Less, to),
        Atom::compare(to, Relation::AtMost, hi),
    ];
    Ok(Obligation::concluding(None, conclusion))
}

/// That an edge lies in its piece: `LO <= AT <= HI`.
fn lies_in(at: &Expr, side: &Bracket) -> Result<Group<'static>, Malformed> {
    require_number(at, "an edge")?;
    let [lo, hi] = side.bounds();
    let conclusion = Atom::between(lo, at.clone(), hi).into();
    Ok(Group { setting: Vec::new(), obligations: vec![Obligation::concluding(None, conclusion)] })
}

fn require_number(expr: &Expr, what: &str) -> Result<(), Malformed> {
    match expr.unknowns().first() {
        Some(unknown) => Err(Malformed::OffSchema(format!("{what} may not depend on {unknown}"))),
        None => Ok(()),
    }
}
