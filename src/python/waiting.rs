//! Runs a job on a thread of its own, while the caller's thread lets other Python threads run, shows
//! progress and listens for Ctrl-C. The job never touches the interpreter.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::errors::exception;
use crate::commands::monitor::Canceller;
use crate::commands::threads::{self, lock};
use crate::commands::{Error, Monitor, Progress, Task};

/// How often the caller's thread looks up.
const TICK: Duration = Duration::from_millis(50);
/// How long a cancelled job is waited for. One that cannot stop so soon ends unseen.
const GRACE: Duration = Duration::from_millis(400);

/// What the job has said so far.
#[derive(Default)]
struct News {
    progress: Option<Progress>,
    notes: Vec<String>,
}

/// What the job gives, unless Python raises an exception first. `watcher` is the package's `Watcher`.
pub fn run<T: Send + 'static>(
    py: Python,
    watcher: Option<&Bound<PyAny>>,
    job: impl FnOnce(&Monitor) -> Result<T, Error> + Send + 'static,
) -> PyResult<Result<T, Error>> {
    let (canceller, news) = (Canceller::default(), Arc::new(Mutex::new(News::default())));
    let (for_progress, for_notes) = (news.clone(), news.clone());
    let monitor = Monitor::default()
        .on_progress(move |progress| lock(&for_progress).progress = Some(progress))
        .on_note(move |note| lock(&for_notes).notes.push(note.into()))
        .cancelled_by(&canceller);
    let (sender, receiver) = mpsc::channel();
    threads::detach(move || _ = sender.send(job(&monitor))).map_err(exception)?;

    let receiver = Mutex::new(receiver);
    let wait = |time| py.detach(|| lock(&receiver).recv_timeout(time));
    let result = loop {
        match wait(TICK) {
            Ok(result) => break result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("ineko has a bug: its work ended in a panic"));
            }
        }
        let progress = lock(&news).progress;
        if let Err(interruption) = py.check_signals().and_then(|()| show(watcher, progress)) {
            canceller.cancel();
            _ = wait(GRACE);
            return Err(interruption);
        }
    };
    let notes = std::mem::take(&mut lock(&news).notes);
    if let Some(watcher) = watcher {
        notes.into_iter().try_for_each(|note| watcher.call_method1("note", (note,)).map(drop))?;
    }
    Ok(result)
}

/// The same, where every error is an exception.
pub fn finish<T: Send + 'static>(
    py: Python,
    watcher: Option<&Bound<PyAny>>,
    job: impl FnOnce(&Monitor) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    run(py, watcher, job)?.map_err(exception)
}

fn show(watcher: Option<&Bound<PyAny>>, progress: Option<Progress>) -> PyResult<()> {
    let Some(watcher) = watcher else { return Ok(()) };
    let task = match progress.map(|progress| progress.task) {
        None => "working",
        Some(Task::Rows) => "rows",
        Some(Task::Paving) => "paving",
        Some(Task::Searching) => "searching",
        Some(Task::Checking) => "checking",
        Some(Task::BuildingCoq) => "building the Coq library",
    };
    let (done, total) = progress.map_or((0, None), |progress| (progress.done, progress.total));
    watcher.call_method1("show", (task, done, total)).map(drop)
}
