//! Every part of a claim is an obligation: a change that makes one false is rejected.

use serde_json::{Value, from_value, json};

use super::{changed, places, samples};
use crate::checker::format::Entry;
use crate::checker::format::boundary::Boundary;
use crate::checker::language::{Conjunction, Decimal};
use crate::checker::tests::{read, verdict};
use crate::checker::{Effort, check};

const WORDS: [&[&str]; 5] = [
    &["alice", "bazza", "draw"],
    &["+", "0", "-"],
    &["s_minus", "s_plus", "start"],
    &["none", "all"],
    &["proved", "refuted"],
];

fn sample(kind: &str, number: usize) -> Value {
    samples().filter(|sample| sample["kind"] == kind).nth(number).unwrap()
}

/// A decimal just above (1) or below (−1) this one. Next to a last turn, that is the next turn.
fn beside(place: &str, text: &Value, way: i32) -> Value {
    let number: Decimal = text.as_str().unwrap().parse().unwrap();
    let places = if place.ends_with("ends_at") { 0 } else { 20 };
    let digits = number.digits()
        * rug::ops::Pow::pow(rug::Integer::from(10), (number.exponent() + places) as u32);
    json!(format!("{:#}", Decimal::from_parts(digits + way, -places)))
}

/// The changes to one value of a claim that make it false, or else leave it without a proof.
fn falsehoods(place: &str, value: &Value) -> Vec<(String, Value)> {
    if let (Some(lo), Some(hi)) = (value.get("lo"), value.get("hi")) {
        let (above, below) = (beside(place, hi, 1), beside(place, lo, -1));
        let moved = [&above, &below].map(|end| {
            (place.into(), changed(&changed(value, "/lo", end.clone()), "/hi", end.clone()))
        });
        return [(format!("{place}/lo"), above), (format!("{place}/hi"), below)]
            .into_iter()
            .chain(moved)
            .collect();
    }
    let is_number = place.contains("played") || place.ends_with("/lo") || place.ends_with("/hi");
    let words = WORDS.iter().filter(|words| !is_number && words.iter().any(|word| value == word));
    let others = words.flat_map(|words| *words).filter(|word| value != *word);
    others.map(|word| (place.into(), json!(word))).collect()
}

#[test]
fn the_samples_are_valid_and_need_all_their_evidence() {
    for sample in samples() {
        assert_eq!(verdict(&sample), "ok", "{sample}");
        for label in sample["evidence"].as_object().unwrap().keys() {
            let mut without = sample.clone();
            without["evidence"].as_object_mut().unwrap().remove(label);
            assert_eq!(verdict(&without), "no evidence", "{label} of {sample}");
        }
    }
}

#[test]
fn every_word_and_bracket_of_a_claim_is_checked() {
    for sample in samples() {
        for (place, value) in places(&sample["claim"]) {
            for (place, value) in falsehoods(&format!("/claim{place}"), value) {
                // A game has no outcome "draw".
                let Ok(Entry::Certificate(forged)) =
                    read(&changed(&sample, &place, value.clone()).to_string())
                else {
                    assert_eq!((&sample["kind"], &value), (&json!("game"), &json!("draw")));
                    continue;
                };
                let effort = Effort { max_bits: Some(128) };
                #[cfg(feature = "tool")]
                assert!(crate::fast::accept(forged.clone(), effort).is_err(), "{place} = {value}");
                assert!(check(forged, effort).is_err(), "{place} = {value} in {sample}");
            }
        }
    }
}

fn expect(sample: &Value, changes: &[(&str, &str, Value)]) {
    for (expected, place, value) in changes {
        assert_eq!(verdict(&changed(sample, place, value.clone())), *expected, "{place} = {value}");
    }
}

#[test]
fn a_point_is_about_its_query() {
    expect(
        &sample("point", 0),
        &[
            ("false", "/query/p", json!("3.0001")),
            ("false", "/query/q", json!("2.0001")),
            ("false", "/query/lambda", json!("1.2001")),
            ("false", "/query/mu", json!("1.0001")),
            ("ok", "/claim/optimal/ends_at", json!("undecided")),
            ("ok", "/claim/optimal/ends_at", json!({"lo": "11", "hi": "15"})),
            ("inconsistent", "/claim/optimal/ends_at", json!(null)),
            ("inconsistent", "/claim/optimal/outcome", json!("undecided")),
            ("inconsistent", "/claim/greedy/ends_at", json!("undecided")),
            ("no evidence", "/claim/fixed_points", json!("none")),
            ("no evidence", "/claim/fixed_points", json!("all")),
            ("ok", "/claim/limit", json!(null)),
            ("step", "/evidence/greedy", json!({"cite": {"theorem": "bazza_wins"}})),
            ("step", "/evidence/optimal.end", json!({"iterate": {"cuts": []}})),
            ("unproved", "/evidence/optimal", json!("compare")),
        ],
    );
}

#[test]
fn a_scaled_game_may_not_use_phi() {
    expect(&sample("point", 1), &[("off schema", "/query/lambda", json!("1.01*phi(1)"))]);
    expect(&sample("point", 0), &[("ok", "/query/lambda", json!("0.6*phi(1)"))]);
}

