//! `ineko orbit`.

use super::arguments::{Accuracy, GAME_NAMES, GameArgs, misread, unanswered, validate};
use super::output::Output;
use super::{Fault, Outcome, Status};
use crate::certificate::Game;
use crate::certificate::orbit::OrbitQuery;
use crate::exact::Name;
use crate::{limits, search, syntax};

/// Enclose the greedy recurrence step by step, and certify its fate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko orbit 1 2 0.9
  ineko orbit 4 2 1.7 --start lambda             the paper's start
  ineko orbit 3 2 1.2 --start 0.5 --steps 40 -o orbit.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The first term. It may use p, q, r, L and lambda. The default is Alice's greedy move
    #[arg(long, value_name = "S", default_value = "lambda^(1/p)", allow_hyphen_values = true)]
    start: String,
    /// How many terms to enclose
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=i64::from(limits::STEPS)))]
    steps: u32,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    let options = args.accuracy.options();
    let Game { p, q, lambda, mu } = args.game.read(options.effort())?;
    let start = syntax::number(&args.start, &GAME_NAMES).map_err(misread("--start"))?;
    validate(&[(Name::P, &p), (Name::Q, &q), (Name::Lambda, &lambda), (Name::Start, &start)], options.effort())?;
    if u64::from(args.steps) * u64::from(options.digits) > limits::TOTAL_DIGITS {
        return Err(Fault::input(format!("--steps times --digits is past the limit of {}", limits::TOTAL_DIGITS)));
    }
    let plan = args.output.plan("orbit", &[], &[])?;
    let query = OrbitQuery { p, q, lambda, mu, start };
    let answer = search::orbit(&query, args.steps, &options).map_err(unanswered(options.effort()))?;
    plan.deliver_answer(&answer.verified, &answer.open)?;
    Ok(if answer.open.is_empty() { Status::Decided } else { Status::Undecided })
}
