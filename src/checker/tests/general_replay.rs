//! The step `replay` on general games, against the game's own rules in exact fractions.

use rug::Rational;
use rug::ops::Pow;
use serde_json::{Value, json};

use super::{read, replay, verdict};
use crate::checker::format::ReadError;

/// A game that the query plays in full. `game` has p, q, λ, α, β and the first player.
fn game(game: &str, moves: &str, outcome: &str) -> Value {
    let [p, q, lambda, alpha, beta, first] = game.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{game} is no game");
    };
    let mut file = replay::game([p, q, lambda], moves, outcome);
    file["format"] = json!("ineko/2");
    for (key, value) in [("alpha", alpha), ("beta", beta), ("first", first)] {
        file["query"][key] = json!(value);
    }
    file
}

#[test]
fn named_games() {
    for (expected, parameters, moves, outcome) in [
        // Bazza's √(4 − 0.23²) costs her more than 0.23·9 − 0.23.
        ("ok", "1 2 0.23 2 2 alice", "max in 0.23..0.23, max in 1.98..1.99", "bazza"),
        ("step", "1 2 0.23 2 2 alice", "max, max", "unfinished"),
        // His 2 leaves her 9·(2/9) − 2 = 0.
        ("ok", "1 2 2/9 2 2 alice", "0, max, max in 0..0", "unfinished"),
        ("ok", "1 2 2/9-1e-99 2 2 alice", "0, max", "bazza"),
        ("ok", "1 2 sqrt(8)/27 3 3 alice", "0, sqrt(8), max in 0..0", "unfinished"),
        ("step", "1 2 sqrt(8)/27 3 3 alice", "0, sqrt(8) + 1e-99", "undecided"),
        // Bazza starts with the cap 1, and leaves her 4λ − 1.
        ("ok", "1 2 0.24 2 2 bazza", "max in 1..1", "bazza"),
        ("inconsistent", "1 2 0.24 2 2 bazza", "max", "alice"),
        ("ok", "1 2 0.25 2 2 bazza", "max, max in 0..0, max in 2.82..2.83", "unfinished"),
        // A constant cap is there on the first turn, and never grows.
        ("ok", "1 1 1 0 0 alice", "max in 1..1, max in 0..0, max in 0..0", "unfinished"),
        ("ok", "1 2 2 0 0 bazza", "max in 1..1, max in 1..1", "alice"),
        ("ok", "1 1 16/9 2 2 alice", "max, max, max, max in 0..0, max", "alice"),
        // The first obligation.
        ("false", "1 2 1 -1 1 alice", "0", "unfinished"),
        ("false", "1 2 1 1 -1e-99 alice", "0", "unfinished"),
        ("off schema", "1 2 phi(1) 2 2 alice", "0", "unfinished"),
        ("off schema", "1 2 1 2 2 alice", "phi(1) - 2", "unfinished"),
        ("off schema", "1 2 9 2 2 alice", "game.alpha", "unfinished"),
    ] {
        let found = verdict(&game(parameters, moves, outcome));
        assert_eq!(found, expected, "{parameters}: {moves}: {outcome}");
    }
}

/// In the original game at λ = L, nobody is stuck after largest moves.
#[test]
fn the_lemma_on_the_threshold_is_only_for_the_original_game() {
    for (parameters, moves, winner) in [
        ("1 2 L 1 2 alice", "max, max", "bazza"),
        ("1 2 L 0 1 alice", "max, max", "bazza"),
        ("1 2 L 0 1 bazza", "max", "bazza"),
        ("1 1 L 2 1 alice", "max, max, max", "alice"),
    ] {
        assert_eq!(verdict(&game(parameters, moves, winner)), "ok", "{parameters}");
        assert_eq!(verdict(&game(parameters, moves, "unfinished")), "step", "{parameters}");
    }
}

