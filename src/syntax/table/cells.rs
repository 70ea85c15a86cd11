//! Where rows and cells end.
//!
//! This is CSV with one more rule, which a general reader lacks: a quote that is left open ends
//! with its line, and does not swallow the rows below.

use std::ops::Range;

use super::{COLUMNS, ROW_BYTES};
use crate::syntax::{encoding, numeral};

/// Follows each cell of a row that a program has listed. No UTF-8 has this byte.
pub(super) const END_OF_CELL: u8 = 0xff;

/// What stands between cells. A space stands for any run of spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Separator(pub u8);

/// What is wrong with a row as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowFault {
    OpenQuote,
    TooLong,
    /// It stands below a second header, on this line, that orders the columns in another way.
    OtherHeader(u64),
}

/// A row as it stands in the file, for [`super::Layout::parse`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// The line of the file that it starts on, from 1.
    pub number: u64,
    pub(super) bytes: &'a [u8],
    pub(super) fault: Option<RowFault>,
}

/// A row at the start of some bytes.
pub(super) struct RowExtent {
    /// Its length without the line end.
    pub length: usize,
    /// Where the next row starts. For a row that is too long, a place before its end.
    pub next: usize,
    pub lines: u64,
    pub fault: Option<RowFault>,
}

/// Whether more bytes may follow those at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Supply {
    More,
    Ended,
}

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// What follows the mark of a comment: `#`, MATLAB's `%`, or `//`.
pub(super) fn comment(row: &[u8]) -> Option<&[u8]> {
    let marks = row.iter().take_while(|byte| b"#%".contains(byte)).count();
    if marks > 0 { Some(&row[marks..]) } else { row.strip_prefix(b"//") }
}

/// The index of the quote that closes the one at `open`.
fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += bytes[at..].iter().position(|&byte| byte == b'"')?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

impl Separator {
    pub const COMMA: Self = Self(b',');
    pub const SEMICOLON: Self = Self(b';');
    pub const TAB: Self = Self(b'\t');
    pub const SPACES: Self = Self(b' ');
    pub const USUAL: [Self; 4] = [Self::COMMA, Self::SEMICOLON, Self::TAB, Self::SPACES];

    pub fn is(self, byte: u8) -> bool {
        byte == self.0 || (self == Self::SPACES && byte == b'\t')
    }

    /// The first index from `at` that is not padding.
    fn skip_padding(self, bytes: &[u8], at: usize) -> usize {
        at + bytes[at..]
            .iter()
            .take_while(|&&byte| byte == b' ' || (byte == b'\t' && self.0 != b'\t'))
            .count()
    }

    /// Whether a cell can end with the quote at `close`.
    fn ends_cell(self, bytes: &[u8], close: usize) -> bool {
        let after =
            if self == Self::SPACES { close + 1 } else { self.skip_padding(bytes, close + 1) };
        bytes.get(after).is_none_or(|byte| self.is(*byte) || is_line_end(byte))
    }

    /// Whether a quoted cell's later lines are really rows, caught between two stray quotes.
    fn holds_rows(self, quoted: &[u8]) -> bool {
        let is_numeral = |cell: &&[u8]| {
            [b'.', b','].iter().any(|&mark| numeral::short(cell.trim_ascii(), mark).is_some())
        };
        quoted
            .split(is_line_end)
            .skip(1)
            .any(|line| line.split(|&byte| self.is(byte)).filter(is_numeral).count() >= 3)
    }

    /// The first row of `bytes`, unless more are needed to tell. How many are at hand never changes
    /// the answer.
    pub fn cut(self, bytes: &[u8], supply: Supply) -> Option<RowExtent> {
        let window = &bytes[..bytes.len().min(ROW_BYTES + 1)];
        let complete = supply == Supply::Ended || window.len() > ROW_BYTES;
        let first = window
            .iter()
            .position(|byte| is_line_end(byte) || *byte == b'"')
            .unwrap_or(window.len());
        let (length, lines, fault) = if window.get(first) == Some(&b'"') {
            let (length, fault) =
                self.quoted_row(window, if complete { Supply::Ended } else { Supply::More })?;
            let breaks = window[..length]
                .windows(2)
                .filter(|pair| is_line_end(&pair[0]) && *pair != b"\r\n");
            (length, 1 + breaks.count() as u64, fault)
        } else {
            (first, 1, None)
        };
        let next = match bytes[length..] {
            _ if length > ROW_BYTES => {
                return Some(RowExtent {
                    length: 0,
                    next: length,
                    lines: lines - 1,
                    fault: Some(RowFault::TooLong),
                });
            }
            [] | [b'\r'] if supply == Supply::More => return None,
            [] => length,
            [b'\r', b'\n', ..] => length + 2,
            _ => length + 1,
        };
        Some(RowExtent { length, next, lines, fault })
    }

