//! The simplest form of an inequality: its terms collected, and divided by what they have in
//! common.
//!
//! If all its logarithms have the same factor in front, it is divided by that too, so that one
//! derivative gets rid of them.

use std::collections::BTreeSet;

use super::Prover;
use super::basic::{plain, through};
use crate::checker::Facts;
use crate::checker::format::{Format, Proof, Summand};
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::search::claim::algebra::{Factors, Poly, Product};
use crate::search::claim::context::{Chain, Trial, cases, size};
use crate::search::claim::numeric::sample::Samples;

/// What an inequality comes down to.
pub enum Simplest {
    /// Its gap is `times` the gap of `simpler`, and the `signs` make `times` positive enough.
    Reduced {
        simpler: Atom,
        times: Expr,
        signs: Vec<Atom>,
        /// Whether `simpler` has a sum that is worth multiplying out.
        may_shrink: bool,
    },
    /// This factor of its gap takes both signs.
    Cases(Expr),
}

/// An inequality with its terms collected and its common factors gone, if that changes it. Whether
/// the one follows from the other is not shown.
pub fn simplest_form(facts: &Facts, goal: &Atom) -> Option<Atom> {
    let prover = Prover::new(Format::NEWEST);
    match prover.simplest(facts, goal, &Samples::new(facts, goal))? {
        Simplest::Reduced { simpler, .. } => Some(simpler),
        Simplest::Cases(_) => None,
    }
}

impl Prover {
    /// `None` if the goal is as simple as that.
    pub(super) fn simplest(
        self,
        facts: &Facts,
        goal: &Atom,
        samples: &Samples,
    ) -> Option<Simplest> {
        let (gap, relation) = goal.gap()?;
        // To multiply out r would part p from q, and only the standard form joins them again.
        let has_ratio = gap.any(&mut |part| matches!(part, Expr::Name(Name::R | Name::L)));
        if has_ratio && [Name::P, Name::Q].iter().all(|x| facts.meaning(x).is_none()) {
            return None;
        }
        let mut algebra = Factors::simplifying(facts);
        let poly = algebra.read(&gap)?;
        let terms = algebra.collected(&poly)?;
        let seen = |expr: &Expr| seen_signs(facts, samples, expr);

        let mut divisor = Product::constant(1);
        let mut signs = Vec::new();
        for (base, exponent) in common_factor(&algebra, &terms, &seen).powers {
            let written = algebra.written(base);
            let whole = exponent.as_constant().filter(|k| k.is_integer());
            let is_even = whole.as_ref().is_some_and(|k| k.numer().is_even());
            let stays_defined = terms.iter().all(|term| {
                let left = term.exponent(base).minus(&exponent);
                left.0.is_empty() || facts.signs(&algebra.write(&left)) == Signs::POSITIVE
            });
            let may_vanish = !relation.is_strict() && stays_defined;
            let side = match seen(written) {
                _ if is_even && may_vanish => None,
                Signs::POSITIVE => Some(Relation::Greater),
                Signs::NEGATIVE => Some(Relation::Less),
                _ if terms.iter().all(|term| term.powers.contains_key(&base))
                    && is_factor(&terms, &exponent) =>
                {
                    return Some(Simplest::Cases(written.clone()));
                }
                _ => continue,
            };
            if let Some(side) = side {
                let strict = Atom::compare(written, side, 0);
                let weak = Atom::compare(written, side.weakened(), 0);
                if !may_vanish && samples.touches(facts, written) {
                    continue;
                }
                signs.push(if may_vanish && !facts.holds(&strict) { weak } else { strict });
                if side == Relation::Less && !is_even {
                    divisor = divisor.negated();
                }
            }
            divisor.multiply_by(base, &exponent);
        }
        let mut rest: Vec<_> = terms.iter().map(|term| term.over(&divisor)).collect();
        if let Some(first) = rest.first() {
            let scale = Product::constant(first.coefficient.clone().abs());
            if rest.iter().all(|term| term.coefficient.clone().abs() == scale.coefficient) {
                rest = rest.iter().map(|term| term.over(&scale)).collect();
                divisor.coefficient *= scale.coefficient;
            }
        }
        let simpler = written_out(&algebra, &rest, relation);
        let is_defined = |name: &Name| facts.meaning(name).is_some();
        let is_progress = !divisor.powers.is_empty()
            || size(&simpler.gap()?.0) < size(&gap)
            || gap.unknowns().iter().any(is_defined);
        let is_cleared = |(&base, exponent): (&usize, &Poly)| {
            !algebra.is_rational(base)
                && algebra.is_sum(base)
                && exponent.as_constant().is_some_and(|k| k < 0)
        };
        let may_shrink = divisor.powers.iter().any(is_cleared);
        let times = algebra.write_sum(&[divisor]);
        is_progress.then_some(Simplest::Reduced { simpler, times, signs, may_shrink })
    }

