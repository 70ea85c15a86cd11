//! Each thing that came with `ineko/2` needs that label, wherever it stands.

use serde_json::{Value, json};

use crate::checker::format::ReadError;
use crate::checker::tests::{certificate, proved, read, relabelled};

fn is_new(certificate: &Value) -> bool {
    match read(&certificate.to_string()) {
        Ok(_) => false,
        Err(ReadError::Mislabelled { .. }) => true,
        Err(error) => panic!("{error} in {certificate}"),
    }
}

#[test]
fn in_a_statement_or_a_counterexample() {
    for statement in ["not(x < 1)", "s_minus(x) > 0", "mu > 0", "game.beta > 0"] {
        assert!(is_new(&proved(statement, json!("compare"))), "{statement}");
    }
    for (name, expected) in [("x", false), ("alice.budget", true)] {
        let mut refuted = proved("s_minus > sqrt(x)", json!("compare"));
        refuted["claim"] = json!({"verdict": "refuted", "counterexample": {name: "1"}});
        assert_eq!(is_new(&refuted), expected, "{name}");
    }
}

/// In each of these, `@` stands for a name, an atom's side or a whole expression.
#[test]
fn in_any_part_of_a_proof() {
    for proof in [
        r#"{"cite": {"theorem": "alice_wins", "with": {"@": "1"}}}"#,
        r#"{"cite": {"theorem": "alice_wins", "with": {"x": "@"}}}"#,
        r#"{"have": {"lemmas": [{"that": "0 < @", "by": "compare"}], "then": "compare"}}"#,
        r#"{"have": {"lemmas": [], "then": {"absurd": "@ < 0"}}}"#,
        r#"{"cases": {"left": "@", "right": "0", "less": "compare", "equal": "compare", "greater": "compare"}}"#,
        r#"{"cases": {"left": "0", "right": "@", "less": "compare", "equal": "compare", "greater": "compare"}}"#,
        r#"{"split": {"term": "@", "at": [], "parts": ["compare"]}}"#,
        r#"{"combine": [{"fact": "0 < @", "times": "1"}]}"#,
        r#"{"combine": [{"fact": "0 < 1", "times": "@"}]}"#,
        r#"{"monotone": {"anchor": "0 < @", "derivative": "1", "slope": "compare", "start": "compare"}}"#,
        r#"{"monotone": {"anchor": "0 < x", "derivative": "@", "slope": "compare", "start": "compare"}}"#,
        r#"{"mean_value": {"@": "1"}}"#,
    ] {
        for (name, expected) in [("y", false), ("mu", true), ("general.room1", true)] {
            let proof = proof.replace('@', name);
            assert_eq!(is_new(&proved("0 < 1", proof.parse().unwrap())), expected, "{proof}");
        }
    }
    for proof in [
        json!({"cite": {"theorem": "claim.1"}}),
        json!({"cite": {"theorem": "linear_draw"}}),
        json!({"cite": {"theorem": "alice_wins", "with": {"q": "1"}}}),
        json!({"absurd": "general.greedy = draw"}),
        json!({"substitute": "0 < 1"}),
        json!({"trap": "3"}),
    ] {
        assert!(is_new(&proved("0 < 1", proof.clone())), "{proof}");
    }
}

#[test]
fn in_the_counterexample_of_an_audit() {
    let query = json!({"title": "", "claims": [{"name": "a", "statement": "x < 0"}]});
    for (name, expected) in [("x", false), ("mu", true)] {
        let finding = json!({"name": "a", "verdict": "refuted", "counterexample": {name: "1"}});
        let audit = certificate("audit", query.clone(), json!({"claims": [finding]}), json!({}));
        assert_eq!(is_new(&audit), expected, "{name}");
    }
}

#[test]
fn in_a_name() {
    let mut named = proved("0 < 1", json!("compare"));
    named["name"] = json!("Lemma 1");
    assert!(is_new(&named));
}

#[test]
fn a_command_stands_only_beside_a_name() {
    let mut file = relabelled(proved("0 < 1", json!("compare")));
    file["made_by"] = json!({"arguments": ["prove", "0 < 1"]});
    assert!(matches!(read(&file.to_string()), Err(ReadError::Shape(_))));
    file["name"] = json!("Lemma 1");
    assert!(read(&file.to_string()).is_ok());
}
