//! One way of playing along a line, and its obligations: `docs/format.md#boundary`.
//!
//! A file lists outcomes, and gives thresholds by their keys. Here each threshold is put on its
//! cut. The obligations then say that 0 < C₁ < … < Cₙ for the cuts, and what the outcome is at each
//! cut and on each of the n + 1 stretches that are left. So every x > 0 lies in exactly one
//! regime, and no regime is empty.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::line::{BoundaryRegime, Line};
use super::thresholds::{BoundaryClaim, Greedy, Located, Optimal, Threshold};
use crate::checker::format::obligation::{Malformed, Obligation};
use crate::checker::format::outcome::Outcome;
use crate::checker::language::{Atom, Expr, Relation, Statement, Subject};

/// One way of playing, along the line. None of its outcomes is undecided.
pub struct Profile<'a> {
    /// Optimal or greedy play.
    pub subject: Subject,
    /// The outcomes as the file lists them. `first_outcome` and `cuts` hold the same ones.
    pub regimes: &'a [Outcome],
    /// The outcome below the first cut, or everywhere if there is no cut.
    first_outcome: Outcome,
    pub cuts: Vec<BoundaryCut<'a>>,
}

/// A value of x with different outcomes just below and just above it.
pub struct BoundaryCut<'a> {
    /// The threshold whose closed form is the cut.
    pub first: KeyedThreshold<'a>,
    /// Alice's threshold, if the cut is an edge of both regions. Bazza's is then the first.
    pub second: Option<KeyedThreshold<'a>>,
    /// The outcome on the cut itself.
    at: Outcome,
    /// The outcome from there to the next cut, or to infinity.
    above: Outcome,
}

/// A threshold, with its key in the file.
#[derive(Clone, Copy)]
pub struct KeyedThreshold<'a> {
    pub key: &'static str,
    pub threshold: &'a Threshold,
}

/// The keys for the edges of one winner's region that no cut has taken yet, in order, with the
/// value that the file gives each.
struct UnusedKeys<'a> {
    winner: Outcome,
    keys: VecDeque<(&'static str, &'a Option<Threshold>)>,
}

/// How the outcomes and the thresholds of a profile fail to fit together.
#[derive(Debug, thiserror::Error)]
enum Misfit {
    #[error("`regimes` must be an odd number of decided outcomes")]
    Regimes,
    #[error("`regimes` has a cut for which there is no threshold")]
    NoThreshold,
    #[error("`regimes` has no cut for `{0}`")]
    NoCut(&'static str),
}

impl BoundaryClaim {
    /// The ways of playing that are decided.
    pub fn profiles(&self) -> Result<Vec<Profile<'_>>, Malformed> {
        let inconsistent = |subject: Subject, misfit: Misfit| {
            Malformed::Inconsistent(format!("in `{subject}`, {misfit}"))
        };
        let mut profiles = Vec::new();
        if let Located::Decided(optimal) = &self.optimal {
            let profile = Profile::optimal(optimal);
            profiles.push(profile.map_err(|misfit| inconsistent(Subject::Optimal, misfit))?);
        }
        if let Located::Decided(greedy) = &self.greedy {
            let profile = Profile::greedy(greedy);
            profiles.push(profile.map_err(|misfit| inconsistent(Subject::Greedy, misfit))?);
        }
        Ok(profiles)
    }
}

impl<'a> Profile<'a> {
    /// Only the edge of Bazza's region takes a threshold, so there is at most one cut. That is
    /// enough: he wins if λ < L, Alice if λ > L, and a line crosses λ = L at most once.
    fn optimal(Optimal { threshold, regimes }: &'a Optimal) -> Result<Self, Misfit> {
        let bazzas = UnusedKeys { winner: Outcome::Bazza, keys: [("threshold", threshold)].into() };
        Self::new(Subject::Optimal, regimes, vec![bazzas])
    }

    fn greedy(greedy: &'a Greedy) -> Result<Self, Misfit> {
        let Greedy { lower, upper, second_lower, second_upper, regimes } = greedy;
        let bazzas = UnusedKeys {
            winner: Outcome::Bazza,
            keys: [("lower", lower), ("second_lower", second_lower)].into(),
        };
        let alices = UnusedKeys {
            winner: Outcome::Alice,
            keys: [("upper", upper), ("second_upper", second_upper)].into(),
        };
        Self::new(Subject::Greedy, regimes, vec![bazzas, alices])
    }

