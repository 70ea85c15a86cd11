//! Where the fixed points lie. The signs of p − q, λ − 1 and λ − L say which theorem tells.

use super::linear::{absurdity, falsehood};
use super::outcome::by_order;
use super::{absurd, false_fact, piecewise, quick, rootless};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Name, Quantity, Relation};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Chain, Tactic, Trial, instance, parts};

/// The most values of λ whose fixed points are located in one proof.
const LEVELS: usize = 3;

/// A value of λ whose fixed points are spoken of.
#[derive(Clone, PartialEq)]
pub enum RootLevel {
    /// The game's own, of `s_minus` and `s_plus`.
    Own,
    /// The x of `s_minus(x)` and `s_plus(x)`.
    Other(Expr),
}

impl RootLevel {
    /// The level of a fixed point.
    pub fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Name(Name::Quantity(Quantity::SMinus | Quantity::SPlus)) => Some(Self::Own),
            Expr::Apply(Function::SMinus | Function::SPlus, x) => Some(Self::Other(Expr::clone(x))),
            _ => None,
        }
    }

    pub fn value(&self) -> Expr {
        match self {
            Self::Own => Name::Lambda.into(),
            Self::Other(x) => x.clone(),
        }
    }

    /// s₋ and s₊.
    pub fn roots(&self) -> [Expr; 2] {
        match self {
            Self::Own => [Quantity::SMinus, Quantity::SPlus].map(Expr::from),
            Self::Other(x) => [Function::SMinus, Function::SPlus].map(|root| x.clone().apply(root)),
        }
    }

    /// The values with which a theorem speaks of this level.
    pub fn with(&self) -> Vec<(&'static str, &Expr)> {
        match self {
            Self::Own => Vec::new(),
            Self::Other(x) => vec![("lambda", x)],
        }
    }

    /// Whether it is among the facts that this level has two distinct fixed points.
    pub fn is_inside(&self, facts: &Facts) -> bool {
        instance("two_roots", &self.with()).1.iter().all(|atom| facts.atoms().contains(atom))
    }

    /// What is known of two distinct fixed points.
    pub fn known(&self) -> Vec<Atom> {
        let theorems = ["two_roots", "start_between_roots"].into_iter();
        theorems.flat_map(|theorem| instance(theorem, &self.with()).1).collect()
    }
}

/// Each fixed point in a comparison, with the value for it at which the two sides are equal.
pub fn roots_against(facts: &Facts, atom: &Atom) -> Vec<(Expr, Expr)> {
    let Atom::Compare(a, _, b) = atom else { return Vec::new() };
    let bare = [(a, b), (b, a)].into_iter().filter(|(root, _)| RootLevel::of(root).is_some());
    let mut found: Vec<_> = bare.map(|(root, value)| (root.clone(), value.clone())).collect();
    if !found.is_empty() {
        return found;
    }
    let gap = a.clone() - b;
    // With a second quantity in it, the value is of no use.
    if let [name] = &Vec::from_iter(gap.unknowns().into_iter().filter(Name::is_quantity))[..]
        && let root = Expr::from(name.clone())
        && RootLevel::of(&root).is_some()
        && let [value] = &zeros(facts, &gap, name)[..]
        && matches!(value, Expr::Name(_) | Expr::Number(_))
    {
        found.push((root, value.clone()));
    }
    found
}

/// Every part of the goal and the facts.
pub fn mentioned<'e>(facts: &'e Facts, goal: &'e Atom) -> Vec<&'e Expr> {
    let comparisons = facts.atoms().iter().filter(|fact| !fact.is_compound());
    parts(facts, [goal].into_iter().chain(comparisons).flat_map(Atom::expressions))
}

/// The levels of the fixed points in the goal and the facts.
pub fn levels(facts: &Facts, goal: &Atom) -> Vec<RootLevel> {
    let mut levels = Vec::new();
    for level in mentioned(facts, goal).into_iter().filter_map(RootLevel::of) {
        if !levels.contains(&level) && levels.len() < LEVELS {
            levels.push(level);
        }
    }
    levels
}

/// Runs `leaf` in each cell that the facts may meet, with the theorem on the fixed points there
/// among the facts. The order of p and q must be a fact already.
pub fn in_each_cell(
    facts: &Facts,
    goal: &Atom,
    levels: &[RootLevel],
    leaf: Tactic,
) -> Option<Proof> {
    if facts.holds(goal) {
        return Some(Proof::Compare);
    }
    let Some((level, others)) = levels.split_first() else { return leaf(facts, goal) };
    let cited = |facts: &Facts, theorem| {
        let mut chain = Chain::new(facts);
        chain.cite(theorem, &level.with(), &piecewise)?;
        chain.conclude(goal, &|facts, goal| {
            let on_edge = if theorem == "two_roots" { None } else { false_fact(facts) };
            on_edge.or_else(|| in_each_cell(facts, goal, others, leaf))
        })
    };
    let lambda = level.value();
    let is_flat = facts.holds(&Atom::compare(Name::P, Relation::Equal, Name::Q));
    by_order(facts, goal, [&lambda, &1.into()], &quick, &|facts, to_one| {
        by_order(facts, goal, [&lambda, &Name::L.into()], &quick, &|facts, to_threshold| match (
            to_one,
            to_threshold,
        ) {
            _ if to_one == to_threshold || is_flat => {
                absurd(facts).or_else(|| without_roots(facts, goal, level, leaf))
            }
            (Relation::Equal, _) => cited(facts, "double_root"),
            (_, Relation::Equal) => cited(facts, "end_roots"),
            _ => cited(facts, "two_roots"),
        })
    })
}

/// Shows a goal in a cell where a level has no fixed points, so that no fact may speak of them.
fn without_roots(facts: &Facts, goal: &Atom, level: &RootLevel, leaf: Tactic) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    let RootLevel::Other(x) = level else {
        rootless(&mut chain)?;
        return chain
            .conclude(goal, &|facts, goal| false_fact(facts).or_else(|| leaf(facts, goal)));
    };
    let mut theorems = ["s_minus_exists", "s_plus_exists"].into_iter();
    theorems.find_map(|theorem| chain.cite(theorem, &[("x", x)], &|_, _| None))?;
    chain
        .conclude(&falsehood(), &|facts, goal| absurd(facts).or_else(|| piecewise(facts, goal)))
        .map(absurdity)
}
