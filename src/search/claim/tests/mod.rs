//! The search for proofs and counterexamples, on claims whose verdicts are known from elsewhere.

mod arguments;
mod random;

use crate::checker::format::Content;
use crate::checker::format::claim::{Finding, Verdict};
use crate::search::claim::{Remark, Search};
use crate::syntax;

fn settled(text: &str, search: Search) -> (Finding, Vec<Remark>) {
    let settled = search.claim(&syntax::claim(text).unwrap().statement).unwrap();
    let Content::Claim(claim) = &settled.certified.certificate().content else {
        panic!("not a claim: {text}")
    };
    (claim.claim.clone(), settled.remarks.concat())
}

/// Every `step`-th row from `first` on has its verdict.
fn agrees(table: &str, first: usize, step: usize) {
    let rows =
        table.lines().skip(1 + first).step_by(step).map(|row| row.split('\t').collect::<Vec<_>>());
    let wrong: Vec<_> = rows
        .filter(|row| settled(row[1], Search::default()).0.verdict.as_str() != row[0])
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_sample_claims_get_their_verdicts() {
    agrees(include_str!("../../../../tests/cases/claims.tsv"), 0, 1);
}

#[test]
fn claims_of_every_kind_get_their_verdicts_in_even_rows() {
    agrees(include_str!("../../../../tests/cases/more-claims.tsv"), 0, 2);
}

#[test]
fn claims_of_every_kind_get_their_verdicts_in_odd_rows() {
    agrees(include_str!("../../../../tests/cases/more-claims.tsv"), 1, 2);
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
        let values: Vec<_> =
            values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        assert_eq!(values.join(", "), expected, "{claim}");
    }
}

#[test]
fn a_proved_claim_says_whether_its_hypotheses_can_be_met() {
    let (impossible, not_found, met) = (Some("Vacuous"), Some("NoPointFound"), None);
    for (claim, expected) in [
        ("p < q, L > 1 => optimal = draw", impossible),
        ("x in [2, 1] => x = x", impossible),
        ("x^2 < -1 => x > 0", impossible),
        ("p <= 0 => p > 0", impossible),
        ("0 < e < 1 => e > 0", impossible),
        ("p <= q, lambda > 1, lambda < L => lambda > 0", impossible),
        ("p > q, s_minus > 1 => 0 > 1", impossible),
        ("p = 1, q = 2, lambda = 2, s_plus > 0 => s_plus < 0", impossible),
        // Its one point has no closed form.
        ("exp(x) + x = 2 => x < 1", not_found),
        ("p <= q, 1 <= lambda <= L => optimal = draw", met),
        ("L < lambda < L + 1e-30 => optimal = alice", met),
        ("p > q, s_minus < s < s_plus => s > 0", met),
        ("p = 3, q = 2, lambda = 1.2, s = s_minus => phi(s) = 2*lambda", met),
        ("x^2 + y^2 = 1 => x < 2", met),
    ] {
        let (finding, remarks) = settled(claim, Search::default());
        assert_eq!(finding.verdict, Verdict::Proved, "{claim}");
        assert_eq!(
            remarks.first().map(|remark| format!("{remark:?}")).as_deref(),
            expected,
            "{claim}"
        );
    }
}
