//! `ineko certify`.

use super::arguments::{Accuracy, GameArgs, unanswered};
use super::output::Output;
use super::{Outcome, Status};
use crate::certificate::point::{FixedPoints, PointClaim};
use crate::certificate::{self, Content, Sign};
use crate::search;

/// Who wins one game, on which turn, and where the fixed points lie
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko certify 3 2 1.2
  ineko certify 1 2 '1/sqrt(2)'                  an exact tie
  ineko certify 1 2 'L + 1e-30' --digits 40      just above the threshold L = 2^(p/q - 1)
  ineko certify 3 2 1.2 -o result.json -o plot.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    let options = args.accuracy.options();
    let game = args.game.read(options.effort())?;
    let plan = args.output.plan("certify", &[], &[])?;
    let answer = search::point(&game, &options).map_err(unanswered(options.effort()))?;
    plan.deliver_answer(&answer.verified, &answer.open)?;
    Ok(match &answer.verified.certificate().content {
        Content::Point(point) => status(&point.claim),
        _ => Status::Undecided,
    })
}

/// A last turn that is only bracketed counts as decided.
pub fn status(claim: &PointClaim) -> Status {
    let open = [&claim.optimal, &claim.greedy].iter().any(|ending| {
        ending.outcome == certificate::Outcome::Undecided || ending.ends_at == certificate::EndsAt::Undecided
    }) || [claim.signs.ends, claim.signs.middle].contains(&Sign::Undecided)
        || claim.fixed_points == FixedPoints::Undecided;
    if open { Status::Undecided } else { Status::Decided }
}
