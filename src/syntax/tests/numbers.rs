//! Numbers, ranges and moves. The plain grammar's own reader gives the expected trees.

use super::assert_mentions;
use crate::checker::language::{Expr, Name};
use crate::limits;
use crate::syntax::{Span, TypedMove, moves, number, range};

const NAMES: &[Name] = &[Name::P, Name::Q, Name::R, Name::L, Name::Lambda];

fn plain(text: &str) -> Expr {
    text.parse().unwrap()
}

#[test]
fn each_spelling_reads_as_its_plain_form() {
    let cases: &[(&str, &[&str])] = &[
        (
            "0.5",
            &[
                ".5",
                "+.5",
                "5e-1",
                "5E-1",
                "5.e-1",
                "0,5",
                ",5",
                " 0,50\u{a0}",
                "５e−1",
                "$0.5$",
                "00.5",
            ],
        ),
        ("5", &["5.", "+5", "(5)", "0.5e+1", "0,5e1"]),
        ("-0.125", &["−0,125", "–.125"]),
        ("1.2345", &["1,2345"]),
        ("0.12345678901234567890123", &["0,12345678901234567890123"]),
        ("1/2", &["½", "1⁄2", "1÷2", r"\frac12", r"\dfrac{1}{2}", r"\tfrac 1 2", r"\frac{1}2"]),
        (
            "1/sqrt(2)",
            &["1/√2", "1/√(2)", r"1/\sqrt2", r"\frac{1}{\sqrt{2}}", "1/SQRT(2)", "1/Sqrt[2]"],
        ),
        ("cbrt(2)", &["∛2", r"\sqrt[3]{2}"]),
        ("2^(1/4)", &["∜2", r"\sqrt[4]{2}"]),
        (
            "2^(p/q - 1)",
            &[
                "2^{p/q-1}",
                "2**(p/q−1)",
                r"2^{\frac{p}{q} - 1}",
                r"2^{\frac pq-1}",
                r"2^\left(𝑝/𝑞-1\right)",
            ],
        ),
        (
            "2*lambda",
            &["2λ", "2 λ", "2·λ", "2×𝜆", r"2\lambda", r"2\,\cdot\,\lambda", "2(λ)", "2lambda"],
        ),
        ("2*sqrt(2)", &["2 sqrt(2)", "2√2"]),
        ("sqrt(2)*sqrt(3)", &["√2√3"]),
        ("sqrt(2)/2", &["√2/2"]),
        ("ln(2)/ln(3)", &[r"\ln 2/\ln 3", r"\frac{\ln 2}{\ln{3}}"]),
        ("10^(-30)", &["10⁻³⁰", "10^-30"]),
        ("p^2*q", &["p²q", "p^{2}q", "p^2 q"]),
        ("-(2^2)", &["-2^2", "-2²"]),
        ("2^(3^2)", &["2^3^2", "2^3²"]),
        ("2*e - 1", &["2e - 1", r"2\mathrm{e}-1"]),
        ("2*exp(1)", &["2exp(1)"]),
        ("abs(p - abs(q))", &["|p-|q||", r"\left|p - \lvert q\rvert\right|"]),
        ("abs(p)*abs(q)", &["|p||q|"]),
        ("min(min(1, 2), 3)", &["min(1,2,3)", r"\min\{1, 2, 3\}"]),
    ];
    for (expected, spellings) in cases {
        for typed in *spellings {
            assert_eq!(number(typed, NAMES), Ok(plain(expected)), "{typed}");
        }
    }
}

#[test]
fn an_ambiguity_is_refused_with_both_readings() {
    for (typed, first, second) in [
        ("1/2λ", "(1/2)*lambda", "1/(2*lambda)"),
        ("1/2 sqrt(2)", "(1/2)*sqrt(2)", "1/(2*sqrt(2))"),
        ("2^2λ", "(2^2)*lambda", "2^(2*lambda)"),
        ("√2λ", "(sqrt(2))*lambda", "sqrt(2*lambda)"),
        ("√p²", "sqrt(p)^2", "sqrt(p^2)"),
        ("log(2)", "ln(x)", "ln(x)/ln(10)"),
        ("1,000", "`1000`", "`1.000`"),
        ("1\u{a0}000", "`1000`", "1*000"),
        ("0.707 106", "0.707106", "0.707*106"),
        ("1½", "1 + 1/2", "1*1/2"),
        ("3 1/2", "3 + 1/2", "3*1/2"),
        (r"2\frac{1}{3}", "2 + 1/3", "2*1/3"),
        ("1 e-3", "1e-3", "1*e - 3"),
        ("min(1,5, 2)", "1.5", "1, 5"),
    ] {
        assert_mentions(number(typed, NAMES).unwrap_err(), &["ambiguous", first, second]);
    }
}

