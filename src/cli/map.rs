//! `ineko map`.

use super::{Fault, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    Err(Fault::input("`ineko map` is not built yet"))
}
