//! Claims, and the hints about their variables.

use super::assert_mentions;
use crate::checker::language::Statement;
use crate::syntax::{self, SyntaxError, hints, unconnected};

fn claim(text: &str) -> Result<Statement, SyntaxError> {
    syntax::claim(text).map(|claim| claim.statement)
}

fn warnings(text: &str) -> Vec<String> {
    syntax::claim(text).unwrap().warnings
}

#[test]
fn the_shared_claims_read_as_in_the_plain_grammar() {
    for line in include_str!("../../../tests/cases/claims.tsv").lines().skip(1) {
        let text = line.split('\t').nth(1).unwrap();
        let statement = claim(text).unwrap();
        assert_eq!(statement, text.parse().unwrap());
        assert_eq!(hints(&statement), [""; 0], "{text}");
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn each_spelling_reads_as_its_plain_form() {
    for (typed, plain) in [
        (
            r"$p \leq q$, $\lambda \in (0, 1] \Rightarrow s_- < s_{+}$.",
            "p <= q, 0 < lambda <= 1 => s_minus < s_plus",
        ),
        ("p ≠ q and λ ≥ 1 ⇒ optimal ≠ Bazza", "p != q, lambda >= 1 => optimal != bazza"),
        (
            "p == q ==> greedy == draw, φ(s₋) = 2λ",
            "p = q => greedy = draw and phi(s_minus) = 2*lambda",
        ),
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
        ("phi.roots = none", "only names with a dot"),
        ("orbit.start > 0", "only names with a dot"),
        ("alice.budget > 0", "only names with a dot"),
        ("even(p)", "parity"),
        ("optimal = none", "`alice`, `bazza` or `draw`"),
        ("optimel = alice", "`optimal` or `greedy`"),
        ("λ < 0,9 => p > 0", "decimal comma"),
        ("0,5 < λ => p > 0", "decimal comma"),
        ("x in [0,5, 1] => x > 0", "decimal comma"),
        ("p < q, λ > 1", "no `=>`"),
        ("p => q", "`>=`"),
        ("p > 1 => q > 1 => λ > 1", "one `=>`"),
        ("p ~= q", "exact"),
        ("p + 1, q > 1 => p > 0", "its own comparison"),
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
    for (slip, meant) in [
        ("lamda", "lambda"),
        ("Lambda", "lambda"),
        ("sminus", "s_minus"),
        ("pq", "p*q"),
        ("Q", "q"),
    ] {
        assert_mentions(&hints_for(slip)[0], &[slip, &format!("`{meant}`")]);
    }
    for name in ["x", "s", "t", "n", "x1", "eps", "alpha", "psi", "delta"] {
        assert_eq!(hints_for(name), [""; 0]);
    }
    for name in ["mu_1", "mu2", "Mu", "mu_B"] {
        assert_mentions(&hints_for(name)[0], &[name, "which is `mu`"]);
    }
}

#[test]
fn a_fixed_point_takes_an_argument_in_parentheses_only() {
    for typed in ["s_plus[1.2]", "s_-{x}"] {
        assert_mentions(claim(&format!("{typed} > 1")).unwrap_err(), &["ambiguous", "*(…)"]);
    }
    for typed in ["s_plus(2 - s_plus^q)", "s_minus (p - q)"] {
        assert_mentions(&warnings(&format!("{typed} > 1"))[0], &["fixed point for λ", "*("]);
    }
    assert_eq!(warnings("s_plus(L - 0.1) > s_minus(1 + x)"), [""; 0]);
    for (typed, plain) in [
        ("s₊(1 + x) > s_minus (λ)", "s_plus(1 + x) > s_minus(lambda)"),
        (r"2s_{-}\left(x\right)^2 > -s_+(x)", "2*s_minus(x)^2 > -s_plus(x)"),
        ("s_plus*(1.2) > 1", "s_plus*1.2 > 1"),
        ("(1 + x)s_plus > 1", "(1 + x)*s_plus > 1"),
        ("x in ]s_minus, s_plus[ => x > 0", "s_minus < x < s_plus => x > 0"),
    ] {
        assert_eq!(claim(typed), Ok(plain.parse().unwrap()), "{typed}");
    }
}

#[test]
fn a_product_that_looks_like_a_call_gets_a_warning() {
    for (typed, product) in [
        ("L(3)", "L*3"),
        ("2L(r + 1)", "L*(r + 1)"),
        ("-L[p/q]", "-L*(p/q)"),
        ("L²(3)", "L^2*3"),
        ("s_+²(1.2)", "s_plus^2*1.2"),
        ("s_+^{p}(1 + x)", "s_plus^p*(1 + x)"),
        ("λ(p)", "lambda*p"),
        ("r(2)", "r*2"),
        ("F(x - 1)", "F*(x - 1)"),
        ("s(λ)", "s*lambda"),
        ("s(n + 1)", "s*(n + 1)"),
        ("n > 0 => α[n - 1]", "alpha*(n - 1)"),
        ("u(n + 1) - u(n - 1)", "u*(n + 1)"),
    ] {
        assert_mentions(
            &warnings(&format!("{typed} > 1"))[0],
            &["read as the product", &format!("`{product}`")],
        );
    }
    for typed in [
        "L*(3)",
        "p(1 + q)",
        "x(1 - x)^2",
        "r(r - 1)",
        "a > 0 => a(b + c)",
        "a(b + c) - a*b",
        "2(x)",
        "2^x (y)",
        "(L)(3)",
        "phi(3)",
        "sqrt(x)(y)",
    ] {
        assert_eq!(warnings(&format!("{typed} > 1")), [""; 0], "{typed}");
    }
}

#[test]
fn a_spelling_that_is_offered_means_what_it_is_offered_for() {
    assert_mentions(claim("1/2(x + 1) > 0").unwrap_err(), &["`(1/2)*(x + 1)`", "`1/(2*(x + 1))`"]);
    assert_mentions(&warnings("L(3) > 0")[0], &["`2^(3 - 1)`"]);
    assert!(!warnings("L(3)^2 > 0")[0].contains("write"));
}

#[test]
fn bounds_that_may_be_meant_for_two_variables_get_a_warning() {
    for (typed, other) in [
        ("1 < p, q < 2 => L < 2", "`1 < p < 2`, `1 < q < 2`"),
        ("1 ≥ x, y > 0 => x > 0", "`1 >= x > 0`, `1 >= y > 0`"),
        ("a <= x, y <= b => x < y", "`a <= x <= b`, `a <= y <= b`"),
        ("0 < x^2, y^2 < 1 => x < y", "`0 < x^2 < 1`, `0 < y^2 < 1`"),
        ("p > q => 0 < s_minus, s_plus < 2", "`0 < s_minus < 2`, `0 < s_plus < 2`"),
    ] {
        assert_mentions(&warnings(typed)[0], &[other]);
    }
    for typed in [
        "1 < p and q < 2",
        "(1 < p), (q < 2)",
        "p > 1, q < 2",
        "1 < p, q > 2",
        "1 < p, q = 2",
        "1 < p, p < 2",
        "p < q, lambda < 1",
        "a < b, c < d",
        "a > b, c > 0",
        "x <= y, u <= v",
        "1 < p, lambda < 1",
        "2 < p, q < 1",
        "0 < x, x + y < 1",
        "0 < x < 1, 0 < y < 1",
        "x in (0, ∞), y in (-∞, 1)",
    ] {
        assert_eq!(warnings(&format!("{typed} => p > 0")), [""; 0], "{typed}");
    }
}

#[test]
fn variables_that_nothing_connects_with_the_conclusion_are_named() {
    for (typed, names) in [
        ("mu_1 = 2, p = 3, q = 2, lambda = 1.5 => optimal = alice", "connects `mu_1` with"),
        ("alpha = 2, beta < alpha, lambda > L => optimal = alice", "connects `alpha`, `beta` with"),
        ("p > q, lambda > 1 => L > 1", "connects `lambda` with"),
        ("lambda > 1, p > q, 1 < a < L => s_plus(a) > 1", "connects `lambda` with"),
        ("mu = 2, p > q => L > 1", "connects `mu` with"),
        ("p = 1, x > 0 => x > -1", "connects `p` with"),
    ] {
        assert_mentions(unconnected(&claim(typed).unwrap()).unwrap(), &[names]);
    }
    for typed in [
        "a > 1, b > a, lambda > b => optimal = alice",
        "p = 3, q = 2, lambda = 1.2, x < s_plus => x < 2",
        "p > q, x > L => x > 1",
        "x^2 < 0 => 0 > 1",
        "mu = 2, lambda > 9 => optimal = greedy",
        "mu = 2, p = 3 => s_plus(3) > 1",
        "optimal = alice, lambda < 1 => p < q",
    ] {
        assert_eq!(unconnected(&claim(typed).unwrap()), None, "{typed}");
    }
}

#[test]
fn an_equation_is_not_chained_to_an_inequality_in_print() {
    for plain in [
        "q = 1, 1 < lambda < 2 => a = b = c",
        "x < 1, 1 = y => 0 < a <= b < 1",
        "x != 0, 0 != y => x = x",
    ] {
        assert_eq!(claim(plain).unwrap().to_string(), plain);
    }
}
