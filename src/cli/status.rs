//! Exit statuses, and errors that end a command.

use std::process::ExitCode;

use crate::certificate::Malformed;
use crate::kernel::Failure;

/// In order of precedence: the status of several results is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Decided, proved or valid.
    Decided,
    Undecided,
    /// Refuted or invalid.
    Refuted,
    /// Bad input, or input past a limit.
    BadInput,
}

impl Status {
    /// The status of a certificate that the kernel refused.
    pub fn of(failure: &Failure) -> Self {
        match failure {
            Failure::Open(..) => Self::Undecided,
            Failure::Limit(..) | Failure::Malformed(Malformed::OffSchema(_)) => Self::BadInput,
            _ => Self::Refuted,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Decided => 0,
            Status::Refuted => 1,
            Status::BadInput => 2,
            Status::Undecided => 3,
        })
    }
}

/// What stops a command.
#[derive(Debug)]
pub struct Fault {
    pub status: Status,
    /// Safe to print: users' text in it has been made harmless.
    pub message: String,
}

impl Fault {
    pub fn input(message: impl Into<String>) -> Self {
        Self { status: Status::BadInput, message: message.into() }
    }
}

/// How a command ends.
pub type Outcome = Result<Status, Fault>;