/// Doubles play the greedy game, and must not take its last turn for another.
#[test]
fn the_greedy_end_proves_no_other() {
    let greedy_end = sample("point", 1)["claim"]["greedy"]["ends_at"].clone();
    let point = changed(&sample("point", 1), "/claim/optimal/ends_at", greedy_end);
    expect(&point, &[("step", "/evidence/optimal.end", json!({"iterate": {"cuts": []}}))]);
}

#[test]
fn an_orbit_is_about_its_query() {
    expect(
        &sample("orbit", 0),
        &[
            ("false", "/query/start", json!("lambda/2")),
            ("false", "/query/start", json!("-1")),
            ("off schema", "/query/start", json!("0.9*phi(1)")),
            ("off schema", "/query/start", json!("x")),
            ("off schema", "/claim/limit", json!(null)),
            ("inconsistent", "/claim/ends_at", json!({"lo": "1", "hi": "9"})),
        ],
    );
}

#[test]
fn an_audit_answers_its_own_claims() {
    expect(
        &sample("audit", 0),
        &[
            ("unproved", "/query/claims/0/statement", json!("x^2 > 0")),
            ("false", "/claim/claims/1/counterexample/x", json!("1")),
            ("limit", "/query/claims/2/statement", json!("9^9^9^9 > 1")),
            ("inconsistent", "/claim/claims/0/name", json!("b")),
            ("inconsistent", "/claim/claims/0/counterexample", json!({})),
            ("inconsistent", "/claim/claims/2/counterexample", json!({})),
            ("no evidence", "/claim/claims/2/verdict", json!("proved")),
            ("inconsistent", "/claim/claims", json!([{"name": "a", "verdict": "proved"}])),
        ],
    );
}

#[test]
fn a_boundary_covers_its_whole_line() {
    let threshold = |x: &str| json!({"lo": "-9", "hi": "9", "exact": x});
    expect(
        &sample("boundary", 0),
        &[
            ("false", "/query/mu", json!("2.0001")),
            ("off schema", "/query/lambda", json!("1")),
            ("off schema", "/query/q", json!(null)),
            ("off schema", "/query/solve_for", json!("p")),
            ("off schema", "/claim/optimal/threshold/exact", json!("4*L")),
            ("unproved", "/claim/optimal/threshold/exact", json!("8 + 1e-99")),
            ("false", "/claim/optimal/threshold", threshold("0")),
            ("false", "/claim/greedy/upper", threshold("4")),
            ("inconsistent", "/claim/optimal/threshold", json!(null)),
            ("inconsistent", "/claim/optimal/regimes", json!(["bazza"])),
            ("inconsistent", "/claim/optimal/regimes", json!(["bazza", "draw", "alice", "alice"])),
            (
                "inconsistent",
                "/claim/optimal/regimes",
                json!(["bazza", "draw", "alice", "draw", "alice"]),
            ),
            ("inconsistent", "/claim/optimal/regimes/1", json!("undecided")),
            ("inconsistent", "/claim/greedy/second_lower", threshold("9")),
            ("inconsistent", "/claim/greedy/second_upper", threshold("9")),
        ],
    );
    expect(&sample("boundary", 1), &[("false", "/claim/greedy/upper", threshold("2"))]);
    expect(
        &sample("boundary", 2),
        &[
            ("unproved", "/query/lambda", json!("0.6")),
            ("false", "/query/lambda", json!("0")),
            ("off schema", "/query/lambda", json!("L/2")),
        ],
    );
}

/// A regime that is too narrow would leave part of the line unproved, and no evidence could show
/// that.
#[test]
fn the_regimes_of_a_boundary_meet() {
    let cut = |at| json!({"lo": at, "hi": at, "exact": at});
    let regimes = ["bazza", "draw", "draw", "draw", "alice"];
    let greedy = json!({"lower": cut("5"), "upper": cut("7"), "regimes": regimes});
    let boundary = Boundary::new(
        from_value(json!({"solve_for": "q", "p": "1", "lambda": "3", "mu": "2"})).unwrap(),
        from_value(json!({"optimal": "undecided", "greedy": greedy})).unwrap(),
    );
    let groups = boundary.groups().unwrap();
    let regime = |number: usize| {
        let label = format!("greedy.{number}");
        let mut obligations = groups.iter().flat_map(|group| &group.obligations);
        let found = obligations.find(|found| found.label.as_deref() == Some(&label)).unwrap();
        let hypotheses = Conjunction(found.statement.hypotheses.clone());
        hypotheses.to_string().replace(" and lambda = 3/2^r", ".")
    };
    assert_eq!(
        [1, 2, 3, 4, 5].map(regime),
        ["q < 5.", "q = 5.", "q > 5 and q < 7.", "q = 7.", "q > 7."]
    );
}

