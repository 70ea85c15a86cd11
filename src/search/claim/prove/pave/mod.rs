//! Subdivision: cuts the box until intervals or the mean value form settle each part.
//!
//! A part on which the goal may be tight never yields to that, and is handed to calculus.
//!
//! - `screen`, `faces`: what doubles make of a box, and the slide to one of its faces.
//! - `paving`: the axes, and the levels of cuts.
//! - `judge`: what becomes of one box.

mod faces;
mod judge;
mod paving;
mod screen;

pub use paving::joined;

use self::paving::{Paving, Preparation, Sliding};
use super::basic::through;
use super::roots::open_roots;
use super::{Prover, plain};
use crate::checker::format::{Format, Proof};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::checker::{Facts, Truth};
use crate::search::claim::algebra::Factors;
use crate::search::claim::context::{Chain, Trial, restated, variables};
use crate::search::claim::writing::{resolved, sides};

impl Prover {
    /// Subdivision, for as long as the work lasts.
    pub(super) fn pave(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        Paving::new(facts, goal, Sliding::By(self))?.run(facts, usize::MAX)
    }
}

/// Linear algebra or a few boxes, which is all that most bounded goals need.
pub fn on_box(facts: &Facts, goal: &Atom) -> Option<Proof> {
    plain(facts, goal).or_else(|| subdivide(facts, goal, 16))
}

/// Subdivision alone, for as long as no more than `most` boxes are open.
pub fn subdivide(facts: &Facts, goal: &Atom, most: usize) -> Option<Proof> {
    if goal.gap()?.1 == Relation::Equal {
        return None;
    }
    Paving::new(facts, goal, Sliding::Never)?.run(facts, most)
}

/// Subdivision and slopes alone, with the hypotheses solved for their variables first.
pub fn on_faces(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    Prover::new(Format::First).isolate(&mut chain);
    chain.conclude(goal, &on_faces_as_stated)
}

/// The same with the facts as they are. Variables that move together are written in terms of one.
pub fn on_faces_as_stated(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let is_tied = |x: &Name| facts.meaning(x).is_some_and(|value| !facts.is_fixed(&value));
    if !variables([goal]).iter().any(is_tied) || !open_roots(facts, [goal]).is_empty() {
        return by_faces(facts, goal);
    }
    let simple = |side: &Expr| {
        let side = resolved(facts, side)?;
        Some(Factors::new(facts).tidied(&side).unwrap_or(side))
    };
    let untied = sides(goal, simple)?;
    (facts.all_but(4, |facts| through(facts, goal, &untied, restated(&untied), &by_faces)))
        .or_else(|| by_faces(facts, goal))
}

fn by_faces(facts: &Facts, goal: &Atom) -> Option<Proof> {
    by_prepared_boxes(facts, goal, |_, _| Some(()))
}

/// The same, with more facts on each box.
pub fn by_prepared_boxes(facts: &Facts, goal: &Atom, prepare: Preparation) -> Option<Proof> {
    if goal.gap()?.1 == Relation::Equal {
        return None;
    }
    Paving::new(facts, goal, Sliding::ToFaces(prepare))?.run(facts, usize::MAX)
}

/// On a face the goal may be a tie.
fn on_one_face(facts: &Facts, goal: &Atom) -> Option<Proof> {
    match facts.truth(goal) {
        Truth::True => Some(Proof::Compare),
        Truth::False => None,
        Truth::Unknown => by_faces(facts, goal),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checker::language::Statement;
    use crate::checker::{Effort, Work};

    /// Whether subdivision alone shows that eˣ lies above its tangent at y, and the work that it took.
    fn with_margin(margin: &str) -> (bool, u64) {
        const UNITS: u64 = 50_000_000;
        let text =
            format!("1 <= x, x <= 2, 1 <= y, y <= 2 => exp(x) + {margin} >= exp(y)*(1 + x - y)");
        let Statement { hypotheses, conclusion } = text.parse().unwrap();
        let work = Work::limited(Effort::default(), UNITS);
        let proof = subdivide(&Facts::standing(&work).with(hypotheses), &conclusion[0], usize::MAX);
        (proof.is_some(), UNITS - work.left())
    }

    #[test]
    fn a_line_of_ties_is_given_up_sooner_than_a_thin_margin_is_shown() {
        let [(tight, wasted), (thin, needed)] = ["0", "0.001"].map(with_margin);
        assert!(!tight && thin && wasted < needed, "{wasted} and {needed}");
    }
}
