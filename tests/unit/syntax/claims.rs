//! Claims, and the hints about their variables.

use super::assert_mentions;
use crate::syntax::{claim, hints};

#[test]
fn the_shared_claims_read_as_in_the_plain_grammar() {
    for line in include_str!("../../cases/claims.tsv").lines().skip(1) {
        let text = line.split('\t').nth(1).unwrap();
        let statement = claim(text).unwrap();
        assert_eq!(statement, text.parse().unwrap());
        assert_eq!(hints(&statement), [""; 0], "{text}");
    }
}

#[test]
fn each_spelling_reads_as_its_plain_form() {
    for (typed, plain) in [
        (r"$p \leq q$, $\lambda \in (0, 1] \Rightarrow s_- < s_{+}$.", "p <= q, 0 < lambda <= 1 => s_minus < s_plus"),
        ("p ≠ q and λ ≥ 1 ⇒ optimal ≠ Bazza", "p != q, lambda >= 1 => optimal != bazza"),
        ("p == q ==> greedy == draw, φ(s₋) = 2λ", "p = q => greedy = draw and phi(s_minus) = 2*lambda"),
        (r"p \not= q \implies \text{optimal} = \text{alice}", "p != q => optimal = alice"),
        (r"s_{\text{minus}} < s₊", "s_minus < s_plus"),
        ("x, y ∈ [0, ∞) => x y >= 0", "0 <= x, 0 <= y => x*y >= 0"),
        ("x in ]0,1[ => x(1-x) in (-inf, ¼]", "0 < x < 1 => x*(1 - x) <= 1/4"),
        ("ln(x) in ℝ => x > 0", "ln(x) = ln(x) => x > 0"),
        ("(x₁ < α) ∧ (x_{1} + 1) < 2 => |x_1|<-1", "x_1 < alpha, x_1 + 1 < 2 => abs(x_1) < -1"),
        ("0 < x, y < 1 => x > 0", "0 < x, y < 1 => x > 0"),
    ] {
        assert_eq!(claim(typed), Ok(plain.parse().unwrap()), "{typed}");
    }
}

#[test]
fn what_claims_lack_is_refused_with_the_reason() {
    for (typed, cause) in [
        (" ", "empty"),
        ("p < q or q < p => p != q", "one claim for each case"),
        ("not p < q => p >= q", "no `not`"),
        ("μ = 1 => p > 0", "assume mu = 1"),
        ("optimal = alice => λ > L", "only be a conclusion"),
        ("optimal.end > 1", "no dots"),
        ("phi.roots = none", "no dots"),
        ("even(p)", "parity"),
        ("optimal = none", "`alice`, `bazza` or `draw`"),
        ("optimel = alice", "`optimal` or `greedy`"),
        ("λ < 0,9 => p > 0", "decimal comma"),
        ("0,5 < λ => p > 0", "decimal comma"),
        ("x in [0,5, 1] => x > 0", "decimal comma"),
        ("p < q, λ > 1", "no `=>`"),
        ("p => q", "`>=`"),
        ("p > 1 => q > 1 => λ > 1", "one `=>`"),
        ("p > 1 <=> q > 1", "each direction"),
        ("p ~= q", "exact"),
        ("p, q > 1 => p > 0", "its own comparison"),
        ("p < q then λ > 1", "`then` is no keyword"),
        ("x > 0 => f(x) > 0", "not a function"),
        ("x in [∞, 1] => x > 0", "wrong end"),
    ] {
        assert_mentions(claim(typed).unwrap_err(), &[cause]);
    }
}

#[test]
fn slips_get_hints_and_ordinary_variables_do_not() {
    let hints_for = |name: &str| hints(&claim(&format!("{name} > 0 => p > 0")).unwrap());
    for (slip, meant) in [("lamda", "lambda"), ("Lambda", "lambda"), ("sminus", "s_minus"), ("pq", "p*q"), ("Q", "q")] {
        assert_mentions(&hints_for(slip)[0], &[slip, &format!("`{meant}`")]);
    }
    for name in ["x", "s", "t", "n", "x1", "eps", "alpha", "psi", "delta"] {
        assert_eq!(hints_for(name), [""; 0]);
    }
}
