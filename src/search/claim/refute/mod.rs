//! Looks for a counterexample: first among simple and special values, then by closing in on where
//! the claim is weakest.

mod features;
mod hunt;
mod lift;
mod scaling;
mod shorten;
mod truths;
mod witness;

use std::sync::atomic::AtomicBool;

pub use features::features;
pub use hunt::OpenBox;
pub use scaling::{chosen_variables, scaled_lambda, users_name};
pub use truths::{Guide, add_missing, by_every_means};
pub use witness::{Witness, add_values, closed_form};

use self::lift::{Candidates, lift};
use super::context::Trial;
use crate::checker::Facts;
use crate::checker::language::{Expr, Name, Statement};

/// Where a counterexample is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// Among simple and special values. Those are often used up long before the work is.
    Simple,
    /// Then by subdivision too, which on a true claim takes all the work that it is given.
    Anywhere,
}

/// A counterexample to the statement that a claim asserts, or else the region in which one may still
/// be. Both are in the claim's own variables. It gives up once `stop` is set.
pub fn counterexample(
    standing: &Facts,
    statement: &Statement,
    breadth: Breadth,
    stop: &AtomicBool,
) -> Result<Witness, OpenBox> {
    fn rename<T>(entries: &mut [(Name, T)]) {
        entries.iter_mut().for_each(|(name, _)| *name = users_name(name));
        entries.sort_by(|a, b| a.0.cmp(&b.0));
    }
    let mut found = search(standing, statement, breadth, stop);
    match &mut found {
        Ok(witness) => rename(&mut witness.values.0),
        Err(region) => rename(&mut region.0),
    }
    found
}

fn search(
    standing: &Facts,
    statement: &Statement,
    breadth: Breadth,
    stop: &AtomicBool,
) -> Result<Witness, OpenBox> {
    let lifted =
        |parts, reach| standing.share(parts, |standing| lift(standing, statement, reach, stop));
    let Some(found) = lifted(2, Candidates::All).or_else(|| lifted(3, Candidates::Extremes)) else {
        return match breadth {
            Breadth::Simple => Err(OpenBox::default()),
            Breadth::Anywhere => hunt::hunt(standing, statement, stop),
        };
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