#[test]
fn a_map_tiles_its_window() {
    let map = sample("map", 0);
    let boxes = |numbers: &[usize]| {
        numbers.iter().map(|&i| map["claim"]["optimal"]["boxes"][i].clone()).collect()
    };
    let with = |extra: &[(&str, &str)]| {
        let side = |(lo, hi): &(&str, &str)| {
            changed(&map["claim"]["optimal"]["boxes"][0], "/p", json!({"lo": lo, "hi": hi}))
        };
        extra
            .iter()
            .map(side)
            .chain(map["claim"]["optimal"]["boxes"].as_array().unwrap()[1..].to_vec())
            .collect()
    };
    expect(
        &map,
        &[
            ("false", "/query/p/from", json!("0.9999")),
            ("false", "/query/lambda/to", json!("4.5001")),
            ("false", "/query/p/from", json!("1.5")),
            ("false", "/query/q", json!("2.0001")),
            ("unproved", "/query/mu", json!("4.5")),
            ("off schema", "/query/p", json!("1")),
            ("off schema", "/query/q", json!({"from": "2", "to": "3"})),
            ("off schema", "/query/p/to", json!("q")),
            ("off schema", "/claim/optimal/undecided_fraction", json!("1e300")),
            ("off schema", "/claim/optimal/undecided_fraction", json!("-1e300")),
            ("off schema", "/claim/optimal/undecided_fraction", json!("1e-301")),
            ("inconsistent", "/claim/optimal/undecided_fraction", json!("0.2499999")),
            ("inconsistent", "/claim/greedy/undecided_fraction", json!("0.3749999")),
            ("unproved", "/claim/optimal/boxes/1/outcome", json!("alice")),
            ("ok", "/claim/optimal/boxes", boxes(&[3, 2, 1, 0])),
            ("inconsistent", "/claim/optimal/boxes", boxes(&[0, 1, 3])),
            ("inconsistent", "/claim/optimal/boxes", boxes(&[0, 1, 1, 3])),
            ("inconsistent", "/claim/optimal/boxes", boxes(&[0, 0, 1, 2, 3])),
            ("ok", "/claim/optimal/boxes", with(&[("1", "1.1"), ("1.1", "1.5")])),
            ("inconsistent", "/claim/optimal/boxes", with(&[("1", "1.5"), ("1.1", "1.1")])),
            (
                "inconsistent",
                "/claim/optimal/boxes",
                with(&[("1", "1.2"), ("1.2", "1.1"), ("1.1", "1.5")]),
            ),
        ],
    );
}

#[test]
fn a_game_is_the_one_that_its_query_asks_for() {
    let game = sample("game", 0);
    expect(
        &game,
        &[
            ("step", "/query/lambda", json!("1.8001")),
            ("ok", "/query/turns", json!("5")),
            ("inconsistent", "/query/turns", json!("4")),
            ("off schema", "/query/turns", json!("5.5")),
            ("inconsistent", "/query/moves/0", json!("0.1")),
            ("off schema", "/query/moves/0", json!("x")),
            ("inconsistent", "/query/moves", json!(["0", "max", "0", "max", "max", "0"])),
            ("inconsistent", "/query/alice", json!("greedy")),
            ("inconsistent", "/query/alice", json!("zero")),
            ("inconsistent", "/query/bazza", json!(null)),
            ("ok", "/claim/played/2", json!("lambda - 1.8")),
            ("step", "/claim/played/2", json!("0.1")),
            ("off schema", "/claim/played/2", json!("0*phi(1)")),
            ("inconsistent", "/claim/moves", json!([])),
            ("unproved", "/evidence/game", json!("compare")),
        ],
    );
    let mut short = changed(
        &changed(&game, "/claim/outcome", json!("unfinished")),
        "/claim/ends_at",
        json!(null),
    );
    for key in ["played", "moves"] {
        short["claim"][key].as_array_mut().unwrap().truncate(3);
    }
    expect(
        &short,
        &[
            ("inconsistent", "/query/turns", json!("4")),
            ("ok", "/query/turns", json!("3")),
            ("ok", "/query/bazza", json!("human")),
            ("inconsistent", "/query/alice", json!("human")),
            ("ok", "/claim/outcome", json!("undecided")),
        ],
    );
    expect(
        &changed(&short, "/query/turns", json!("3")),
        &[
            ("ok", "/query/alice", json!("zero")),
            ("ok", "/query/moves", json!(["0", "max", "0", "max"])),
        ],
    );
}

/// To a reader `phi` would be that of the game with this μ.
#[test]
fn lambda_has_no_phi_unless_mu_is_one() {
    // These have λ = 1.8 and μ = 4, and φ(1) is 2.
    for kind in ["orbit", "game"] {
        let honest = samples().find(|file| file["kind"] == kind && file["query"]["mu"] == "4");
        let forged = changed(&honest.unwrap(), "/query/lambda", json!("0.9*phi(1)"));
        assert_eq!(verdict(&forged), "off schema", "{kind}");
    }
}

#[test]
fn a_game_with_one_rule_is_not_taken_for_the_original() {
    for (rule, value) in [("alpha", "2"), ("beta", "2"), ("first", "bazza")] {
        let forged = changed(&sample("game", 0), &format!("/query/{rule}"), json!(value));
        assert_eq!(verdict(&forged), "off schema", "{rule}");
    }
}
