//! The kinds about general games: the certificates of `tests/cases/general.txt`, and their near misses.

use serde_json::{Value, json};

use super::{certificate, read, relabelled, verdict};
use crate::checker::format::{Entry, ReadError, scaled_statement};
use crate::checker::language::Statement;

const CASES: &str = include_str!("../../../tests/cases/general.txt");

/// The exit status, as the table has it.
fn status(text: &str) -> &'static str {
    if read(text).is_err() {
        return "2";
    }
    match verdict(&text.parse().expect(text)) {
        "ok" => "0",
        "off schema" | "limit" => "2",
        "open" => "3",
        _ => "1",
    }
}

fn run(kind: &str) {
    let start = format!(r#"{{"kind": "{kind}""#);
    let cases = Vec::from_iter(CASES.split("\n\n").filter(|case| case.contains(&start)));
    assert!(!cases.is_empty(), "there is no {kind}");
    for case in cases {
        let (changes, text): (Vec<_>, Vec<_>) = case
            .lines()
            .filter(|line| !line.starts_with('#'))
            .partition(|line| line.starts_with('!'));
        let honest = text.concat().replacen('{', r#"{"format": "ineko/2", "#, 1);
        assert_eq!(status(&honest), "0", "{honest}");
        for line in changes {
            let cells = Vec::from_iter(line["! ".len()..].split(" | "));
            let changed = cells[2..].iter().fold(honest.clone(), |text, change| {
                let (old, new) = change.split_once(" ->").expect(line);
                text.replace(old, new.trim_start())
            });
            assert_eq!(status(&changed), cells[0], "{line}");
        }
        is_written_back_and_needs_its_evidence(&honest);
    }
}

fn is_written_back_and_needs_its_evidence(honest: &str) {
    let Ok(Entry::Certificate(certificate)) = read(honest) else { panic!("{honest}") };
    let text = serde_json::to_string(&certificate).unwrap();
    assert!(matches!(read(&text), Ok(Entry::Certificate(same)) if same == certificate), "{text}");
    let older = read(&honest.replace("ineko/2", "ineko/1"));
    assert!(matches!(older, Err(ReadError::Mislabelled { .. })), "{honest}");

    let written = json!(certificate);
    for label in written["evidence"].as_object().unwrap().keys() {
        let mut without: Value = written.clone();
        without["evidence"].as_object_mut().unwrap().remove(label);
        assert_eq!(verdict(&without), "no evidence", "{label} of {honest}");
    }
}

#[test]
fn points_and_orbits() {
    run("point");
    run("orbit");
}

#[test]
fn boundaries() {
    run("boundary");
}

#[test]
fn maps() {
    run("map");
}

#[test]
fn games() {
    run("game");
}

#[test]
fn claims_and_values() {
    run("claim");
    run("audit");
    run("value");
}

#[test]
fn regions() {
    run("region");
}

#[test]
fn the_last_turns_of_a_general_claim_are_those_of_the_general_game() {
    let claim: Statement = "game.alpha = 2 => optimal.end <= greedy.end".parse().unwrap();
    let asserted: Statement = "general.optimal.end <= general.greedy.end".parse().unwrap();
    assert_eq!(scaled_statement(&claim).unwrap().conclusion, asserted.conclusion);
}

/// With no evidence, only what stands before the first regime can be refused for being false.
#[test]
fn a_band_of_draws_is_not_empty() {
    let query = json!({"solve_for": "lambda", "p": "1", "q": "2", "mu": "1",
                       "alpha": "1", "beta": "1", "first": "bazza"});
    for (expected, upper) in [("no evidence", "1.5"), ("false", "2/2"), ("false", "0.9")] {
        let [lower, upper] = ["1", upper].map(|cut| json!({"lo": "0.5", "hi": "2", "exact": cut}));
        let regimes = ["bazza", "undecided", "draw", "undecided", "alice"];
        let claim = json!({"optimal": "undecided",
                           "greedy": {"lower": lower, "upper": upper, "regimes": regimes}});
        let boundary = relabelled(certificate("boundary", query.clone(), claim, json!({})));
        assert_eq!(verdict(&boundary), expected, "{upper}");
    }
}
