//! The table of a region of one variable. Neighbouring pieces that say the same share a row.

use super::reading::{PieceReading, Reading};
use super::wording;
use crate::checker::language::{Expr, Name, Relation, Statement};
use crate::report::document::{Table, Text, text};

/// The most rows.
const ROWS: usize = 100;

/// An interval, and what is said of it.
struct IntervalRow {
    /// Each end, with `<` if it is left out and `≤` if not.
    ends: [(Expr, Relation); 2],
    words: Text,
    counterexample: Text,
}

/// `subject` names the claim and its range, for the caption.
pub fn table(x: &Name, pieces: &[PieceReading], claim: &Statement, subject: &Text) -> Table {
    let mut rows: Vec<IntervalRow> = Vec::new();
    for (ends, reading) in pieces.iter().flat_map(parts) {
        let words = match &reading.undefined {
            Some(part) => text!("fails, with {} undefined", part),
            None => reading.kind.words().into(),
        };
        let counterexample = wording::counterexample(reading, claim);
        match rows.last_mut() {
            Some(last) if last.words == words && last.counterexample == counterexample => {
                [_, last.ends[1]] = ends;
            }
            _ => rows.push(IntervalRow { ends, words, counterexample }),
        }
    }
    let caveat = match rows.len() {
        ..=ROWS => Text::default(),
        all => text!("These are the first {} of {} rows. The CSV form has every piece.", ROWS, all),
    };
    rows.truncate(ROWS);

    let columns = if rows.iter().all(|row| row.counterexample.is_empty()) { 2 } else { 3 };
    let cells = |IntervalRow { ends: [(lo, after), (hi, before)], words, counterexample }| {
        let place = match lo == hi {
            true => text!("${} = {}$", x, lo),
            false => text!("${} {} {} {} {}$", lo, after, x, before, hi),
        };
        [place, words, counterexample].into_iter().take(columns)
    };
    Table::new(["Range", "The claim", "Counterexample"].into_iter().take(columns))
        .caption(text!("What is certified of {}.", subject))
        .caveat(caveat)
        .rows(rows.into_iter().map(cells))
}

/// A piece as a whole, or if it has an exact edge, that and each side of it.
fn parts<'p>(piece: &'p PieceReading) -> Vec<([(Expr, Relation); 2], &'p Reading)> {
    let closed = |end: &Expr| (end.clone(), Relation::AtMost);
    let [lo, hi] = [&piece.sides[0].lo, &piece.sides[0].hi].map(|end| closed(&end.clone().into()));
    let Some(edge) = &piece.edge else { return vec![([lo, hi], &piece.whole)] };
    let (on, beside) = (closed(edge.at), (edge.at.clone(), Relation::Less));
    let below = edge.below.as_ref().map(|reading| ([lo, beside.clone()], reading));
    let above = edge.above.as_ref().map(|reading| ([beside, hi], reading));
    below.into_iter().chain([([on.clone(), on], &edge.on)]).chain(above).collect()
}