#[test]
fn an_honest_game_fails_under_other_rules() {
    let moves = "max in 0.23..0.23, max in 1.98..1.99";
    for (expected, rules) in [
        ("ok", "2 2 alice"),
        ("step", "2.1 2 alice"),
        ("step", "2 2.1 alice"),
        ("step", "2 1 alice"),
        ("inconsistent", "2 2 bazza"),
    ] {
        assert_eq!(verdict(&game(&format!("1 2 0.23 {rules}"), moves, "bazza")), expected);
    }
    assert_eq!(verdict(&replay::game(["1", "2", "0.23"], moves, "bazza")), "step");

    let moves = "0, max, 0, max, max in 1.67..1.68";
    for (expected, rules) in [
        ("ok", "1 1 alice"),
        ("step", "1.01 1 alice"),
        ("step", "1 1.01 alice"),
        ("step", "1 1 bazza"),
    ] {
        assert_eq!(verdict(&game(&format!("1 2 0.9 {rules}"), moves, "undecided")), expected);
    }
}

#[test]
fn the_rules_stand_together_and_only_in_the_second_format() {
    let honest = game("1 2 0.9 1 1 alice", "0", "unfinished");
    for key in ["alpha", "beta", "first"] {
        let mut file = honest.clone();
        file["query"][key] = Value::Null;
        assert!(read(&file.to_string()).is_err(), "{key}");
        file["query"].as_object_mut().unwrap().remove(key);
        assert_eq!(verdict(&file), "off schema", "{key}");
    }
    let mut file = honest;
    file["format"] = json!("ineko/1");
    assert!(matches!(read(&file.to_string()), Err(ReadError::Mislabelled { .. })));
}

/// The largest move is a fraction only for a side whose exponent is 1, so the other side plays
/// tenths.
#[test]
fn random_games_end_as_the_rules_say() {
    const SIDES: [&str; 2] = ["alice", "bazza"];
    let mut random = fastrand::Rng::with_seed(15);
    let mut won = 0;
    for _ in 0..80 {
        let exponents @ [p, q] = [[1, 2], [1, 1], [2, 1], [1, 3]][random.usize(..4)];
        let growths @ [alpha, beta] = [random.u32(..3), random.u32(..3)];
        let factors = [(random.u32(1..30), 10), ([1, 2, 5][random.usize(..3)], 1)];
        let factors = factors.map(Rational::from);
        let first = random.usize(..2);

        let mut spent = [Rational::new(), Rational::new()];
        let mut moves = Vec::new();
        let mut outcome = "unfinished";
        for turn in 1..=9_u32 {
            let side = (first + turn as usize + 1) % 2;
            let budget = factors[side].clone() * turn.pow(growths[side]) - &spent[side];
            if budget < 0 {
                outcome = SIDES[1 - side];
                won += 1;
            }
            if budget < 0 || turn == 9 {
                break;
            }
            let is_largest = exponents[side] == 1 && random.bool();
            let mut tenths = (0..=random.i32(0..30)).map(|tenths| Rational::from((tenths, 10)));
            let legal = tenths.rfind(|x| x.clone().pow(exponents[side]) <= budget).unwrap();
            let x = if is_largest { budget } else { legal };
            let played = if is_largest { "max".into() } else { x.to_string() };
            let below = Rational::from(&x * 1000).floor();
            moves.push(format!("{played} in {below}e-3..{}e-3", below.clone() + 1));
            for (sum, exponent) in spent.iter_mut().zip(exponents) {
                *sum += x.clone().pow(exponent);
            }
        }

        let [lambda, mu] = factors;
        let parameters = format!("{p} {q} {lambda} {alpha} {beta} {}", SIDES[first]);
        for claimed in ["unfinished", SIDES[(first + moves.len() + 1) % 2]] {
            let mut file = game(&parameters, &moves.join(", "), claimed);
            file["query"]["mu"] = json!(mu.to_string());
            assert_eq!(verdict(&file), if claimed == outcome { "ok" } else { "step" }, "{file}");
        }
    }
    assert!((20..70).contains(&won), "{won} games were won");
}
