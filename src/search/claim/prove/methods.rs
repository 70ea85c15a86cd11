//! The order in which the methods are tried on a comparison. They know nothing of the game.

use super::Prover;
use super::basic::{absurd, by_inequalities, plain};
use super::corners::without_corner;
use super::denial::is_constraint;
use super::domain::{defined, sharpen};
use super::linear::linear;
use super::pave::subdivide;
use super::powers::Urgency;
use super::quick::piecewise;
use super::squares::squares;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::search::claim::context::{Chain, Trial, variables};
use crate::search::claim::numeric::margin::{Margin, dimension, has_margin, is_bounded};
use crate::search::claim::numeric::sample::Samples;

/// The work for a method that either succeeds soon or not at all. A large budget allows more.
const GLANCE: u64 = 20_000;

impl Prover {
    /// Shows a comparison by algebra, calculus and subdivision.
    pub(super) fn show(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        if facts.holds(goal) {
            return Some(Proof::Compare);
        }
        if facts.work.is_spent() {
            return None;
        }
        let deeper = Self { depth: self.depth.checked_sub(1)?, ..self };
        let samples = Samples::new(facts, goal);
        let is_tie = |(gap, relation): (Expr, Relation)| {
            relation.is_strict() && samples.is_zero_somewhere(facts, &gap)
        };
        if samples.refute(facts, goal) || (self.is_aside && goal.gap().is_some_and(is_tie)) {
            return None;
        }
        if samples.0.is_empty()
            && let Some(proof) = absurd(facts)
        {
            return Some(proof);
        }
        let again = |facts: &Facts, goal: &Atom| deeper.show(facts, goal);
        by_inequalities(
            facts,
            goal,
            &again,
            &|facts, goal| match deeper.with_domains(facts, goal) {
                Some(chain) => {
                    chain.conclude(goal, &|facts, goal| deeper.inequality(facts, goal, &samples))
                }
                None => deeper.pave(facts, goal),
            },
        )
    }

