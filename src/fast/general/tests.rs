//! The cheap tiers accept only what the checker does, among all the short proofs of some random games.

use fastrand::Rng;
use serde_json::{Value, json};

use super::run::FixedGame;
use super::{Playing, accepts, endgame, ending};
use crate::checker::format::general::{
    GeneralGame, PatientStep, PlanStep, Spread, Stretch, TurnNumber,
};
use crate::checker::format::{Lemma, Proof};
use crate::checker::interval::Mpfr;
use crate::checker::language::{Atom, Conjunction, Decimal, Expr, Relation, Side, Subject};
use crate::checker::tests::EFFORT;
use crate::checker::{Facts, Work, prove};
use crate::fast::Arithmetic;
use crate::fast::balls::Balls;
use crate::fast::tiers::InAnyTier;

const TURNS: std::ops::RangeInclusive<u64> = 1..=9;

fn game(random: &mut Rng) -> GeneralGame {
    let first = random.choice([Side::Alice, Side::Bazza]).unwrap();
    let mut pick = |texts: &[&str]| random.choice(texts).unwrap().parse::<Expr>().unwrap();
    let growths = ["0", "0.5", "0.9", "1", "1.5", "2"];
    GeneralGame {
        p: pick(&["1", "2", "3"]),
        q: pick(&["1", "2", "2.5"]),
        lambda: pick(&["0.2", "0.4", "0.6", "1", "1.5", "2", "5"]),
        mu: 1.into(),
        alpha: pick(&growths),
        beta: pick(&growths),
        first,
    }
}

/// Either lemma, for either role, with any plan.
fn step(random: &mut Rng, player: Side, turn: u64) -> Proof {
    let turn = TurnNumber(turn);
    let [lo, hi] = [1..=3, 1..=5].map(|moves| TurnNumber(random.u64(moves)));
    if random.bool() {
        let even = random.bool().then_some(Stretch { lo, hi });
        return Proof::Plan(PlanStep { spreader: player, turn, even });
    }
    let spread = random.choice([Spread::Greedy, Spread::Even]).unwrap();
    let apart = (random.u8(..3) == 0).then_some(hi);
    Proof::Patient(PatientStep { striker: player, turn, spread, apart })
}

#[test]
fn an_ending_is_accepted_only_if_the_checker_accepts_it() {
    let mut random = Rng::with_seed(15);
    let (mut greedy, mut optimal) = (0, 0);
    for _ in 0..120 {
        let (game, work) = (game(&mut random), Work::new(EFFORT));
        let facts = Facts::of_setting(&game.setting(), &work).unwrap();
        let is_accepted = |goal: &[Atom], proof: Proof| {
            // Where there are doubles, they come first.
            let in_balls = endgame(&facts, goal, &proof)
                .and_then(|endgame| Playing { facts: &facts, endgame }.run(Balls::<1>));
            let is_accepted = accepts(&facts, goal, &proof) || in_balls.is_some();
            assert!(!is_accepted || prove(&facts, goal, &proof).is_ok(), "{game:?}: {proof:?}");
            u32::from(is_accepted)
        };
        for (turn, winner) in TURNS.flat_map(|turn| [(turn, Side::Alice), (turn, Side::Bazza)]) {
            let goal = ending(Subject::GeneralGreedy, winner, [turn; 2]).unwrap();
            let turns = Stretch { lo: TurnNumber(turn), hi: TurnNumber(turn) };
            greedy += is_accepted(&goal, Proof::Rooms(turns));

            for _ in 0..8 {
                let earliest = random.u64(turn.saturating_sub(2).max(1)..=turn + 2);
                let goal = ending(Subject::GeneralOptimal, winner, [earliest, turn]).unwrap();
                let [wins, not_before, by] = goal.clone();
                let win = step(&mut random, winner, turn);
                let stand = step(&mut random, winner.other(), earliest);
                let lemmas = vec![
                    Lemma { that: Conjunction(vec![wins, by]), by: win },
                    Lemma { that: Conjunction(vec![not_before]), by: stand },
                ];
                optimal += is_accepted(&goal, Proof::Have { lemmas, then: Proof::Compare.into() });
            }
        }
    }
    assert!(greedy > 60 && optimal > 30, "only {greedy} and {optimal} are accepted");
}

/// Whether the checker finds the conditions of this player's lemma true.
fn conditions_hold(game: &GeneralGame, step: &Proof, (player, turn): (Side, u64)) -> bool {
    let work = Work::new(EFFORT);
    let facts = Facts::of_setting(&game.setting(), &work).unwrap();
    // A lemma on lasting until a turn takes it as known that the other player wins.
    let [wins, ..] = ending(Subject::GeneralOptimal, player, [turn; 2]).unwrap();
    let [loses, lasts, _] = ending(Subject::GeneralOptimal, player.other(), [turn; 2]).unwrap();
    let last_turn = Expr::from(Subject::GeneralOptimal.last_turn().unwrap());
    let facts = facts.with([loses, Atom::compare(&last_turn, Relation::Equal, &last_turn)]);
    let goal = if game.first.mover(turn) == player { lasts } else { wins };
    prove(&facts, &[goal], step).is_ok()
}

