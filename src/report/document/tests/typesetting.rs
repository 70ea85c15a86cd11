//! Mathematics reads as it should in each form, and keeps its value.

use super::{in_html, in_latex};
use crate::checker::language::{Expr, Function, Name, Operator, Statement};
use crate::report::document::{Text, text};

fn expr(source: &str) -> Expr {
    source.parse().unwrap()
}

#[test]
fn expressions_in_unicode() {
    for (source, expected) in [
        ("2*lambda - phi(s_minus)", "2λ − φ(s₋)"),
        ("2^(p/q - 1)", "2^(p/q − 1)"),
        ("1/sqrt(2)", "1/√2"),
        ("sqrt(2)^3", "(√2)^3"),
        ("sqrt(2^3)", "√(2^3)"),
        ("1/2*lambda", "1/2·λ"),
        ("1/-2*lambda", "1/−2·λ"),
        ("1/(2*lambda)", "1/(2λ)"),
        ("2^3*lambda", "2^3·λ"),
        ("2*e - 1", "2·e − 1"),
        ("2*3", "2·3"),
        ("1e-30^2", "(1e-30)^2"),
        ("abs(x - abs(y))", "abs(x − |y|)"),
        ("min(s_12, x_n)", "min(s₁₂, x_n)"),
        ("orbit.start - s_1", "orbit.start − s₁"),
        ("infinity", "infinity"),
    ] {
        assert_eq!(Text::from(expr(source)).to_string(), expected);
    }
}

#[test]
fn statements_in_unicode() {
    let statement: Statement =
        "p <= q, 0 < lambda <= 1 => optimal != alice and greedy.end >= 3".parse().unwrap();
    assert_eq!(
        Text::from(statement).to_string(),
        "p ≤ q, 0 < λ ≤ 1 ⇒ optimal ≠ Alice and greedy last turn ≥ 3"
    );
}

#[test]
fn connectives_keep_their_parentheses_and_sets_their_shape() {
    for (plain, expected) in [
        ("(a < 1 or b < 1), c < 1 => a < 1 <=> b < 1", "(a < 1 or b < 1), c < 1 ⇒ (a < 1 ⇔ b < 1)"),
        ("a < 1 and b < 1 or not(-1 < c < 1)", "(a < 1 and b < 1) or not (−1 < c < 1)"),
        ("not(x = -1 or x = 2) => y = 1 or y = 2", "x ∉ {−1, 2} ⇒ y ∈ {1, 2}"),
        ("x = 1 or y = 1", "x = 1 or y = 1"),
        ("s_plus(x)^2 > s_plus*(x + 1)", "s₊(x)^2 > s₊·(x + 1)"),
    ] {
        assert_eq!(Text::from(plain.parse::<Statement>().unwrap()).to_string(), expected);
    }
    let statement: Statement = "x = 1 or x = 2".parse().unwrap();
    assert_eq!(in_latex(statement), r"\(x \in \{1, 2\}\)");
}

#[test]
fn templates_take_fragments() {
    assert_eq!(
        text!("$x_1 + ... + x_n <= mu*n$ on $[0, s_plus)$").to_string(),
        "x₁ + … + x_n ≤ μn on [0, s₊)"
    );
    assert_eq!(text!("$s_(k + 1) -> ∞$, $> {}$", 3).to_string(), "s_(k+1) → ∞, > 3");
    assert_eq!(
        in_html(text!("*{} wins*: `a*b`", "Alice")),
        "<strong>Alice wins</strong>: <code>a*b</code>"
    );
}

#[test]
fn an_argument_keeps_its_meaning() {
    let sum = expr("p + 1");
    assert_eq!(
        text!("$2*{} = {} - {}^2$", &sum, &sum, expr("-3")).to_string(),
        "2(p + 1) = p + 1 − (−3)^2"
    );
    assert_eq!(text!("$1 - {}$", &sum).to_string(), "1 − (p + 1)");
}

