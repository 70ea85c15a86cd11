//! The last line of every checker: how many results are proved, refuted, undecided and not covered.
//!
//! A result is each claim of an audit, or any other certificate.

use std::fmt::{self, Display};

use crate::certified::Certified;
use crate::checker::format::boundary::Located;
use crate::checker::format::claim::Verdict;
use crate::checker::format::game::Finish;
use crate::checker::format::point::{FixedPoints, PointClaim};
use crate::checker::format::region::PieceVerdict;
use crate::checker::format::{Certificate, Content, EndsAt, Outcome, Sign};

/// How many results stand each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub proved: usize,
    pub refuted: usize,
    pub undecided: usize,
    /// The checker vouches for none of these, whatever their certificates say.
    pub not_covered: usize,
    /// Those of the proved claims whose hypotheses nothing meets.
    pub vacuous: usize,
}

impl Tally {
    /// The tally of results that the checker does not vouch for.
    pub fn not_covered(results: usize) -> Self {
        Self { not_covered: results, ..Self::default() }
    }

    /// Counts the results of a certificate that was accepted.
    pub fn count(&mut self, certified: &Certified) {
        for verdict in verdicts(certified) {
            match verdict {
                Verdict::Proved => self.proved += 1,
                Verdict::Refuted => self.refuted += 1,
                Verdict::Undecided => self.undecided += 1,
            }
        }
    }

    pub fn results(&self) -> usize {
        self.proved + self.refuted + self.undecided + self.not_covered
    }

    /// Whether every result is proved or refuted.
    pub fn is_settled(&self) -> bool {
        self.undecided == 0 && self.not_covered == 0
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence([self.proved, self.refuted, self.undecided, self.not_covered]))?;
        if self.vacuous > 0 {
            f.write_str(&vacuous_sentence(self.vacuous))?;
        }
        Ok(())
    }
}

/// The line itself. A bundle's script gets it with placeholders for the counts.
pub fn sentence([proved, refuted, undecided, not_covered]: [impl Display; 4]) -> String {
    format!(
        "In all: {proved} proved, {refuted} refuted, {undecided} undecided, {not_covered} not \
         covered."
    )
}

/// What the line goes on with, if some proved claims are vacuous.
pub fn vacuous_sentence(vacuous: impl Display) -> String {
    format!(" Vacuous: {vacuous} of those proved.")
}

/// How many results a certificate holds, whether or not it is valid.
pub fn results(certificate: &Certificate) -> usize {
    match &certificate.content {
        Content::Audit(audit) => audit.query.claims.len(),
        _ => 1,
    }
}

/// The verdict of each result, in order. A kind that has no verdict is proved, unless a part of its
/// answer is undecided.
pub fn verdicts(certified: &Certified) -> Vec<Verdict> {
    let has_undecided_part = match &certified.certificate().content {
        Content::Claim(claim) => return vec![claim.claim.verdict],
        Content::Audit(audit) => {
            return audit.claim.claims.iter().map(|finding| finding.verdict).collect();
        }
        Content::Point(point) => point_is_undecided(&point.claim),
        Content::Orbit(orbit) => ending_is_undecided(orbit.claim.outcome, &orbit.claim.ends_at),
        Content::Boundary(boundary) => {
            boundary.claim.optimal == Located::Undecided
                || boundary.claim.greedy == Located::Undecided
        }
        Content::GeneralPoint(point) => [&point.claim.optimal, &point.claim.greedy]
            .into_iter()
            .any(|end| ending_is_undecided(end.outcome, &end.ends_at)),
        Content::GeneralOrbit(orbit) => {
            ending_is_undecided(orbit.claim.outcome, &orbit.claim.ends_at)
        }
        Content::GeneralBoundary(boundary) => {
            boundary.claim.optimal == Located::Undecided
                || boundary.claim.greedy == Located::Undecided
        }
        Content::Game(game) => game.claim.outcome == Finish::Undecided,
        // A bracket says nothing of the digits that were asked for.
        Content::Value(_) => false,
        // The boxes on a threshold are undecided at any depth, and the map bounds their area.
        Content::Map(_) | Content::GeneralMap(_) => false,
        Content::Region(region) => {
            region.claim.pieces.iter().all(|piece| piece.verdict == PieceVerdict::Undecided)
        }
    };
    vec![if has_undecided_part { Verdict::Undecided } else { Verdict::Proved }]
}

/// A last turn that is only bracketed is decided.
pub fn ending_is_undecided(outcome: Outcome, ends_at: &EndsAt) -> bool {
    outcome == Outcome::Undecided || *ends_at == EndsAt::Undecided
}

fn point_is_undecided(claim: &PointClaim) -> bool {
    ending_is_undecided(claim.optimal.outcome, &claim.optimal.ends_at)
        || ending_is_undecided(claim.greedy.outcome, &claim.greedy.ends_at)
        || claim.fixed_points == FixedPoints::Undecided
        || claim.signs.ends == Sign::Undecided
        || claim.signs.middle == Sign::Undecided
        || claim.p_minus_q == Some(Sign::Undecided)
}
