//! Games whose answers have closed forms.

use pxfm::f_exp;
use rug::Float;

use super::assert_near;
use crate::approx::{BandEdge, Curves, LogScaling, PlottedGame, Regime, Rough, ScaledGame};
use crate::checker::format::boundary::Unknown;
use crate::checker::format::{Outcome, Sign};
use crate::checker::language::Subject;

#[test]
fn one_known_edge_decides_greedy_play_only_if_lambda_is_on_it() {
    let greedy = |lambda_minus_l, lambda_minus_1| {
        Regime { p_minus_q: Sign::Undecided, lambda_minus_l, lambda_minus_1 }.greedy()
    };
    assert_eq!(greedy(Sign::Zero, Sign::Undecided), Outcome::Draw);
    assert_eq!(greedy(Sign::Undecided, Sign::Zero), Outcome::Draw);
    assert_eq!(greedy(Sign::Plus, Sign::Undecided), Outcome::Undecided);
    assert_eq!(greedy(Sign::Undecided, Sign::Minus), Outcome::Undecided);
}

#[test]
fn an_edge_of_the_band_leaves_its_sign_in_doubt() {
    // r = 2 and μ = 3 put the edges at 9 and 18.
    let game = |lambda| ScaledGame::new(2.0, 1.0, lambda, Some(3.0)).unwrap();
    assert_eq!(game(9.0).lambda_minus_1(), None);
    assert_eq!(game(9.0).lambda_minus_l(), Some(Sign::Minus));
    assert_eq!(game(18.0).lambda_minus_l(), None);
    assert!(!game(9.0).is_inside_band() && !game(18.0).is_inside_band());
    assert!(ScaledGame::new(2000.0, 1.0, 3.0, None).is_none());
}

/// For (2, 1), φ(s) = 2 + 2(s − 1)², so the roots are 1 ∓ √(λ − 1).
#[test]
fn the_roots_of_a_parabola() {
    for distance in [1.0 / 64.0, 0.25, 0.5, 63.0 / 64.0] {
        let game = ScaledGame::new(2.0, 1.0, 1.0 + distance * distance, None).unwrap();
        let [lower, upper] = game.roots().unwrap();
        assert_near(f_exp(lower.log), 1.0 - distance);
        assert_near(f_exp(upper.log), 1.0 + distance);
    }
}

/// For (2, 1) and μ = 2, φ(s) = s² + (4 − s)², and the next move is √(2λ − (4 − s)²).
#[test]
fn the_curves_of_a_parabola() {
    let game = PlottedGame { p: 2.0, q: 1.0, lambda: 4.5, mu: 2.0 };
    let curves = Curves { game, power: 1.0, stuck_below: 1.0 };
    assert_eq!([curves.least_with_a_step(), curves.middle(), curves.top()], [1.0, 2.0, 4.0]);
    assert_eq!([0.0, 1.0, 2.0, 4.0].map(|s| curves.phi(s)), [16.0, 10.0, 8.0, 16.0]);
    assert_eq!([1.0, 4.0].map(|s| curves.step(s)), [0.0, 3.0]);
    assert_near(curves.start(), 4.5f64.sqrt());
    assert!(curves.step(0.5).is_nan() && curves.step(4.5).is_nan() && curves.phi(4.5).is_nan());
}

#[test]
fn each_parameter_crosses_the_edges_where_algebra_says() {
    // (2μ)^r/2 = 32 and μ^r = 8 at r = 3. For λ = 32, μ^r = λ at r = 5.
    let game = PlottedGame { p: 6.0, q: 2.0, lambda: 32.0, mu: 2.0 };
    for (unknown, on_threshold, on_unit) in
        [(Unknown::Lambda, 32.0, 8.0), (Unknown::P, 6.0, 10.0), (Unknown::Q, 2.0, 1.2)]
    {
        assert_near(game.crossing(unknown, BandEdge::Threshold), on_threshold);
        assert_near(game.crossing(unknown, BandEdge::Unit), on_unit);
    }
    assert!(PlottedGame { mu: 1.0, ..game }.crossing(Unknown::P, BandEdge::Unit).is_nan());
    assert!(game.last_turn(Subject::Optimal, Outcome::Alice, 100).is_nan());
}

/// The scaled λ is 4^2000, so Alice's first move is 4, and Bazza has only 2.
#[test]
fn a_plotted_game_may_be_past_the_range_of_doubles() {
    let game = PlottedGame { p: 2000.0, q: 1.0, lambda: 1.0, mu: 0.25 };
    for play in [Subject::Optimal, Subject::Greedy] {
        assert_eq!(game.last_turn(play, Outcome::Alice, 100), 2.0);
    }
}

#[test]
fn logarithms_of_powers_of_two_are_exact() {
    let float = |x: f64| Float::with_val(100, x);
    let scaling = LogScaling::new(float(4.0));
    // At r = 3, the edges are 8³/2 = 2⁸ and 4³ = 2⁶.
    for (edge, log_lambda) in [(BandEdge::Threshold, 8.0), (BandEdge::Unit, 6.0)] {
        assert_eq!(scaling.log_lambda_on(edge, float(3.0)), log_lambda);
        assert_eq!(scaling.r_on(edge, float(log_lambda)), 3.0);
    }
    let log_lambda = [&float(0.0), &float(1.0)];
    let r = [float(1.0), float(3.0)];
    assert_eq!(scaling.scaled_range(log_lambda, &r), [-6.0, -1.0]);
    assert_eq!(LogScaling::new(float(0.25)).scaled_range(log_lambda, &r), [2.0, 7.0]);
}

#[test]
fn rough_values_hold_the_exact_ones() {
    let x = Rough::from;
    for (found, expected) in [
        (Rough::threshold(x(4.0)), 8.0),
        (Rough::phi(x(0.5), x(2.0), x(1.0), x(2.0)), 2.5),
        (x(-2.0).pow(x(3.0)), -8.0),
        (x(-2.0).pow(x(-2.0)), 0.25),
        (x(6.25).sqrt(), 2.5),
        (Some(x(-27.0).cbrt()), -3.0),
        (x(3.0).ln().map(Rough::exp), 3.0),
    ] {
        let found = found.unwrap();
        assert!(found.lo <= expected && expected <= found.hi, "{found:?} lacks {expected}");
        assert!(found.hi - found.lo < 1e-11, "{found:?}");
    }
    // The logarithm of 0 is infinite, so this one is wide.
    assert!(x(0.0).pow(x(0.5)).is_some_and(|power| power.lo == 0.0 && power.defined));
}

#[test]
fn rough_values_tell_what_is_undefined() {
    let x = Rough::from;
    assert_eq!([x(-1.0).sqrt(), x(-1.0).ln(), x(-2.0).pow(x(0.5))], [None; 3]);
    assert_eq!(Rough::phi(x(3.0), x(2.0), x(1.0), x(2.0)), None);
    assert_eq!(x(1.0).div(x(0.0)), Rough::ANYTHING);
    assert!(!Rough { lo: -1.0, hi: 1.0, defined: true }.sqrt().unwrap().defined);
}
