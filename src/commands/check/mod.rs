//! `check`: whether saved certificates are valid, by the checker alone and perhaps by Coq.

mod examine;
mod session;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

pub use self::examine::{Examined, Scrutiny};
pub use self::session::{FileCounts, Listener};
use self::session::{Reckoning, Session};
use super::files::Input;
use super::reading::effort_of;
use super::saving::{Offer, Presentation};
use super::threads::{self, lock, on_deep_stack};
use super::{Error, Monitor, Options, Status, naming};
use crate::certified::Certified;
use crate::checker::Verified;
use crate::report::tally::Tally;

/// `ineko check`: every certificate in some files. For the text of one there is
/// [`check`](fn@crate::check).
///
/// ```
/// use ineko::{BoundaryCommand, CheckCommand, Input, Monitor, Status};
///
/// let monitor = Monitor::default();
/// let table = BoundaryCommand::new("1..2", "2").run(&monitor)?;
/// let command = CheckCommand::new(vec![Input::Bytes(table.to_json().into())]);
/// let summary = command.run(&monitor, |checked| assert!(checked.verified.is_ok()))?;
/// assert_eq!(summary.status, Status::Decided);
/// assert_eq!(summary.proved, table.result.rows.len());
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckCommand {
    /// Each holds a certificate, or one on each line.
    pub files: Vec<Input>,
    /// Whether to prove each claim in Coq as well. That needs Coq and CoqInterval.
    pub coq: bool,
    /// Where to save the certificates if all are valid, each in the form that its ending names.
    pub outputs: Vec<PathBuf>,
    /// How to show what is saved.
    pub presentation: Presentation,
    /// Of these it uses `max_bits`.
    pub options: Options,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

/// What became of one certificate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedCertificate {
    /// Its file, with the line unless it is alone there.
    pub place: String,
    /// The certificate, or why it was not accepted.
    pub verified: Result<Verified, Error>,
    /// The warnings on its claims, such as that one is vacuous.
    pub notices: Vec<String>,
}

/// What `check` finds in all. It displays as the last line that the command line prints.
///
/// It counts results: each claim of an audit, and each other certificate. If Coq was asked for, the
/// counts are Coq's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "an invalid certificate shows in the status, and is no error"]
pub struct CheckResult {
    /// [`Status::Decided`] only if every file was read, every certificate is valid, all was saved,
    /// and Coq, if it was asked, settled every result.
    pub status: Status,
    /// The results that are proved.
    pub proved: usize,
    /// The claims whose counterexamples are valid.
    pub refuted: usize,
    /// The results that are valid, but leave something undecided.
    pub undecided: usize,
    /// The results that nothing vouches for. A file that cannot be read counts as one.
    pub not_covered: usize,
    /// Those of the proved claims whose hypotheses nothing meets.
    pub vacuous: usize,
    /// Why a file could not be read to its end, and why the saving or Coq failed.
    pub errors: Vec<Error>,
    /// The theorems that Coq proved, in words, if it ran.
    pub coq_report: Option<String>,
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { proved, refuted, undecided, not_covered, vacuous, .. } = *self;
        fmt::Display::fmt(&Tally { proved, refuted, undecided, not_covered, vacuous }, f)
    }
}

impl CheckCommand {
    /// By the checker alone, saving nothing.
    pub fn new(files: Vec<Input>) -> Self {
        Self {
            files,
            coq: false,
            outputs: Vec::new(),
            presentation: Presentation::default(),
            options: Options::default(),
            jobs: None,
        }
    }

    /// Checks the files, and gives `each` their certificates in order. It passes over the lines
    /// that `batch` writes for bad rows.
    ///
    /// **`Ok` does not mean valid:** see [`CheckResult::status`].
    pub fn run(
        &self,
        monitor: &Monitor,
        each: impl FnMut(CheckedCertificate) + Send,
    ) -> Result<CheckResult, Error> {
        let collector = Mutex::new(Collector { each, errors: Vec::new(), coq_report: None });
        let (status, tally) = on_deep_stack(|| self.stream(monitor, &collector))?;
        let Tally { proved, refuted, undecided, not_covered, vacuous } = tally;
        let Collector { errors, coq_report, .. } =
            collector.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(CheckResult {
            status,
            proved,
            refuted,
            undecided,
            not_covered,
            vacuous,
            errors,
            coq_report,
        })
    }

    pub(crate) fn stream(
        &self,
        monitor: &Monitor,
        listener: &impl Listener,
    ) -> Result<(Status, Tally), Error> {
        let effort = effort_of(&self.options)?;
        if self.files.is_empty() {
            return Err(Error::input("there is no file to check"));
        }
        let new_name = self.presentation.name.as_deref();
        naming::require_name(new_name)?;
        if new_name.is_some() && self.files.len() > 1 {
            return Err(Error::input(
                "a name is for one result, and here are several files. Name each in turn, as in \
                 `ineko check first.json --name 'Theorem 3' -o named.json`",
            ));
        }
        let offer = Offer::new("check").sparing(self.files.iter().filter_map(Input::path));
        let targets = offer.targets(&self.outputs)?.presented(&self.presentation)?;
        let pool = &threads::pool(threads::count(self.jobs)?, monitor)?;
        let mut reckoning = Reckoning::new();
        if self.coq || !self.outputs.is_empty() {
            reckoning.kept = Some(Default::default());
        }

        let mut session = Session { listener, monitor, effort, new_name, pool, reckoning };
        for input in &self.files {
            if let Err(error) = session.file(input) {
                // What could not be read counts as one result.
                session.reckoning.tally.not_covered += 1;
                session.survive(error)?;
            }
        }
        monitor.go_on()?;
        let mut finished = session.save(&targets);
        if self.coq {
            // The tally is Coq's, and Coq has proved nothing yet.
            session.reckoning.tally = Tally::not_covered(session.reckoning.tally.results());
            finished = finished.and_then(|()| session.prove_in_coq());
        }
        if let Err(error) = finished {
            session.survive(error)?;
        }
        Ok((session.reckoning.status, session.reckoning.tally))
    }
}

/// The listener of [`CheckCommand::run`].
struct Collector<Each> {
    each: Each,
    errors: Vec<Error>,
    coq_report: Option<String>,
}

impl<Each: FnMut(CheckedCertificate) + Send> Listener for Mutex<Collector<Each>> {
    type Words = Vec<CheckedCertificate>;

    fn describe(&self, examined: &Examined, words: &mut Self::Words) {
        let verified = match &examined.scrutiny {
            Scrutiny::BadRow => return,
            Scrutiny::Unreadable(error) | Scrutiny::Rejected { error, .. } => Err(error.clone()),
            Scrutiny::Valid(certified, _) => match &**certified {
                Certified::Verified(verified) => Ok(Verified::clone(verified)),
                Certified::Accepted(_) => unreachable!("the fast path has no part in a check"),
            },
        };
        let place = examined.place.clone();
        words.push(CheckedCertificate { place, verified, notices: examined.asides() });
    }

    fn deliver(&self, words: Self::Words) -> Result<(), Error> {
        words.into_iter().for_each(&mut lock(self).each);
        Ok(())
    }

    fn file_is_read(&self, _: &FileCounts) -> Result<(), Error> {
        Ok(())
    }

    fn coq_has_run(&self, report: String) -> Result<(), Error> {
        lock(self).coq_report = Some(report);
        Ok(())
    }

    fn failed(&self, error: Error) {
        lock(self).errors.push(error);
    }
}
