//! The sentences of a statement for a paper, on who wins and when.

use super::document::{Text, text};
use super::phrases::{ending, listed};
use crate::checker::format::{EndsAt, Outcome};
use crate::checker::language::{Expr, Name};

/// How a sentence on each way to play opens.
pub const UNDER: [&str; 2] = ["Under optimal play", "Under greedy play"];

/// "Alice wins", or "the game is a draw".
pub fn clause(outcome: Outcome) -> Text {
    match outcome {
        Outcome::Draw => "the game is a draw".into(),
        _ => super::phrases::verdict(outcome).plain(),
    }
}

/// "Under optimal play, Bazza wins: Alice has no move on turn 13.", unless that is undecided.
pub fn outcome(opening: impl Into<Text>, outcome: Outcome, ends_at: &EndsAt) -> Option<Text> {
    let rest = match (outcome, ends_at) {
        (Outcome::Undecided, _) => return None,
        (Outcome::Draw, _) | (_, EndsAt::Undecided) => clause(outcome) + ".",
        _ => ending(outcome, ends_at).plain(),
    };
    Some(opening.into() + ", " + rest)
}

/// "Under optimal play, Bazza wins for λ < 1 and Alice wins for λ ≥ 1."
pub fn regimes(opening: &str, ranges: Vec<(Outcome, Text)>) -> Option<Text> {
    let decided = ranges.into_iter().filter(|(outcome, _)| *outcome != Outcome::Undecided);
    let clauses: Vec<_> = decided.map(|(outcome, range)| clause(outcome) + " " + range).collect();
    (!clauses.is_empty()).then(|| text!("{}, {}.", opening, listed(clauses)))
}

/// The sentence on r and L, if one of these formulas needs it.
pub fn notation<'e>(formulas: impl IntoIterator<Item = &'e Expr>) -> Text {
    let is_derived = |part: &Expr| matches!(part, Expr::Name(Name::R | Name::L));
    match formulas.into_iter().any(|formula| formula.any(&mut |part| is_derived(part))) {
        true => text!("Here $r = p/q$ and $L = 2^(r - 1)$."),
        false => Text::default(),
    }
}
