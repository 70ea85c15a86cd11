//! The values that `boundary` gives to a caller of the library.

use crate::certified::Certified;
use crate::checker::format::boundary::{Boundary, Line};
use crate::checker::format::general::{GeneralBoundary, GeneralCut};
use crate::checker::format::{Content, Outcome};
use crate::checker::language::{Expr, Subject};
use crate::commands::values::DecimalBracket;
use crate::report::general::cuts::{CutLine, cut_lines};

/// What `boundary` finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoundaryResult {
    /// One row, or one for each value of the range.
    pub rows: Vec<BoundaryRow>,
}

/// The outcomes along one parameter, where the other two are fixed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoundaryRow {
    /// The exact value of p, unless it is solved for.
    pub p: Option<String>,
    /// Likewise of q.
    pub q: Option<String>,
    /// Likewise of λ.
    pub lambda: Option<String>,
    /// Those of best play, unless they are undecided.
    pub optimal: Option<Regimes>,
    /// Those of greedy play, unless they are undecided.
    pub greedy: Option<Regimes>,
}

/// One way of playing, along the whole range of a parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Regimes {
    /// The values at which the outcome changes, in rising order.
    pub cuts: Vec<Cutoff>,
    /// The outcome below the first cut, at it, above it, at the next, and so on.
    pub outcomes: Vec<Outcome>,
}

/// A value at which the outcome changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cutoff {
    /// Its closed form. In a general game it is empty if none is known. Then the outcomes below and
    /// above hold up to the ends of the bracket, ends included, and nothing is said of its inside.
    pub exact: String,
    /// Holds it.
    pub bracket: DecimalBracket,
}

pub fn row(certified: &Certified) -> BoundaryRow {
    match &certified.certificate().content {
        Content::Boundary(boundary) => row_of(&boundary.query, original(boundary)),
        Content::GeneralBoundary(boundary) => {
            row_of(&boundary.query.without_rules(), general(boundary))
        }
        _ => unreachable!("the search was for a boundary"),
    }
}

fn row_of(line: &Line, [optimal, greedy]: [Option<Regimes>; 2]) -> BoundaryRow {
    let [p, q, lambda] = [&line.p, &line.q, &line.lambda].map(|x| x.as_ref().map(Expr::to_string));
    BoundaryRow { p, q, lambda, optimal, greedy }
}

fn original(boundary: &Boundary) -> [Option<Regimes>; 2] {
    let profiles = boundary.claim.profiles().expect("the claim has been checked");
    let regimes = |subject| {
        let profile = profiles.iter().find(|profile| profile.subject == subject)?;
        // Thresholds that share a cut are equal, so the first stands for both.
        let cuts = profile.cuts.iter().map(|cut| cut.first.threshold).map(|threshold| Cutoff {
            exact: threshold.exact.to_string(),
            bracket: DecimalBracket::of(&threshold.bracket()),
        });
        Some(Regimes { cuts: cuts.collect(), outcomes: profile.regimes.to_vec() })
    };
    [Subject::Optimal, Subject::Greedy].map(regimes)
}

fn general(boundary: &GeneralBoundary) -> [Option<Regimes>; 2] {
    let cutoff = |cut: &GeneralCut| Cutoff {
        exact: cut.exact.as_ref().map(Expr::to_string).unwrap_or_default(),
        bracket: DecimalBracket::of(&cut.bracket()),
    };
    cut_lines(boundary).map(|line| {
        let CutLine { cuts, regimes } = line?;
        Some(Regimes { cuts: cuts.into_iter().map(cutoff).collect(), outcomes: regimes.to_vec() })
    })
}
