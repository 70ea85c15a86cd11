//! The values that one parameter takes in a grid: `A..B/N`, or a list `1;2;3`.

use std::ops::Range;

use super::error::{Result, SyntaxError, quoted};
use super::number::{Span, range_in};
use crate::checker::language::{Expr, Name};

/// One entry of such a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SweepPart {
    /// `A`.
    One(Expr),
    /// `A..B/N`: so many points, evenly spaced and with both ends. There are at least two.
    Even { from: Expr, to: Expr, points: u64 },
}

/// Reads the entries. Their numbers may mention the `allowed` names.
pub fn sweep(text: &str, allowed: &[Name]) -> Result<Vec<SweepPart>> {
    // Elsewhere `1,2` is 1.2. Here it is as likely to be meant for a list.
    if let Some(comma) = text.find(',')
        && text.chars().all(|c| c.is_ascii_digit() || ",./ ".contains(c))
    {
        let cause = "a list has semicolons, as in '1;2;3', and a decimal has a point";
        return Err(SyntaxError::new(text, comma..comma + 1, cause));
    }
    let mut start = 0;
    let read = |entry: &str| {
        let place = start..start + entry.len();
        start = place.end + 1;
        part(text, place, allowed)
    };
    text.split(';').map(read).collect()
}

fn part(text: &str, place: Range<usize>, allowed: &[Name]) -> Result<SweepPart> {
    let entry = &text[place.clone()];
    let counted = entry.rsplit_once('/').filter(|(range, count)| {
        let count = count.trim();
        range.contains("..") && !count.is_empty() && count.bytes().all(|b| b.is_ascii_digit())
    });
    let end = place.start + counted.map_or(entry, |(range, _)| range).len();
    let at_count = |cause| SyntaxError::new(text, end + 1..place.end, cause);
    match (range_in(text, place.start..end, allowed)?, counted) {
        (Span::Fixed(value), _) => Ok(SweepPart::One(value)),
        (Span::Range(..), None) => {
            let example = quoted(format_args!("{}/11", entry.trim()));
            let cause = format!("a range needs its number of points, as in {example}");
            Err(SyntaxError::new(text, place, cause))
        }
        (Span::Range(from, to), Some((_, count))) => match count.trim().parse() {
            Ok(points @ 2..) => Ok(SweepPart::Even { from, to, points }),
            Ok(_) => Err(at_count("a range has at least 2 points, as both its ends count")),
            Err(_) => Err(at_count("these are too many points")),
        },
    }
}
