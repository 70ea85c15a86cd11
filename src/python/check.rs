//! `check`, which raises an exception unless every certificate is accepted.

use std::sync::Mutex;

use pyo3::prelude::*;

use super::keywords::{Keywords, input};
use super::objects::{Maker, Object, fields, status_word};
use super::waiting::finish;
use crate::commands::check::{CheckCommand, Examined, FileCounts, Listener, Scrutiny};
use crate::commands::reply::plain_text;
use crate::commands::saving::json;
use crate::commands::threads::lock;
use crate::commands::{Error, Status};
use crate::report;
use crate::report::document::{Report, html_element};

#[pyfunction]
pub fn check<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = CheckCommand {
        files: given.each("files", input)?,
        coq: given.is_set("coq")?,
        outputs: given.outputs()?,
        presentation: given.presentation()?,
        options: given.options()?,
        jobs: given.jobs()?,
    };
    let (status, tally, found, [text, html]) =
        finish(given.py(), Some(&watcher), move |monitor| {
            let listener = Mutex::new(CheckFindings::default());
            let (status, tally) = command.stream(monitor, &listener)?;
            let mut found = std::mem::take(&mut *lock(&listener));
            if let Some(error) = found.error {
                return Err(error);
            }
            if found.lines.is_empty() {
                return Err(Error::input("there is no certificate to check, only bad rows"));
            }
            let reports = std::mem::take(&mut found.reports);
            let shown: [String; 2] =
                [plain_text, html_element].map(|show| reports.iter().map(show).collect());
            Ok((status, tally, found, shown))
        })?;
    let make = Maker::new(given.py())?;
    let fields = fields!(
        make,
        status: status_word(status),
        notices: make.texts(&found.notices)?,
        proved: tally.proved,
        refuted: tally.refuted,
        undecided: tally.undecided,
        not_covered: tally.not_covered,
        vacuous: tally.vacuous,
        coq_report: found.coq_report,
        _lines: found.lines,
        _max_bits: given.options()?.max_bits,
        _summary: tally.to_string(),
        _text: text,
        _html: html,
    );
    make.object("CheckResult", &fields)
}

#[derive(Default)]
struct CheckFindings {
    /// The valid certificates, one on each line.
    lines: String,
    notices: Vec<String>,
    /// On each certificate that is alone in its file.
    reports: Vec<Report>,
    /// The first of an invalid certificate, or else the first of all.
    error: Option<Error>,
    coq_report: Option<String>,
}

impl CheckFindings {
    fn fail(&mut self, error: Error) {
        let is_invalid = |error: &Error| error.status() == Status::Refuted;
        if self.error.as_ref().is_none_or(|first| !is_invalid(first) && is_invalid(&error)) {
            self.error = Some(error);
        }
    }
}

impl Listener for Mutex<CheckFindings> {
    type Words = CheckFindings;

    fn describe(&self, examined: &Examined, words: &mut CheckFindings) {
        match &examined.scrutiny {
            Scrutiny::BadRow => {}
            Scrutiny::Unreadable(error) | Scrutiny::Rejected { error, .. } => {
                words.fail(error.clone());
            }
            Scrutiny::Valid(certified, caveats) => {
                words.lines += &json::line(certified);
                words.notices.extend(examined.asides());
                if examined.is_alone {
                    words.reports.push(report::for_reviewer(certified, caveats));
                }
            }
        }
    }

    fn deliver(&self, words: CheckFindings) -> Result<(), Error> {
        let mut all = lock(self);
        all.lines += &words.lines;
        all.notices.extend(words.notices);
        all.reports.extend(words.reports);
        words.error.into_iter().for_each(|error| all.fail(error));
        Ok(())
    }

    fn file_is_read(&self, FileCounts { name, bad_rows, .. }: &FileCounts) -> Result<(), Error> {
        if *bad_rows > 0 {
            lock(self).notices.push(format!("note: {name}: {bad_rows} bad rows were skipped"));
        }
        Ok(())
    }

    fn coq_has_run(&self, report: String) -> Result<(), Error> {
        lock(self).coq_report = Some(report);
        Ok(())
    }

    fn failed(&self, error: Error) {
        lock(self).fail(error);
    }
}
