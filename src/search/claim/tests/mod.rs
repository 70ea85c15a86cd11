//! The search for proofs and counterexamples, on claims whose verdicts are known from elsewhere.

mod arguments;
mod formats;
mod random;
mod random_games;
mod regions;
mod respelling;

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
fn an_authors_lemmas_are_proved() {
    agrees(include_str!("../../../../tests/cases/lemmas.tsv"), 0, 1);
}

#[test]
fn further_lemmas_are_proved() {
    agrees(include_str!("../../../../tests/cases/more-lemmas.tsv"), 0, 2);
}

#[test]
fn their_near_misses_are_refuted() {
    agrees(include_str!("../../../../tests/cases/more-lemmas.tsv"), 1, 2);
}

#[test]
fn claims_with_connectives_outcomes_and_last_turns_get_their_verdicts_in_even_rows() {
    agrees(include_str!("../../../../tests/cases/game-claims.tsv"), 0, 2);
}

#[test]
fn claims_with_connectives_outcomes_and_last_turns_get_their_verdicts_in_odd_rows() {
    agrees(include_str!("../../../../tests/cases/game-claims.tsv"), 1, 2);
}

#[test]
fn the_examples_in_the_manuals_tables_of_methods_are_proved() {
    let page = include_str!("../../../../docs/commands/prove.md");
    let last_cells = page.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit_once("| `"));
    let claims: Vec<_> =
        last_cells.map(|(_, cell)| cell).filter(|cell| cell.contains("=>")).collect();
    assert!(claims.len() > 10, "{claims:?}");
    for claim in claims {
        assert_eq!(settled(claim, Search::default()).0.verdict, Verdict::Proved, "{claim}");
    }
}

#[test]
fn a_strict_hypothesis_that_is_a_tie_cannot_be_met() {
    for tie in ["x = 5, x^2 > 25", "x = 5, 2*x != 10", "x = 1, ln(x) > 0", "x in {4, 5}, x^2 > 25"]
    {
        let claim = format!("{tie} => 0 > 1");
        assert_eq!(settled(&claim, Search::default()).0.verdict, Verdict::Proved, "{claim}");
    }
}

#[test]
fn a_refuted_claim_is_said_to_be_true_of_the_other_play_only_if_that_is_the_same_claim() {
    for (claim, expected) in [
        ("p < q => (optimal = draw <=> L <= lambda <= 1)", Some("TrueOf(Greedy)")),
        ("p = 1, q = 2, lambda = 0.9 => greedy.end = 6", Some("TrueOf(Optimal)")),
        ("optimal = bazza => greedy = bazza", None),
        ("optimal = alice <=> greedy = alice", None),
    ] {
        let (finding, remarks) = settled(claim, Search::default());
        assert_eq!(finding.verdict, Verdict::Refuted, "{claim}");
        assert_eq!(
            remarks.first().map(|remark| format!("{remark:?}")).as_deref(),
            expected,
            "{claim}"
        );
    }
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
        ("x in {2, 3, 4} => 2^x >= x^2", "x = 3"),
        (
            "p = 2, q = 1, optimal.end >= 2 or lambda > 0 => optimal.end >= 2",
            "p = 2, q = 1, lambda = 2",
        ),
        ("p = 2, q = 1, mu = 3 => optimal != draw", "p = 2, q = 1, lambda = 18, mu = 3"),
        ("p = 2, q = 1, 1 <= a <= 2 => s_minus(a) > 0", "p = 2, q = 1, a = 2"),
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
        ("optimal = alice, greedy = bazza => x > 0", impossible),
        ("optimal = alice, optimal.end = 7 => p < q", impossible),
        ("x < 0 or x > 3, x in {1, 2} => x = 7", impossible),
        ("lambda > 2, lambda < 1 => s_plus > mu", impossible),
        // Its one point has no closed form.
        ("exp(x) + x = 2 => x < 1", not_found),
        ("p <= q, 1 <= lambda <= L => optimal = draw", met),
        ("L < lambda < L + 1e-30 => optimal = alice", met),
        ("p > q, s_minus < s < s_plus => s > 0", met),
        ("p = 3, q = 2, lambda = 1.2, s = s_minus => phi(s) = 2*lambda", met),
        ("x^2 + y^2 = 1 => x < 2", met),
        ("lambda = mu^r*L, mu > 2 => optimal = draw", met),
        ("n = optimal.end, n > 50 => n > 3", met),
        ("greedy.end = 8, p < q => greedy = alice", met),
        ("not (s_plus > 0), x = greedy.end => x > 1", met),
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
