//! `batch`: `certify` for every row of a table, as a stream in constant memory.

pub mod cells;
mod counts;
mod grid;
mod rows;
mod sinks;
pub mod table;

use std::fmt;
use std::path::PathBuf;

use self::counts::RowCounts;
use self::grid::ParameterGrid;
use self::rows::Job;
pub use self::rows::{BatchRow, Part, RowAnswers};
use self::sinks::Sinks;
use self::table::{Listing, TableStream};
use super::files::{Input, shown};
use super::ordered::{self, Flow};
use super::reading::{RulesText, effort_of, read_mu};
use super::saving::{Form, Offer, Presentation};
use super::threads::{self, on_deep_stack};
use super::{Error, Monitor, Options, Status, Task, naming};
use crate::checker::format::Provenance;
use crate::limits::DOCUMENT_ROWS;
use crate::syntax::table::{Budgets, Cells, Chunk};

/// A thread takes no more rows at a time than would write about this many digits in each column.
const HELPING_DIGITS: u32 = 6000;

/// `ineko batch`: `certify` for every row of a table.
///
/// ```
/// use ineko::{BatchCommand, Input, Monitor, Outcome, Status};
///
/// let table = Input::Bytes("p,q,lambda\n1,2,0.9\n1,2,-1\n".into());
/// let mut rows = Vec::new();
/// let summary = BatchCommand::new(table).run(&Monitor::default(), |row| rows.push(row))?;
/// assert_eq!(rows[0].reply.as_ref().unwrap().result.optimal.outcome, Outcome::Alice);
/// assert!(rows[1].reply.is_err());
/// assert_eq!((summary.rows, summary.bad, summary.status), (2, 1, Status::BadInput));
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchCommand {
    /// CSV, or text with semicolons, tabs or spaces between its cells. It has the columns `p`, `q`,
    /// `lambda` and perhaps `mu`.
    pub table: Input,
    /// Bazza's budget for the rows that give none. By default 1.
    pub mu: String,
    /// Whether the columns `alpha`, `beta` and `first` are read. By default they are only copied.
    pub budgets: bool,
    /// α, β and the first player for the rows that give none.
    pub rules: RulesText,
    /// Where to save the answers, each in the form that its ending names. The files appear only
    /// once the table is done.
    pub outputs: Vec<PathBuf>,
    /// How to show what is saved.
    pub presentation: Presentation,
    /// How many digits to give, and how hard to try.
    pub options: Options,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

/// Where the rows come from.
pub enum RowSource {
    /// The command's own table.
    Table,
    /// These values of p, q and λ, each as `A..B/N` or `1;2;3`. The command's μ and rules may be
    /// such lists too.
    Grid([String; 3]),
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    Listed(Box<dyn Listing>),
}

/// What `batch` finds in all. It displays as the summary that the command line ends with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchResult {
    /// [`Status::BadInput`] if some row is bad, or else [`Status::Undecided`] if some row is.
    pub status: Status,
    /// The table's own headings, one for each of a row's cells.
    pub columns: Vec<String>,
    /// How many rows there are.
    pub rows: u64,
    /// How many of them leave something undecided.
    pub undecided: u64,
    /// How many of them cannot be read, or are past a limit.
    pub bad: u64,
    summary: String,
}

impl BatchResult {
    fn of(counts: &RowCounts, job: &Job) -> Self {
        Self {
            status: counts.status(),
            columns: job.layout.header().to_vec(),
            rows: counts.rows(),
            undecided: counts.undecided_rows(),
            bad: counts.bad_rows(),
            summary: counts.to_string(),
        }
    }
}

impl fmt::Display for BatchResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

impl BatchCommand {
    /// With the default options, saving nothing.
    pub fn new(table: Input) -> Self {
        Self {
            table,
            mu: "1".into(),
            budgets: false,
            rules: RulesText::default(),
            outputs: Vec::new(),
            presentation: Presentation::default(),
            options: Options::default(),
            jobs: None,
        }
    }

    /// Answers the rows, and gives them to `each` in order. A bad row stops nothing.
    pub fn run(
        &self,
        monitor: &Monitor,
        mut each: impl FnMut(BatchRow) + Send,
    ) -> Result<BatchResult, Error> {
        let deliver = |answers: &mut RowAnswers| {
            answers.rows.drain(..).for_each(&mut each);
            Ok(Flow::More)
        };
        on_deep_stack(|| self.stream(RowSource::Table, monitor, Some(Part::Rows), deliver))
    }

