//! The files that the answers go to, which appear only once the table is done.

use std::path::Path;

use super::counts::RowCounts;
use super::rows::{Part, RowAnswers};
use crate::certified::Certified;
use crate::commands::files::{Pending, shown};
use crate::commands::saving::{Form, Targets};
use crate::commands::{Error, Monitor};
use crate::report;

pub struct Sinks {
    /// The files that are written as the rows come.
    streams: Vec<(Part, Pending)>,
    /// The forms that need all the results at once.
    documents: Targets,
    results: Vec<Certified>,
}

impl Sinks {
    pub fn new(mut targets: Targets) -> Result<Self, Error> {
        let mut streams = Vec::new();
        let streamed =
            targets.paths.extract_if(.., |(_, form)| matches!(form, Form::Csv | Form::Jsonl));
        for (path, form) in streamed {
            let part = if form == Form::Csv { Part::Csv } else { Part::Lines };
            streams.push((part, Pending::new(&path)?));
        }
        Ok(Self { streams, documents: targets, results: Vec::new() })
    }

    /// A path whose form cannot be streamed.
    pub fn document(&self) -> Option<&Path> {
        self.documents.paths.first().map(|(path, _)| path.as_path())
    }

    /// The parts that the files need, and the caller's `own`, each once and in order.
    pub fn wanted(&self, own: Option<Part>) -> Vec<Part> {
        let mut wanted: Vec<_> = self.streams.iter().map(|(part, _)| *part).chain(own).collect();
        if self.document().is_some() {
            wanted.push(Part::Results);
        }
        wanted.sort();
        wanted.dedup();
        wanted
    }

    /// Writes the next answers.
    pub fn take(&mut self, answers: &mut RowAnswers) -> Result<(), Error> {
        for (part, file) in &mut self.streams {
            file.write(answers.text(*part).as_bytes())?;
        }
        self.results.append(&mut answers.results);
        Ok(())
    }

    /// Puts the files under their names.
    pub fn finish(self, counts: &RowCounts, monitor: &Monitor) -> Result<(), Error> {
        if let Some(path) = self.document() {
            if self.results.is_empty() {
                let path = shown(path);
                let message = format!("cannot write {path}: no row has an answer. {counts}");
                return Err(Error::input(message));
            }
            let reports: Vec<_> =
                self.results.iter().map(|result| report::of(result, &[])).collect();
            self.documents.save(&self.results, &reports, &[], monitor)?;
        }
        self.streams.into_iter().try_for_each(|(_, file)| file.commit())
    }
}
