//! The report on a `game` certificate.

use super::document::{Report, text};
use super::phrases::Scale;
use super::sheet::{Sheet, ends};
use crate::certificate::game::Played;
use crate::kernel::Work;

pub(super) fn report(game: &Played, work: &Work) -> Report {
    let rules = game.query.game();
    let scale = Scale::new(&rules, work);
    let mut report = Report::new(text!("A game with {}", scale.echo()), scale.derived());
    report.proposition("Outcome", game.claim.outcome.as_str(), []);
    report
}

pub(super) fn sheet(game: &Played) -> Sheet {
    let row = |(bracket, turn): (_, u64)| [&[turn.to_string()][..], &ends(bracket)].concat();
    Sheet { header: vec!["turn", "move_lo", "move_hi"], rows: game.claim.moves.iter().zip(1..).map(row).collect() }
}
