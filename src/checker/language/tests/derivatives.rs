//! Derivatives, against difference quotients.

use fastrand::Rng;

use super::{expr, random_expr};
use crate::checker::language::{Conjunction, Expr, Name};
use crate::checker::tests::EFFORT;
use crate::checker::{Facts, Work};

fn value(f: &Expr, point: &str) -> Option<rug::Float> {
    let work = Work::new(EFFORT);
    let value = Facts::standing(&work)
        .with(point.parse::<Conjunction>().unwrap().0)
        .enclose(f, 256)
        .ok()?;
    (value.width() < 1e-60).then(|| value.lo().clone())
}

#[test]
fn a_derivative_is_the_limit_of_difference_quotients() {
    let (mut random, mut compared) = (Rng::with_seed(4), 0);
    for _ in 0..300 {
        let f = random_expr(&mut random, &["p", "p", "p", "q", "r", "L", "0", "1", "2", "-0.3"], 3);
        let at = |step| format!("p = 0.7 + {step} and q = 1.9");
        let Some(slope) = f.unfolded().derivative(&Name::P) else {
            assert!(f.unknowns().iter().any(Name::is_quantity), "{f} has no derivative");
            continue;
        };
        let values =
            [(&slope, "0"), (&f, "1e-25"), (&f, "-1e-25")].map(|(f, step)| value(f, &at(step)));
        let [Some(slope), Some(after), Some(before)] = values else { continue };
        let quotient: rug::Float = (after - before) * 5e24;
        assert!((quotient.clone() - &slope).abs() <= 1e-12 * (1 + quotient.abs()), "{f}");
        compared += 1;
    }
    assert!(compared > 100, "only {compared} were defined");
}

#[test]
fn a_derivative_is_undefined_at_a_kink_or_a_cusp() {
    for f in [
        "abs(x)",
        "min(x, 0)",
        "max(x, -x)",
        "sqrt(x)",
        "cbrt(x)",
        "x^0.5",
        "sqrt(x^2)",
        "1 + 2*abs(x)",
        "x^(x + 1)",
    ] {
        assert_eq!(
            value(&expr(f).derivative(&"x".parse().unwrap()).unwrap(), "x = 0"),
            None,
            "{f}"
        );
    }
}

#[test]
fn what_has_no_formula_has_no_derivative() {
    for f in ["r", "L", "phi(1)", "s_minus", "1 + orbit.s2"] {
        assert_eq!(expr(f).derivative(&Name::P), None, "{f}");
        assert_eq!(expr(f).derivative(&"x".parse().unwrap()), Some(0.into()), "{f}");
    }
}
