//! The printed arguments of real proofs. Each formula that they assert is put to the search for a
//! counterexample, as a claim of its own.

use std::sync::LazyLock;

use crate::checker::format::claim::Verdict;
use crate::checker::format::{Content, Proof};
use crate::checker::language::{Atom, Name, Relation, Statement, Subject};
use crate::checker::{self, Effort, Facts, Work, theorems};
use crate::report::claim::argument::{Argument, explained};
use crate::report::document::Step;
use crate::search::claim::Search;
use crate::search::claim::prove::tidy::tidied;

const BRIEF: Search = Search { budget: 0, max_bits: Some(512), progress: &|_| () };

/// Claims whose proofs have each kind of step among them.
const CLAIMS: [&str; 17] = [
    "x > 2 or x > 1 => x^3 > 1",
    "greedy = alice => lambda > 1",
    "optimal in {alice, draw} <=> lambda >= L",
    "p > q, lambda > L => greedy = alice",
    "lambda != L => optimal != draw",
    "optimal = alice <=> lambda > L",
    "greedy = alice => optimal = alice",
    "lambda > mu^r*L => optimal = alice",
    "mu > 0, p > q, mu^r < lambda < mu^r*L => s_minus < s_plus",
    "p > q, 1 < lambda < L => s_minus*s_plus < 1",
    "p > q, 1 < lambda < L => s_minus^q >= 2*(L - lambda)/(r*L)",
    "p = 3, q = 2, 1 < lambda < L => s_minus^2 <= 1 - sqrt(2*(lambda - 1))",
    "p > q, 1 < a < b < L => s_plus(a) < s_plus(b)",
    "q < p <= 2*q => L <= r",
    "0 < a <= 1, 0 <= x <= 2 => x^a + (2 - x)^a <= 2",
    "x in [-5, 5], x^3 >= -27 => x >= -3",
    "n >= 1 => (1 + 1/n)^n < e",
];

/// Those claims and a sample of others, each with its proof.
static PROVED: LazyLock<Vec<(Statement, Proof)>> = LazyLock::new(|| {
    let proved = |search: Search, text: &str| {
        let claim = crate::syntax::claim(text).unwrap().statement;
        let certified = search.claim(&claim).unwrap().certified;
        Some((claim, certified.certificate().evidence.get("claim")?.clone()))
    };
    let rows = include_str!("../../../../tests/cases/more-claims.tsv").lines();
    let rows = rows.filter_map(|row| row.strip_prefix("proved\t")).step_by(6);
    let chosen = CLAIMS.map(|text| proved(Search::default(), text).expect(text));
    chosen.into_iter().chain(rows.filter_map(|text| proved(BRIEF, text))).collect()
});

fn argument(claim: &Statement, proof: &Proof) -> Argument {
    explained(claim, proof, None, Effort::default())
}

fn words(steps: &[Step]) -> String {
    steps.iter().map(|step| format!("{} {}", step.text, words(&step.steps))).collect()
}

fn is_refuted(statement: &Statement) -> bool {
    // The statement is about the scaled game already, so μ is a variable like any other.
    let plain = |name: &Name| match name {
        _ if *name == Name::mu() => Some(Name::Free("bazzas".into()).into()),
        _ if *name == Name::budget() => Some(Name::Free("alices".into()).into()),
        _ => None,
    };
    let settled = BRIEF.claim(&statement.map(&|side| side.substitute(&plain))).unwrap();
    let Content::Claim(claim) = &settled.certified.certificate().content else {
        panic!("not a claim: {statement}")
    };
    claim.claim.verdict == Verdict::Refuted
}

/// A statement and a proof of it that the checker accepts.
fn checked(statement: &str, proof: &str) -> (Statement, Proof) {
    let statement: Statement = statement.parse().unwrap();
    let proof = serde_json::from_str(proof).unwrap();
    let work = Work::new(Effort::default());
    let facts = Facts::standing(&work).with(statement.hypotheses.iter().cloned());
    checker::prove(&facts, &statement.conclusion, &proof).unwrap();
    (statement, proof)
}

