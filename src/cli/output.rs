//! `--json` and `-o`, and how the answer to one query is shown.

use std::cell::LazyCell;
use std::path::PathBuf;

use clap::Args;

use super::progress::ProgressLine;
use super::terminal;
use crate::commands::reply::Dossier;
use crate::commands::{Error, Monitor, Status};

#[derive(Args)]
pub struct Output {
    /// Print the certificate in place of the text
    #[arg(long)]
    pub json: bool,
    /// Also save the result: .json, .jsonl, .csv, .svg, .html, .tex, .v, or FOLDER/ for a
    /// reviewer's bundle. May be repeated
    #[arg(short = 'o', long = "output", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

impl Output {
    /// Has a command answer, and then saves and prints the answer.
    pub fn deliver(
        &self,
        progress: &ProgressLine,
        answer: impl FnOnce(&[PathBuf], &Monitor) -> Result<Dossier, Error>,
    ) -> Result<Status, Error> {
        let monitor = progress.monitor();
        let dossier = answer(&self.paths, &monitor);
        progress.clear();
        let dossier = dossier?;
        if self.json {
            dossier.asides().iter().for_each(terminal::warn);
        }
        // With many digits, writing a report takes as long as finding the answer.
        let report = LazyCell::new(|| dossier.report());
        if !self.paths.is_empty() {
            dossier.save(&report, &monitor)?;
        }
        terminal::print(if self.json { dossier.json() } else { terminal::render(&report) })?;
        Ok(dossier.status)
    }
}
