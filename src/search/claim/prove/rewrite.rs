//! Tactics that trade a goal for a simpler one, by an identity that the checker's normal form
//! checks.

use rug::Rational;

use super::{plain, quick};
use crate::checker::Facts;
use crate::checker::format::{Proof, Summand};
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation, Signs};
use crate::search::claim::algebra::{Factors, Monomial, Poly};
use crate::search::claim::context::{Chain, Tactic, Trial, cases, parts, restated};
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::writing::{derivative, replaced, resolved, sides};

/// Shows `simpler`, and from it the goal by `step`. The step is tried first, since it is the
/// cheaper.
fn through(
    facts: &Facts,
    goal: &Atom,
    simpler: &Atom,
    step: Proof,
    tactic: Tactic,
) -> Option<Proof> {
    let step = facts.with([simpler.clone()]).accept(goal, step)?;
    let mut chain = Chain::new(facts);
    chain.need(simpler, tactic)?;
    Some(chain.close(&[], step))
}

/// Writes out the variables that equations define in terms of others, so that the goal has fewer.
pub fn without_definitions(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let is_dependent =
        |name: &Name| facts.meaning(name).is_some() && !facts.is_fixed(&name.clone().into());
    goal.gap()?.0.unknowns().iter().any(is_dependent).then_some(())?;
    let simpler = sides(goal, |side| {
        let side = resolved(facts, side)?;
        Some(
            Factors::new(facts)
                .simplified(&side)
                .filter(|simple| facts.range(simple).is_ok())
                .unwrap_or(side),
        )
    })?;
    through(facts, goal, &simpler, restated(&simpler), tactic)
}

/// Replaces the innermost `abs`, `min` or `max` by what it is in each case.
pub fn without_corner(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    // The two things compared, and the corner's value where the first is the smaller and where it
    // is the larger.
    let corner = |part: &Expr| match part {
        Expr::Apply(Function::Abs, x) => {
            Some([Expr::clone(x), 0.into(), -Expr::clone(x), Expr::clone(x)])
        }
        Expr::Binary(Operator::Min, x) => Some([0, 1, 0, 1].map(|i| x[i].clone())),
        Expr::Binary(Operator::Max, x) => Some([0, 1, 1, 0].map(|i| x[i].clone())),
        _ => None,
    };
    let has_corner = |atom: &Atom| {
        parts(facts, atom.expressions())
            .into_iter()
            .find_map(|part| Some((part.clone(), corner(part)?)))
    };
    // A corner in a hypothesis is done with once its value is a fact.
    let is_open =
        |(part, _): &(Expr, _)| facts.about(part).all(|(relation, _)| relation != Relation::Equal);
    let in_goal = has_corner(goal);
    let (part, [a, b, below, above]) =
        in_goal.clone().or_else(|| facts.atoms().iter().filter_map(has_corner).find(is_open))?;
    let gap =
        if b == 0.into() && matches!(part, Expr::Apply(..)) { a.clone() } else { a.clone() - &b };
    let branch = |facts: &Facts, relation: Relation| {
        // Where the two are equal, the normal form takes the first for the larger.
        let (side, value) = if Signs::NEGATIVE.within(relation.signs()) {
            (Relation::AtMost, &below)
        } else {
            (Relation::AtLeast, &above)
        };
        let mut chain = Chain::new(facts);
        chain.need(&Atom::compare(&gap, side, 0), &plain)?;
        let equation = Atom::compare(&part, Relation::Equal, value);
        chain.show(&equation, &|facts, goal| facts.holds(goal).then_some(Proof::Compare))?;
        chain.conclude(goal, &|facts, goal| match in_goal {
            Some(_) => {
                let simpler = sides(goal, |side| replaced(facts, side, &part, value))?;
                through(facts, goal, &simpler, restated(&simpler), tactic)
            }
            None => tactic(facts, goal),
        })
    };
    let seen = Samples::new(facts, goal).signs(facts, &gap);
    let orders =
        [Relation::AtMost, Relation::AtLeast].into_iter().filter(|side| seen.within(side.signs()));
    let mut chain = Chain::new(facts);
    match orders
        .into_iter()
        .find(|&side| chain.need(&Atom::compare(&a, side, &b), &plain).is_some())
    {
        Some(side) => chain.conclude(goal, &|facts, _| branch(facts, side)),
        None => cases(facts, &a, &b, branch),
    }
}

