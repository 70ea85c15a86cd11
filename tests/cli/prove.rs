//! `ineko prove`.

use serde_json::json;

use crate::support::{Folder, certificate, check, ineko, project};

#[test]
fn a_proof_is_told_in_words_and_saved() {
    let (folder, claim) = (Folder::new(), "p <= q, lambda > 1 => optimal = alice");
    folder.ineko(&["prove", claim, "-o", "c.json", "-o", "c.csv"]).expect(0).says("Proved").says("alice_wins");
    folder.ineko(&["check", "c.json"]).expect(0);
    assert_eq!(folder.read("c.csv"), format!("statement,verdict,counterexample\n\"{claim}\",proved,\n"));
}

#[test]
fn a_refutation_gives_the_values_and_names_the_other_play() {
    let claim = "p = 1, q = 2, 0.85 < lambda < 0.99 => optimal = draw";
    ineko(&["prove", claim]).expect(1).says("λ = 0.9").says("0.70710678118").says("true of greedy play");
    let saved = ineko(&["prove", claim, "--json"]).expect(1).json();
    assert_eq!(saved["claim"], json!({"verdict": "refuted", "counterexample": {"p": "1", "q": "2", "lambda": "0.9"}}));
    check(&saved).expect(0);
    ineko(&["prove", "p = 3, q = 2, lambda < 1.13 => greedy = bazza"]).expect(1).says("true of optimal play");
}

#[test]
fn what_is_undefined_refutes_and_is_named() {
    ineko(&["prove", "x in [-2, -1] => sqrt(x) < 0"]).expect(1).says("the square root of a negative number");
    ineko(&["prove", "p = 3, q = 2, lambda = 2 => s_minus >= 0"]).expect(1).says("is undefined");
}

#[test]
fn slips_get_a_warning_or_a_hint() {
    ineko(&["prove", "lambda > 2, lambda < 1 => optimal = draw"]).expect(0).says("Nothing meets the hypotheses");
    ineko(&["prove", "p <= q, lamda > 1 => optimal = alice"]).expect(1).says("Hint");
}

#[test]
fn what_is_undecided_names_the_flag() {
    let close = "sqrt(2) < sqrt(2 + 1e-80)";
    ineko(&["prove", close, "--max-bits", "128"]).expect(3).says("--max-bits");
    ineko(&["prove", close]).expect(0);
    ineko(&["prove", "n >= 1 => (1 + 1/n)^n < e", "--budget", "1"]).expect(3).says("n ≥").says("--budget 4");
}

#[test]
fn the_certificate_does_not_depend_on_the_threads() {
    let claim = "x in [0, 2], y in [0, 2] => exp(x*y) - x - y + x^2 > -1.01";
    let [one, two] = ["1", "2"].map(|jobs| ineko(&["prove", claim, "--json", "--jobs", jobs]).expect(0).out);
    assert!(one.contains("split"));
    assert_eq!(one, two);
}

#[test]
fn evidence_does_not_carry_over_to_a_false_claim() {
    let mut saved = certificate(&["prove", "x in [-1, 1] => 1 + x <= exp(x)"]);
    saved["query"]["statement"] = "x in [-1, 1] => 1 + x < exp(x)".into();
    check(&saved).expect(1);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    ineko(&["prove", "p <= => optimal = alice"]).expect(2).says("in CLAIM");
    ineko(&["prove", "1 < 2", "--budget", "0"]).expect(2);
    Folder::new().ineko(&["prove", "1 < 2", "-o", "x.svg"]).expect(2).says("no such form");
}

#[test]
fn the_page_on_the_paper_has_the_right_verdicts() {
    let page = std::fs::read_to_string(project("docs/paper.md")).unwrap();
    let (_, tables) = page.split_once("## What stands").unwrap();
    let rows: Vec<Vec<_>> = tables
        .lines()
        .filter(|row| row.starts_with('|'))
        .map(|row| row.split('`').skip(1).step_by(2).collect())
        .collect();
    assert!(rows.len() > 20);
    for claims in rows {
        // The last claim of a row is proved, and one before it is refuted.
        for (claim, status) in claims.iter().rev().zip(0..) {
            ineko(&["prove", claim]).expect(status);
        }
    }
}
