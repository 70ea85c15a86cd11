//! Honest evidence, moved onto a game that it is not about. Both checkers must find it invalid.

use serde_json::{Value, json};

use crate::agreement::second_format::{case, labelled};
use crate::agreement::{expect, honest};

const SQUARES: [&str; 4] = ["--alpha", "2", "--beta", "2"];

/// At (p, q) = (1, 2) with both exponents 2, the optimal threshold is 2/9 and the greedy one 0.248….
/// After each of these changes both are at least 1/4, and a last turn of Bazza's is another one.
const CHANGES: [(&str, &str); 3] = [("alpha", "1"), ("beta", "3"), ("first", "bazza")];

fn certificate(command: &str, flags: &[&str]) -> Value {
    let arguments: Vec<_> = command.split(' ').chain(flags.iter().copied()).collect();
    honest(&arguments).text.parse().unwrap()
}

/// Gives a fixed parameter of a map its bracket, in the window and in each box.
fn set_brackets(map: &mut Value, key: &str, bracket: Option<Value>) {
    let set = |sides: &mut Value| {
        let sides = sides.as_object_mut().unwrap();
        match &bracket {
            Some(bracket) => sides.insert(key.into(), bracket.clone()),
            None => sides.remove(key),
        };
    };
    set(&mut map["claim"]["window"]);
    for play in ["optimal", "greedy"] {
        map["claim"][play]["boxes"].as_array_mut().unwrap().iter_mut().for_each(set);
    }
}

/// The certificate with one rule changed in its query, and still well formed.
fn moved(mut certificate: Value, key: &str, value: &str) -> Value {
    certificate["query"][key] = value.into();
    if certificate["kind"] == "map" && key != "first" {
        set_brackets(&mut certificate, key, Some(json!({"lo": value, "hi": value})));
    }
    certificate
}

/// The certificate once for each way of playing that it has, with the other one left undecided.
fn each_play_alone(certificate: &Value) -> Vec<Value> {
    let without = |play: &str| {
        let mut alone = certificate.clone();
        let claim = &mut alone["claim"];
        claim[play] = match certificate["kind"].as_str().unwrap() {
            "point" => json!({"outcome": "undecided", "ends_at": null}),
            "boundary" => json!("undecided"),
            _ => {
                let mut whole = claim["window"].clone();
                whole["outcome"] = "undecided".into();
                json!({"undecided_fraction": "1", "boxes": [whole]})
            }
        };
        alone
    };
    match certificate["claim"].get("optimal") {
        Some(_) => vec![without("optimal"), without("greedy")],
        None => vec![certificate.clone()],
    }
}

#[test]
fn onto_other_rules() {
    let mut cases = Vec::new();
    for command in [
        "certify 1 2 0.249",
        "orbit 1 2 0.249",
        "boundary 1 2",
        "map --p 1 --q 2..2.001 --lambda 0.249..0.2499 --depth 2",
        "play 1 2 0.249 --moves max,max,max --turns 3",
    ] {
        for alone in each_play_alone(&certificate(command, &SQUARES)) {
            cases.push(case(0, command, &alone));
            for (key, value) in CHANGES {
                let origin = format!("{command}, at {key} = {value}");
                cases.push(case(1, &origin, &moved(alone.clone(), key, value)));
            }
        }
    }
    expect(cases);
}

/// Alice wins optimal play for lambda >= 2/9.
const GAME: &str = "p = 1, q = 2, game.alpha = 2, game.beta = 2, game.first = alice";

