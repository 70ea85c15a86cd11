//! Random claims, judged again by plain floating-point arithmetic that shares nothing with the
//! checker.

use fastrand::Rng;
use rug::Float;
use rug::ops::Pow;

use super::settled;
use crate::checker::format::claim::Verdict;
use crate::search::claim::Search;

pub const BITS: u32 = 200;
const BRIEF: Search = Search { budget: 0, max_bits: Some(512), progress: &|_| () };

type Function = Box<dyn Fn(&[Float; 2]) -> Float>;

/// A formula in x and y, and its value, which is NaN or infinite where it is undefined.
pub fn formula(rng: &mut Rng, depth: u32) -> (String, Function) {
    if depth == 0 {
        return match rng.usize(..3) {
            2 => {
                let n = rng.i32(1..4);
                (n.to_string(), Box::new(move |_| Float::with_val(BITS, n)))
            }
            axis => (["x", "y"][axis].into(), Box::new(move |at| at[axis].clone())),
        };
    }
    let ((a, f), (b, g)) = (formula(rng, depth - 1), formula(rng, depth - 1));
    match rng.u32(..9) {
        0 => (format!("({a} + {b})"), Box::new(move |at| f(at) + g(at))),
        1 => (format!("({a} - {b})"), Box::new(move |at| f(at) - g(at))),
        2 => (format!("({a} * {b})"), Box::new(move |at| f(at) * g(at))),
        3 => (format!("({a} / {b})"), Box::new(move |at| f(at) / g(at))),
        4 => (format!("({a})^2"), Box::new(move |at| f(at).square())),
        5 => (format!("sqrt({a})"), Box::new(move |at| f(at).sqrt())),
        6 => (format!("ln({a})"), Box::new(move |at| f(at).ln())),
        7 => (format!("exp({a})"), Box::new(move |at| f(at).exp())),
        _ => (format!("abs({a})"), Box::new(move |at| f(at).abs())),
    }
}

/// The quarters from `lo` to `hi`, which are exact, and as many random points between them.
pub fn samples(rng: &mut Rng, lo: i32, hi: i32) -> Vec<Float> {
    let grid = (4 * lo..=4 * hi).map(|n| f64::from(n) / 4.0);
    let points = grid.flat_map(|x| [x, f64::from(lo) + rng.f64() * f64::from(hi - lo)]);
    points.map(|x| Float::with_val(BITS, x)).collect()
}

#[test]
fn no_proved_inequality_has_a_counterexample() {
    let (mut rng, mut proved) = (Rng::with_seed(5), 0);
    for _ in 0..150 {
        let ((a, f), (b, g)) = (formula(&mut rng, 2), formula(&mut rng, 2));
        let [(x0, x1), (y0, y1)] =
            [(); 2].map(|()| rng.i32(-1..2)).map(|lo| (lo, lo + rng.i32(1..3)));
        let claim = format!("x in [{x0}, {x1}], y in [{y0}, {y1}] => {a} <= {b}");
        if settled(&claim, BRIEF).0.verdict == Verdict::Proved {
            proved += 1;
            let ys = samples(&mut rng, y0, y1);
            for at in samples(&mut rng, x0, x1)
                .iter()
                .flat_map(|x| ys.iter().map(|y| [x.clone(), y.clone()]))
            {
                let gap = g(&at) - f(&at);
                assert!(gap.is_finite() && gap > -1e-40, "{claim} fails at {at:?}");
            }
        }
    }
    assert!(proved >= 15, "only {proved} were proved");
}

#[test]
fn outcome_claims_agree_with_the_thresholds() {
    // Each hypothesis, and what it says of r, λ and L.
    type Holds = fn(&Float, &Float, &Float) -> bool;
    let hypotheses: [(&str, Holds); 10] = [
        ("p < q", |r, _, _| *r < 1),
        ("r >= 1", |r, _, _| *r >= 1),
        ("p = 2*q", |r, _, _| *r == 2),
        ("2*p <= q", |r, _, _| *r <= 0.5),
        ("lambda >= 1", |_, lambda, _| *lambda >= 1),
        ("lambda < 0.75", |_, lambda, _| *lambda < 0.75),
        ("lambda^q < 2^(p - q)", |_, lambda, threshold| lambda < threshold),
        ("2*lambda >= 2^r", |_, lambda, threshold| lambda >= threshold),
        ("lambda != L", |_, lambda, threshold| lambda != threshold),
        ("lambda <= 1", |_, lambda, _| *lambda <= 1),
    ];
    let (mut rng, mut proved) = (Rng::with_seed(6), 0);
    for _ in 0..60 {
        let chosen = [(); 2].map(|()| hypotheses[rng.usize(..hypotheses.len())]);
        let (play, word, sign) = (rng.usize(..2), rng.usize(..3), rng.usize(..2));
        let conclusion =
            [["optimal", "greedy"][play], ["=", "!="][sign], ["bazza", "draw", "alice"][word]]
                .join(" ");
        let claim = format!("{}, {} => {conclusion}", chosen[0].0, chosen[1].0);
        let fails_at = |r: &Float| {
            let (one, threshold) =
                (Float::with_val(BITS, 1), Float::with_val(BITS, 2).pow(r.clone() - 1));
            let band = [
                [&threshold; 2],
                if threshold < 1 { [&threshold, &one] } else { [&one, &threshold] },
            ][play];
            let near = [&one, &threshold]
                .into_iter()
                .flat_map(|x| [0.3, 0.99, 1.0, 1.01, 3.0].map(|by| x.clone() * by));
            near.into_iter().any(|lambda: Float| {
                let outcome = usize::from(lambda >= *band[0]) + usize::from(lambda > *band[1]);
                chosen.iter().all(|(_, holds)| holds(r, &lambda, &threshold))
                    && (outcome == word) == (sign == 1)
            })
        };
        let fails = (1..40).any(|n| fails_at(&(Float::with_val(BITS, n) / 8)));
        let expected = if fails { Verdict::Refuted } else { Verdict::Proved };
        assert_eq!(settled(&claim, Search::default()).0.verdict, expected, "{claim}");
        proved += usize::from(!fails);
    }
    assert!(proved >= 10, "only {proved} were true");
}
