//! Proofs and certificates written by hand, and near misses of each.

use serde_json::{Value, json};

use crate::agreement::second_format::{
    assuming, case, cite, claim, labelled, proved, refuted, status_of,
};
use crate::agreement::{Case, agree_on, expect, falsify, rows};

#[test]
fn each_step_and_its_near_misses() {
    let tables = [
        include_str!("../../../cases/proofs/lemmas.txt"),
        include_str!("../../../cases/proofs/rooms.txt"),
        include_str!("../../../cases/proofs/shift.txt"),
    ];
    expect(tables.into_iter().flat_map(rows).map(|row| {
        let [verdict, name, statement, proof] = row.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        case(status_of(verdict), name, &assuming(statement, proof.parse().expect(row)))
    }));
}

/// The text of each certificate of `tests/cases/general.txt`, and the lines with its changes.
fn certificates() -> impl Iterator<Item = (String, Vec<&'static str>)> {
    include_str!("../../../cases/general.txt").split("\n\n").skip(1).map(|entry| {
        let text: String = entry.lines().filter(|line| !line.starts_with(['#', '!'])).collect();
        let text = text.replacen('{', r#"{"format": "ineko/2", "#, 1);
        (text, entry.lines().filter_map(|line| line.strip_prefix("! ")).collect())
    })
}

#[test]
fn each_kind_and_its_near_misses() {
    let mut cases = Vec::new();
    for (honest, lines) in certificates() {
        let certificate: Value = honest.parse().expect(&honest);
        cases.push(case(0, "no change", &certificate));
        cases.push(case(2, "the label ineko/1", &labelled("ineko/1", certificate)));
        for line in lines {
            let columns: Vec<_> = line.split(" | ").collect();
            let mut text = honest.clone();
            for change in &columns[2..] {
                let (old, new) = change.split_once(" ->").expect(line);
                assert!(text.contains(old), "{line}");
                text = text.replace(old, new.trim_start());
            }
            cases.push(case(columns[0].parse().expect(line), line, &text.parse().expect(line)));
        }
    }
    expect(cases);
}

#[test]
fn falsified_certificates_of_each_kind() {
    let changes = |(text, _)| falsify::changes(&Case { origin: "a general game".into(), text });
    agree_on(&certificates().flat_map(changes).collect::<Vec<_>>());
}

#[test]
fn each_general_thing_needs_the_new_label() {
    let mut certificates = Vec::new();
    for statement in ["game.alpha > 0", "game.beta > 0", "game.first = bazza"] {
        certificates.push(claim(statement, json!({"verdict": "undecided"}), json!("compare")));
    }
    let lemma =
        |that| json!({"have": {"lemmas": [{"that": that, "by": "compare"}], "then": "compare"}});
    for proof in [
        json!({"patient": {"striker": "alice", "turn": "2", "spread": "even"}}),
        json!({"plan": {"spreader": "alice", "turn": "2"}}),
        json!({"rooms": {"lo": "2", "hi": "2"}}),
        json!("room_bounds"),
        json!({"trap": "3"}),
        json!({"shift": {"anchor": "1 <= lambda", "by": "compare"}}),
        json!({"mean_value": {"game.alpha": "1"}}),
        cite("constant_draw", json!(null)),
        cite("exp_rises", json!({"game.beta": "1"})),
        cite("exp_rises", json!({"x": "general.room1"})),
        lemma("game.first = 1"),
        lemma("general.optimal = alice"),
        lemma("general.greedy != draw"),
        lemma("1 <= general.optimal.end"),
        lemma("1 <= general.greedy.end"),
    ] {
        let mut certificate = claim("0 < 1", proved(), json!("compare"));
        certificate["evidence"]["unused"] = proof;
        certificates.push(certificate);
    }
    let mut cases = Vec::new();
    for certificate in certificates {
        cases.push(case(0, "labelled ineko/2", &certificate));
        cases.push(case(2, "labelled ineko/1", &labelled("ineko/1", certificate)));
    }
    // These are free variables, as they always were.
    let values = json!({"alpha": "1", "beta": "2", "first": "3", "general": "4", "room1": "5"});
    let old =
        claim("alpha + beta + first < general + room1 - 9", refuted(values), json!("compare"));
    cases.push(case(0, "nothing new", &labelled("ineko/1", old)));
    expect(cases);
}
