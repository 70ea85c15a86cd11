//! Certified answers about the (p, q, λ) inekoalaty game, by exact and interval arithmetic.
//!
//! [`certify`] answers a query and [`check`] checks a saved certificate. Both give a [`Verified`],
//! which exists only once the kernel has proved all that it asserts.
//!
//! ```
//! use ineko::{Game, Options, Outcome};
//!
//! let answer = ineko::certify(&Game::new("1", "2", "0.9")?, &Options::default())?;
//! assert_eq!(answer.optimal(), Some(Outcome::Alice));
//! assert_eq!(answer.greedy(), Some(Outcome::Draw));
//!
//! let saved = answer.to_json();
//! assert!(ineko::check(&saved, &Options::default()).is_ok());
//! let forged = saved.replace(r#""outcome":"alice""#, r#""outcome":"bazza""#);
//! assert!(matches!(ineko::check(&forged, &Options::default()), Err(ineko::Error::Invalid(_))));
//! # Ok::<(), ineko::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod certificate;
mod cli;
mod digits;
mod exact;
mod interval;
mod kernel;
mod limits;
mod report;
mod search;
mod syntax;

pub use api::{Error, Game, Outcome, Verified, certify, check};
/// The binary's entry point. It is no part of the library's interface.
#[doc(hidden)]
pub use cli::main;
pub use search::Options;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
#[path = "../fuzz/harness.rs"]
pub mod fuzzing;

#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod tests;
