//! The step `replay`, against the game's own rules in exact fractions.

use rug::Rational;
use rug::ops::Pow;
use serde_json::{Value, json};

use super::{certificate, verdict};

/// A game that the query plays in full, with brackets that say nothing unless they are given.
pub(super) fn game([p, q, lambda]: [&str; 3], moves: &str, outcome: &str) -> Value {
    let (mut played, mut brackets) = (Vec::new(), Vec::new());
    for text in moves.split(", ").filter(|text| !text.is_empty()) {
        let (x, bounds) = text.split_once(" in ").unwrap_or((text, "-9..99"));
        let (lo, hi) = bounds.split_once("..").unwrap();
        played.push(x);
        brackets.push(json!({"lo": lo, "hi": hi}));
    }
    let turn = (played.len() + 1).to_string();
    let ends_at = matches!(outcome, "alice" | "bazza").then(|| json!({"lo": turn, "hi": turn}));
    let query =
        json!({"p": p, "q": q, "lambda": lambda, "mu": "1", "moves": played, "turns": "1000"});
    let claim =
        json!({"outcome": outcome, "ends_at": ends_at, "played": played, "moves": brackets});
    certificate("game", query, claim, json!({"game": "replay"}))
}

#[test]
fn named_games() {
    let (imo, edge, level) = (["1", "2", "0.9"], ["1", "2", "L"], ["2", "2", "0.8"]);
    for (expected, parameters, moves, outcome) in [
        ("ok", imo, "", "unfinished"),
        ("step", imo, "", "bazza"),
        ("ok", imo, "0, max, 0, max, max in 1.67..1.68", "alice"),
        ("step", imo, "0, max, 0, max, max", "unfinished"),
        ("ok", imo, "0, max, 0, max, max", "undecided"),
        ("step", imo, "0, max, 0, max, max, 0", "undecided"),
        ("step", imo, "0, max, 0, max, max, max", "undecided"),
        ("step", imo, "0, max, 0, max, 1", "alice"),
        ("ok", imo, "0.9 in 0.9..0.9, sqrt(1.19)", "unfinished"),
        ("step", imo, "0.9 + 1e-999", "unfinished"),
        ("step", imo, "0.9, sqrt(1.19 + 1e-99)", "unfinished"),
        ("step", imo, "0, -1", "unfinished"),
        ("step", imo, "sqrt(2)^2 - 2 - 1e-999", "unfinished"),
        ("step", imo, "1/0", "unfinished"),
        ("step", imo, "max in 0..0.89", "unfinished"),
        ("step", imo, "max in 0.91..1", "unfinished"),
        ("step", imo, "0.9 - 1e-999 in 0.9..1", "unfinished"),
        ("step", imo, "0.8 + 1e-999 in 0..0.8", "unfinished"),
        ("open", imo, "0.9 + exp(-9999)", "unfinished"),
        ("open", ["1", "2", "sqrt(2) + exp(-9999)"], "max", "unfinished"),
        ("open", ["1", "2", "sqrt(2) - exp(-9999)"], "max", "alice"),
        ("ok", ["1", "2", "sqrt(2)"], "max, max in 0..0", "unfinished"),
        ("ok", edge, &vec!["max"; 40].join(", "), "unfinished"),
        ("ok", edge, "0, 0, max", "alice"),
        ("ok", edge, "0, 0, 0, max", "unfinished"),
        ("ok", edge, "max, 0, max, 0, max, 0, 0, 0, max", "alice"),
        ("ok", ["2", "1", "L"], "max, 0, max, max", "unfinished"),
        ("ok", ["2", "1", "L"], "0, 0, 0, max", "bazza"),
        ("ok", level, "max, max, max, max, max in 0..0, max", "bazza"),
        ("step", level, "max, max, max, max", "bazza"),
    ] {
        assert_eq!(
            verdict(&game(parameters, moves, outcome)),
            expected,
            "{parameters:?}: {moves}: {outcome}"
        );
    }
}

/// The largest move is a fraction only for a side whose exponent is 1, so the other side plays
/// tenths.
#[test]
fn random_games_end_as_the_rules_say() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..40 {
        let (p, q, lambda) = [(1, 2, 9), (1, 1, 12), (1, 1, 8), (2, 1, 20), (2, 1, 15), (1, 3, 7)]
            [random.usize(..6)];
        let (exponents, incomes) = ([q, p], [Rational::from(1), Rational::from((lambda, 10))]);
        let (mut spent, mut moves) = ([Rational::new(), Rational::new()], Vec::new());
        let mut outcome = "unfinished";
        for turn in 1..10_usize {
            let budget = incomes[turn % 2].clone() * turn as u32 - &spent[turn % 2];
            if budget < 0 {
                outcome = ["alice", "bazza"][turn % 2];
            }
            if budget < 0 || turn == 9 {
                break;
            }
            let legal =
                |tenths: &i32| Rational::from((*tenths, 10)).pow(exponents[turn % 2]) <= budget;
            let tenths = (0..=random.i32(0..30)).rfind(legal).unwrap();
            let largest = exponents[turn % 2] == 1 && random.bool();
            let x = if largest { budget } else { Rational::from((tenths, 10)) };
            let below = Rational::from(&x * 1000).floor();
            moves.push(format!(
                "{} in {below}e-3..{}e-3",
                if largest { "max".into() } else { x.to_string() },
                below.clone() + 1
            ));
            spent
                .iter_mut()
                .zip(exponents)
                .for_each(|(sum, exponent)| *sum += x.clone().pow(exponent));
        }
        let (p, q, lambda, text) =
            (p.to_string(), q.to_string(), format!("{lambda}/10"), moves.join(", "));
        for claimed in ["unfinished", ["bazza", "alice"][moves.len() % 2]] {
            let expected = if claimed == outcome { "ok" } else { "step" };
            assert_eq!(
                verdict(&game([&p, &q, &lambda], &text, claimed)),
                expected,
                "{p}, {q}, {lambda}: {text}"
            );
        }
    }
}
