//! The sentences of printed arguments, each put to the search as a claim of its own.

use crate::checker::Work;
use crate::checker::format::Content;
use crate::checker::format::claim::Verdict;
use crate::checker::language::{Atom, Relation, Statement};
use crate::report::claim::argument::{Inference, steps};
use crate::search::claim::Search;

const BRIEF: Search = Search { budget: 0, max_bits: Some(512), progress: &|_| () };

fn is_refuted(statement: &Statement) -> bool {
    let settled = BRIEF.claim(statement).unwrap();
    let Content::Claim(claim) = &settled.certified.certificate().content else {
        panic!("not a claim: {statement}")
    };
    claim.claim.verdict == Verdict::Refuted
}

#[test]
fn no_sentence_has_a_counterexample() {
    let rows = include_str!("../../../../tests/cases/more-claims.tsv")
        .lines()
        .filter_map(|row| row.strip_prefix("proved\t"))
        .step_by(4);
    let (mut in_cases, mut impossible) = (0, 0);
    for text in
        rows.chain(["p > q, lambda > L => greedy = alice", "lambda != L => optimal != draw"])
    {
        let claim = crate::syntax::claim(text).unwrap().statement;
        let certified = BRIEF.claim(&claim).unwrap().certified;
        let Some(proof) = certified.certificate().evidence.get("claim") else { continue };
        let work = Work::new(certified.effort());
        let deepest = (0..=4).rev().find_map(|levels| steps(&claim, proof, levels, &work)).unwrap();
        for Inference { cases, shown, .. } in deepest {
            in_cases += usize::from(!cases.is_empty());
            impossible += usize::from(shown.is_none());
            let conclusion = shown.unwrap_or_else(|| vec![Atom::compare(0, Relation::Less, 0)]);
            let sentence =
                Statement { hypotheses: [claim.hypotheses.clone(), cases].concat(), conclusion };
            assert!(!is_refuted(&sentence), "the argument for {claim} says {sentence}");
        }
    }
    assert!(
        in_cases >= 20 && impossible >= 5,
        "only {in_cases} sentences in cases, and {impossible} impossible cases"
    );
}
