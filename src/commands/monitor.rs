//! How a caller follows a command while it runs, and stops it.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Error;
use crate::search::cancel;

/// Hears of a command's progress and notes, and can cancel it. By default it does none of these.
///
/// The callbacks run on the command's threads, not on the caller's.
///
/// ```
/// use ineko::{Canceller, Error, MapCommand, Monitor};
///
/// let canceller = Canceller::default();
/// let monitor = Monitor::default()
///     .on_note(|note| eprintln!("{note}"))
///     .on_progress(|_| canceller.cancel())
///     .cancelled_by(&canceller);
/// assert_eq!(MapCommand::default().run(&monitor).unwrap_err(), Error::Cancelled);
/// ```
#[derive(Default)]
pub struct Monitor<'a> {
    on_progress: Option<Box<dyn Fn(Progress) + Send + Sync + 'a>>,
    on_note: Option<OnNote<'a>>,
    canceller: Option<Canceller>,
}

type OnNote<'a> = Box<dyn Fn(&str) + Send + Sync + 'a>;

impl<'a> Monitor<'a> {
    /// Calls `callback` as `map`, `prove`, `audit`, `solve`, `batch`, `check` or a table of
    /// `boundary` advances.
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { on_progress: Some(Box::new(callback)), ..self }
    }

    /// Calls `callback` with each warning or note that is no part of the result, such as how a
    /// doubtful spelling was read. The command line writes these to standard error.
    #[must_use]
    pub fn on_note(self, callback: impl Fn(&str) + Send + Sync + 'a) -> Self {
        Self { on_note: Some(Box::new(callback)), ..self }
    }

    /// Lets `canceller` stop the command.
    #[must_use]
    pub fn cancelled_by(self, canceller: &Canceller) -> Self {
        Self { canceller: Some(canceller.clone()), ..self }
    }

    pub(crate) fn progress(&self, task: Task, done: u64, total: Option<u64>) {
        if let Some(callback) = &self.on_progress {
            callback(Progress { task, done, total });
        }
    }

    pub(crate) fn note(&self, note: impl Display) {
        if let Some(callback) = &self.on_note {
            callback(&note.to_string());
        }
    }

    /// The flag that is set once the command is cancelled, if it can be.
    pub(crate) fn cancel_flag(&self) -> Option<&Arc<AtomicBool>> {
        self.canceller.as_ref().map(|canceller| &canceller.0)
    }

    /// From now on, a search on this thread gives up once the command is cancelled. What it then
    /// gives must not be used.
    pub(crate) fn watch(&self) {
        if let Some(flag) = self.cancel_flag() {
            cancel::watch(flag.clone());
        }
    }

    /// Fails once the command is cancelled.
    pub(crate) fn go_on(&self) -> Result<(), Error> {
        if self.canceller.as_ref().is_some_and(Canceller::is_cancelled) {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}

impl fmt::Debug for Monitor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("canceller", &self.canceller).finish_non_exhaustive()
    }
}

/// Stops commands, from any thread. Its clones stop the same commands.
///
/// A cancelled command ends with [`Error::Cancelled`], and leaves no unfinished file. It stops
/// after the few rows or certificates that are in hand, between two depths of a map, within the
/// search on a claim, or within a run of Coq. Most of the work on one game, and the check of one
/// certificate, run to their end.
#[derive(Clone, Debug, Default)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// Asks the commands to stop. This cannot be taken back, so that no search which was cut short
    /// can pass for a finished one.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

/// How far a command has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub task: Task,
    /// How much of that is done. It never falls within a task.
    pub done: u64,
    /// How much there is in all, if that is known.
    pub total: Option<u64>,
}

/// A stretch of a command's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Answering the rows of `batch`, or of a table of `boundary`. It counts rows.
    Rows,
    /// Cutting a map into boxes. Only the share that is done has a meaning.
    Paving,
    /// Looking for proofs and counterexamples. Only the share that is done has a meaning.
    Searching,
    /// Checking a map, or saved certificates. It counts certificates.
    Checking,
    /// Compiling the Coq library, which is done once. It counts files.
    BuildingCoq,
}
