//! Tests of `ineko play`, and of `ineko check` on its certificates.

use std::process::Command;

use rug::Rational;
use serde_json::{Value, json};

use crate::support::{BINARY, Folder, Run, certificate, check, ends, exact, ineko, points};

const GREEDY: &str = "--alice greedy --bazza greedy";
/// Bazza's win against greedy Alice at (1, 2, 0.9).
const TRAP: &str = "1 2 0.9 --moves max,0.9,max,0.9,max,0.9,max,0.9,max,0.9,max,0.9,max,max";

pub fn words(line: &str) -> Vec<&str> {
    ["play"].into_iter().chain(line.split_whitespace()).collect()
}

#[track_caller]
fn play(line: &str) -> Value {
    certificate(&words(line))
}

/// The outcome, and the last turn or "".
pub fn ending(game: &Value) -> (&str, &str) {
    (
        game["claim"]["outcome"].as_str().unwrap(),
        game["claim"]["ends_at"]["lo"].as_str().unwrap_or(""),
    )
}

pub fn moves(game: &Value) -> &[Value] {
    game["claim"]["moves"].as_array().unwrap()
}

#[track_caller]
fn assert_digits(game: &Value) {
    for bracket in moves(game) {
        let [lo, hi] = ends(bracket);
        assert!(hi.clone() - lo <= exact("1e-11") * hi.max(1.into()), "{bracket}");
    }
}

fn every_point(column: &str, players: &str) {
    for row in points() {
        let (outcome, last) = (&*row[column], &*row[&format!("{column}_ends_at")]);
        let turns = if last.is_empty() || last.len() > 4 { 300 } else { 10_000 };
        let game =
            play(&format!("{} {} {} {players} --turns {turns}", row["p"], row["q"], row["lambda"]));
        if turns == 300 {
            assert_eq!((ending(&game), moves(&game).len()), (("unfinished", ""), 300), "{row:?}");
        } else {
            assert_eq!(ending(&game), (outcome, last), "{row:?}");
        }
        assert_eq!(game["analysis"]["winners"][0], *row["optimal"], "{row:?}");
        assert_digits(&game);
        check(&game).expect(0);
    }
}

#[test]
fn optimal_players_end_on_the_last_turn_of_best_play() {
    every_point("optimal", "");
}

#[test]
fn greedy_players_end_on_the_last_turn_of_the_recurrence() {
    every_point("greedy", GREEDY);
}

#[test]
fn the_loser_survives_a_late_tie() {
    // Each is an equality in the formula for the last turn, two turns before the end.
    for (line, end) in [
        ("1 1 0.999", ("bazza", "1001")),
        ("1 1 1000/1001", ("bazza", "1003")),
        ("1 1 1000/1001 --alice greedy --bazza greedy", ("bazza", "1003")),
        ("pi pi 1000/999 --alice greedy --bazza greedy", ("alice", "1002")),
        ("1 2 L*1000/999", ("alice", "1002")),
        ("1 3 L*1000/1001", ("bazza", "1003")),
        ("1 3 5^r*L*1000/1001 --mu 5", ("bazza", "1003")),
        ("2 1 (1000/(1+499*sqrt(2)))^2", ("alice", "1002")),
        ("2 1 (1000/(1+500*sqrt(2)))^2", ("bazza", "1003")),
    ] {
        assert_eq!(ending(&play(&format!("{line} --turns 2000"))), end, "{line}");
    }
}

#[test]
fn greedy_play_goes_on_at_the_threshold_after_any_opening() {
    for line in [
        "1 2 L",
        "3 2 L --moves 1.1,0.88,1.3",
        "1 2 L --moves 0,1.2,0",
        "10 20 3^r*L --mu 3",
        "1 2 L --moves 0,max,0,0",
    ] {
        let game = play(&format!("{line} {GREEDY} --turns 2000"));
        if line.ends_with("0,0") {
            // Alice has saved 3λ, whose square is 4.5, and Bazza has only 4.
            assert_eq!(ending(&game), ("alice", "6"));
        } else {
            assert_eq!((ending(&game), moves(&game).len()), (("unfinished", ""), 2000), "{line}");
            assert_digits(&game);
        }
    }
}

#[test]
fn a_long_game_keeps_its_digits() {
    let game = play(&format!("1 2 0.9 {GREEDY} --turns 10000"));
    let [lo, hi] = ends(&moves(&game)[9998]);
    let s_minus = exact("0.4641101056459326447763");
    assert!(lo < s_minus && s_minus < hi);
    assert_digits(&game);
    let text = ineko(&words(&format!("1 2 0.9 {GREEDY}"))).expect(0).says("1000 Bazza");
    assert!(text.out.lines().count() < 50);
}

