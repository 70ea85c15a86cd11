//! Works through a stream on several threads, and keeps its order in bounded memory.
//!
//! Each thread reads, works and writes in turn, so one thread alone starts no other.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::cli::{Fault, STACK_BYTES};

/// For each thread, how many results may wait behind a slow one.
const BACKLOG: usize = 8;

/// Whether a stream goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    Stop,
}

struct Outbox<Out, Write> {
    write: Write,
    /// The number of the result that is due.
    due: u64,
    early: BTreeMap<u64, Out>,
    /// Written results, whose memory can be used again.
    spare: Vec<Out>,
    flow: Result<Flow, Fault>,
}

impl<Out: Default, Write: FnMut(&mut Out) -> Result<Flow, Fault>> Outbox<Out, Write> {
    fn is_open(&self) -> bool {
        matches!(self.flow, Ok(Flow::More))
    }

    fn post(&mut self, number: u64, result: Out) {
        self.early.insert(number, result);
        while self.is_open()
            && let Some(mut result) = self.early.remove(&self.due)
        {
            self.flow = (self.write)(&mut result);
            self.due += 1;
            self.spare.push(result);
        }
    }
}

/// A thread that panics stops the others, and the panic is passed on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

/// Calls `write` on the `work` of all that `read` gives, in order. The result is `Stop` if `write` said so.
pub fn run<In: Default, Out: Default + Send>(
    threads: usize,
    read: impl FnMut(&mut In) -> Result<Flow, Fault> + Send,
    work: impl Fn(&mut In, &mut Out) + Sync,
    write: impl FnMut(&mut Out) -> Result<Flow, Fault> + Send,
) -> Result<Flow, Fault> {
    let inbox = Mutex::new((read, 0, Ok(Flow::More)));
    let outbox = Mutex::new(Outbox { write, due: 0, early: BTreeMap::new(), spare: Vec::new(), flow: Ok(Flow::More) });
    let posted = Condvar::new();
    let take = |input: &mut In| {
        let (read, count, flow) = &mut *lock(&inbox);
        if matches!(flow, Ok(Flow::More)) {
            *flow = read(input);
        }
        *count += 1;
        matches!(flow, Ok(Flow::More)).then_some(*count - 1)
    };
    let worker = || {
        let _guard = OnPanic(|| {
            lock(&outbox).flow = Ok(Flow::Stop);
            posted.notify_all();
        });
        let (mut input, mut result) = (In::default(), Out::default());
        while let Some(number) = take(&mut input) {
            work(&mut input, &mut result);
            let mut outbox = lock(&outbox);
            outbox.post(number, result);
            posted.notify_all();
            let crowded = |outbox: &mut Outbox<_, _>| outbox.is_open() && outbox.early.len() >= BACKLOG * threads;
            outbox = posted.wait_while(outbox, crowded).unwrap_or_else(PoisonError::into_inner);
            if !outbox.is_open() {
                return;
            }
            result = outbox.spare.pop().unwrap_or_default();
        }
    };
    thread::scope(|scope| {
        // If a thread cannot be started, the others do its share.
        (1..threads).for_each(|_| drop(thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker)));
        worker();
    });
    inbox.into_inner().unwrap_or_else(PoisonError::into_inner).2?;
    outbox.into_inner().unwrap_or_else(PoisonError::into_inner).flow
}
