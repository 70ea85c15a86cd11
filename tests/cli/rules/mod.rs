//! `certify` on seeded general games, against a solver and a simulation that know only the rules.

mod map;
mod solver;

use std::sync::LazyLock;

use pxfm::f_pow;
use rayon::prelude::*;
use serde_json::Value;

use crate::support::ineko;
use solver::{Game, GreedyPlay, Player, Rounding};

const NAMES: [&str; 2] = ["alice", "bazza"];
/// The longest games that the solver and the simulation follow.
const SOLVED_TURNS: usize = 10;
const PLAYED_TURNS: usize = 40;

/// The lambda at which Alice begins to win greedy play. Far from it, games end at once.
fn greedy_threshold(mut game: Game) -> f64 {
    let (mut lo, mut hi) = (1e-6, 1e6_f64);
    for _ in 0..30 {
        let middle = (lo * hi).sqrt();
        game.players[0].factor = middle;
        match game.greedy_play(PLAYED_TURNS) {
            GreedyPlay::StuckOn(turn) if game.mover(turn) == 1 => hi = middle,
            _ => lo = middle,
        }
    }
    hi
}

fn random_game(random: &mut fastrand::Rng) -> Game {
    let mut pick = |values: &[f64]| values[random.usize(..values.len())];
    let mut player = || Player {
        exponent: pick(&[1.0, 1.5, 2.0, 3.0]),
        factor: pick(&[1.0, 1.0, 0.5, 3.0]),
        growth: pick(&[0.0, 0.4, 0.75, 1.0, 1.25, 1.5, 2.0]),
    };
    let mut game = Game { players: [player(), player()], first: random.usize(..2) };
    let lambda = greedy_threshold(game) * f_pow(2.0, random.f64() * 1.2 - 0.7);
    game.players[0].factor = format!("{lambda:.3e}").parse().unwrap();
    game
}

fn claim_of(game: &Game) -> Value {
    let [alice, bazza] = game.players;
    let command = format!(
        "certify {} {} {} --mu {} --alpha {} --beta {} --first {} --max-turns 300 --json",
        alice.exponent,
        bazza.exponent,
        alice.factor,
        bazza.factor,
        alice.growth,
        bazza.growth,
        NAMES[game.first]
    );
    let run = ineko(&command.split(' ').collect::<Vec<_>>());
    assert!([0, 3].contains(&run.status), "{command}: {}", run.err);
    run.json()["claim"].take()
}

/// The games, each with what `certify` claims of it.
static SAMPLE: LazyLock<Vec<(Game, Value)>> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(15);
    let games: Vec<_> = (0..300).map(|_| random_game(&mut random)).collect();
    // Not with rayon: a worker that waits here for the sample could be one that has to make it.
    games.into_iter().map(|game| (game, claim_of(&game))).collect()
});

/// What an ending asserts: a winner or none, and the first and last turn on which the game may end.
struct Ending {
    winner: Option<usize>,
    turns: [usize; 2],
}

fn ending(claim: &Value) -> Option<Ending> {
    if claim["outcome"] == "undecided" {
        return None;
    }
    let turn = |end: &str| claim["ends_at"][end].as_str().map(|text| text.parse().unwrap());
    Some(Ending {
        winner: NAMES.iter().position(|name| claim["outcome"] == *name),
        turns: [turn("lo").unwrap_or(1), turn("hi").unwrap_or(usize::MAX)],
    })
}

/// Whether the solver shows that optimal play does not end so. Its rounding leaves no tolerance.
fn is_refuted(game: &Game, ending: &Ending) -> bool {
    let [lo, hi] = ending.turns;
    (0..2).any(|player| {
        if ending.winner != Some(player) {
            return game.wins_by(player, SOLVED_TURNS, Rounding::AgainstWinner);
        }
        let sooner =
            lo > 1 && game.wins_by(player, SOLVED_TURNS.min(lo - 1), Rounding::AgainstWinner);
        sooner || (hi <= SOLVED_TURNS && !game.wins_by(player, hi, Rounding::ForWinner))
    })
}

/// The last turn, if the solver shows that optimal play ends just so.
fn confirmed_turn(game: &Game, ending: &Ending) -> Option<usize> {
    let (winner, [lo, hi]) = (ending.winner?, ending.turns);
    let is_confirmed = lo == hi
        && hi <= SOLVED_TURNS
        && game.wins_by(winner, hi, Rounding::AgainstWinner)
        && !game.wins_by(winner, hi - 1, Rounding::ForWinner);
    is_confirmed.then_some(hi)
}

