//! `ineko prove`.

use super::{Fault, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    Err(Fault::input("`ineko prove` is not built yet"))
}
