//! The letters of PDF and PNG files. The font is part of the program, so no file depends on the
//! fonts of a machine.

#![expect(clippy::disallowed_types, reason = "skrifa gives singles")]

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::super::lettering::{self, Slant};
use super::drawing::{Anchor, GlyphRow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Typeface {
    Upright,
    Oblique,
}

/// A font's lengths are asked for in thousandths of an em, as a PDF has them.
pub(super) const EM: f32 = 1000.0;

impl Typeface {
    pub const ALL: [Self; 2] = [Self::Upright, Self::Oblique];

    pub fn name(self) -> &'static str {
        match self {
            Self::Upright => "DejaVuSansCondensed",
            Self::Oblique => "DejaVuSansCondensed-Oblique",
        }
    }

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Upright => dejavu::sans_condensed::regular(),
            Self::Oblique => dejavu::sans_condensed::oblique(),
        }
    }

    pub fn font(self) -> FontRef<'static> {
        FontRef::new(self.file()).expect("the program's own font is well formed")
    }

    fn letter(self, character: char) -> Option<FontLetter> {
        let font = self.font();
        let id = font.charmap().map(character)?;
        let width = font.glyph_metrics(Size::new(EM), LocationRef::default()).advance_width(id)?;
        Some(FontLetter { face: self, id, character, width })
    }
}

/// A character as a font has it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FontLetter {
    pub face: Typeface,
    pub id: GlyphId,
    pub character: char,
    pub width: f32,
}

impl FontLetter {
    fn new(character: char, slant: Slant) -> Self {
        let face = if slant == Slant::Italic { Typeface::Oblique } else { Typeface::Upright };
        (face.letter(character))
            .or_else(|| Typeface::Upright.letter(character))
            .or_else(|| Typeface::Upright.letter(char::REPLACEMENT_CHARACTER))
            .expect("the font has the replacement character")
    }
}

impl GlyphRow {
    /// Each letter, with the matrix that takes its em square, in which y runs up, to the sheet.
    pub fn typeset(&self) -> Vec<(FontLetter, [f32; 6])> {
        let (mut pen, mut letters) = (0.0, Vec::new());
        for &(character, setting) in &self.glyphs {
            let letter = FontLetter::new(character, setting.slant);
            letters.push((letter, setting, pen));
            pen += setting.size * f64::from(letter.width / EM);
        }
        // A row never takes more room than the layout gave it.
        let room: f64 = self.glyphs.iter().map(lettering::advance).sum();
        let squeeze = if pen > room { room / pen } else { 1.0 };
        let (share_before, along, up) = match self.anchor {
            Anchor::Start => (0.0, [1.0, 0.0], [0.0, -1.0]),
            Anchor::Middle => (0.5, [1.0, 0.0], [0.0, -1.0]),
            Anchor::End => (1.0, [1.0, 0.0], [0.0, -1.0]),
            Anchor::Upward => (0.5, [0.0, -1.0], [-1.0, 0.0]),
        };
        let (along, up) = (along.map(|x| x * self.size * squeeze), up.map(|x| x * self.size));
        let placed = letters.into_iter().map(|(letter, setting, start)| {
            let ahead = start - share_before * pen;
            let [x, y] = [0, 1].map(|i| self.at[i] + ahead * along[i] + setting.rise * up[i]);
            let [a, b, c, d] = [along[0], along[1], up[0], up[1]].map(|x| x * setting.size);
            (letter, [a, b, c, d, x, y].map(|entry| entry as f32))
        });
        placed.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::formula::GREEK;
    use super::*;

    #[test]
    fn the_font_has_every_sign_that_a_report_writes() {
        let signs = "−×·≤≥≠≈⇒⇔→∈∉∞√∛…′’“”–₀₁₂₃₄₅₆₇₈₉₊₋";
        for character in (' '..='~').chain(signs.chars()).chain(GREEK.map(|letter| letter.1)) {
            for slant in [Slant::Upright, Slant::Italic] {
                assert_eq!(FontLetter::new(character, slant).character, character);
            }
        }
        assert_eq!(FontLetter::new('λ', Slant::Italic).face, Typeface::Oblique);
        assert_eq!(FontLetter::new('漢', Slant::Italic).character, '\u{fffd}');
    }
}
