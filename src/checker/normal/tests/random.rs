//! Any value that the normal form finds must be the value at every point where the expression
//! is defined.

use fastrand::Rng;

use super::expr;
use super::oracle::{Facts, Point, evaluate};
use crate::checker::language::{Expr, Function, Name, Operator, Signs};
use crate::checker::normal::{Knowledge, rational_value};

const VALUES: [&str; 10] = ["-3", "-2", "-1", "-0.5", "0", "0", "0.5", "1", "2", "3"];

/// Rewrites that hold for positive numbers. Many fail at others, and some are near misses.
const REWRITES: [(&str, &str); 26] = [
    ("(A^B)^C", "A^(B*C)"),
    ("(A*B)^C", "A^C*B^C"),
    ("(A*B)^C", "abs(A)^C*abs(B)^C"),
    ("A^B*A^C", "A^(B+C)"),
    ("A^(B+1)", "A^B*A"),
    ("A^(B+1) + 0*A^(B+2)", "A^(B+2)/A"),
    ("sqrt(A^2)", "A"),
    ("sqrt(A^2)", "-A"),
    ("sqrt(A^B)", "A^(B/2)"),
    ("sqrt(A^B)^(2/B)", "A"),
    ("sqrt(A^2*B)", "A*sqrt(B)"),
    ("sqrt(A*B)*sqrt(A/B)", "A"),
    ("sqrt(A*B) + sqrt(C^2)", "sqrt(B*A) + C"),
    ("sqrt(A^2 + 2*A*B + B^2)", "A + B"),
    ("(A^3)^(1/3)", "cbrt(A)^3"),
    ("cbrt(A^3*B)", "A*cbrt(B)"),
    ("ln(A*B)", "ln(A) + ln(B)"),
    ("ln(A^2*B^2)", "2*ln(abs(A*B))"),
    ("exp(ln(A^B)/B)", "A"),
    ("exp(B*ln(A))", "A^B"),
    ("abs(A*B)", "abs(A)*B"),
    ("min(A, B)", "A"),
    ("max(A, B) + min(A, C)", "A + C"),
    ("max(A, B) - min(B, A)", "abs(A - B)"),
    ("A/B + C/A", "(A^2 + B*C)/(A*B)"),
    ("(A + B)*(A - C)", "A*A + B*A - A*C - C*B"),
];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn random(rng: &mut Rng, depth: u32) -> Expr {
    match rng.u32(..if depth == 0 { 2 } else { 6 }) {
        0 => expr(pick(rng, &["x", "y", "z"])),
        1 => expr(pick(
            rng,
            &["x", "y", "-x", "0", "1", "2", "-1", "-2", "3", "1/2", "12", "1/3", "sqrt(2)", "e"],
        )),
        2 => random(rng, depth - 1).apply(pick(rng, &Function::ALL[..6])),
        _ => random(rng, depth - 1).binary(pick(rng, Operator::ALL), random(rng, depth - 1)),
    }
}

/// Knows true signs at one point, blurred at random, and nothing of any other point.
struct Blurred<'a>(&'a Point, u64);

impl Knowledge for Blurred<'_> {
    fn definition(&self, _: &Name) -> Option<Expr> {
        None
    }

    fn signs(&self, expr: &Expr) -> Signs {
        let mut rng = Rng::with_seed(
            expr.to_string().bytes().fold(self.1, |seed, b| seed.wrapping_mul(31) ^ u64::from(b)),
        );
        let blur = pick(
            &mut rng,
            &[Signs::NONE, Signs::ZERO, Signs::NEGATIVE, Signs::POSITIVE, Signs::ANY],
        );
        evaluate(expr, self.0).and_then(|x| x.cmp0()).map_or(Signs::ANY, |sign| blur | sign.into())
    }
}

#[test]
fn values_agree_with_floating_point() {
    let mut rng = Rng::with_seed(1);
    let mut confirmed = 0;
    for _ in 0..600 {
        let (left, right) = pick(&mut rng, &REWRITES);
        let parts =
            ["A", "B", "C"].map(|name| (Name::Free(name.into()), random(&mut rng, 2))).into_iter();
        let parts: Point = parts.collect();
        let gap = (expr(left) - expr(right)).substitute(&|name| parts.get(name).cloned());
        let everywhere = rational_value(&gap, &Facts::default());
        for _ in 0..4 {
            let point = ["x", "y", "z"]
                .map(|name| (Name::Free(name.into()), expr(pick(&mut rng, &VALUES))))
                .into();
            let Some(truth) = evaluate(&gap, &point) else { continue };
            let nearby = rational_value(&gap, &Blurred(&point, rng.u64(..)));
            let here =
                rational_value(&gap, &Facts { definitions: point.clone(), ..Facts::default() });
            for value in [everywhere.clone(), nearby, here].into_iter().flatten() {
                assert!(
                    (truth.clone() - &value).abs() < 1e-60,
                    "{gap} is {truth:.9}, not {value}, at {point:?}"
                );
                confirmed += 1;
            }
        }
    }
    assert!(confirmed > 2_000, "{confirmed}");
}
