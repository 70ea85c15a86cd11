//! `ineko audit`.

use super::{Fault, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    Err(Fault::input("`ineko audit` is not built yet"))
}
