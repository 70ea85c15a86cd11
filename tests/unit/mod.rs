//! Tests of the crate's private parts. They live here so that the trusted folders hold nothing else.

mod document;
mod interval;
mod normal;
mod syntax;
mod boundary;
mod certificate;
mod exact;
mod claim;
mod doubles;
mod game;
mod kernel;
mod map;
mod coq;
mod regressions;
