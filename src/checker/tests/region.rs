//! The kind `region`: certificates written by hand, and near misses of each.

use serde_json::{Value, json};

use super::{EFFORT, checked, read, verdict};
use crate::checker::format::ReadError;
use crate::checker::{Failure, limits};

const CASES: &str = include_str!("../../../tests/cases/regions.txt");

fn region(rest: &str) -> Value {
    let mut certificate: Value = rest.parse().expect(rest);
    certificate["format"] = "ineko/2".into();
    certificate["kind"] = "region".into();
    certificate
}

/// The text of each valid certificate, and the lines with its changes.
fn cases() -> impl Iterator<Item = (String, Vec<&'static str>)> {
    CASES.split("\n\n").skip(1).map(|case| {
        let text = case.lines().filter(|line| !line.starts_with(['#', '!'])).collect();
        (text, case.lines().filter_map(|line| line.strip_prefix("! ")).collect())
    })
}

#[test]
fn each_region_is_accepted_and_each_near_miss_is_refused_for_its_own_reason() {
    for (honest, changes) in cases() {
        assert_eq!(verdict(&region(&honest)), "ok", "{honest}");
        for line in changes {
            let columns: Vec<_> = line.split(" | ").collect();
            let (expected, why) = (columns[0], columns[1]);
            let mut text = honest.clone();
            for change in &columns[2..] {
                let (old, new) = change.split_once(" -> ").unwrap();
                assert_eq!(text.matches(old).count(), 1, "{line}");
                text = text.replace(old, new);
            }
            let found = verdict(&region(&text));
            let Err(rejection) = checked(&region(&text), EFFORT) else {
                assert_eq!(expected, "ok", "{line}");
                continue;
            };
            if let Failure::Malformed(message) = rejection.failure {
                assert_eq!(found, expected, "{line}");
                assert!(message.to_string().contains(why), "{line}: {message}");
            } else {
                let label = rejection.obligation.expect(line).0;
                assert_eq!((expected, why), ("fails", &*label), "{line}");
            }
        }
    }
}

#[test]
fn the_first_format_has_no_region() {
    let mut certificate = region(&cases().next().unwrap().0);
    certificate["format"] = "ineko/1".into();
    assert!(matches!(read(&certificate.to_string()), Err(ReadError::Mislabelled { .. })));
}

/// A claim of 1000 atoms with two nodes each, on pieces of length 1 that all have this standing.
fn long_region(pieces: usize, standing: &Value) -> Value {
    let statement = vec!["x < 0"; 1000].join(" and ");
    let side = |lo: usize, hi: usize| json!({"x": {"lo": lo.to_string(), "hi": hi.to_string()}});
    let piece = |lo| {
        let mut piece = standing.clone();
        piece["box"] = side(lo, lo + 1);
        piece
    };
    json!({"format": "ineko/2", "kind": "region", "evidence": {},
           "query": {"statement": statement, "for": [{"variable": "x", "from": "0", "to": "1"}]},
           "claim": {"window": side(0, pieces), "pieces": Vec::from_iter((0..pieces).map(piece))}})
}

#[test]
fn each_decided_piece_pays_for_the_whole_claim() {
    // The obligation on the window is not counted.
    let most = limits::REGION_NODES / 3000;
    let vacuous = json!({"verdict": "holds", "vacuous": true});
    assert_eq!(verdict(&long_region(most, &vacuous)), "no evidence");
    assert_eq!(verdict(&long_region(most + 1, &vacuous)), "off schema");
    assert_eq!(verdict(&long_region(most + 1, &json!({"verdict": "undecided"}))), "ok");
}

#[test]
fn a_value_is_counted_as_often_as_it_is_written_in() {
    // The value has 799 nodes and is written in 1000 times, so 13 pieces take more than 10⁷.
    let value = vec!["s_plus"; 400].join(" + ");
    let mut file = long_region(13, &json!({"verdict": "fails", "counterexample": {"y": value}}));
    assert_eq!(verdict(&file), "no evidence");
    file["query"]["statement"] = vec!["y < 0"; 1000].join(" and ").into();
    assert_eq!(verdict(&file), "off schema");
}

#[test]
fn a_statement_must_have_a_meaning_even_if_no_piece_is_decided() {
    let mut file = long_region(1, &json!({"verdict": "undecided"}));
    for (statement, expected) in [("x < mu", "ok"), ("phi(x) < mu", "off schema")] {
        file["query"]["statement"] = statement.into();
        assert_eq!(verdict(&file), expected, "{statement}");
    }
}