/// Asserts that there are several games of four turns or more of each sort, for each first player.
fn assert_variety(games: &[(Game, usize)]) {
    type Sort = fn(Player, Player) -> bool;
    let sorts: [(&str, Sort); 9] = [
        ("p < q", |alice, bazza| alice.exponent < bazza.exponent),
        ("p = q", |alice, bazza| alice.exponent == bazza.exponent),
        ("p > q", |alice, bazza| alice.exponent > bazza.exponent),
        ("mu is not 1", |_, bazza| bazza.factor != 1.0),
        ("alpha < 1", |alice, _| alice.growth < 1.0),
        ("alpha > 1", |alice, _| alice.growth > 1.0),
        ("beta < 1", |_, bazza| bazza.growth < 1.0),
        ("beta > 1", |_, bazza| bazza.growth > 1.0),
        ("both below 1", |alice, bazza| alice.growth < 1.0 && bazza.growth < 1.0),
    ];
    for (sort, is_of_sort) in sorts {
        for (first, name) in NAMES.iter().enumerate() {
            let counts = |(game, turn): &&(Game, usize)| {
                *turn >= 4 && game.first == first && is_of_sort(game.players[0], game.players[1])
            };
            assert!(games.iter().filter(counts).count() >= 3, "{sort}, with {name} first");
        }
    }
}

fn optimal_endings() -> Vec<(Game, Ending)> {
    SAMPLE.iter().filter_map(|(game, claim)| Some((*game, ending(&claim["optimal"])?))).collect()
}

#[test]
fn optimal_play_ends_as_a_solver_on_a_grid_finds() {
    let endings = optimal_endings();
    assert!(endings.len() * 10 >= SAMPLE.len() * 9, "only {} are decided", endings.len());
    let confirmed: Vec<_> = (endings.par_iter())
        .filter_map(|(game, ending)| {
            assert!(!is_refuted(game, ending), "{game:?}: {:?} {:?}", ending.winner, ending.turns);
            Some((*game, confirmed_turn(game, ending)?))
        })
        .collect();
    // The rest are too near a change of the last turn for the grid to tell.
    let short = endings.iter().filter(|(_, ending)| ending.turns[1] <= SOLVED_TURNS).count();
    assert!(confirmed.len() * 10 >= short * 7, "{} of {short}", confirmed.len());
    assert_variety(&confirmed);
}

#[test]
fn the_solver_refutes_a_wrong_winner_or_last_turn() {
    let short = |(_, ending): &(Game, Ending)| (4..=SOLVED_TURNS - 2).contains(&ending.turns[1]);
    let endings: Vec<_> = optimal_endings().into_iter().filter(short).take(30).collect();
    assert_eq!(endings.len(), 30);
    // Each spoils an ending: with the other winner, a round too soon, or a round too late.
    for (swap, change) in [(1, 1), (0, -2), (0, 2)] {
        let is_caught = |(game, ending): &&(Game, Ending)| {
            let winner = ending.winner.map(|winner| winner ^ swap);
            let turns = ending.turns.map(|turn| turn.saturating_add_signed(change));
            is_refuted(game, &Ending { winner, turns })
        };
        let caught = endings.par_iter().filter(is_caught).count();
        assert!(caught >= 20, "{caught} of 30, with the last turn moved by {change}");
    }
}

#[test]
fn greedy_play_ends_as_a_simulation_does() {
    let mut confirmed = Vec::new();
    for (game, claim) in SAMPLE.iter() {
        let claimed = ending(&claim["greedy"]);
        match game.greedy_play(PLAYED_TURNS) {
            GreedyPlay::StuckOn(turn) => {
                let found = claimed.map(|ending| (ending.winner, ending.turns));
                assert_eq!(found, Some((Some(1 - game.mover(turn)), [turn; 2])), "{game:?}");
                confirmed.push((*game, turn));
            }
            GreedyPlay::GoesOn => {
                assert!(claimed.is_none_or(|ending| ending.turns[1] > PLAYED_TURNS), "{game:?}");
            }
            GreedyPlay::TooClose => {}
        }
    }
    assert!(confirmed.len() * 10 >= SAMPLE.len() * 8, "only {} end", confirmed.len());
    assert_variety(&confirmed);
}
