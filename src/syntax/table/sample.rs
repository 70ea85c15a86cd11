//! The rows at the start of a table, from which its layout is found.

use std::borrow::Cow;
use std::fmt::Display;

use super::cells::{Cells, Row, Separator, Supply, comment};
use super::heading::parameter;
use super::layout::IN_LAMBDA;
use super::marks::ungrouped;
use crate::syntax::{encoding, number, numeral};

/// A place in the sample.
#[derive(Clone, Copy)]
pub(super) struct SamplePlace {
    pub byte: usize,
    pub line: u64,
}

/// A row of the sample that is not blank.
pub(super) struct SampleLine<'a> {
    pub row: Row<'a>,
    pub start: SamplePlace,
    pub next: SamplePlace,
    /// Without the mark of a comment.
    pub cells: Cells,
}

impl SampleLine<'_> {
    /// How many of its cells are numbers, up to three.
    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| is_number(cell)).take(3).count()
    }

    pub fn is_comment(&self) -> bool {
        comment(self.row.bytes).is_some()
    }

    pub fn is_data(&self) -> bool {
        !self.is_comment() && self.numbers() == 3
    }

    /// How many of p, q and λ it names.
    pub fn parameters(&self) -> usize {
        (0..3)
            .filter(|&wanted| self.cells.iter().any(|cell| parameter(cell) == Some(wanted)))
            .count()
    }

    pub fn text(&self) -> Cow<'_, str> {
        encoding::narrow(self.row.bytes)
    }

    /// A message about this line.
    pub fn message(&self, text: impl Display) -> String {
        format!("row {}: {text}", self.row.number)
    }
}

pub(super) fn lines(
    sample: &[u8],
    supply: Supply,
    separator: Separator,
    mut at: SamplePlace,
) -> impl Iterator<Item = SampleLine<'_>> {
    let all = std::iter::from_fn(move || {
        let (start, rest) = (at, &sample[at.byte..]);
        // A quote that the sample does not close must not hide the rest of it.
        let whole_lines = || separator.cut(rest, Supply::Ended).filter(|cut| cut.next < rest.len());
        let cut = separator.cut(rest, supply).or_else(whole_lines).filter(|_| !rest.is_empty())?;
        at = SamplePlace { byte: at.byte + cut.next, line: at.line + cut.lines };
        Some((Row { number: start.line, bytes: &rest[..cut.length], fault: cut.fault }, start, at))
    });
    all.filter(move |(row, ..)| !separator.is_blank(row.bytes)).map(move |(row, start, next)| {
        let mut cells = Cells::default();
        cells.split(comment(row.bytes).unwrap_or(row.bytes), separator);
        SampleLine { row, start, next, cells }
    })
}

/// Whether a cell is a number in some table. A lone name such as `p` or `e` is more likely a
/// heading.
pub(super) fn is_number(cell: &str) -> bool {
    let numeral = |mark| numeral::short(cell.as_bytes(), mark).is_some();
    let arithmetic =
        || cell.len() > 1 && parameter(cell).is_none() && number(cell, IN_LAMBDA).is_ok();
    !cell.ends_with(',')
        && (numeral(b'.') || numeral(b',') || ungrouped(cell).is_some() || arithmetic())
}
