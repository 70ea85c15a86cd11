//! What reports are made from: a certificate that one of the two judges has passed.

use crate::checker::format::{Certificate, Provenance};
use crate::checker::{Effort, Verified};
use crate::fast::Accepted;

/// Neither can be made without a check, so no report speaks of an unchecked certificate.
#[derive(Clone, Debug)]
pub enum Certified {
    /// By the checker alone.
    Verified(Box<Verified>),
    /// By the fast path, with the checker's help.
    Accepted(Accepted),
}

impl Certified {
    pub fn certificate(&self) -> &Certificate {
        match self {
            Self::Verified(verified) => verified.certificate(),
            Self::Accepted(accepted) => accepted.certificate(),
        }
    }

    /// The author's name for the result, such as "Theorem 3". It is the author's text, and is not
    /// certified.
    pub fn name(&self) -> Option<&str> {
        self.certificate().name()
    }

    pub fn provenance_mut(&mut self) -> &mut Provenance {
        match self {
            Self::Verified(verified) => verified.provenance_mut(),
            Self::Accepted(accepted) => accepted.provenance_mut(),
        }
    }

    /// The effort with which it was judged.
    pub fn effort(&self) -> Effort {
        match self {
            Self::Verified(verified) => verified.effort(),
            Self::Accepted(accepted) => accepted.effort(),
        }
    }
}

impl From<Verified> for Certified {
    fn from(verified: Verified) -> Self {
        Self::Verified(verified.into())
    }
}

impl From<Accepted> for Certified {
    #[inline]
    fn from(accepted: Accepted) -> Self {
        Self::Accepted(accepted)
    }
}
