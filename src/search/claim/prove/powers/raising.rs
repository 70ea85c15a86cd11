//! Raises both sides of an inequality to a power, to be rid of a root or of a variable exponent.

use rug::Rational;

use super::{OrderedPair, Urgency, whole_exponent};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Operator, Relation, Signs};
use crate::search::claim::algebra::{Factors, Poly, Product};
use crate::search::claim::context::{Chain, Trial, cases, instance, restated, size};
use crate::search::claim::numeric::margin::dimension;
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::prove::basic::through;
use crate::search::claim::prove::simplest::seen_signs;
use crate::search::claim::prove::{Prover, plain, quick};

/// The highest whole power to which both sides are raised.
const ROOT: u32 = 4;

/// One way to do it.
struct Raising {
    /// The goal, with one term on a side of its own.
    apart: OrderedPair,
    n: Expr,
    /// The nth powers of those sides.
    raised: OrderedPair,
}

impl Prover {
    /// Puts a term on a side of its own, and raises both sides to the power that leaves the least
    /// [`burden`].
    pub fn by_raising(
        self,
        facts: &Facts,
        goal: &Atom,
        samples: &Samples,
        urgency: Urgency,
    ) -> Option<Proof> {
        let (gap, relation) = goal.gap()?;
        let mut algebra = Factors::simplifying(facts);
        let poly = algebra.read(&gap)?;
        let terms = algebra.collected(&poly)?;
        let mut least = burden(&algebra.write_sum(&terms));
        let mut best = None;
        for (index, term) in terms.iter().enumerate() {
            let apart = set_apart(&algebra, &terms, index, relation.mirrored());
            for (&base, exponent) in &term.powers {
                if urgency_of(&algebra, &terms, term, base, dimension(facts, goal)) != Some(urgency)
                {
                    continue;
                }
                for n in undoing(&mut algebra, exponent) {
                    let Some(raised) = apart.map(|side| side.pow(&n)).tidied(&mut algebra) else {
                        continue;
                    };
                    let is_known = terms.len() == 2 && plain(facts, &raised.atom()).is_some();
                    let left =
                        if is_known { 0 } else { burden(&raised.small) + burden(&raised.large) };
                    if left < least && seen_signs(facts, samples, &n) == Signs::POSITIVE {
                        least = left;
                        best = Some(Raising { apart: apart.clone(), n, raised });
                    }
                }
            }
        }
        let Raising { apart, n, raised } = best?;
        let by_power = |facts: &Facts, _: &Atom| self.by_power(facts, &apart, &n, &raised, samples);
        if *goal == apart.atom() {
            return by_power(facts, goal);
        }
        through(facts, goal, &apart.atom(), restated(&apart.atom()), &by_power)
    }

    /// Shows `order` from `raised`, which is the order of the nth powers.
    fn by_power(
        self,
        facts: &Facts,
        order: &OrderedPair,
        n: &Expr,
        raised: &OrderedPair,
        samples: &Samples,
    ) -> Option<Proof> {
        let goal = order.atom();
        let aside = |facts: &Facts, goal: &Atom| {
            plain(facts, goal).or_else(|| facts.share(2, |facts| self.show(facts, goal)))
        };
        let mut chain = self.with_domains(facts, &goal)?;
        chain.need(&Atom::compare(0, Relation::AtMost, &order.large), &aside)?;
        if Signs::NEGATIVE.within(seen_signs(facts, samples, &order.small)) {
            return chain.conclude(&goal, &|facts, goal| {
                cases(facts, &order.small, &0.into(), |facts, _| self.show(facts, goal))
            });
        }
        chain.need(&Atom::compare(0, Relation::AtMost, &order.small), &aside)?;
        chain.need(&Atom::compare(0, Relation::Less, n), &aside)?;
        let step = self.take_root(&chain.facts.with([raised.atom()]), order, n, &raised.atom())?;
        chain.conclude(&goal, &|facts, goal| {
            through(facts, goal, &raised.atom(), step.clone(), &|facts, goal| {
                self.show(facts, goal)
            })
        })
    }

    /// The step from the fact `raised` to the order of the nth roots of its sides.
    fn take_root(
        self,
        facts: &Facts,
        order: &OrderedPair,
        n: &Expr,
        raised: &Atom,
    ) -> Option<Proof> {
        if self.has_new_steps() {
            let [x, y] = order.sides();
            let (_, _, cite) =
                instance(order.choose("root_rises", "root_keeps"), &[x, y, ("a", n)]);
            let mut chain = Chain::new(facts);
            chain.add([order.map(|side| side.pow(n)).atom()], restated(raised));
            return Some(chain.close(&[], cite));
        }
        let OrderedPair { small, large, .. } = order;
        cases(facts, large, small, |facts, relation| {
            let mut chain = Chain::new(facts);
            if relation == Relation::Less {
                chain.cite("power_rises", &[("x", large), ("y", small), ("a", n)], &plain)?;
            }
            chain.conclude(&order.atom(), &quick)
        })
    }

