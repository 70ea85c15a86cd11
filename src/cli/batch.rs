//! `ineko batch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::arguments::{Accuracy, Mu, RulesArgs, input};
use super::output::Output;
use super::progress::ProgressLine;
use super::terminal;
use crate::commands::batch::{BatchCommand, Part};
use crate::commands::ordered::Flow;
use crate::commands::{Error, Status, Task};

/// Certify every row of a table with the columns p, q, lambda and perhaps mu
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko batch data/sample.csv                          the table again, with the answers in \
new columns
  ineko batch data/sample.csv -o out.csv -o out.jsonl  the same in a file, and one \
certificate a line
  ineko batch - --json < data/sample.csv | ineko check -

--mu, --alpha, --beta and --first are for the rows that give none. With -o no rows are printed.
Exit status: 0 every row is decided; 2 some row is bad; 3 some row is undecided.")]
pub struct Args {
    /// A CSV file, or text with semicolons, tabs or spaces between its cells. - is standard input
    table: PathBuf,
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

pub fn run(args: Args) -> Result<Status, Error> {
    let Args { table, budgets, mu, rules, accuracy, output } = args;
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
        table: input(&table),
        mu: mu.mu,
        budgets,
        rules: rules.into(),
        outputs: output.paths,
        options: accuracy.options(),
        jobs: accuracy.resources.jobs,
    };

    let mut flow = Flow::More;
    let result = command.stream(&progress.monitor(), printed, |answers| {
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
