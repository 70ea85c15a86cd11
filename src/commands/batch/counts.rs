//! The count of outcomes with which a table ends.

use std::fmt;

use crate::checker::format::{Content, Outcome};
use crate::commands::reply::Notice;
use crate::commands::{Error, Status, certify, rounding};
use crate::report::refusal;
use crate::search::Answer;

/// The rows of one sort, and what there is to say about the first.
#[derive(Default)]
struct Trouble {
    rows: u64,
    first: Option<String>,
}

impl Trouble {
    fn note(&mut self, message: impl FnOnce() -> String) {
        self.rows += 1;
        self.first.get_or_insert_with(message);
    }

    fn add(&mut self, later: Self) {
        self.rows += later.rows;
        self.first = self.first.take().or(later.first);
    }
}

#[derive(Default)]
pub struct RowCounts {
    /// For optimal and for greedy play, the rows with each of `Outcome::ALL`.
    outcomes: [[u64; 4]; 2],
    undecided: Trouble,
    bad: Trouble,
    /// On the first row that misses a threshold only by the rounding of a double.
    pub hint: Option<String>,
}

impl RowCounts {
    /// `shortfalls` are those of a general game.
    pub fn answered(&mut self, row: u64, answer: &Answer, shortfalls: &[Notice]) {
        let content = &answer.certified.certificate().content;
        self.count(certify::endings(content).map(|ending| ending.outcome));
        if self.hint.is_none() && rounding::is_suspect(content) {
            self.look_for_rounding(row, content);
        }
        if certify::status(content) == Status::Undecided {
            self.undecided.note(|| {
                let effort = answer.certified.effort();
                let failure = answer.open.first().map(|why| refusal::failure(why, effort));
                let shortfall = shortfalls.iter().find(|(label, _)| *label == "Undecided");
                match failure.as_ref().or(shortfall.map(|(_, why)| why)) {
                    Some(why) => format!("row {row}: {:.2000}", why.to_string()),
                    None => format!("row {row}"),
                }
            });
        }
    }

    #[cold]
    fn look_for_rounding(&mut self, row: u64, content: &Content) {
        if let Content::Point(point) = content {
            self.hint = rounding::hint(&point.query)
                .map(|hint| format!("in row {row}, and perhaps in later ones, {hint}"));
        }
    }

    pub fn failed(&mut self, error: &Error) {
        if error.status() == Status::Undecided {
            self.count([Outcome::Undecided; 2]);
            self.undecided.note(|| error.to_string());
        } else {
            self.bad.note(|| error.to_string());
        }
    }

    fn count(&mut self, outcomes: [Outcome; 2]) {
        for (counts, outcome) in self.outcomes.iter_mut().zip(outcomes) {
            counts[outcome as usize] += 1;
        }
    }

    pub fn add(&mut self, later: Self) {
        for (count, more) in
            self.outcomes.as_flattened_mut().iter_mut().zip(later.outcomes.as_flattened())
        {
            *count += more;
        }
        self.undecided.add(later.undecided);
        self.bad.add(later.bad);
        self.hint = self.hint.take().or(later.hint);
    }

    pub fn rows(&self) -> u64 {
        self.outcomes[0].iter().sum::<u64>() + self.bad.rows
    }

    pub fn undecided_rows(&self) -> u64 {
        self.undecided.rows
    }

    pub fn bad_rows(&self) -> u64 {
        self.bad.rows
    }

    pub fn status(&self) -> Status {
        match (self.bad.rows, self.undecided.rows) {
            (1.., _) => Status::BadInput,
            (0, 1..) => Status::Undecided,
            (0, 0) => Status::Decided,
        }
    }
}

impl fmt::Display for RowCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = |count| if count == 1 { "row" } else { "rows" };
        write!(f, "{} {}.", self.rows(), rows(self.rows()))?;
        for (play, counts) in ["Optimal", "Greedy"].into_iter().zip(self.outcomes) {
            let counted = Outcome::ALL.iter().zip(counts).filter(|(_, count)| *count > 0);
            let counted: Vec<_> =
                counted.map(|(outcome, count)| format!("{count} {outcome}")).collect();
            if !counted.is_empty() {
                write!(f, " {play} play: {}.", counted.join(", "))?;
            }
        }
        for (sort, trouble) in [("undecided", &self.undecided), ("bad", &self.bad)] {
            if let Some(first) = &trouble.first {
                let which = if trouble.rows == 1 { ":" } else { ". The first is" };
                write!(f, "\n{} {sort} {}{which} {first}", trouble.rows, rows(trouble.rows))?;
            }
        }
        Ok(())
    }
}
