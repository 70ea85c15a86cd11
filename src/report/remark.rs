//! What the paper that ineko refutes says of a game. In an author's article "the paper" is their
//! own, so each remark names this one.

use super::document::{Text, text};
use crate::checker::format::Outcome;
use crate::checker::format::Sign;
use crate::checker::format::boundary::{Line, Unknown};
use crate::checker::format::point::PointClaim;
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::checker::{Facts, Truth};

/// Its title.
pub const PAPER: &str = "Generalized Inekoalaty Game with Different Exponents";

/// A sentence whose subject is that paper.
fn it(predicate: Text) -> Text {
    text!("The paper “{}” {}", PAPER, predicate)
}

/// Where it says something else about the game whose numbers are among these facts.
pub fn on_a_game(facts: &Facts, claim: &PointClaim) -> Option<Text> {
    let is = |name: Name, value: i32| {
        facts.compare(&Atom::compare(name, Relation::Equal, value)) == Truth::True
    };
    Some(it(match (claim.p_minus_q?, claim.optimal.outcome, claim.greedy.outcome) {
        (Sign::Minus, Outcome::Alice, Outcome::Draw) => text!(
            "calls this game a draw, in its Theorem 5 (ii). That is wrong: it holds only if both \
             players are greedy."
        ),
        (Sign::Minus, Outcome::Draw, _) => text!(
            "is right that this is a draw, but not that Alice's greedy moves stay at $lambda$: \
             they fall to 0."
        ),
        (Sign::Plus, ..) if is(Name::P, 3) && is(Name::Q, 2) => text!(
            "guesses thresholds near 1.131 and 1.100 for these exponents. Both are wrong: with \
             $mu = 1$ they are $sqrt(2)$ for optimal play, and 1 and $sqrt(2)$ for greedy play."
        ),
        (Sign::Plus, ..) => text!(
            "leaves $p > q$ open, and expects several critical points of $phi$. There is only one."
        ),
        _ => return None,
    }))
}

/// On a recurrence that starts at λ.
pub fn on_its_start() -> Text {
    it(text!("takes $lambda$ for Alice's greedy first move."))
}

fn holds(facts: &Facts, left: &Option<Expr>, relation: Relation, right: impl Into<Expr>) -> bool {
    left.as_ref()
        .is_some_and(|left| facts.compare(&Atom::compare(left, relation, right)) == Truth::True)
}

/// Whether this is the line for which it guesses two thresholds.
pub fn is_guessed(line: &Line, facts: &Facts) -> bool {
    holds(facts, &line.p, Relation::Equal, 3) && holds(facts, &line.q, Relation::Equal, 2)
}

pub fn wrong_guesses() -> Text {
    it(text!(
        "guesses a lower threshold near 1.131 and an upper one near 1.100, for $p = 3$, $q = 2$ \
         and $mu = 1$. Both are wrong: nothing changes at either. They lie inside the band from 1 \
         to $sqrt(2)$, where greedy play is a draw and Bazza has a winning strategy."
    ))
}

/// Where it says something else about the thresholds for these exponents.
pub fn on_thresholds(line: &Line, facts: &Facts) -> Option<Text> {
    let q = line.q.as_ref().filter(|_| line.solve_for == Unknown::Lambda)?;
    if is_guessed(line, facts) {
        Some(wrong_guesses())
    } else if holds(facts, &line.p, Relation::Less, q) {
        Some(it(text!(
            "calls the whole band between the greedy thresholds a draw, in its Theorem 5 (ii). \
             That holds only if both players are greedy: above the lower threshold Alice has a \
             winning strategy."
        )))
    } else if holds(facts, &line.p, Relation::Greater, q) {
        Some(it(text!(
            "leaves $p > q$ open, and says that the thresholds then have no simple formula. They \
             have one."
        )))
    } else {
        None
    }
}
