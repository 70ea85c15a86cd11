//! Several games in one table, for a paper.

use super::document::{Report, Table, Text, text};
use super::findings::notation;
use super::general::wording::{caps_in_letters, name};
use crate::certified::Certified;
use crate::checker::format::general::Rules;
use crate::checker::format::{Content, EndsAt, Outcome};
use crate::checker::language::Expr;

/// One table for several games, if that is what all these certificates are about.
pub fn table_of_games(results: &[Certified]) -> Option<Report> {
    let mut rows = Vec::new();
    let mut formulas = Vec::new();
    for result in results {
        let (game, rules, ends) = match &result.certificate().content {
            Content::Point(point) => (
                point.query.clone(),
                Rules::original(),
                [&point.claim.optimal, &point.claim.greedy],
            ),
            Content::GeneralPoint(point) => {
                let ends = [&point.claim.optimal, &point.claim.greedy];
                (point.query.parameters(), point.query.rules(), ends)
            }
            _ => return None,
        };
        formulas.push(game.lambda.clone());
        let numbers = [game.p, game.q, game.lambda, game.mu, rules.alpha, rules.beta];
        let first = name(rules.first).into();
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
    let caps = (needed[4] || needed[5]).then(|| caps_in_letters(!needed[3]));
    let turn = text!("The turn is the one on which the loser has no move.");
    let caption = Text::sentences([turn, caps.unwrap_or_default(), notation(&formulas)]);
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
