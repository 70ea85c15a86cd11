//! Certified answers about the (p, q, λ) inekoalaty game.

mod api;
pub mod certificate;
pub mod cli;
pub mod digits;
pub mod exact;
pub mod kernel;
pub mod interval;
pub mod limits;
pub mod report;
pub mod search;
pub mod syntax;

pub use api::{Error, Game, Verified, certify, check};
pub use certificate::Outcome;
pub use search::Options;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
#[path = "../fuzz/harness.rs"]
pub mod fuzzing;

#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod tests;