#[test]
fn a_typed_move_may_use_up_the_budget_but_not_pass_it() {
    let line = "1 2 0.9 --moves lambda,sqrt(1.19),1.8-sqrt(1.19)";
    assert_eq!(ending(&play(line)), ("unfinished", ""));
    ineko(&words(&format!("{line}+1e-200")))
        .expect(2)
        .says("move 3 is illegal")
        .says("from 0 to max ∈ [0.709128788536,");
    assert_eq!(
        moves(&play("1 2 1.8 --mu 4 --moves lambda,sqrt(4.76),max"))[0],
        json!({"lo": "1.8", "hi": "1.8"})
    );
}

#[test]
fn illegal_moves_are_refused() {
    for (moves, message) in [
        ("1", "On turn 1, Alice may play from 0 to max = 0.9"),
        ("0,-1e-50", "is negative"),
        ("0,1/(lambda-0.9)", "division by zero"),
        ("0,max,0,max,max,0", "Bazza has no legal move on turn 6"),
        ("0,,1", "move 2 is missing"),
    ] {
        ineko(&["play", "1", "2", "0.9", "--moves", moves]).expect(2).says(message);
    }
    ineko(&words("1 2 0.9 --turns 10000 --digits 1000")).expect(2).says("past the limit");
}

#[test]
fn mu_scales_every_move() {
    let (plain, scaled) = (play("1 2 0.9"), play("1 2 1.8 --mu 4"));
    assert_eq!(ending(&scaled), ("alice", "6"));
    for (x, y) in moves(&plain).iter().zip(moves(&scaled)) {
        let ([lo, hi], [low, high]) = (ends(x), ends(y));
        assert!(lo * Rational::from(2) <= high && low <= hi * Rational::from(2));
    }
}

#[test]
fn the_first_mistake_is_named_with_a_better_move() {
    let game = play(TRAP);
    assert_eq!(ending(&game), ("bazza", "15"));
    assert_eq!(game["analysis"]["first_mistake"], "13");
    ineko(&words(TRAP))
        .expect(0)
        .says("first mistake is on turn 13")
        .says("Playing 0 would")
        .says("No checker vouches");
    assert_eq!(play("1 2 0.9")["analysis"]["first_mistake"], Value::Null);
}

#[test]
fn optimal_punishes_a_mistake_in_a_lost_game() {
    // Bazza wins at λ = 0.6, but after his pass Alice has 1.8 and then 3, and 3² > 6.
    let game = play("1 2 0.6 --bazza zero");
    assert_eq!(ending(&game), ("alice", "6"));
    assert_eq!(game["analysis"]["winners"][0], "bazza");
    assert_eq!(game["analysis"]["first_mistake"], "4");
    assert_eq!(ending(&play("1 2 0.9 --alice zero --bazza patient")), ("unfinished", ""));
    assert_eq!(ending(&play("3 2 1.2 --alice greedy --bazza patient")), ("bazza", "13"));
}

#[test]
fn what_is_too_close_to_call_is_undecided() {
    let open = "ln(sqrt(2)+1)+ln(sqrt(2)-1)";
    let run =
        ineko(&words(&format!("1 2 0.9 --moves 0,sqrt(2)+{open} --max-bits 256 --json"))).expect(3);
    let game = run.says("whether move 2 is legal").json();
    assert_eq!((ending(&game), moves(&game).len()), (("undecided", ""), 1));
    check(&game).expect(0);
    ineko(&words(&format!("1 2 L+{open} --turns 6 --max-bits 256")))
        .expect(3)
        .says("who wins with best play");
}

#[test]
fn a_human_plays_through_a_pipe() {
    let folder = Folder::new();
    let converse = |input: &[u8]| {
        let arguments = words("1 2 0.9 --bazza human --json -o game.json");
        Run::of(Command::new(BINARY).args(arguments).current_dir(folder.path("")), input).expect(0)
    };
    let run = converse(b"undo\n1..2\n\xff\x1b[2J\n5\nhint\n1\nundo\n0,5\n");
    assert!(!run.err.contains('\x1b'));
    let run = run
        .says("no move that could be taken back")
        .says("5 is too large")
        .says("Play max.")
        .says("Alice has 2.7 and Bazza 2.");
    assert_eq!(run.json()["claim"]["played"], json!(["0", "0.5", "max"]));
    assert_eq!(ending(&run.json()), ("alice", "4"));

    for input in ["max\n", "MAX\r\nquit\nmax\n"] {
        assert_eq!(converse(input.as_bytes()).json()["claim"]["played"], json!(["0", "max", "0"]));
        folder.ineko(&["check", "game.json"]).expect(0).says("Bazza still has a move on turn 4");
    }
}

