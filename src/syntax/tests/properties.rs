//! Seeded random text: nothing panics, and what is accepted agrees with the plain grammar.

use crate::checker::language::{Expr, Function, Name, Operator};
use crate::syntax::{claim, claims_file, hints, moves, number, range};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "1", "2", "0.5", "000", "e", "E", "p", "q", "λ", "x", "s_", "_{", "-", "+", "*", "/", "^", "(",
    ")", "(", ")", "[", "]", "{", "}", "|", ",", ".", "..", " ", " ", "²", "⁻", "⁽", "₋", "½", "√",
    "\\sqrt", "\\frac", "\\text{", "\\left", "\\", "$", "min", "ln", "log", "<", "<", "=", "=>",
    " in ", " and ", "∞", "optimal", "alice", "漢", "\n", "１", "lg", "\"", " or ", "¬", "<=>",
    " iff ", "∉", "s_+(", "mu", " || ", ".end",
];

#[test]
fn what_is_accepted_prints_and_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut numbers, mut claims) = (0, 0);
    for _ in 0..24_000 {
        let text: String =
            (0..random.usize(1..8)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        match number(&text, &[Name::P, Name::Q, Name::Lambda]) {
            Ok(expr) => {
                assert_eq!(expr.to_string().parse(), Ok(expr), "{text}");
                numbers += 1;
            }
            Err(error) => assert_eq!(error.pointed().lines().count(), 3, "{text}"),
        }
        for text in
            [format!("x < {text}"), format!("{text} < 1"), format!("x in [{text}"), text.clone()]
        {
            if let Ok(statement) = claim(&text).map(|claim| claim.statement) {
                assert!(hints(&statement).iter().all(|hint| hint.contains("free variable")));
                // To the plain grammar, `s_+(x)` is a sum with the variable `s_`.
                let plain =
                    text.parse().ok().filter(|_| !text.contains("_+") && !text.contains("_-"));
                assert!(plain.is_none_or(|plain| statement == plain), "{text}");
                claims += 1;
            }
        }
        let _ = (
            range(&text),
            moves(&text, &[]),
            claims_file(format!("[[claim]]\nstatement = \"{text}\"\n{text}")),
        );
    }
    assert!(numbers > 500 && claims > 500, "{numbers} numbers, {claims} claims");
}

fn random_expr(random: &mut fastrand::Rng, levels: u32) -> Expr {
    match random.u8(if levels == 0 { 0..2 } else { 0..6 }) {
        0 => format!("{}e{}", random.u64(..) >> random.u32(..64), random.i32(-30..30))
            .parse()
            .unwrap(),
        1 => [Name::E, Name::Pi, Name::P, Name::Q][random.usize(..4)].clone().into(),
        2 => {
            let functions = Function::ALL.iter().filter(|f| f.fixed_point().is_none());
            let function = *random.choice(functions.collect::<Vec<_>>()).unwrap();
            random_expr(random, levels - 1).apply(function)
        }
        _ => {
            let operator = *random.choice(Operator::ALL).unwrap();
            random_expr(random, levels - 1).binary(operator, random_expr(random, levels - 1))
        }
    }
}

#[test]
fn every_printed_expression_can_be_typed_back() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let expr = random_expr(&mut random, 4);
        assert_eq!(number(&expr.to_string(), &[Name::P, Name::Q, Name::R]), Ok(expr));
    }
}
