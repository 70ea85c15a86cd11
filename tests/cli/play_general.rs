//! Tests of `ineko play` on general games.

use std::collections::HashMap;
use std::process::Command;

use rug::Rational;
use rug::ops::Pow;
use serde_json::{Value, json};

use crate::play::{ending, moves, words};
use crate::support::{BINARY, Folder, Run, check, ends, exact, ineko, table};

/// Bazza wins on turn 5, but only by holding back.
const PACED: &str = "1 2 0.398 --beta 1/2";

/// The certificate of a game, whether or not all its positions are judged.
#[track_caller]
fn play(line: &str) -> Value {
    let run = ineko(&words(&format!("{line} --json")));
    assert!([0, 3].contains(&run.status), "{line}: {run:?}");
    run.json()
}

fn flags(row: &HashMap<String, String>) -> String {
    let rules = ["alpha", "beta", "first"].map(|key| format!("--{key} {}", row[key]));
    format!("{} {} {} {}", row["p"], row["q"], row["lambda"], rules.join(" "))
}

fn every_row(column: &str) {
    let is_known = |row: &&HashMap<String, String>| {
        row[column] != "undecided" && (column == "greedy" || row["region"] == "solved")
    };
    for row in table("budgets.csv").iter().filter(is_known) {
        let (outcome, last) = (&*row[column], &*row[&format!("{column}_ends_at")]);
        let turns = if outcome == "draw" { 30 } else { 1000 };
        let game =
            play(&format!("{} --alice {column} --bazza {column} --turns {turns}", flags(row)));
        if outcome == "draw" {
            assert_eq!((ending(&game), moves(&game).len()), (("unfinished", ""), 30), "{row:?}");
        } else {
            assert_eq!(ending(&game), (outcome, last), "{row:?}");
        }
        let winners = game["analysis"]["winners"].as_array().unwrap();
        let is_left_open = row["region"] == "open" && winners[0] == "undecided";
        assert!(winners[0] == *row["optimal"] || is_left_open, "{row:?}");
        if column == "optimal" {
            assert!(winners.iter().all(|winner| winner == outcome), "{row:?}: {winners:?}");
        }
        check(&game).expect(0);
    }
}

#[test]
fn optimal_players_end_as_listed() {
    every_row("optimal");
}

#[test]
fn greedy_players_end_as_listed() {
    every_row("greedy");
}

#[test]
fn in_the_open_square_optimal_players_end_as_listed_or_say_why_not() {
    let mut settled = 0;
    for row in table("budgets.csv").iter().filter(|row| row["region"] == "open") {
        let run = ineko(&words(&format!("{} --json", flags(row))));
        if run.out.is_empty() {
            run.expect(3).says("no optimal strategy is known");
        } else if run.status == 0 {
            assert_eq!(ending(&run.json()), (&*row["optimal"], &*row["optimal_ends_at"]));
            settled += 1;
        } else {
            assert_eq!(ending(&run.json()).0, row["optimal"]);
            run.expect(3).says("only brackets the last turn");
        }
    }
    assert!(settled >= 2);
}

#[test]
fn the_spreader_wins_by_pacing_himself_and_loses_by_greed() {
    ineko(&words(PACED)).expect(0).says("Alice has no move on turn 5").says("Nobody makes a");
    // Two moves x with 2x² = √4.
    assert_eq!(ends(&moves(&play(PACED))[1]), [exact("1"), exact("1")]);
    ineko(&words(&format!("{PACED} --alice patient --bazza greedy")))
        .expect(3)
        .says("Bazza has no move on turn 12")
        .says("cannot judge the position of this general game after move 2")
        .says("Bazza makes a mistake on some turn from 2 to 10");
}

/// The same games with μ = 4, and with the two players' parts exchanged.
#[test]
fn a_plan_wins_in_any_scale_and_against_any_opponent() {
    for (game, spreader, striker, last) in [
        ("1 2 0.796 --beta 1/2 --mu 4", "bazza", "alice", 5),
        ("2 1 4 --mu 0.796 --alpha 1/2 --first bazza", "alice", "bazza", 5),
        ("1 2 1.68 --beta 0.9 --mu 9", "bazza", "alice", 9),
    ] {
        assert_eq!(ending(&play(game)), (spreader, &*last.to_string()), "{game}");
        for opponent in ["--$ greedy", "--$ zero", "--$ patient --moves 0.1"] {
            let line = format!("{game} {} --json", opponent.replace('$', striker));
            let game = ineko(&words(&line)).expect(0).json();
            let (winner, turn) = ending(&game);
            assert!(winner == spreader && turn.parse::<u32>().unwrap() <= last, "{line}");
        }
    }
}

