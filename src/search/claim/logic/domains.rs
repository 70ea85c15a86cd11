//! The cases that decide whether an expression is defined, and which theorem speaks of it.

use super::{assuming, either_way, solve};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::interval::Undefined;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Quantity, Relation};
use crate::search::claim::band::EdgeFact;
use crate::search::claim::context::{Chain, Trial, cases, domain_end, parts};
use crate::search::claim::ordinary::{self, is_ordinary};

/// Something that has to be known before a fact or a goal can be used.
pub enum Question {
    /// How two numbers compare.
    Order(Expr, Expr),
    /// Whether a comparison holds.
    Whether(Atom),
    /// That the sides of a comparison are defined, with the proof.
    Defined(Vec<Atom>, Proof),
}

/// What stands in the way of an open fact that has no cases of its own.
pub fn question(facts: &Facts, fact: &Atom) -> Option<Question> {
    if EdgeFact::read(fact).is_some() {
        return first_open(facts, vec![(Name::P.into(), Name::Q.into())]);
    }
    let is_doubtful = |expr: &&Expr| matches!(facts.range(expr), Err(Undefined::Perhaps));
    let sides: Vec<_> = fact.expressions().into_iter().filter(is_doubtful).collect();
    let defined: Vec<_> = sides.iter().map(|&x| Atom::compare(x, Relation::Equal, x)).collect();
    let show_defined = |facts: &Facts| {
        let mut chain = Chain::new(facts);
        defined.iter().try_for_each(|atom| chain.show(atom, &ordinary::show))?;
        Some(chain.close(&defined, Proof::Compare))
    };
    let innermost = parts(facts, sides).into_iter().find(is_doubtful)?;
    if defined.iter().all(is_ordinary)
        && let Some(proof) = facts.share(8, show_defined)
    {
        return Some(Question::Defined(defined, proof));
    }
    about(facts, innermost)
}

/// The first of the orders that the domain of `part` hangs on, unless all are known.
pub fn about(facts: &Facts, part: &Expr) -> Option<Question> {
    let (lambda, zero) = (Expr::from(Name::Lambda), || Expr::from(0));
    let exponents = (Expr::from(Name::P), Expr::from(Name::Q));
    let to_threshold = |x: &Expr| (x.clone(), Expr::from(Name::L));
    let to_one = |x: &Expr| (x.clone(), Expr::from(1));
    let pairs = match part {
        Expr::Name(Name::Quantity(Quantity::OptimalEnd)) => {
            // Either theorem holds if p = q.
            let orders = [Relation::AtMost, Relation::AtLeast];
            let [at_most, at_least] = orders.map(|order| Atom::compare(Name::P, order, Name::Q));
            let is_known = facts.holds(&at_most) || facts.holds(&at_least);
            let by_exponents = (!is_known).then_some(Question::Whether(at_most));
            return first_open(facts, vec![to_threshold(&lambda)]).or(by_exponents);
        }
        Expr::Name(Name::Quantity(Quantity::GreedyEnd)) => {
            vec![to_threshold(&lambda), to_one(&lambda)]
        }
        // `general` has cut the range as far as the last turn of a general game needs.
        Expr::Name(name) if name.is_general() => Vec::new(),
        Expr::Name(_) => vec![exponents, to_one(&lambda), to_threshold(&lambda)],
        Expr::Apply(Function::SMinus | Function::SPlus, x) => {
            vec![exponents, to_one(x), to_threshold(x)]
        }
        Expr::Apply(Function::Phi, s) => {
            vec![(Expr::clone(s), zero()), (Expr::clone(s), domain_end())]
        }
        Expr::Apply(_, x) => vec![(Expr::clone(x), zero())],
        Expr::Binary(Operator::Div, pair) => vec![(pair[1].clone(), zero())],
        Expr::Binary(_, pair) => pair.iter().map(|x| (x.clone(), zero())).collect(),
        Expr::Number(_) => Vec::new(),
    };
    first_open(facts, pairs)
}

const ORDERS: [Relation; 3] = [Relation::Less, Relation::Equal, Relation::Greater];

fn first_open(facts: &Facts, pairs: Vec<(Expr, Expr)>) -> Option<Question> {
    let is_open = |(a, b): &(Expr, Expr)| {
        !ORDERS.iter().any(|&order| facts.holds(&Atom::compare(a, order, b)))
    };
    pairs.into_iter().find(is_open).map(|(a, b)| Question::Order(a, b))
}

/// Shows the goal for each answer that the facts allow.
pub fn answer(facts: &Facts, open: &[Atom], question: &Question, goal: &[Atom]) -> Option<Proof> {
    let after = |lemma: &[Atom], by: Proof| {
        let mut chain = Chain::new(facts);
        chain.add(lemma.to_vec(), by);
        Some(chain.close(&[], assuming(facts, open, lemma, goal)?))
    };
    let (a, b) = match question {
        Question::Defined(atoms, proof) => return after(atoms, proof.clone()),
        Question::Whether(atom) => {
            return either_way(facts, open, std::slice::from_ref(atom), goal);
        }
        Question::Order(a, b) => (a, b),
    };
    // Where a fact leaves a tie open, it most likely can happen.
    let is_tight = facts.about(a).any(|(_, other)| other == b);
    let has_samples = !ordinary::samples(facts, &Atom::compare(a, Relation::Equal, b)).0.is_empty();
    for order in ORDERS.map(|order| Atom::compare(a, order, b)) {
        if has_samples
            && !is_tight
            && is_ordinary(&order)
            && let Some(proof) = facts.share(8, |facts| ordinary::show(facts, &order))
        {
            return after(&[order], proof);
        }
    }
    cases(facts, a, b, |facts, order| {
        solve(facts, &[open, &[Atom::compare(a, order, b)]].concat(), goal)
    })
}
