//! Doing the same rising thing to both sides of an inequality: a power, `ln` or `exp`.

mod logarithms;
mod raising;

use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation};
use crate::search::claim::algebra::Factors;
use crate::search::claim::context::{have, instance, lemma, restated};

/// Which goals a method is tried on, at its place in the order.
#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    /// Products of high degree, before they are multiplied out.
    OfHighDegree,
    /// Those that it nearly always makes simpler.
    First,
    /// The others that it applies to.
    Last,
}

/// `small` < `large`, or ≤.
#[derive(Clone)]
struct OrderedPair {
    small: Expr,
    relation: Relation,
    large: Expr,
}

impl OrderedPair {
    fn of(goal: &Atom) -> Option<Self> {
        let (Expr::Binary(_, pair), relation) = goal.gap()? else { return None };
        Some(Self { small: pair[1].clone(), relation: relation.mirrored(), large: pair[0].clone() })
    }

    fn atom(&self) -> Atom {
        Atom::compare(&self.small, self.relation, &self.large)
    }

    fn map(&self, change: impl Fn(Expr) -> Expr) -> Self {
        Self { small: change(self.small.clone()), large: change(self.large.clone()), ..*self }
    }

    fn tidied(&self, algebra: &mut Factors) -> Option<Self> {
        Some(Self {
            small: algebra.tidied(&self.small)?,
            large: algebra.tidied(&self.large)?,
            ..*self
        })
    }

    /// The theorem for a strict order, or that for a weak one.
    fn choose(&self, strict: &'static str, weak: &'static str) -> &'static str {
        if self.relation.is_strict() { strict } else { weak }
    }

    /// The step to a goal that restates what `theorem` concludes from this order.
    fn carried_over(&self, theorem: &'static str) -> Option<Proof> {
        let (_, mut shown, cite) = instance(theorem, &self.sides());
        let shown = shown.pop()?;
        Some(have(vec![lemma(shown.clone(), cite)], restated(&shown)))
    }

    fn sides(&self) -> [(&'static str, &Expr); 2] {
        [("x", &self.small), ("y", &self.large)]
    }
}

fn whole_exponent(exponent: &Expr) -> Option<u32> {
    match exponent {
        Expr::Number(number) => number.to_u64()?.try_into().ok(),
        _ => None,
    }
}

/// Whether `expr` is a power whose exponent is not one number.
pub fn moves_in_exponent(facts: &Facts, expr: &Expr) -> bool {
    match expr {
        Expr::Apply(Function::Exp, exponent) => !facts.is_fixed(exponent),
        Expr::Binary(Operator::Pow, pair) => !facts.is_fixed(&pair[1]),
        Expr::Name(Name::L) => !facts.is_fixed(expr),
        _ => false,
    }
}