    /// Shows `goal` from `fact`, once both sides of that are raised to a power that undoes one of
    /// its own.
    pub fn by_raising_fact(self, facts: &Facts, goal: &Atom, fact: &Atom) -> Option<Proof> {
        let order = OrderedPair::of(fact).filter(|order| order.relation != Relation::Equal)?;
        if !order.relation.is_strict() && !self.has_new_steps() {
            return None;
        }
        let [x, y] = order.sides();
        [x, y].into_iter().find_map(|(_, side)| {
            let n = match side {
                Expr::Apply(Function::Sqrt, _) => 2.into(),
                Expr::Binary(Operator::Pow, pair) => {
                    Factors::new(facts).tidied(&(Expr::from(1) / &pair[1]))?
                }
                _ => return None,
            };
            let mut chain = Chain::new(facts);
            chain.cite(order.choose("power_rises", "power_keeps"), &[x, y, ("a", &n)], &plain)?;
            chain.conclude(goal, &plain)
        })
    }
}

/// That the sum of `terms` is positive, or not negative, with one of them on a side of its own.
fn set_apart(
    algebra: &Factors,
    terms: &[Product],
    index: usize,
    relation: Relation,
) -> OrderedPair {
    let mut others = terms.to_vec();
    let own = others.remove(index);
    if own.coefficient > 0 {
        let others: Vec<_> = others.iter().map(Product::negated).collect();
        return OrderedPair {
            small: algebra.write_sum(&others),
            relation,
            large: algebra.write_sum(&[own]),
        };
    }
    OrderedPair {
        small: algebra.write_sum(&[own.negated()]),
        relation,
        large: algebra.write_sum(&others),
    }
}

/// How soon to get rid of the power of `base` in one of the `terms`, if at all.
fn urgency_of(
    algebra: &Factors,
    terms: &[Product],
    term: &Product,
    base: usize,
    variables: usize,
) -> Option<Urgency> {
    let fraction = term.exponent(base).as_constant();
    let on_its_side =
        terms.iter().filter(|other| other.coefficient.cmp0() == term.coefficient.cmp0());
    // With one variable a derivative does as well, and with more a polynomial is worth having.
    let is_lone_root = fraction.is_some() && on_its_side.count() == 1 && variables > 1;
    if fraction.is_some() && algebra.is_constant(base) && !(is_lone_root && term.powers.len() == 1)
    {
        return None;
    }
    // A cube of a sum has too many terms to be worth it.
    let is_nested = burden(algebra.written(base)) > 1 && fraction.is_none_or(|k| *k.denom() == 2);
    Some(if terms.len() == 2 || is_nested || is_lone_root { Urgency::First } else { Urgency::Last })
}

/// The powers to which one with this exponent may be raised, to make its exponent simpler.
fn undoing(algebra: &mut Factors, exponent: &Poly) -> Vec<Expr> {
    if let Some(k) = exponent.as_constant() {
        let n = k.denom().to_u32().filter(|n| (2..=ROOT).contains(n));
        return Vec::from_iter(n.map(|n| Expr::from(&Rational::from(n))));
    }
    let mut denominator = exponent.common();
    denominator.0.retain(|_, k| *k < 0);
    let inverse = Expr::from(1) / algebra.write(exponent);
    let mut powers = Vec::from_iter(algebra.tidied(&inverse));
    if !denominator.0.is_empty() {
        powers.push(algebra.write_monomial(&denominator.to_the(&(-1).into())));
    }
    powers.dedup();
    powers
}

/// The size of all the powers in `expr` that are not whole. One inside another counts twice.
fn burden(expr: &Expr) -> u64 {
    let is_root = match expr {
        Expr::Apply(Function::Sqrt | Function::Cbrt | Function::Exp, _) => true,
        Expr::Binary(Operator::Pow, pair) => whole_exponent(&pair[1]).is_none(),
        _ => false,
    };
    let own = match is_root {
        true if expr.unknowns().is_empty() => 1,
        true => size(expr),
        false => 0,
    };
    own + expr.children().iter().map(burden).sum::<u64>()
}
