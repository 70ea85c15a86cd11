//! Threads whose stacks are deep enough for any input within the limits.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::reading::require_within;
use super::{Error, Monitor};
use crate::search::cancel;

/// Proofs and expressions are trees, and the limits allow deep ones.
const STACK_BYTES: usize = 96 << 20;
/// `--jobs`.
pub const MOST_JOBS: u16 = 1024;

/// How many threads to use for `--jobs`. Many more than there are cores would only take memory.
pub fn count(jobs: Option<u16>) -> Result<usize, Error> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let Some(jobs) = jobs else { return Ok(cores) };
    require_within("jobs", jobs, 1..=MOST_JOBS)?;
    Ok(usize::from(jobs).min(2 * cores))
}

/// Locks the mutex even if a thread panicked while it held it. That panic is passed on by itself.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// MPFR keeps constants for each thread, and does not free them when the thread ends.
fn free_constants() {
    rug::float::free_cache(rug::float::FreeCache::Local);
}

/// Starts `work` on a thread with a deep stack.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>, Error> {
    deep().spawn_scoped(scope, || tidily(work)).map_err(not_started)
}

/// The same for a thread that nobody has to wait for.
#[cfg(feature = "python")]
pub fn detach(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    deep().spawn(|| tidily(work)).map(drop).map_err(not_started)
}

fn deep() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

fn tidily<T>(work: impl FnOnce() -> T) -> T {
    let result = work();
    free_constants();
    result
}

fn not_started(error: std::io::Error) -> Error {
    Error::input(format!("cannot start a thread: {error}"))
}

/// Runs `work` on a deep stack, and waits for it.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    thread::scope(|scope| {
        spawn(scope, work)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The same for a search that may be cut short. If the command is cancelled, its result is dropped.
pub fn unless_cancelled<T: Send>(
    monitor: &Monitor,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let result = on_deep_stack(|| {
        monitor.watch();
        work()
    });
    monitor.go_on()?;
    result
}

/// [`on_deep_stack`] for work that has no error to give. If no thread can be started, it runs in place.
pub fn on_deep_stack_if_possible<T: Send>(work: impl Fn() -> T + Sync) -> T {
    on_deep_stack(|| Ok(work())).unwrap_or_else(|_| work())
}

/// Threads with deep stacks for rayon's parallel iterators.
///
/// A search on them gives up once the command is cancelled, and what it then gives must not be
/// used.
pub fn pool(threads: usize, monitor: &Monitor) -> Result<ThreadPool, Error> {
    let mut builder = ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .exit_handler(|_| free_constants());
    if let Some(flag) = monitor.cancel_flag().cloned() {
        builder = builder.start_handler(move |_| cancel::watch(flag.clone()));
    }
    builder.build().map_err(|error| Error::input(format!("cannot start threads: {error}")))
}

/// Runs `work` in a [`pool`] for `--jobs`. If the command is cancelled, its result is dropped.
pub fn in_parallel<T: Send>(
    jobs: Option<u16>,
    monitor: &Monitor,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    monitor.go_on()?;
    let result = pool(count(jobs)?, monitor)?.install(work);
    monitor.go_on()?;
    Ok(result)
}
