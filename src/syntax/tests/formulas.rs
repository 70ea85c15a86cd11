//! Connectives, outcomes and sets.

use super::assert_mentions;
use crate::checker::language::{Atom, Name, Statement};
use crate::report::document::Text;
use crate::syntax::{self, SyntaxError, number};

fn claim(text: &str) -> Result<Statement, SyntaxError> {
    syntax::claim(text).map(|claim| claim.statement)
}

const SAME: &str = "optimal = alice and greedy = alice or optimal = bazza and greedy = bazza or \
    optimal = draw and greedy = draw";

#[test]
fn each_spelling_reads_as_its_plain_form() {
    for (typed, plain) in [
        (
            "not a < 1 and b < 1 or c < 1, d < 1 => x < 1",
            "(not(a < 1) and b < 1 or c < 1), d < 1 => x < 1",
        ),
        ("a < 1 or b < 1, and c < 1", "(a < 1 or b < 1) and c < 1"),
        ("a < 1 and (b < 1 or c < 1)", "a < 1 and (b < 1 or c < 1)"),
        ("¬¬(a < 1 < b) ∨ [c < 1, d < 1]", "not(not(a < 1 < b)) or c < 1 and d < 1"),
        ("((a + 1) < 2 OR NOT (b) < 1)", "a + 1 < 2 or not(b < 1)"),
        (
            r"\lnot (a<1 \wedge b<1) \vee c<1 \text{ or } d<1",
            "not(a < 1 and b < 1) or c < 1 or d < 1",
        ),
        ("a > 1 || b > |x| iff |y| < 1", "(a > 1 or b > abs(x)) <=> abs(y) < 1"),
        ("x != 0 || |x| = 0", "x != 0 or abs(x) = 0"),
        ("1 < |x| || |y - |x|| < 1", "1 < abs(x) or abs(y - abs(x)) < 1"),
        ("x in {1} || x in {2} || not |x| < 1", "x = 1 or x = 2 or not(abs(x) < 1)"),
        ("a < 1 or b < 1 ⇔ c < 1", "(a < 1 or b < 1) <=> c < 1"),
        (r"p > q \implies a < 1 \iff b < 1", "p > q => a < 1 <=> b < 1"),
        ("(a < 1 ⟺ b < 1) => c < 1", "(a < 1 <=> b < 1) => c < 1"),
        ("optimal = alice iff λ > L", "optimal = alice <=> lambda > L"),
        (r"a < 1 \text{ if and only if } -a > -1", "a < 1 <=> -a > -1"),
        ("a < b iff -a > -b", "a < b <=> -a > -b"),
        ("If p > q, then L > 1.", "p > q => L > 1"),
        ("p > q implies L > 1", "p > q => L > 1"),
        ("p > q => (a < 1, b < 1 => c < 1)", "p > q => not(a < 1 and b < 1) or c < 1"),
        ("greedy = alice => alice = optimal", "greedy = alice => optimal = alice"),
        ("optimal = greedy", SAME),
        ("optimal ≠ Greedy", &format!("not({SAME})")),
        ("greedy ∈ {Alice, draw}", "greedy = alice or greedy = draw"),
        (r"x \in \left\{3, 4, 5\right\}", "x = 3 or x = 4 or x = 5"),
        ("x, y ∉ {1}", "not(x = 1) and not(y = 1)"),
        (r"x \notin (0, 1] \land y \not\in \{1,2\}", "not(0 < x <= 1) and not(y = 1 or y = 2)"),
        ("x in ]0, 1[ or (x in ]2, 3[)", "0 < x < 1 or 2 < x < 3"),
        ("2 optimal.end > greedy.end + greedy.limit.", "2*optimal.end > greedy.end + greedy.limit"),
        (r"λ > µ^r L => \mu(1 + p) > 2μ", "lambda > mu^r*L => mu*(1 + p) > 2*mu"),
    ] {
        assert_eq!(claim(typed), Ok(plain.parse().unwrap()), "{typed}");
    }
}

#[test]
fn words_that_may_be_variables_stay_variables() {
    for plain in [
        "NOT > 1, Or > 1 => NOT - Or < iff",
        "if > then => 2*iff - implies > abs(iff - 1)",
        "Draw = Greedy1",
    ] {
        assert_eq!(claim(plain), Ok(plain.parse().unwrap()), "{plain}");
    }
    assert_eq!(
        claim("2iff - 1 > 2 || x || + e[OR]"),
        Ok("2*iff - 1 > 2*abs(abs(x)) + e*OR".parse().unwrap())
    );
}

