//! Text as a row of glyphs with estimated widths, for laying out without a font.
//!
//! The estimates are those of a wide sans-serif face, so that real text rarely takes more room.

use unicode_width::UnicodeWidthChar;

use super::Text;
use super::formula::{self, Mark, Medium};
use super::text::{Face, Snippet};

/// How a glyph is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Setting {
    pub slant: Slant,
    /// Its size, and its height above the baseline, in ems.
    pub size: f64,
    pub rise: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slant {
    Upright,
    Italic,
    Bold,
}

pub(super) type Glyph = (char, Setting);

pub(super) fn glyphs(text: &Text) -> Vec<Glyph> {
    let (mut row, plain) = (Vec::new(), Setting { slant: Slant::Upright, size: 1.0, rise: 0.0 });
    for snippet in &text.0 {
        match snippet {
            Snippet::Math(source) => set(&formula::marks(source, Medium::Label), plain, &mut row),
            Snippet::Words(Face::Plain | Face::Code | Face::Quoted, words) => {
                row.extend(words.chars().map(|c| (c, plain)))
            }
            Snippet::Words(_, words) => {
                row.extend(words.chars().map(|c| (c, Setting { slant: Slant::Bold, ..plain })))
            }
        }
    }
    row
}

fn set(marks: &[Mark], setting: Setting, row: &mut Vec<Glyph>) {
    let script = |rise: f64| Setting {
        size: setting.size * 0.75,
        rise: setting.rise + setting.size * rise,
        ..setting
    };
    for mark in marks {
        match mark {
            Mark::Letter(c) => row.push((*c, Setting { slant: Slant::Italic, ..setting })),
            Mark::Infix(c) if setting.size < 1.0 || *c == '×' => row.push((*c, setting)),
            Mark::Sub(index) => set(index, script(-0.22), row),
            Mark::Sup(exponent) => set(exponent, script(0.4), row),
            _ => {
                row.extend(formula::spell(std::slice::from_ref(mark)).chars().map(|c| (c, setting)))
            }
        }
    }
}

/// In ems.
pub(super) fn advance(&(c, setting): &Glyph) -> f64 {
    let width = match c {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '’' | '|' | '/' | '·' => 0.32,
        'f' | 'r' | 't' | 'I' | '(' | ')' | '[' | ']' | '-' => 0.4,
        'm' | 'w' | 'M' | 'W' => 0.92,
        'A'..='Z' => 0.7,
        '+' | '<' | '=' | '>' | '×' | '←'..='⋿' => 0.84,
        _ => 0.62 * c.width().unwrap_or(0) as f64,
    };
    width * setting.size * if setting.slant == Slant::Bold { 1.12 } else { 1.0 }
}

/// In ems.
pub(super) fn width(text: &Text) -> f64 {
    glyphs(text).iter().map(advance).sum()
}

/// The widest part of it that TeX cannot break, in ems. A long word breaks by itself.
pub(super) fn widest_word(text: &Text) -> f64 {
    const LONG: usize = 27;
    let glyphs = glyphs(text);
    let words: Vec<_> = glyphs.split(|glyph| glyph.0 == ' ').collect();
    let width = |word: &[Glyph]| word.iter().take(LONG).map(advance).sum::<f64>();
    // A sign stays with what stands before it.
    let with_sign = |(at, word): (usize, &&[Glyph])| match words.get(at + 1) {
        Some([sign]) if !sign.0.is_alphanumeric() => width(word) + 0.3 + advance(sign),
        _ => width(word),
    };
    words.iter().enumerate().map(with_sign).fold(0.0, f64::max)
}

/// Breaks glyphs into lines of `room` ems at most, at spaces where there are any.
pub(super) fn lines(mut rest: &[Glyph], room: f64) -> Vec<&[Glyph]> {
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let fitting = fitting(rest, room).max(1);
        let space = || rest[..=fitting].iter().rposition(|glyph| glyph.0 == ' ').map(|at| at + 1);
        let (line, after) =
            rest.split_at(if fitting == rest.len() { fitting } else { space().unwrap_or(fitting) });
        lines.push(line);
        rest = after;
    }
    lines
}

/// How many of the glyphs fit in `room` ems.
pub(super) fn fitting(glyphs: &[Glyph], mut room: f64) -> usize {
    let fits = |glyph: &&Glyph| {
        room -= advance(glyph);
        room >= 0.0
    };
    glyphs.iter().take_while(fits).count()
}