#[test]
fn no_sentence_has_a_counterexample() {
    let mut seen = Vec::new();
    let (mut elsewhere, mut impossible, mut denials_refuted) = (0, 0, 0);
    for (claim, proof) in PROVED.iter() {
        for sentence in argument(claim, proof).assertions {
            if sentence == *claim || seen.contains(&sentence) {
                continue;
            }
            assert!(!is_refuted(&sentence), "the argument for {claim} says {sentence}");
            let is_elsewhere = sentence.hypotheses != claim.hypotheses;
            elsewhere += usize::from(is_elsewhere);
            impossible += usize::from(sentence.conclusion == [Atom::compare(0, Relation::Less, 0)]);
            // The search does reach the points that such sentences are about.
            if is_elsewhere && denials_refuted < 40 {
                let conclusion = vec![Atom::Not(sentence.conclusion.clone())];
                denials_refuted +=
                    usize::from(is_refuted(&Statement { conclusion, ..sentence.clone() }));
            }
            seen.push(sentence);
        }
    }
    assert!(
        elsewhere >= 60 && impossible >= 3 && denials_refuted == 40,
        "{elsewhere} sentences in cases or ranges, {impossible} impossible cases, and \
         {denials_refuted} denials refuted"
    );
}

#[test]
fn the_chosen_proofs_are_told_in_full() {
    let told =
        PROVED[..CLAIMS.len()].iter().map(|(claim, proof)| words(&argument(claim, proof).steps));
    let told: String = told.collect();
    for phrase in ["Put x = s₊^q − 1", "Put ρ = p/q", "its derivative", "for a contradiction", "λ′"]
    {
        assert!(told.contains(phrase), "{phrase} is not in {told}");
    }
    for phrase in ["The conclusion follows", "a change of variables", "the signs of derivatives"] {
        assert!(!told.contains(phrase), "{phrase} is in {told}");
    }
}

#[test]
fn no_argument_names_a_row_of_the_table() {
    let rows = theorems::all().iter().map(|row| (row.statement.clone(), Proof::cite(row.name)));
    for (claim, proof) in rows.chain(PROVED.iter().cloned()) {
        let told = words(&argument(&claim, &proof).steps);
        for row in theorems::all() {
            assert!(!told.contains(row.name), "the argument for {claim} is {told}");
        }
    }
}

#[test]
fn each_row_is_told_with_its_hypotheses() {
    for row in theorems::all() {
        let mut claim = row.statement.clone();
        // A claim is about the general game only if it names one of the rules.
        if claim.subjects().any(Subject::is_general) {
            claim.hypotheses.push(Atom::compare(0, Relation::AtMost, Name::alpha()));
        }
        let told = words(&argument(&claim, &Proof::cite(row.name)).steps);
        assert!(told.contains("whenever") || told.contains("since"), "{}: {told}", row.name);
    }
}

#[test]
fn a_letter_that_is_in_use_is_not_given_a_second_meaning() {
    let (claim, proof) = checked(
        "x > 0 => exp(2*x) >= 1 + 2*x",
        r#"{"instance": {"of": "x >= 0 => exp(x) >= 1 + x", "with": {"x": "2*x"}, "by": {"monotone":
            {"anchor": "0 <= x", "derivative": "exp(x) - 1", "slope": "compare", "start": "compare"}}}}"#,
    );
    let told = words(&argument(&claim, &proof).steps);
    assert!(told.contains("with 2x for x") && !told.contains("Put"), "{told}");
    assert!(told.contains("if x ≥ 0, then exp(x) ≥ 1 + x"), "{told}");
}

#[test]
fn a_power_of_a_power_is_simplified_only_where_its_base_allows() {
    let (claim, proof) = checked(
        "x <= -1 => abs(x) >= 0",
        r#"{"have": {"lemmas": [{"that": "(x^2)^(1/4) > 0", "by": {"split":
            {"term": "x", "at": ["-2"], "parts": ["compare", "compare"]}}}], "then": "compare"}}"#,
    );
    let told = words(&argument(&claim, &proof).steps);
    assert!(told.contains("(x^2)^(1/4) > 0, by interval arithmetic on 2 boxes"), "{told}");
}

