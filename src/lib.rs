//! Certified answers about the (p, q, λ) inekoalaty game.

pub mod exact;
pub mod interval;
pub mod limits;
pub mod report;
pub mod syntax;

#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod tests;
