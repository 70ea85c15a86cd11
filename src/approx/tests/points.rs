//! The games of `tests/cases/points.csv` that doubles can hold, as they stand and with another μ.

use pxfm::{f_exp, f_pow};

use super::assert_near;
use crate::approx::{Curves, PlottedGame, Regime, Rough, ScaledGame};
use crate::checker::format::{Outcome, Sign};
use crate::checker::language::Subject;

const MOST_TURNS: u64 = 4000;

struct Case {
    row: &'static str,
    game: PlottedGame,
    optimal: (Outcome, Option<u64>),
    greedy: (Outcome, Option<u64>),
    roots: Option<[f64; 2]>,
}

/// `None` for a λ that is a formula, has more digits than a double, or is 1, an edge of the band.
fn case(row: &'static str, mu: f64) -> Option<Case> {
    let cells: Vec<_> = row.split(',').collect();
    let number = |column: usize| cells[column].parse::<f64>().ok();
    if cells[2].len() > 15 || cells[2] == "1" {
        return None;
    }
    let [p, q, lambda] = [number(0)?, number(1)?, number(2)?];
    let ending = |column: usize| {
        let outcomes = [Outcome::Alice, Outcome::Bazza, Outcome::Draw];
        let outcome = outcomes.into_iter().find(|outcome| outcome.as_str() == cells[column]);
        (outcome.unwrap(), cells[column + 1].parse().ok())
    };
    let roots = number(7).zip(number(8));
    Some(Case {
        row,
        game: PlottedGame { p, q, lambda: lambda * f_pow(mu, p / q), mu },
        optimal: ending(3),
        greedy: ending(5),
        roots: roots.map(|(lower, upper)| [lower, upper].map(|s| s * f_pow(mu, 1.0 / q))),
    })
}

fn cases(mu: f64) -> Vec<Case> {
    let rows = include_str!("../../../tests/cases/points.csv").lines();
    let cases: Vec<_> = rows.filter_map(|row| case(row, mu)).collect();
    assert!(cases.len() >= 18);
    cases
}

fn all_cases() -> impl Iterator<Item = Case> {
    [1.0, 0.7, 1.3].into_iter().flat_map(cases)
}

impl Case {
    fn scaled(&self) -> ScaledGame {
        let PlottedGame { p, q, lambda, mu } = self.game;
        ScaledGame::new(p, q, lambda, (mu != 1.0).then_some(mu)).unwrap()
    }

    /// Whether the loser's budget is exactly 0 on some turn, so that rounding decides.
    fn is_tie(&self) -> bool {
        self.row.contains("the loser survives a tie")
    }
}

#[test]
fn the_scaled_game_gives_the_outcomes_and_last_turns_but_leaves_ties_open() {
    for case in all_cases() {
        let game = case.scaled();
        let regime = Regime {
            p_minus_q: game.p_minus_q().unwrap_or(Sign::Zero),
            lambda_minus_l: game.lambda_minus_l().unwrap(),
            lambda_minus_1: game.lambda_minus_1().unwrap(),
        };
        assert_eq!(regime.optimal(), case.optimal.0, "{}", case.row);
        assert_eq!(regime.greedy(), case.greedy.0, "{}", case.row);
        assert_eq!(game.is_inside_band(), case.roots.is_some(), "{}", case.row);
        let found = [game.optimal_last_turn(regime), game.greedy_last_turn(MOST_TURNS)];
        let expected = if case.is_tie() { [None; 2] } else { [case.optimal.1, case.greedy.1] };
        assert_eq!(found, expected, "{}", case.row);
    }
}

#[test]
fn the_plotted_game_gives_the_outcomes_and_last_turns() {
    for case in all_cases().filter(|case| !case.is_tie()) {
        let plays = [(Subject::Optimal, case.optimal), (Subject::Greedy, case.greedy)];
        for (play, (outcome, turn)) in plays {
            assert_eq!(case.game.outcome(play), outcome, "{}", case.row);
            let found = case.game.last_turn(play, outcome, MOST_TURNS);
            assert_eq!((!found.is_nan()).then_some(found as u64), turn, "{}", case.row);
        }
    }
}

#[test]
fn the_roots_are_found_in_the_users_scale() {
    for case in all_cases() {
        let Some(expected) = case.roots else { continue };
        let game = case.scaled();
        for (root, expected) in game.roots().unwrap().into_iter().zip(expected) {
            assert_near(f_exp(game.ln_users_move(root.log)), expected);
        }
    }
}

#[test]
fn the_roots_solve_phi_and_are_fixed_by_the_recurrence() {
    // Where s₋ is tiny, so is 2μ − s₊^q, and doubles lose it.
    for case in all_cases().filter(|case| !case.row.contains("tiny s_minus")) {
        for power in [1.0, case.game.p] {
            let curves = Curves { game: case.game, power, stuck_below: 0.0 };
            for s in case.roots.into_iter().flatten() {
                let x = curves.place(s);
                assert_near(curves.phi(x), 2.0 * case.game.lambda);
                assert_near(curves.step(x), x);
            }
        }
    }
}

#[test]
fn rough_roots_hold_the_true_ones() {
    for case in cases(1.0) {
        let [p, q, lambda] = [case.game.p, case.game.q, case.game.lambda].map(Rough::around);
        let r = p.div(q);
        let u = Rough::lower_root_power(r, lambda, Rough::threshold(r).unwrap());
        assert_eq!(u.is_some(), case.roots.is_some(), "{}", case.row);
        let Some((u, [s_minus, s_plus])) = u.zip(case.roots) else { continue };
        let lower = Rough::move_with_power(u, q).unwrap();
        let upper = Rough::move_with_power(Rough::from(2.0).minus(u), q).unwrap();
        for (found, expected) in [(lower, s_minus), (upper, s_plus)] {
            assert!(found.lo <= expected && expected <= found.hi, "{}: {found:?}", case.row);
            assert!(found.hi - found.lo < 1e-8, "{}: {found:?}", case.row);
        }
    }
}
