//! Definitions, and steps.

use super::assert_mentions;
use crate::syntax::{SyntaxError, TypedClaim, claim_with, definitions};

fn read(defining: &[&str], text: &str) -> Result<TypedClaim, SyntaxError> {
    let texts: Vec<_> = defining.iter().map(|text| text.to_string()).collect();
    let (definitions, mistakes) = definitions(&texts);
    match mistakes.into_iter().next() {
        Some((_, error)) => Err(error),
        None => claim_with(text, &definitions),
    }
}

#[test]
fn definitions_are_written_out_as_trees_and_capture_nothing() {
    for (defining, typed, plain) in [
        (&["c = p + 1"][..], "2c^2 > -c", "2*(p + 1)^2 > -(p + 1)"),
        (&["λ_c := 2^{r-1}"], r"\lambda > \lambda_{c}", "lambda > 2^(r - 1)"),
        (&["f(x, y) = x - y"], "f(y, x) = f(f(1, x), y + 1)", "y - x = 1 - x - (y + 1)"),
        (&["h(x) = g(x)*x", "g(s) = s + x"], "h(2) > 0", "(2 + x)*2 > 0"),
        (&["c = 5", "f(c) = c"], "f(1) < c", "1 < 5"),
        (&["Phi(s) = s", "log(x) = ln(x)"], "Phi(2) > log(2)", "2 > ln(2)"),
        (&["top(p, q) = 2^(p/q)"], "top(q, p) > 1", "2^(q/p) > 1"),
        (&["F(lambda) = s_plus(lambda) - lambda"], "F(a) > 0", "s_plus(a) - a > 0"),
        (&[r"a = \frac bx", "b = 3"], r"\frac ab > 0", "3/x/3 > 0"),
        (&["gap = L - 1"], "gap x > 0", "(L - 1)*x > 0"),
    ] {
        let read = read(defining, typed).map(|claim| claim.statement);
        assert_eq!(read, Ok(plain.parse().unwrap()), "{typed}");
    }
}

#[test]
fn a_claim_lists_the_definitions_that_it_needs() {
    let claim = read(&["a = 1", "b = a", "c = 3"], "b > 0").unwrap();
    let names: Vec<_> = claim.definitions.iter().map(|definition| &definition.name).collect();
    assert_eq!(names, ["a", "b"]);
}

#[test]
fn bad_definitions_and_bad_uses_are_refused() {
    for (defining, typed, cause) in [
        (&["a = b", "b = 1 + a"][..], "a > 0", "`a -> b -> a`"),
        (&["f(x) = f(x - 1)"], "p > 0", "in terms of itself"),
        (&["L = 2"], "p > 0", "has a meaning already"),
        (&["phi(s) = s"], "p > 0", "has a meaning already"),
        (&["μ = 2"], "p > 0", "has a meaning already"),
        (&["c = 1", "c = 2"], "p > 0", "defined twice"),
        (&["c"], "p > 0", "expected `=`"),
        (&["c = p > 1"], "p > 0", "end of the definition"),
        (&["f(x, x) = x"], "p > 0", "named twice"),
        (&["f(e) = e"], "p > 0", "cannot be the name of an argument"),
        (&["f(x) = x"], "f(1, 2) > 0", "takes 1 argument, as in `f(x)`, but has 2"),
        (&["f(x) = x"], "f > 0", "but has 0"),
        (&["c = 1"], "c(2) > 0", "`c*(…)`"),
        (&["f(p) = L + p"], "p > 0", "`L` depends on the game's own `p`"),
        (&["c = 2^p", "f(p) = c + p"], "p > 0", "give that one an argument"),
        (&["f(lambda) = s_plus"], "p > 0", "`s_plus(lambda)`"),
        (&["c = phi(1)"], "mu*c > 0", "μ = 1"),
    ] {
        assert_mentions(read(defining, typed).unwrap_err(), &[cause]);
    }
}

#[test]
fn growth_is_refused_before_it_fills_the_memory() {
    let doubling = |step: fn(usize) -> String| {
        let texts: Vec<_> = ["f0(x) = x + x".into()].into_iter().chain((1..60).map(step)).collect();
        read(&texts.iter().map(String::as_str).collect::<Vec<_>>(), "f59(1) > 0").unwrap_err()
    };
    assert_mentions(doubling(|n| format!("f{n}(x) = f{0}(f{0}(x))", n - 1)), &["past the limit"]);
    assert_mentions(doubling(|n| format!("f{n}(x) = f{0}(x)*f{0}(x)", n - 1)), &["past the limit"]);
    let long = format!("c = {}", "7".repeat(100_000));
    assert_mentions(
        read(&[&long], &format!("{}0 > 0", "c + ".repeat(400))).unwrap_err(),
        &["limit"],
    );
}

#[test]
fn doubtful_names_get_warnings() {
    for (defining, typed, warning) in [
        (&["f(x, y) = x"][..], "f(1, 2) > 0", "the argument `y` is not used"),
        (&["c = 5", "f(c) = c"], "f(1) > 0", "not the defined `c`"),
        (&["c = x", "f(x) = c*x"], "f(1) > 0", "the claim's variable"),
        (&["c = L(3)"], "c > 0", "read as the product"),
        (&["lambda_c = L"], "lambda_C > 0", "did you mean the defined `lambda_c`"),
    ] {
        assert_mentions(&read(defining, typed).unwrap().warnings[0], &[warning]);
    }
    assert_eq!(read(&["lambda_1 = 1", "X = 2"], "lambda_2 > x").unwrap().warnings, [""; 0]);
}

#[test]
fn a_step_is_about_the_game_and_the_variables_of_its_claim() {
    let none = Default::default();
    let mut claim = read(&[], "x > 0 => x > -1").unwrap();
    assert_mentions(claim.add_step("mu > 0", &none).unwrap_err(), &["μ = 1"]);
    claim.add_step("t = x^2, x > 1 => x > 0", &none).unwrap();
    assert_eq!(claim.steps, [["(not(t = x^2 and x > 1) or x > 0)".parse().unwrap()]]);
    assert_mentions(&claim.warnings[0], &["`t`, which the claim lacks"]);
    let mut claim = read(&[], "mu > 0").unwrap();
    assert_mentions(claim.add_step("phi(1) = 2", &none).unwrap_err(), &["`phi`"]);
}
