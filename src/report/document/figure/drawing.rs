//! What a figure is laid out into: paths, discs and captions, in points from the top left corner.

use super::super::colour::Rgb;
use super::super::lettering::{self, Glyph};
use super::{Pen, Text, Xy};

/// The size of ordinary letters.
pub(super) const FONT: f64 = 8.0;

/// Every coordinate is finite and on the sheet. Later items cover earlier ones.
pub(super) struct Drawing {
    pub size: Xy,
    pub items: Vec<Item>,
    /// The lines of the caption, if it is on the sheet.
    pub footer: Vec<GlyphRow>,
}

pub(super) enum Item {
    /// Open paths.
    Stroke(Vec<Vec<Xy>>, Rgb, Nib),
    /// Closed paths, filled together by the even-odd rule and edged with [`BLEED`].
    Fill(Vec<Vec<Xy>>, Rgb),
    /// Centres and a radius.
    Discs(Vec<Xy>, f64, Rgb),
    Label(Label),
    /// Names the items that follow, for one who edits the source. It is not drawn.
    Heading(Text),
}

/// A very short stroke with round ends is a disc.
pub(super) fn discs_as_strokes(centres: &[Xy], radius: f64, colour: Rgb) -> Item {
    let dots = centres.iter().map(|&[x, y]| vec![[x - 0.01, y], [x + 0.01, y]]);
    Item::Stroke(dots.collect(), colour, Nib { width: 2.0 * radius, dashes: None })
}

/// For a fill's edge. It hides the pale seam that smoothing leaves between neighbours.
pub(super) const BLEED: Nib = Nib { width: 0.25, dashes: None };

#[derive(Clone, Copy)]
pub(super) struct Nib {
    pub width: f64,
    /// Lengths on and off.
    pub dashes: Option<[f64; 2]>,
}

impl Nib {
    pub const FINE: Self = Self { width: 0.4, dashes: None };
}

impl From<Pen> for Nib {
    fn from(pen: Pen) -> Self {
        match pen {
            Pen::Solid => Self { width: 1.1, dashes: None },
            Pen::Thin => Self { width: 0.65, dashes: None },
            Pen::Dashed => Self { width: 0.8, dashes: Some([3.5, 2.8]) },
            Pen::Dotted => Self { width: 1.0, dashes: Some([0.1, 2.2]) },
        }
    }
}

/// One line of text.
pub(super) struct Label {
    pub text: Text,
    pub size: f64,
    /// A point of its baseline.
    pub at: Xy,
    pub anchor: Anchor,
    pub colour: Rgb,
}

/// A line of text, broken into glyphs.
pub(super) struct GlyphRow {
    pub glyphs: Vec<Glyph>,
    pub size: f64,
    pub at: Xy,
    pub anchor: Anchor,
    pub colour: Rgb,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and read from the bottom up.
    Upward,
}

impl Label {
    /// Text made to fit `room`: a little smaller, and past that cut short.
    pub fn fitted(text: &Text, size: f64, room: f64) -> Self {
        let (wanted, least) = (room / lettering::width(text).max(1.0), 0.72 * size);
        let mut text = text.clone();
        if wanted < least {
            let plain = lettering::glyphs(&text.to_string().into());
            let kept = &plain[..lettering::fitting(&plain, room / least - 1.0)];
            text = kept.iter().map(|glyph| glyph.0).chain(['…']).collect::<String>().into();
        }
        let colour = super::Colour::Ink.ink();
        Self { text, size: wanted.clamp(least, size), at: [0.0; 2], anchor: Anchor::Start, colour }
    }

    pub fn width(&self) -> f64 {
        self.size * lettering::width(&self.text)
    }

    pub fn row(&self) -> GlyphRow {
        let Self { size, at, anchor, colour, .. } = *self;
        GlyphRow { glyphs: lettering::glyphs(&self.text), size, at, anchor, colour }
    }

    pub fn placed(self, at: Xy, anchor: Anchor) -> Item {
        Item::Label(Self { at, anchor, ..self })
    }
}

/// A length, to a hundredth of a point.
pub(super) fn short(length: f64) -> f64 {
    // Adding 0 turns −0 into 0.
    (length * 100.0).round() / 100.0 + 0.0
}
