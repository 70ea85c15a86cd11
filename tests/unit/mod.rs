//! Tests of the crate's private parts. They live here so that the trusted folders hold nothing else.

mod boundary;
mod certificate;
mod claim;
mod coq;
mod document;
mod doubles;
mod exact;
mod game;
mod interval;
mod kernel;
mod map;
mod normal;
mod regressions;
mod syntax;
