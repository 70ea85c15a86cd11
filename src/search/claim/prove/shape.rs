//! Goals about φ and its fixed points, from the shape of φ.
//!
//! The signs of p − q, λ − 1 and λ − L say what the shape is and where s₋ and s₊ lie. The points at
//! which φ is taken are then put in order, case by case, and each order gives an order of the
//! values.

use super::cells::{RootLevel, in_each_cell, levels, mentioned, roots_against};
use super::outcome::{by_exponents, by_order};
use super::{piecewise, plain, quick};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation};
use crate::search::claim::context::{Chain, Tactic, Trial, cases, domain_end};
use crate::search::claim::numeric::sample::Samples;

/// The most arguments of φ that are put in order.
const POINTS: usize = 4;

pub fn is_root(expr: &Expr) -> bool {
    RootLevel::of(expr).is_some()
}

pub fn phi(s: &Expr) -> Expr {
    s.clone().apply(Function::Phi)
}

/// The s of a part that is φ(s), or that is 2 − s^q as in φ written out.
fn argument(part: &Expr) -> Option<&Expr> {
    match part {
        Expr::Apply(Function::Phi, s) => Some(s),
        Expr::Binary(Operator::Sub, pair) => {
            pair[1].children().first().filter(|s| s.slack() == *part)
        }
        _ => None,
    }
}

pub fn applies(facts: &Facts, goal: &Atom) -> bool {
    mentioned(facts, goal).into_iter().any(|part| is_root(part) || argument(part).is_some())
}

/// What the goal and the facts speak of, and how the goal is to be shown once the theorems are
/// facts.
struct ShapePlan<'t> {
    points: Vec<Expr>,
    /// The points that must be in the domain of φ, which come first.
    arguments: usize,
    roots: Vec<Expr>,
    leaf: Tactic<'t>,
}

pub fn shape(facts: &Facts, goal: &Atom, leaf: Tactic) -> Option<Proof> {
    let mentioned = mentioned(facts, goal);
    let roots: Vec<_> = mentioned.iter().copied().filter(|part| is_root(part)).cloned().collect();
    let mut points = Vec::new();
    let mut add = |point: &Expr| {
        if !points.contains(point) && !is_root(point) && points.len() < POINTS {
            points.push(point.clone());
        }
        points.len()
    };
    let arguments =
        mentioned.iter().filter_map(|part| argument(part)).map(&mut add).last().unwrap_or(0);
    for (_, point) in roots_against(facts, goal) {
        add(&point);
    }
    let plan = ShapePlan { points, arguments, roots, leaf };
    let on_hill = |facts: &Facts, goal: &Atom| plan.locate_roots(facts, goal);
    // Many claims need no more than p ≤ q or p ≥ q, and a box needs neither.
    let unsplit = plan
        .roots
        .is_empty()
        .then(|| facts.share(2, |facts| plan.bound_values(facts, goal, &[])))
        .flatten();
    unsplit.or_else(|| by_exponents(facts, goal, &on_hill))
}

