//! `ineko orbit`, against the recurrence in plain high-precision floats.

use rug::Float;
use rug::ops::Pow;
use serde_json::{Value, json};

use crate::support::{certificate, check, ends, exact, ineko};

fn claim(arguments: &str) -> Value {
    let saved = certificate(&[&["orbit"][..], &arguments.split(' ').collect::<Vec<_>>()].concat());
    check(&saved).expect(0);
    saved["claim"].clone()
}

/// The terms of the paper's recurrence, and the turn on which it ends if it does so within `steps`.
fn reference([p, q, lambda, mu, start]: [&str; 5], steps: usize) -> (Vec<Float>, Option<usize>) {
    let [p, q, lambda, mu, mut s] =
        [p, q, lambda, mu, start].map(|x| Float::with_val(1500, exact(x)));
    let mut terms = Vec::new();
    for k in 1..=steps {
        terms.push(s.clone());
        let slack = mu.clone() * 2u8 - s.pow(&q);
        let radicand = lambda.clone() * 2u8 - slack.clone().pow(p.clone() / &q);
        if slack < 0 || radicand < 0 {
            return (terms, Some(2 * k + usize::from(slack >= 0)));
        }
        s = radicand.pow(p.clone().recip());
    }
    (terms, None)
}

#[test]
fn steps_and_fates_agree_with_the_recurrence() {
    let (mut random, mut fates) = (fastrand::Rng::with_seed(3), std::collections::BTreeSet::new());
    for _ in 0..60 {
        let mut draw = |range| format!("{}e-3", random.u32(range) | 1);
        let query =
            [draw(500..4000), draw(500..4000), draw(600..1500), draw(900..1100), draw(0..1500)];
        let [p, q, lambda, mu, start] = query.each_ref().map(String::as_str);
        let claim =
            claim(&format!("{p} {q} {lambda} --mu {mu} --start {start} --steps 15 --digits 25"));
        let (terms, end) = reference([p, q, lambda, mu, start], 150);
        let steps = claim["steps"].as_array().unwrap();
        assert_eq!(steps.len(), terms.len().min(15), "{query:?}");
        for (step, term) in steps.iter().zip(&terms).skip(1) {
            let [lo, hi] = ends(step);
            assert!(
                lo <= *term && *term <= hi && hi.clone() - lo <= hi.max(1.into()) * exact("1e-24"),
                "{query:?}"
            );
        }
        let certified = claim["ends_at"]["lo"].as_str().map(|turn| turn.parse::<usize>().unwrap());
        assert_eq!(certified.filter(|&turn| turn <= 301), end, "{query:?}");
        assert_eq!(claim["outcome"], certified.map_or("draw", |turn| ["alice", "bazza"][turn % 2]));
        fates.insert(format!("{} {}", claim["outcome"], claim["limit"]));
    }
    assert_eq!(fates.len(), 4, "{fates:?}");
}

#[test]
fn the_default_start_is_greedy_and_the_papers_is_not() {
    assert_eq!(claim("4 2 1.7")["outcome"], "draw");
    assert_eq!(claim("4 2 1.7 --start lambda")["ends_at"], json!({"lo": "2", "hi": "2"}));
    ineko(&["orbit", "4", "2", "1.7", "--start", "λ"])
        .says("takes λ for Alice's greedy first move");
}

#[test]
fn at_the_threshold_the_terms_shrink_past_any_precision() {
    let claim = claim("1 2 1/sqrt(2) --steps 200");
    assert_eq!([&claim["outcome"], &claim["limit"]], ["draw", "s_minus"]);
    let [lo, hi] = ends(&claim["steps"][199]);
    assert!(lo == 0 && hi < exact("1e-11"));
}

#[test]
fn ties_are_settled_exactly() {
    // 1.4 is the repelling fixed point of (1, 2, 0.8).
    assert_eq!(claim("1 2 0.8 --start 1.4 --steps 100")["limit"], "start");
    assert_eq!(claim("1 2 0.8 --start 1.4+1e-50")["outcome"], "alice");
    assert_eq!(claim("1 2 0.8 --start 1.4-1e-50")["limit"], "s_minus");
    assert_eq!(claim("1 2 sqrt(2/5)")["steps"][1], json!({"lo": "0", "hi": "0"}));
    // 0.3 + 850·0.002 is exactly 2, which Bazza survives on turn 1702.
    assert_eq!(claim("1 1 1.001 --start 0.3")["ends_at"]["hi"], "1704");
}

#[test]
fn a_negative_start_is_refused() {
    ineko(&["orbit", "1", "2", "0.9", "--start", "-0.1"])
        .expect(2)
        .says("the start must not be negative");
}
