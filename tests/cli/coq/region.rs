//! Regions in Coq: it proves the honest ones, and itself refuses what is changed in their theorems.

use std::sync::LazyLock;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{FIRST, coqc, covered_whole, source, with_coq};
use crate::regions::honest;

#[test]
fn each_region_of_the_table_is_one_theorem_with_its_stretches() {
    let text = covered_whole(&honest());
    assert_eq!(text.matches("\nTheorem ").count(), honest().len());
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        // The exact edge joins the stretch whose verdict it has.
        r"x ** 2 <= 4 in (forall x : R, 0 <= x <= 2 -> claim x) /\ (forall x : R, 2 < x <= 3 -> ~ claim x).",
        // Nothing is said between 1 and 1.5.
        r"y < 1 in (forall x : R, - (1) <= x <= 0 -> vacuous x) /\ (forall x : R, 0 <= x <= 1 -> claim x) /\ (forall x : R, 1.5 <= x <= 2 -> ~ claim x) /\ (forall x : R, 0.5 <= x <= 1 -> ~ vacuous x).",
        r"let vacuous (x : R) := forall p q lambda y : R, 0 < p -> 0 < q -> 0 < lambda -> 0 < y -> y < x -> 0 < 0 in",
        r"(forall x : R, 0 <= x <= 0 -> ~ part_2_defined x).",
        r"let claim (p : R) := forall q lambda : R, 0 < q -> 0 < lambda -> q = p - 1 -> q > 5 in (forall p : R, 1.5 <= p <= 3 -> ~ claim p).",
        r"(forall alice_budget : R, 2.05 <= alice_budget <= 4 -> claim alice_budget).",
        r"Definition boxes_8_holds : list box := concat [[ Box 0 1 0 2; Box 1 2 0 1 ]].",
        r"cover (boxes_8_fails ++ boxes_8_holds ++ boxes_8_undecided) window /\ share_at_most boxes_8_undecided 0.21875 window.",
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

/// What Coq says if the checker in it has run, and has said no.
pub(super) const CHECKER_REFUSES: &str = "\"true = true\"";

/// The certificate's place in the table, the same changes to its theorem's text and data, and a
/// part of Coq's error.
const LIES: [(usize, &[&str], &str); 7] = [
    // A flipped verdict.
    (
        0,
        &["x ** 2 <= 4|x ** 2 > 4", "AtMost (Number 4 1 0)|Greater (Number 4 1 0)"],
        CHECKER_REFUSES,
    ),
    // An edge that is given to the wrong side, and a stretch that reaches past its last piece.
    (0, &["2 < x <= 3|2 <= x <= 3", "fun x => 2 < x|fun x => 2 <= x"], "expected to have type"),
    (
        1,
        &[
            "x <= 1 |x <= 1.1 ",
            "x <= 1)|x <= 1.1)",
            ") AtMost (Number 1 1 0)|) AtMost (Number 11 10 0)",
        ],
        CHECKER_REFUSES,
    ),
    // A wrong counterexample, a wrong example, and hypotheses that can be met.
    (1, &["x - 0.25|x - 0.75", "(Number 25 100 0)|(Number 75 100 0)"], CHECKER_REFUSES),
    (1, &["x / 4|x / 1", "(Number 4 1 0)|(Number 1 1 0)"], CHECKER_REFUSES),
    (
        1,
        &[
            "x <= 0 |x <= 1 ",
            "x <= 0)|x <= 1)",
            "4) AtMost (Number 0 1 0)|4) AtMost (Number 1 1 0)",
        ],
        CHECKER_REFUSES,
    ),
    // A value of q that is 0 at one end of the piece.
    (3, &["1.5 <= p|1 <= p", "(Number 15 10 0)|(Number 1 1 0)"], CHECKER_REFUSES),
];

#[test]
fn coq_itself_refuses_a_flipped_verdict_a_moved_edge_and_wrong_values() {
    LazyLock::force(&FIRST);
    LIES.par_iter().for_each(|&(place, changes, error)| {
        let mut text = source(&honest()[place..=place]);
        for (old, new) in changes.iter().map(|change| change.split_once('|').unwrap()) {
            assert!(text.contains(old), "no {old:?} in {text}");
            text = text.replace(old, new);
        }
        coqc(&text).expect(1).says(error);
    });
}

/// The region of x ≥ 0 from 0 to this number, in as many pieces.
fn row(pieces: usize) -> Value {
    let side = |lo: usize, hi: usize| json!({"x": {"lo": lo.to_string(), "hi": hi.to_string()}});
    let all = (0..pieces).map(|lo| json!({"box": side(lo, lo + 1), "verdict": "holds"}));
    json!({"format": "ineko/2", "kind": "region",
           "query": {"statement": "x >= 0", "for": [{"variable": "x", "from": "0", "to": "1"}]},
           "claim": {"window": side(0, pieces), "pieces": all.collect::<Vec<_>>()},
           "evidence": {"holds": "compare"}})
}

#[test]
fn pieces_are_joined_up_to_their_limit_and_named_past_it() {
    assert!(covered_whole(&[row(33)]).contains("0 <= x <= 33 -> claim x"));
    assert!(source(&[row(500)]).contains("0 <= x <= 500 -> claim x"));
    assert!(source(&[row(501)]).contains("NOT COVERED: window: Coq takes at most 500 pieces"));
}

#[test]
fn a_gap_in_a_paving_is_refused_before_coq_runs() {
    LazyLock::force(&FIRST);
    let mut paving = honest().pop().unwrap();
    with_coq(&[paving.clone()])
        .expect(0)
        .says("inside boxes_1_fails x y -> ~ claim x y")
        .says("Windows.v SHA-256")
        .says("In all: 1 proved, 0 refuted, 0 undecided, 0 not covered.");
    paving["claim"]["pieces"].as_array_mut().unwrap().pop();
    let run = with_coq(&[paving]).expect(1).says("the pieces leave a gap");
    assert!(!run.out.contains("Coq proved"), "{}", run.out);
}