impl ShapePlan<'_> {
    fn locate_roots(&self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        if self.roots.is_empty() {
            return self.order_values(facts, goal);
        }
        let speaks_of_lambda = mentioned(facts, goal).contains(&&Expr::from(Name::Lambda));
        in_each_cell(facts, goal, &levels(facts, goal), &|facts, goal| {
            let mut chain = Chain::new(facts);
            if speaks_of_lambda && RootLevel::Own.is_inside(facts) {
                chain.cite("start_between_roots", &[], &quick)?;
            }
            chain.conclude(goal, &|facts, goal| self.order_values(facts, goal))
        })
    }

    fn order_values(&self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let mut pairs = Vec::new();
        for (index, point) in self.points.iter().enumerate() {
            let marks = [1.into()]
                .into_iter()
                .chain(self.points[..index].iter().chain(&self.roots).cloned());
            pairs.extend(
                marks
                    .chain([0.into(), domain_end()])
                    .filter(|mark| mark != point)
                    .map(|mark| (point.clone(), mark)),
            );
        }
        if facts.holds(&Atom::compare(Name::P, Relation::Equal, Name::Q)) {
            pairs.clear();
        }
        self.bound_values(facts, goal, &pairs)
    }

    /// Adds the bounds on φ at each argument, and its values at the ends and the middle.
    fn bound_values(&self, facts: &Facts, goal: &Atom, pairs: &[(Expr, Expr)]) -> Option<Proof> {
        let mut chain = Chain::new(facts);
        for (index, s) in self.points.iter().enumerate() {
            let with = [("s", s)];
            if facts.range(&phi(s)).is_ok() && !facts.is_fixed(s) {
                chain.cite("phi_domain", &with, &quick);
            }
            for theorem in ["phi_hill", "phi_valley"] {
                chain.cite(theorem, &with, &plain);
            }
            let written_out =
                mentioned(facts, goal).contains(&&s.slack()) && index < self.arguments;
            if let Some(formula) = phi(s).formula().filter(|_| written_out) {
                chain.need(&Atom::compare(s.slack(), Relation::AtLeast, 0), &|facts, goal| {
                    leaves_slack(facts, goal, s)
                });
                chain.show(&Atom::compare(phi(s), Relation::Equal, formula), &plain);
            }
        }
        if !self.points.is_empty() {
            chain.cite("phi_values", &[], &quick)?;
        }
        for point in &self.points[self.arguments..] {
            self.compare_with_level(&mut chain, goal, point);
        }
        chain.conclude(goal, &|facts, goal| match pairs {
            [] => (self.leaf)(facts, goal),
            _ => facts
                .share(2, |facts| self.sort(facts, goal, pairs))
                .or_else(|| (self.leaf)(facts, goal)),
        })
    }

    /// Adds how φ at a point compares with 2λ, which tells the side of a fixed point that it lies
    /// on.
    fn compare_with_level(&self, chain: &mut Chain, goal: &Atom, point: &Expr) -> Option<()> {
        chain.facts.range(&phi(point)).ok()?;
        let level = Expr::from(2) * Name::Lambda;
        let seen = Samples::new(&chain.facts, goal).signs(&chain.facts, &(phi(point) - &level));
        let relations = [
            Relation::Less,
            Relation::Greater,
            Relation::Equal,
            Relation::AtMost,
            Relation::AtLeast,
        ];
        let leaf = |facts: &Facts, goal: &Atom| facts.share(3, |facts| (self.leaf)(facts, goal));
        let mut possible = relations.into_iter().filter(|relation| seen.within(relation.signs()));
        possible
            .find_map(|relation| chain.show(&Atom::compare(phi(point), relation, &level), &leaf))
    }

    /// Settles the order of one pair after another, until algebra can finish.
    fn sort(&self, facts: &Facts, goal: &Atom, pairs: &[(Expr, Expr)]) -> Option<Proof> {
        if let Some(proof) = plain(facts, goal) {
            return Some(proof);
        }
        let Some(((a, b), rest)) = pairs.split_first() else {
            return piecewise(facts, goal).or_else(|| quick(facts, goal));
        };
        // An equation defines the name on its left, and so carries over to the values of φ.
        let is_free = |x: &Expr| matches!(x, Expr::Name(name) if facts.meaning(name).is_none());
        let (a, b) = if is_free(b) && !is_free(a) { (b, a) } else { (a, b) };
        by_order(facts, goal, [a, b], &plain, &|facts, relation| {
            let mut chain = Chain::new(facts);
            let (s, t) = if relation == Relation::Less { (a, b) } else { (b, a) };
            let hill = facts.holds(&Atom::compare(Name::P, Relation::Less, Name::Q));
            let theorems = if hill {
                ["phi_hill_rises", "phi_hill_falls"]
            } else {
                ["phi_valley_falls", "phi_valley_rises"]
            };
            if relation != Relation::Equal {
                theorems
                    .into_iter()
                    .find_map(|theorem| chain.cite(theorem, &[("s", s), ("t", t)], &plain));
            }
            chain.conclude(goal, &|facts, goal| self.sort(facts, goal, rest))
        })
    }
}

/// Shows 2 − s^q ≥ 0 from s ≤ 2^(1/q).
fn leaves_slack(facts: &Facts, goal: &Atom, s: &Expr) -> Option<Proof> {
    let (end, q) = (domain_end(), Name::Q.into());
    cases(facts, s, &end, |facts, relation| {
        let mut chain = Chain::new(facts);
        if relation == Relation::Less {
            chain.cite("power_rises", &[("x", s), ("y", &end), ("a", &q)], &plain)?;
        }
        chain.conclude(goal, &quick)
    })
}
