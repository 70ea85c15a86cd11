//! The search that starts from doubles, against the one that uses only MPFR.

use crate::checker::format::point::{FixedPoints, PointClaim, Roots};
use crate::checker::format::{Bracket, Content, EndsAt, Parameters, Sign};
use crate::checker::language::Decimal;
use crate::checker::{self, Effort};
use crate::search::{Answer, Options, guessed, without_doubles};

fn claim(answer: &Answer) -> PointClaim {
    let Content::Point(point) = &answer.certified.certificate().content else {
        panic!("not a point")
    };
    point.claim.clone()
}

fn game(numbers: [String; 4]) -> Parameters {
    let [p, q, lambda, mu] = numbers.map(|number| number.parse().unwrap());
    Parameters { p, q, lambda, mu }
}

/// λ is a share of the way across the band, or outside it for a share that is not in (0, 1).
fn random_game(random: &mut fastrand::Rng, share: f64, mu: f64) -> Parameters {
    let [p, q] = [(); 2].map(|()| f64::from(random.u32(250..=8000)) / 1000.0);
    let threshold = pxfm::f_exp2(p / q - 1.0);
    let lambda = pxfm::f_pow(threshold, share) * pxfm::f_pow(mu, p / q);
    game([
        p.to_string(),
        q.to_string(),
        format!("{lambda:.*e}", random.usize(3..17)),
        mu.to_string(),
    ])
}

fn is_as_narrow_as_promised(bracket: &Bracket, digits: u32) -> bool {
    let [lo, hi] = [&bracket.lo, &bracket.hi].map(|end| end.to_rational().unwrap());
    (hi.clone() - lo) * rug::Integer::from(rug::Integer::u_pow_u(10, digits - 1)) <= hi
}

/// Whether the two searches give the same certificate. Where they do not, only the ends of a
/// bracket may differ.
#[track_caller]
fn agree(game: &Parameters, digits: u32) -> bool {
    let options = Options { digits, ..Options::default() };
    let fast = guessed(game, &options)
        .unwrap_or_else(|| panic!("the checker refused the guess for {game:?}"));
    let slow = without_doubles(game, &options).unwrap();
    let effort = Effort { max_bits: None };
    assert!(checker::check(fast.certified.certificate().clone(), effort).is_ok(), "{game:?}");
    let (mut ours, theirs) = (claim(&fast), claim(&slow));
    if let (FixedPoints::Roots(a), FixedPoints::Roots(b)) =
        (&ours.fixed_points, &theirs.fixed_points)
    {
        for (a, b) in [(&a.s_minus, &b.s_minus), (&a.s_plus, &b.s_plus)] {
            assert!(
                a.lo <= b.hi && b.lo <= a.hi && is_as_narrow_as_promised(a, digits),
                "{game:?}: {a:?}, {b:?}"
            );
        }
        ours.fixed_points = theirs.fixed_points.clone();
    }
    assert_eq!(ours, theirs, "{game:?}");
    fast.certified.certificate() == slow.certified.certificate()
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

/// Each change makes a true claim false, by as little as its digits allow.
#[test]
fn the_fast_path_accepts_no_near_miss() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut refused = 0;
    for row in 0..40 {
        let share = [random.f64(), 1.0 + random.f64(), -random.f64()][row % 3];
        let answer = guessed(&random_game(&mut random, share, 1.0), &Options::default()).unwrap();
        let mut refuse = |change: &dyn Fn(&mut PointClaim) -> Option<()>| {
            let mut certificate = answer.certified.certificate().clone();
            let Content::Point(point) = &mut certificate.content else { panic!("not a point") };
            if change(&mut point.claim).is_some() {
                assert!(
                    checker::check(certificate.clone(), Options::default().effort()).is_err(),
                    "{certificate:?}"
                );
                refused += 1;
            }
        };
        for shift in [-2, -1, 1, 2] {
            let moved = |ends_at: &mut EndsAt| {
                let EndsAt::Between(turns) = ends_at else { return None };
                turns
                    .lo
                    .to_u64()?
                    .checked_add_signed(shift)
                    .map(|turn| *turns = Bracket::point(turn.into()))
            };
            refuse(&|claim| moved(&mut claim.optimal.ends_at));
            refuse(&|claim| moved(&mut claim.greedy.ends_at));
        }
        for case in 0..4 {
            refuse(&|claim| {
                let FixedPoints::Roots(roots) = &mut claim.fixed_points else { return None };
                let root = if case < 2 { &mut roots.s_minus } else { &mut roots.s_plus };
                let end = if case % 2 == 0 { root.lo.clone() } else { root.hi.clone() };
                (root.lo != root.hi).then(|| *root = Bracket::point(end))
            });
        }
        refuse(&|claim| claim.p_minus_q.replace(Sign::Zero).map(drop));
    }
    assert!(refused > 300);
}

/// For (2, 1), the roots are 1 ∓ √(λ − 1). For (1, 2), they are λ ∓ √(1 − λ²).
#[test]
fn thousands_of_digits_are_those_of_the_closed_form() {
    let digits = 1500;
    for (p, q, lambda, centre, square) in
        [("2", "1", "1.5", "1", "0.5"), ("1", "2", "0.9", "0.9", "0.19")]
    {
        let options = Options { digits, ..Options::default() };
        let answer = guessed(&game([p, q, lambda, "1"].map(String::from)), &options).unwrap();
        let FixedPoints::Roots(roots) = claim(&answer).fixed_points else { panic!("no roots") };
        let [centre, square] =
            [centre, square].map(|text| text.parse::<Decimal>().unwrap().to_rational().unwrap());
        let outside = |end: &Decimal| (end.to_rational().unwrap() - &centre).square() > square;
        let Roots { s_minus, s_plus } = &roots;
        assert_eq!(
            [&s_minus.lo, &s_minus.hi, &s_plus.lo, &s_plus.hi].map(outside),
            [true, false, false, true]
        );
        assert!([s_minus, s_plus].iter().all(|root| is_as_narrow_as_promised(root, digits)));
    }
    let mut random = fastrand::Rng::with_seed(9);
    for (share, mu) in [(0.5, 1.0), (0.999, 1.0), (0.01, 1.0), (0.3, 2.5)] {
        let game = random_game(&mut random, share, mu);
        let found =
            claim(&guessed(&game, &Options { digits, ..Options::default() }).unwrap()).fixed_points;
        assert!(matches!(found, FixedPoints::Roots(_)), "{game:?}");
    }
}
