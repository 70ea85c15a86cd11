//! Tactics that trade a goal for a simpler one, by an identity that the kernel's normal form checks.

use rug::Rational;

use super::linear::linear;
use super::quick;
use crate::certificate::{Proof, Term};
use crate::exact::{Atom, Expr, Function, Name, Operator, Relation, Signs};
use crate::kernel::Facts;
use crate::search::claim::algebra::{Algebra, Monomial, Poly, zeros};
use crate::search::claim::context::{Chain, Tactic, Trial, cases, parts, replaced, restated, variables};
use crate::search::claim::numeric::sample::{Samples, is_standing};

/// The most squares that are taken out of one gap.
const SQUARES: usize = 8;

/// Shows `simpler`, and from it the goal by `step`. The step is tried first, since it is the cheaper.
fn through(facts: &Facts, goal: &Atom, simpler: &Atom, step: Proof, tactic: Tactic) -> Option<Proof> {
    let step = facts.with([simpler.clone()]).accept(goal, step)?;
    let mut chain = Chain::new(facts);
    chain.need(simpler, tactic)?;
    Some(chain.close(&[], step))
}

/// Restates the facts that write out 2^(p/q − 1) in terms of L, as the theorems do.
pub fn name_threshold(chain: &mut Chain) {
    let threshold = Expr::from(Name::L);
    let formulas = [threshold.unfolded(), threshold.formula().unwrap_or_else(|| threshold.clone())];
    for fact in chain.facts.atoms().to_vec() {
        let named = fact.map(&|side| formulas.iter().fold(side.clone(), |side, old| replaced(&side, old, &threshold)));
        if named != fact {
            chain.show(&named, &|facts, goal| facts.accept(goal, restated(&fact)));
        }
    }
}

/// Solves each hypothesis for a variable where it can, since only `x = …` defines and only `x < …` bounds.
pub fn isolate(chain: &mut Chain) {
    let stated: Vec<_> = chain.facts.atoms().iter().filter(|fact| !is_standing(fact)).cloned().collect();
    for fact in &stated {
        let Atom::Compare(a, relation, b) = fact else { continue };
        let gap = a.clone() - b;
        let is_definition = matches!(a, Expr::Name(name) if chain.facts.meaning(name).as_ref() == Some(b));
        if is_definition || *relation == Relation::Unequal || gap.unknowns().iter().any(Name::is_quantity) {
            continue;
        }
        let free = chain.facts.reached_from(&gap).into_iter().filter(|x| chain.facts.meaning(x).is_none());
        for x in free.rev().collect::<Vec<_>>() {
            let variable = Expr::from(x.clone());
            if *relation != Relation::Equal && [a, b].contains(&&variable) {
                continue;
            }
            let [value] = &zeros(&chain.facts, &gap, &x)[..] else { continue };
            let is_useful = *relation == Relation::Equal || chain.facts.is_fixed(value) || x > Name::L;
            let mut solved =
                [*relation, relation.mirrored()].into_iter().map(|way| Atom::compare(&variable, way, value));
            let attempt = |facts: &Facts, goal: &Atom| {
                (!Samples::new(facts, goal).refute(facts, goal)).then(|| facts.share(8, |facts| quick(facts, goal)))?
            };
            if is_useful && solved.any(|atom| chain.show(&atom, &attempt).is_some()) && *relation == Relation::Equal {
                // The bounds on x are now bounds on the variables that define it.
                return isolate_bounds(chain, &stated);
            }
        }
    }
}

fn isolate_bounds(chain: &mut Chain, stated: &[Atom]) {
    if variables(stated).iter().any(|x| chain.facts.meaning(x).is_none()) {
        isolate(chain);
    }
}

/// Writes out the variables that equations define in terms of others, so that the goal has fewer.
pub fn without_definitions(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let is_dependent = |name: &Name| facts.meaning(name).is_some() && !facts.is_fixed(&name.clone().into());
    goal.gap()?.0.unknowns().iter().any(is_dependent).then_some(())?;
    let simpler = goal.map(&|side| {
        let side = facts.resolved(side);
        Algebra::new(facts).simplified(&side).filter(|simple| facts.range(simple).is_ok()).unwrap_or(side)
    });
    through(facts, goal, &simpler, restated(&simpler), tactic)
}

/// Replaces the innermost `abs`, `min` or `max` by what it is in each case.
pub fn without_corner(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    // The two things compared, and the corner's value where the first is the smaller and where it is the larger.
    let corner = |part: &Expr| match part {
        Expr::Apply(Function::Abs, x) => Some([Expr::clone(x), 0.into(), -Expr::clone(x), Expr::clone(x)]),
        Expr::Binary(Operator::Min, x) => Some([0, 1, 0, 1].map(|i| x[i].clone())),
        Expr::Binary(Operator::Max, x) => Some([0, 1, 1, 0].map(|i| x[i].clone())),
        _ => None,
    };
    let has_corner =
        |atom: &Atom| parts(atom.expressions()).into_iter().find_map(|part| Some((part.clone(), corner(part)?)));
    // A corner in a hypothesis is done with once its value is a fact.
    let is_open = |(part, _): &(Expr, _)| facts.about(part).all(|(relation, _)| relation != Relation::Equal);
    let in_goal = has_corner(goal);
    let (part, [a, b, below, above]) =
        in_goal.clone().or_else(|| facts.atoms().iter().filter_map(has_corner).find(is_open))?;
    let gap = if b == 0.into() && matches!(part, Expr::Apply(..)) { a.clone() } else { a.clone() - &b };
    let branch = |facts: &Facts, relation: Relation| {
        let (side, value) = if relation.signs().within(Signs::NONPOSITIVE) {
            (Relation::AtMost, &below)
        } else {
            (Relation::AtLeast, &above)
        };
        let mut chain = Chain::new(facts);
        chain.need(&Atom::compare(&gap, side, 0), &linear)?;
        let equation = Atom::compare(&part, Relation::Equal, value);
        chain.show(&equation, &|facts, goal| facts.holds(goal).then_some(Proof::Compare))?;
        chain.conclude(goal, &|facts, goal| match in_goal {
            Some(_) => {
                let simpler = goal.map(&|side| replaced(side, &part, value));
                through(facts, goal, &simpler, restated(&simpler), tactic)
            }
            None => tactic(facts, goal),
        })
    };
    let seen = Samples::new(facts, goal).signs(facts, &gap);
    let sides = [Relation::AtMost, Relation::AtLeast].into_iter().filter(|side| seen.within(side.signs()));
    let mut chain = Chain::new(facts);
    match sides.into_iter().find(|&side| chain.need(&Atom::compare(&a, side, &b), &linear).is_some()) {
        Some(side) => chain.conclude(goal, &|facts, _| branch(facts, side)),
        None => cases(facts, &a, &b, branch),
    }
}

