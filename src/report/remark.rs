//! The paper that ineko refutes. In an author's article "the paper" is their own, so it is named.

/// Its title.
pub const PAPER: &str = "Generalized Inekoalaty Game with Different Exponents";
