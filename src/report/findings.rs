//! The sentences of a statement for a paper, on who wins and when.

use super::claim::listed;
use super::document::{Report, Table, Text, text};
use super::phrases::ending;
use crate::certified::Certified;
use crate::checker::format::{Content, EndsAt, Outcome};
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

/// One table for several games, if that is what all these certificates are about.
pub fn table_of_games(results: &[Certified]) -> Option<Report> {
    let mut rows = Vec::new();
    let mut formulas = Vec::new();
    for result in results {
        let (game, rules, ends) = match &result.certificate().content {
            Content::Point(point) => {
                let rules = crate::checker::format::general::Rules::original();
                (point.query.clone(), rules, [&point.claim.optimal, &point.claim.greedy])
            }
            Content::GeneralPoint(point) => {
                let ends = [&point.claim.optimal, &point.claim.greedy];
                (point.query.parameters(), point.query.rules(), ends)
            }
            _ => return None,
        };
        formulas.push(game.lambda.clone());
        let numbers = [game.p, game.q, game.lambda, game.mu, rules.alpha, rules.beta];
        let first = super::general::wording::name(rules.first).into();
        let cells = numbers.into_iter().map(Text::from).chain([first]);
        let outcomes = ends.map(|end| cell(end.outcome, &end.ends_at));
        rows.push(Vec::from_iter(cells.chain(outcomes)));
    }
    let header = [text!("$p$"), text!("$q$"), text!("$lambda$"), text!("$mu$")]
        .into_iter()
        .chain([text!("$alpha$"), text!("$beta$")])
        .chain(["First", "Optimal play", "Greedy play"].map(Text::from));
    // μ and the rules get a column only if some game has other than the usual one.
    let usual = |column: usize| match column {
        3..=5 => Some(Text::from(Expr::from(1))),
        6 => Some("Alice".into()),
        _ => None,
    };
    let is_needed =
        |column: usize| rows.iter().any(|row| Some(&row[column]) != usual(column).as_ref());
    let needed: Vec<_> = (0..9).map(is_needed).collect();
    let shown = |cells: Vec<Text>| {
        cells.into_iter().zip(&needed).filter(|(_, is_needed)| **is_needed).map(|(cell, _)| cell)
    };
    let caption =
        text!("The turn is the one on which the loser has no move. ") + notation(&formulas);
    let table = Table::new(shown(header.collect())).caption(caption);
    let mut report = Report::new("Who wins, and when", "");
    report.table(table.rows(rows.iter().cloned().map(shown)));
    Some(report)
}

/// "Bazza, turn 13".
fn cell(outcome: Outcome, ends_at: &EndsAt) -> Text {
    let winner = match outcome {
        Outcome::Alice => "Alice",
        Outcome::Bazza => "Bazza",
        _ => return outcome.as_str().into(),
    };
    match ends_at {
        EndsAt::Between(turns) if turns.lo == turns.hi => {
            text!("{}, turn {}", winner, format!("{:#}", turns.lo))
        }
        EndsAt::Between(turns) => text!("{}, turn {} to {}", winner, &turns.lo, &turns.hi),
        EndsAt::Undecided | EndsAt::NoWinner => winner.into(),
    }
}
