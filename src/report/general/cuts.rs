//! The claim of a general `boundary`, in one shape for both ways of playing.

use crate::checker::format::Outcome;
use crate::checker::format::boundary::Located;
use crate::checker::format::general::{GeneralBoundary, GeneralCut};

/// One way of playing, along λ.
pub struct CutLine<'a> {
    /// One cut, or the two ends of a band of draws.
    pub cuts: Vec<&'a GeneralCut>,
    /// The outcomes below the first cut, on it, above it, and so on.
    pub regimes: &'a [Outcome],
}

/// Those of optimal and of greedy play, unless they are undecided.
pub fn cut_lines(found: &GeneralBoundary) -> [Option<CutLine<'_>>; 2] {
    let optimal = match &found.claim.optimal {
        Located::Decided(it) => Some(CutLine { cuts: vec![&it.threshold], regimes: &it.regimes }),
        Located::Undecided => None,
    };
    let greedy = match &found.claim.greedy {
        Located::Decided(it) => Some(CutLine { cuts: it.cuts(), regimes: &it.regimes }),
        Located::Undecided => None,
    };
    [optimal, greedy]
}