#[test]
fn a_contradiction_names_the_facts_that_it_needs() {
    let (claim, proof) = checked(
        "y > 5, x != 1, (x = 1 or x = 2), x != 2 => y < 0",
        r#"{"absurd": "(x = 1 or x = 2)"}"#,
    );
    let told = words(&argument(&claim, &proof).steps);
    assert!(told.contains("x ∈ {1, 2} cannot hold together with x ≠ 1 and x ≠ 2."), "{told}");
}

#[test]
fn parities_and_counts_of_fixed_points_are_told_in_words() {
    let told =
        |row: &theorems::Theorem| words(&argument(&row.statement, &Proof::cite(row.name)).steps);
    let told: String = theorems::all().iter().map(told).collect();
    for phrase in ["last turn is even", "φ(s) = 2λ has no solution"] {
        assert!(told.contains(phrase), "{phrase} is not in {told}");
    }
    for phrase in ["even(", "odd(", "fixed points ="] {
        assert!(!told.contains(phrase), "{phrase} is in {told}");
    }
}

#[test]
fn the_fixed_points_are_introduced_once() {
    let (claim, proof) = checked(
        "min(1, L) < lambda < max(1, L) => s_minus^q + s_plus^q = 2 and 0 < s_plus^q - 1",
        r#"{"have": {"lemmas": [
            {"that": "phi(s_plus) = 2*lambda and s_minus^q + s_plus^q = 2 and 1 < s_plus",
                "by": {"cite": {"theorem": "two_roots"}}},
            {"that": "0 < s_plus^q - 1",
                "by": {"cite": {"theorem": "roots_form", "with": {"x": "s_plus^q - 1"}}}}],
            "then": {"split": {"term": "p", "at": ["1"], "parts": ["compare", "compare"]}}}}"#,
    );
    let told = words(&argument(&claim, &proof).steps);
    assert!(told.contains("Put x") && !told.contains("φ(s₊)"), "{told}");
}

#[test]
fn a_very_long_proof_is_summed_up() {
    let case = |inner: &str, k: u32| {
        format!(
            r#"{{"cases": {{"left": "x{k}", "right": "0", "less": {inner}, "equal": "compare", "greater": {inner}}}}}"#
        )
    };
    let deep = (0..11).fold(r#""compare""#.to_owned(), |inner, k| case(&inner, k));
    let (claim, proof) = checked("y^2 >= 0", &deep);
    let steps = argument(&claim, &proof).steps;
    assert!(Step::count(&steps) <= 40 && words(&steps).contains("by cases"), "{}", words(&steps));
}

#[test]
fn tidying_reaches_into_every_step() {
    let slope = |inside: &str| {
        format!(
            r#"{{"monotone": {{"anchor": "0 <= t", {inside} "derivative": "exp(t) - 1",
                "slope": "compare", "start": "compare"}}}}"#
        )
    };
    let idle = r#"[{"that": "2 > 1", "by": "compare"}]"#;
    let padded = r#"{"whether": {"that": "x > 1", "fails": STEP, "holds": STEP}}"#    .replace(
        "STEP",
        &format!(
            r#"{{"instance": {{"of": "t >= 0, u > 0 => exp(t) >= 1 + t", "with": {{"t": "x", "u": "3"}},
                "by": {{"have": {{"lemmas": {idle}, "then": {}}}}}}}}}"#,
            slope(&format!(r#""inside": {idle},"#))
        ),
    );
    let plain = format!(
        r#"{{"instance": {{"of": "t >= 0 => exp(t) >= 1 + t", "with": {{"t": "x"}}, "by": {}}}}}"#,
        slope("")
    );
    let split = |part: &str| {
        format!(r#"{{"split": {{"term": "x", "at": ["1"], "parts": ["compare", {part}]}}}}"#)
    };
    let idle_part = format!(r#"{{"have": {{"lemmas": {idle}, "then": "compare"}}}}"#);
    for (claim, padded, plain) in [
        ("x >= 0 => exp(x) >= 1 + x", padded, plain),
        ("x^2 >= 0", split(&idle_part), split(r#""compare""#)),
    ] {
        let (statement, padded) = checked(claim, &padded);
        let work = Work::new(Effort::default());
        let facts = Facts::standing(&work).with(statement.hypotheses.iter().cloned());
        assert_eq!(tidied(&facts, &statement.conclusion, padded), checked(claim, &plain).1);
    }
}
