//! Claims that are sentences, outcomes in words, and names that share a bound.

use super::assert_mentions;
use crate::checker::language::Statement;
use crate::syntax::{self, SyntaxError};

fn claim(text: &str) -> Result<Statement, SyntaxError> {
    syntax::claim(text).map(|claim| claim.statement)
}

#[test]
fn each_sentence_reads_as_its_plain_form() {
    for (typed, plain) in [
        ("if p > q and λ < L then Bazza wins", "p > q, lambda < L => optimal = bazza"),
        ("If p > q, λ < L, then Alice loses.", "p > q, lambda < L => optimal = bazza"),
        ("if λ > L Alice has a winning strategy", "lambda > L => optimal = alice"),
        ("when λ = 1, the game is a draw under greedy play", "lambda = 1 => greedy = draw"),
        ("Under greedy play, if λ > 2 then Bob does not win", "lambda > 2 => greedy != bazza"),
        ("λ = L => draw", "lambda = L => optimal = draw"),
        ("for all p > q > 0: L > 1", "p > q > 0 => L > 1"),
        ("λ > L ⇒ Alice", "lambda > L => optimal = alice"),
        ("p > q, then L > 1", "p > q => L > 1"),
        ("p > q => if λ > 1 then λ*L > 1", "p > q, lambda > 1 => lambda*L > 1"),
        ("for all positive reals x, y: x*y > 0", "x > 0, y > 0 => x*y > 0"),
        ("for all x in R: x^2 >= 0", "x = x => x^2 >= 0"),
        ("p > q: L > 1", "p > q => L > 1"),
        (r"\forall x \in [0, 1] \colon x^2 \le x", "0 <= x <= 1 => x^2 <= x"),
        ("∀x>0 ∀y>0, x + y > 0", "x > 0, y > 0 => x + y > 0"),
        ("for all real x, x^2 >= 0", "x^2 >= 0"),
        ("for all x, y, x < y => x - y < 0", "x < y => x - y < 0"),
        ("for all x, y, x > 0, x + y > y", "x > 0 => x + y > y"),
        ("for all x, y > 0, x*y > 0", "x > 0, y > 0 => x*y > 0"),
        ("for all p, q with p > q: L > 1", "p > q => L > 1"),
        ("for -1 < x < 1: x^2 < 1", "-1 < x < 1 => x^2 < 1"),
        ("for p > q: λ > L => Alice wins", "p > q, lambda > L => optimal = alice"),
        ("for p > q, Alice wins iff λ > L", "p > q => optimal = alice <=> lambda > L"),
        ("for p = 3, q = 2, λ = 1, Bazza wins", "p = 3, q = 2, lambda = 1 => optimal = bazza"),
        ("for p = 3, q = 2, if λ > 2 then L < λ", "p = 3, q = 2, lambda > 2 => L < lambda"),
        ("for p > q, Alice wins if λ > L", "p > q, lambda > L => optimal = alice"),
        ("Let p = 3. q > 3 => L < 1", "p = 3, q > 3 => L < 1"),
        ("Suppose p > q. Then L > 1.", "p > q => L > 1"),
        ("L > 1 whenever p > q", "p > q => L > 1"),
        ("x^2 >= 0 for all x", "x^2 >= 0"),
        ("Alice wins only if λ > L", "optimal = alice => lambda > L"),
        ("Alice wins exactly when λ > L", "optimal = alice <=> lambda > L"),
        ("for all mu: λ > L => Alice wins", "lambda > L, mu > 0 => optimal = alice"),
        ("for all game.beta: optimal = greedy", "game.beta >= 0 => optimal = greedy"),
        ("for all real p > q > 0: L > 1", "p > q > 0 => L > 1"),
        ("for all real p, q > 0: L > 0", "p > 0, q > 0 => L > 0"),
        ("for all real x, λ*x^2 >= 0", "lambda*x^2 >= 0"),
        ("for all real p in {1, 2}: p > 0", "p = 1 or p = 2 => p > 0"),
        ("for all λ > -ln(0.1): λ > 2", "lambda > -ln(0.1) => lambda > 2"),
        ("for all positive real p: p^3 > 0", "p > 0 => p^3 > 0"),
        ("for all game.beta >= 0: optimal = greedy", "game.beta >= 0 => optimal = greedy"),
        ("Suppose p > q; then L > 1", "p > q => L > 1"),
        ("L > 1 if, and only if, p > q", "L > 1 <=> p > q"),
        ("Alice cannot lose if λ >= L", "lambda >= L => optimal != bazza"),
        ("p, q > 1 => L > 0", "p > 1, q > 1 => L > 0"),
        ("λ > 1, p, q < x < 2 => L > 0", "lambda > 1, p < x, q < x < 2 => L > 0"),
        ("(λ, p) = (1.2, 3) => L > 0", "lambda = 1.2, p = 3 => L > 0"),
    ] {
        assert_eq!(claim(typed), claim(plain), "{typed}");
        assert!(claim(plain).is_ok(), "{plain}");
    }
}

