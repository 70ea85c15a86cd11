//! The checker, rule by rule: cases that must pass, and near misses that must fail.

mod forgery;
mod general_kinds;
mod general_replay;
mod general_steps;
mod limits;
mod map;
mod region;
mod replay;
mod settings;
mod theorems;
mod value;

use serde_json::{Value, json};

use crate::checker::format::{Documents, Entry, Malformed, ReadError};
use crate::checker::{Effort, Failure, Rejection, Verified, check};

/// Low enough that a comparison is soon given up, and high enough for the fast path's balls.
pub const EFFORT: Effort = Effort { max_bits: Some(768) };

pub fn read(text: &str) -> Result<Entry, ReadError> {
    Documents::new(text.as_bytes())?.next_document()?.expect("one object").read()
}

pub fn checked(certificate: &Value, effort: Effort) -> Result<Verified, Rejection> {
    match read(&certificate.to_string()) {
        Ok(Entry::Certificate(certificate)) => check(certificate, effort),
        other => panic!("{other:?} from {certificate}"),
    }
}

/// The word for a result in the tables of cases.
pub fn word<T>(result: &Result<T, Failure>) -> &'static str {
    match result {
        Ok(_) => "ok",
        Err(Failure::False(_)) => "false",
        Err(Failure::Unproved(_)) => "unproved",
        Err(Failure::Open(..) | Failure::NotFound(..)) => "open",
        Err(Failure::WrongValue(..)) => "value",
        Err(Failure::WrongTurn(..)) => "turn",
        Err(Failure::BadStep(_)) => "step",
        Err(Failure::NoEvidence) => "no evidence",
        Err(Failure::Malformed(Malformed::OffSchema(_))) => "off schema",
        Err(Failure::Malformed(Malformed::Inconsistent(_))) => "inconsistent",
        Err(Failure::Limit(..)) => "limit",
    }
}

/// What the checker says. The fast path has to say the same.
pub fn verdict(certificate: &Value) -> &'static str {
    let verdict = word(&checked(certificate, EFFORT).map_err(|rejection| rejection.failure));
    #[cfg(feature = "tool")]
    if let Ok(Entry::Certificate(read)) = read(&certificate.to_string()) {
        let quickly = crate::fast::accept(read, EFFORT).map_err(|rejection| rejection.failure);
        assert_eq!(word(&quickly), verdict, "the fast path differs on {certificate}");
    }
    verdict
}

pub fn certificate(kind: &str, query: Value, claim: Value, evidence: Value) -> Value {
    json!({"format": "ineko/1", "kind": kind, "query": query, "claim": claim, "evidence": evidence})
}

pub fn proved(statement: &str, proof: Value) -> Value {
    certificate(
        "claim",
        json!({"statement": statement}),
        json!({"verdict": "proved"}),
        json!({"claim": proof}),
    )
}

/// The cells of each line of a table of cases.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split(" | ").collect())
}

/// The same certificate under the label `ineko/2`.
pub fn relabelled(mut certificate: Value) -> Value {
    certificate["format"] = "ineko/2".into();
    certificate
}

fn run(table: &str, usual_proof: &str) {
    run_labelled(table, usual_proof, |certificate| certificate);
}

fn run_labelled(table: &str, usual_proof: &str, label: fn(Value) -> Value) {
    let wrong = rows(table).filter_map(|row| {
        let proof = serde_json::from_str(row.get(3).unwrap_or(&usual_proof)).expect(row[1]);
        let found = verdict(&label(proved(row[2], proof)));
        (found != row[0]).then(|| format!("{}: {found}, not {}", row[1], row[0]))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn comparing_follows_its_rules() {
    run(include_str!("../../../tests/cases/proofs/compare.txt"), r#""compare""#);
}

#[test]
fn each_step_passes_its_cases_and_fails_its_near_misses() {
    run(include_str!("../../../tests/cases/proofs/steps.txt"), r#""compare""#);
}

#[test]
fn connectives_and_new_names_pass_their_cases_and_fail_their_near_misses() {
    let table = include_str!("../../../tests/cases/proofs/connectives.txt");
    run_labelled(table, r#""compare""#, relabelled);
}

#[test]
fn instances_and_substitutions_pass_their_cases_and_fail_their_near_misses() {
    let table = include_str!("../../../tests/cases/proofs/instances.txt");
    run_labelled(table, r#""compare""#, relabelled);
}

/// The fast path has to know of earlier claims too, which `verdict` sees to.
#[test]
fn a_claim_may_cite_an_earlier_one_and_not_a_later_one() {
    let audit = |first: Value, second: Value| {
        let asked = ["a", "b"].map(|name| json!({"name": name, "statement": "0 < 1"}));
        let found = ["a", "b"].map(|name| json!({"name": name, "verdict": "proved"}));
        let (query, evidence) =
            (json!({"title": "", "claims": asked}), json!({"claim.1": first, "claim.2": second}));
        verdict(&relabelled(certificate("audit", query, json!({"claims": found}), evidence)))
    };
    let cite = |label: &str| json!({"cite": {"theorem": label}});
    assert_eq!(audit(json!("compare"), cite("claim.1")), "ok");
    assert_eq!(audit(cite("claim.2"), json!("compare")), "step");
}

/// A refutation holds only at its counterexample.
#[test]
fn only_a_claim_that_holds_everywhere_may_be_cited() {
    let citing = |first: &str, mut finding: Value, second: &str| {
        finding["name"] = json!("a");
        let asked = json!([{"name": "a", "statement": first}, {"name": "b", "statement": second}]);
        let claim = json!({"claims": [finding, {"name": "b", "verdict": "proved"}]});
        let evidence = json!({"claim.1": "compare", "claim.2": {"cite": {"theorem": "claim.1"}}});
        let query = json!({"title": "", "claims": asked});
        verdict(&relabelled(certificate("audit", query, claim, evidence)))
    };
    let refuted = |values| json!({"verdict": "refuted", "counterexample": values});
    assert_eq!(citing("3 < 2", refuted(json!({})), "not(3 < 2)"), "ok");
    assert_eq!(citing("x < 2", refuted(json!({"x": "3"})), "not(x < 2)"), "step");
    assert_eq!(citing("3 < 2", json!({"verdict": "undecided"}), "3 < 2"), "step");
}

/// From 1024 bits on a power asks for its exponent's exact value, and a box knows of none.
#[test]
fn a_mean_value_bound_is_right_at_every_level() {
    for (statement, expected) in [("x^2 < 5", "unproved"), ("x^2 < 10", "ok")] {
        let file =
            proved(&format!("2 <= x <= 3 => {statement}"), json!({"mean_value": {"x": "2.5"}}));
        let result = checked(&file, Effort::default()).map_err(|rejection| rejection.failure);
        assert_eq!(word(&result), expected, "{statement}");
    }
}

#[test]
fn iterating_bounds_the_last_turn_and_the_moves() {
    run(include_str!("../../../tests/cases/proofs/iterate.txt"), r#"{"iterate": {"cuts": []}}"#);
}

#[test]
fn an_unknown_word_is_no_proof() {
    assert!(read(&relabelled(proved("0 < 1", json!("obvious"))).to_string()).is_err());
}
