//! Proofs and counterexamples for claims.
