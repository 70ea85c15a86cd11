//! Tests of the `ineko` binary, as its users run it.

mod agreement;
mod audit;
mod batch;
mod boundary;
mod bundle;
mod certify;
mod check;
mod coq;
mod faults;
mod layering;
mod manual;
mod map;
mod orbit;
mod pages;
mod play;
mod prove;
mod support;
