//! The report on a `game` certificate.

use super::document::Report;
use super::sheet::Sheet;
use crate::certificate::game::Played;
use crate::kernel::Work;

pub(super) fn report(game: &Played, _: &Work) -> Report {
    match game.query {}
}

pub(super) fn sheet(game: &Played) -> Sheet {
    match game.query {}
}
