//! What came with `ineko/2`, in certificates written by hand. Both checkers must give each the status
//! that `docs/format.md` asks for.

use serde_json::{Value, json};

use super::{Case, agree_on, expect, falsify, rows};
use crate::support::project;

const SAMPLE: &str = include_str!("../../../fuzz/regressions/certificate/lemmas");

pub(super) fn case(status: i32, origin: &str, certificate: &Value) -> (i32, Case) {
    (status, Case { origin: origin.into(), text: certificate.to_string() })
}

pub(super) fn claim(statement: &str, finding: Value, proof: Value) -> Value {
    json!({"format": "ineko/2", "kind": "claim", "query": {"statement": statement},
           "claim": finding, "evidence": {"claim": proof}})
}

pub(super) fn proved() -> Value {
    json!({"verdict": "proved"})
}

pub(super) fn refuted(at: Value) -> Value {
    json!({"verdict": "refuted", "counterexample": at})
}

pub(super) fn cite(theorem: &str, with: Value) -> Value {
    json!({"cite": {"theorem": theorem, "with": with}})
}

/// A claim that is valid just if the proof shows the statement as it stands. So the statement may have
/// the names that start with `general.`, which a claim may not.
pub fn assuming(statement: &str, proof: Value) -> Value {
    let (hypotheses, conclusion) = statement.split_once(" => ").unwrap_or(("0 < 1", statement));
    let lemma = json!({"have": {"lemmas": [{"that": conclusion, "by": proof}], "then": "compare"}});
    let that = hypotheses.replace(", ", " and ");
    claim("0 < 1", proved(), json!({"whether": {"that": that, "holds": lemma, "fails": "compare"}}))
}

/// The exit status for a verdict in the tables of `tests/cases/proofs`.
pub(super) fn status_of(verdict: &str) -> i32 {
    match verdict {
        "ok" => 0,
        "false" | "unproved" | "step" => 1,
        "off schema" => 2,
        "open" => 3,
        _ => panic!("{verdict} is no verdict"),
    }
}

/// An audit of these statements, each with its finding and its proof.
fn audit(entries: &[(&str, Value, Value)]) -> Value {
    let (mut asked, mut found, mut evidence) = (Vec::new(), Vec::new(), json!({}));
    for (index, (statement, finding, proof)) in entries.iter().enumerate() {
        let label = format!("claim.{}", index + 1);
        asked.push(json!({"name": label, "statement": statement}));
        found.push(finding.clone());
        found[index]["name"] = json!(label);
        evidence[label] = proof.clone();
    }
    json!({"format": "ineko/2", "kind": "audit", "query": {"title": "", "claims": asked},
           "claim": {"claims": found}, "evidence": evidence})
}