/// A plan has to make up for the opponent's moves, the largest among them.
#[test]
fn optimal_wins_in_time_against_random_moves() {
    let mut random = fastrand::Rng::with_seed(15);
    let mut made_up = 0;
    for (game, winner, loser, last) in [
        ("1 2 1.68 --beta 0.9 --mu 9", "bazza", "alice", 9),
        ("2 1 9 --mu 1.68 --alpha 0.9 --first bazza", "alice", "bazza", 9),
        ("1 3 0.458 --beta 0.7", "alice", "bazza", 34),
        ("1 2 2/9 --alpha 2 --beta 2", "alice", "bazza", 14),
    ] {
        for _ in 0..8 {
            let choices = ["0\n", "0\n", "0.001\n", "0.03\n", "sqrt(2)/9\n", "max\n"];
            let input: String = (0..99).map(|_| choices[random.usize(..6)]).collect();
            let line = format!("{game} --{loser} human --json");
            let run = Run::of(Command::new(BINARY).args(words(&line)), input.as_bytes());
            let game = run.expect(0).json();
            let (outcome, turn) = ending(&game);
            assert!(outcome == winner && turn.parse::<u32>().unwrap() <= last, "{game}");
            made_up += usize::from(game["claim"]["played"].to_string().contains(" - "));
        }
    }
    assert!(made_up >= 4, "{made_up}");
}

#[test]
fn an_even_move_makes_up_for_a_largest_one() {
    for line in [
        "1 2 2.4 --beta 0.9 --mu 9 --alice greedy --turns 2",
        "2 1 9 --mu 2.4 --alpha 0.9 --first bazza --bazza greedy --turns 2",
    ] {
        // The plan shares the cap of turn 4 between two moves, so 2.4² + x² = 9·4^0.9/2.
        let [x, _] = ends(&moves(&play(line))[1]);
        assert!((x.square() - exact("9.9099101393")).abs() < exact("1e-9"), "{line}");
    }
}

/// With q = 1 and Alice's moves all 0 but the last, every move but that one is a fraction.
#[test]
fn patient_strikes_as_soon_as_the_rules_let_it() {
    let mut random = fastrand::Rng::with_seed(15);
    let mut strikes = 0;
    for _ in 0..25 {
        let [alpha, beta] = [random.u32(..3), random.u32(..3)];
        let (lambda, mu) = (Rational::from((random.u32(1..40), 2)), random.u32(1..4));
        let first = ["alice", "bazza"][random.usize(..2)];
        let hers = |turn: u32| (turn % 2 == 1) == (first == "alice");

        let mut sums = [Rational::new(), Rational::new()];
        let mut expected = ("unfinished", String::new());
        for turn in 1..=20_u32 {
            let her_budget = lambda.clone() * turn.pow(alpha) - &sums[0];
            let his_turn = turn + u32::from(hers(turn));
            let his_budget = Rational::from(mu * his_turn.pow(beta)) - &sums[1];
            if !hers(turn) {
                sums[0] += his_budget.clone().pow(2);
                sums[1] += his_budget;
            } else if her_budget < 0 {
                expected = ("bazza", turn.to_string());
                break;
            } else if her_budget > his_budget.pow(2) {
                expected = ("alice", (turn + 1).to_string());
                strikes += 1;
                break;
            }
        }

        let rules = format!("--mu {mu} --alpha {alpha} --beta {beta} --first {first}");
        let line = format!("2 1 {lambda} {rules} --alice patient --bazza greedy --turns 20");
        let game = play(&line);
        let is_cut_short = expected.0 == "unfinished" && moves(&game).len() == 20;
        assert!(is_cut_short || ending(&game) == (expected.0, &expected.1), "{line}: {expected:?}");
    }
    assert!((5..20).contains(&strikes), "{strikes} strikes");
}

#[test]
fn a_strike_that_just_fails_is_not_made() {
    // Her 2 would leave him 2² − 2² = 0.
    let game = play("1 2 2 --beta 2 --alice patient --bazza zero");
    assert_eq!(game["claim"]["played"], json!(["0", "0", "max"]));
    let game = play("1 2 2+1e-60 --beta 2 --alice patient --bazza zero");
    assert_eq!(game["claim"]["played"], json!(["max"]));
}

