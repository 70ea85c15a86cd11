//! What `prove`, `audit` and `solve` share: the search within a budget, and what is said of each
//! verdict.

use std::sync::Mutex;

use super::reading::{effort_of, misread, require_within, unanswered};
use super::reply::Notice;
use super::threads::{in_parallel, lock};
use super::{Error, Monitor, Options, Status, Task, undecided};
use crate::checker::format::claim::{Counterexample, Verdict};
use crate::checker::language::{Statement, Subject};
use crate::checker::{Effort, Rejection, Work, check_sizes};
use crate::limits;
use crate::report::claim::Caveats;
use crate::report::document::{Text, text};
use crate::report::refusal;
use crate::search::claim::{Remark, Search, Settled};
use crate::syntax::{self, Glossary, TypedClaim};

/// The `total` of the search's progress.
const PROGRESS_STEPS: u64 = 10_000;

/// The `--budget` of someone who names none.
pub fn default_budget() -> u32 {
    Search::default().budget
}

/// Reads the argument CLAIM with its `--define` and `--have`.
pub fn read(
    claim: &str,
    define: &[String],
    have: &[String],
) -> Result<(TypedClaim, Glossary), Error> {
    let (definitions, mistakes) = syntax::definitions(define);
    if let Some((_, error)) = mistakes.into_iter().next() {
        return Err(misread("--define")(error));
    }
    let mut typed = syntax::claim_with(claim, &definitions).map_err(misread("CLAIM"))?;
    for step in have {
        typed.add_step(step, &definitions).map_err(misread("--have"))?;
    }
    let unused = syntax::unused_definitions(define, &[&typed]);
    typed.warnings.extend(unused.into_iter().map(|(_, warning)| warning));
    Ok((typed, definitions))
}

/// What is found about one claim.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClaimResult {
    /// The claim as it was read, in the plain form of a certificate.
    pub statement: String,
    /// Whether it is true.
    pub verdict: Verdict,
    /// The name and the exact value of each variable, if the claim is refuted.
    pub counterexample: Option<Vec<(String, String)>>,
    /// What must be known to read the verdict rightly, such as that the claim is vacuous.
    pub caveats: Vec<String>,
    /// The names of the earlier claims of an audit that its proof cites.
    pub uses: Vec<String>,
}

impl ClaimResult {
    pub(super) fn of(
        statement: &Statement,
        verdict: Verdict,
        counterexample: Option<&Counterexample>,
        caveats: &Caveats,
    ) -> Self {
        let values = |point: &Counterexample| {
            point
                .0
                .iter()
                .map(|(name, value)| (name.to_string(), name.spell_value(value)))
                .collect()
        };
        Self {
            statement: statement.to_string(),
            verdict,
            counterexample: counterexample.map(values),
            caveats: caveats.notices().iter().map(|(_, text)| text.to_string()).collect(),
            uses: Vec::new(),
        }
    }
}

pub fn status(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Proved => Status::Decided,
        Verdict::Refuted => Status::Refuted,
        Verdict::Undecided => Status::Undecided,
    }
}

/// What the search on each claim may use.
pub struct Allowance {
    budget: u32,
    effort: Effort,
    jobs: Option<u16>,
}

impl Allowance {
    pub fn new(budget: u32, options: &Options, jobs: Option<u16>) -> Result<Self, Error> {
        require_within("budget", budget, 1..=limits::BUDGET)?;
        Ok(Self { budget, effort: effort_of(options)?, jobs })
    }

    /// Why a claim cannot be worked on, if a number in it is past the limit.
    pub fn refusal(&self, claim: &TypedClaim) -> Option<Text> {
        let mut with_steps = claim.statement.clone();
        with_steps.conclusion.extend(claim.steps.concat());
        let failure = check_sizes(&with_steps, &Work::new(self.effort)).err()?;
        Some(refusal::failure(&failure, self.effort))
    }

    /// Fails if the argument CLAIM has such a [`refusal`](Self::refusal).
    pub fn admit(&self, claim: &TypedClaim) -> Result<(), Error> {
        match self.refusal(claim) {
            Some(why) => Err(Error::input(format!("in CLAIM: {why}"))),
            None => Ok(()),
        }
    }

    /// Runs a search for the verdicts on this many claims.
    pub fn spend(
        &self,
        claims: usize,
        monitor: &Monitor,
        job: impl FnOnce(Search) -> Result<Settled, Rejection> + Send,
    ) -> Result<Settled, Error> {
        self.run(claims, monitor, job)?.map_err(unanswered(self.effort))
    }

    /// Runs any search on this many claims, and tells the monitor how far it has come.
    pub fn run<T: Send>(
        &self,
        claims: usize,
        monitor: &Monitor,
        job: impl FnOnce(Search) -> T + Send,
    ) -> Result<T, Error> {
        let claims_done = Mutex::new(0.0);
        let progress = |more: f64| {
            let mut claims_done = lock(&claims_done);
            *claims_done += more;
            let steps = (*claims_done / claims as f64 * PROGRESS_STEPS as f64).round();
            monitor.progress(Task::Searching, steps as u64, Some(PROGRESS_STEPS));
        };
        progress(0.0);
        let search =
            Search { budget: self.budget, max_bits: self.effort.max_bits, progress: &progress };
        let found = in_parallel(self.jobs, monitor, || job(search))?;
        // The fractions of a search may fall just short of the whole.
        monitor.progress(Task::Searching, PROGRESS_STEPS, Some(PROGRESS_STEPS));
        Ok(found)
    }

    /// The notices that follow the verdict on one claim.
    pub fn notices(&self, claim: &Statement, remarks: &[Remark]) -> Vec<Notice> {
        let says_more = |remark: &Remark| matches!(remark, Remark::Refused(_) | Remark::Left(_));
        let mut notices = Vec::new();
        for remark in remarks {
            match remark {
                // These are caveats, which stand before the verdict.
                Remark::Vacuous | Remark::NoPointFound | Remark::Steps(_) => {}
                Remark::TrueOf(play) => notices.push(("Note", true_of(*play))),
                Remark::Refused(failure) => {
                    notices.push(("Left open", refusal::failure(failure, self.effort)));
                }
                Remark::Open(_) if remarks.iter().any(says_more) => {}
                Remark::Open(_) => {
                    notices.push(("Left open", text!("The search ran out of work.")))
                }
                Remark::Left(left) => notices.extend(undecided::notices(left, self.budget)),
            }
        }
        if remarks.iter().any(|remark| matches!(remark, Remark::Open(_) | Remark::Left(_))) {
            notices.extend(undecided::beyond_theorems(claim, self.effort));
        }
        notices
    }
}

fn true_of(play: Subject) -> Text {
    match play {
        Subject::Greedy => text!(
            "It is true of greedy play, with `greedy` in place of `optimal`, \
             but greedy play is not always best."
        ),
        _ => text!("It is true of optimal play, with `optimal` in place of `greedy`."),
    }
}
