//! `ineko prove`, and what `ineko audit` shares with it.

use std::time::{Duration, Instant};

use clap::value_parser;

use super::arguments::{Resources, misread, unanswered};
use super::output::{Form, Output};
use super::{Fault, Outcome, Status, terminal};
use crate::certificate::Content;
use crate::certificate::claim::Verdict;
use crate::exact::{Statement, Subject};
use crate::kernel::{Effort, Rejection, Verified, Work, check_sizes};
use crate::report::document::{Text, text};
use crate::report::{self, refusal};
use crate::search::claim::{Region, Remark, Search, Settled};
use crate::{limits, syntax};

/// Whether a claim about ranges of the parameters, or any inequality, is true
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko prove 'p <= q, lambda > 1 => optimal = alice'
  ineko prove 'p <= q, L <= lambda <= 1 => optimal = draw'        refuted, with a counterexample
  ineko prove 'p < q, 0 <= s < t <= 1 => phi(s) < phi(t)'
  ineko prove 'x in [-1, 1] => 1 + x <= exp(x)' -o lemma.json")]
pub struct Args {
    /// 'HYPOTHESIS, HYPOTHESIS, … => CONCLUSION', for all p, q, lambda > 0 and all real values of other variables
    #[arg(allow_hyphen_values = true)]
    claim: String,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Budget {
    /// How long to search on each claim. One unit is a fixed amount of work, very roughly a second's
    #[arg(long, value_name = "N", default_value_t = Search::default().budget, value_parser = value_parser!(u32).range(1..=i64::from(limits::BUDGET)))]
    budget: u32,
    #[command(flatten)]
    resources: Resources,
}

impl Budget {
    /// Runs a search on this many claims, with a progress bar once it has lasted a while.
    pub fn spend(
        &self,
        claims: usize,
        job: impl FnOnce(Search) -> Result<Settled, Rejection> + Send,
    ) -> Result<Settled, Fault> {
        const STEPS: f64 = 10_000.0;
        let (start, bar, done) = (Instant::now(), std::sync::OnceLock::new(), std::sync::Mutex::new(0.0));
        let progress = |more: f64| {
            let Ok(mut done) = done.lock() else { return };
            *done += more;
            if start.elapsed() > Duration::from_millis(300) {
                let bar = bar.get_or_init(|| terminal::progress("searching", Some(STEPS as u64)));
                bar.set_position((*done / claims as f64 * STEPS) as u64);
            }
        };
        let effort = self.resources.effort();
        let search = Search { budget: self.budget, max_bits: effort.max_bits, progress: &progress };
        let settled = self.resources.in_parallel(|| job(search));
        bar.get().inspect(|bar| bar.finish_and_clear());
        settled?.map_err(unanswered(effort))
    }

    /// Why a claim cannot be worked on, if a number in it is past the limit.
    pub fn refusal(&self, statement: &Statement) -> Option<Text> {
        let effort = self.resources.effort();
        check_sizes(statement, &Work::new(effort)).err().map(|failure| refusal::failure(&failure, effort))
    }

    /// The notices on one claim, each with its label.
    pub fn notices(&self, statement: &Statement, remarks: &[Remark]) -> Vec<(&'static str, Text)> {
        let hints = syntax::hints(statement).into_iter().map(|hint| ("Hint", Text::from(hint)));
        // More work does not settle a comparison that more precision has to.
        let is_refused = remarks.iter().any(|remark| matches!(remark, Remark::Refused(_)));
        let remarks = remarks.iter().filter(|remark| !(is_refused && matches!(remark, Remark::Open(_))));
        remarks.map(|remark| self.notice(remark, self.resources.effort())).chain(hints).collect()
    }

    fn notice(&self, remark: &Remark, effort: Effort) -> (&'static str, Text) {
        match remark {
            Remark::Vacuous => (
                "Warning",
                text!("Nothing meets the hypotheses, so the claim is vacuous: any conclusion would follow."),
            ),
            Remark::TrueOf(Subject::Greedy) => (
                "Note",
                text!(
                    "It is true of greedy play, with `greedy` in place of `optimal`, but greedy play is not always best."
                ),
            ),
            Remark::TrueOf(_) => ("Note", text!("It is true of optimal play, with `optimal` in place of `greedy`.")),
            Remark::Refused(failure) => ("Left open", refusal::failure(failure, effort)),
            Remark::Open(region) => {
                let advice = match (4 * self.budget).min(limits::BUDGET) {
                    more if more > self.budget => text!("`--budget {}` searches longer.", more),
                    _ => text!("`--budget` is at its limit: split the claim into smaller ones."),
                };
                (
                    "Left open",
                    text!(
                        "{}{} That helps with a thin margin, but seldom where the two sides touch.",
                        open(region),
                        advice
                    ),
                )
            }
        }
    }
}

fn open(region: &Region) -> Text {
    let ranges = region.0.iter().map(|(x, ends)| match ends {
        [Some(lo), Some(hi)] => text!("${} <= {} <= {}$", lo, x, hi),
        [Some(lo), None] => text!("${} >= {}$", x, lo),
        [None, Some(hi)] => text!("${} <= {}$", x, hi),
        [None, None] => text!("every {}", x),
    });
    if region.0.is_empty() { Text::default() } else { text!("The region with {}. ", Text::join(ranges, ", ")) }
}

/// The status of a `claim` or an `audit`.
pub fn status(verified: &Verified) -> Status {
    let status = |verdict| match verdict {
        Verdict::Proved => Status::Decided,
        Verdict::Refuted => Status::Refuted,
        Verdict::Undecided => Status::Undecided,
    };
    match &verified.certificate().content {
        Content::Claim(claim) => Some(status(claim.claim.verdict)),
        Content::Audit(audit) => audit.claim.claims.iter().map(|finding| status(finding.verdict)).max(),
        _ => None,
    }
    .unwrap_or(Status::Undecided)
}

pub fn run(args: &Args) -> Outcome {
    let statement = syntax::claim(&args.claim).map_err(misread("CLAIM"))?;
    if let Some(why) = args.budget.refusal(&statement) {
        return Err(Fault::input(format!("in CLAIM: {why}")));
    }
    let plan = args.output.plan("prove", &[Form::Svg], &[])?;
    let Settled { verified, remarks } = args.budget.spend(1, |search| search.claim(&statement))?;
    let mut report = report::of(&verified);
    for (label, notice) in args.budget.notices(&statement, &remarks.concat()) {
        if args.output.json {
            terminal::warn(format_args!("{}: {notice}", label.to_lowercase()));
        }
        report.notice(label, notice);
    }
    plan.deliver(&verified, report)?;
    Ok(status(&verified))
}
