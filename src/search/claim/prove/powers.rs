//! Doing the same rising thing to both sides of an inequality: a power, `ln` or `exp`.

use rug::Rational;

use super::Prover;
use super::basic::{plain, quick, through};
use super::simplest::seen_signs;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation, Signs};
use crate::search::claim::algebra::{Factors, Monomial, Poly, Product};
use crate::search::claim::context::{Chain, Trial, cases, have, instance, lemma, restated, size};
use crate::search::claim::numeric::margin::dimension;
use crate::search::claim::numeric::sample::Samples;

/// The whole degree past which products are compared by their logarithms, and not multiplied out.
const DEGREE: u32 = 8;
/// The highest whole power to which both sides are raised.
const ROOT: u32 = 4;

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
struct Order {
    small: Expr,
    relation: Relation,
    large: Expr,
}

impl Order {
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

impl Prover {
    /// Puts a term with a root or a variable exponent on a side of its own, and raises both sides
    /// to the power that gets rid of it.
    pub(super) fn by_raising(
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
        let before = burden(&algebra.write_sum(&terms));
        let mut best: Option<(u64, Order, Expr, Order)> = None;
        for (index, term) in terms.iter().enumerate() {
            let mut others = terms.clone();
            others.remove(index);
            let [own, others] = match term.coefficient > 0 {
                true => [vec![term.clone()], others.iter().map(Product::negated).collect()],
                false => [vec![term.negated()], others],
            }
            .map(|side| algebra.write_sum(&side));
            let (small, large) = if term.coefficient > 0 { (others, own) } else { (own, others) };
            let apart = Order { small, relation: relation.mirrored(), large };
            for (&base, exponent) in &term.powers {
                let is_nested = burden(algebra.written(base)) > 1;
                let is_alone = terms
                    .iter()
                    .filter(|other| (other.coefficient > 0) == (term.coefficient > 0))
                    .count()
                    == 1;
                let is_urgent = terms.len() == 2
                    || is_nested
                    || (is_alone && dimension(facts, goal) > 1 && exponent.as_constant().is_some());
                // A number under a root is in the way only if it stands by itself.
                let is_harmless = algebra.is_constant(base)
                    && exponent.as_constant().is_some()
                    && !(is_alone && term.powers.len() == 1 && dimension(facts, goal) > 1);
                if is_harmless || is_urgent != (urgency == Urgency::First) {
                    continue;
                }
                for n in undoing(&mut algebra, exponent) {
                    let Some(raised) = apart.map(|side| side.pow(&n)).tidied(&mut algebra) else {
                        continue;
                    };
                    let is_known = terms.len() == 2 && plain(facts, &raised.atom()).is_some();
                    let after =
                        if is_known { 0 } else { burden(&raised.small) + burden(&raised.large) };
                    if after < best.as_ref().map_or(before, |best| best.0)
                        && seen_signs(facts, samples, &n) == Signs::POSITIVE
                    {
                        best = Some((after, apart.clone(), n, raised));
                    }
                }
            }
        }
        let (_, apart, n, raised) = best?;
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
        order: &Order,
        n: &Expr,
        raised: &Order,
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
    fn take_root(self, facts: &Facts, order: &Order, n: &Expr, raised: &Atom) -> Option<Proof> {
        if self.has_new_steps() {
            let [x, y] = order.sides();
            let (_, _, cite) =
                instance(order.choose("root_rises", "root_keeps"), &[x, y, ("a", n)]);
            let mut chain = Chain::new(facts);
            chain.add([order.map(|side| side.pow(n)).atom()], restated(raised));
            return Some(chain.close(&[], cite));
        }
        let Order { small, large, .. } = order;
        cases(facts, large, small, |facts, relation| {
            let mut chain = Chain::new(facts);
            if relation == Relation::Less {
                chain.cite("power_rises", &[("x", large), ("y", small), ("a", n)], &plain)?;
            }
            chain.conclude(&order.atom(), &quick)
        })
    }

    /// Compares the logarithms of two positive sides, of which one at least is a product.
    pub(super) fn by_logarithms(
        self,
        facts: &Facts,
        goal: &Atom,
        urgency: Urgency,
    ) -> Option<Proof> {
        let order = Order::of(goal)?;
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
        // In p and q as they stand, logarithms only part the two, which the bounds on r join.
        let has_ratio = facts
            .about(&Name::R.into())
            .chain(facts.about(&(Expr::from(Name::P) / Name::Q)))
            .next()
            .is_some();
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
        let step = if self.has_new_steps() && !chain.facts.within(10_000, is_taken) {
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
    pub(super) fn without_logarithms(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        let (gap, relation) = goal.gap()?;
        let mut algebra = Factors::new(facts);
        let poly = algebra.read(&gap)?;
        let mut sides = [Product::constant(1), Product::constant(1)];
        let mut total = Rational::new();
        for (monomial, c) in &poly.0 {
            let (&factor, _) = monomial.0.first_key_value()?;
            if *monomial != Monomial::of(factor, 1) {
                return None;
            }
            let power = c.clone().abs();
            sides[usize::from(*c > 0)]
                .multiply_by(algebra.logarithm(factor)?, &Poly::constant(&power));
            total += power.ceil();
        }
        if total > DEGREE || poly.0.is_empty() {
            return None;
        }
        let [small, large] = sides.map(|side| algebra.write_sum(&[side]));
        let order = Order { small, relation: relation.mirrored(), large };
        let mut chain = Chain::new(facts);
        chain.need(&Atom::compare(0, Relation::Less, &order.small), &plain)?;
        let step = order.carried_over(order.choose("ln_rises", "ln_keeps"))?;
        let arguments: Vec<_> = poly
            .0
            .keys()
            .filter_map(|m| algebra.logarithm(*m.0.keys().next()?))
            .map(|id| algebra.written(id).clone())
            .collect();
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

    /// Shows `goal` from `fact`, once both sides of that are raised to a power that undoes one of
    /// its own.
    pub(super) fn by_raising_fact(self, facts: &Facts, goal: &Atom, fact: &Atom) -> Option<Proof> {
        let order = Order::of(fact).filter(|order| order.relation != Relation::Equal)?;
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

fn whole_exponent(exponent: &Expr) -> Option<u32> {
    match exponent {
        Expr::Number(number) => number.to_u64()?.try_into().ok(),
        _ => None,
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

/// Whether `expr` is a power whose exponent is not one number.
pub fn moves_in_exponent(facts: &Facts, expr: &Expr) -> bool {
    match expr {
        Expr::Apply(Function::Exp, exponent) => !facts.is_fixed(exponent),
        Expr::Binary(Operator::Pow, pair) => !facts.is_fixed(&pair[1]),
        Expr::Name(Name::L) => !facts.is_fixed(expr),
        _ => false,
    }
}
