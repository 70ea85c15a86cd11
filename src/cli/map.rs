//! `ineko map`.

use clap::value_parser;

use super::arguments::{Mu, Resources};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::map::{DEFAULT_DEPTH, MapCommand};
use crate::commands::reading::RulesText;
use crate::commands::{Error, Status, Task};
use crate::limits::MAP_DEPTH;

/// The phase diagram over two parameters, as certified boxes
#[derive(clap::Args)]
#[command(after_help = "\
Two of --p, --q and --lambda are ranges and the third is one value. What is left out is \
chosen to show
the thresholds: with no flags, --p 0.2..4 --q 2 --lambda 0.4..2.4.
For general games, --alpha and --beta may be among the two ranges.

Examples:
  ineko map -o map.svg
  ineko map --r 0.1..3 --panel optimal --bare -o map.pdf
  ineko map --p 2.5..3.5 --q 2 --lambda 0.9..1.6 --depth 12
  ineko map --p 1..4 --q 1..4 --lambda 'sqrt(2)' -o map.json
  ineko map --p 1 --q 2 --beta 0..3 -o map.svg")]
pub struct Args {
    /// Alice's exponent: a range A..B of exact numbers, or one value
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    p: Option<String>,
    /// Bazza's exponent, likewise
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    q: Option<String>,
    /// The ratio p/q, likewise, in place of --p and --q. The map is then certified for q = 1
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    r: Option<String>,
    /// Alice's budget for each turn, likewise
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    lambda: Option<String>,
    /// Alice's cap on turn n is λn^α: this is α ≥ 0, a range or one value
    #[arg(long, value_name = "A..B", default_value = "1", allow_hyphen_values = true)]
    alpha: String,
    /// Bazza's cap on turn n is μn^β: this is β ≥ 0, likewise
    #[arg(long, value_name = "A..B", default_value = "1", allow_hyphen_values = true)]
    beta: String,
    /// Who has turn 1
    #[arg(long, value_name = "alice|bazza", default_value = "alice")]
    first: String,
    /// How often each range is halved. One level more leaves about half as much undecided [default:
    /// 10, or 8 for general games]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u8).range(..=i64::from(MAP_DEPTH)))]
    depth: Option<u8>,
    #[command(flatten)]
    mu: Mu,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let Args { p, q, r, lambda, alpha, beta, first, depth, mu, resources, output } = args;
    let options = resources.options();
    let rules = RulesText { alpha, beta, first };
    let may_take_long = depth > Some(DEFAULT_DEPTH) || rules != RulesText::default();
    let command = MapCommand {
        p,
        q,
        r,
        lambda,
        mu: mu.mu,
        rules,
        options,
        jobs: resources.jobs,
        ..MapCommand::at_depth(depth)
    };
    let progress = if may_take_long {
        ProgressLine::with_bar(&[(Task::Paving, "paving"), (Task::Checking, "checking")])
    } else {
        ProgressLine::without_bar()
    };
    output.deliver(&progress, |paths, monitor| command.answer(paths, monitor))
}
