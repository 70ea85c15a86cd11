//! The cheap tiers accept only what the checker does, among all the short proofs of some random games.

use fastrand::Rng;

use super::{Playing, accepts, endgame, ending};
use crate::checker::format::general::{
    GeneralGame, PatientStep, PlanStep, Spread, Stretch, TurnNumber,
};
use crate::checker::format::{Lemma, Proof};
use crate::checker::language::{Atom, Conjunction, Expr, Side, Subject};
use crate::checker::tests::EFFORT;
use crate::checker::{Facts, Work, prove};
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
    let [lo, hi] = [1..=2, 1..=5].map(|moves| TurnNumber(random.u64(moves)));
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
