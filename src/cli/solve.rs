//! `ineko solve`.

use clap::value_parser;

use super::arguments::{NoRules, SearchArgs};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::solve::SolveCommand;
use crate::commands::{Error, Status, Task};
use crate::limits::{EDGE_DIGITS, MAP_DEPTH};

/// Where a claim holds, in a range of one variable or a window of two
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko solve 'x^2 <= 2^x' --for x=0..5
  ineko solve 'p = 3, q = 2 => optimal.end = 8' --for lambda=1.5..2
  ineko solve 'q = 2*p, L <= lambda <= 1 => phi(lambda) >= 2*lambda' --for p=3..10 --digits 4
  ineko solve 'q = 2 => optimal = greedy' --for p=1..4 --for lambda=0.5..2 -o region.svg

Exit status: 0 answered, also if the claim fails somewhere; 2 bad input; 3 with one variable, if an
undecided piece is wider than --digits allows.")]
pub struct Args {
    /// 'HYPOTHESIS, HYPOTHESIS, … => CONCLUSION', as for prove. Its other variables take all their
    /// values
    #[arg(allow_hyphen_values = true)]
    claim: String,
    /// A variable of the claim and its range of exact numbers. Give it once or twice
    #[arg(long = "for", value_name = "X=A..B")]
    ranges: Vec<String>,
    /// With one variable: significant digits of each edge [default: 12]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(EDGE_DIGITS)))]
    digits: Option<u32>,
    /// With two variables: how often each range is halved [default: as often as takes a few
    /// seconds, from 5 to 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u8).range(..=i64::from(MAP_DEPTH)))]
    depth: Option<u8>,
    /// A name for an expression, or a function such as 'g(s) = s^p'. It is written out before
    /// anything is proved. Repeatable
    #[arg(long, value_name = "NAME = EXPR")]
    define: Vec<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    rules: NoRules,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    args.rules.refuse_for_claims("solve")?;
    let Args { claim, ranges, digits, depth, define, search, output, .. } = args;
    let SearchArgs { budget, resources } = search;
    let (max_bits, jobs) = (resources.options().max_bits, resources.jobs);
    let command = SolveCommand { claim, ranges, define, digits, depth, budget, max_bits, jobs };
    let progress = ProgressLine::with_bar(&[(Task::Searching, "searching")]);
    output.deliver(&progress, |paths, monitor| command.answer(paths, monitor))
}
