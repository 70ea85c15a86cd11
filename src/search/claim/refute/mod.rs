//! Looks for a counterexample: first among simple and special values, then by closing in on where
//! the claim is weakest.

mod hunt;
mod lift;
mod shorten;
mod witness;

use std::sync::atomic::AtomicBool;

pub use hunt::Region;
pub use witness::Witness;

use self::lift::{Candidates, lift};
use super::context::Trial;
use crate::checker::Facts;
use crate::checker::language::{Expr, Statement};

/// A counterexample, or else the region in which one may still be. It gives up once `stop` is set.
pub fn counterexample(
    standing: &Facts,
    statement: &Statement,
    stop: &AtomicBool,
) -> Result<Witness, Region> {
    let lifted =
        |parts, reach| standing.share(parts, |standing| lift(standing, statement, reach, stop));
    let Some(found) = lifted(2, Candidates::All).or_else(|| lifted(3, Candidates::Extremes)) else {
        return hunt::hunt(standing, statement, stop);
    };
    let (names, point): (Vec<_>, _) = found.values.0.iter().cloned().unzip();
    let refute = |point: &[Expr]| {
        witness::witness(
            standing,
            statement,
            &Vec::from_iter(names.iter().cloned().zip(point.iter().cloned())),
        )
    };
    Ok(shorten::shortened(standing, point, &refute).unwrap_or(found))
}
