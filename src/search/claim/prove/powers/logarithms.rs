//! Compares products by their logarithms, and logarithms by their arguments.

use rug::Rational;

use super::{OrderedPair, Urgency, moves_in_exponent, whole_exponent};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation};
use crate::search::claim::algebra::{Factors, Monomial, Poly, Product};
use crate::search::claim::context::{Chain, Trial, have, instance, lemma, restated};
use crate::search::claim::prove::basic::through;
use crate::search::claim::prove::{Prover, plain};

/// The whole degree past which products are compared by their logarithms, and not multiplied out.
const DEGREE: u32 = 8;
/// The work within which the checker has to see that exp undoes the logarithms.
const IDENTITY: u64 = 10_000;

impl Prover {
    /// Compares the logarithms of two positive sides, of which one at least is a product.
    pub fn by_logarithms(self, facts: &Facts, goal: &Atom, urgency: Urgency) -> Option<Proof> {
        let order = OrderedPair::of(goal)?;
        let [small, large] = [&order.small, &order.large].map(degree);
        let has_moving_exponent =
            |side: &Expr| side.any(&mut |part| moves_in_exponent(facts, part));
        let is_apt = match (urgency, small, large) {
            (Urgency::OfHighDegree, Some(m), Some(n)) => m.max(n) > DEGREE && m.min(n) > 0,
            (Urgency::First, Some(_), Some(_)) => {
                goal.expressions().into_iter().any(has_moving_exponent)
            }
            (Urgency::Last, Some(_), None) => has_moving_exponent(&order.small),
            (Urgency::Last, None, Some(_)) => has_moving_exponent(&order.large),
            _ => false,
        };
        // Logarithms would part p from q, which the bounds on their ratio join.
        let ratios = [Name::R.into(), Expr::from(Name::P) / Name::Q];
        let has_ratio = ratios.iter().any(|ratio| facts.about(ratio).next().is_some());
        if !is_apt || has_ratio {
            return None;
        }
        let mut chain = Chain::new(facts);
        for (_, side) in order.sides() {
            chain.need(&Atom::compare(0, Relation::Less, side), &|facts, goal| {
                facts.share(4, |facts| self.shallow().show(facts, goal))
            })?;
        }
        let logarithms = order.map(|side| side.apply(Function::Ln));
        let simpler = logarithms.tidied(&mut Factors::simplifying(&chain.facts))?;
        let step = simpler.carried_over(simpler.choose("exp_rises", "exp_keeps"))?;
        let is_taken =
            |facts: &Facts| facts.with([simpler.atom()]).accept(goal, step.clone()).is_some();
        // That way has the checker multiply both sides out, which may be too much.
        let step = if self.has_new_steps() && !chain.facts.within(IDENTITY, is_taken) {
            let (_, _, cite) =
                instance(order.choose("from_ln_rises", "from_ln_keeps"), &order.sides());
            let lemmas = vec![
                lemma(logarithms.atom(), restated(&simpler.atom())),
                lemma(order.atom(), cite),
            ];
            have(lemmas, Proof::Compare)
        } else {
            step
        };
        chain.conclude(goal, &|facts, goal| {
            through(facts, goal, &simpler.atom(), step.clone(), &|facts, goal| {
                self.show(facts, goal)
            })
        })
    }

    /// Compares two short products in place of their logarithms.
    pub fn without_logarithms(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let (gap, relation) = goal.gap()?;
        let mut algebra = Factors::new(facts);
        let poly = algebra.read(&gap)?;
        let mut sides = [Product::constant(1), Product::constant(1)];
        let mut arguments = Vec::new();
        let mut total = Rational::new();
        for (monomial, c) in &poly.0 {
            let (&factor, _) = monomial.0.first_key_value()?;
            if *monomial != Monomial::of(factor, 1) {
                return None;
            }
            let power = c.clone().abs();
            let argument = algebra.logarithm(factor)?;
            arguments.push(algebra.written(argument).clone());
            sides[usize::from(*c > 0)].multiply_by(argument, &Poly::constant(&power));
            total += power.ceil();
        }
        if total > DEGREE || poly.0.is_empty() {
            return None;
        }
        let [small, large] = sides.map(|side| algebra.write_sum(&[side]));
        let order = OrderedPair { small, relation: relation.mirrored(), large };
        let mut chain = Chain::new(facts);
        chain.need(&Atom::compare(0, Relation::Less, &order.small), &plain)?;
        let step = order.carried_over(order.choose("ln_rises", "ln_keeps"))?;
        if self.has_new_steps()
            && facts.is_fixed(&gap)
            && chain.facts.with([order.atom()]).accept(goal, step.clone()).is_none()
        {
            chain.show(&order.atom(), &|facts, goal| self.show(facts, goal))?;
            return chain.conclude(goal, &|facts, goal| {
                self.in_general(facts, goal, &arguments, &order.atom())
            });
        }
        chain.conclude(goal, &|facts, goal| {
            through(facts, goal, &order.atom(), step.clone(), &|facts, goal| self.show(facts, goal))
        })
    }
}

/// The number of factors with a variable in a product, or `None` for a sum.
fn degree(expr: &Expr) -> Option<u32> {
    let of_factor = |factor: &Expr| degree(factor).unwrap_or(1);
    match expr {
        _ if expr.unknowns().is_empty() => Some(0),
        Expr::Binary(Operator::Add | Operator::Sub, _) => None,
        Expr::Binary(Operator::Mul, pair) if pair[0].unknowns().is_empty() => degree(&pair[1]),
        Expr::Binary(Operator::Mul | Operator::Div, pair) if pair[1].unknowns().is_empty() => {
            degree(&pair[0])
        }
        Expr::Binary(Operator::Mul | Operator::Div, pair) => {
            Some(of_factor(&pair[0]).saturating_add(of_factor(&pair[1])))
        }
        Expr::Binary(Operator::Pow, pair) => {
            Some(of_factor(&pair[0]).saturating_mul(whole_exponent(&pair[1]).unwrap_or(1)))
        }
        _ => Some(1),
    }
}
