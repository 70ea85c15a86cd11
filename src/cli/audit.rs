//! `ineko audit`.

use std::io::Read;
use std::path::PathBuf;

use super::files::{self, shown};
use super::output::{Form, Output};
use super::prove::{Budget, status};
use super::{Fault, Outcome, terminal};
use crate::certificate::claim::{AuditQuery, NamedStatement};
use crate::limits::CLAIMS_FILE_BYTES;
use crate::report::{self, document::text};
use crate::search::claim::Settled;
use crate::syntax::{self, ClaimsFile, NamedClaim};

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
    budget: Budget,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    let file = read(&args.file)?;
    let refusal = |claim: &NamedClaim| Some(format!("line {}: {}", claim.line, args.budget.refusal(&claim.statement)?));
    let refusals: Vec<_> = file.claims.iter().filter_map(refusal).collect();
    if !refusals.is_empty() {
        return Err(Fault::input(format!("in {}:\n{}", shown(&args.file), refusals.join("\n"))));
    }
    let plan = args.output.plan("audit", &[Form::Svg], std::slice::from_ref(&args.file))?;
    let named = |claim: &NamedClaim| {
        let NamedClaim { name, statement, note, .. } = claim.clone();
        NamedStatement { name, statement, note }
    };
    let query = AuditQuery { title: file.title.unwrap_or_default(), claims: file.claims.iter().map(named).collect() };
    let Settled { verified, remarks } = args.budget.spend(file.claims.len(), |search| search.audit(query))?;

    let mut report = report::of(&verified);
    let notices = file.claims.iter().zip(&remarks).flat_map(|(claim, remarks)| {
        let notices = args.budget.notices(&claim.statement, remarks).into_iter();
        notices.map(move |(label, notice)| (label, text!("*{}* (line {}). {}", &claim.name, claim.line, notice)))
    });
    for (index, (label, notice)) in notices.enumerate() {
        if index == 0 {
            report.heading("Remarks");
        }
        if args.output.json {
            terminal::warn(format_args!("{}: {notice}", label.to_lowercase()));
        }
        report.notice(label, notice);
    }
    plan.deliver(&verified, report)?;
    Ok(status(&verified))
}

fn read(path: &std::path::Path) -> Result<ClaimsFile, Fault> {
    let mut bytes = Vec::new();
    // One byte too many lets the reader tell that the file is past its limit.
    let read = files::open(path)?.take(CLAIMS_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Fault::input(format!("cannot read {}: {error}", shown(path))))?;
    syntax::claims_file(&bytes).map_err(|mistakes| Fault::input(format!("in {}:\n{mistakes}", shown(path))))
}
