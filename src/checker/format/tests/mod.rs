//! Reading certificates, and what each kind asserts.

mod kinds;
mod reading;
mod version;

use serde_json::Value;

/// Valid certificates of every kind, whose brackets are about as tight as their digits allow.
const SAMPLES: &str = include_str!("../../../../tests/cases/proofs/certificates.jsonl");

fn samples() -> impl Iterator<Item = Value> {
    SAMPLES.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// The JSON pointer of each value inside `value`, with that value.
fn places(value: &Value) -> Vec<(String, &Value)> {
    let inner: Vec<_> = match value {
        Value::Object(object) => object.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(list) => {
            list.iter().enumerate().map(|(i, value)| (i.to_string(), value)).collect()
        }
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, value)| {
        places(value).into_iter().map(move |(rest, value)| (format!("/{key}{rest}"), value))
    });
    [(String::new(), value)].into_iter().chain(below).collect()
}

/// `certificate` with one value changed or added.
fn changed(certificate: &Value, place: &str, value: Value) -> Value {
    let (mut copy, (parent, key)) = (certificate.clone(), place.rsplit_once('/').unwrap());
    match copy.pointer_mut(parent).expect(place) {
        Value::Array(list) => list[key.parse::<usize>().unwrap()] = value,
        object => object[key] = value,
    }
    copy
}
