//! Puts the hypotheses in the forms that the checker's intervals and the theorems can use.

use super::{plain, quick};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Operator, Relation};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Chain, Trial, cases, parts, restated};
use crate::search::claim::numeric::sample::{Samples, is_standing};
use crate::search::claim::writing::{replaced, sides, unfolded};

/// Restates the facts that write out 2^(p/q − 1) in terms of L, as the theorems do.
pub fn name_threshold(chain: &mut Chain) {
    let threshold = Expr::from(Name::L);
    let formulas: Vec<_> =
        [unfolded(&chain.facts, &threshold), threshold.formula()].into_iter().flatten().collect();
    for fact in chain.facts.atoms().to_vec() {
        let rename = |side: &Expr| {
            formulas
                .iter()
                .try_fold(side.clone(), |side, old| replaced(&chain.facts, &side, old, &threshold))
        };
        if let Some(named) = sides(&fact, rename).filter(|named| *named != fact) {
            chain.show(&named, &|facts, goal| facts.accept(goal, restated(&fact)));
        }
    }
}

/// Solves each hypothesis for a variable where it can, since only `x = …` defines and only `x < …`
/// bounds.
pub fn isolate(chain: &mut Chain) {
    let stated: Vec<_> =
        chain.facts.atoms().iter().filter(|fact| !is_standing(fact)).cloned().collect();
    // Equations go first: a bound on what they define is a bound on the variables that define it.
    let (equations, others): (Vec<_>, Vec<_>) =
        stated.iter().partition(|fact| matches!(fact, Atom::Compare(_, Relation::Equal, _)));
    for fact in equations.into_iter().chain(others) {
        let Atom::Compare(a, relation, b) = fact else { continue };
        let gap = a.clone() - b;
        if !chain.facts.work.read(&gap) {
            return;
        }
        let is_definition =
            matches!(a, Expr::Name(name) if chain.facts.meaning(name).as_ref() == Some(b));
        if is_definition
            || *relation == Relation::Unequal
            || gap.unknowns().iter().any(Name::is_quantity)
        {
            continue;
        }
        let free =
            chain.facts.reached_from(&gap).into_iter().filter(|x| chain.facts.meaning(x).is_none());
        for x in free.rev().collect::<Vec<_>>() {
            if solve_for(chain, fact, &gap, *relation, &x).is_some() && *relation == Relation::Equal
            {
                break;
            }
        }
    }
}

fn solve_for(
    chain: &mut Chain,
    fact: &Atom,
    gap: &Expr,
    relation: Relation,
    x: &Name,
) -> Option<()> {
    let variable = Expr::from(x.clone());
    (relation == Relation::Equal || !fact.expressions().contains(&&variable)).then_some(())?;
    let values = zeros(&chain.facts, gap, x).into_iter().take(2);
    let is_useful = |value: &Expr| {
        relation == Relation::Equal || chain.facts.is_fixed(value) || !x.is_parameter()
    };
    let values: Vec<_> =
        values.filter(|value| is_useful(value) && chain.facts.range(value).is_ok()).collect();
    let mut shown = None;
    for value in values {
        let samples = Samples::new(&chain.facts, fact);
        let solved =
            [relation, relation.mirrored()].map(|way| Atom::compare(&variable, way, &value));
        let Some(solved) = solved.into_iter().find(|atom| !samples.refute(&chain.facts, atom))
        else {
            continue;
        };
        let attempt =
            |facts: &Facts, goal: &Atom| quick(facts, goal).or_else(|| by_power(facts, goal, fact));
        shown = chain
            .show(&solved, &|facts, goal| facts.share(8, |facts| attempt(facts, goal)))
            .or(shown);
    }
    shown
}

/// Shows a bound on x from a bound on a power of x, which rises with it.
fn by_power(facts: &Facts, goal: &Atom, fact: &Atom) -> Option<Proof> {
    let Atom::Compare(x, _, bound) = goal else { return None };
    let exponent = parts(facts, fact.expressions()).into_iter().find_map(|part| match part {
        Expr::Binary(Operator::Pow, pair) if pair[0] == *x => Some(&pair[1]),
        _ => None,
    })?;
    cases(facts, x, bound, |facts, relation| {
        let mut chain = Chain::new(facts);
        let (small, large) = if relation == Relation::Less { (x, bound) } else { (bound, x) };
        if !facts.holds(goal) && relation != Relation::Equal {
            chain.cite("power_rises", &[("x", small), ("y", large), ("a", exponent)], &plain)?;
        }
        chain.conclude(goal, &plain)
    })
}

/// Two things whose order a hypothesis leaves to a choice of cases: the sides of `!=`, or a factor
/// of a product and 0.
pub fn alternatives(facts: &Facts) -> Option<(Expr, Expr)> {
    let zero = Expr::from(0);
    let is_open = |&(a, b): &(&Expr, &Expr)| {
        if !facts.work.spend(facts.atoms().len() as u64 / 32) {
            return false;
        }
        let is_known = facts
            .about(a)
            .any(|(relation, other)| other == b && relation.signs().certain().is_some());
        !is_known && !facts.is_fixed(&(a.clone() - b))
    };
    let pair = facts.atoms().iter().find_map(|fact| match fact {
        Atom::Compare(a, Relation::Unequal, b) => Some((a, b)).filter(is_open),
        Atom::Compare(Expr::Binary(Operator::Mul, pair), _, other)
        | Atom::Compare(other, _, Expr::Binary(Operator::Mul, pair))
            if *other == zero =>
        {
            pair.iter().map(|factor| (factor, &zero)).find(is_open)
        }
        _ => None,
    });
    pair.map(|(a, b)| (a.clone(), b.clone()))
}
