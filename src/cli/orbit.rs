//! `ineko orbit`.

use super::arguments::{Accuracy, GameArgs};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::orbit::{DEFAULT_START, DEFAULT_STEPS, OrbitCommand};
use crate::commands::{Error, Status};
use crate::limits;

/// Enclose the greedy recurrence step by step, and certify its fate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko orbit 1 2 0.9
  ineko orbit 4 2 1.7 --start lambda             the paper's start
  ineko orbit 1 2 0.3 --alpha 2 --beta 2         the rooms of a general game
  ineko orbit 3 2 1.2 --start 0.5 --steps 40 -o orbit.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The first term. It may use p, q, r, L and lambda. Not for a general game [default:
    /// lambda^(1/p), Alice's greedy move]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    start: Option<String>,
    /// How many terms to enclose, or in a general game the rooms of how many turns
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(limits::STEPS)))]
    steps: u32,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let Args { game, start, steps, accuracy, output } = args;
    let is_start_given = start.is_some();
    let start = start.unwrap_or(DEFAULT_START.into());
    let command = OrbitCommand {
        game: game.into(),
        start,
        is_start_given,
        steps,
        options: accuracy.options(),
    };
    output.deliver(&ProgressLine::without_bar(), |paths, monitor| command.answer(paths, monitor))
}
