//! Certified answers about the (p, q, λ) inekoalaty game.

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

#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod tests;
