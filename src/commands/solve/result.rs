//! What `solve` finds, as plain values.

use crate::checker::format::Content;
use crate::checker::language::{Expr, Name};
use crate::commands::reply::Dossier;
use crate::commands::values::{DecimalBracket, Number};
use crate::report::region::{self, EdgeReading, PieceKind, PieceReading, Reading};

/// What `solve` finds: closed boxes that tile the window.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveResult {
    /// The claim as it was read, in the plain form of a certificate.
    pub statement: String,
    /// The one or two variables, in the order in which their ranges were given.
    pub variables: Vec<String>,
    /// With one variable they rise, and each starts where the last one ends.
    pub pieces: Vec<RegionPiece>,
    /// With two variables: at least the share of the window's area that the undecided pieces take.
    pub undecided_fraction: Option<Number>,
}

/// A closed box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionPiece {
    /// Its side along each variable.
    pub sides: Vec<DecimalBracket>,
    /// What is certified at every point of it.
    pub finding: PieceFinding,
    /// With one variable: a number in it that is known exactly, and what is certified around that.
    pub edge: Option<RegionEdge>,
}

/// What is certified of a claim at some points.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceFinding {
    /// Whether it holds there, and in what way.
    pub kind: PieceKind,
    /// Where it fails: the name and the exact value of other variables. A value may depend on the
    /// point, and the claim fails for all values of a variable that has none.
    pub counterexample: Vec<(String, String)>,
    /// The part of the claim that is undefined, if the kind is [`PieceKind::Undefined`].
    pub undefined: Option<String>,
}

/// A number in closed form, which cuts a piece into parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionEdge {
    /// The number, in the plain form of a certificate, such as `sqrt(2)`.
    pub at: String,
    /// For the part of the piece below it. `None` if it is the piece's lower end.
    pub below: Option<PieceFinding>,
    /// For the number itself.
    pub on: PieceFinding,
    /// For the part of the piece above it. `None` if it is the piece's upper end.
    pub above: Option<PieceFinding>,
}

pub(super) fn of(dossier: &Dossier) -> SolveResult {
    let Content::Region(found) = dossier.content() else {
        unreachable!("the search was for a region")
    };
    let pieces = region::pieces(found, dossier.results()[0].effort());
    SolveResult {
        statement: found.query.statement.to_string(),
        variables: found.query.axes.iter().map(|axis| axis.variable.to_string()).collect(),
        pieces: pieces.iter().map(piece).collect(),
        undecided_fraction: found.claim.undecided_fraction.as_ref().map(Number::of),
    }
}

fn piece(PieceReading { sides, whole, edge }: &PieceReading) -> RegionPiece {
    let cut = |EdgeReading { at, below, on, above }: &EdgeReading| RegionEdge {
        at: at.to_string(),
        below: below.as_ref().map(finding),
        on: finding(on),
        above: above.as_ref().map(finding),
    };
    RegionPiece {
        sides: sides.iter().copied().map(DecimalBracket::of).collect(),
        finding: finding(whole),
        edge: edge.as_ref().map(cut),
    }
}

fn finding(Reading { kind, counterexample, undefined }: &Reading) -> PieceFinding {
    let written = |(name, value): &(Name, Expr)| (name.to_string(), name.spell_value(value));
    PieceFinding {
        kind: *kind,
        counterexample: counterexample.iter().map(written).collect(),
        undefined: undefined.as_ref().map(Expr::to_string),
    }
}
