//! Decimal points, decimal commas and marks between thousands, settled by the rest of a table.

use crate::syntax::error::ambiguous;
use crate::syntax::numeral;

/// The decimal mark that some cells show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    Neither,
    Point,
    Comma,
    Mixed,
}

/// Counts of the numerals that can only have a decimal point, can only have a decimal comma, or are like `1.234`.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    points: usize,
    commas: usize,
    likely_points: usize,
}

impl Tally {
    pub fn with(mut self, cell: &str) -> Self {
        let bytes = cell.trim_start_matches(['+', '-']).as_bytes();
        let mut marks = bytes.iter().filter(|byte| !matches!(byte, b'0'..=b'9' | b'e' | b'E' | b'+' | b'-'));
        match (marks.next(), marks.next()) {
            (Some(b'.'), None) if numeral::may_be_grouped(bytes, b'.') => self.likely_points += 1,
            (Some(b'.'), None) => self.points += 1,
            (Some(b','), None) if !numeral::may_be_grouped(bytes, b',') => self.commas += 1,
            _ => {}
        }
        self
    }

    /// Commas must prevail to count, so that one stray `0,9` casts no doubt on every `1.234`.
    pub fn marks(self) -> Marks {
        match (self.points, self.commas) {
            (0, 0) => Marks::Neither,
            (_, 0) => Marks::Point,
            (points, commas) if commas > points && 3 * commas >= self.likely_points => Marks::Comma,
            _ => Marks::Mixed,
        }
    }
}

impl Marks {
    /// What holds in a part that shows these marks, of a table that shows the `whole`.
    pub fn within(self, whole: Self) -> Self {
        match (self, whole) {
            (Self::Neither, _) => whole,
            (Self::Comma, _) | (Self::Point, Self::Point | Self::Neither) => self,
            _ => Self::Mixed,
        }
    }

    /// `cell` with a decimal point and no other marks, where its own marks or the table's settle their meaning.
    pub fn settle(self, cell: &str) -> Result<Option<String>, String> {
        let doubtful = |mark| numeral::may_be_grouped(cell.as_bytes(), mark);
        match self {
            Self::Comma if doubtful(b'.') => {
                let cause = ambiguous(cell, cell.replace('.', ""), cell.replace('.', ","));
                Err(format!("this table has decimal commas, so {cause}"))
            }
            Self::Comma if doubtful(b',') => Ok(Some(cell.replace(',', "."))),
            Self::Point if doubtful(b',') => Ok(Some(cell.replace(',', ""))),
            _ if doubtful(b'.') || doubtful(b',') => Ok(None),
            _ => Ok(ungrouped(cell)),
        }
    }
}

/// `1,234.5`, `1.234,5`, `1,000,000` or, with a no-break space, `1 234`, as a plain numeral.
fn ungrouped(cell: &str) -> Option<String> {
    let between = cell.chars().find(|c| !c.is_ascii_digit()).filter(|c| ",.'’\u{a0}\u{2009}\u{202f}".contains(*c))?;
    let (whole, fraction) = cell.split_once(|c| c != between && matches!(c, '.' | ',')).unwrap_or((cell, "0"));
    let digits = |run: &str| !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
    let (head, groups) = whole.split_once(between)?;
    let regular = groups.split(between).all(|group| group.len() == 3 && digits(group));
    (regular && head.len() <= 3 && digits(head) && !head.starts_with('0') && digits(fraction))
        .then(|| format!("{}.{fraction}", whole.replace(between, "")))
}
