//! How a command ends: the status of its result, or the error that stops it.

use crate::checker::Failure;
use crate::checker::format::Malformed;

/// What the exit status of the command line tells. That of several results is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Decided, proved or valid.
    Decided,
    /// Something is left open.
    Undecided,
    /// Refuted or invalid.
    Refuted,
    /// Bad input, or input past a limit.
    BadInput,
}

impl Status {
    /// The status of a certificate that the checker refused.
    pub(crate) fn of(failure: &Failure) -> Self {
        match failure {
            Failure::Open(..) => Self::Undecided,
            Failure::Limit(..) | Failure::Malformed(Malformed::OffSchema(_)) => Self::BadInput,
            _ => Self::Refuted,
        }
    }
}

/// Why there is no checked certificate.
///
/// Its message is safe to print: users' text in it has been made harmless.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input cannot be read or is past a limit, or the output cannot be written.
    #[error("{0}")]
    BadInput(String),
    /// The certificate asserts something that is false, or that its evidence does not show.
    #[error("{0}")]
    Invalid(String),
    /// A comparison stays open at the highest precision.
    #[error("{0}")]
    Undecided(String),
    /// The caller's [`Canceller`](crate::Canceller) stopped the work.
    #[error("{CANCELLED}")]
    Cancelled,
}

const CANCELLED: &str = "the work was cancelled";

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::BadInput(message.into())
    }

    /// The error whose status is that of a failure of the checker.
    pub(crate) fn of(failure: &Failure, message: String) -> Self {
        match Status::of(failure) {
            Status::Refuted => Self::Invalid(message),
            Status::Undecided => Self::Undecided(message),
            Status::Decided | Status::BadInput => Self::BadInput(message),
        }
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Self::BadInput(_) => Status::BadInput,
            Self::Invalid(_) => Status::Refuted,
            Self::Undecided(_) | Self::Cancelled => Status::Undecided,
        }
    }

    pub(crate) fn message(&self) -> &str {
        match self {
            Self::BadInput(message) | Self::Invalid(message) | Self::Undecided(message) => message,
            Self::Cancelled => CANCELLED,
        }
    }

    /// The same sort of error, with its message rewritten.
    pub(crate) fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        match self {
            Self::BadInput(message) => Self::BadInput(reword(&message)),
            Self::Invalid(message) => Self::Invalid(reword(&message)),
            Self::Undecided(message) => Self::Undecided(reword(&message)),
            Self::Cancelled => Self::Cancelled,
        }
    }
}