/// Puts a bound in place of a variable, if the gap moves with that variable in a straight line.
pub fn at_bound(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let (gap, relation) = goal.gap()?;
    gap.unknowns().into_iter().filter(Name::is_variable).find_map(|x| {
        let slope = Factors::new(facts).read(&derivative(facts, &gap, &x)?)?.as_constant()?;
        let worst = if slope > 0 { Signs::NONNEGATIVE } else { Signs::NONPOSITIVE };
        let variable = Expr::from(x.clone());
        let mut bounds = facts.about(&variable).filter(|(way, bound)| {
            way.signs().within(worst) && !bound.depends_on(&x) && !facts.is_fixed(bound)
        });
        bounds.find_map(|(way, bound)| {
            let relation = if way.is_strict() { relation.weakened() } else { relation };
            let simpler = Atom::compare(replaced(facts, &gap, &variable, bound)?, relation, 0);
            through(facts, goal, &simpler, plain(&facts.with([simpler.clone()]), goal)?, tactic)
        })
    })
}

/// Divides the gap by a common factor of known sign, which also clears its denominators.
pub fn factor(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let (gap, relation) = goal.gap()?;
    let mut algebra = Factors::new(facts);
    let poly = algebra.read(&gap)?;
    let (common, rest) = algebra.factored(&poly)?;
    let (known, unknown) = common.0.into_iter().partition(|(id, k)| {
        let signs = algebra.monomial_signs(&Monomial::of(*id, k.clone()));
        signs.within(relation.signs()) || (-signs).within(relation.signs())
    });
    let (known, unknown) = (Monomial(known), Monomial(unknown));
    let direction = Rational::from(if algebra.monomial_signs(&known).within(Signs::NONNEGATIVE) {
        1
    } else {
        -1
    });
    let rest = algebra.write(&rest.scaled(&direction));
    let rest = if unknown.0.is_empty() { rest } else { algebra.write_monomial(&unknown) * rest };
    let simpler = Atom::compare(rest, relation, 0);
    // With nothing to divide by, collecting the terms may still be enough.
    let tactic: Tactic = if known.0.is_empty() { &|_, _| None } else { tactic };
    let times = algebra.write(&Poly::term(known, direction));
    through(
        facts,
        goal,
        &simpler,
        Proof::Combine(vec![Summand { fact: simpler.clone(), times }]),
        tactic,
    )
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
            let wanted = if sign.signs().within(Signs::NONNEGATIVE) {
                relation
            } else {
                relation.mirrored()
            };
            chain.need(&Atom::compare(b, wanted, 0), tactic)?;
        }
        chain.conclude(goal, &quick)
    };
    let Some(sign) = Relation::of(samples.signs(facts, a)).filter(|sign| sign.is_strict()) else {
        return cases(facts, a, &0.into(), other);
    };
    let (mut chain, sign) =
        (Chain::new(facts), if relation.is_strict() { sign } else { sign.weakened() });
    chain.need(&Atom::compare(a, sign, 0), tactic)?;
    chain.conclude(goal, &|facts, _| other(facts, sign))
}

/// Squares or cubes both sides, if one of them is a root.
pub fn without_root(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let (Expr::Binary(_, pair), relation) = goal.gap()? else { return None };
    let [large, small] = &*pair;
    let n = Expr::from(pair.iter().find_map(|side| match side {
        Expr::Apply(Function::Sqrt, _) => Some(2),
        Expr::Apply(Function::Cbrt, _) => Some(3),
        _ => None,
    })?);
    let mut algebra = Factors::new(facts);
    let [a, b] = [large, small].map(|side| algebra.simplified(&side.clone().pow(&n)));
    let simpler = Atom::compare(a?, relation, b?);
    let step = cases(&facts.with([simpler.clone()]), large, small, |facts, order| {
        let mut chain = Chain::new(facts);
        if order == Relation::Less {
            chain.cite("power_rises", &[("x", large), ("y", small), ("a", &n)], &plain)?;
        }
        chain.conclude(goal, &quick)
    })?;
    through(facts, goal, &simpler, step, tactic)
}
