//! `abs`, `min` and `max`, by the cases in which each is one of its arguments.

use super::basic::{plain, through};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Operator, Relation, Signs};
use crate::search::claim::context::{Chain, Tactic, Trial, cases, parts, restated};
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::writing::{replaced, sides};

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
        for fact in facts.atoms().iter().filter(|fact| matches!(fact, Atom::Compare(..))) {
            let simpler = sides(fact, |side| replaced(facts, side, &part, value))?;
            if simpler != *fact {
                chain.show(&simpler, &|facts, goal| facts.accept(goal, restated(fact)));
            }
        }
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