    /// Puts each threshold on its cut. No cut may lack one, and none may be left over.
    fn new(
        subject: Subject,
        regimes: &'a [Outcome],
        mut regions: Vec<UnusedKeys<'a>>,
    ) -> Result<Self, Misfit> {
        // 1. The list is one outcome, and then a pair for each cut: at it, and above it.
        let Some((&first_outcome, rest)) = regimes.split_first() else {
            return Err(Misfit::Regimes);
        };
        let (pairs, unpaired) = rest.as_chunks();
        if !unpaired.is_empty() || regimes.contains(&Outcome::Undecided) {
            return Err(Misfit::Regimes);
        }

        // 2. A cut takes the next threshold of each region of which it is an edge.
        let mut cuts = Vec::new();
        let mut below = first_outcome;
        for &[at, above] in pairs {
            let mut taken = Vec::new();
            for region in &mut regions {
                if region.has_edge_between(below, above) {
                    taken.push(region.take_next()?);
                }
            }
            // There are at most two regions.
            let Some(&first) = taken.first() else {
                return Err(Misfit::NoThreshold);
            };
            cuts.push(BoundaryCut { first, second: taken.get(1).copied(), at, above });
            below = above;
        }

        // 3. A threshold on no cut would be in the file and in no obligation.
        for (key, threshold) in regions.iter().flat_map(|region| &region.keys) {
            if threshold.is_some() {
                return Err(Misfit::NoCut(key));
            }
        }
        Ok(Self { subject, regimes, first_outcome, cuts })
    }

    /// The closed form of each cut.
    pub fn places(&self) -> Vec<&'a Expr> {
        self.cuts.iter().map(BoundaryCut::place).collect()
    }

    /// The cuts rise from 0, and each threshold lies in its bracket and on its cut.
    pub(super) fn threshold_obligations(&self) -> Vec<Obligation<'static>> {
        let mut obligations = Vec::new();
        let zero = Expr::from(0);
        let mut previous = &zero;
        for cut in &self.cuts {
            let rises = Atom::compare(previous, Relation::Less, cut.place());
            obligations.push(self.threshold_obligation(cut.first, rises));
            if let Some(second) = cut.second {
                let agrees = Atom::compare(cut.place(), Relation::Equal, &second.threshold.exact);
                obligations.push(self.threshold_obligation(second, agrees));
            }
            previous = cut.place();
        }
        obligations
    }

    /// `LO <= EXACT <= HI and position`, with a label such as `greedy.lower`.
    fn threshold_obligation(&self, keyed: KeyedThreshold, position: Atom) -> Obligation<'static> {
        let Threshold { lo, hi, exact } = keyed.threshold;
        let mut conclusion = Vec::from(Atom::between(lo.clone(), exact.clone(), hi.clone()));
        conclusion.push(position);
        let label = format!("{}.{}", self.subject, keyed.key);
        Obligation::concluding(Some(label.into()), conclusion)
    }

    /// Each regime has its outcome. The labels count the regimes from 1, as in `greedy.3`.
    pub(super) fn regime_obligations(&self, line: &Line) -> Vec<Obligation<'static>> {
        let mut obligations = Vec::new();
        for (number, (regime, outcome)) in (1_usize..).zip(self.outcomes()) {
            let said = outcome.statement(self.subject).expect("no regime is undecided");
            let statement = Statement {
                hypotheses: line.hypotheses(regime),
                conclusion: said.conclusion.clone(),
            };
            obligations.push(Obligation {
                label: Some(format!("{}.{number}", self.subject).into()),
                bounds: None,
                statement: Cow::Owned(statement),
            });
        }
        obligations
    }

    /// Each regime with its outcome, from x near 0 upwards.
    fn outcomes(&self) -> Vec<(BoundaryRegime<'a>, Outcome)> {
        let mut outcomes = Vec::new();
        // The stretch that comes next starts at `lower`, and has `outcome`.
        let mut lower = None;
        let mut outcome = self.first_outcome;
        for cut in &self.cuts {
            outcomes.push((BoundaryRegime::Between { lower, upper: Some(cut.place()) }, outcome));
            outcomes.push((BoundaryRegime::At(cut.place()), cut.at));
            lower = Some(cut.place());
            outcome = cut.above;
        }
        outcomes.push((BoundaryRegime::Between { lower, upper: None }, outcome));
        outcomes
    }
}

impl<'a> BoundaryCut<'a> {
    /// Its closed form.
    fn place(&self) -> &'a Expr {
        &self.first.threshold.exact
    }

    /// The one or two thresholds that lie on it.
    pub fn thresholds(&self) -> impl Iterator<Item = KeyedThreshold<'a>> + use<'a> {
        std::iter::once(self.first).chain(self.second)
    }
}

impl<'a> UnusedKeys<'a> {
    /// Whether the winner has exactly one of the stretches beside a cut.
    fn has_edge_between(&self, below: Outcome, above: Outcome) -> bool {
        (below == self.winner) != (above == self.winner)
    }

    /// The threshold for the next edge.
    fn take_next(&mut self) -> Result<KeyedThreshold<'a>, Misfit> {
        match self.keys.pop_front() {
            Some((key, Some(threshold))) => Ok(KeyedThreshold { key, threshold }),
            Some((_, None)) | None => Err(Misfit::NoThreshold),
        }
    }
}