/// Only the tightest condition of a lemma shows in its verdict, and only next to the λ at which it
/// starts to hold. So that λ is found by bisection, and the checker has to agree on both sides.
fn lemmas_hold_from_the_same_lambda(arithmetic: impl Arithmetic) {
    let (mut random, mut edges) = (Rng::with_seed(18), 0);
    for _ in 0..500 {
        let (player, turn) = (Side::Alice.mover(random.u64(1..=2)), random.u64(2..=9));
        let (game, step) = (game(&mut random), step(&mut random, player, turn));
        // No condition is a tie at a λ with such digits.
        let at =
            |n: i64| GeneralGame { lambda: Decimal::new(n * 1009 + 1, -8).into(), ..game.clone() };
        let is_shown = |n| {
            let (work, game) = (Work::new(EFFORT), at(n));
            let facts = Facts::of_setting(&game.setting(), &work).unwrap();
            FixedGame::of(arithmetic, &facts).unwrap().lemma(&facts, &step).is_some()
        };
        let (mut best, mut worst) = if player == Side::Alice { (1 << 24, 1) } else { (1, 1 << 24) };
        if !is_shown(best) {
            continue;
        }
        if is_shown(worst) {
            assert!(conditions_hold(&at(worst), &step, (player, turn)), "{game:?}: {step:?}");
            continue;
        }
        while i64::abs(best - worst) > 1 + best / 200 {
            let middle = (best * worst).isqrt().max(best.min(worst) + 1);
            *(if is_shown(middle) { &mut best } else { &mut worst }) = middle;
        }
        let found = [best, worst].map(|n| conditions_hold(&at(n), &step, (player, turn)));
        assert_eq!(found, [true, false], "{:?}: {step:?}", at(best));
        edges += 1;
    }
    assert!(edges > 100, "only {edges} lemmas start to hold somewhere");
}

/// Balls show no tie, such as that of an even move with its cap. MPFR shows some.
#[test]
fn a_lemma_holds_from_the_same_lambda_as_in_the_checker() {
    lemmas_hold_from_the_same_lambda(Balls::<2>);
    lemmas_hold_from_the_same_lambda(Mpfr::new(64));
}

/// At (1, 2, 0.3) with both exponents 2, Alice wins greedy play on turn 12 and optimal play on turn 10.
#[test]
fn a_proof_serves_only_the_goal_that_it_shows() {
    let [p, q, lambda, mu, alpha, beta] =
        ["1", "2", "0.3", "1", "2", "2"].map(|x| x.parse().unwrap());
    let game = GeneralGame { p, q, lambda, mu, alpha, beta, first: Side::Alice };
    let work = Work::new(EFFORT);
    let facts = Facts::of_setting(&game.setting(), &work).unwrap();
    let is_accepted = |goal: &str, proof: Value| {
        let goal = goal.parse::<Conjunction>().unwrap().0;
        accepts(&facts, &goal, &serde_json::from_value(proof).unwrap())
    };
    let ends = |play: &str, winner: &str, [lo, hi]: [u64; 2]| {
        format!("general.{play} = {winner} and {lo} <= general.{play}.end <= {hi}")
    };

    let rooms = |lo: &str| json!({"rooms": {"lo": lo, "hi": "12"}});
    assert!(is_accepted(&ends("greedy", "alice", [12, 12]), rooms("12")));
    assert!(!is_accepted(&ends("greedy", "bazza", [12, 12]), rooms("12")));
    assert!(!is_accepted(&ends("greedy", "alice", [14, 12]), rooms("14")));
    assert!(!is_accepted(&ends("optimal", "alice", [12, 12]), rooms("12")));

    let step = |player: &str, turn: u64| match player {
        "alice" => {
            json!({"patient": {"striker": player, "turn": turn.to_string(), "spread": "greedy"}})
        }
        _ => json!({"plan": {"spreader": player, "turn": turn.to_string()}}),
    };
    let lemmas = |[winner, loser]: [&str; 2], [lo, hi]: [u64; 2]| {
        let won = format!("general.optimal = {winner} and general.optimal.end <= {hi}");
        json!({"have": {"then": "compare", "lemmas": [
            {"that": won, "by": step(winner, hi)},
            {"that": format!("{lo} <= general.optimal.end"), "by": step(loser, lo)},
        ]}})
    };
    let (goal, honest) = (ends("optimal", "alice", [10, 10]), lemmas(["alice", "bazza"], [10, 10]));
    assert!(is_accepted(&goal, honest.clone()));
    assert!(!is_accepted(&ends("optimal", "alice", [8, 8]), honest.clone()));
    for (place, value) in [
        ("/have/then", "replay"),
        ("/have/lemmas/0/that", "general.optimal = bazza"),
        ("/have/lemmas/1/that", "12 <= general.optimal.end"),
    ] {
        let mut forged = honest.clone();
        *forged.pointer_mut(place).unwrap() = value.into();
        assert!(!is_accepted(&goal, forged), "{place}");
    }
    // The conditions of both lemmas hold, but they are of one player, or on the winner's turns.
    for (players, turns) in [
        (["alice", "alice"], [3, 3]),
        (["alice", "alice"], [12, 12]),
        (["alice", "bazza"], [10, 3]),
        (["bazza", "alice"], [3, 1]),
        (["bazza", "alice"], [3, 2]),
    ] {
        let goal = ends("optimal", players[0], turns);
        assert!(!is_accepted(&goal, lemmas(players, turns)), "{goal}");
    }
}
