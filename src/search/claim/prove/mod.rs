//! Looks for a proof of comparisons from comparisons.
//!
//! A goal is first tried as it stands, with the steps of `ineko/1`: by the shape of φ if it speaks
//! of the game, and else by the `methods`. Then it is brought to its `standard` form, and the same
//! methods are tried there.
//!
//! A tactic returns a proof that the checker should accept under the facts that it was given, or
//! nothing.

mod anchors;
mod basic;
mod cells;
mod cite;
mod corners;
mod denial;
mod divide;
mod domain;
mod elimination;
mod hypotheses;
mod linear;
mod methods;
mod narrow;
mod outcome;
mod pave;
mod powers;
mod prover;
mod quick;
mod roots;
mod shape;
mod simplest;
mod slope;
mod squares;
mod standard;
mod terms;
pub mod tidy;
mod turning;

pub use basic::{absurd, by_inequalities, false_fact, plain};
pub use cells::{RootLevel, roots_against};
pub use cite::{cite_for, rootless};
pub use denial::is_constraint;
pub use linear::{absurdity, falsehood};
pub use outcome::{
    band, by_exponents, by_order, outcome_theorem, threshold_theorem, with_threshold,
};
pub use pave::{by_prepared_boxes, joined, on_faces, on_faces_as_stated};
pub use prover::Prover;
pub use quick::{piecewise, quick};
pub use roots::{Narrowing, bracket, open_roots};
pub use simplest::simplest_form;

use super::context::{Chain, Trial, cases};
use super::numeric::margin::{dimension, has_margin};
use super::numeric::sample::Samples;
use crate::checker::format::{Format, Proof};
use crate::checker::language::Atom;
use crate::checker::{Facts, Truth};

/// Shows each atom of `goal` in turn, by every means.
pub fn conjunction(facts: &Facts, goal: &[Atom]) -> Option<Proof> {
    Prover::new(Format::NEWEST).conjunction(facts, goal)
}

/// Shows one atom by every means.
pub fn atom_of_claim(facts: &Facts, goal: &Atom) -> Option<Proof> {
    Prover::new(Format::NEWEST).atom(facts, goal)
}

impl Prover {
    pub fn conjunction(self, facts: &Facts, goal: &[Atom]) -> Option<Proof> {
        if !Samples::new(facts, &falsehood()).0.is_empty() {
            return self.each_atom(facts, goal);
        }
        // It may only be that no sample lands on an equation. But a false goal needs a contradiction.
        let is_false = goal.iter().any(|atom| facts.truth(atom) == Truth::False);
        let denied = |facts: &Facts| self.contradiction(facts);
        facts.share(4, absurd).or_else(|| match is_false {
            true => facts.share(2, denied).or_else(|| self.each_atom(facts, goal)),
            false => {
                facts.all_but(4, |facts| self.each_atom(facts, goal)).or_else(|| denied(facts))
            }
        })
    }

    fn each_atom(self, facts: &Facts, goal: &[Atom]) -> Option<Proof> {
        let directly = |facts: &Facts| {
            let mut chain = Chain::new(facts);
            hypotheses::name_threshold(&mut chain);
            for atom in goal {
                if !chain.facts.holds(atom) {
                    cite_for(&mut chain, atom)
                        .or_else(|| chain.show(atom, &|facts, goal| self.atom(facts, goal)))?;
                }
            }
            Some(chain.close(goal, Proof::Compare))
        };
        let Some((a, b)) = hypotheses::alternatives(facts) else { return directly(facts) };
        let branch = |facts: &Facts, _| false_fact(facts).or_else(|| self.conjunction(facts, goal));
        (facts.share(8, directly))
            .or_else(|| facts.share(2, |facts| cases(facts, &a, &b, branch)))
            .or_else(|| directly(facts))
    }

    fn atom(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let mut chain = Chain::new(facts);
        Self::new(Format::First).isolate(&mut chain);
        let comparison = |facts: &Facts, goal: &Atom| self.comparison(facts, goal);
        chain.conclude(goal, &|facts, goal| match goal {
            Atom::Compare(..) => comparison(facts, goal),
            _ => outcome::outcome(facts, goal, &comparison),
        })
    }

    fn comparison(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        if facts.holds(goal) {
            return Some(Proof::Compare);
        }
        if Samples::new(facts, goal).refute(facts, goal) {
            return None;
        }
        if !self.has_new_steps() {
            return as_it_stands(facts, goal);
        }
        // A point or a box needs no standard form, but may need nearly all the work.
        let direct = |facts: &Facts| as_it_stands(facts, goal);
        let proof = if dimension(facts, goal) == 0 || has_margin(facts, goal) {
            facts.all_but(4, direct)
        } else {
            facts.share(5, direct)
        };
        proof.or_else(|| self.in_standard_form(facts, goal))
    }
}

/// Shows a comparison with no change of variables.
fn as_it_stands(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let prover = Prover::new(Format::First);
    if !shape::applies(facts, goal) {
        return prover.under_constraints(facts, goal);
    }
    let on_box = |facts: &Facts| shape::shape(facts, goal, &pave::on_box);
    (has_margin(facts, goal).then(|| facts.share(2, on_box)).flatten())
        .or_else(|| facts.share(2, |facts| shape::shape(facts, goal, &piecewise)))
        .or_else(|| facts.share(3, |facts| shape::shape(facts, goal, &quick)))
        .or_else(|| shape::shape(facts, goal, &|facts, goal| prover.show(facts, goal)))
}
