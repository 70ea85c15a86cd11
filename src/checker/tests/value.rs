//! The kind `value`: its expression stands for one number, and that number is in the bracket.

use serde_json::{Value, json};

use super::{read, verdict};
use crate::checker::format::ReadError;

fn value(query: Value, [lo, hi]: [&str; 2], exact: Option<&str>) -> Value {
    json!({"format": "ineko/2", "kind": "value", "query": query,
           "claim": {"value": {"lo": lo, "hi": hi}, "exact": exact},
           "evidence": {"value": "compare", "exact": "compare"}})
}

#[test]
fn the_bracket_and_the_fraction_must_be_right() {
    let query = json!({"expression": "-L^2/3", "p": "3", "q": "2"});
    for (expected, bracket, exact) in [
        ("ok", ["-0.67", "-0.66"], None),
        ("ok", ["-0.67", "-0.66"], Some("-2/3")),
        ("false", ["-0.66", "-0.65"], None),
        ("false", ["-0.68", "-0.67"], Some("-2/3")),
        ("false", ["-0.66", "-0.67"], None),
        ("false", ["-0.67", "-0.66"], Some("-0.667")),
        ("false", ["-0.67", "-0.66"], Some("-2/0")),
        ("off schema", ["-0.67", "-0.66"], Some("-L^2/3")),
        ("off schema", ["-0.67", "-0.66"], Some("-sqrt(4)/3")),
    ] {
        assert_eq!(
            verdict(&value(query.clone(), bracket, exact)),
            expected,
            "{bracket:?} {exact:?}"
        );
    }
}

#[test]
fn the_expression_must_stand_for_one_number() {
    let game = |expression| json!({"expression": expression, "p": "3", "q": "2", "lambda": "1"});
    for (expected, query) in [
        ("ok", game("0*lambda")),
        ("ok", json!({"expression": "0*mu*lambda", "lambda": "3", "mu": "2"})),
        ("ok", json!({"expression": "0*phi(1)", "p": "3", "q": "2", "mu": "1"})),
        ("false", game("0/(p - 3)")),
        ("false", json!({"expression": "0", "p": "-1"})),
        ("false", json!({"expression": "0", "mu": "0"})),
        ("unproved", json!({"expression": "0*s_plus(1)", "p": "3", "q": "2"})),
        ("off schema", game("0*x")),
        ("off schema", game("0*lo")),
        ("off schema", game("0*mu")),
        ("off schema", game("0*alice.budget")),
        ("off schema", game("0*orbit.start")),
        ("off schema", game("0*orbit.end")),
        ("off schema", json!({"expression": "0*L", "p": "3"})),
        ("off schema", json!({"expression": "0*s_plus", "p": "3", "q": "2"})),
        ("off schema", json!({"expression": "0", "lambda": "L"})),
        ("off schema", json!({"expression": "0", "p": "3", "mu": "p"})),
        ("off schema", json!({"expression": "0*phi(1)", "p": "3", "q": "2", "mu": "2"})),
        (
            "off schema",
            json!({"expression": "0", "p": "3", "q": "2", "lambda": "phi(1)", "mu": "2"}),
        ),
        ("limit", game("0*9^9^9^9")),
    ] {
        assert_eq!(verdict(&value(query.clone(), ["0", "0"], None)), expected, "{query}");
    }
}

/// At λ = μ^r the fixed point is μ^(1/q), and not the 1 of the scaled game.
#[test]
fn a_fixed_point_is_in_the_scale_of_mu() {
    let query = json!({"expression": "s_plus", "p": "4", "q": "2", "lambda": "81", "mu": "9"});
    let lemma = json!({"that": "s_plus = 1", "by": {"cite": {"theorem": "double_root"}}});
    for (expected, number) in [("ok", "3"), ("false", "1")] {
        let mut certificate = value(query.clone(), [number; 2], Some(number));
        certificate["evidence"]["exact"] = json!({"have": {"lemmas": [lemma], "then": "compare"}});
        assert_eq!(verdict(&certificate), expected);
    }
}

#[test]
fn it_came_with_the_second_format() {
    let mut certificate = value(json!({"expression": "1"}), ["1", "1"], None);
    certificate["format"] = json!("ineko/1");
    assert!(matches!(read(&certificate.to_string()), Err(ReadError::Mislabelled { .. })));
}

#[test]
fn a_quantity_of_the_general_game_needs_its_rules() {
    let query = json!({"expression": "general.room1", "p": "1", "q": "2", "lambda": "1"});
    assert_eq!(verdict(&value(query, ["0", "9"], None)), "off schema");
}
