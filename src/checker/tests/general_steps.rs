//! The steps of the general game: cases that must pass, and near misses that must fail.

use serde_json::{Value, json};

use super::{proved, relabelled, rows, verdict};

/// A claim may not have the names that start with `general.`, so the statement is proved as a lemma.
fn as_lemma(statement: &str, proof: Value) -> Value {
    let (given, goal) = statement.split_once(" => ").unwrap_or(("0 < 1", statement));
    let holds = json!({"have": {"lemmas": [{"that": goal, "by": proof}], "then": "compare"}});
    let step = json!({"that": given.replace(", ", " and "), "holds": holds, "fails": "compare"});
    relabelled(proved("0 < 1", json!({"whether": step})))
}

fn run(table: &str) {
    let wrong = rows(table).filter_map(|row| {
        let found = verdict(&as_lemma(row[2], row[3].parse().expect(row[1])));
        // A condition that intervals refute is a fault of the step, since it has no atom to show.
        let is_right = found == row[0] || (row[0], found) == ("false", "step");
        (!is_right).then(|| format!("{}: {found}, not {}", row[1], row[0]))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_two_lemmas() {
    run(include_str!("../../../tests/cases/proofs/lemmas.txt"));
}

#[test]
fn the_rooms() {
    run(include_str!("../../../tests/cases/proofs/rooms.txt"));
}

#[test]
fn moving_lambda_and_the_rules() {
    run(include_str!("../../../tests/cases/proofs/shift.txt"));
}