    /// The length of a row that has a quote in it.
    fn quoted_row(self, bytes: &[u8], supply: Supply) -> Option<(usize, Option<RowFault>)> {
        let until = |from: usize, stop: &dyn Fn(&u8) -> bool| {
            from + bytes[from..].iter().take_while(|b| !stop(b)).count()
        };
        let mut at = 0;
        loop {
            at = self.skip_padding(bytes, at);
            if bytes.get(at) == Some(&b'"') {
                let close = closing_quote(bytes, at);
                if supply == Supply::More
                    && close.is_none_or(|close| self.skip_padding(bytes, close + 1) == bytes.len())
                {
                    return None;
                }
                match close {
                    Some(close)
                        if self.ends_cell(bytes, close) && !self.holds_rows(&bytes[at..close]) =>
                    {
                        at = close
                    }
                    // As in `"big" deal`, where the quotes are part of the text.
                    Some(close) if !bytes[at..close].iter().any(is_line_end) => {}
                    _ => return Some((until(at, &is_line_end), Some(RowFault::OpenQuote))),
                }
            }
            at = until(at, &|byte| self.is(*byte) || is_line_end(byte));
            if bytes.get(at).is_none_or(is_line_end) {
                return Some((at, None));
            }
            at += 1;
        }
    }

    /// Whether a row has nothing in its cells, or is the fence of a block of code.
    pub fn is_blank(self, row: &[u8]) -> bool {
        let empty = |c: char| {
            c.is_whitespace() || matches!(c, '"' | '\x1a' | '\u{feff}') || c == char::from(self.0)
        };
        !row.first().is_some_and(u8::is_ascii_alphanumeric)
            && (row.starts_with(b"```") || encoding::narrow(row).chars().all(empty))
    }
}

/// The cells of one row, without their quotes and padding. Reuse it to avoid allocating.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    text: String,
    places: Vec<Range<usize>>,
}

impl Cells {
    /// The cells, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.places.iter().map(|place| &self.text[place.clone()])
    }

    /// A cell, which is empty past the end of the row.
    pub(super) fn get(&self, column: usize) -> &str {
        self.places.get(column).map_or("", |place| &self.text[place.clone()])
    }

    pub(super) fn count(&self) -> usize {
        self.places.len()
    }

    /// The number of cells up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        self.places.iter().rposition(|place| !place.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn resize(&mut self, width: usize) {
        self.places.resize(width, 0..0);
    }

    pub(super) fn replace(&mut self, column: usize, cell: &str) {
        self.places[column] = self.text.len()..self.text.len() + cell.len();
        self.text.push_str(cell);
    }

    /// Turns a cell's decimal comma into a point, if it is a short numeral.
    pub(super) fn use_point(&mut self, column: usize) {
        let cell = self.get(column);
        if let Some(comma) = cell.bytes().position(|byte| byte == b',')
            && numeral::short(cell.trim_start_matches('-').as_bytes(), b',').is_some()
        {
            let at = self.places[column].start + comma;
            self.text.replace_range(at..=at, ".");
        }
    }

    /// Takes the cells of a row that a program has listed.
    pub(super) fn take_listed(&mut self, row: &[u8]) {
        self.text.clear();
        self.places.clear();
        for cell in row.split_inclusive(|&byte| byte == END_OF_CELL) {
            let start = self.text.len();
            self.text.push_str(&String::from_utf8_lossy(&cell[..cell.len() - 1]));
            self.places.push(start..self.text.len());
        }
    }

    /// Takes the cells of `row`, up to one past the limit.
    pub(super) fn split(&mut self, row: &[u8], separator: Separator) {
        self.text.clear();
        self.places.clear();
        // Each row finds its own encoding, since the first byte that is not ASCII can come at any
        // point.
        let row = encoding::narrow(row);
        let row = if separator == Separator::SPACES { row.trim() } else { &row };
        self.text.push_str(row);
        let (bytes, mut at) = (row.as_bytes(), 0);
        while at <= bytes.len() && self.places.len() <= COLUMNS {
            let start = separator.skip_padding(bytes, at);
            let opened =
                (bytes.get(start) == Some(&b'"')).then(|| closing_quote(bytes, start)).flatten();
            let close = opened.filter(|&close| separator.ends_cell(bytes, close));
            let from = close.unwrap_or(start);
            let end = from + bytes[from..].iter().take_while(|&&byte| !separator.is(byte)).count();
            self.places.push(match close {
                Some(close) => {
                    let copy = self.text.len();
                    self.text.extend(
                        row[start + 1..close]
                            .trim_ascii()
                            .split_inclusive("\"\"")
                            .map(|part| part.strip_suffix('"').unwrap_or(part)),
                    );
                    copy..self.text.len()
                }
                None => start..start + bytes[start..end].trim_ascii_end().len(),
            });
            at = end + 1;
        }
    }
}
