//! The ordered parallel map: works through a stream on several threads, in bounded memory.
//!
//! Each thread reads, works and writes in turn, so one thread alone starts no other. How the items
//! are shared out depends on timing, but the order in which they are written does not.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Error;
use super::threads::{self, lock};

/// For each thread, how many results may wait behind a slow one.
const BACKLOG: usize = 8;
/// A thread takes about this much work at a time: enough to hide the locks, and little enough to
/// share out evenly.
const HELPING: Duration = Duration::from_millis(2);

/// Whether a stream goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    Stop,
}

/// Calls `write` on the `work` of all that `read` gives, in order.
///
/// `read` fills its buffer with a helping of at most so many items, and says how many: 0 at the
/// end. Buffers of both sorts are used again. After an error of `read`, what it gave before is
/// still written. The result is `Stop` if `write` said so.
pub fn map<In: Default, Out: Default + Send>(
    threads: usize,
    read: impl FnMut(&mut In, usize) -> Result<usize, Error> + Send,
    work: impl Fn(&mut In, &mut Out) + Sync,
    write: impl FnMut(&mut Out) -> Result<Flow, Error> + Send,
) -> Result<Flow, Error> {
    let inbox = Mutex::new(Inbox { read, taken: 0, flow: Ok(Flow::More) });
    let outbox = Mutex::new(Outbox {
        write,
        due: 0,
        early: BTreeMap::new(),
        spare: Vec::new(),
        flow: Ok(Flow::More),
    });
    let posted = Condvar::new();
    let worker = || {
        // The others would wait for this thread's result for ever.
        let _guard = OnPanic(|| {
            lock(&outbox).flow = Ok(Flow::Stop);
            posted.notify_all();
        });
        let mut input = In::default();
        let mut result = Out::default();
        let mut most = 1;
        loop {
            let Some((number, items)) = lock(&inbox).take(&mut input, most) else { return };
            let start = Instant::now();
            work(&mut input, &mut result);
            most = if start.elapsed() < HELPING { 2 * items } else { (items / 2).max(1) };

            let mut outbox = lock(&outbox);
            outbox.post(number, result);
            posted.notify_all();
            let is_crowded = |outbox: &mut Outbox<_, _>| {
                outbox.is_open() && outbox.early.len() >= BACKLOG * threads
            };
            outbox = posted.wait_while(outbox, is_crowded).unwrap_or_else(PoisonError::into_inner);
            if !outbox.is_open() {
                return;
            }
            result = outbox.spare.pop().unwrap_or_default();
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If a thread cannot be started, the others do its share.
            _ = threads::spawn(scope, worker);
        }
        worker();
    });
    inbox.into_inner().unwrap_or_else(PoisonError::into_inner).flow?;
    outbox.into_inner().unwrap_or_else(PoisonError::into_inner).flow
}

struct Inbox<Read> {
    read: Read,
    /// How many helpings have been taken.
    taken: u64,
    flow: Result<Flow, Error>,
}

impl<Read> Inbox<Read> {
    /// The number of the next helping, and how many items it has.
    fn take<In>(&mut self, input: &mut In, most: usize) -> Option<(u64, usize)>
    where
        Read: FnMut(&mut In, usize) -> Result<usize, Error>,
    {
        if self.flow != Ok(Flow::More) {
            return None;
        }
        match (self.read)(input, most) {
            Ok(0) => self.flow = Ok(Flow::Stop),
            Err(error) => self.flow = Err(error),
            Ok(items) => {
                self.taken += 1;
                return Some((self.taken - 1, items));
            }
        }
        None
    }
}

struct Outbox<Out, Write> {
    write: Write,
    /// The number of the result that is due.
    due: u64,
    early: BTreeMap<u64, Out>,
    /// Written results, whose memory can be used again.
    spare: Vec<Out>,
    flow: Result<Flow, Error>,
}

impl<Out, Write: FnMut(&mut Out) -> Result<Flow, Error>> Outbox<Out, Write> {
    fn is_open(&self) -> bool {
        self.flow == Ok(Flow::More)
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

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is written of the numbers below 1000, if `read` ends with `end`.
    fn written(end: Result<usize, Error>) -> (Vec<u32>, Result<Flow, Error>) {
        let mut numbers = 0..1000;
        let mut written = Vec::new();
        let read = |helping: &mut Vec<u32>, most| {
            *helping = numbers.by_ref().take(most).collect();
            if helping.is_empty() { end.clone() } else { Ok(helping.len()) }
        };
        let work = |helping: &mut Vec<u32>, result: &mut Vec<u32>| {
            if helping.iter().any(|number| number % 100 == 0) {
                thread::sleep(2 * HELPING);
            }
            result.append(helping);
        };
        let flow = map(4, read, work, |result| {
            written.append(result);
            Ok(Flow::More)
        });
        (written, flow)
    }

    #[test]
    fn threads_that_overtake_each_other_keep_the_order() {
        assert_eq!(written(Ok(0)), (Vec::from_iter(0..1000), Ok(Flow::More)));
    }

    #[test]
    fn all_that_was_read_before_an_error_is_written() {
        let error = Error::input("broken");
        assert_eq!(written(Err(error.clone())), (Vec::from_iter(0..1000), Err(error)));
    }
}
