//! Decimal points, decimal commas and marks between thousands, settled by the rest of a table.

use crate::syntax::error::ambiguous;
use crate::syntax::numeral;

/// The decimal marks that cells have shown beyond doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    Neither,
    Point,
    Comma,
    Both,
}

impl Marks {
    /// What is known after seeing `cell` too.
    pub fn with(self, cell: &str) -> Self {
        let shows = |mark: u8| {
            let bytes = cell.trim_start_matches(['+', '-']).as_bytes();
            bytes.iter().filter(|&&byte| byte == mark).count() == 1
                && bytes.iter().all(|byte| *byte == mark || b"0123456789eE+-".contains(byte))
                && !numeral::may_be_grouped(bytes, mark)
        };
        match self {
            Self::Neither if shows(b'.') => Self::Point,
            Self::Neither if shows(b',') => Self::Comma,
            Self::Point if shows(b',') => Self::Both,
            Self::Comma if shows(b'.') => Self::Both,
            _ => self,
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
