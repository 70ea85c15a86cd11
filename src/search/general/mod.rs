//! Finds certificates about general games: `docs/budgets.md`.
//!
//! The guesses come from `approx`, in doubles and then at rising precision. They name a lemma and a
//! turn, or a row of the table, and the checker does the rest.
//!
//! - `scout`: the guesses at one precision.
//! - `proofs`: the evidence for a guess. `rows`: that from the table.
//! - `ending`: the endings of one game. `point` and `orbit` make certificates of them.
//! - `edge`, `closed_form`, `profile`: the outcomes as λ varies. `boundary` makes their certificate.
//! - `boxes`: one outcome for a range of games.

mod boundary;
mod boxes;
mod closed_form;
mod edge;
mod ending;
mod orbit;
mod point;
mod profile;
mod proofs;
mod rows;
mod scout;

pub use boundary::boundary;
pub use boxes::on_box;
pub use ending::{find_ending, strategies};
pub use orbit::orbit;
pub use point::point;
pub use profile::divide;
pub use proofs::{restated_bound, shifted, step_at, with_lemmas};
pub use rows::ROWS;
pub use scout::{Care, Shortfall};

use crate::certified::Certified;
use crate::checker::language::Subject;

/// A checked certificate, and for each way of playing the reasons for what it leaves undecided.
#[derive(Debug)]
pub struct GeneralAnswer {
    pub certified: Certified,
    pub open: Vec<(Subject, Shortfall)>,
}

#[cfg(test)]
mod tests;
