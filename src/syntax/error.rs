//! Errors that name a cause and point at a place. The user's text in them is safe to print.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// Characters shown on each side of the place.
const WINDOW: usize = 36;
/// Characters shown of a line to type.
const LINE: usize = 240;

pub(super) type Result<T> = std::result::Result<T, SyntaxError>;

/// Why a typed text has no reading, or more than one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: String,
    column: usize,
    before: String,
    place: String,
    after: String,
    repairs: Vec<String>,
}

impl SyntaxError {
    /// An error at the bytes `place` of `text`.
    pub(super) fn new(text: &str, place: Range<usize>, cause: impl AsRef<str>) -> Self {
        let (before, rest) = text.split_at(place.start);
        let count = before.chars().count();
        let before = match before.char_indices().nth(count.saturating_sub(WINDOW)) {
            Some((cut @ 1.., _)) => format!("…{}", harmless(&before[cut..])),
            _ => harmless(before),
        };
        let shown = rest.char_indices().nth(WINDOW).map_or(rest.len(), |(cut, _)| cut);
        let (place, after) = rest[..shown].split_at(place.len().min(shown));
        let after = harmless(after) + if shown < rest.len() { "…" } else { "" };
        let cause = harmless(cause.as_ref());
        let (column, place) = (count + 1, harmless(place));
        Self(Box::new(Details { cause, column, before, place, after, repairs: Vec::new() }))
    }

    /// The same error, with whole texts that may have been meant.
    pub(super) fn offering(mut self, repairs: impl IntoIterator<Item = String>) -> Self {
        self.0.repairs.extend(repairs);
        self
    }

    /// The whole texts that may have been meant. They have not been read, and are not harmless.
    pub fn repairs(&self) -> &[String] {
        &self.0.repairs
    }

    /// The message without its column.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The place, in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// Two indented lines: the input, and carets under the place.
    pub fn excerpt(&self) -> String {
        let Details { before, place, after, .. } = &*self.0;
        format!(
            "  {before}{place}{after}\n  {}{}",
            " ".repeat(before.width()),
            "^".repeat(place.width().max(1))
        )
    }

    /// The message and the excerpt, with no final newline.
    pub fn pointed(&self) -> String {
        format!("{self}\n{}", self.excerpt())
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (column {})", self.cause(), self.column())
    }
}

impl std::error::Error for SyntaxError {}

/// The text on one line, without the characters that steer a terminal or reorder what it shows.
pub fn harmless(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            '\u{fffd}'
        }
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// A piece of the user's text, short and harmless, in backticks.
pub(super) fn quoted(text: impl fmt::Display) -> String {
    quoted_within(&text.to_string(), WINDOW)
}

/// The same for a line that the user may want to copy whole.
pub(super) fn quoted_line(text: impl fmt::Display) -> String {
    quoted_within(&text.to_string(), LINE)
}

fn quoted_within(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("`{}…`", harmless(&text[..cut])),
        None => format!("`{}`", harmless(text)),
    }
}

/// The cause for a text with two readings.
pub(super) fn ambiguous(text: &str, first: impl fmt::Display, second: impl fmt::Display) -> String {
    format!("{} is ambiguous: write {} or {}", quoted(text), quoted(first), quoted(second))
}