#[test]
fn latex_and_mathml() {
    assert_eq!(in_latex(expr("2^(p/q - 1) + cbrt(x)")), r"\(2^{p/q - 1} + \sqrt[3]{x}\)");
    assert_eq!(in_latex(expr("1/2.5e-30")), r"\(1/(2.5 \times 10^{-30})\)");
    assert_eq!(in_latex(expr("1e-30^2")), r"\((10^{-30})^2\)");
    assert_eq!(
        in_latex(expr("-ln(lambda*x)/-max(s_minus, 2)")),
        r"\(-\ln(\lambda x)/{-}\max(s_-,\allowbreak 2)\)"
    );
    assert_eq!(in_html(expr("2*sqrt(lambda)")), "<math><mn>2</mn><msqrt><mi>λ</mi></msqrt></math>");
    let scripts =
        "<math><msubsup><mi>x</mi><mrow><mn>1</mn></mrow><mrow><mi>p</mi></mrow></msubsup></math>";
    assert_eq!(in_html(expr("x_1^p")), scripts);
}

#[test]
fn long_numerals_can_break_and_keep_every_digit() {
    let root = expr(&format!("sqrt(2^{})", "7".repeat(5000)));
    let source = in_latex(&root);
    assert_eq!(source.matches('7').count(), 5000);
    assert!(
        !source.contains(&"7".repeat(20)) && !source.contains("\\sqrt") && !source.contains("^{")
    );
    assert!(
        in_html(&root).contains(&format!("<span class=\"long math\">{}</span>", "7".repeat(5000)))
    );
}

#[test]
fn nesting_stays_within_the_groups_of_tex() {
    let source = in_latex(expr(&format!("{}2{}", "sqrt(2^".repeat(200), ")".repeat(200))));
    let depths = source.chars().scan(0, |depth, c| {
        *depth += i32::from(c == '{') - i32::from(c == '}');
        Some(*depth)
    });
    assert!(depths.max().unwrap() < 30);
}

/// A random expression with its value at λ = 1.3.
fn random(rng: &mut fastrand::Rng, depth: u32) -> (Expr, f64) {
    if depth == 0 || rng.u8(..5) == 0 {
        return rng.choice([(2.into(), 2.0), (3.into(), 3.0), (Name::Lambda.into(), 1.3)]).unwrap();
    }
    let ((a, x), (b, y)) = (random(rng, depth - 1), random(rng, depth - 1));
    match rng.u8(..8) {
        0 => (a + b, x + y),
        1 => (a - b, x - y),
        2 | 3 => (a * b, x * y),
        4 => (a / b, x / y),
        5 => (a.binary(Operator::Pow, b), pxfm::f_pow(x, y)),
        6 => (-a, -x),
        _ => (a.apply(Function::Sqrt), x.sqrt()),
    }
}

/// Reads as a person might: juxtaposition binds tighter than any sign, save a power on its right.
fn read(rest: &mut &str, level: u8) -> f64 {
    let eat =
        |rest: &mut &str, sign: &str| rest.strip_prefix(sign).map(|after| *rest = after).is_some();
    let mut value = if eat(rest, "−") {
        -read(rest, 2)
    } else if eat(rest, "√") {
        read(rest, 2).sqrt()
    } else if eat(rest, "(") {
        (read(rest, 0), eat(rest, ")")).0
    } else {
        [("2", 2.0), ("3", 3.0), ("λ", 1.3)].into_iter().find(|leaf| eat(rest, leaf.0)).unwrap().1
    };
    loop {
        value = match () {
            () if eat(rest, "^") => pxfm::f_pow(value, read(rest, 2)),
            () if rest.starts_with(['λ', '√', '(']) => value * read(rest, 2),
            () if level < 2 && eat(rest, "·") => value * read(rest, 2),
            () if level < 2 && eat(rest, "/") => value / read(rest, 2),
            () if level < 1 && eat(rest, " + ") => value + read(rest, 1),
            () if level < 1 && eat(rest, " − ") => value - read(rest, 1),
            () => return value,
        };
    }
}

#[test]
fn unicode_reads_back_as_the_same_number() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (expr, value) in
        (0..5000).map(|_| random(&mut rng, 3)).filter(|(_, value)| value.is_finite())
    {
        let line = Text::from(&expr).to_string();
        let mut rest = line.as_str();
        let error = (read(&mut rest, 0) - value).abs();
        assert!(rest.is_empty() && error <= 1e-9 * (1.0 + value.abs()), "{expr} was set as {line}");
    }
}
