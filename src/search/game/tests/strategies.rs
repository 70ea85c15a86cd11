//! The advised moves keep the result, and finish a won game, against opponents who move at random.

use std::ops::ControlFlow;

use super::game;
use crate::checker::format::game::{Finish, GameQuery, Player};
use crate::checker::format::{Content, Outcome, Parameters};
use crate::checker::language::play::Move;
use crate::digits::double;
use crate::search::game::Course;
use crate::search::{self, Options};

const GAMES: [[&str; 3]; 9] = [
    ["1", "2", "0.75"],
    ["1", "2", "0.6"],
    ["1", "2", "L"],
    ["1", "3", "0.66"],
    ["3", "2", "1.35"],
    ["3", "2", "L"],
    ["pi", "1", "4"],
    ["2", "1", "2.5"],
    ["2", "2", "1.1"],
];

/// Small moves let budgets grow, which leads to the rarer lines of the tables.
fn wander(course: &mut Course, random: &mut fastrand::Rng, greed: f64) {
    let x = double(&course.largest().unwrap().lo) * random.f64() * greed;
    course.play(Move::Exactly(format!("{x:.3e}").parse().unwrap())).unwrap();
}

#[test]
fn advice_keeps_the_result_and_finishes_a_win() {
    let (mut random, mut rounded, mut turned) = (fastrand::Rng::with_seed(3), 0, 0);
    for round in 0..90 {
        let Parameters { p, q, lambda, .. } = game(GAMES[round % GAMES.len()]);
        let (mu, human) = (1.into(), Some(Player::Human));
        let query = GameQuery {
            p,
            q,
            lambda,
            mu,
            alpha: None,
            beta: None,
            first: None,
            moves: Vec::new(),
            alice: human,
            bazza: human,
            turns: 400.into(),
        };
        let (opening, greed) = (random.usize(4..40), 0.3 + 0.69 * random.f64());
        let mut expected = None;
        let record = search::game::game(&query, &Options::default(), |course| {
            if course.turn() <= opening {
                wander(course, &mut random, greed);
                return ControlFlow::Continue(());
            }
            let winner = *expected.get_or_insert(course.winner());
            let loser = if course.turn() % 2 == 1 { Outcome::Bazza } else { Outcome::Alice };
            if winner == loser && random.bool() {
                wander(course, &mut random, greed);
            } else {
                let best = course.best().unwrap();
                rounded += usize::from(![Move::Largest, Move::Exactly(0.into())].contains(&best));
                // `play` judges the next position afresh.
                course.play(best).unwrap();
            }
            assert_eq!(course.winner(), winner, "{query:?}: {:?}", course.turns());
            let held = winner == Outcome::Draw && course.turn() > opening + 10;
            if held { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .unwrap();
        assert_eq!(record.doubts, []);
        let Content::Game(played) = &record.certified.certificate().content else {
            panic!("not a game")
        };
        turned += usize::from(
            played.analysis.as_ref().unwrap().get("first_mistake").unwrap().is_string(),
        );
        match expected {
            Some(Outcome::Alice) => assert_eq!(played.claim.outcome, Finish::Alice, "{played:?}"),
            Some(Outcome::Bazza) => assert_eq!(played.claim.outcome, Finish::Bazza, "{played:?}"),
            _ => {}
        }
    }
    assert!(
        rounded > 3 && turned > 15,
        "the games were too tame: {rounded} rounded moves, {turned} with a mistake"
    );
}
