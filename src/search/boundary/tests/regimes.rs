//! At a rational r = a/b the sign of λ − L·μ^r is that of (2λ)^b − (2μ)^a, so fractions give every
//! outcome.

use std::cmp::Ordering::{Greater, Less};

use rug::Rational;
use rug::ops::Pow;
use serde_json::Value;

use super::{THRESHOLDS, solve};
use crate::checker::language::Decimal;

fn outcomes(r: &Rational, lambda: &Rational, mu: &Rational) -> [&'static str; 2] {
    let [a, b] = [r.numer(), r.denom()].map(|n| n.to_u32().unwrap());
    let [to_l, to_one] =
        [2, 1].map(|k: u32| (lambda.clone() * k).pow(b).cmp(&(mu.clone() * k).pow(a)));
    [(to_l, to_l), (to_l, to_one)].map(|signs| match signs {
        (Greater, Greater) => "alice",
        (Less, Less) => "bazza",
        _ => "draw",
    })
}

/// The outcomes that a certificate gives at `x`, read from its brackets alone.
fn claimed<'a>(certificate: &'a Value, x: &Rational) -> [&'a str; 2] {
    ["optimal", "greedy"].map(|play| {
        let found = THRESHOLDS
            .iter()
            .filter(|path| path.contains(play))
            .filter_map(|path| certificate.pointer(path));
        let end = |end: &Value| end.as_str()?.parse::<Decimal>().unwrap().to_rational();
        let mut cuts: Vec<_> =
            found.filter_map(|cut| end(&cut["lo"]).zip(end(&cut["hi"]))).collect();
        cuts.dedup();
        let index: usize =
            cuts.iter().map(|(lo, hi)| usize::from(x >= lo) + usize::from(x > hi)).sum();
        certificate["claim"][play]["regimes"][index].as_str().unwrap()
    })
}

fn fractions(list: &str) -> Vec<Rational> {
    list.split(' ').map(|x| x.parse().unwrap()).collect()
}

/// Each of 1/2 and 1, and two values in each gap that they leave.
const BUDGETS: &str = "1/8 1/4 1/2 9/16 3/4 1 2 4";
const RATIOS: &str = "1/200 1/10 1/3 1/2 4/5 1 6/5 3/2 2 3 7 200";

#[test]
fn every_arrangement_of_lambda_and_mu_has_the_true_regimes() {
    for lambda in fractions(BUDGETS) {
        for mu in fractions(BUDGETS) {
            let (along_p, along_q) =
                (solve(&format!("_ 3 {lambda} {mu}")), solve(&format!("3 _ {lambda} {mu}")));
            for r in fractions(RATIOS) {
                let (expected, place) =
                    (outcomes(&r, &lambda, &mu), format!("r = {r}, λ = {lambda}, μ = {mu}"));
                assert_eq!(claimed(&along_p, &(r.clone() * 3)), expected, "along p: {place}");
                assert_eq!(claimed(&along_q, &(r.recip() * 3)), expected, "along q: {place}");
            }
        }
    }
}

#[test]
fn regimes_along_lambda_are_true() {
    for r in fractions(RATIOS) {
        for mu in fractions(BUDGETS) {
            let certificate = solve(&format!("{} {} _ {mu}", r.numer(), r.denom()));
            for lambda in fractions(BUDGETS) {
                assert_eq!(
                    claimed(&certificate, &lambda),
                    outcomes(&r, &lambda, &mu),
                    "{r}, {lambda}, {mu}"
                );
            }
        }
    }
}
