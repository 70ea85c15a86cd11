//! Random claims with connectives, outcomes and last turns, judged again on a grid of games.

use fastrand::Rng;
use pxfm::f_pow;

use super::settled;
use crate::checker::format::claim::Verdict;
use crate::search::claim::Search;

/// A game, with what its rules give for it. Nothing here knows the search's formulas: the greedy
/// game is played, and the optimal last turn is counted up to.
struct Game {
    r: f64,
    lambda: f64,
    threshold: f64,
    optimal_end: Option<f64>,
    greedy_end: Option<f64>,
}

impl Game {
    fn new(r: f64, lambda: f64) -> Self {
        let threshold = f_pow(2.0, r - 1.0);
        let (first, later) = (f_pow(lambda, 1.0 / r), f_pow(2.0 * lambda, 1.0 / r));
        let is_stuck = |n: &f64| match (r <= 1.0, n % 2.0 == 0.0) {
            (true, true) => lambda * (n - 1.0) > threshold * n,
            (true, false) => threshold * (n - 1.0) > lambda * n,
            (false, true) => first + (n / 2.0 - 1.0) * later > *n,
            (false, false) => first + (n - 1.0) / 2.0 * later < n - 1.0,
        };
        let turns = || (1..2000).map(f64::from);
        let mut budget = lambda;
        let greedy_end = turns().find(|n| {
            let was_negative = budget < 0.0;
            budget = match n % 2.0 == 1.0 {
                true => 2.0 - f_pow(budget, 1.0 / r),
                false => 2.0 * lambda - f_pow(budget, r),
            };
            was_negative
        });
        Self { r, lambda, threshold, optimal_end: turns().find(is_stuck), greedy_end }
    }
}

type Holds = Box<dyn Fn(&Game) -> bool>;

/// An atom on the game, and where it holds.
fn game_atom(rng: &mut Rng) -> (String, Holds) {
    let side = rng.usize(..4);
    let relation = ["<", "<=", ">=", ">"][side];
    let compare = move |a: f64, b: f64| [a < b, a <= b, a >= b, a > b][side];
    let is_greedy = rng.bool();
    let play = if is_greedy { "greedy" } else { "optimal" };
    let end = move |game: &Game| if is_greedy { game.greedy_end } else { game.optimal_end };
    match rng.u32(..7) {
        0 => (format!("p {relation} q"), Box::new(move |game| compare(game.r, 1.0))),
        1 => (format!("lambda {relation} 1"), Box::new(move |game| compare(game.lambda, 1.0))),
        2 => (
            format!("lambda {relation} L"),
            Box::new(move |game| compare(game.lambda, game.threshold)),
        ),
        3 => {
            let turn = f64::from(rng.u8(2..4));
            let holds = move |game: &Game| end(game).is_some_and(|end| compare(end, turn));
            (format!("{play}.end {relation} {turn}"), Box::new(holds))
        }
        _ => {
            let (word, parity) =
                [("alice", Some(0.0)), ("bazza", Some(1.0)), ("draw", None)][rng.usize(..3)];
            (format!("{play} = {word}"), Box::new(move |game| end(game).map(|n| n % 2.0) == parity))
        }
    }
}

fn game_formula(rng: &mut Rng, depth: u32) -> (String, Holds) {
    if depth == 0 {
        return game_atom(rng);
    }
    let ((a, f), (b, g)) = (game_formula(rng, depth - 1), game_formula(rng, depth - 1));
    match rng.u32(..5) {
        0 => (format!("not ({a})"), Box::new(move |game| !f(game))),
        1 => (format!("({a}) and ({b})"), Box::new(move |game| f(game) && g(game))),
        2 => (format!("({a}) <=> ({b})"), Box::new(move |game| f(game) == g(game))),
        _ => (format!("({a}) or ({b})"), Box::new(move |game| f(game) || g(game))),
    }
}

#[test]
fn no_proved_claim_on_outcomes_and_last_turns_has_a_counterexample() {
    // Ties are met only at whole r, where doubles hold L exactly, and at λ = 1.
    let lambdas = [0.03, 0.3, 0.55, 0.65, 0.77, 0.9, 1.0, 1.1, 1.3, 1.45, 1.7, 2.3, 3.1, 4.5, 9.0];
    let mut games: Vec<_> = [0.3, 0.5, 1.0, 1.5, 2.0, 3.0]
        .iter()
        .flat_map(|&r| lambdas.map(|lambda| Game::new(r, lambda)))
        .collect();
    games.push(Game { greedy_end: None, optimal_end: None, ..Game::new(2.0, 2.0) });

    let (mut rng, mut proved, mut refuted) = (Rng::with_seed(7), 0, 0);
    for _ in 0..60 {
        let ((hypothesis, f), (conclusion, g)) =
            (game_formula(&mut rng, 1), game_formula(&mut rng, 1));
        let claim = format!("({hypothesis}) => ({conclusion})");
        let fails = games.iter().any(|game| f(game) && !g(game));
        let verdict = settled(&claim, Search { budget: 1, ..Search::default() }).0.verdict;
        assert!(!fails || verdict == Verdict::Refuted, "{claim} is false, but {verdict}");
        proved += usize::from(verdict == Verdict::Proved);
        refuted += usize::from(verdict == Verdict::Refuted);
    }
    assert!(proved >= 8 && proved + refuted >= 57, "{proved} were proved, and {refuted} refuted");
}
