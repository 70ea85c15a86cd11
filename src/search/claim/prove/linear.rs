//! Goals that are a positive combination of the facts, when each monomial counts as an unknown.
//!
//! The facts are joined by their logarithms, by their multiples that share terms with another
//! comparison, and by the enclosures of the monomials. So λ^q < 2^(p − q) and 2λ < 2^r both give
//! λ < L.

use std::collections::BTreeSet;

use rug::Rational;

use super::elimination::{Inequality, refutation};
use crate::checker::Facts;
use crate::checker::format::{Lemma, Proof, Summand};
use crate::checker::language::{Atom, Expr, Function, Relation, Signs};
use crate::search::claim::algebra::{Factors, Monomial, Poly};
use crate::search::claim::context::{Trial, have, instance, lemma, restated};
use crate::search::claim::numeric::simple::decimal_below;

/// The most comparisons that enter one elimination.
const ROWS: usize = 90;

/// `times` the gap of `fact` is `gap`, which is not negative.
#[derive(Clone)]
struct Known {
    fact: Atom,
    times: Poly,
    gap: Poly,
    relation: Relation,
    /// What makes `fact` a fact.
    lemmas: Vec<Lemma>,
}

struct System<'a> {
    facts: &'a Facts<'a>,
    algebra: Factors<'a>,
    known: Vec<Known>,
}

pub fn falsehood() -> Atom {
    Atom::compare(0, Relation::Less, 0)
}

/// Shows an inequality whose sides are defined, from the facts as they stand and the enclosures.
pub fn plainly(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let (mut system, gap) = System::new(facts, goal)?;
    system.combine(goal, &gap).or_else(|| system.bounded_combine(goal, &gap))
}

/// The same, with multiples and logarithms too.
pub fn linear(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let (mut system, gap) = System::new(facts, goal)?;
    if let Some(proof) = system.combine(goal, &gap) {
        return Some(proof);
    }
    let stated = system.known.clone();
    if let Some(proof) = system.enlarged_combine(goal, &gap) {
        return Some(proof);
    }

    system.known.clone_from(&stated);
    for known in &stated {
        system.learn_logarithm(known);
    }
    if let Some(proof) = system.enlarged_combine(goal, &gap) {
        return Some(proof);
    }
    system.known.retain(|known| known.times.as_constant().is_some());
    let (small, large) = system.sides(&gap)?;
    let (relation, theorem) = order_theorem(goal.gap()?.1, "exp_rises", "exp_keeps");
    let [x, y] = [small, large].map(|side| side.apply(Function::Ln));
    let logarithmic = Atom::compare(&x, relation, &y);
    let gap = system.algebra.read(&(y.clone() - &x))?;
    let by = system.enlarged_combine(&logarithmic, &gap)?;
    let (_, mut raised, cite) = instance(theorem, &[("x", &x), ("y", &y)]);
    let raised = raised.pop()?;
    let then = facts.with([raised.clone()]).accept(goal, restated(&raised))?;
    Some(have(vec![lemma(logarithmic, by), lemma(raised, cite)], then))
}

fn order_theorem(
    gap: Relation,
    strict: &'static str,
    weak: &'static str,
) -> (Relation, &'static str) {
    if gap.is_strict() { (Relation::Less, strict) } else { (Relation::AtMost, weak) }
}

impl<'a> System<'a> {
    /// The facts, and the gap of the goal.
    fn new(facts: &'a Facts<'a>, goal: &Atom) -> Option<(Self, Poly)> {
        let mut system = Self { facts, algebra: Factors::new(facts), known: Vec::new() };
        let gap = system.algebra.read(&goal.gap()?.0)?;
        facts.atoms().iter().for_each(|fact| system.learn(fact.clone(), Vec::new()));
        Some((system, gap))
    }

    fn learn(&mut self, fact: Atom, lemmas: Vec<Lemma>) {
        let Some((gap, relation)) = fact.gap() else { return };
        let Some(gap) = self.algebra.read(&gap) else { return };
        let directions: &[i32] = if relation == Relation::Equal { &[1, -1] } else { &[1] };
        for &direction in directions {
            let (times, gap) = (Poly::constant(direction), gap.scaled(&direction.into()));
            self.push(Known { fact: fact.clone(), times, gap, relation, lemmas: lemmas.clone() });
        }
    }

