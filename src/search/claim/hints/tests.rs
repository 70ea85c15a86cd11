//! Earlier claims are found at the values where they are needed.

use std::sync::Arc;

use super::lemmas::prove_with_claims;
use super::{Hints, stages};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Statement};
use crate::checker::{self, Effort, Facts, Work};

/// What a proof of `claim` takes from the `lemmas`. The checker must accept that proof.
fn taken(lemmas: &[&str], claim: &str) -> Vec<Atom> {
    let Statement { hypotheses, conclusion } = claim.parse().unwrap();
    let effort = Effort { max_bits: None };
    let (searching, checking) = (Work::limited(effort, 1_000_000), Work::new(effort));
    let mut facts = Facts::standing(&searching).with(hypotheses);
    let labelled =
        |(text, number): (&&str, u32)| (format!("claim.{number}"), text.parse().unwrap());
    facts.claims = Arc::new(lemmas.iter().zip(1..).map(labelled).collect());

    let proof = prove_with_claims(&facts, &conclusion).unwrap_or_else(|| panic!("{claim}"));
    checker::prove(&facts.metered_by(&checking), &conclusion, &proof).unwrap();
    let is_claim = |proof: &Proof| matches!(proof, Proof::Cite { theorem, .. } if theorem.starts_with("claim."));
    match proof {
        Proof::Have { lemmas, then } => {
            let cited = lemmas.into_iter().filter(|lemma| is_claim(&lemma.by));
            let last = conclusion.into_iter().filter(|_| is_claim(&then));
            cited.flat_map(|lemma| lemma.that.0).chain(last).collect()
        }
        _ => conclusion.into_iter().filter(|_| is_claim(&proof)).collect(),
    }
}

#[test]
fn an_earlier_claim_is_taken_where_it_is_needed() {
    const POWER: &str = "x >= 2 => 2^(x - 1) >= x";
    const RISES: &str = "1 <= a < b => a^a < b^b";
    for (lemmas, claim, instance) in [
        (&[POWER][..], "x >= 3 => 2^(x - 1) > x - 1", "2^(x - 1) >= x"),
        (&[POWER], "p >= 2*q => r <= L", "2^(r - 1) >= r"),
        (&[POWER], "t >= 1 => 2^t - t >= 1", "2^(t + 1 - 1) >= t + 1"),
        (&["r >= 2 => L >= r"], "q >= 2*p => 2^(q/p - 1) >= q/p", "2^(q/p - 1) >= q/p"),
        (&["r >= 2 => L >= r"], "y >= 2 => 2^(y - 1) >= y", "2^(y/1 - 1) >= y/1"),
        (&[RISES], "1 <= u, v > u => v^v - u^u > 0", "u^u < v^v"),
        (
            &["x > 0 => ln(1 + x) > x/(1 + x)"],
            "a > b > 0 => ln(1 + (a - b)) + ln(1 + a*b) > (a - b)/(1 + (a - b)) + a*b/(1 + a*b)",
            "ln(1 + (a - b)) > (a - b)/(1 + (a - b))",
        ),
        (&[RISES], "1 <= b < a => b^b < a^a", "b^b < a^a"),
        (
            &["p > q, 1 < lambda < L => s_plus > 1"],
            "p > q, 1 < c < L => s_plus(c) > 0",
            "s_plus(c) > 1",
        ),
        (&["y > 1 => y^y > 1", "p >= 2*q => r > 1"], "p >= 2*q => r^r > 1/2", "r^r > 1"),
    ] {
        let taken = taken(lemmas, claim);
        assert!(taken.contains(&instance.parse().unwrap()), "{claim}: {taken:?}");
    }
}

#[test]
fn a_claim_waits_only_for_those_that_it_uses() {
    let uses = [vec![], vec![0], vec![], vec![1, 2], vec![0]];
    let hints = uses.map(|uses| Hints { uses, steps: Vec::new() });
    assert_eq!(stages(&hints), [vec![0, 2], vec![1, 4], vec![3]]);
}
