//! General games: Coq proves them from the rules, and itself refuses evidence that does not fit.

use std::sync::LazyLock;

use rayon::prelude::*;
use serde_json::Value;

use super::second_format::{refused, refuses_each};
use super::{FIRST, coqc, covered_whole, results, source, verdict, with_coq};
use crate::agreement::second_format::assuming;
use crate::support::{ineko, project, table};

/// The certificate of a command that may leave a part undecided, as in a position of a general game.
fn answer(command: &str) -> Value {
    let run = ineko(&command.split(' ').chain(["--json"]).collect::<Vec<_>>());
    assert!([0, 3].contains(&run.status), "{run:?}");
    run.json()
}

fn answers(commands: &[&str]) -> Vec<Value> {
    commands.par_iter().map(|command| answer(command)).collect()
}

#[test]
fn a_general_point_becomes_a_theorem_about_the_general_game() {
    LazyLock::force(&FIRST);
    let run = with_coq(&results(&["certify 1 2 0.398 --beta 1/2"])).expect(0);
    let text = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        "let alpha := 1 in let beta := 1 / 2 in let first := 1 in let lambda := 0.398 in",
        "general_wins (game_at p q lambda alpha beta first) Bazza",
        "5 <= the (general_optimal_end (game_at p q lambda alpha beta first)) <= 5",
        "GeneralRules.v SHA-256",
        "GeneralLanguage.v SHA-256",
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
    assert!(!FIRST.out.contains("GeneralRules.v"), "{}", FIRST.out);
}

#[test]
fn every_listed_game_is_covered_whole() {
    let games = table("budgets.csv").into_par_iter().map(|row| {
        let [p, q, lambda, alpha, beta, first] =
            ["p", "q", "lambda", "alpha", "beta", "first"].map(|column| &row[column]);
        answer(&format!(
            "certify {p} {q} {lambda} --alpha {alpha} --beta {beta} --first {first} --max-turns 1000"
        ))
    });
    let text = covered_whole(&games.collect::<Vec<_>>());
    for step in ["(Patient Alice 202 ", "(Plan Bazza 5 0 2)", "(Rooms 53 53)", "(Trap "] {
        assert!(text.contains(step), "no {step}");
    }
}

#[test]
fn each_kind_is_covered() {
    let text = covered_whole(&answers(&[
        "certify 1 2 0.6 --mu 4 --alpha 2 --beta 2",
        "orbit 1 2 0.6 --mu 4 --alpha 2 --beta 2",
        "orbit 1 2 0.8 --alpha 3/2 --beta 2 --steps 60",
        "orbit 1 1 16/9 --alpha 2 --beta 2",
        "boundary 1 2 --alpha 2 --beta 2",
        "boundary 2 1 --alpha 2 --beta 2 --mu 3",
        "boundary 1 2 --beta 1/2",
        "boundary 3 2 --first bazza",
        "boundary 1 1 --alpha 2 --beta 2",
        "map --p 1 --q 2 --beta 0..3 --depth 3",
        "map --p 1..3 --q 2 --alpha 2 --beta 2 --mu 2 --depth 2",
        "solve p=1,q=2,game.alpha=2,game.beta=2=>optimal=greedy --for lambda=0.1..0.5 --digits 4",
        "play 1 2 0.3 --alpha 2 --beta 2 --first bazza --alice greedy --bazza greedy",
        "play 1 2 0.398 --beta 1/2 --moves 0,1,0,1",
    ]));
    for words in ["the (general_room (game_at", "general_goes (game_at", "(Shift "] {
        assert!(text.contains(words), "no {words:?}");
    }
}

#[test]
fn the_shipped_audit_is_covered() {
    covered_whole(&[verdict("audit", project("data/budgets.toml").to_str().unwrap())]);
}

#[test]
fn coq_proves_the_steps_that_the_other_checkers_accept() {
    let tables = [
        include_str!("../../cases/proofs/lemmas.txt"),
        include_str!("../../cases/proofs/rooms.txt"),
        include_str!("../../cases/proofs/shift.txt"),
    ];
    let rows = tables.iter().flat_map(|table| table.lines());
    let honest = rows.filter_map(|row| row.strip_prefix("ok | ")).map(|row| {
        let columns: Vec<_> = row.split(" | ").collect();
        assuming(columns[1], columns[2].parse().unwrap())
    });
    let honest: Vec<Value> = honest.collect();
    assert!(honest.len() > 60);
    covered_whole(&honest);
}

#[test]
fn coq_itself_refuses_each_near_miss() {
    refuses_each(include_str!("../../cases/coq/general_near_misses.txt"));
}

/// Each value is written so that one change moves it in the statement and in its data alike.
#[test]
fn honest_evidence_does_not_serve_for_other_rules() {
    let text = source(&answers(&[
        "certify 1 2 0.3 --alpha 800/400 --beta 600/300",
        "orbit 1 2 0.3 --alpha 800/400 --beta 600/300",
        "boundary 1 2 --alpha 800/400 --beta 600/300",
        "play 1 2 0.3 --alpha 800/400 --beta 600/300 --moves max,max,max",
    ]));
    let other_first =
        ["first := 1 -> first := 2", "(Var 6) Equal (Number 1 -> (Var 6) Equal (Number 2"];
    let mut both = text.clone();
    let theorems = text.split("\nTheorem ").filter(|theorem| theorem.contains("(game_at "));
    for theorem in theorems {
        // Whoever is not said to win is given the faster growth.
        let is_bazzas = theorem.contains(") Bazza");
        let moves =
            if is_bazzas { ["800 -> 900", "600 -> 500"] } else { ["800 -> 700", "600 -> 700"] };
        for changes in [&moves[..1], &moves[1..], &other_first] {
            both += &format!("\nTheorem changed_{}", refused(theorem, changes));
        }
    }
    assert!(both.matches("Abort.").count() >= 24);
    coqc(&both).expect(0);
}

#[test]
fn a_game_past_the_limit_is_named_and_the_rest_is_proved() {
    let text = source(&results(&["certify 1 2 1.0001*L --first bazza"]));
    assert!(
        text.contains("NOT COVERED: optimal: Coq follows a general game for at most 4000 turns"),
        "{text}"
    );
    assert!(text.contains("general_greedy_drawn") && !text.contains("general_wins"), "{text}");
    coqc(&text).expect(0);
}
