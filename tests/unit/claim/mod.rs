//! The search for proofs and counterexamples, on claims whose verdicts are known from elsewhere.

mod random;

use crate::certificate::Content;
use crate::certificate::claim::{Finding, Verdict};
use crate::search::claim::{Remark, Search};
use crate::syntax;

fn settled(text: &str, search: Search) -> (Finding, Vec<Remark>) {
    let settled = search.claim(&syntax::claim(text).unwrap()).unwrap();
    let Content::Claim(claim) = &settled.verified.certificate().content else { panic!("not a claim: {text}") };
    (claim.claim.clone(), settled.remarks.concat())
}

/// Every `step`-th row from `first` on has its verdict.
fn agrees(table: &str, first: usize, step: usize) {
    let rows = table.lines().skip(1 + first).step_by(step).map(|row| row.split('\t').collect::<Vec<_>>());
    let wrong: Vec<_> = rows.filter(|row| settled(row[1], Search::default()).0.verdict.as_str() != row[0]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_sample_claims_get_their_verdicts() {
    agrees(include_str!("../../cases/claims.tsv"), 0, 1);
}

#[test]
fn claims_of_every_kind_get_their_verdicts_in_even_rows() {
    agrees(include_str!("claims.tsv"), 0, 2);
}

#[test]
fn claims_of_every_kind_get_their_verdicts_in_odd_rows() {
    agrees(include_str!("claims.tsv"), 1, 2);
}

#[test]
fn counterexamples_are_simple() {
    for (claim, expected) in [
        ("p = 1, q = 2, 0.85 < lambda < 0.99 => optimal = draw", "p = 1, q = 2, lambda = 0.9"),
        ("p = 3, q = 2, lambda >= L => optimal = alice", "p = 3, q = 2, lambda = sqrt(2)"),
        ("x in [0, 1] => x^2*(1 - x) < 4/27", "x = 2/3"),
        ("x in [1, 10] => ln(x)/x < 1/e", "x = e"),
        ("x in [-3, 3] => 1/x != 0", "x = 0"),
        ("x > 0 => ln(x) < 60", "x = 1e27"),
    ] {
        let values = settled(claim, Search::default()).0.counterexample.unwrap().0;
        let values: Vec<_> = values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        assert_eq!(values.join(", "), expected, "{claim}");
    }
}

#[test]
fn only_impossible_hypotheses_are_called_vacuous() {
    for (claim, is_vacuous) in [
        ("p < q, L > 1 => optimal = draw", true),
        ("x in [2, 1] => x = x", true),
        ("x^2 < -1 => x > 0", true),
        ("p <= q, lambda > 1, lambda < L => lambda > 0", true),
        ("p <= q, 1 <= lambda <= L => optimal = draw", false),
        ("L < lambda < L + 1e-30 => optimal = alice", false),
    ] {
        let (finding, remarks) = settled(claim, Search::default());
        assert_eq!(finding.verdict, Verdict::Proved, "{claim}");
        assert_eq!(remarks.iter().any(|remark| matches!(remark, Remark::Vacuous)), is_vacuous, "{claim}");
    }
}