    fn push(&mut self, new: Known) {
        let implies = |old: &Known| {
            (old.relation.is_strict() || !new.relation.is_strict())
                && new.gap.ratio(&old.gap).is_some_and(|c| c > 0)
        };
        let trivial =
            new.gap.as_constant().is_some_and(|c| c > 0 || (c == 0 && !new.relation.is_strict()));
        let is_paid = || {
            self.facts.work.spend(self.known.iter().map(|old| old.gap.weight()).sum::<u64>() / 64)
        };
        if !trivial && self.known.len() < ROWS && is_paid() && !self.known.iter().any(implies) {
            self.known.push(new);
        }
    }

    /// The two positive sums whose difference is `gap`, the one taken away first.
    fn sides(&self, gap: &Poly) -> Option<(Expr, Expr)> {
        let (large, small) = gap.partition(|_, c| *c > 0);
        let (small, large) =
            (self.algebra.write(&small.scaled(&(-1).into())), self.algebra.write(&large));
        let positive = |side| self.facts.signs(side) == Signs::POSITIVE;
        (gap.0.len() <= 4 && positive(&small) && positive(&large)).then_some((small, large))
    }

    fn learn_logarithm(&mut self, known: &Known) -> Option<()> {
        let (x, y) = self.sides(&known.gap)?;
        let (relation, theorem) = order_theorem(known.relation, "ln_rises", "ln_keeps");
        let ordered = Atom::compare(&x, relation, &y);
        let by = Proof::Combine(vec![Summand {
            fact: known.fact.clone(),
            times: self.algebra.write(&known.times),
        }]);
        let (_, mut logarithmic, cite) = instance(theorem, &[("x", &x), ("y", &y)]);
        let logarithmic = logarithmic.pop()?;
        self.learn(logarithmic.clone(), vec![lemma(ordered, by), lemma(logarithmic, cite)]);
        Some(())
    }

    fn enlarged_combine(&mut self, goal: &Atom, gap: &Poly) -> Option<Proof> {
        let stated = self.known.clone();
        for target in [gap]
            .into_iter()
            .chain(stated.iter().map(|known| &known.gap))
            .filter(|gap| gap.0.len() > 1)
        {
            stated
                .iter()
                .filter(|known| known.gap.0.len() > 1)
                .for_each(|known| self.learn_multiples(known, target));
        }
        self.learn_squares(gap);
        self.bounded_combine(goal, gap)
    }

    /// Learns (u ± v)² ≥ 0 for each monomial u·v of `gap` in which u and v are two factors.
    fn learn_squares(&mut self, gap: &Poly) {
        for (monomial, c) in
            gap.0.iter().filter(|(m, _)| m.0.len() == 2 && m.0.values().all(|k| *k == 1))
        {
            let mut root = Poly::default();
            monomial
                .0
                .keys()
                .zip([1.into(), c.clone().signum()])
                .for_each(|(&id, c)| root.add(Monomial::of(id, 1), c));
            self.learn(
                Atom::compare(self.algebra.write(&root).pow(2), Relation::AtLeast, 0),
                Vec::new(),
            );
        }
    }

    fn bounded_combine(&mut self, goal: &Atom, gap: &Poly) -> Option<Proof> {
        let gaps = [gap].into_iter().chain(self.known.iter().map(|known| &known.gap));
        let monomials: BTreeSet<_> = gaps.flat_map(|gap| gap.0.keys().cloned()).collect();
        for monomial in monomials {
            if self.facts.work.is_spent() {
                return None;
            }
            // The bounds on a constant such as ln 2 hold for its multiples too.
            let is_constant = |&id: &usize| {
                self.facts.is_fixed(&self.algebra.write_monomial(&Monomial::of(id, 1)))
            };
            let constant = Monomial(
                monomial.0.clone().into_iter().filter(|(id, _)| is_constant(id)).collect(),
            );
            let rest = monomial.over(&constant);
            self.learn_bounds(&monomial, &Monomial::default());
            if !rest.0.is_empty() && self.algebra.monomial_signs(&rest) == Signs::POSITIVE {
                self.learn_bounds(&constant, &rest);
            }
        }
        self.combine(goal, gap)
    }

