//! Gaps that are sums of squares, with something left over that plainly has the right sign.

use rug::{Integer, Rational};

use super::elimination::{Inequality, refutation};
use crate::checker::Facts;
use crate::checker::format::{Proof, Summand};
use crate::checker::language::{Atom, Expr, Function, Relation, Signs};
use crate::search::claim::algebra::{Factors, Monomial, Poly};
use crate::search::claim::context::{Chain, Tactic, Trial};

/// The most squares that are completed in one gap.
const SQUARES: usize = 8;
/// The most numbers whose two means are compared.
const MEANS: usize = 64;

/// A gap, with squares taken out of it.
struct Remainder<'a> {
    facts: &'a Facts<'a>,
    goal: &'a Atom,
    algebra: Factors<'a>,
    rest: Poly,
    terms: Vec<Summand>,
}

impl<'a> Remainder<'a> {
    fn new(facts: &'a Facts<'a>, goal: &'a Atom) -> Option<Self> {
        let mut algebra = Factors::new(facts);
        let rest = algebra.read(&goal.gap()?.0)?;
        Some(Self { facts, goal, algebra, rest, terms: Vec::new() })
    }

    fn take(&mut self, root: &Poly, weight: Rational) -> Option<()> {
        self.rest = self.rest.clone().minus(&self.algebra.product(root, root)?.scaled(&weight));
        let fact = Atom::compare(self.algebra.write(root).pow(2), Relation::AtLeast, 0);
        self.terms.push(Summand { fact, times: self.algebra.write(&Poly::constant(weight)) });
        Some(())
    }

    fn proof(&self, nonzero: Tactic) -> Option<Proof> {
        let relation = self.goal.gap()?.1;
        let left = |relation| Atom::compare(self.algebra.write(&self.rest), relation, 0);
        let mut chain = Chain::new(self.facts);
        let mut terms = self.terms.clone();
        if self.facts.holds(&left(relation)) {
            terms.insert(0, Summand { fact: left(relation), times: 1.into() });
        } else if self.facts.holds(&left(relation.weakened())) {
            // The goal is strict, so the first square has to be positive.
            let Atom::Compare(square, ..) = terms.first()?.fact.clone() else { return None };
            chain
                .need(&Atom::compare(square.children().first()?, Relation::Unequal, 0), nonzero)?;
            terms[0].fact = Atom::compare(square, Relation::Greater, 0);
            terms.push(Summand { fact: left(Relation::AtLeast), times: 1.into() });
        } else {
            return None;
        }
        terms.retain(|term| term.fact != Atom::compare(0, Relation::AtLeast, 0));
        chain.conclude(self.goal, &|facts, goal| facts.accept(goal, Proof::Combine(terms.clone())))
    }
}

/// Completes one square after another, or else compares one pair of means after another. For a
/// strict goal, `nonzero` may have to show that one square is not 0.
pub fn squares(facts: &Facts, goal: &Atom, nonzero: Tactic) -> Option<Proof> {
    [take_square, take_means].into_iter().find_map(|take| {
        let mut gap = Remainder::new(facts, goal)?;
        (0..SQUARES).map_while(|_| take(&mut gap).map(|()| gap.proof(nonzero))).flatten().next()
    })
}

fn take_square(gap: &mut Remainder) -> Option<()> {
    let (root, weight) =
        gap.rest.0.iter().find_map(|term| square_root(&gap.algebra, &gap.rest, term))?;
    gap.take(&root, weight)
}

/// If `term` is c·m² and leads in some factor, the s for which c·s² also has every term of half its
/// degree there.
fn square_root(
    algebra: &Factors,
    poly: &Poly,
    (square, c): (&Monomial, &Rational),
) -> Option<(Poly, Rational)> {
    let m = square.to_the(&(1, 2).into());
    (*c > 0 && algebra.is_defined(&m)).then_some(())?;
    m.0.iter().find_map(|(&factor, half)| {
        let degree = |other: &Monomial| Rational::from(other.exponent(factor) / half);
        poly.0.keys().all(|other| other == square || degree(other) <= 1).then_some(())?;
        let mut root = Poly::term(m.clone(), 1.into());
        for (other, d) in poly.0.iter().filter(|(other, _)| degree(other) == 1) {
            root.add(
                Some(other.over(&m)).filter(|part| algebra.is_defined(part))?,
                Rational::from(d / c) / 2,
            );
        }
        (root.0.len() > 1).then(|| (root, c.clone()))
    })
}

/// Trades some positive terms for their geometric mean, if that is a multiple of the one negative
/// term.
///
/// As in Cauchy's proof, the numbers are padded with their mean to a power of two, and
/// u + v = 2√(uv) + (√u − √v)² joins them in pairs.
fn take_means(gap: &mut Remainder) -> Option<()> {
    let facts = gap.facts;
    let exponents = |monomial: &Monomial| {
        let varying = monomial
            .0
            .iter()
            .filter(|&(&id, _)| !facts.is_fixed(&gap.algebra.write_monomial(&Monomial::of(id, 1))));
        varying.fold(Poly::default(), |sum, (&id, k)| sum.plus(&Poly::factor(id).scaled(k)))
    };
    let (positive, negative) = gap.rest.partition(|_, c| *c > 0);
    let target = exponents(negative.single()?.0);
    let positive: Vec<_> = positive.0.into_iter().filter(|(m, _)| exponents(m) != target).collect();
    positive
        .iter()
        .all(|(m, _)| gap.algebra.monomial_signs(m).within(Signs::NONNEGATIVE))
        .then_some(())?;
    // Weights under which the exponents average to the target's are what refutes these rows.
    let rows = positive
        .iter()
        .enumerate()
        .map(|(i, (m, _))| Inequality::new(i, exponents(m).minus(&target), true));
    let weights = refutation(rows.collect(), facts.work)?.weights;
    let scale = weights.values().fold(Integer::from(1), |scale, weight| scale.lcm(weight.denom()));
    let count = |weight: &Rational| {
        (weight.clone() * &scale).numer().to_usize().filter(|count| *count <= MEANS)
    };
    let counts =
        weights.iter().map(|(&i, weight)| Some((i, count(weight)?))).collect::<Option<Vec<_>>>()?;
    let total =
        Some(counts.iter().map(|count| count.1).sum::<usize>()).filter(|total| *total <= MEANS)?;

    let (mut numbers, mut mean) = (Vec::new(), Expr::from(1));
    for (i, count) in counts {
        let share = Rational::from((count, total));
        let number =
            gap.algebra.write(&Poly::term(positive[i].0.clone(), positive[i].1.clone() / &share));
        mean = mean * number.clone().pow(&share);
        numbers.resize(numbers.len() + count, number);
    }
    numbers.resize(total.next_power_of_two(), gap.algebra.simplified(&mean)?);
    let mut weight = Rational::from((1, total));
    while numbers.len() > 1 {
        let joined = numbers.chunks(2).map(|pair| {
            let [u, v] = [0, 1].map(|i| pair[i].clone().apply(Function::Sqrt));
            if u != v {
                let root = gap.algebra.read(&(u.clone() - &v))?;
                gap.take(&root, weight.clone())?;
            }
            gap.algebra.simplified(&(u * v))
        });
        numbers = joined.collect::<Option<_>>()?;
        weight *= 2;
    }
    Some(())
}