    /// Gives `deliver` the header and then the answers, in order, with `part` filled in.
    ///
    /// If it says `Stop`, nothing is saved, and the result counts the rows that it took before.
    pub(crate) fn stream(
        &self,
        source: RowSource,
        monitor: &Monitor,
        part: Option<Part>,
        mut deliver: impl FnMut(&mut RowAnswers) -> Result<Flow, Error> + Send,
    ) -> Result<BatchResult, Error> {
        let effort = effort_of(&self.options)?;
        let (mu, rules) = match source {
            // Each of its rows has them.
            RowSource::Grid(_) => (1.into(), None),
            _ => (read_mu(&self.mu, effort)?, self.rules.read(effort)?),
        };
        let threads = threads::count(self.jobs)?;
        naming::require_name(self.presentation.name.as_deref())?;
        // The command for a table names a file, which no certificate holds.
        let command = self.presentation.command.as_deref();
        let made_by = command.filter(|_| matches!(source, RowSource::Grid(_))).map(naming::typed);
        let offer = Offer::new("batch").without(&[Form::Json, Form::Svg]);
        let targets = offer
            .sparing(self.table.path())
            .targets(&self.outputs)?
            .presented(&self.presentation)?;
        let mut table = self.open(source, monitor)?;
        let length = table.length();
        let mut sinks = Sinks::new(targets)?;
        if let Some(path) = sinks.document()
            && !table.has_at_most(DOCUMENT_ROWS)?
        {
            return Err(Error::input(format!(
                "cannot write {}: this form takes a table of at most {DOCUMENT_ROWS} rows. \
                 Use .csv or .jsonl",
                shown(path)
            )));
        }
        let wanted = sinks.wanted(part);
        let name = self.presentation.name.clone();
        let is_noted = name.is_some() || sinks.document().is_some();
        let job = Job {
            provenance: is_noted.then_some(Provenance { name, made_by }),
            table: self.table.path().map(PathBuf::from),
            layout: table.layout().clone(),
            mu,
            rules,
            options: self.options,
            wanted,
        };

        let mut counts = RowCounts::default();
        let most_rows = (HELPING_DIGITS / self.options.digits).max(1) as usize;
        let read = |(chunk, _): &mut (Chunk, Cells), most: usize| {
            monitor.go_on()?;
            table.read(chunk, most.min(most_rows))
        };
        let work = |(chunk, cells): &mut (Chunk, Cells), answers: &mut RowAnswers| {
            // Once the command is cancelled, `write` drops what the search gives.
            monitor.watch();
            job.answer(chunk, cells, answers);
        };
        let mut write = |answers: &mut RowAnswers| {
            monitor.go_on()?;
            if deliver(answers)? == Flow::Stop {
                return Ok(Flow::Stop);
            }
            sinks.take(answers)?;
            counts.add(std::mem::take(&mut answers.counts));
            monitor.progress(Task::Rows, counts.rows(), length);
            Ok(Flow::More)
        };
        let mut flow = write(&mut job.header())?;
        if flow == Flow::More {
            flow = ordered::map(threads, read, work, write)?;
        }
        if flow == Flow::More {
            monitor.go_on()?;
            sinks.finish(&counts, monitor)?;
            if let Some(hint) = &counts.hint {
                monitor.note(format_args!("note: {hint}"));
            }
        }
        Ok(BatchResult::of(&counts, &job))
    }

    fn open(&self, source: RowSource, monitor: &Monitor) -> Result<TableStream<'_>, Error> {
        let budgets = if self.budgets { Budgets::Read } else { Budgets::Copied };
        match source {
            RowSource::Table => TableStream::open(&self.table, budgets, monitor),
            RowSource::Listed(listing) => TableStream::listed(listing, budgets, monitor),
            RowSource::Grid(values) => {
                let effort = self.options.effort();
                let grid = ParameterGrid::read(&values, &self.mu, &self.rules, effort, monitor)?;
                TableStream::listed(Box::new(grid), Budgets::Read, monitor)
            }
        }
    }
}
