//! What a command that answers one query gives: its certificates, and all that is said about them.

#[cfg(feature = "python")]
mod parcel;

use std::fmt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::saving::{Presentation, Targets, fragment, json};
use super::threads::{lock, on_deep_stack, on_deep_stack_if_possible};
use super::{Error, Monitor, Status, naming};
use crate::certified::Certified;
use crate::checker::Failure;
use crate::checker::format::{Content, Invocation};
use crate::checker::language::Name;
use crate::report::claim::Caveats;
use crate::report::document::{Report, Styling, Text, terminal};
use crate::report::{self, refusal};

/// A report as a string, for a caller with no terminal.
pub fn plain_text(report: &Report) -> String {
    terminal(report, 100, Styling::Plain)
}

/// A remark with its label, such as "Undecided".
pub type Notice = (&'static str, Text);

/// An answer, before it is turned into values or shown.
#[derive(Clone)]
pub struct Dossier {
    /// One certificate, or one for each row of a table.
    results: Vec<Certified>,
    /// The parameter in which the rows differ, if it is a table.
    ranged: Option<Name>,
    /// Those on each claim, if the certificate has claims.
    pub(super) caveats: Vec<Caveats>,
    /// What the report ends with.
    notices: Vec<(String, Text)>,
    /// What the report says and the certificate does not, as lines.
    asides: Vec<String>,
    pub status: Status,
    targets: Targets,
}

impl Dossier {
    pub(super) fn new(certified: Certified, status: Status, targets: Targets) -> Self {
        Self::of_rows(vec![certified], None, status, targets)
    }

    pub(super) fn of_rows(
        results: Vec<Certified>,
        ranged: Option<Name>,
        status: Status,
        targets: Targets,
    ) -> Self {
        let (caveats, notices, asides) = Default::default();
        Self { results, ranged, caveats, notices, asides, status, targets }
    }

    /// Takes the author's wishes for what it is called and how it is saved.
    pub fn presented(mut self, presentation: &Presentation) -> Result<Self, Error> {
        naming::require_name(presentation.name.as_deref())?;
        if let Some(command) = &presentation.command {
            self.record(&naming::typed(command));
        }
        for result in &mut self.results {
            naming::name(result, presentation.name.as_deref());
        }
        Ok(Self { targets: self.targets.presented(presentation)?, ..self })
    }

    /// Notes the command that made it, unless that is known already.
    pub(super) fn record(&mut self, invocation: &Invocation) {
        self.results.iter_mut().for_each(|result| naming::record(result, invocation));
    }

    /// Adds a notice to the end of the report.
    pub(super) fn notice(&mut self, notice: Notice) {
        self.aside(&notice);
        self.notices.push((notice.0.into(), notice.1));
    }

    /// Notes something that the report says in its own place.
    pub(super) fn aside(&mut self, (label, text): &Notice) {
        self.asides.push(format!("{}: {text}", label.to_lowercase()));
    }

    /// Adds the reasons for what is undecided.
    pub(super) fn explain(&mut self, open: &[Failure]) {
        let effort = self.results[0].effort();
        let mut reasons: Vec<_> = open.iter().map(|why| refusal::failure(why, effort)).collect();
        reasons.dedup();
        for reason in reasons {
            self.notice(("Undecided", reason));
        }
    }

    pub(super) fn results(&self) -> &[Certified] {
        &self.results
    }

    #[cfg(feature = "python")]
    pub fn is_table(&self) -> bool {
        self.ranged.is_some()
    }

    /// What the first certificate holds.
    pub fn content(&self) -> &Content {
        &self.results[0].certificate().content
    }

    /// What someone who sees only the certificate must also be told.
    pub fn asides(&self) -> &[String] {
        &self.asides
    }

    pub fn report(&self) -> Report {
        let mut report = match &self.ranged {
            Some(ranged) => report::table(&self.results, ranged),
            None => report::of(&self.results[0], &self.caveats),
        };
        if matches!(self.content(), Content::Audit(_)) && !self.notices.is_empty() {
            report.heading("Remarks");
        }
        for (label, text) in &self.notices {
            report.notice(label, text.clone());
        }
        report
    }

    /// The fragment, from its `report` as that is shown.
    pub fn fragment(&self, report: Report, wishes: &Presentation) -> Result<String, Error> {
        fragment(self.results(), &[report], wishes).map_err(Error::input)
    }

    /// What `--json` prints.
    pub fn json(&self) -> String {
        match self.ranged {
            Some(_) => json::lines(&self.results),
            None => json::readable(&self.results[0]),
        }
    }

    /// Saves it to the paths that the command was given, with its [`report`](Self::report).
    pub fn save(&self, report: &Report, monitor: &Monitor) -> Result<(), Error> {
        let reports = std::slice::from_ref(report);
        self.targets.save(&self.results, reports, std::slice::from_ref(&self.caveats), monitor)
    }

    /// Saves it to one more path.
    pub fn save_as(
        &self,
        path: &Path,
        presentation: &Presentation,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let targets = self.targets.offer().clone().targets(&[path.to_owned()])?;
        let dossier = Self { targets, ..self.clone() }.presented(presentation)?;
        dossier.save(&dossier.report(), monitor)
    }
}

/// The answer to a query: its values, and the certificate that they are read from.
///
/// It displays as the report that the command line prints. It is no [`Verified`](crate::Verified):
/// like the command line, it may rest on the fast path. To have the checker alone judge it, pass
/// [`to_json`](Self::to_json) to [`check`](fn@crate::check), or for a table to a
/// [`CheckCommand`](crate::CheckCommand).
#[derive(Clone)]
pub struct Reply<T> {
    /// What was found.
    pub result: T,
    dossier: Dossier,
}

impl<T> Reply<T> {
    /// The reply whose result `values` reads from the dossier.
    pub(super) fn new(dossier: Dossier, values: impl FnOnce(&Dossier) -> T) -> Self {
        Self { result: values(&dossier), dossier }
    }

    #[cfg(feature = "python")]
    pub(crate) fn into_parts(self) -> (T, Dossier) {
        (self.result, self.dossier)
    }

    /// Whether all is decided, something is left open, or a claim is refuted.
    pub fn status(&self) -> Status {
        self.dossier.status
    }

    /// What the report says and the certificate does not: why something is undecided, and the
    /// warnings on a claim, such as that it is vacuous.
    pub fn notices(&self) -> &[String] {
        self.dossier.asides()
    }

    /// What `--json` prints: the certificate, or for a table one certificate on each line.
    pub fn to_json(&self) -> String {
        let dossier = &self.dossier;
        on_deep_stack_if_possible(|| dossier.json())
    }

    /// Saves it in the form that the path's ending names, as `-o` does: `.json`, `.jsonl`, `.csv`,
    /// `.svg`, `.pdf`, `.png`, `.html`, `.tex`, `.v`, or `/` for a bundle. A file appears whole or
    /// not at all.
    ///
    /// It gives the notes on the saving, such as what a Coq file leaves out.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        self.save_with(path, &Presentation::default())
    }

    /// The same, as an author wants it shown.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        presentation: &Presentation,
    ) -> Result<Vec<String>, Error> {
        let dossier = &self.dossier;
        let path = path.as_ref();
        let notes = Mutex::new(Vec::new());
        on_deep_stack(|| {
            let monitor = Monitor::default().on_note(|note| {
                lock(&notes).push(note.to_owned());
            });
            dossier.save_as(path, presentation, &monitor)
        })?;
        Ok(notes.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<T> fmt::Display for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dossier = &self.dossier;
        f.write_str(&on_deep_stack_if_possible(|| plain_text(&dossier.report())))
    }
}

impl<T: fmt::Debug> fmt::Debug for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply")
            .field("result", &self.result)
            .field("status", &self.status())
            .field("notices", &self.notices())
            .finish_non_exhaustive()
    }
}
