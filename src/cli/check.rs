//! `ineko check`.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::arguments::Resources;
use super::files::{self, shown};
use super::output::{Output, json_line};
use super::terminal::{print, render, warn};
use super::{Fault, Outcome, Status, coq};
use crate::certificate::{Content, Document, Documents, Entry, ReadError};
use crate::kernel::{self, Effort, Tiers, Verified};
use crate::report::{self, refusal};
use crate::syntax::harmless;

/// Check saved certificates, and say what they state
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko check result.json
  ineko check --coq result.json                  prove it in Coq as well
  ineko check result.json -o report.html         convert it

Exit status: 0 valid; 1 invalid; 2 unreadable or past a limit; 3 a comparison stays open.")]
pub struct Args {
    /// Certificates (.json), or files with one on each line (.jsonl). - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also prove each claim in Coq, as a theorem about the game itself
    #[arg(long)]
    coq: bool,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    output: Output,
}

/// What became of one JSON object of a file.
enum Finding {
    Valid(Box<Verified>),
    BadRow,
    Refused(Status, String),
}

pub fn run(args: &Args) -> Outcome {
    let plan = args.output.plan("check", &[], &args.files)?;
    let mut session =
        Session { args, kept: (args.coq || !plan.targets.is_empty()).then(Vec::new), status: Status::Decided };
    for path in &args.files {
        if let Err(fault) = args.resources.in_parallel(|| session.file(path))? {
            warn(format_args!("error: {}", fault.message));
            session.status = session.status.max(fault.status);
        }
    }
    let (Some(results), Status::Decided) = (session.kept, session.status) else {
        if !plan.targets.is_empty() {
            warn("Nothing was saved, since not every certificate is valid.");
        }
        return Ok(session.status);
    };
    if !plan.targets.is_empty() {
        plan.save(&results, &results.iter().map(report::of).collect::<Vec<_>>())?;
    }
    if args.coq { coq::check(&results) } else { Ok(Status::Decided) }
}

struct Session<'a> {
    args: &'a Args,
    /// The valid certificates, if they are needed afterwards.
    kept: Option<Vec<Verified>>,
    status: Status,
}

impl Session<'_> {
    fn file(&mut self, path: &Path) -> Result<(), Fault> {
        let name = shown(path);
        let broken = |error: ReadError| Fault::input(format!("{name}: {}", unreadable(&error)));
        let mut documents = Documents::new(BufReader::new(files::open(path)?)).map_err(|error| broken(error.into()))?;
        // A saved file is judged by other arithmetic than the fast path that made it.
        let effort = Effort { tiers: Tiers::MpfrOnly, ..self.args.resources.effort() };
        let (mut valid, mut refused, mut bad_rows) = (0u64, 0u64, 0u64);
        loop {
            let (chunk, end) = next_chunk(&mut documents);
            let alone = valid + refused + bad_rows == 0 && chunk.len() == 1 && matches!(end, Some(Ok(())));
            let judged: Vec<_> = chunk.par_iter().map(|document| self.judged(document, effort, &name, alone)).collect();
            let mut text = String::new();
            for (finding, words) in judged {
                text += &words;
                match finding {
                    Finding::Valid(verified) => {
                        valid += 1;
                        self.kept.iter_mut().for_each(|kept| kept.push(Verified::clone(&verified)));
                    }
                    Finding::BadRow => bad_rows += 1,
                    Finding::Refused(status, message) => {
                        refused += 1;
                        self.status = self.status.max(status);
                        // A verdict is a result, and an unreadable file is an error.
                        if status == Status::BadInput || self.args.output.json {
                            warn(message)
                        } else {
                            text += &(message + "\n")
                        }
                    }
                }
            }
            print(text)?;
            match end {
                None => continue,
                Some(end) => end.map_err(broken)?,
            }
            if valid + refused + bad_rows == 0 {
                return Err(Fault::input(format!("{name}: the file is empty")));
            }
            if !(alone && bad_rows == 0 || self.args.output.json) {
                print(format!("{name}: {valid} valid, {refused} not accepted, {bad_rows} bad rows skipped.\n"))?;
            }
            return Ok(());
        }
    }

    /// The finding, and what to print if it is valid.
    fn judged(&self, document: &Document, effort: Effort, name: &str, alone: bool) -> (Finding, String) {
        let place = if alone { name.into() } else { format!("{name}:{}", document.line) };
        let refused = |status, message| (Finding::Refused(status, message), String::new());
        let verified = match document.read() {
            Err(error) => {
                return refused(Status::BadInput, format!("error: {place}: {}", unreadable(&error)));
            }
            Ok(Entry::BadRow) => return (Finding::BadRow, String::new()),
            Ok(Entry::Certificate(certificate)) => match kernel::check(certificate, effort) {
                Ok(verified) => verified,
                Err(rejection) => {
                    let status = Status::of(&rejection.failure);
                    let verdict = match status {
                        Status::Refuted => "INVALID",
                        Status::Undecided => "undecided",
                        _ => "cannot be checked",
                    };
                    let reasons = refusal::rejection(&rejection, effort)
                        .into_iter()
                        .map(|reason| format!("\n  {:.2000}", reason.to_string()));
                    return refused(status, format!("{place}: {verdict}.{}", reasons.collect::<String>()));
                }
            },
        };
        let words = match &verified.certificate().content {
            _ if self.args.output.json => json_line(&verified),
            Content::Point(point) if !alone => format!("{place}: valid. {}\n", report::point::sentence(point)),
            content => {
                let mut report = report::of(&verified);
                if let Content::Audit(audit) = content {
                    report::claim::spell_out(audit, &mut report);
                }
                format!("{place}: valid. It certifies the following.\n\n{}\n", render(&report))
            }
        };
        (Finding::Valid(Box::new(verified)), words)
    }
}

/// Why a text is no certificate. The message may quote the file, so it is cut short and made harmless.
pub fn unreadable(error: &ReadError) -> String {
    harmless(&format!("{:.400}", error.to_string()))
}

/// Some documents to check side by side, and how the file ended if it did.
fn next_chunk(documents: &mut Documents<impl std::io::BufRead>) -> (Vec<Document>, Option<Result<(), ReadError>>) {
    let (mut chunk, mut bytes) = (Vec::new(), 0);
    while bytes < 1 << 20 || chunk.len() < 2 {
        match documents.next_document() {
            Ok(Some(document)) => {
                bytes += 100 + document.text.len();
                chunk.push(document);
            }
            Ok(None) => return (chunk, Some(Ok(()))),
            Err(error) => return (chunk, Some(Err(error))),
        }
    }
    (chunk, None)
}
