//! The kernel, rule by rule: cases that must pass, and near misses that must fail.

mod first_rung;
mod forgery;
mod limits;
mod replay;
mod settings;
mod theorems;

use serde_json::{Value, json};

use crate::certificate::{Documents, Entry, Malformed, ReadError};
use crate::kernel::{Effort, Failure, Rejection, Tiers, Verified, check};

/// Low enough that a comparison is soon given up.
pub const EFFORT: Effort = Effort { max_bits: Some(512), tiers: Tiers::MpfrOnly };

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

/// What the kernel says, which may not depend on the tiers.
pub fn verdict(certificate: &Value) -> &'static str {
    let [slow, fast] = [Tiers::MpfrOnly, Tiers::All]
        .map(|tiers| word(&checked(certificate, Effort { tiers, ..EFFORT }).map_err(|rejection| rejection.failure)));
    assert_eq!(slow, fast, "the tiers differ on {certificate}");
    slow
}

pub fn certificate(kind: &str, query: Value, claim: Value, evidence: Value) -> Value {
    json!({"format": "ineko/1", "kind": kind, "query": query, "claim": claim, "evidence": evidence})
}

pub fn proved(statement: &str, proof: Value) -> Value {
    certificate("claim", json!({"statement": statement}), json!({"verdict": "proved"}), json!({"claim": proof}))
}

/// The cells of each line of a table of cases.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| line.split(" | ").collect())
}

fn run(table: &str, usual_proof: &str) {
    let wrong = rows(table).filter_map(|row| {
        let proof = serde_json::from_str(row.get(3).unwrap_or(&usual_proof)).expect(row[1]);
        let found = verdict(&proved(row[2], proof));
        (found != row[0]).then(|| format!("{}: {found}, not {}", row[1], row[0]))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn comparing_follows_its_rules() {
    run(include_str!("../../cases/proofs/compare.txt"), r#""compare""#);
}

#[test]
fn each_step_passes_its_cases_and_fails_its_near_misses() {
    run(include_str!("../../cases/proofs/steps.txt"), r#""compare""#);
}

#[test]
fn iterating_bounds_the_last_turn_and_the_moves() {
    run(include_str!("../../cases/proofs/iterate.txt"), r#"{"iterate": {"cuts": []}}"#);
}
