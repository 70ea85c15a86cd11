//! Regions in Coq: it proves the honest ones, and itself refuses what is changed in their theorems.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::second_format::refused;
use super::{FIRST, coqc, covered_whole, source, with_coq};
use crate::regions::honest;

/// The theorem with this name, from its name to its end.
fn theorem<'a>(text: &'a str, name: &str) -> &'a str {
    let start = format!("certified_{name} :");
    let theorem = text.split("\nTheorem ").find(|theorem| theorem.starts_with(&start)).expect(name);
    theorem.split_inclusive("Qed.\n").next().unwrap()
}

#[test]
fn each_region_of_the_table_is_covered_and_a_value_is_never_a_hypothesis() {
    let text = covered_whole(&honest());
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        r"forall p : R, let q := p - 1 in forall lambda : R, 1.5 <= p -> p <= 3 -> 0 < lambda -> 0 < q /\ q = p - 1 /\ ~ (q > 5).",
        r"lambda <= 1.3 -> defined (s_plus p q lambda) /\",
        r"alice_budget <= 1.9 -> has_power mu (p / q) /\ mu ** (p / q) <> 0 /\ 0 < lambda /\ 0 < mu /\",
        r"0 < y -> y < x -> 0 < 0.",
        r"forall x : R, 0 <= x <= 3 -> 0 <= x <= 2 \/ 2 <= x <= 2.1 \/ 2.1 <= x <= 3.",
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

/// The certificate's place in the table, a theorem, and the same changes to its text and its data.
const LIES: [(usize, &str, &[&str]); 8] = [
    // A flipped verdict.
    (0, "holds", &["x ** 2 <= 4 -> x ** 2 > 4", "AtMost (Number 4 1 0) -> Greater (Number 4 1 0)"]),
    // An edge that is moved up, and one that is moved down.
    (0, "holds", &["x <= 2  -> x <= 2.01 ", "AtMost (Number 2 1 0) -> AtMost (Number 201 100 0)"]),
    (0, "fails", &["2.1 <= x -> 2 <= x", "(Number 21 10 0) -> (Number 2 1 0)"]),
    // An overlap.
    (
        0,
        "order",
        &[
            "2.1 <= 2.1 -> 2.1 <= 2.05",
            "(Number 21 10 0) AtMost (Number 21 10 0) -> (Number 21 10 0) AtMost (Number 205 100 0)",
        ],
    ),
    // A wrong counterexample, a wrong example, and hypotheses that can be met.
    (1, "fails", &["x - 0.25 -> x - 0.75", "(Number 25 100 0) -> (Number 75 100 0)"]),
    (1, "example", &["x / 4 -> x / 1", "(Number 4 1 0) -> (Number 1 1 0)"]),
    (
        1,
        "vacuous",
        &["x <= 0  -> x <= 1 ", "(Var 4) AtMost (Number 0 1 0) -> (Var 4) AtMost (Number 1 1 0)"],
    ),
    // A value of q that is 0 at one end of the piece.
    (3, "fails", &["1.5 <= p -> 1 <= p", "(Number 15 10 0) -> (Number 1 1 0)"]),
];

#[test]
fn coq_itself_refuses_a_flipped_verdict_a_moved_edge_and_wrong_values() {
    let regions = honest();
    let first = source(&regions[..1]);
    let mut text = first.split("\nTheorem ").next().unwrap().to_string();
    for (place, name, changes) in LIES {
        let source = source(&regions[place..=place]);
        text += &format!("\nTheorem {}", refused(theorem(&source, name), changes));
    }
    coqc(&text).expect(0);
}

#[test]
fn coq_itself_refuses_a_gap() {
    let text = source(&honest()[..1]);
    let header = text.split("\nTheorem ").next().unwrap();
    for (whole, with_gap) in [("2.1 <= x <= 3.", "2.2 <= x <= 3."), ("x <= 3.", "x <= 2.9.")] {
        let changed = theorem(&text, "cover").replace(whole, with_gap);
        coqc(&format!("{header}\nTheorem {changed}"))
            .expect(1)
            .says("while it is expected to have type");
    }
}

/// A region with this many undecided pieces after one that holds.
fn row(undecided: usize) -> Value {
    let side = |lo: usize, hi: usize| json!({"x": {"lo": lo.to_string(), "hi": hi.to_string()}});
    let mut pieces = vec![json!({"box": side(0, 1), "verdict": "holds"})];
    pieces
        .extend((1..=undecided).map(|lo| json!({"box": side(lo, lo + 1), "verdict": "undecided"})));
    let mut region = honest().remove(0);
    region["claim"] = json!({"window": side(0, undecided + 1), "pieces": pieces});
    region
}

#[test]
fn the_tiling_is_covered_up_to_its_limit_and_named_past_it() {
    covered_whole(&[row(499)]);
    assert!(source(&[row(500)]).contains("NOT COVERED: tiling: Coq sees that at most 500 pieces"));
}

#[test]
fn a_gap_in_a_paving_is_refused_before_coq_runs() {
    LazyLock::force(&FIRST);
    let mut paving = honest().pop().unwrap();
    with_coq(&[paving.clone()])
        .expect(0)
        .says("1.75 <= x -> x <= 2 -> 1.5 <= y -> y <= 2")
        .says("In all: 1 proved, 0 refuted, 0 undecided, 0 not covered.");
    paving["claim"]["pieces"].as_array_mut().unwrap().pop();
    let run = with_coq(&[paving]).expect(1).says("the pieces leave a gap");
    assert!(!run.out.contains("Coq proved"), "{}", run.out);
}