    /// Lemmas under which the checker sees that the sides of `goal` are defined.
    pub(super) fn with_domains<'a>(self, facts: &Facts<'a>, goal: &Atom) -> Option<Chain<'a>> {
        let condition = |facts: &Facts, goal: &Atom| {
            plain(facts, goal).or_else(|| {
                facts.share(2, |facts| Self { is_aside: true, ..self }.show(facts, goal))
            })
        };
        defined(facts, goal.expressions(), &condition)
    }

    /// Shows an inequality whose sides are defined: by algebra, or else in its simplest form.
    fn inequality(self, facts: &Facts, goal: &Atom, samples: &Samples) -> Option<Proof> {
        if facts.holds(goal) {
            return Some(Proof::Compare);
        }
        let again = |facts: &Facts, goal: &Atom| self.show(facts, goal);
        let direct = (facts.share(2, |facts| without_corner(facts, goal, &piecewise)))
            .or_else(|| self.directly(facts, goal, samples))
            .or_else(|| self.mainly(facts, 6, |facts| without_corner(facts, goal, &again)));
        if direct.is_some() {
            return direct;
        }
        let is_about =
            |fact: &Atom| variables([fact]).iter().all(|x| variables([goal]).contains(x));
        // In one variable, calculus is quicker than many boxes even where there is a margin.
        if dimension(facts, goal) > 1
            && !facts.atoms().iter().any(|fact| is_relation(facts, fact) && is_about(fact))
            && has_margin(facts, goal)
            && let Some(proof) = facts.all_but(3, |facts| subdivide(facts, goal, usize::MAX))
        {
            return Some(proof);
        }
        let mut chain = Chain::new(facts);
        sharpen(&mut chain, goal.expressions());
        chain.conclude(goal, &|facts, goal| {
            let of_products =
                facts.share(2, |facts| self.by_logarithms(facts, goal, Urgency::OfHighDegree));
            of_products.or_else(|| {
                let Some(form) = self.simplest(facts, goal, samples) else {
                    return self.by_analysis(facts, goal, samples);
                };
                (self.mainly(facts, 4, |facts| self.through_form(facts, goal, &form, samples)))
                    .or_else(|| facts.all_but(3, |facts| self.slide(facts, goal, samples)))
                    .or_else(|| self.pave(facts, goal))
            })
        })
    }

    /// Shows an inequality that has just been brought to its simplest form.
    pub(super) fn simplified(self, facts: &Facts, goal: &Atom, samples: &Samples) -> Option<Proof> {
        let mut chain = self.with_domains(facts, goal)?;
        sharpen(&mut chain, goal.expressions());
        chain.conclude(goal, &|facts, goal| {
            self.directly(facts, goal, samples).or_else(|| self.by_analysis(facts, goal, samples))
        })
    }

    /// The methods that leave no goal behind. A few boxes make a plainer proof than calculus does.
    fn directly(self, facts: &Facts, goal: &Atom, samples: &Samples) -> Option<Proof> {
        // The claim as it stands is more likely to be one for algebra than what is made of it.
        let briefly = |parts, method: &dyn Fn(&Facts) -> Option<Proof>| match self.level() {
            0 if !self.has_new_steps() => facts.share(parts, method),
            _ => glance(facts, method),
        };
        let by_facts = || {
            let is_apt = dimension(facts, goal) != 1
                || facts.atoms().iter().any(|fact| is_relation(facts, fact));
            if is_apt { briefly(3, &|facts| linear(facts, goal)) } else { None }
        };
        let nonzero = |facts: &Facts, goal: &Atom| self.shallow().show(facts, goal);
        let by_squares = || briefly(4, &|facts| squares(facts, goal, &nonzero));
        let by_boxes = || {
            let is_thin = Margin::at_samples(facts, &goal.gap()?.0, samples)
                .is_some_and(|margin| margin.is_thin());
            if dimension(facts, goal) > 0
                && (is_thin || dimension(facts, goal) > 1 && !is_bounded(facts, goal))
            {
                return None;
            }
            glance(facts, |facts| subdivide(facts, goal, 8))
        };
        plain(facts, goal).or_else(by_facts).or_else(by_squares).or_else(by_boxes)
    }

    fn by_analysis(self, facts: &Facts, goal: &Atom, samples: &Samples) -> Option<Proof> {
        let by_powers = |facts: &Facts, urgency| {
            (self.mainly(facts, 8, |facts| self.by_raising(facts, goal, samples, urgency)))
                .or_else(|| self.by_logarithms(facts, goal, urgency))
        };
        (self.mainly(facts, 3, |facts| self.slide_plainly(facts, goal, samples)))
            .or_else(|| self.mainly(facts, 4, |facts| by_powers(facts, Urgency::First)))
            .or_else(|| facts.share(2, |facts| self.without_logarithms(facts, goal)))
            .or_else(|| facts.share(4, |facts| self.term_by_term(facts, goal, samples)))
            .or_else(|| self.mainly(facts, 4, |facts| self.slide(facts, goal, samples)))
            .or_else(|| self.mainly(facts, 4, |facts| self.by_reciprocal(facts, goal, samples)))
            .or_else(|| {
                self.mainly(facts, 3, |facts| self.around_turning_point(facts, goal, samples))
            })
            .or_else(|| facts.share(2, |facts| by_powers(facts, Urgency::Last)))
            .or_else(|| self.pave(facts, goal))
    }
}

/// Whether a fact is more than a bound on one variable or on r, or the sign of a part.
fn is_relation(facts: &Facts, fact: &Atom) -> bool {
    match fact {
        Atom::Compare(a, _, b) if !facts.is_fixed(a) && !facts.is_fixed(b) => true,
        Atom::Compare(a, _, zero) if *zero == 0.into() && a.unknowns().len() == 1 => false,
        Atom::Compare(Expr::Name(Name::R), ..) | Atom::Compare(_, _, Expr::Name(Name::R)) => false,
        _ => is_constraint(facts, fact),
    }
}

fn glance(facts: &Facts, method: impl FnOnce(&Facts) -> Option<Proof>) -> Option<Proof> {
    let left = facts.work.left();
    facts.within(GLANCE.min(left / 6).max(left / 40), method)
}
