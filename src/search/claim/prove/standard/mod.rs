//! The standard form of a goal: no φ, no fixed point, the ratio p/q as a variable, and u = s^q.
//!
//! Most lemmas on the game are then inequalities in one or two variables on a box, however they
//! were spelled. Each rewriting comes with its proof, which needs `ineko/2`.

mod change;
mod phi;
mod roots;
mod variables;

use super::Prover;
use super::cells::{in_each_cell, levels};
use super::denial::is_constraint;
use super::outcome::by_exponents;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::Atom;
use crate::search::claim::context::only;
use crate::search::claim::context::{Chain, Trial, parts, size};
use crate::search::claim::numeric::margin::dimension;
use crate::search::claim::numeric::sample::Samples;

impl Prover {
    /// Shows a comparison in its standard form.
    pub(super) fn in_standard_form(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let levels = levels(facts, goal);
        let located = |facts: &Facts, goal: &Atom| {
            self.without_phi(facts, goal, &levels, &|facts, goal| {
                self.without_roots(facts, goal, &levels, &|facts, goal| {
                    self.in_new_variables(facts, goal, !levels.is_empty())
                })
            })
        };
        if levels.is_empty() {
            return located(facts, goal);
        }
        by_exponents(facts, goal, &|facts, goal| in_each_cell(facts, goal, &levels, &located))
    }

    /// Shows a goal whose hypotheses have just been rewritten. They are solved for the variables,
    /// and the bounds that this gives are tried alone if they seem to be enough.
    pub(super) fn on_its_box(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let mut chain = Chain::new(facts);
        self.isolate(&mut chain);
        chain.conclude(goal, &|facts, goal| {
            let own = parts(facts, goal.expressions());
            let tells_of_goal = |fact: &Atom| match fact {
                Atom::Compare(a, _, b) => {
                    (own.contains(&a) && facts.is_fixed(b))
                        || (own.contains(&b) && facts.is_fixed(a))
                }
                _ => false,
            };
            let is_kept = |fact: &&Atom| !is_constraint(facts, fact) || tells_of_goal(fact);
            let kept: Vec<_> = facts.atoms().iter().filter(is_kept).cloned().collect();
            let on_box = only(facts, |fact| kept.contains(fact));
            let is_enough = kept.len() < facts.atoms().len()
                && !Samples::new(&on_box, goal).refute(&on_box, goal);
            let show = |facts: &Facts, goal: &Atom| self.show(facts, goal);
            let alone = |facts: &Facts| self.forgetting(facts, &kept, goal, &show);
            let proof = if is_enough { facts.all_but(8, alone) } else { None };
            proof.or_else(|| self.under_constraints(facts, goal))
        })
    }

    /// Shows a goal directly, or else by contradiction. The simpler of the goal and the hypotheses
    /// is the better one to assume.
    pub(super) fn under_constraints(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let nodes = |atom: &Atom| atom.expressions().into_iter().map(size).sum::<u64>();
        let constraints = facts.atoms().iter().filter(|fact| is_constraint(facts, fact));
        match constraints.map(nodes).max() {
            None => self.show(facts, goal),
            Some(largest) if largest > nodes(goal) && dimension(facts, goal) == 1 => facts
                .share(3, |facts| self.by_any_denial(facts, goal))
                .or_else(|| self.show(facts, goal)),
            Some(_) => facts
                .all_but(4, |facts| self.show(facts, goal))
                .or_else(|| self.by_any_denial(facts, goal)),
        }
    }
}
