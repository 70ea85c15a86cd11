use serde_json::{Value, json};

use super::{THRESHOLDS, solve};
use crate::checker::format::{Documents, Entry};
use crate::checker::{Effort, check};

/// One of each shape: a band, no band, one edge, two, the same edge twice, a touch, and no
/// threshold at all.
const LINES: [&str; 10] = [
    "3 2 _ 1",
    "1 2 _ 3",
    "2 2 _ 1",
    "_ 2 1.2 1",
    "3 _ 3 2",
    "_ 2 2 2",
    "_ 2 0.6 0.75",
    "3 _ 0.9 0.75",
    "_ 2 0.75 0.75",
    "_ 2 0.4 1",
];

fn is_valid(certificate: &Value) -> bool {
    let text = certificate.to_string();
    let document = Documents::new(text.as_bytes()).unwrap().next_document().unwrap().unwrap();
    let Ok(Entry::Certificate(certificate)) = document.read() else { return false };
    check(certificate, Effort { max_bits: Some(512) }).is_ok()
}

#[track_caller]
fn refuse(certificate: &Value, path: &str, value: Value) {
    let mut forged = certificate.clone();
    let (parent, key) = path.rsplit_once('/').unwrap();
    match forged.pointer_mut(parent).unwrap() {
        Value::Array(list) => list[key.parse::<usize>().unwrap()] = value.clone(),
        object => object[key] = value.clone(),
    }
    assert!(
        forged == *certificate || !is_valid(&forged),
        "{}: {path} = {value}",
        certificate["query"]
    );
}

#[test]
fn a_changed_threshold_is_refused() {
    for certificate in LINES.map(solve) {
        assert!(is_valid(&certificate));
        for path in THRESHOLDS {
            refuse(&certificate, path, json!({"lo": "7", "hi": "7", "exact": "7"}));
            let Some(threshold) = certificate.pointer(path).filter(|found| !found.is_null()) else {
                continue;
            };
            let [lo, hi, exact] = ["lo", "hi", "exact"].map(|key| threshold[key].as_str().unwrap());
            refuse(&certificate, path, Value::Null);
            refuse(&certificate, &format!("{path}/lo"), json!(if lo == hi { "99" } else { hi }));
            refuse(&certificate, &format!("{path}/hi"), json!(if lo == hi { "0.01" } else { lo }));
            // Still inside the bracket, so only the regimes can tell.
            refuse(
                &certificate,
                path,
                json!({"lo": "0", "hi": "99", "exact": format!("{exact} + 1e-40")}),
            );
            refuse(&certificate, &format!("{path}/exact"), json!("L"));
        }
    }
}

#[test]
fn a_changed_regime_is_refused() {
    for certificate in LINES.map(solve) {
        for path in ["/claim/optimal/regimes", "/claim/greedy/regimes"] {
            let regimes = certificate.pointer(path).unwrap().as_array().unwrap();
            for index in 0..regimes.len() {
                for outcome in ["alice", "bazza", "draw", "undecided"] {
                    refuse(&certificate, &format!("{path}/{index}"), json!(outcome));
                }
                refuse(&certificate, path, json!(regimes[..index]));
            }
        }
    }
}

#[test]
fn an_edge_cannot_be_hidden_together_with_its_regimes() {
    let certificate = solve("_ 2 0.6 0.75");
    let lower = &certificate["claim"]["greedy"]["lower"];
    refuse(
        &certificate,
        "/claim/greedy",
        json!({"lower": lower, "upper": null, "regimes": ["draw", "draw", "bazza"]}),
    );
    refuse(
        &certificate,
        "/claim/greedy",
        json!({"lower": null, "upper": null, "regimes": ["draw"]}),
    );
    refuse(&certificate, "/claim/optimal", json!({"threshold": null, "regimes": ["alice"]}));
}

#[test]
fn a_changed_query_is_refused() {
    for certificate in ["3 2 _ 1", "1 2 _ 3", "_ 2 1.2 1", "3 _ 0.9 0.75"].map(solve) {
        for key in ["p", "q", "lambda", "mu"] {
            for value in
                [json!("2.001"), json!("0"), json!("-1"), json!("1/0"), json!("x"), Value::Null]
            {
                if !value.is_null() || certificate["query"].get(key).is_some() {
                    refuse(&certificate, &format!("/query/{key}"), value);
                }
            }
        }
        for unknown in ["p", "q", "lambda", "mu"] {
            refuse(&certificate, "/query/solve_for", json!(unknown));
        }
    }
}
