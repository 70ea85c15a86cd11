//! The hint for a game that misses a threshold only by the rounding of a double.
//!
//! It changes no answer: that is always the one for the numbers as they were typed.

use std::ops::Range;

use crate::checker::format::{Content, EndsAt, Parameters, Scaling, Value};
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Relation};
use crate::checker::{Effort, Facts, Truth, Work};

/// The significands of a double as programs print it: 15 to 17 digits, or 19 from `numpy.savetxt`.
const PRINTED: Range<u64> = 10_u64.pow(14)..10_u64.pow(19);
/// The relative distance within which λ is near a threshold. `numpy.arange` adds up the error of
/// its step, which comes to some hundreds of units in the last place.
const NEAR: Decimal = Decimal::new(1, -13);
/// Optimal play lasts longer than this near its threshold, unless p/q is extreme.
const LONG_GAME: Decimal = Decimal::new(1, 9);
/// The most that a hint may cost, in the checker's units of work.
const WORK: u64 = 100_000;

/// The hint for this game with linear budgets, if it needs one.
pub fn hint(game: &Parameters) -> Option<String> {
    let Parameters { p, q, lambda, mu } = game;
    if ![p, q, lambda, mu].into_iter().any(looks_like_a_double) {
        return None;
    }
    let work = Work::limited(Effort { max_bits: Some(256) }, WORK);
    let mut facts = Facts::standing(&work);
    for (name, value) in [(Name::P, p), (Name::Q, q), (Name::Lambda, lambda)] {
        facts.bind(&name, &Value::Exactly(value.clone())).ok()?;
    }
    let holds = |atom: Atom| facts.compare(&atom) == Truth::True;
    let is_missed = |threshold: &Expr| {
        let distance = (Expr::from(Name::Lambda) / threshold - 1).apply(Function::Abs);
        holds(Atom::compare(&distance, Relation::Less, NEAR))
            && holds(Atom::compare(&distance, Relation::Greater, 0))
    };
    let scaling = Scaling::new(mu);
    let thresholds = if scaling.is_identity() {
        [Name::L.into(), 1.into()]
    } else {
        [scaling.lambda_factor() * Name::L, scaling.lambda_factor()]
    };
    let missed = thresholds.into_iter().find(is_missed)?;
    Some(format!(
        "λ is near the threshold {missed:.80} but not on it, by as little as the rounding of a \
         double. The answer is for the numbers as they are given. For the threshold itself, give \
         λ as `{missed:.80}`"
    ))
}

/// Whether an answer shows that [`hint`] is worth its time. This runs on each row of a table, so it
/// only compares numbers that are at hand, and misses the threshold μ^r unless that is 1.
#[inline]
pub fn is_suspect(content: &Content) -> bool {
    let Content::Point(point) = content else { return false };
    let is_long =
        matches!(&point.claim.optimal.ends_at, EndsAt::Between(turns) if turns.lo > LONG_GAME);
    is_long || matches!(&point.query.lambda, Expr::Number(lambda) if is_next_to_one(lambda))
}

#[inline]
fn is_next_to_one(x: &Decimal) -> bool {
    let (Some(digits), places @ 14..=18) = (x.word(), -x.exponent()) else { return false };
    let one = 10_i64.pow(places as u32);
    digits.abs_diff(one) < (one / 10_i64.pow(13)) as u64
}

fn looks_like_a_double(x: &Expr) -> bool {
    let Expr::Number(x) = x else { return false };
    x.digits().to_u64().is_some_and(|digits| PRINTED.contains(&digits))
}