#[test]
fn onto_claims_with_other_rules() {
    let won = format!("{GAME}, lambda >= 0.23 => optimal = alice");
    let not_lost = format!("{GAME}, lambda = 0.23 => optimal = bazza");
    let where_won = format!("{GAME} => optimal = alice");
    let mut cases = Vec::new();
    for arguments in [
        &["prove", &won][..],
        &["prove", &not_lost],
        &["solve", &where_won, "--for", "lambda=0.23..0.24"],
    ] {
        let honest: Value = honest(arguments).text.parse().unwrap();
        assert_ne!(honest["evidence"], json!({}), "{arguments:?} is undecided");
        cases.push(case(0, arguments[1], &honest));
        for (key, value) in CHANGES {
            // The rule changes wherever it is written: in the statement, the values and the evidence.
            let mut text = honest.to_string();
            let name = format!("game.{key}");
            let spellings: &[&str] = if key == "first" { &["alice", "1"] } else { &["2"] };
            for old in spellings {
                text = text
                    .replace(&format!("{name} = {old}"), &format!("{name} = {value}"))
                    .replace(&format!(r#""{name}":"{old}""#), &format!(r#""{name}":"{value}""#));
            }
            let origin = format!("{}, at {key} = {value}", arguments[1]);
            cases.push(case(1, &origin, &text.parse().unwrap()));
        }
    }
    expect(cases);
}

/// The same claim about the general game with the original budgets, and Alice first.
fn as_general(original: &Value) -> Value {
    let mut certificate = labelled("ineko/2", original.clone());
    for (key, value) in [("alpha", "1"), ("beta", "1"), ("first", "alice")] {
        certificate = moved(certificate, key, value);
    }
    let claim = certificate["claim"].as_object_mut().unwrap();
    for key in ["fixed_points", "signs", "p_minus_q", "limit", "limit_bracket"] {
        claim.remove(key);
    }
    if claim.remove("steps").is_some() {
        claim.insert("rooms".into(), json!([]));
        certificate["query"].as_object_mut().unwrap().remove("start");
        certificate["evidence"]["greedy"] = original["evidence"]["fate"].clone();
    }
    certificate
}

/// The same claim about the original game.
fn as_original(general: &Value) -> Value {
    let mut certificate = general.clone();
    for key in ["alpha", "beta", "first"] {
        certificate["query"].as_object_mut().unwrap().remove(key);
    }
    match general["kind"].as_str().unwrap() {
        "point" => {
            certificate["claim"]["fixed_points"] = "undecided".into();
            certificate["claim"]["signs"] = json!({"ends": "?", "middle": "?"});
        }
        "orbit" => {
            let claim = &general["claim"];
            certificate["query"]["start"] = "lambda^(1/p)".into();
            certificate["claim"] =
                json!({"outcome": claim["outcome"], "ends_at": claim["ends_at"], "steps": []});
            certificate["evidence"]["fate"] = general["evidence"]["greedy"].clone();
        }
        "map" => {
            set_brackets(&mut certificate, "alpha", None);
            set_brackets(&mut certificate, "beta", None);
            for play in ["optimal", "greedy"] {
                for each in certificate["claim"][play]["boxes"].as_array_mut().unwrap() {
                    each.as_object_mut().unwrap().remove("by");
                }
            }
        }
        _ => {}
    }
    certificate
}

/// Each claim here is true of both games, whoever starts. Only its evidence is for the other game.
#[test]
fn between_the_original_game_and_a_general_one() {
    let mut cases = Vec::new();
    for command in [
        "certify 1 1 1",
        "orbit 1 2 0.9",
        "boundary 1 2",
        "map --p 1 --q 2..3 --lambda 2..3 --depth 2",
    ] {
        for alone in each_play_alone(&certificate(command, &[])) {
            cases.push(case(0, command, &alone));
            cases.push(case(1, &format!("{command}, made general"), &as_general(&alone)));
        }
        for alone in each_play_alone(&certificate(command, &["--first", "bazza"])) {
            cases.push(case(0, command, &alone));
            cases.push(case(1, &format!("{command}, made original"), &as_original(&alone)));
        }
    }
    let [original, general] = ["", "game.first = bazza, "].map(|rule| {
        let claim = format!("{rule}lambda > L => optimal = alice");
        honest(&["prove", &claim]).text.parse::<Value>().unwrap()
    });
    for (asked, other) in [(&original, &general), (&general, &original)] {
        let mut mixed = labelled("ineko/2", asked.clone());
        mixed["evidence"] = other["evidence"].clone();
        cases.extend([case(0, "a claim", asked), case(1, "the other game's proof", &mixed)]);
    }
    // A replay is the same for both games, so it has to find these moves wrong.
    let play = "play 1 2 L --moves max,max,max --turns 3";
    let grown = moved(as_general(&certificate(play, &[])), "beta", "2");
    cases.push(case(1, "an original game, with a larger cap", &grown));
    cases.push(case(
        1,
        "a general game, made original",
        &as_original(&certificate(play, &SQUARES)),
    ));
    expect(cases);
}
