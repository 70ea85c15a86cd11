//! The reports on general games, whose caps are λn^α and μn^β and which either player may start.

pub mod boundary;
pub mod cuts;
pub mod orbit;
mod pictures;
pub mod point;
mod strategy;
pub mod wording;