#[test]
fn its_words_stay_variables_and_definitions() {
    for plain in ["for > 1, when > with => 2*given - let < abs(all - 1)", "Alice > wins"] {
        assert_eq!(claim(plain), Ok(plain.parse().unwrap()), "{plain}");
    }
    let (definitions, _) = syntax::definitions(&["given(x) = 2*x".into()]);
    let read = syntax::claim_with("given(y) > 1", &definitions).unwrap();
    assert_eq!(read.statement, "2*y > 1".parse().unwrap());
}

#[test]
fn a_sentence_with_two_readings_is_refused() {
    for (typed, cause) in [
        ("if x <= y for all y > 0 then x <= 0", "no conclusion"),
        ("x <= y for all y > 0 => x <= 0", "how far"),
        ("x <= 0 if x <= y for all y > 0", "how far"),
        ("Alice wins if λ > L and Bazza wins if λ < L", "how far"),
        ("if λ > L then Alice wins, if λ < L then Bazza wins", "how far"),
        ("For λ > L, Alice wins. For λ < L, Bazza wins.", "end of the claim"),
        ("for λ > L, Alice wins; for λ < L, Bazza wins", "expected"),
        ("if a > 0 => b > 0 then c > 0", "`then` is no keyword"),
        ("if a > 0 then b > 0 => c > 0", "one `=>`"),
        ("for all a, b, c, d, f, g, h, i, j > 0: a > 0", "limit of 8 names"),
        ("p > q, Alice wins if λ > L", "no `=>`"),
        ("for p > q, and L > 1", "no conclusion"),
        ("for all e > 0: e > 1", "constant"),
        ("for all r: r > 0", "no variable"),
        ("for all p, q, λ > L: Alice wins", "depends on it"),
        ("for all integers n: n^2 >= n", "variables are real"),
        ("for all x, y > 0 implies x + y > 0", "may hold for the names before it, or not"),
        ("for all real p: p^3 >= 0", "`p` belongs to the game"),
        ("for all real x, mu: mu^3 + x^2 >= 0", "`mu` belongs to the game"),
        ("for all reals p, q with p > 1: p^2 > q^3", "`q` belongs to the game"),
        ("λ^3 >= 0 for every real λ", "`lambda` belongs to the game"),
        ("for all p in R: p > 0", "`p` belongs to the game"),
        ("for r in (-1/2, 1): 1/(1 - r) >= 1", "`r` belongs to the game"),
        ("for all L > 1/4: L > 1/2", "above 1/2"),
        ("for all real p > q: p^2 > q^2", "`p` belongs to the game"),
        ("for all real x, p with p > x: p > 0", "`p` belongs to the game"),
        ("for all p in [-x, x]: p^3 >= 0", "`p` belongs to the game"),
        ("for all p in {-1, 1}: p^3 > 0", "`p` belongs to the game"),
        ("for all p in (-inf, 1): p^3 >= 0", "`p` belongs to the game"),
        ("for all p < -1 or p > 1: p > 0", "`p` belongs to the game"),
        ("for all p > ln(1/2): p > 0", "`p` belongs to the game"),
        ("there exists x such that x > 1", "claim the opposite"),
        ("exists x: x^2 = 2", "claim the opposite"),
        ("for all positive x, y < 1: x*y < 1", "stand alone"),
        ("∀a ∀b ∀c ∀d ∀f ∀g ∀h ∀i ∀j: a > 0", "limit of 8 names"),
        ("for some x > 0: x > 1", "claim the opposite"),
        ("x > 0 if -x < 0", "may be a variable"),
        ("optimal != Alice wins", "found `wins`"),
        ("Alice wins with greedy play", "greedy play"),
        ("(p, q) = (3, 2, 1) => L > 1", "2 names and 3 values"),
        ("a, b, c, d, f, g, h, i, j > 0 => a > 0", "its own comparison"),
    ] {
        assert_mentions(claim(typed).expect_err(typed), &[cause]);
    }
}

