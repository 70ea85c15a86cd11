//! The cheap tiers find the last turn that the recurrence has in plain floats of MPFR.

use rug::Float;
use rug::ops::Pow;

use super::setting;
use crate::checker::format::{Obligation, Proof, Value};
use crate::checker::game::{Recurrence, Turns};
use crate::checker::language::{Decimal, Name, Statement};
use crate::checker::tests::EFFORT;
use crate::checker::{Facts, Work};
use crate::fast::recurrence::{accepts, last_turn};

/// The first turn with a negative budget, where λ and Alice's first budget are in thousandths.
fn true_end([p, q, lambda]: [i32; 3], first: i32) -> u64 {
    let ratio = |a: i32, b: i32| Float::with_val(200, a) / b;
    let (mut turn, mut budget) = (1, ratio(first, 1000));
    while budget >= 0 {
        budget = match turn % 2 {
            1 => 2u8 - budget.pow(ratio(q, p)),
            _ => ratio(lambda, 500) - budget.pow(ratio(p, q)),
        };
        turn += 1;
    }
    turn
}

#[test]
fn a_long_game_ends_on_its_own_turn() {
    let thousandths = |n: i32| Decimal::new(n.into(), -3).into();
    for game @ [p, q, lambda] in [[1, 2, 1001], [1, 3, 1010], [1, 2, 600], [2, 1, 990]] {
        let work = Work::new(EFFORT);
        let mut values = setting([p.into(), q.into(), thousandths(lambda)]);
        values.push((Name::Start, Value::Exactly(thousandths(500))));
        let facts = Facts::of_setting(&values, &work).unwrap();
        let ends = [true_end(game, lambda), true_end(game, 1000 >> p)];

        let recurrences = [Recurrence::greedy(&facts), Recurrence::orbit(&facts)];
        for (recurrence, end) in recurrences.iter().zip(ends) {
            let found = [end - 1, end].map(|turns| last_turn(recurrence, 128, turns));
            assert_eq!(found, [None, Some(end.into())].map(|hi| Turns { lo: end.into(), hi }));
        }
        for (play, end) in [("greedy", Some(ends[0])), ("orbit", Some(ends[1])), ("optimal", None)]
        {
            let statement: Statement = format!("lo <= {play}.end <= hi").parse().unwrap();
            for turn in ends.into_iter().flat_map(|end| end - 1..=end + 1) {
                let bounds = [turn; 2].map(|turn| Decimal::from(turn).into());
                let goal = Obligation::new("end", &statement).bounded(bounds);
                let found = accepts(&facts, &goal, &Proof::Iterate { cuts: Vec::new() });
                assert_eq!(found, end == Some(turn), "{play} on {turn} in {game:?}");
            }
        }
    }
}
