//! All that `ineko check` trusts.
//!
//! [`check`] takes a certificate and gives a [`Verified`] only if all that the certificate asserts
//! is true. The checker believes nothing that it reads, does no search, opens no file, and does a
//! bounded amount of work. It may refuse a true statement: unproved never means false.
//!
//! It implements `docs/format.md`, whose sections the code names. Each part uses only those above
//! it in this list:
//!
//! - [`limits`]: the sizes past which a certificate is refused.
//! - [`language`]: expressions and statements.
//! - [`normal`]: the normal form, which shows that two expressions are equal.
//! - [`interval`]: outward-rounded arithmetic, which shows that one is less than another.
//! - [`format`]: the JSON of a certificate, and the statements that it asserts.
//! - [`logic`]: facts, and what follows from them by comparing and by calculus.
//! - [`game`]: what follows from playing the game.
//! - `steps`: the proof steps.
//! - `check`: from a certificate to its verdict.
//!
//! # Words
//!
//! - r = p/q, L = 2^(r − 1) and φ(s) = s^p + (2 − s^q)^r, as in `docs/game.md`.
//! - A *variable* may have any real value. The *parameters* p, q, λ and `orbit.start` are the
//!   variables that fix the game. A *quantity*, such as `s_plus` or `greedy.end`, is a number that
//!   the game determines, if it has one. Variables and quantities are the *unknowns*.
//! - The *general game* has the caps λn^α and n^β, and either player may start. Its *rules* are
//!   the variables `game.alpha`, `game.beta` and `game.first`.
//! - An *atom* is one assertion. Most are comparisons. `optimal = alice` is an atom too, with the
//!   *subject* `optimal` and the *word* `alice`.
//! - An expression *is defined* where it has a value, as 1/x is not at 0. An unknown *has a
//!   definition* if a fact `x = u` gives it one. An expression is *fixed* if following definitions
//!   leaves no unknown in it.
//! - The *gap* of a comparison is the side said to be larger, less the other. A *tie* is a gap of
//!   0.
//! - An *obligation* is a statement that a certificate has to prove. Its *setting* gives values or
//!   ranges to some variables.
//! - A *level* is a precision. An *enclosure* is an interval that holds a value, perhaps with a
//!   *nonzero flag* that leaves 0 out. It is *thin* if its width is tiny beside its ends.

mod check;
pub mod format;
pub mod game;
pub mod interval;
pub mod language;
pub mod limits;
pub mod logic;
pub mod normal;
mod steps;

pub use check::{
    Verified, check, check_setting_size, discharge, obligations, proof_of, record_claims,
};
pub use format::theorems;
pub use logic::{
    Attempt, Effort, Facts, Failure, ProvedClaims, Rejection, Truth, Work, check_size, check_sizes,
    facts_at_anchor, instance_of, mean_value_bound, monotone_goals,
};
pub use steps::prove;

#[cfg(test)]
pub(crate) mod tests;