#[test]
fn each_repair_is_one_of_the_readings() {
    let cases: [(_, &[_]); 13] = [
        ("for all p, q, λ > L: Alice wins", &["lambda > L => optimal = alice"]),
        ("max(x, y) >= 1, x > 1, y > 0", &["x > 1, y > 0 => max(x, y) >= 1"]),
        ("L > 1 unless p <= q", &["L > 1 or p <= q", "L > 1 <=> not(p <= q)"]),
        (
            "x > 0 => x^2 > x unless x <= 1",
            &["x > 0 => x^2 > x or x <= 1", "x > 0 => x^2 > x <=> not(x <= 1)"],
        ),
        ("for all real p > q: L > 1", &["p > q => L > 1"]),
        ("p and q > 1 => L > 0", &["p > 1, q > 1 => L > 0"]),
        ("for all x, y > 0 => x > 0", &["x > 0, y > 0 => x > 0", "y > 0 => x > 0"]),
        ("for a > 0, b > 0, a*b > 0", &["a > 0, b > 0 => a*b > 0"]),
        ("Alice does not win for all λ < 1/2", &["lambda < 1/2 => optimal != alice"]),
        ("x = 0 iff x*y = 0 for all y", &["x = 0 <=> x*y = 0"]),
        ("λ < L, Bazza wins", &["lambda < L => optimal = bazza"]),
        (
            "greedy.end > 4 => Alice wins",
            &["greedy.end > 4 => optimal = alice", "greedy.end > 4 => greedy = alice"],
        ),
        (
            "0 < x, y, z < 1 => x < 1",
            &["0 < x < 1, 0 < y < 1, 0 < z < 1 => x < 1", "0 < x, y < 1, z < 1 => x < 1"],
        ),
    ];
    for (typed, readings) in cases {
        let error = claim(typed).expect_err(typed);
        let repairs: Vec<_> = error.repairs().iter().map(|text| claim(text).unwrap()).collect();
        let readings: Vec<Statement> = readings.iter().map(|text| text.parse().unwrap()).collect();
        assert_eq!(repairs, readings, "{typed}");
    }
}

#[test]
fn words_that_name_no_way_of_playing_get_a_warning() {
    let warnings = |text| syntax::claim(text).unwrap().warnings;
    assert_mentions(
        &warnings("λ < L => Bazza wins")[0],
        &["`optimal = bazza`", "`greedy = bazza`"],
    );
    for typed in ["Bazza wins under optimal play", "Bazza has a winning strategy"] {
        assert_eq!(warnings(typed), [""; 0]);
    }
}

#[test]
fn a_range_past_that_of_the_game_gets_a_warning() {
    let warnings = |text| syntax::claim(text).unwrap().warnings;
    for typed in ["p in [-1, 1] => p^3 >= 0", "if q > -pi then q > 0", "for all p >= 0: p > 0"] {
        assert_mentions(&warnings(typed)[0], &["belongs to the game, where it is positive"]);
    }
    for typed in [
        "0 <= λ <= 1 => λ^2 <= λ",
        "-2 < p < 0 => L > 1",
        "for all p < q: L < 1",
        "for all real x > -1: x > -2",
    ] {
        assert_eq!(warnings(typed), [""; 0]);
    }
}

#[test]
fn a_chain_that_may_hide_an_arrow_gets_a_warning() {
    let warnings = |text| syntax::claim(text).unwrap().warnings;
    for typed in ["L > 1 <= p > q", "L > 1 <- p > q"] {
        assert_mentions(&warnings(typed)[0], &["one chain"]);
    }
    assert_eq!(warnings("0 < x <= y = z < 1"), [""; 0]);
}