fn released(kind: &str) -> Value {
    let path = project(&format!("tests/fixtures/ineko-1/{kind}.json"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

pub(super) fn labelled(format: &str, mut certificate: Value) -> Value {
    certificate["format"] = format.into();
    certificate
}

#[test]
fn each_step_and_form_and_its_near_misses() {
    let tables = [
        include_str!("../../cases/proofs/connectives.txt"),
        include_str!("../../cases/proofs/instances.txt"),
    ];
    expect(tables.into_iter().flat_map(rows).map(|row| {
        let cells: Vec<_> = row.split(" | ").collect();
        let proof = cells.get(3).map_or(json!("compare"), |proof| proof.parse().expect(row));
        case(status_of(cells[0]), cells[1], &claim(cells[2], proved(), proof))
    }));
}

#[test]
fn each_new_row_applies_at_its_point_and_at_no_near_miss() {
    let (_, table) =
        include_str!("../../../proofs/theorems.txt").split_once("\n[ineko/2]").unwrap();
    let points = include_str!("../../cases/proofs/theorems.txt");
    let left_side = |atom: &str| atom.split(" = ").next().map(String::from);
    let mut cases = Vec::new();
    for (name, statement) in rows(table).map(|row| row.split_once(": ").unwrap()) {
        let conclusion = statement.rsplit(" => ").next().unwrap();
        let cited = |given: &str| {
            let (statement, proof) = (format!("{given} => {conclusion}"), cite(name, json!(null)));
            if statement.contains("general.") {
                assuming(&statement, proof)
            } else {
                claim(&statement, proved(), proof)
            }
        };
        let mut each = rows(points).map(|row| row.split(" | ").collect::<Vec<_>>());
        let cells = each.find(|cells| cells[0] == name).expect(name);
        cases.push(case(0, name, &cited(cells[1])));
        cases.push(case(2, name, &labelled("ineko/1", cited(cells[1]))));
        for miss in &cells[2..] {
            let is_changed =
                |old: &str| miss.split(", ").any(|new| left_side(new) == left_side(old));
            let given: Vec<_> = cells[1].split(", ").filter(|old| !is_changed(old)).collect();
            cases.push(case(1, name, &cited(&[&given[..], &[*miss]].concat().join(", "))));
        }
    }
    expect(cases);
}

#[test]
fn only_an_earlier_claim_that_holds_everywhere_may_be_cited() {
    let compare = || json!("compare");
    let citing = |statement, label, with| (statement, proved(), cite(label, with));
    let lemma = || ("x > 1 => exp(x) > 2", proved(), compare());
    let false_one = |label| citing("2 < 1", label, json!({}));
    let inside = json!({"instance": {"of": "y > 1 => exp(y) > 2", "with": {"y": "2"},
                                     "by": cite("claim.1", json!({"x": "y"}))}});
    let on_the_way = json!({"monotone": {"anchor": "1 <= x", "derivative": "exp(x)", "start": "compare",
        "slope": "compare", "inside": [{"that": "exp(x) > 2", "by": cite("claim.1", json!({}))}]}});
    let scaled = || {
        let proof = cite("bazza_wins", json!({}));
        ("p = 1, q = 2, mu = 4, lambda = 1 => optimal = bazza", proved(), proof)
    };
    let scaled_again = |statement| [scaled(), citing(statement, "claim.1", json!({}))];
    let cases = [
        (0, "at a value", [lemma(), citing("exp(2) > 2", "claim.1", json!({"x": "2"}))]),
        (1, "past its hypothesis", [lemma(), citing("exp(0) > 2", "claim.1", json!({"x": "0"}))]),
        (0, "inside an instance", [lemma(), ("exp(2) > 2", proved(), inside)]),
        (0, "inside a monotone", [lemma(), ("1 <= x => exp(x) > 2", proved(), on_the_way)]),
        (1, "another spelling", [lemma(), citing("exp(2) > 2", "claim.01", json!({"x": "2"}))]),
        (1, "a later one", [citing("exp(2) > 2", "claim.2", json!({"x": "2"})), lemma()]),
        (1, "itself", [lemma(), false_one("claim.2")]),
        (1, "each other", [false_one("claim.2"), false_one("claim.1")]),
        (
            1,
            "undecided",
            [("2 < 1", json!({"verdict": "undecided"}), compare()), false_one("claim.1")],
        ),
        (1, "refuted", [("2 < 1", refuted(json!({})), compare()), false_one("claim.1")]),
        (
            0,
            "what a refutation with no values shows",
            [("2 < 1", refuted(json!({})), compare()), citing("not(2 < 1)", "claim.1", json!({}))],
        ),
        (
            1,
            "what holds only at a counterexample",
            [
                ("x > 0 => x < 1", refuted(json!({"x": "2"})), compare()),
                citing("x > 0", "claim.1", json!({})),
            ],
        ),
        (
            1,
            "at an undefined value",
            [("x = x", proved(), compare()), citing("1/0 = 1/0", "claim.1", json!({"x": "1/0"}))],
        ),
        (0, "with mu, by one with mu", scaled_again(scaled().0)),
        (1, "with mu, by one without", scaled_again("p = 1, q = 2, lambda = 1 => optimal = bazza")),
        (
            1,
            "with mu, at a negative mu",
            [("mu > 0", proved(), compare()), citing("-1 > 0", "claim.1", json!({"mu": "-1"}))],
        ),
        (
            1,
            "without mu, by one with",
            [
                ("lambda > L => optimal = alice", proved(), cite("alice_wins", json!({}))),
                citing("mu = 4, lambda > L => optimal = alice", "claim.1", json!({})),
            ],
        ),
    ];
    // It follows the audits in the same run, and none of their claims may reach it.
    let alone = claim("optimal = alice or 1 < 2", proved(), cite("claim.1", json!({})));
    let before = audit(&[("optimal = alice or 1 < 2", proved(), compare())]);
    let cases =
        cases.iter().map(|(status, origin, entries)| case(*status, origin, &audit(entries)));
    expect(cases.chain([case(0, "an audit", &before), case(1, "another file's claim", &alone)]));
}

#[test]
fn counterexamples_to_the_new_forms() {
    // At p = 1, q = 2 and mu = 4 the threshold is 2L = 1.41….
    let game = json!({"p": "1", "q": "2", "lambda": "1", "mu": "4"});
    let with = |key: &str, value: Option<&str>| {
        let mut values = game.as_object().unwrap().clone();
        match value {
            Some(value) => values.insert(key.into(), value.into()),
            None => values.remove(key),
        };
        Value::Object(values)
    };
    let bazza = json!({"have": {"then": "compare",
        "lemmas": [{"that": "optimal = bazza", "by": cite("bazza_wins", json!({}))}]}});
    let scaled = [
        (0, game.clone()),
        (1, with("mu", Some("1"))),
        (1, with("mu", Some("0"))),
        (1, with("lambda", Some("1.5"))),
        (2, with("alice.budget", Some("1.5"))),
        (2, with("mu", Some("s_plus(1)"))),
        (2, with("mu", None)),
        (2, with("lambda", None)),
        (2, with("p", None)),
        (2, json!({})),
    ]
    .map(|(status, at)| {
        let statement = "mu > 0, lambda > L => optimal = alice";
        case(status, statement, &claim(statement, refuted(at), bazza.clone()))
    });
    let compared = [
        // The scaled lambda is positive at each of these.
        (1, "mu > 0", json!({"p": "2", "q": "1", "lambda": "1", "mu": "-1"})),
        (1, "lambda*mu^2 > 0", json!({"p": "1", "q": "1", "lambda": "-1", "mu": "-1"})),
        (0, "x < 0 or x > 0", json!({"x": "0"})),
        (1, "x < 0 or x > 0", json!({"x": "1"})),
        (1, "x < 0 or x > 0", json!({})),
        (0, "1/x < 1 <=> not(1/x >= 1)", json!({"x": "0"})),
        (1, "1/x < 1 <=> not(1/x >= 1)", json!({"x": "2"})),
        (0, "not(sqrt(x) < 1) => x >= 1", json!({"x": "-1"})),
        (1, "p > q, 1 < x < L => s_plus(x) > 1", json!({"p": "3", "q": "2", "x": "1.1"})),
        (1, "optimal = alice and 1 < 2", json!({})),
    ]
    .map(|(status, statement, at)| {
        case(status, statement, &claim(statement, refuted(at), json!("compare")))
    });
    let undecided = ["mu > 0 => phi(1) = 2", "alice.budget > 0"].map(|statement| {
        case(2, statement, &claim(statement, json!({"verdict": "undecided"}), json!("compare")))
    });
    expect(scaled.into_iter().chain(compared).chain(undecided));
}

#[test]
fn each_new_thing_needs_the_new_label() {
    let mut certificates = Vec::new();
    for statement in ["not(x < 1)", "x < 1 or x > 1", "x < 1 <=> x > 1", "s_plus(x) > 1", "mu > 1"]
    {
        let undecided = json!({"verdict": "undecided"});
        certificates.push(claim(statement, undecided.clone(), json!("compare")));
        certificates.push(audit(&[(statement, undecided, json!("compare"))]));
    }
    for values in [json!({"mu": "1"}), json!({"alice.budget": "1"})] {
        certificates.push(claim("2 < 1", refuted(values.clone()), json!("compare")));
        certificates.push(audit(&[("2 < 1", refuted(values), json!("compare"))]));
    }
    let monotone = |key: &str, value: Value| {
        let mut step =
            json!({"anchor": "0 < x", "derivative": "1", "slope": "compare", "start": "compare"});
        step[key] = value;
        json!({"monotone": step})
    };
    let cases = |left, right, greater| json!({"cases": {"left": left, "right": right, "less": "compare", "equal": "compare", "greater": greater}});
    let new = || json!({"substitute": "0 < 1"});
    for proof in [
        new(),
        json!({"instance": {"of": "0 < 1", "by": "compare", "with": {}}}),
        json!({"whether": {"that": "0 < 1", "holds": "compare", "fails": "compare"}}),
        cite("claim.1", json!(null)),
        cite("exp_rises", json!({"p": "1"})),
        cite("exp_rises", json!({"orbit.start": "1"})),
        cite("exp_rises", json!({"mu": "1"})),
        cite("exp_rises", json!({"x": "s_minus(1)"})),
        monotone("inside", json!([])),
        monotone("anchor", json!("0 < mu")),
        monotone("derivative", json!("alice.budget")),
        monotone("slope", new()),
        monotone("start", new()),
        cases("mu", "1", json!("compare")),
        cases("1", "mu", json!("compare")),
        cases("1", "1", new()),
        json!({"have": {"lemmas": [{"that": "not(1 < 0)", "by": "compare"}], "then": "compare"}}),
        json!({"have": {"lemmas": [{"that": "0 < 1", "by": new()}], "then": "compare"}}),
        json!({"split": {"term": "mu", "at": [], "parts": ["compare"]}}),
        json!({"split": {"term": "x", "at": [], "parts": [new()]}}),
        json!({"absurd": "not(0 < 1)"}),
        json!({"combine": [{"fact": "0 < mu", "times": "1"}]}),
        json!({"combine": [{"fact": "0 < 1", "times": "mu"}]}),
        json!({"mean_value": {"mu": "1"}}),
    ] {
        let mut certificate = claim("0 < 1", proved(), json!("compare"));
        certificate["evidence"]["unused"] = proof;
        certificates.push(certificate);
    }
    let mut expected = Vec::new();
    for certificate in certificates {
        expected.push(case(0, "labelled ineko/2", &certificate));
        expected.push(case(2, "labelled ineko/1", &labelled("ineko/1", certificate)));
    }
    // These only look new.
    let mut old = labelled("ineko/1", claim("s_plus > mux => 0 < 1", proved(), json!("compare")));
    old["evidence"]["mu"] = monotone("inside", json!(null));
    expected.push(case(0, "nothing new", &old));
    expect(expected);
}

#[test]
fn the_released_certificates_hold_under_either_label_and_take_no_new_name() {
    let mut cases = Vec::new();
    for kind in ["point", "orbit", "boundary", "map", "game", "claim", "audit"] {
        for (status, format) in [(0, "ineko/1"), (0, "ineko/2"), (2, "ineko/3")] {
            cases.push(case(status, kind, &labelled(format, released(kind))));
        }
    }
    for (kind, place) in [
        ("point", "/query/lambda"),
        ("point", "/query/mu"),
        ("orbit", "/query/start"),
        ("boundary", "/query/mu"),
        ("boundary", "/claim/optimal/threshold/exact"),
        ("map", "/query/mu"),
        ("game", "/query/lambda"),
        ("game", "/claim/played/0"),
    ] {
        for name in ["mu", "alice.budget", "s_plus(1)"] {
            let mut certificate = labelled("ineko/2", released(kind));
            *certificate.pointer_mut(place).expect(place) = name.into();
            cases.push(case(2, place, &certificate));
        }
    }
    expect(cases);
}

#[test]
fn what_is_off_the_grammar_or_the_schema() {
    let nested = |levels| format!("{}0 < 1{}", "(0 < 1 or ".repeat(levels), ")".repeat(levels));
    let statements = [
        (0, nested(50)),
        (2, nested(51)),
        (2, "not 1 < 0".into()),
        (2, "(0 < 1 and 0 < 1)".into()),
        (2, "((0 < 1 or 0 < 1))".into()),
        (2, "((0 < 1 or 0 < 1) and 0 < 1)".into()),
        (2, "0 < 1 or 0 < 1 => 0 < 1".into()),
        (2, "0 < 1 <=> 0 < 1 <=> 0 < 1".into()),
        (2, "0 < 1 or 0 < 1 <=> 0 < 1".into()),
        (2, "0 < 1 <=> 0 < 1 or 0 < 1".into()),
        (2, "not(0 < 1 => 1 < 0)".into()),
        (2, "s_plus(1, 2) > 0".into()),
    ]
    .map(|(status, text)| case(status, &text, &claim(&text, proved(), json!("compare"))));
    let proofs = [
        json!({"absurd": "1 < 0 or 2 < 0"}),
        json!({"substitute": "0 < 1 < 2"}),
        json!({"instance": {"of": "0 < 1", "by": "compare"}}),
        json!({"instance": {"of": "0 < 1", "by": "compare", "with": null}}),
        json!({"whether": {"that": "0 < 1", "holds": "compare"}}),
        json!({"whether": {"that": "0 < 1 => 0 < 1", "holds": "compare", "fails": "compare"}}),
    ]
    .map(|proof| case(2, "a proof", &claim("0 < 1", proved(), proof)));
    expect(statements.into_iter().chain(proofs));
}

#[test]
fn a_falsified_audit() {
    let honest = || Case { origin: "an audit with each new step".into(), text: SAMPLE.into() };
    expect([(0, honest())]);
    agree_on(&falsify::changes(&honest()));
}
