//! `ineko boundary`.

use super::arguments::{Accuracy, Mu, RulesArgs};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::boundary::BoundaryCommand;
use crate::commands::{Error, Status, Task};

/// The thresholds at which the outcome changes, in λ or in one exponent
#[derive(clap::Args)]
#[command(mut_arg("max_turns", |arg| arg.help("How far a general game is followed")), after_help = "\
Examples:
  ineko boundary 3 2 --digits 50
  ineko boundary _ 2 --lambda 1.2                the p at which each outcome flips
  ineko boundary 2..10 2 --step 0.5 -o table.csv -o table.tex
  ineko boundary 1 2 --alpha 2 --beta 2          the caps λn² and n²
  ineko boundary 3 2 -o plot.svg")]
pub struct Args {
    /// Alice's exponent: an exact number, a range A..B or a list '3;4;5' for a table, or _ to
    /// solve for it
    #[arg(allow_hyphen_values = true)]
    p: String,
    /// Bazza's exponent, likewise
    #[arg(allow_hyphen_values = true)]
    q: String,
    /// Alice's budget for each turn, when P or Q is _. A number, a range or a list
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    lambda: Option<String>,
    /// The exact distance between the rows of a range [default: a round number that gives 9 to
    /// 20 rows]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    step: Option<String>,
    #[command(flatten)]
    mu: Mu,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let Args { p, q, lambda, step, mu, rules, accuracy, output } = args;
    let options = accuracy.options();
    let jobs = accuracy.resources.jobs;
    let command =
        BoundaryCommand { p, q, lambda, step, mu: mu.mu, rules: rules.into(), options, jobs };
    let progress = ProgressLine::with_bar(&[(Task::Rows, "rows")]);
    output.deliver(&progress, |paths, monitor| command.answer(paths, monitor))
}