#[test]
fn the_picture_marks_the_strike_and_the_mistake() {
    let folder = Folder::new();
    folder.ineko(&words(&format!("{TRAP} -o g.svg -o g.csv -o g.html -o g.tex"))).expect(0);
    assert!(
        ["strike", "first mistake", "Budgets"]
            .iter()
            .all(|word| folder.read("g.svg").contains(word))
    );
    assert_eq!(folder.read("g.csv").lines().nth(13), Some("13,alice,max,0.9,0.9,0,3.47,bazza"));
    folder.ineko(&words("1 2 0.9 --turns 0 -o empty.svg")).expect(0);
}

fn changed(game: &Value, changes: &[(&str, Value)]) -> Value {
    let mut game = game.clone();
    for (path, value) in changes {
        *game.pointer_mut(path).unwrap() = value.clone();
    }
    game
}

#[test]
fn a_false_game_is_invalid() {
    let point = |x: &str| json!({"lo": x, "hi": x});
    let won = play("1 2 0.9 --moves 0 --bazza greedy");
    let going = play("1 2 0.9 --turns 3");
    let tie = play("1 1 4/3 --moves 0,max,max --turns 3");
    let unfinished = [
        ("/claim/outcome", json!("unfinished")),
        ("/claim/ends_at", Value::Null),
        ("/query/turns", json!("5")),
    ];
    for (game, changes, message) in [
        (
            &won,
            &[("/claim/moves/1/hi", json!("1.414213562373"))][..],
            "move 2 lies outside its bracket",
        ),
        (
            &won,
            &[("/claim/played/2", json!("1.29")), ("/claim/moves/2", point("1.29"))],
            "move 3 is illegal",
        ),
        (
            &won,
            &[("/claim/played/2", json!("-1")), ("/claim/moves/2", point("-1"))],
            "move 3 is illegal",
        ),
        (&won, &[("/query/moves/0", json!("0.1"))], "move 1 is not the one"),
        (&won, &[("/query/bazza", json!("zero"))], "move 2 is not the one"),
        (&won, &[("/query/alice", json!("greedy"))], "move 3 is not the one"),
        (&won, &[("/query/alice", Value::Null)], "move 3 is not the one"),
        (&won, &[("/query/turns", json!("4"))], "5 moves are played"),
        (
            &won,
            &[("/query/moves", json!(["0", "max", "0", "max", "max", "0"]))],
            "move 6 of the query",
        ),
        (&won, &[("/claim/outcome", json!("bazza"))], "cannot win on turn 6"),
        (&won, &[("/claim/ends_at", point("8"))], "does not fit"),
        (&won, &unfinished, "turn 6 has no legal move"),
        (&going, &[("/query/turns", json!("4"))], "stops after 3"),
        (
            &tie,
            &[("/claim/outcome", json!("alice")), ("/claim/ends_at", point("4"))],
            "turn 4 has a legal move",
        ),
        (&won, &[("/evidence/game", json!("compare"))], "does not show"),
    ] {
        check(&changed(game, changes)).expect(1).says(message);
    }
    check(&changed(&won, &[("/claim/played/2", json!("s_minus"))])).expect(2);
}

#[test]
fn the_rule_for_the_threshold_covers_only_two_greedy_moves() {
    // A player who has saved up can spend more than two turns' income.
    let game = play("1 2 L --moves max,0,0,0,max");
    assert_eq!(ending(&game), ("alice", "6"));
    assert_eq!(ending(&play("1 2 L --moves max,0.7,max,max")), ("bazza", "5"));
}

#[test]
fn a_forged_analysis_changes_no_verdict_and_is_never_vouched_for() {
    let game = play(TRAP);
    for (path, value) in [
        ("/analysis/first_mistake", json!("0")),
        ("/analysis/first_mistake", json!("99999999999999999999999")),
        ("/analysis/first_mistake", json!(3)),
        ("/analysis/winners", json!([])),
        ("/analysis/winners/14", json!("alice")),
        ("/analysis/instead", json!("\u{1b}[2J")),
        ("/analysis", json!({})),
    ] {
        let run = check(&changed(&game, &[(path, value)])).expect(0).says("does not fit its game");
        assert!(!run.out.contains("best play"));
    }
    assert!(
        !check(&changed(&game, &[("/analysis", Value::Null)])).expect(0).out.contains("Analysis")
    );
    check(&game).expect(0).says("No checker vouches for this");
}

#[test]
fn moves_past_the_last_turn_are_said_to_be_unplayed() {
    ineko(&["play", "1", "2", "0.9", "--moves", "0,0,0,9", "--turns", "2"])
        .expect(0)
        .says("2 of the given moves unplayed");
}