#[test]
fn only_what_is_proved_is_judged() {
    let analysis = |line: &str| play(line)["analysis"].clone();
    // Alice wins by waiting, and her 0.23 lets Bazza win at once.
    let blunder = analysis("1 2 0.23 --alpha 2 --beta 2 --moves max,max");
    let winners = ["alice", "bazza", "bazza"];
    assert_eq!(blunder, json!({"first_mistake": "1", "instead": "0", "winners": winners}));
    // Her 0.01 does not, and nothing is known of that position.
    let stray = analysis("1 2 0.3 --alpha 2 --beta 2 --moves 0.01,1");
    let winners = ["alice", "undecided", "undecided"];
    assert_eq!(stray, json!({"first_mistake": null, "instead": null, "winners": winners}));
    // A strategy may be followed under another spelling.
    let followed = analysis(&format!("{PACED} --moves 0,sqrt(2)^2/2,0"));
    assert_eq!(followed["winners"], json!(["bazza", "bazza", "bazza", "bazza"]));
    // One side's strategy does not make a draw.
    let drawn = analysis("1 2 2/3 --alpha 3/2 --beta 2 --moves 0,max,0,3.4");
    assert_eq!(drawn["winners"], json!(["draw", "draw", "draw", "draw", "undecided"]));
}

#[test]
fn optimal_says_where_it_is_not_proved() {
    ineko(&words("1 2 0.3 --alpha 2 --beta 2 --moves 0.01 --alice optimal"))
        .expect(3)
        .says("Bazza's move on turn 2 is not shown to be optimal");
    ineko(&words("1 2 0.3 --alpha 2 --beta 2 --moves 0.01")).says("No mistake is found, but there");
    let in_the_gap = "1 4 0.965 --alpha 1/2 --beta 0";
    let run = ineko(&words(in_the_gap)).expect(3).says("no optimal strategy is known");
    assert_eq!(run.out, "");
    ineko(&words(&format!("{in_the_gap} --moves 0,max"))).expect(3).says("The start is not judged");
}

#[test]
fn the_tables_have_the_right_mover_and_caps() {
    let folder = Folder::new();
    let line = "1 2 3 --mu 4 --alpha 2 --beta 3 --first bazza --moves 1,2,3 -o g.csv -o g.json";
    folder.ineko(&words(line)).says("Alice still has a move on turn 4");
    // The caps are 4, 12, 108 and 48.
    let rows = ["1,bazza,1,1,1,11,3,", "2,alice,2,2,2,9,103,", "3,bazza,3,3,3,42,94,"];
    let sheet = folder.read("g.csv");
    assert_eq!(sheet.lines().count(), 4);
    for (line, row) in sheet.lines().skip(1).zip(rows) {
        assert!(line.starts_with(row), "{line}");
    }
    folder.ineko(&["check", "g.json"]).expect(0).says("α = 2").says("2 Alice 2 9 103");
}

#[test]
fn a_human_is_prompted_on_the_right_turns() {
    let arguments = words("1 2 0.3 --alpha 2 --beta 2 --first bazza --alice human --json");
    let run = Run::of(Command::new(BINARY).args(arguments), b"hint\n1\n0.01\nhint\nundo\n")
        .expect(0)
        .says("Turn 1: Bazza plays max = 1")
        .says("Turn 2: Alice may play from 0 to max = 0.2")
        .says("Alice has 0.2 and Bazza 8.")
        .says("Play 0.")
        .says("1 is too large")
        .says("cannot judge this position of the general game")
        .says("No best move is known");
    assert_eq!(run.json()["claim"]["played"], json!(["max"]));
}

#[test]
fn bad_input_is_named() {
    for (line, words_of_error) in [
        ("1 2 1 --alpha -1", "alpha"),
        ("1 2 1 --first carol", "--first must be"),
        ("1 2 3 --first bazza --moves 2", "On turn 1, Bazza may play from 0 to max = 1"),
        ("1 2 0.1 --first bazza --moves 1,0", "Alice has no legal move on turn 2"),
    ] {
        ineko(&words(line)).expect(2).says(words_of_error);
    }
}

#[test]
fn the_default_rules_are_the_original_game() {
    assert_eq!(play("1 2 0.9 --alpha 1 --beta 2/2 --first alice"), play("1 2 0.9"));
}

#[test]
fn an_honest_game_is_rejected_under_other_rules() {
    let honest = play(PACED);
    for (key, value) in [("alpha", "1.1"), ("beta", "0.6"), ("first", "bazza")] {
        let mut moved = honest.clone();
        moved["query"][key] = json!(value);
        check(&moved).expect(1);
    }
}
