//! `ineko audit`.

use std::path::PathBuf;

use super::arguments::{SearchArgs, input};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::audit::AuditCommand;
use crate::commands::{Error, Status, Task};

/// The verdict on every claim of a paper
#[derive(clap::Args)]
#[command(after_help = "\
The file:
  title = \"On a game\"

  [[claim]]
  name = \"Theorem 5 (iii)\"
  statement = \"p <= q, lambda > 1 => optimal = alice\"
  note = \"optional\"

Examples:
  ineko audit data/paper.toml
  ineko audit data/paper.toml -o report.html -o bundle/")]
pub struct Args {
    /// A TOML file of claims, or - for standard input
    #[arg(value_name = "CLAIMS.toml")]
    file: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let SearchArgs { budget, resources } = args.search;
    let options = resources.options();
    let command = AuditCommand { file: input(&args.file), budget, options, jobs: resources.jobs };
    let progress = ProgressLine::with_bar(&[(Task::Searching, "searching")]);
    args.output.deliver(&progress, |paths, monitor| command.answer(paths, monitor))
}
