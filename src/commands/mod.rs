//! Every command, as a typed query that gives a typed result or an [`Error`].
//!
//! Reading, validation, limits, statuses and saving are all here. Nothing here prints, exits or
//! handles a signal: progress and notes go to a [`Monitor`], which can also cancel the work.
//!
//! Each command has two entrances. The public `run` moves to a deep stack and gives plain values.
//! The command line is on such a stack already, and calls the crate's own `answer` or `stream`.

pub(crate) mod audit;
pub(crate) mod batch;
pub(crate) mod boundary;
mod caveats;
pub(crate) mod certify;
pub(crate) mod check;
pub(crate) mod claims;
mod coq;
pub(crate) mod error;
pub(crate) mod eval;
pub(crate) mod files;
pub(crate) mod map;
pub(crate) mod monitor;
pub(crate) mod naming;
mod one_certificate;
pub(crate) mod orbit;
pub(crate) mod ordered;
pub(crate) mod play;
pub(crate) mod prove;
mod ranges;
pub(crate) mod reading;
pub(crate) mod reply;
mod rounding;
pub(crate) mod saving;
mod shortfalls;
pub(crate) mod solve;
pub(crate) mod threads;
mod undecided;
pub(crate) mod unfinished;
pub(crate) mod values;
pub(crate) mod verified;

pub use self::error::{Error, Status};
pub use self::monitor::{Monitor, Progress, Task};
pub use crate::search::Options;
