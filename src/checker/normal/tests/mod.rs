//! The normal form, against a table of ties and against plain MPFR.

mod oracle;
mod random;

use rug::Rational;

use self::oracle::Facts;
use crate::checker::language::{Expr, Name};
use crate::checker::normal::rational_value;

fn expr(text: &str) -> Expr {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn value(hypotheses: &str, text: &str) -> Option<Rational> {
    rational_value(&expr(text), &Facts::read(hypotheses))
}

#[test]
fn the_table_of_ties_holds_from_either_side() {
    let mut failures = Vec::new();
    for line in include_str!("../../../../tests/cases/ties.tsv").lines().skip(1) {
        let [hypotheses, left, right, verdict] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        for (a, b) in [(left, right), (right, left)] {
            let found = value(hypotheses, &format!("({a}) - ({b})"));
            if (found == Some(Rational::new())) != (verdict == "equal") {
                failures.push(format!("{hypotheses}: {a} and {b} are {verdict}"));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_difference_may_be_any_fraction() {
    assert_eq!(value("", "L + 1e-3000 - L"), format!("1/1{}", "0".repeat(3000)).parse().ok());
    assert_eq!(value("", "(1 + sqrt(2))*(1 - sqrt(2))/3"), Some((-1, 3).into()));
    assert_eq!(value("", "ln(8)/ln(4)"), Some((3, 2).into()));
    assert_eq!(value("", "(x^2 - 1)/(2*(x - 1)*(x + 1))"), Some((1, 2).into()));
}

#[test]
fn what_is_plainly_undefined_has_no_value() {
    for text in [
        "1/0",
        "0/0",
        "0^0",
        "(x - x)^0",
        "0^-1",
        "0^-0.5",
        "ln(0)",
        "0*ln(-1)",
        "sqrt(-1)^2",
        "(-8)^(1/3)",
    ] {
        assert_eq!(value("", text), None, "{text}");
    }
}

#[test]
fn derivatives_agree_however_they_are_associated() {
    let s = Name::Free("s".into());
    for (f, d) in [
        ("phi(s)", "p*(s^(p-1) - s^(q-1)*(2 - s^q)^(r-1))"),
        ("s/(1 + s^2)", "(1 - s^2)/(1 + s^2)^2"),
        ("s^s", "s^s + ln(s)*s^s"),
        ("ln(s + sqrt(1 + s^2))", "1/sqrt(s^2 + 1)"),
        ("max(s, 1 - s)", "(2*s - 1)/abs(1 - 2*s)"),
    ] {
        for hypotheses in ["", "s > 0"] {
            let gap = expr(f).unfolded().derivative(&s).unwrap() - expr(d);
            assert_eq!(
                rational_value(&gap, &Facts::read(hypotheses)),
                Some(Rational::new()),
                "{f}"
            );
        }
    }
}

#[test]
fn giant_expressions_are_given_up() {
    let chain = |step: &str, length: usize| {
        let links =
            (1..=length).map(|i| format!("x{i} = {}", step.replace('#', &format!("x{}", i - 1))));
        links.collect::<Vec<_>>().join(", ")
    };
    let tower = |step: &str| (0..120).fold("x".to_owned(), |inner, _| step.replace('#', &inner));
    for (hypotheses, text) in [
        (String::new(), "(sqrt(2) + sqrt(3) + sqrt(5) + sqrt(7) + cbrt(11))^400 - 1".to_owned()),
        (String::new(), "(x + y + z + 1)^1000 - 1".to_owned()),
        (String::new(), "9^9^9^9^9 - 1".to_owned()),
        (String::new(), "1e-99999999".to_owned()),
        (String::new(), "(1 + 1e-3000)^1e3000 - e".to_owned()),
        (String::new(), "sqrt(7^40009) - 1".to_owned()),
        (String::new(), format!("sqrt({}) - 1", "7".repeat(1_000_000))),
        (String::new(), tower("sqrt(2 - #)")),
        (String::new(), tower("2^(# - 1)")),
        (String::new(), tower("(#)^1e30000")),
        (chain("# * #", 100) + ", x0 = 3", "x100".to_owned()),
        (chain("# + #", 100), "x100".to_owned()),
        (chain("-#", 1000), "x1000".to_owned()),
    ] {
        assert_eq!(value(&hypotheses, &text), None, "{text:.60}");
    }
}

#[test]
fn signs_are_not_asked_for_where_the_form_shows_them() {
    let facts = Facts::read("p = 1, q = 2");
    assert_eq!(rational_value(&expr("(sqrt(1 + L)^x)^(2/x) - L"), &facts), Some(1.into()));
    assert_eq!(facts.questions.get(), 0);
}
