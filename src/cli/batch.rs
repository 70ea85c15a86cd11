//! `ineko batch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::arguments::{Accuracy, Mu, RulesArgs, input};
use super::output::Output;
use super::progress::ProgressLine;
use super::terminal;
use crate::commands::batch::{BatchCommand, Part, RowSource};
use crate::commands::files::Input;
use crate::commands::ordered::Flow;
use crate::commands::{Error, Status, Task};

/// Certify every row of a table with the columns p, q, lambda and perhaps mu, or of a grid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko batch data/sample.csv                          the table, with the answers in new columns
  ineko batch data/sample.csv -o out.csv -o out.jsonl  in a file, and one certificate a line
  ineko batch - --json < data/sample.csv | ineko check -
  ineko batch --p 2..4/5 --q 2 --lambda 1..1.5/11      a grid of 55 games
  ineko batch --p '3;4;5' --q 2 --lambda 1..L/21       a list, and up to the threshold

In a grid, --mu, --alpha, --beta and --first may be lists too. With a table, they
are for the rows that give none. With -o no rows are printed.
Exit status: 0 every row is decided; 2 some row is bad; 3 some row is undecided.")]
pub struct Args {
    /// A CSV file, or text with semicolons, tabs or spaces between its cells. - is standard input
    #[arg(required_unless_present = "GridArgs", conflicts_with = "GridArgs")]
    table: Option<PathBuf>,
    #[command(flatten)]
    grid: Option<GridArgs>,
    /// Read the columns alpha, beta and first too. Without it they are only copied
    #[arg(long)]
    budgets: bool,
    #[command(flatten)]
    mu: Mu,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[group(requires_all = ["p", "q", "lambda"])]
struct GridArgs {
    /// A grid in place of a table. Alice's exponents: N exact points from A to B, ends included,
    /// or a list '1;2;3', or one value
    #[arg(long, value_name = "A..B/N", required = false, allow_hyphen_values = true)]
    p: String,
    /// Bazza's exponents, likewise
    #[arg(long, value_name = "A..B/N", required = false, allow_hyphen_values = true)]
    q: String,
    /// Alice's budgets, likewise. They may use p, q, r and L
    #[arg(long, value_name = "A..B/N", required = false, allow_hyphen_values = true)]
    lambda: String,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let Args { table, grid, budgets, mu, rules, accuracy, output } = args;
    let source = match grid {
        Some(GridArgs { p, q, lambda }) => RowSource::Grid([p, q, lambda]),
        None => RowSource::Table,
    };
    let is_on_screen = output.paths.is_empty() && io::stdout().is_terminal();
    let printed = match output.json {
        _ if !output.paths.is_empty() => None,
        true => Some(Part::Lines),
        false if is_on_screen => Some(Part::CsvOnScreen),
        false => Some(Part::Csv),
    };
    // Rows on the screen are their own progress.
    let progress = if is_on_screen {
        ProgressLine::without_bar()
    } else {
        ProgressLine::with_bar(&[(Task::Rows, "Rows certified:")])
    };
    let command = BatchCommand {
        table: table.as_deref().map_or(Input::Stdin, input),
        mu: mu.mu,
        budgets,
        rules: rules.into(),
        presentation: output.presentation()?,
        outputs: output.paths,
        options: accuracy.options(),
        jobs: accuracy.resources.jobs,
    };

    let mut flow = Flow::More;
    let result = command.stream(source, &progress.monitor(), printed, |answers| {
        if let Some(part) = printed {
            flow = terminal::write(answers.text(part).as_bytes())?;
        }
        Ok(flow)
    });
    progress.clear();
    let result = result?;
    // If the reader has gone away, the table is not done, and has no summary.
    if flow == Flow::More {
        terminal::warn(&result);
    }
    Ok(result.status)
}
