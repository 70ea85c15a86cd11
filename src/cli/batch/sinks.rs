//! Where the answers go: standard output, or files that appear only once the table is done.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use indicatif::ProgressBar;

use super::ordered::Flow;
use super::rows::{Block, Part};
use super::tally::Tally;
use crate::cli::files::{Pending, shown};
use crate::cli::output::{Form, Plan};
use crate::cli::{Fault, Status, terminal};
use crate::kernel::Verified;
use crate::report;

pub struct Sinks {
    /// Without a file, the part goes to standard output.
    streams: Vec<(Part, Option<Pending>)>,
    /// The forms that need all the results at once.
    documents: Plan,
    results: Vec<Verified>,
    tally: Tally,
    progress: ProgressBar,
}

impl Sinks {
    /// `printed` is the form for standard output, if the plan has no file.
    pub fn new(mut plan: Plan, printed: Form) -> Result<Self, Fault> {
        let mut streams = Vec::new();
        let on_screen = plan.targets.is_empty() && io::stdout().is_terminal();
        match printed {
            _ if !plan.targets.is_empty() => {}
            Form::Csv if on_screen => streams.push((Part::CsvOnScreen, None)),
            Form::Csv => streams.push((Part::Csv, None)),
            _ => streams.push((Part::Lines, None)),
        }
        for (path, form) in plan.targets.extract_if(.., |target| matches!(target.1, Form::Csv | Form::Jsonl)) {
            streams.push((if form == Form::Csv { Part::Csv } else { Part::Lines }, Some(Pending::new(&path)?)));
        }
        // Rows on the screen are their own progress.
        let progress = if on_screen { ProgressBar::hidden() } else { terminal::progress("Rows certified:", None) };
        Ok(Self { streams, documents: plan, results: Vec::new(), tally: Tally::default(), progress })
    }

    /// A path whose form cannot be streamed.
    pub fn document(&self) -> Option<&Path> {
        self.documents.targets.first().map(|target| target.0.as_path())
    }

    pub fn wanted(&self) -> Vec<Part> {
        let streamed = [Part::Csv, Part::CsvOnScreen, Part::Lines].into_iter();
        let streamed = streamed.filter(|part| self.streams.iter().any(|stream| stream.0 == *part));
        streamed.chain(self.document().map(|_| Part::Results)).collect()
    }

    /// Writes the next block. It says `Stop` if nobody reads standard output any more.
    pub fn take(&mut self, block: &mut Block) -> Result<Flow, Fault> {
        for (part, file) in &mut self.streams {
            let bytes = if *part == Part::Lines { block.lines.as_bytes() } else { block.csv.as_bytes() };
            match file {
                Some(file) => file.write(bytes)?,
                None => match io::stdout().write_all(bytes) {
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(Flow::Stop),
                    written => written.map_err(|error| Fault::input(format!("cannot write the output: {error}")))?,
                },
            }
        }
        self.results.append(&mut block.results);
        self.tally.add(std::mem::take(&mut block.tally));
        self.progress.set_position(self.tally.rows());
        Ok(Flow::More)
    }

    /// The status of the rows that were written before the reader went away.
    pub fn abandon(self) -> Status {
        self.tally.status()
    }

    /// Puts the files under their names.
    pub fn finish(self) -> Result<Tally, Fault> {
        self.progress.finish_and_clear();
        if let Some(path) = self.document() {
            if self.results.is_empty() {
                return Err(Fault::input(format!(
                    "cannot write {}: no row has an answer. {}",
                    shown(path),
                    self.tally
                )));
            }
            self.documents.save(&self.results, &self.results.iter().map(report::of).collect::<Vec<_>>())?;
        }
        self.streams.into_iter().filter_map(|stream| stream.1).try_for_each(Pending::commit)?;
        Ok(self.tally)
    }
}
