//! Tests of the `ineko` binary, as its users run it.

mod agreement;
mod audit;
mod batch;
mod boundary;
mod bundle;
mod certify;
mod check;
mod coq;
mod eval;
mod faults;
mod figures;
mod fragments;
mod general;
mod general_claims;
mod grid;
mod guesses;
mod hints;
mod manual;
mod map;
mod orbit;
mod pages;
mod play;
mod play_general;
#[cfg(all(hardware_level, target_arch = "x86_64", target_os = "linux"))]
mod processors;
mod prove;
mod regions;
mod reviewing;
mod rules;
mod signals;
mod solutions;
mod solve;
mod support;
