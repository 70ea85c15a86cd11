//! `ineko check --coq`, and the `.v` form.

use super::{Fault, Outcome};
use crate::kernel::Verified;

/// The Coq file for these results.
pub fn source(_: &[Verified]) -> String {
    String::new()
}

/// Proves valid certificates in Coq.
pub fn check(_: &[Verified]) -> Outcome {
    Err(Fault::input("`--coq` is not built yet"))
}
