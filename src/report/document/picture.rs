//! A report's figure by itself, and the ways in which an author may cut it down.

use super::{Audience, Block, Figure, PanelChoice, Report};

/// The report's first figure as an SVG file, if it has one.
pub fn svg(report: &Report) -> Option<String> {
    Some(report.first_figure()?.svg_file(&report.title))
}

impl Report {
    /// Its first figure as a PDF file, if it has one.
    pub fn pdf(&self) -> Option<Vec<u8>> {
        Some(self.first_figure()?.pdf_file(&self.title))
    }

    /// Its first figure as a PNG file, if it has one.
    pub fn png(&self) -> Option<Vec<u8>> {
        Some(self.first_figure()?.png_file())
    }

    /// Cuts its figures down to one panel, or says why it cannot.
    pub fn keep_panel(&mut self, panel: PanelChoice) -> Result<(), &'static str> {
        let mut outcome =
            Err("--panel: this result has no figure with a panel for each way to play");
        for figure in self.figures_mut() {
            if let Some(part) = figure.only(panel) {
                (*figure, outcome) = (part, Ok(()));
            }
        }
        outcome
    }

    /// Takes the refuted paper's marks out of its figures, and the captions out of their files.
    pub fn strip_figures(&mut self) {
        self.figures_mut().for_each(|figure| *figure = figure.bare());
    }

    fn first_figure(&self) -> Option<&Figure> {
        self.blocks_for(Audience::Pages).find_map(|block| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }

    fn figures_mut(&mut self) -> impl Iterator<Item = &mut Figure> {
        self.blocks.iter_mut().filter_map(|(block, _)| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }
}
