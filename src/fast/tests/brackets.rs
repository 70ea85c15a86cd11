//! Each tier accepts the bracket of a root that is one unit wide, and neither of its neighbours.
//!
//! The roots come from bisection in plain floats of MPFR.

use fastrand::Rng;
use rug::ops::Pow;
use rug::{Float, Integer};
use serde_json::json;

use super::{accepts, setting};
use crate::checker::format::{Entry, Obligation, Proof};
use crate::checker::interval::Mpfr;
use crate::checker::language::Decimal;
use crate::checker::tests::{EFFORT, certificate, read};
use crate::checker::theorems;
use crate::fast::balls::Balls;
use crate::fast::long::{Anchors, Sharing};
use crate::fast::{Arithmetic, plain_point};

/// Steps from the true lower end to the two ends that are claimed. Only the first pair is right.
const CLAIMED: [[i32; 2]; 6] = [[0, 1], [1, 2], [-1, 0], [1, 0], [0, 0], [1, 1]];

/// For s₋ and s₊, the whole part of 10^places times the root. The game is in thousandths.
fn floors(game: [u32; 3], places: u32) -> [Integer; 2] {
    let bits = 4 * places + 128;
    let [p, q, lambda] = game.map(|x| Float::with_val(bits, x) / 1000u32);
    let unit = Integer::from(Integer::u_pow_u(10, places));
    let is_past = |digits: &Integer| {
        let s = Float::with_val(bits, digits) / &unit;
        let rest = 2u8 - s.clone().pow(&q);
        let is_outside = rest < 0;
        let phi = s.pow(&p) + rest.pow(p.clone() / &q);
        is_outside || (phi > lambda.clone() * 2u8) == (p > q)
    };
    [Integer::new(), unit.clone() * 3].map(|mut outer: Integer| {
        let mut inner = unit.clone();
        while Integer::from(&outer - &inner).abs() > 1 {
            let middle = Integer::from(&outer + &inner) >> 1;
            let end = if is_past(&middle) { &mut outer } else { &mut inner };
            *end = middle;
        }
        inner.min(outer)
    })
}

fn ends(floor: &Integer, steps: [i32; 2], places: u32) -> [Decimal; 2] {
    steps.map(|step| Decimal::from_parts(floor.clone() + step, -i64::from(places)))
}

fn only_the_true_bracket(arithmetic: impl Arithmetic, places: u32, rng: &mut Rng) {
    for is_valley in [true, false] {
        // λ is well inside the band: L is more than 1.4 for a valley, and less than 0.71 for a hill.
        let q = rng.u32(1500..2500);
        let game = match is_valley {
            true => [q * 3 / 2 + rng.u32(1..900), q, rng.u32(1100..1300)],
            false => [q / 2 - rng.u32(1..200), q, rng.u32(850..950)],
        };
        let values = setting(game.map(|x| Decimal::from_parts(x.into(), -3).into()));
        for (root, floor) in ["s_minus", "s_plus"].iter().zip(floors(game, places)) {
            let shape = if is_valley { "valley" } else { "hill" };
            let theorem = theorems::named(&format!("{root}_{shape}")).unwrap();
            for steps in CLAIMED {
                let goal = Obligation::concluding(None, theorem.statement.conclusion.clone())
                    .bounded(ends(&floor, steps, places).map(Into::into));
                assert_eq!(
                    accepts(arithmetic, &values, &goal, &Proof::cite(theorem.name)),
                    steps == CLAIMED[0],
                    "{root} of {game:?} with {steps:?} at {places} places"
                );
            }
        }
    }
}

#[test]
fn each_tier_tells_a_bracket_from_its_neighbours() {
    let rng = &mut Rng::with_seed(16);
    for _ in 0..4 {
        only_the_true_bracket(Balls::<1>, rng.u32(9..13), rng);
        only_the_true_bracket(Balls::<2>, rng.u32(15..32), rng);
        only_the_true_bracket(Balls::<3>, rng.u32(34..51), rng);
        only_the_true_bracket(Balls::<6>, rng.u32(53..108), rng);
        let sharing = Sharing { mpfr: Mpfr::new(640), anchors: &Anchors::default() };
        only_the_true_bracket(sharing, rng.u32(120..150), rng);
    }
}

#[test]
fn a_plain_point_needs_the_true_brackets() {
    let cite = |name| json!({"cite": {"theorem": name}});
    for places in [11, 15, 30, 50, 100] {
        let floors = floors([3000, 2000, 1200], places);
        for (moved, steps) in (0..2).flat_map(|root| CLAIMED.map(|steps| (root, steps))) {
            let [s_minus, s_plus] = [0, 1].map(|root| {
                let steps = if root == moved { steps } else { CLAIMED[0] };
                let [lo, hi] = ends(&floors[root], steps, places);
                json!({"lo": lo.to_string(), "hi": hi.to_string()})
            });
            let text = certificate(
                "point",
                json!({"p": "3", "q": "2", "lambda": "1.2", "mu": "1"}),
                json!({"optimal": {"outcome": "bazza", "ends_at": {"lo": "13", "hi": "13"}},
                       "greedy": {"outcome": "draw", "ends_at": null},
                       "fixed_points": {"s_minus": s_minus, "s_plus": s_plus},
                       "signs": {"ends": "?", "middle": "?"}, "p_minus_q": "+"}),
                json!({"optimal": cite("bazza_wins"), "optimal.end": cite("patient_bazza_ends"),
                       "greedy": cite("greedy_draw"), "s_minus": cite("s_minus_valley"),
                       "s_plus": cite("s_plus_valley"), "exponents": "compare"}),
            )
            .to_string();
            let Ok(Entry::Certificate(point)) = read(&text) else { panic!("{text}") };
            assert_eq!(plain_point::accepts(&point, EFFORT), steps == CLAIMED[0], "{text}");
        }
    }
}