    /// Learns each positive multiple of `known` that shares two monomials with `target`.
    fn learn_multiples(&mut self, known: &Known, target: &Poly) {
        let (terms, other_terms) = (known.gap.0.len() as u64, target.0.len() as u64);
        let weight = known.gap.weight() * other_terms + target.weight() * terms;
        if !self.facts.work.spend((terms * other_terms).max(weight / 8)) {
            return;
        }
        let mut seen = BTreeSet::new();
        for times in target.0.keys().flat_map(|m| known.gap.0.keys().map(|n| m.over(n))) {
            if times.0.is_empty() || seen.insert(times.clone()) || !self.algebra.is_defined(&times)
            {
                continue;
            }
            let (direction, relation) = match self.algebra.monomial_signs(&times) {
                Signs::POSITIVE => (1, known.relation),
                Signs::NEGATIVE => (-1, known.relation),
                Signs::NONNEGATIVE => (1, known.relation.weakened()),
                Signs::NONPOSITIVE => (-1, known.relation.weakened()),
                _ => continue,
            };
            let times = Poly::term(times, direction.into());
            let products = (
                self.algebra.product(&known.gap, &times),
                self.algebra.product(&known.times, &times),
            );
            if let (Some(gap), Some(times)) = products {
                self.push(Known { gap, times, relation, ..known.clone() });
            }
        }
    }

    /// Learns the bounds on `monomial`, times the positive `times`.
    fn learn_bounds(&mut self, monomial: &Monomial, times: &Monomial) {
        let written = self.algebra.write_monomial(monomial);
        // All that is known of a variable is among the facts.
        if monomial.0.is_empty() || matches!(&written, Expr::Name(name) if name.is_variable()) {
            return;
        }
        let Ok(range) = self.facts.range(&written) else { return };
        let digits = range.lo().prec() / 6;
        for (end, relation) in
            [(range.lo().clone(), Relation::AtLeast), (-range.hi().clone(), Relation::AtMost)]
        {
            let Some(bound) = decimal_below(&end, digits) else { continue };
            let Some(value) = bound.to_rational().filter(|_| bound.exponent().abs() < 1000) else {
                continue;
            };
            let strict =
                if value == 0 { range.signs().within(Signs::NONZERO) } else { end > value };
            let (direction, bound) =
                if relation == Relation::AtLeast { (1, bound) } else { (-1, -&bound) };
            let relation = Relation::of(relation.signs() & Signs::NONZERO)
                .filter(|_| strict)
                .unwrap_or(relation);
            let gap = Poly::term(monomial.times(times), direction.into())
                .minus(&Poly::term(times.clone(), value));
            let fact = Atom::compare(&written, relation, bound);
            self.push(Known {
                fact,
                times: Poly::term(times.clone(), 1.into()),
                gap,
                relation,
                lemmas: Vec::new(),
            });
        }
    }

    /// A `combine` step for the goal, or for a contradiction among the facts.
    fn combine(&self, goal: &Atom, gap: &Poly) -> Option<Proof> {
        let mut rows =
            vec![Inequality::new(0, gap.scaled(&(-1).into()), !goal.gap()?.1.is_strict())];
        rows.extend(
            self.known.iter().zip(1..).map(|(known, i)| {
                Inequality::new(i, known.gap.clone(), known.relation.is_strict())
            }),
        );
        let Inequality { mut weights, sum, .. } = refutation(rows, self.facts.work)?;
        let (shown, scale) = match weights.remove(&0) {
            Some(scale) => (goal.clone(), scale),
            None => (falsehood(), 1.into()),
        };
        let mut used: Vec<_> = weights
            .iter()
            .map(|(&i, weight)| (&self.known[i - 1], weight.clone() / &scale))
            .collect();
        used.sort_by_key(|(known, _)| !known.relation.is_strict());
        let term = |(known, weight): &(&Known, Rational)| Summand {
            fact: known.fact.clone(),
            times: self.algebra.write(&known.times.scaled(weight)),
        };
        let mut terms: Vec<_> = used.iter().map(term).collect();
        let slack = -sum.as_constant()? / scale;
        if slack > 0 {
            let times = self.algebra.write(&Poly::constant(slack));
            terms.insert(0, Summand { fact: Atom::compare(0, Relation::Less, 1), times });
        }
        let mut lemmas = Vec::new();
        for new in used.iter().flat_map(|(known, _)| &known.lemmas) {
            if !lemmas.contains(new) && !self.facts.atoms().contains(&new.that.0[0]) {
                lemmas.push(new.clone());
            }
        }
        let proof = self.facts.accept(&shown, have(lemmas, Proof::Combine(terms)))?;
        Some(if shown == *goal { proof } else { absurdity(proof) })
    }
}

/// Shows any goal, given a proof of 0 < 0.
pub fn absurdity(proof: Proof) -> Proof {
    fn ends_absurdly(proof: &Proof) -> bool {
        matches!(proof, Proof::Absurd(_))
            || matches!(proof, Proof::Have { then, .. } if ends_absurdly(then))
    }
    if ends_absurdly(&proof) {
        proof
    } else {
        have(vec![lemma(falsehood(), proof)], Proof::Absurd(falsehood()))
    }
}
