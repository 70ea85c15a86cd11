//! `ineko audit`.

use std::path::PathBuf;

use super::arguments::{NoRules, SearchArgs, input};
use super::output::Output;
use super::progress::ProgressLine;
use crate::commands::audit::AuditCommand;
use crate::commands::{Error, Status, Task};

/// The verdict on every claim of a paper
#[derive(clap::Args)]
#[command(after_help = "\
The file:
  title = \"On a game\"

  [define]
  lambda_c = \"2^(p/q - 1)\"

  [[claim]]
  name = \"Lemma 1\"
  statement = \"p <= q => lambda_c <= 1\"

  [[claim]]
  name = \"Theorem 5 (iii)\"
  statement = \"p <= q, lambda > 1 => optimal = alice\"
  uses = [\"Lemma 1\"]              # optional: earlier claims
  have = [\"lambda > lambda_c\"]    # optional: steps on the way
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
    rules: NoRules,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    args.rules.refuse_for_claims("audit")?;
    let SearchArgs { budget, resources } = args.search;
    let options = resources.options();
    let command = AuditCommand { file: input(&args.file), budget, options, jobs: resources.jobs };
    let progress = ProgressLine::with_bar(&[(Task::Searching, "searching")]);
    args.output.deliver(&progress, |paths, monitor| command.answer(paths, monitor))
}
