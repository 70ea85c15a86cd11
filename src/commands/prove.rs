//! `prove`: whether a claim about ranges of the parameters, or any inequality, is true.

use std::path::PathBuf;

use super::claims::{self, Allowance, ClaimResult};
use super::reply::{Dossier, Reply};
use super::saving::{Form, Offer};
use super::threads::on_deep_stack;
use super::{Error, Monitor, Options, caveats};
use crate::checker::format::Content;
use crate::checker::format::claim::Claim;
use crate::search::claim::Settled;

/// `ineko prove`: a proof of one claim, or a counterexample.
///
/// ```
/// use ineko::{Monitor, ProveCommand, Verdict};
///
/// let reply = ProveCommand::new("lambda = 1 => optimal = draw").run(&Monitor::default())?;
/// assert_eq!(reply.result.verdict, Verdict::Refuted);
/// assert!(reply.result.counterexample.is_some());
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProveCommand {
    /// `HYPOTHESIS, … => CONCLUSION`, for all p, q, λ > 0 and all real values of other variables.
    pub claim: String,
    /// Each `NAME = EXPR` or `NAME(x, y) = EXPR`. They are written out before anything is proved.
    pub define: Vec<String>,
    /// Steps on the way. Each is proved from the claim's hypotheses and the steps before it, and is
    /// then used. One that is not proved is not used, and gets a caveat.
    pub have: Vec<String>,
    /// How long to search. One unit is a fixed amount of work, very roughly a second's. By default
    /// 5.
    pub budget: u32,
    /// Of these it uses `max_bits`.
    pub options: Options,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

impl ProveCommand {
    /// With the default budget and options.
    pub fn new(claim: &str) -> Self {
        let budget = claims::default_budget();
        Self {
            claim: claim.into(),
            define: Vec::new(),
            have: Vec::new(),
            budget,
            options: Options::default(),
            jobs: None,
        }
    }

    /// Answers it. A claim that is refuted or undecided is a result, and no error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<ClaimResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let allowance = Allowance::new(self.budget, &self.options, self.jobs)?;
        let (typed, _) = claims::read(&self.claim, &self.define, &self.have)?;
        allowance.admit(&typed)?;
        let targets = Offer::new("prove").without(&[Form::Svg]).targets(paths)?;

        let Settled { certified, remarks } = allowance
            .spend(1, monitor, |search| search.claim_with(&typed.statement, &typed.steps))?;
        let remarks = remarks.concat();
        let verdict = claim(&certified.certificate().content).claim.verdict;
        let mut dossier = Dossier::new(certified, claims::status(verdict), targets);
        let caveats = caveats::of_typed(&typed, verdict, &remarks);
        for notice in caveats.notices() {
            dossier.aside(&notice);
        }
        dossier.caveats.push(caveats);
        for notice in allowance.notices(&typed.statement, &remarks) {
            dossier.notice(notice);
        }
        Ok(dossier)
    }
}

fn claim(content: &Content) -> &Claim {
    let Content::Claim(claim) = content else { unreachable!("the search was on a claim") };
    claim
}

fn result(dossier: &Dossier) -> ClaimResult {
    let Claim { query, claim: finding, .. } = claim(dossier.content());
    let counterexample = finding.counterexample.as_ref();
    ClaimResult::of(&query.statement, finding.verdict, counterexample, &dossier.caveats[0])
}
