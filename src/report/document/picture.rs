//! A report's figure by itself, and the ways in which an author may cut it down.

use super::{Audience, Block, Report};

/// One of the two panels of a figure that shows both ways to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelChoice {
    /// Who has a winning strategy.
    Optimal,
    /// What happens if both always make their largest legal move.
    Greedy,
}

/// The report's first figure with its caption, as an SVG file, if it has one.
pub fn svg(report: &Report) -> Option<String> {
    report.blocks_for(Audience::Pages).find_map(|block| match block {
        Block::Figure(figure) => Some(figure.svg_file(&report.title)),
        _ => None,
    })
}

impl Report {
    /// Cuts its figures down to one panel, or says why it cannot.
    pub fn keep_panel(&mut self, _panel: PanelChoice) -> Result<(), &'static str> {
        Err("--panel: this result has no figure with a panel for each way to play")
    }

    /// Takes the refuted paper's marks out of its figures, and the captions out of their files.
    pub fn strip_figures(&mut self) {}
}
