//! The games of `tests/cases/budgets.csv` and the thresholds of `thresholds.csv`, which were computed
//! with Arb. Each must come out as listed, in a certificate that both checkers accept.

use std::collections::HashMap;

use rayon::prelude::*;
use rug::Rational;
use serde_json::{Value, json};

use crate::agreement::{Case, expect, honest};
use crate::support::{ends, exact, table};

type Row = HashMap<String, String>;

/// What a command certifies for the game of a row, with these columns for its arguments.
fn certified(command: &str, columns: &[&str], row: &Row) -> Case {
    let mut arguments = vec![command];
    arguments.extend(columns.iter().map(|column| row[*column].as_str()));
    arguments.extend(["--alpha", &row["alpha"], "--beta", &row["beta"], "--first", &row["first"]]);
    honest(&arguments)
}

/// Runs a command on each row of a table, and has the claim judged and the certificate checked.
fn each_row(name: &str, command: &str, columns: &[&str], judge: fn(&Row, &Value) -> bool) {
    let rows = table(name);
    let cases: Vec<_> = rows.par_iter().map(|row| certified(command, columns, row)).collect();
    let mut wrong = Vec::new();
    for (row, case) in rows.iter().zip(&cases) {
        let claim = &case.text.parse::<Value>().unwrap()["claim"];
        if !judge(row, claim) {
            wrong.push(format!("{}\n{claim}\n{row:?}\n", case.origin));
        }
    }
    assert!(rows.len() > 50 && wrong.is_empty(), "{}", wrong.join("\n"));
    expect(cases.into_iter().map(|case| (0, case)));
}

fn ends_as_listed(row: &Row, play: &str, found: &Value) -> bool {
    let (outcome, turn) = (&row[play], &row[&format!("{play}_ends_at")]);
    let ends_at = if turn.is_empty() { json!(null) } else { json!({"lo": turn, "hi": turn}) };
    if outcome == "undecided" || *found == json!({"outcome": outcome, "ends_at": ends_at}) {
        return true;
    }
    // In the open square less may be known of optimal play, but nothing else may be said.
    let allows_the_turn = |bracket: &Value| {
        let [lo, hi] = ends(bracket);
        (lo..=hi).contains(&exact(turn))
    };
    let is_weaker = found["outcome"] == "undecided"
        || (found["outcome"] == *outcome
            && (found["ends_at"] == "undecided" || allows_the_turn(&found["ends_at"])));
    play == "optimal" && row["region"] == "open" && is_weaker
}

#[test]
fn every_game_comes_out_as_listed() {
    each_row("budgets.csv", "certify", &["p", "q", "lambda"], |row, claim| {
        ["optimal", "greedy"].iter().all(|play| ends_as_listed(row, play, &claim[play]))
    });
}

/// Whether an exponent of the table, a decimal or a fraction, is less than 1.
fn is_below_one(text: &str) -> bool {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    exact(top) < exact(bottom)
}

fn has_the_threshold(row: &Row, claim: &Value) -> bool {
    let found = &claim[&row["play"]];
    let meets = |key: &str| {
        let [lo, hi] = ends(&found[key]);
        lo <= exact(&row["hi"]) && exact(&row["lo"]) <= hi
    };
    let has_twelve_digits = |key: &str| {
        let [lo, hi] = ends(&found[key]);
        Rational::from(&hi - &lo) <= hi * exact("2e-11")
    };
    let is_sharp = |key: &str| meets(key) && has_twelve_digits(key);
    if row["play"] == "optimal" {
        let is_open =
            row["p"] != row["q"] && is_below_one(&row["alpha"]) && is_below_one(&row["beta"]);
        return if is_open {
            found == "undecided" || meets("threshold")
        } else {
            is_sharp("threshold")
        };
    }
    if row["note"] == "edge of the draw band" {
        return found["regimes"][2] == "draw" && (is_sharp("lower") || is_sharp("upper"));
    }
    found["lower"] == found["upper"] && is_sharp("lower")
}

#[test]
fn every_threshold_comes_out_as_listed() {
    each_row("thresholds.csv", "boundary", &["p", "q"], has_the_threshold);
}
