//! Words, tables and pictures from a checked certificate. Nothing here computes a verdict.

pub mod document;