/// Divides the gap by a common factor of known sign, which also clears its denominators.
pub fn factor(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let (gap, relation) = goal.gap()?;
    let mut algebra = Algebra::new(facts);
    let poly = algebra.read(&gap)?;
    let (common, rest) = algebra.factored(&poly)?;
    let (known, unknown) = common.0.into_iter().partition(|(id, k)| {
        let signs = algebra.monomial_signs(&Monomial::of(*id, k.clone()));
        signs.within(relation.signs()) || (-signs).within(relation.signs())
    });
    let (known, unknown) = (Monomial(known), Monomial(unknown));
    let direction = Rational::from(if algebra.monomial_signs(&known).within(Signs::NONNEGATIVE) { 1 } else { -1 });
    let rest = algebra.write(&rest.scaled(&direction));
    let rest = if unknown.0.is_empty() { rest } else { algebra.write_monomial(&unknown) * rest };
    let simpler = Atom::compare(rest, relation, 0);
    // With nothing to divide by, collecting the terms may still be enough.
    let tactic: Tactic = if known.0.is_empty() { &|_, _| None } else { tactic };
    let times = algebra.write(&Poly::term(known, direction));
    through(facts, goal, &simpler, Proof::Combine(vec![Term { fact: simpler.clone(), times }]), tactic)
}

/// Compares a product with 0 by the signs of its two factors.
pub fn product(facts: &Facts, goal: &Atom, samples: &Samples, tactic: Tactic) -> Option<Proof> {
    let (product, relation) = match goal {
        Atom::Compare(x, relation, zero) if *zero == 0.into() => (x, *relation),
        Atom::Compare(zero, relation, x) if *zero == 0.into() => (x, relation.mirrored()),
        _ => return None,
    };
    let Expr::Binary(Operator::Mul | Operator::Div, pair) = product else { return None };
    let [a, b] = &**pair;
    let other = |facts: &Facts, sign: Relation| {
        let mut chain = Chain::new(facts);
        if sign != Relation::Equal {
            let wanted = if sign.signs().within(Signs::NONNEGATIVE) { relation } else { relation.mirrored() };
            chain.need(&Atom::compare(b, wanted, 0), tactic)?;
        }
        chain.conclude(goal, &quick)
    };
    let Some(sign) = Relation::of(samples.signs(facts, a)).filter(|sign| sign.is_strict()) else {
        return cases(facts, a, &0.into(), other);
    };
    let (mut chain, sign) = (Chain::new(facts), if relation.is_strict() { sign } else { sign.weakened() });
    chain.need(&Atom::compare(a, sign, 0), tactic)?;
    chain.conclude(goal, &|facts, _| other(facts, sign))
}

/// Completes squares, until what is left of the gap plainly has the right sign.
pub fn squares(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let (gap, relation) = goal.gap()?;
    let mut algebra = Algebra::new(facts);
    let (mut rest, mut terms) = (algebra.read(&gap)?, Vec::new());
    for _ in 0..SQUARES {
        let (root, weight) = rest.0.iter().find_map(|term| square_root(&algebra, &rest, term))?;
        rest = rest.minus(&algebra.product(&root, &root)?.scaled(&weight));
        let fact = Atom::compare(algebra.write(&root).pow(2), Relation::AtLeast, 0);
        terms.push(Term { fact, times: algebra.write(&Poly::constant(weight)) });
        let left = Atom::compare(algebra.write(&rest), relation, 0);
        if facts.holds(&left) {
            if !rest.0.is_empty() {
                terms.insert(0, Term { fact: left, times: 1.into() });
            }
            return facts.accept(goal, Proof::Combine(terms));
        }
    }
    None
}

/// If `term` is c·m² and leads in some factor, the s for which c·s² also has every term of half its degree there.
fn square_root(algebra: &Algebra, poly: &Poly, (square, c): (&Monomial, &Rational)) -> Option<(Poly, Rational)> {
    let m = square.to_the(&(1, 2).into());
    (*c > 0 && algebra.is_defined(&m)).then_some(())?;
    m.0.iter().find_map(|(&factor, half)| {
        let degree = |other: &Monomial| Rational::from(other.exponent(factor) / half);
        poly.0.keys().all(|other| other == square || degree(other) <= 1).then_some(())?;
        let mut root = Poly::term(m.clone(), 1.into());
        for (other, d) in poly.0.iter().filter(|(other, _)| degree(other) == 1) {
            root.add(Some(other.over(&m)).filter(|part| algebra.is_defined(part))?, Rational::from(d / c) / 2);
        }
        (root.0.len() > 1).then(|| (root, c.clone()))
    })
}
