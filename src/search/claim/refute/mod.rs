//! Looks for a counterexample: first among simple and special values, then by closing in on where the claim is weakest.

mod hunt;
mod lift;
mod witness;

pub use hunt::Region;
pub use witness::Witness;

use super::context::Trial;
use crate::exact::Statement;
use crate::kernel::Facts;

/// A counterexample, or else the region in which one may still be.
pub fn counterexample(standing: &Facts, statement: &Statement) -> Result<Witness, Region> {
    match standing.share(2, |standing| lift::lift(standing, statement)) {
        Some(witness) => Ok(witness),
        None => hunt::hunt(standing, statement),
    }
}
