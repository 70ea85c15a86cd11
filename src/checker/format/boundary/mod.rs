//! The kind `boundary`, the outcomes as one parameter varies: `docs/format.md#boundary`.
//!
//! Call that parameter x. For optimal and for greedy play, the claim cuts the range x > 0 at a few
//! exact values, and gives the outcome at each *cut* and on each open *stretch* that is left.
//!
//! - A *regime* is a cut or a stretch. So n cuts make 2n + 1 regimes.
//! - A winner's *region* is made of the stretches on which that player wins. A cut is an *edge* of
//!   it if it has just one of the two stretches beside the cut. The outcome at the cut itself plays
//!   no part in this.
//! - A *threshold* is how the file gives an edge: a *closed form*, which is an expression with no
//!   unknown, and a bracket that holds it.
//!
//! The files:
//!
//! - `line`: the query, and the hypotheses that put x in one regime.
//! - `thresholds`: the claim, as it is written.
//! - `profile`: the claim, as cuts and regimes, and its obligations.

mod line;
mod profile;
mod thresholds;

pub use line::{Line, Unknown};
pub use profile::Profile;
pub use thresholds::{BoundaryClaim, Greedy, Located, Optimal, Threshold};

use super::assertion::Assertion;
use super::obligation::{Group, Malformed, Obligation};
use crate::checker::language::{Atom, Expr, Relation};

pub type Boundary = Assertion<Line, BoundaryClaim>;

impl Boundary {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let line = &self.query;
        line.require_the_other_two()?;
        let profiles = self.claim.profiles()?;
        for (_, value) in line.given() {
            require_constant(value)?;
        }
        for cut in profiles.iter().flat_map(|profile| &profile.cuts) {
            for keyed in cut.thresholds() {
                require_constant(&keyed.threshold.exact)?;
            }
        }

        let mut obligations = Vec::new();
        // A given λ is a hypothesis of each regime and no binding, so the setting does not show
        // that it is positive. If it were not, every regime would hold for want of a game.
        if let Some(lambda) = &line.lambda {
            let positive = Atom::compare(lambda, Relation::Greater, 0);
            obligations.push(Obligation::concluding(None, vec![positive]));
        }
        for profile in &profiles {
            obligations.extend(profile.threshold_obligations());
            obligations.extend(profile.regime_obligations(line));
        }
        line.scaling().justify(vec![Group { setting: line.setting(), obligations }])
    }
}

/// A parameter or a cut must be one number, the same all along the line.
pub(super) fn require_constant(value: &Expr) -> Result<(), Malformed> {
    if let Some(unknown) = value.unknowns().first() {
        let why = format!("no parameter or closed form may depend on {unknown}");
        return Err(Malformed::OffSchema(why));
    }
    Ok(())
}
