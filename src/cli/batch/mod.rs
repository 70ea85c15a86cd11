//! `ineko batch`: `certify` for every row of a table, as a stream.

mod ordered;
mod rows;
mod sinks;
mod tally;

use std::collections::VecDeque;
use std::io::Read;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::ordered::Flow;
use self::rows::{Block, Job};
use self::sinks::Sinks;
use super::arguments::{Accuracy, Mu};
use super::files::{self, shown};
use super::output::{Form, Output};
use super::{Fault, Outcome, terminal};
use crate::limits;
use crate::syntax::table::{Cells, Chunk, Reader};

/// Certify every row of a table with the columns p, q, lambda and perhaps mu
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko batch data/sample.csv                          the table again, with the answers in new columns
  ineko batch data/sample.csv -o out.csv -o out.jsonl  the same in a file, and one certificate a line
  ineko batch - --json < data/sample.csv | ineko check -

--mu is for the rows that give none. With -o no rows are printed.
Exit status: 0 every row is decided; 2 some row is bad; 3 some row is undecided.")]
pub struct Args {
    /// A CSV file, or text with semicolons, tabs or spaces between its cells. - is standard input
    table: PathBuf,
    #[command(flatten)]
    mu: Mu,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

/// A thread takes about this much work at a time: enough to hide the locks, and little enough to share out evenly.
const HELPING: Duration = Duration::from_millis(2);
/// It takes no more rows than would write about this many digits in each column.
const HELPING_DIGITS: u32 = 6000;

pub fn run(args: &Args) -> Outcome {
    let options = args.accuracy.options();
    let mu = args.mu.read(options.effort())?;
    let plan = args.output.plan("batch", &[Form::Json, Form::Svg], std::slice::from_ref(&args.table))?;
    let name = if args.table.as_os_str() == "-" { "standard input".into() } else { shown(&args.table) };
    let reader = Reader::open(files::open(&args.table)?).map_err(|error| Fault::input(format!("{name}: {error}")))?;
    let layout = reader.layout().clone();
    let mut table = Table { name, reader, ahead: VecDeque::new() };

    let mut sinks = Sinks::new(plan, if args.output.json { Form::Jsonl } else { Form::Csv })?;
    if let Some(path) = sinks.document()
        && !table.has_at_most(limits::DOCUMENT_ROWS)?
    {
        let (path, most) = (shown(path), limits::DOCUMENT_ROWS);
        return Err(Fault::input(format!(
            "cannot write {path}: this form takes a table of at most {most} rows. Use .csv or .jsonl"
        )));
    }
    let job = Job { layout, mu, options, wanted: sinks.wanted() };
    let most = (HELPING_DIGITS / options.digits).max(1) as usize;
    let flow = match sinks.take(&mut job.header())? {
        Flow::Stop => Flow::Stop,
        Flow::More => ordered::run(
            args.accuracy.resources.threads(),
            |helping: &mut Helping| table.read(&mut helping.chunk, helping.rows.clamp(1, most)),
            |helping, block: &mut Block| {
                let start = Instant::now();
                job.answer(&helping.chunk, &mut helping.cells, block);
                let rows = helping.chunk.rows().len();
                helping.rows = if start.elapsed() < HELPING { 2 * rows } else { rows / 2 };
            },
            |block| sinks.take(block),
        )?,
    };
    let tally = if flow == Flow::Stop { return Ok(sinks.abandon()) } else { sinks.finish()? };
    terminal::warn(&tally);
    Ok(tally.status())
}

/// What one thread works on. How the rows are shared out never shows in the output.
#[derive(Default)]
struct Helping {
    chunk: Chunk,
    cells: Cells,
    /// How many to take next.
    rows: usize,
}

struct Table {
    name: String,
    reader: Reader<Box<dyn Read + Send>>,
    /// Rows that were read to count them.
    ahead: VecDeque<Chunk>,
}

impl Table {
    fn read(&mut self, chunk: &mut Chunk, most: usize) -> Result<Flow, Fault> {
        if let Some(next) = self.ahead.pop_front() {
            *chunk = next;
            return Ok(Flow::More);
        }
        match self.reader.read(chunk, most) {
            Ok(0) => Ok(Flow::Stop),
            Ok(_) => Ok(Flow::More),
            Err(error) => Err(Fault::input(format!("cannot read {}: {error}", self.name))),
        }
    }

    fn has_at_most(&mut self, rows: usize) -> Result<bool, Fault> {
        let (mut ahead, mut chunk) = (VecDeque::new(), Chunk::default());
        while ahead.len() <= rows && self.read(&mut chunk, 1)? == Flow::More {
            ahead.push_back(chunk.clone());
        }
        self.ahead = ahead;
        Ok(self.ahead.len() <= rows)
    }
}
