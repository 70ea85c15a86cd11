//! `ineko check`.

use std::path::PathBuf;

use super::arguments::{NoRules, Resources, input};
use super::output::Output;
use super::progress::ProgressLine;
use super::terminal::{print, render, warn};
use crate::certified::Certified;
use crate::checker::format::Content;
use crate::commands::check::{CheckCommand, Examined, FileCounts, Listener, Scrutiny};
use crate::commands::saving::json;
use crate::commands::{Error, Status, Task};
use crate::report;
use crate::report::claim::Caveats;

/// Check saved certificates, and say what they state
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko check result.json
  ineko check --coq result.json                  prove it in Coq as well
  ineko check result.json -o report.html         convert it

Exit status: 0 valid; 1 invalid; 2 unreadable or past a limit; 3 a comparison stays open,
or with --coq, a result is undecided or not covered.")]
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
    rules: NoRules,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status, Error> {
    args.rules.refuse("check", |_| "A certificate states its own game: drop the flag".into())?;
    let command = CheckCommand {
        files: args.files.iter().map(|path| input(path)).collect(),
        coq: args.coq,
        presentation: args.output.presentation()?,
        outputs: args.output.paths,
        options: args.resources.options(),
        jobs: args.resources.jobs,
    };
    let progress = &ProgressLine::with_bar(&[(Task::BuildingCoq, "building")]);
    let printer =
        CheckPrinter { is_json: args.output.json, is_bare: command.presentation.bare, progress };
    let (status, tally) = command.stream(&progress.monitor(), &printer)?;
    if printer.is_json {
        warn(tally);
    } else {
        print(format!("{tally}\n"))?;
    }
    Ok(status)
}

struct CheckPrinter<'a> {
    /// Then standard output has the valid certificates in place of the verdicts.
    is_json: bool,
    is_bare: bool,
    progress: &'a ProgressLine,
}

/// What is said of some certificates, in order, so that a terminal shows both streams in order too.
#[derive(Default)]
struct Printout(Vec<Utterance>);

enum Utterance {
    /// Text for standard output.
    Output(String),
    /// A line for standard error.
    Warning(String),
}

impl Printout {
    /// Neighbouring texts are joined, since each costs a write.
    fn output(&mut self, text: String) {
        match self.0.last_mut() {
            Some(Utterance::Output(earlier)) => *earlier += &text,
            _ => self.0.push(Utterance::Output(text)),
        }
    }

    fn warning(&mut self, line: String) {
        self.0.push(Utterance::Warning(line));
    }
}

impl Listener for CheckPrinter<'_> {
    type Words = Printout;

    fn describe(&self, examined: &Examined, words: &mut Printout) {
        match &examined.scrutiny {
            Scrutiny::Valid(certified, _) if self.is_json => {
                examined.asides().into_iter().for_each(|aside| words.warning(aside));
                words.output(json::line(certified));
            }
            Scrutiny::Valid(certified, caveats) => {
                words.output(self.stated(examined, certified, caveats));
            }
            Scrutiny::BadRow => {}
            Scrutiny::Unreadable(error) => words.warning(format!("error: {error}")),
            // A verdict is a result, and a certificate that cannot be checked is an error.
            Scrutiny::Rejected { error, .. } => {
                if error.status() == Status::BadInput || self.is_json {
                    words.warning(error.to_string());
                } else {
                    words.output(format!("{error}\n"));
                }
            }
        }
    }

    fn deliver(&self, words: Printout) -> Result<(), Error> {
        for utterance in words.0 {
            match utterance {
                Utterance::Output(text) => print(text)?,
                Utterance::Warning(line) => warn(line),
            }
        }
        Ok(())
    }

    fn file_is_read(&self, file: &FileCounts) -> Result<(), Error> {
        let FileCounts { name, is_alone, valid, refused, bad_rows } = file;
        let has_said_all = *is_alone && *bad_rows == 0;
        if has_said_all || self.is_json {
            return Ok(());
        }
        print(format!(
            "{name}: {valid} valid, {refused} not accepted, {bad_rows} bad rows skipped.\n"
        ))
    }

    fn coq_has_run(&self, report: String) -> Result<(), Error> {
        print(report)
    }

    fn failed(&self, error: Error) {
        self.progress.clear();
        warn(format_args!("error: {error}"));
    }
}

impl CheckPrinter<'_> {
    /// What a valid certificate states. A point among others gets one line.
    fn stated(&self, examined: &Examined, certified: &Certified, caveats: &[Caveats]) -> String {
        let place = &examined.place;
        let content = &certified.certificate().content;
        let sentence = match content {
            _ if examined.is_alone => None,
            Content::Point(point) => Some(report::point::sentence(point)),
            Content::GeneralPoint(point) => Some(report::general::point::sentence(point)),
            _ => None,
        };
        if let Some(sentence) = sentence {
            return format!("{place}: valid. {sentence}\n");
        }
        let mut report = report::for_reviewer(certified, caveats);
        if self.is_bare {
            report.drop_remarks();
        }
        format!("{place}: valid. It certifies the following.\n\n{}\n", render(&report))
    }
}
