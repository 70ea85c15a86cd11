//! `ineko prove`.

use super::arguments::{NoRules, SearchArgs};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::prove::ProveCommand;
use crate::commands::{Error, Status, Task};

/// Whether a claim about ranges of the parameters, or any inequality, is true
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko prove 'p <= q, lambda > 1 => optimal = alice'
  ineko prove 'p <= q, L <= lambda <= 1 => optimal = draw'        refuted, with a counterexample
  ineko prove 'p > q => (greedy = draw <=> 1 <= lambda <= L)'
  ineko prove 'game.first = bazza, lambda > L => optimal = alice'   also game.alpha, game.beta
  ineko prove 'lambda > c => optimal = alice' --define 'c = 2^(p/q - 1)'
  ineko prove 'x > 0 => x < exp(x)' --have '1 + x <= exp(x)'
  ineko prove 'p < q, 0 <= s < t <= 1 => phi(s) < phi(t)'
  ineko prove 'x in [-1, 1] => 1 + x <= exp(x)' -o lemma.json")]
pub struct Args {
    /// 'HYPOTHESIS, HYPOTHESIS, … => CONCLUSION', for all p, q, lambda > 0 and all real values of
    /// other variables
    #[arg(allow_hyphen_values = true)]
    claim: String,
    /// A name for an expression, or a function such as 'g(s) = s^p'. It is written out before
    /// anything is proved. Repeatable
    #[arg(long, value_name = "NAME = EXPR")]
    define: Vec<String>,
    /// A step on the way: it is proved from the hypotheses and the steps before it, and then used.
    /// Repeatable
    #[arg(long, value_name = "STEP", allow_hyphen_values = true)]
    have: Vec<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    rules: NoRules,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    args.rules.refuse_for_claims("prove")?;
    let SearchArgs { budget, resources } = args.search;
    let options = resources.options();
    let command = ProveCommand {
        claim: args.claim,
        define: args.define,
        have: args.have,
        budget,
        options,
        jobs: resources.jobs,
    };
    let progress = ProgressLine::with_bar(&[(Task::Searching, "searching")]);
    args.output.deliver(&progress, |paths, monitor| command.answer(paths, monitor))
}
