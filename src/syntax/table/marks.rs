//! Decimal points, decimal commas and marks between thousands.
//!
//! One mark before exactly three digits has two readings. The other numerals of the table settle
//! which is meant.

use std::ops::BitOr;

use super::cells::Separator;
use crate::syntax::error::ambiguous;
use crate::syntax::numeral;

/// The decimal marks that some numerals show beyond doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    Neither,
    Point,
    Comma,
    Both,
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        match (self, other) {
            (Self::Neither, marks) | (marks, Self::Neither) => marks,
            _ if self == other => self,
            _ => Self::Both,
        }
    }
}

impl Marks {
    /// `0,9`, `2.048,00` and `1.000.000` show a decimal comma. `2.048`, `2,048` and text show
    /// nothing.
    pub fn of(cell: &str) -> Self {
        let cell = unsigned(cell);
        let is_numeral = cell.contains(|c: char| c.is_ascii_digit())
            && cell.chars().all(|c| c.is_ascii_digit() || "eE+-%".contains(c) || is_mark(c));
        if !is_numeral || may_be_grouped(cell, b'.') || may_be_grouped(cell, b',') {
            return Self::Neither;
        }
        // Only the mark between thousands can be repeated, and it comes before the decimal mark.
        match (cell.matches('.').count(), cell.matches(',').count()) {
            (0, 0) => Self::Neither,
            (1, 0) => Self::Point,
            (0, 1) => Self::Comma,
            _ if ungrouped(cell).is_none() => Self::Neither,
            (0, _) => Self::Point,
            (_, 0) => Self::Comma,
            _ if cell.rfind('.') > cell.rfind(',') => Self::Point,
            _ => Self::Comma,
        }
    }

    /// `cell` with a decimal point and no other marks, where its own marks or the table's settle
    /// their meaning.
    pub fn settle(self, cell: &str, separator: Separator) -> Result<Option<String>, String> {
        if may_be_grouped(cell, b',') {
            return Ok(match self {
                Self::Point => Some(cell.replace(',', "")),
                Self::Comma => Some(cell.replace(',', ".")),
                Self::Neither | Self::Both => None,
            });
        }
        if !may_be_grouped(cell, b'.') {
            return Ok(ungrouped(cell));
        }
        let (doubt, fraction) = match self {
            Self::Comma => ("decimal commas", cell.replace('.', ",")),
            Self::Both => ("both decimal points and decimal commas", format!("{cell}0")),
            // Semicolons are what programs write where the comma is the decimal mark.
            Self::Neither if separator == Separator::SEMICOLON => {
                ("semicolons and no certain decimal point", format!("{cell}0"))
            }
            Self::Neither | Self::Point => return Ok(None),
        };
        Err(format!(
            "this table has {doubt}, so {}",
            ambiguous(cell, cell.replace('.', ""), fraction)
        ))
    }
}

/// Whether `cell` is like `2.048`, with this mark.
pub(super) fn may_be_grouped(cell: &str, mark: u8) -> bool {
    numeral::may_be_grouped(unsigned(cell).as_bytes(), mark)
}

/// Without a sign, the apostrophe that marks text in a spreadsheet, and the no-break spaces that
/// pad its formats.
fn unsigned(cell: &str) -> &str {
    let cell = cell.strip_prefix('\'').unwrap_or(cell).trim();
    cell.strip_prefix(['+', '-']).unwrap_or(cell)
}

fn is_mark(c: char) -> bool {
    ",.'’\u{a0}\u{2009}\u{202f}".contains(c)
}

/// `1,234.5`, `1.234,5`, `1,000,000` or, with a no-break space, `1 234`, as a plain numeral.
pub(super) fn ungrouped(cell: &str) -> Option<String> {
    let between = cell.chars().find(|c| !c.is_ascii_digit()).filter(|c| is_mark(*c))?;
    let (whole, fraction) =
        cell.split_once(|c| c != between && matches!(c, '.' | ',')).unwrap_or((cell, "0"));
    let digits = |run: &str| run.bytes().all(|byte| byte.is_ascii_digit());
    let (head, groups) = whole.split_once(between)?;
    let regular = groups.split(between).all(|group| group.len() == 3 && digits(group));
    (regular
        && (1..=3).contains(&head.len())
        && digits(head)
        && !head.starts_with('0')
        && digits(fraction))
    .then(|| format!("{}.{fraction}0", whole.replace(between, "")))
}
