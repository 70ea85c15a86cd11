//! `ineko certify`.

use super::arguments::{Accuracy, GameArgs};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::certify::CertifyCommand;
use crate::commands::{Error, Status};

/// Who wins one game, on which turn, and where the fixed points lie
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko certify 3 2 1.2
  ineko certify --p 3 --q 2 --lambda 1.2         the same
  ineko certify 1 2 '1/sqrt(2)'                  an exact tie
  ineko certify 1 2 'L + 1e-30' --digits 40      just above the threshold L = 2^(p/q - 1)
  ineko certify 1 2 0.23 --alpha 2 --beta 2      the caps λn² and n²
  ineko certify 3 2 1.2 -o result.json -o plot.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let command = CertifyCommand { game: args.game.into(), options: args.accuracy.options() };
    args.output
        .deliver(&ProgressLine::without_bar(), |paths, monitor| command.answer(paths, monitor))
}
