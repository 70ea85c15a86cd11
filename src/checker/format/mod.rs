//! Certificates: plain data, its JSON form, and the statements that each kind asserts.
//!
//! A kind translates its `query` and `claim` into obligations, as `docs/format.md` lays down, and
//! the rest of the checker proves those. What needs only counting or exact decimals is settled here
//! and gives no obligation: that the boxes of a map or a region tile its window, how much of it is
//! undecided, and that the moves of a game are those of its query.
//!
//! So there are two things to see here: that a file can be read in only one way, and that each part
//! of a claim is settled here, gives an obligation, or is said to assert nothing.
//!
//! In a formula, a word in capitals such as MU or LO stands for what the file has under that key.
//! The files can be read in this order:
//!
//! - `json`: the shapes of JSON that a certificate is made of, and why they are read strictly.
//! - `bracket`, `obligation`, `outcome`, `scaling`, `parameters`, `assertion`: what kinds share.
//! - `area`, `tiling`: exact areas, and the test that boxes tile a window of two variables.
//! - [`point`], [`orbit`], [`boundary`], [`map`], [`game`], [`claim`], [`region`], [`value`]: the
//!   kinds. The method `groups` of each gives its obligations.
//! - [`general`]: the same kinds for general games.
//! - `scaled_claim`: what a claim with `mu` asserts.
//! - `proof`: the evidence.
//! - `provenance`: the name of a result and the command that made it, which assert nothing.
//! - `certificate`: one of the kinds, with its evidence.
//! - `label`, [`theorems`], `version`: the formats, the rows that each brought, and the oldest
//!   format that can hold a certificate.
//! - `error`, `envelope`, `documents`: from the bytes of a file to certificates.

mod area;
mod assertion;
pub mod boundary;
mod bracket;
mod certificate;
pub mod claim;
mod documents;
mod envelope;
mod error;
pub mod game;
pub mod general;
mod json;
mod label;
pub mod map;
mod obligation;
pub mod orbit;
mod outcome;
mod parameters;
pub mod point;
mod proof;
mod provenance;
pub mod region;
mod scaled_claim;
mod scaling;
pub mod theorems;
mod tiling;
pub mod value;
mod version;

pub(crate) use area::{area, units};
pub use bracket::Bracket;
pub use certificate::{Certificate, Content};
pub use documents::{Document, Documents};
pub use envelope::Entry;
pub use error::ReadError;
pub use json::Entries;
pub use label::Format;
pub use obligation::{Group, Malformed, Obligation, Value};
pub(crate) use obligation::{bound_names, stated};
pub use outcome::{Ending, EndsAt, Limit, Outcome};
pub use parameters::Parameters;
pub use point::Sign;
pub use proof::{Evidence, Lemma, Proof, Summand};
pub use provenance::{Invocation, Provenance};
pub use scaled_claim::{scaled_name, scaled_statement};
pub use scaling::{Scaling, replace_lambda};

#[cfg(test)]
mod tests;