#[test]
fn an_error_names_the_cause_and_the_column() {
    for (typed, cause, column) in [
        ("", "missing", 1),
        ("λ + lamda", "did you mean `lambda`", 5),
        ("sqrt2", "did you mean `sqrt(2)`", 1),
        ("2pq", "did you mean `p*q`", 2),
        ("sin(1)", "not a function", 1),
        ("2*(1+2", "never closed", 3),
        ("0.5 0.5", "an operator or a comma is missing", 5),
        ("1+2)", "closes nothing", 4),
        ("(1]", "expected `)`", 3),
        ("1+", "found the end", 3),
        ("1.2.3", "one decimal point", 1),
        ("1_000", "thousands", 1),
        ("1.234,5", "several separators", 1),
        ("1,5/2", "decimal comma", 1),
        ("0.(3)", "repeating", 1),
        ("0.33...", "exact", 5),
        ("~1.4", "exact", 1),
        ("NaN", "not a real number", 1),
        ("min(1)", "two or more", 1),
        (r"\sqrt23", "first digit", 6),
        (r"\sqrt[5]{-32}", "negative base", 1),
        (r"1+\foo", "unknown", 3),
        ("2²^3", "add parentheses", 3),
        ("orbit.start", "no dots", 1),
    ] {
        let error = number(typed, NAMES).unwrap_err();
        assert_mentions(&error, &[cause, &format!("column {column}")]);
    }
    assert_mentions(number("2p", &[]).unwrap_err(), &["`p` cannot be used", "column 2"]);
}

#[test]
fn phi_may_give_lambda_and_no_other_number() {
    for typed in ["π φ(1)", r"\pi\varphi(1)"] {
        assert_eq!(number(typed, &NAMES[..4]), Ok(plain("pi*phi(1)")));
    }
    for names in [&[], NAMES] {
        assert_mentions(number("phi(1)", names).unwrap_err(), &["depends on p and q"]);
    }
}

#[test]
fn the_caret_stands_under_the_place() {
    assert_eq!(number("１２ + 漢", &[]).unwrap_err().excerpt(), "  １２ + 漢\n         ^^");
    let long =
        number(&format!("{}?{}", "1+".repeat(200), "+1".repeat(200)), &[]).unwrap_err().excerpt();
    let (input, carets) = long.split_once('\n').unwrap();
    assert_eq!(input.chars().position(|c| c == '?'), carets.find('^'));
    assert!(input.chars().count() < 80);
    assert!(!number("1\x1b[2J\u{202e}", &[]).unwrap_err().pointed().contains(['\x1b', '\u{202e}']));
}

#[test]
fn input_past_a_limit_is_refused_on_a_small_stack() {
    let mut texts =
        vec!["(".repeat(50_000), "1e999999999999999999999".into(), "1234e100000000".into()];
    texts.push("1".repeat(limits::NUMERAL_DIGITS + 1));
    let openers = [
        "(", "-", "+", "√", "|", "2^", "2^(", "1+", "ln ", "exp(", "min(1,", r"\frac{", r"\sqrt[",
        r"\frac1{",
    ];
    texts.extend(openers.map(|opener| opener.repeat(4000) + "1"));
    // Within the limit as typed, past it once each ½ is written out.
    texts.push(vec![format!("({})", "½".repeat(100)); 100].join("+"));
    let refuse_all = move || {
        texts.iter().for_each(|text| assert_mentions(number(text, &[]).unwrap_err(), &["limit"]))
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(refuse_all).unwrap().join().unwrap();
    let deepest =
        format!("{}1{}", "abs(".repeat(limits::NESTING - 1), ")".repeat(limits::NESTING - 1));
    assert_eq!(number(&deepest, &[]).unwrap().to_string(), deepest);
}

#[test]
fn ranges() {
    let between = |a, b| Ok(Span::Range(plain(a), plain(b)));
    assert_eq!(range("1..2"), between("1", "2"));
    assert_eq!(range("0,5 .. 1/√2"), between("0.5", "1/sqrt(2)"));
    assert_eq!(range("1e-3"), Ok(Span::Fixed(plain("0.001"))));
    for (typed, cause) in [
        ("1...2", "two dots"),
        ("1..2..3", "once"),
        ("1..", "column 4"),
        ("3-1", "3..1"),
        ("1:2", "A..B"),
    ] {
        assert_mentions(range(typed).unwrap_err(), &[cause]);
    }
}

#[test]
fn lists_of_moves() {
    let exactly = |text| TypedMove::Exactly(plain(text));
    let expected = vec![exactly("0"), exactly("1.2"), TypedMove::Max, exactly("max(1, 2)")];
    assert_eq!(moves("0,1.2,max,max(1,2)", &[]), Ok(expected));
    assert_eq!(moves("0,9", &[]), Ok(vec![exactly("0"), exactly("9")]));
    for (typed, cause) in [
        ("1,,2", "move 2 is missing"),
        ("0,9, 1,2", "ambiguous"),
        ("1,05", "1.05"),
        ("1;2", "comma"),
    ] {
        assert_mentions(moves(typed, &[]).unwrap_err(), &[cause]);
    }
}
