//! Lets a long search be cut short.
//!
//! The flag belongs to the thread, since each command has threads of its own. Until it is set, it
//! has no effect on a search. Whoever sets it must drop what the search then gives.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// From now on, a search on this thread gives up once `flag` is set.
pub fn watch(flag: Arc<AtomicBool>) {
    FLAG.set(Some(flag));
}

pub(super) fn is_requested() -> bool {
    FLAG.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::SeqCst)))
}
