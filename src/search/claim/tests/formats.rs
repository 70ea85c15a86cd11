//! What the steps of `ineko/1` can settle keeps that label.

use crate::checker::format::Format;
use crate::search::claim::Search;
use crate::syntax;

fn format_of(text: &str) -> Format {
    let settled = Search::default().claim(&syntax::claim(text).unwrap().statement).unwrap();
    settled.certified.certificate().format()
}

/// Each of these has a shorter proof in the standard form.
#[test]
fn a_claim_with_a_proof_in_the_older_format_gets_one() {
    for claim in [
        "r >= 2 => L >= r",
        "r in [1, 2] => L <= r",
        "1 < r < 2 => L < r",
        "p = 2, q = 1, 1 < lambda < 2 => s_plus = 1 + sqrt(lambda - 1)",
        "x^2 + y^2 <= 1 => x + y <= sqrt(2)",
        "x >= -1, n >= 1 => (1 + x)^n >= 1 + n*x",
        "p < q, L <= lambda <= 1 => phi(lambda^(1/p)) >= 2*lambda",
        "p < q, L < lambda < 1 => s_minus^p < lambda",
        "p <= q, 0 <= s <= 2^(1/q) => s^p + (2 - s^q)^(p/q) <= 2",
        "s_minus < s_plus => lambda != 1",
        "r = 2, 1 <= lambda <= L, s_plus < s_minus => greedy = draw",
        "p = 2, q = 1, lambda = 1.25, 0 < s <= s_minus => phi(s) > 2*lambda",
    ] {
        assert_eq!(format_of(claim), Format::First, "{claim}");
    }
}

#[test]
fn a_new_step_or_a_new_form_makes_the_newer_format() {
    for claim in ["p > q, 1 < lambda < L => s_minus*s_plus < 1", "x < 0 or x >= 0"] {
        assert_eq!(format_of(claim), Format::Second, "{claim}");
    }
}