    pub(super) fn through_form(
        self,
        facts: &Facts,
        goal: &Atom,
        form: &Simplest,
        samples: &Samples,
    ) -> Option<Proof> {
        let (simpler, times, signs, may_shrink) = match form {
            Simplest::Reduced { simpler, times, signs, may_shrink } => {
                (simpler, times, signs, *may_shrink)
            }
            Simplest::Cases(factor) => {
                return cases(facts, factor, &0.into(), |facts, _| {
                    vanishing(facts, goal, factor).or_else(|| self.show(facts, goal))
                });
            }
        };
        let mut chain = Chain::new(facts);
        for sign in signs {
            chain.need(sign, &|facts, goal| {
                plain(facts, goal).or_else(|| facts.all_but(4, |facts| self.show(facts, goal)))
            })?;
        }
        let sign = if goal.gap()?.1.is_strict() { Relation::Greater } else { Relation::AtLeast };
        chain.need(&Atom::compare(times, sign, 0), &|facts, goal| {
            self.shallow().show(facts, goal)
        })?;
        let step = Proof::Combine(vec![Summand { fact: simpler.clone(), times: times.clone() }]);
        chain.conclude(goal, &|facts, goal| {
            through(facts, goal, simpler, step.clone(), &|facts, goal| {
                if may_shrink {
                    self.show(facts, goal)
                } else {
                    self.simplified(facts, goal, samples)
                }
            })
        })
    }
}

/// Shows a weak goal where a factor of its gap is 0.
fn vanishing(facts: &Facts, goal: &Atom, factor: &Expr) -> Option<Proof> {
    let fact = Atom::compare(factor, Relation::Equal, 0);
    if !facts.holds(&fact) {
        return None;
    }
    let times = Factors::new(facts).tidied(&(goal.gap()?.0 / factor))?;
    facts.accept(goal, Proof::Combine(vec![Summand { fact, times }]))
}

/// Whether a common power is a proper factor of the sum.
fn is_factor(terms: &[Product], exponent: &Poly) -> bool {
    let is_all = terms.len() == 1 && terms[0].powers.len() == 1;
    !is_all && exponent.as_constant().is_some_and(|k| k.is_integer())
}

/// The strict signs that `expr` takes, by intervals or else by samples.
pub fn seen_signs(facts: &Facts, samples: &Samples, expr: &Expr) -> Signs {
    match facts.signs(expr) & Signs::NONZERO {
        Signs::NONZERO => samples.signs(facts, expr),
        signs => signs,
    }
}

/// `terms` R 0, with the negative terms on the other side.
pub fn written_out(algebra: &Factors, terms: &[Product], relation: Relation) -> Atom {
    let (large, small): (Vec<_>, Vec<_>) =
        terms.iter().cloned().partition(|term| term.coefficient > 0);
    let small: Vec<_> = small.iter().map(Product::negated).collect();
    let (large, small) = (algebra.write_sum(&large), algebra.write_sum(&small));
    if large.unknowns().is_empty() {
        return Atom::compare(small, relation.mirrored(), large);
    }
    Atom::compare(large, relation, small)
}

/// What a sum is best divided by, if it has a sign.
fn common_factor(algebra: &Factors, terms: &[Product], seen: &dyn Fn(&Expr) -> Signs) -> Product {
    if let [term] = terms {
        // The hardest factor stays, as the goal that is left.
        let mut common = term.clone();
        let bare = term.powers.iter().filter(|(_, exponent)| **exponent == Poly::constant(1));
        if let Some(hardest) =
            bare.map(|(&base, _)| base).max_by_key(|&base| size(algebra.written(base)))
        {
            common.powers.remove(&hardest);
        }
        return common;
    }
    if let Some(front) = before_logarithms(algebra, terms) {
        return front;
    }
    let mut common = Product::constant(1);
    let bases: BTreeSet<_> = terms.iter().flat_map(|term| term.powers.keys().copied()).collect();
    for base in bases {
        let exponents: Vec<_> = terms.iter().map(|term| term.exponent(base)).collect();
        let is_least = |least: &&Poly| {
            exponents.iter().all(|other| {
                let excess = other.clone().minus(least);
                match excess.as_constant() {
                    Some(excess) => excess >= 0,
                    None => terms.len() == 2 && seen(&algebra.write(&excess)) == Signs::POSITIVE,
                }
            })
        };
        let Some(least) = exponents.iter().find(is_least) else { continue };
        // To clear a root out of a denominator puts it into all the other terms.
        let is_whole = least.as_constant().is_some_and(|k| k.is_integer());
        let without = exponents.iter().filter(|exponent| exponent.0.is_empty()).count();
        let is_mostly_there = without == 0
            || 2 * exponents.iter().filter(|exponent| *exponent == least).count() > terms.len();
        if is_whole || terms.len() == 2 || is_mostly_there {
            common.multiply_by(base, least);
        }
    }
    common
}

/// The factor in front of the logarithms, if there are some and it is the same for all.
fn before_logarithms(algebra: &Factors, terms: &[Product]) -> Option<Product> {
    let is_logarithm =
        |base: usize| algebra.logarithm(base).is_some() && !algebra.is_constant(base);
    let mut fronts = Vec::new();
    for term in terms {
        let mut front = Product { coefficient: 1.into(), ..term.clone() };
        front
            .powers
            .retain(|&base, exponent| !is_logarithm(base) || *exponent != Poly::constant(1));
        match term.powers.len() - front.powers.len() {
            0 => {}
            1 => fronts.push(front),
            _ => return None,
        }
    }
    fronts.dedup();
    fronts.pop().filter(|_| fronts.is_empty())
}
