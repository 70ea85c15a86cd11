//! `ineko eval`.

use super::arguments::{Accuracy, NoRules};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::eval::EvalCommand;
use crate::commands::{Error, Status};

/// A bracket of any expression, and the fraction that it equals if one is found
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko eval '(s_minus/s_plus)^(p - q)' --p 3 --q 2 --lambda 1.2
  ineko eval L --p 3 --q 2 --digits 1000
  ineko eval 's_plus(1.1) - s_minus(1.1)' --p 3 --q 2
  ineko eval 'greedy.end/optimal.end' --p 1 --q 2 --lambda 1.01
  ineko eval 'g(1/2)' --define 'g(s) = phi(s) - 2*lambda' --p 4 --q 2 --lambda 1.2 -o value.json")]
pub struct Args {
    /// Whatever may stand on one side of a comparison in a claim. Give the parameters on which it
    /// depends
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Alice's exponent: an exact number, such as 3, 0.25, 1/3 or 'sqrt(2)'
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    p: Option<String>,
    /// Bazza's exponent
    #[arg(long, value_name = "Q", allow_hyphen_values = true)]
    q: Option<String>,
    /// Alice's budget for each turn. It may use p, q, r = p/q and L = 2^(r-1)
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    lambda: Option<String>,
    /// Bazza's budget for each turn, and the value of mu. Fixed points and the limit are in the
    /// scale that it sets [default: the game has μ = 1]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    mu: Option<String>,
    /// A name for an expression, or a function such as 'g(s) = s^p'. It is written out first.
    /// Repeatable
    #[arg(long, value_name = "NAME = EXPR")]
    define: Vec<String>,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    rules: NoRules,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    args.rules.refuse("eval", |hypotheses| {
        format!(
            "Its names belong to the original game. For a general one use `ineko certify`, \
             `ineko orbit` or `ineko boundary`, or `ineko prove` with `{hypotheses}` \
             among the hypotheses"
        )
    })?;
    let Args { expression, p, q, lambda, mu, define, accuracy, output, .. } = args;
    let (options, jobs) = (accuracy.options(), accuracy.resources.jobs);
    let command = EvalCommand { expression, p, q, lambda, mu, define, options, jobs };
    output.deliver(&ProgressLine::without_bar(), |paths, monitor| command.answer(paths, monitor))
}
