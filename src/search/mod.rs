//! Guesses: roots, last turns, proofs and counterexamples. A bug here can cost an answer, never give a wrong one.

pub mod boundary;
pub mod claim;
pub mod game;
pub mod map;
