//! Thresholds against exact algebra, and certificates against every small change.

mod closed_forms;
mod forgeries;
mod regimes;

use serde_json::Value;

use crate::checker::format::boundary::{Line, Unknown};
use crate::search::{Options, boundary};

/// The certificate for "P Q LAMBDA MU", with `_` for the unknown. Nothing in it may be undecided.
#[track_caller]
fn solve(parameters: &str) -> Value {
    let words: Vec<_> = parameters.split(' ').collect();
    let [p, q, lambda, mu] =
        [0, 1, 2, 3].map(|i| (words[i] != "_").then(|| words[i].parse().unwrap()));
    let solve_for = [Unknown::P, Unknown::Q, Unknown::Lambda]
        [words.iter().position(|word| *word == "_").unwrap()];
    let answer =
        boundary::boundary(&Line { solve_for, p, q, lambda, mu: mu.unwrap() }, &Options::default())
            .unwrap();
    assert!(answer.open.is_empty(), "{parameters}: {:?}", answer.open);
    serde_json::to_value(answer.certified.certificate()).unwrap()
}

/// Every threshold that a certificate can have, as a JSON pointer.
const THRESHOLDS: [&str; 5] = [
    "/claim/optimal/threshold",
    "/claim/greedy/lower",
    "/claim/greedy/upper",
    "/claim/greedy/second_lower",
    "/claim/greedy/second_upper",
];

fn closed_forms(certificate: &Value) -> [&str; 5] {
    THRESHOLDS.map(|path| {
        certificate.pointer(path).and_then(|found| found["exact"].as_str()).unwrap_or("-")
    })
}
