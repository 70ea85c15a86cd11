//! The search that starts from doubles, against the one that uses only MPFR.

use crate::certificate::point::{FixedPoints, PointClaim};
use crate::certificate::{Bracket, Content, Game};
use crate::kernel::{self, Effort, Tiers};
use crate::search::{Answer, Options, guessed, without_doubles};

fn claim(answer: &Answer) -> PointClaim {
    let Content::Point(point) = &answer.verified.certificate().content else { panic!("not a point") };
    point.claim.clone()
}

fn game(numbers: [String; 4]) -> Game {
    let [p, q, lambda, mu] = numbers.map(|number| number.parse().unwrap());
    Game { p, q, lambda, mu }
}

/// λ is a share of the way across the band, or outside it for a share that is not in (0, 1).
fn random_game(random: &mut fastrand::Rng, share: f64, mu: f64) -> Game {
    let [p, q] = [(); 2].map(|()| f64::from(random.u32(250..=8000)) / 1000.0);
    let threshold = pxfm::f_exp2(p / q - 1.0);
    let lambda = pxfm::f_pow(threshold, share) * pxfm::f_pow(mu, p / q);
    game([p.to_string(), q.to_string(), format!("{lambda:.*e}", random.usize(3..17)), mu.to_string()])
}

fn is_as_narrow_as_promised(bracket: &Bracket, digits: u32) -> bool {
    let [lo, hi] = [&bracket.lo, &bracket.hi].map(|end| end.to_rational().unwrap());
    (hi.clone() - lo) * rug::Integer::from(rug::Integer::u_pow_u(10, digits - 1)) <= hi
}

/// Whether the two searches give the same certificate. Where they do not, only the ends of a bracket may differ.
#[track_caller]
fn agree(game: &Game, digits: u32) -> bool {
    let options = Options { digits, ..Options::default() };
    let fast = guessed(game, &options).unwrap_or_else(|| panic!("the kernel refused the guess for {game:?}"));
    let slow = without_doubles(game, &options).unwrap();
    let effort = Effort { max_bits: None, tiers: Tiers::MpfrOnly };
    assert!(kernel::check(fast.verified.certificate().clone(), effort).is_ok(), "{game:?}");
    let (mut ours, theirs) = (claim(&fast), claim(&slow));
    if let (FixedPoints::Roots(a), FixedPoints::Roots(b)) = (&ours.fixed_points, &theirs.fixed_points) {
        for (a, b) in [(&a.s_minus, &b.s_minus), (&a.s_plus, &b.s_plus)] {
            assert!(a.lo <= b.hi && b.lo <= a.hi && is_as_narrow_as_promised(a, digits), "{game:?}: {a:?}, {b:?}");
        }
        ours.fixed_points = theirs.fixed_points.clone();
    }
    assert_eq!(ours, theirs, "{game:?}");
    fast.verified.certificate() == slow.verified.certificate()
}

#[test]
fn both_searches_agree_on_random_games() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut same = 0;
    for row in 0..400 {
        let share = if row % 4 == 0 { 3.0 * random.f64() - 1.0 } else { random.f64() };
        let mu = if row % 5 == 0 { f64::from(random.u32(1..400)) / 100.0 } else { 1.0 };
        same += u32::from(agree(&random_game(&mut random, share, mu), 12));
    }
    assert!(same >= 360, "only {same} of 400 brackets are between neighbours");
}

#[test]
fn both_searches_agree_at_any_number_of_digits_and_near_the_edges() {
    let mut random = fastrand::Rng::with_seed(7);
    for digits in [1, 2, 3, 8, 11, 12, 13, 14, 15, 20, 45] {
        for power in [0, 2, 5, 9, 13] {
            let near = random.f64() * pxfm::f_exp10(-f64::from(power));
            for share in [near, 1.0 - near] {
                agree(&random_game(&mut random, share, 1.0), digits);
            }
        }
    }
}

#[test]
fn ties_and_exact_roots_come_out_as_without_doubles() {
    for row in [
        "2 2 1 1",
        "1.1 1.1 1.01 1",
        "1.1 1.1 0.9 1",
        "1/2 0.5 1.25 1",
        "3 2 1 1",
        "1 3 1 1",
        "3 1 4 1",
        "2 1 1.25 1",
        "2 1 5 2",
        "2 1 4 2",
        "2 1 1.5 1",
        "2 1 0.5 1",
        "2 1 4 1",
        "1 2 2 1",
        "4 2 1.4096 1",
        "1/3 2/3 0.9 1",
    ] {
        let numbers: Vec<_> = row.split(' ').map(String::from).collect();
        assert!(agree(&game(numbers.try_into().unwrap()), 12), "{row}");
    }
}
