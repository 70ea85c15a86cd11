//! `ineko batch`.

use super::{Fault, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    Err(Fault::input("`ineko batch` is not built yet"))
}