#[test]
fn two_readings_are_refused_with_a_line_for_each() {
    for (typed, lines) in [
        ("a<1, b<1 <=> c<1", ["(a<1, b<1) <=> c<1", "a<1 => (b<1 <=> c<1)"]),
        ("b<1 <=> c<1, a<1", ["b<1 <=> (c<1, a<1)", "a<1 => (b<1 <=> c<1)"]),
        ("h<1 => a<1, b<1 <=> c<1", ["h<1 => (a<1, b<1) <=> c<1", "h<1 => a<1, (b<1 <=> c<1)"]),
        ("a<1 <=> b<1 <=> c<1", ["(a<1 <=> b<1) and (b<1 <=> c<1)", "(a<1 <=> b<1) <=> c<1"]),
        ("a<1 <=> b<1 => c<1", ["(a<1 <=> b<1) => c<1", "a<1 <=> (b<1 => c<1)"]),
    ] {
        let error = claim(typed).unwrap_err();
        assert_mentions(error, &["ambiguous", &format!("`{}` or `{}`", lines[0], lines[1])]);
        assert_ne!(claim(lines[0]).unwrap(), claim(lines[1]).unwrap());
    }
}

#[test]
fn mistakes_are_refused_with_the_reason_and_the_place() {
    let deep = format!("{}x > 0", "not ".repeat(5000));
    for (typed, cause, column) in [
        ("mu > 1 => phi(1) > 0", "`phi` belongs to the game with μ = 1", 11),
        ("x in {}", "empty", 6),
        ("x in {1,5, 2,5}", "ambiguous", 7),
        ("x in {1,5;2,5}", "decimal comma", 7),
        ("x = 1 or 2", "not a comparison", 10),
        ("x = 1 or 2 => x > 0", "write `x in {1, 2}`", 10),
        ("x = 1 or 2 or 3, y > 0 => x > 0", "write `x in {1, 2, …}`", 10),
        ("x < 1 or 2 => x > 0", "each side of `or`", 10),
        ("x = 0 || 2|x| = 1", "`||` is ambiguous", 7),
        ("s_+^q(a) > 0", "write `s_plus(a)^q`, `s_plus^q*a` or `s_plus^(q*a)`", 1),
        ("x < 1, or x > 2 => x != 1", "a comma means", 6),
        ("optimal = alice or draw", "in {alice, draw}", 20),
        ("optimal < greedy", "`=` or `!=`", 9),
        ("(x < 1 or x > 2", "never closed", 1),
        ("x > 0 iff -x < 0", "write `<=>`", 7),
        ("greedy.end(2) > 1", "ambiguous", 1),
        (&deep, "limit of 50", 201),
    ] {
        let error = claim(typed).unwrap_err();
        assert_mentions(&error, &[cause]);
        assert_eq!(error.column(), column, "{error}");
    }
}

#[test]
fn numbers_have_none_of_the_new_names() {
    for typed in ["mu", "2μ", "optimal.end", "alice.budget", "s_plus(1)", "1 iff 2"] {
        assert!(number(typed, &[Name::P, Name::Q, Name::R, Name::Lambda]).is_err(), "{typed}");
    }
}

fn random_formula(random: &mut fastrand::Rng, levels: u32) -> Vec<Atom> {
    const LEAVES: [&str; 7] =
        ["x = 1", "x = 2", "2 < y", "y <= (x + 1)/2", "greedy = draw", "greedy = alice", SAME];
    let count = random.usize(1..3);
    let mut atom = |_| match random.u8(..if levels == 0 { 1 } else { 5 }) {
        0 | 1 => format!("not({})", LEAVES[random.usize(..7)]).parse::<Atom>().unwrap().operands()
            [0][0]
            .clone(),
        2 => Atom::Not(random_formula(random, levels - 1)),
        3 => {
            Atom::Or((0..random.usize(2..4)).map(|_| random_formula(random, levels - 1)).collect())
        }
        _ => Atom::Iff(random_formula(random, levels - 1), random_formula(random, levels - 1)),
    };
    (0..count).map(&mut atom).collect()
}

#[test]
fn a_statement_can_be_typed_back_from_its_plain_form_and_from_a_report() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let [hypotheses, conclusion] = [(); 2].map(|()| random_formula(&mut random, 2));
        let statement = Statement { hypotheses, conclusion };
        for text in [statement.to_string(), Text::from(&statement).to_string()] {
            assert_eq!(claim(&text).as_ref(), Ok(&statement), "{text}");
        }
    }
}
