//! A grid in place of a table: every combination of some values of each parameter.

use super::table::Listing;
use crate::checker::language::{Expr, Name, Operator};
use crate::checker::{Effort, Facts, Work, check_size};
use crate::commands::reading::{EXPONENT_NAMES, RulesText, misread, read_first};
use crate::commands::{Error, Monitor};
use crate::report::refusal;
use crate::search::boundary::steps::EvenSteps;
use crate::syntax::{self, SweepPart};

/// Its rows, in which the last column changes fastest. They are made as they are asked for.
pub struct ParameterGrid {
    columns: Vec<GridColumn>,
    is_done: bool,
}

struct GridColumn {
    name: &'static str,
    entries: Vec<GridEntry>,
    /// The entry, and the point of it, that the next row has.
    at: (usize, u64),
    /// That value.
    cell: String,
}

enum GridEntry {
    One(String),
    Even(Box<EvenSteps>),
}

impl ParameterGrid {
    /// μ and the rules get columns unless they are the usual ones, so that each row names its game.
    pub fn read(
        [p, q, lambda]: &[String; 3],
        mu: &str,
        rules: &RulesText,
        effort: Effort,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let numbers = |name, text, allowed| GridColumn::read(name, text, allowed, effort, monitor);
        let mut columns = vec![
            numbers("p", p, &[])?,
            numbers("q", q, &[])?,
            numbers("lambda", lambda, &EXPONENT_NAMES)?,
        ];
        if mu != "1" {
            columns.push(numbers("mu", mu, &[])?);
        }
        if *rules != RulesText::default() {
            let side = |text| Ok(GridEntry::One(read_first("--first", text)?.to_string()));
            let sides = rules.first.split(';').map(side).collect::<Result<_, Error>>()?;
            columns.push(numbers("alpha", &rules.alpha, &[])?);
            columns.push(numbers("beta", &rules.beta, &[])?);
            columns.push(GridColumn::new("first", sides));
        }
        Ok(Self { columns, is_done: false })
    }
}

impl Listing for ParameterGrid {
    fn header(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.into()).collect()
    }

    fn length(&self) -> Option<u64> {
        self.columns.iter().try_fold(1, |rows: u64, column| rows.checked_mul(column.length()?))
    }

    fn next_row(&mut self, take: &mut dyn FnMut(&str)) -> bool {
        if self.is_done {
            return false;
        }
        self.columns.iter().for_each(|column| take(&column.cell));
        self.is_done = !self.columns.iter_mut().rev().any(GridColumn::advance);
        true
    }
}

impl GridColumn {
    fn new(name: &'static str, entries: Vec<GridEntry>) -> Self {
        Self { name, cell: entries[0].point(0), entries, at: (0, 0) }
    }

    fn read(
        name: &'static str,
        text: &str,
        allowed: &[Name],
        effort: Effort,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let flag = format!("--{name}");
        let work = Work::new(effort);
        let facts = Facts::standing(&work);
        let entry = |part| match part {
            SweepPart::One(value) => Ok(GridEntry::One(value.to_string())),
            SweepPart::Even { from, to, points } => {
                check_size(&from, &work).and_then(|()| check_size(&to, &work)).map_err(|why| {
                    Error::input(format!("in {flag}: {}", refusal::failure(&why, effort)))
                })?;
                // `1..3/2` and `1/3..4/3` may well be meant to end with a fraction.
                if (points == 2 || is_fraction(&from)) && !is_fraction(&to) {
                    monitor.note(format_args!(
                        "note: in {flag}: the last `/{points}` counts the points from {from} to \
                         {to}. For the end {to}/{points}, write {from}..{to}/{points}/N"
                    ));
                }
                Ok(GridEntry::Even(EvenSteps::new(&facts, from, to, points).into()))
            }
        };
        let parts = syntax::sweep(text, allowed).map_err(misread(&flag))?;
        Ok(Self::new(name, parts.into_iter().map(entry).collect::<Result<_, Error>>()?))
    }

    fn length(&self) -> Option<u64> {
        self.entries.iter().try_fold(0, |sum: u64, entry| sum.checked_add(entry.points()))
    }

    /// Goes on to the next value. After the last it starts again, and gives `false`.
    fn advance(&mut self) -> bool {
        let (entry, point) = self.at;
        let next = if point + 1 < self.entries[entry].points() {
            (entry, point + 1)
        } else {
            ((entry + 1) % self.entries.len(), 0)
        };
        if next != self.at {
            self.at = next;
            self.cell = self.entries[next.0].point(next.1);
        }
        next != (0, 0)
    }
}

impl GridEntry {
    fn points(&self) -> u64 {
        match self {
            Self::One(_) => 1,
            Self::Even(steps) => steps.points(),
        }
    }

    fn point(&self, index: u64) -> String {
        match self {
            Self::One(value) => value.clone(),
            Self::Even(steps) => steps.point(index).to_string(),
        }
    }
}

fn is_fraction(expr: &Expr) -> bool {
    matches!(expr, Expr::Binary(Operator::Div, _))
}
