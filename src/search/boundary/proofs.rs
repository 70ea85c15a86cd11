//! The pieces from which proofs of regimes are put together. Each `combine` is plain field
//! arithmetic: whatever needs the laws of powers or logarithms is an equation of its own.

use std::cmp::Ordering;

use crate::checker::format::{Lemma, Outcome, Proof, Summand};
use crate::checker::language::{Atom, Conjunction, Expr, Name, Operator, Relation, Subject};

pub fn relation(order: Ordering) -> Relation {
    match order {
        Ordering::Less => Relation::Less,
        Ordering::Equal => Relation::Equal,
        Ordering::Greater => Relation::Greater,
    }
}

pub fn term(
    left: impl Into<Expr>,
    relation: Relation,
    right: impl Into<Expr>,
    times: impl Into<Expr>,
) -> Summand {
    Summand { fact: Atom::compare(left, relation, right), times: times.into() }
}

pub fn lemma(that: Atom, by: Proof) -> Lemma {
    Lemma { that: Conjunction(vec![that]), by }
}

/// min(1, L) or max(1, L).
pub fn band_edge(end: Operator) -> Expr {
    Expr::from(1).binary(end, Name::L)
}

/// The terms that turn `lambda R known` into `lambda R wanted`, where the two are equal.
pub fn transfer(relation: Relation, known: &Expr, wanted: &Expr) -> Vec<Summand> {
    let side = if relation.weakened() == Relation::AtMost { -1 } else { 1 };
    vec![term(Name::Lambda, relation, known, 1), term(known, Relation::Equal, wanted, side)]
}

/// Cites the theorem for an outcome, once `show` has proved each bound on λ that it needs.
pub fn conclude(
    subject: Subject,
    outcome: Outcome,
    show: impl Fn(Relation, &Expr) -> Proof,
) -> Proof {
    let (lower, upper) = (band_edge(Operator::Min), band_edge(Operator::Max));
    let bounds = match (subject, outcome) {
        (Subject::Optimal, Outcome::Alice) => vec![(Relation::Greater, Name::L.into())],
        (Subject::Optimal, Outcome::Bazza) => vec![(Relation::Less, Name::L.into())],
        (Subject::Optimal, _) => return tie(subject),
        (_, Outcome::Alice) => vec![(Relation::Greater, upper)],
        (_, Outcome::Bazza) => vec![(Relation::Less, lower)],
        _ => vec![(Relation::AtLeast, lower), (Relation::AtMost, upper)],
    };
    let lemmas = bounds.iter().map(|(relation, bound)| {
        lemma(Atom::compare(Name::Lambda, *relation, bound), show(*relation, bound))
    });
    Proof::Have { lemmas: lemmas.collect(), then: Box::new(Proof::cite(theorem(subject, outcome))) }
}

/// The proof of a draw where λ lies exactly on a threshold.
pub fn tie(subject: Subject) -> Proof {
    Proof::cite(theorem(subject, Outcome::Draw))
}

pub fn theorem(subject: Subject, outcome: Outcome) -> &'static str {
    match (subject, outcome) {
        (Subject::Optimal, Outcome::Alice) => "alice_wins",
        (Subject::Optimal, Outcome::Bazza) => "bazza_wins",
        (Subject::Optimal, _) => "nobody_wins",
        (_, Outcome::Alice) => "greedy_alice",
        (_, Outcome::Bazza) => "greedy_bazza",
        _ => "greedy_draw",
    }
}
