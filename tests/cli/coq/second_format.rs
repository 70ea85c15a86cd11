//! What came with `ineko/2`: Coq proves the honest cases, and itself refuses each near miss.

use serde_json::{Value, json};

use super::{claim, coqc, covered_whole, source};

/// An audit whose claims are all said to be proved.
fn audit(claims: &[(&str, Value)]) -> Value {
    let (mut asked, mut found, mut evidence) = (Vec::new(), Vec::new(), json!({}));
    for ((statement, proof), number) in claims.iter().zip(1..) {
        let name = format!("claim {number}");
        asked.push(json!({"name": name, "statement": statement}));
        found.push(json!({"name": name, "verdict": "proved"}));
        evidence[format!("claim.{number}")] = proof.clone();
    }
    json!({"format": "ineko/2", "kind": "audit", "query": {"title": "Lemmas", "claims": asked},
           "claim": {"claims": found}, "evidence": evidence})
}

/// The claim in a row of `tests/cases`: a statement, and its proof unless that is `"compare"`.
fn claim_in(columns: &[&str]) -> Value {
    let proof = columns.get(1).map_or(json!("compare"), |text| serde_json::from_str(text).unwrap());
    claim(columns[0], proof)
}

#[test]
fn coq_proves_the_cases_that_the_other_checkers_accept() {
    let tables = [
        include_str!("../../cases/proofs/connectives.txt"),
        include_str!("../../cases/proofs/instances.txt"),
        include_str!("../../cases/proofs/theorems.txt"),
        include_str!("../../cases/coq/lemmas.txt"),
    ];
    let rows = tables.iter().flat_map(|table| table.lines());
    let honest: Vec<_> = rows
        .filter_map(|row| row.strip_prefix("ok | "))
        .map(|row| claim_in(&row.split(" | ").skip(1).collect::<Vec<_>>()))
        .collect();
    assert!(honest.len() > 60);
    covered_whole(&honest);
}

/// Makes the changes `old -> new` in a theorem, and asserts in its place that its data still
/// denote its statement, and that the checker in Coq says no.
pub(super) fn refused(theorem: &str, changes: &[&str]) -> String {
    let mut text = theorem.to_string();
    for change in changes {
        let (old, new) = change.split_once(" -> ").unwrap();
        assert!(text.contains(old), "no {old:?} in {text}");
        text = text.replace(old, new);
    }
    let (start, _) = text.split_once("vm_cast_no_check").unwrap();
    format!("{start}vm_compute.\n  lazymatch goal with |- false = true => idtac end.\nAbort.\n")
}

#[test]
fn coq_itself_refuses_each_near_miss() {
    refuses_each(include_str!("../../cases/coq/near_misses.txt"));
}

/// Coq proves each true statement of the table, and refuses it with the changes on the next line.
pub(super) fn refuses_each(table: &str) {
    let lines: Vec<_> =
        table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let columns: Vec<Vec<_>> =
        lines.iter().map(|line| line.trim().split(" | ").collect()).collect();
    let honest: Vec<_> = columns.chunks(2).map(|case| claim_in(&case[0])).collect();

    let text = source(&honest);
    let mut both = text.clone();
    for (theorem, case) in text.split("\nTheorem ").skip(1).zip(columns.chunks(2)) {
        both += &format!("\nTheorem changed_{}", refused(theorem, &case[1]));
    }
    assert_eq!(both.matches("Abort.").count(), honest.len());
    coqc(&both).expect(0);
}

#[test]
fn a_comparison_carries_its_conditions_into_a_compound() {
    let by_cases =
        json!({"whether": {"that": "ln(x) < 1", "holds": "compare", "fails": "compare"}});
    let text = covered_whole(&[
        claim("ln(x) < 1 or not(ln(x) < 1)", by_cases),
        claim("(optimal = draw <=> (1/y = 2 or y > 3)) => not(2 < 1 or 3 < 1)", json!("compare")),
        claim("s_minus(a + 1) > 1 => s_minus(a + 1) > 0", json!("compare")),
        claim("alice_budget > 2, mu_ > 0, lambda > 1 => mu > 0", json!("compare")),
    ]);
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        r"0 < lambda -> ((0 < x /\ ln x < 1) \/ ~ (0 < x /\ ln x < 1)).",
        r"(drawn p q lambda <-> ((y <> 0 /\ 1 / y = 2) \/ y > 3)) -> ~ (2 < 1 \/ 3 < 1).",
        r"defined (s_minus p q (a + 1)) /\ the (s_minus p q (a + 1)) > 0.",
        "forall p q lambda alice_budget alice_budget_ mu mu__ : R,",
        "lambda = alice_budget / mu ** (p / q) -> alice_budget_ > 2 -> mu__ > 0 -> alice_budget > 1",
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn a_later_claim_rests_on_the_theorem_of_an_earlier_one() {
    let cite = |label: &str, with: Value| json!({"cite": {"theorem": label, "with": with}});
    let long: Vec<_> = (1..=150).map(|bound| format!("x < {bound}")).collect();
    let text = covered_whole(&[audit(&[
        ("x > 1 => 1/x < 2 or p < 0", json!("compare")),
        ("y > 4 => 1/sqrt(y) < 2 or p < 0", cite("claim.1", json!({"x": "sqrt(y)"}))),
        ("1/3 < 2 or 2*q < 0", cite("claim.1", json!({"x": "3", "p": "2*q"}))),
        (&format!("x < 0 => {}", long.join(" and ")), json!("compare")),
        ("y < 0 => 2*y < 140", cite("claim.4", json!({"x": "2*y"}))),
    ])]);
    let second = text.split("\nTheorem ").nth(2).unwrap();
    assert!(second.contains("fun v => certified_claim_1 "), "{second}");
    let weakened = refused(second, &["y > 4 -> y > 0", "(Number 4 1 0) -> (Number 0 1 0)"]);
    coqc(&format!("{text}\nTheorem changed_{weakened}")).expect(0);
}

#[test]
fn a_claim_is_not_covered_if_one_that_it_cites_is_not() {
    let text = source(&[audit(&[
        (&format!("0.{} < 1 and 1 < 2", "7".repeat(2001)), json!("compare")),
        ("1 < 2", json!({"cite": {"theorem": "claim.1"}})),
    ])]);
    assert!(
        text.contains("NOT COVERED: claim_2, claim.2: it cites claim.1, which is not covered"),
        "{text}"
    );
    assert!(!text.contains("\nTheorem "), "{text}");
}
