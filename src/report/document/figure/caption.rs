//! A figure's caption, which is put together from its parts and so speaks only of what is shown.

use super::super::lettering::{self, Glyph};
use super::drawing::{Anchor, Drawing, FONT, GlyphRow};
use super::{Colour, Figure, Text};
use crate::report::document::text;

/// A caption inside a file is cut short after this many lines.
const LINES: usize = 40;

impl Figure {
    /// Brings the caption up to date: the opening, a sentence on each panel, and the caveats.
    pub(super) fn recaptioned(mut self) -> Self {
        let mut sentences = vec![self.opening.clone()];
        for (index, panel) in self.panels.iter().enumerate() {
            sentences.push(match (self.panels.len(), self.across) {
                _ if panel.caption.is_empty() => continue,
                (2, 2) => text!("{}: {}", ["Left", "Right"][index], &panel.caption),
                (2, _) => text!("{}: {}", ["Top", "Bottom"][index], &panel.caption),
                _ => panel.caption.clone().capitalized(),
            });
        }
        sentences.push(self.caveats());
        self.caption = Text::sentences(sentences);
        self
    }

    /// Its own caveat, and the notes of its layers.
    pub(in super::super) fn caveats(&self) -> Text {
        let mut sentences = vec![self.caveat.clone()];
        let layers = self.panels.iter().flat_map(|panel| &panel.layers);
        let (refuted, own): (Vec<_>, Vec<_>) = layers.partition(|layer| layer.is_refuted);
        for layer in own.into_iter().chain(refuted) {
            if !sentences.contains(&layer.note) {
                sentences.push(layer.note.clone());
            }
        }
        Text::sentences(sentences)
    }

    /// The drawing for a file of its own, with the caption underneath unless the figure is bare.
    pub(super) fn draw_alone(&self) -> Drawing {
        const MARGIN: f64 = 8.0;
        const SIZE: f64 = FONT - 1.0;
        let mut drawing = self.draw();
        if self.is_bare {
            return drawing;
        }
        let glyphs = lettering::glyphs(&self.caption);
        let lines = lettering::lines(&glyphs, (drawing.size[0] - 2.0 * MARGIN) / SIZE);
        let mut lines: Vec<Vec<Glyph>> = lines.into_iter().map(Vec::from).collect();
        if lines.len() > LINES {
            lines.truncate(LINES);
            lines.push(lettering::glyphs(&"…".into()));
        }
        for glyphs in lines {
            drawing.size[1] += 1.45 * SIZE;
            drawing.footer.push(GlyphRow {
                glyphs,
                size: SIZE,
                at: [MARGIN, drawing.size[1]],
                anchor: Anchor::Start,
                colour: Colour::Ink.ink(),
            });
        }
        drawing.size[1] += 6.0;
        drawing
    }
}
