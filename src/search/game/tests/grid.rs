//! Value iteration on a grid, with every rounding against the player whose win is sought.
//!
//! So each win that it finds is a real one. The two players' wins close in on the true border from
//! both sides.

use pxfm::f_pow;

use super::with_judge;
use crate::checker::format::Outcome;

const CELLS: usize = 900;

struct Side {
    exponent: f64,
    /// What two turns add to the budget.
    income: f64,
}

/// The least budget with which one player forces a win, if the opponent's is at most a number of
/// cells.
struct Needs {
    cell: f64,
    moving: Vec<f64>,
    waiting: Vec<f64>,
}

fn solve(winner: &Side, loser: &Side, cells_per_income: usize) -> Needs {
    let cell = loser.income / cells_per_income as f64;
    // The winner's price of a move that costs the loser j cells.
    let price: Vec<_> =
        (0..=CELLS).map(|j| f_pow(j as f64 * cell, winner.exponent / loser.exponent)).collect();
    let (mut moving, mut waiting) = (price[..CELLS].to_vec(), vec![f64::INFINITY; CELLS]);
    for _ in 0..60 {
        let before = moving.clone();
        for (i, need) in waiting.iter_mut().enumerate() {
            // The loser's move costs between j and j + 1 cells: too few for the loser, and too many
            // for the winner.
            let after = |j: usize| {
                moving
                    .get(i - j + cells_per_income)
                    .map_or(f64::INFINITY, |need| need + price[j + 1])
            };
            *need = (0..=i).map(after).fold(0.0, f64::max);
        }
        for (i, need) in moving.iter_mut().enumerate() {
            *need = (0..=i)
                .map(|j| price[j] + (waiting[i - j] - winner.income).max(0.0))
                .fold(*need, f64::min);
        }
        if before == moving {
            break;
        }
    }
    Needs { cell, moving, waiting }
}

impl Needs {
    fn of(&self, has_turn: usize) -> &[f64] {
        [&self.waiting, &self.moving][has_turn]
    }

    fn wins(&self, has_turn: usize, own: f64, other: f64) -> bool {
        self.of(has_turn).get((other / self.cell).ceil() as usize).is_some_and(|need| own > *need)
    }
}

/// `reach` is the most income of the player with the larger exponent that a sampled position holds.
fn agrees(parameters: [&str; 3], lambda: f64, reach: f64) {
    let [p, q] = [0, 1].map(|i| parameters[i].parse::<f64>().unwrap());
    let sides = [Side { exponent: p, income: 2.0 * lambda }, Side { exponent: q, income: 2.0 }];
    // The two grids cover the same moves.
    let top = f_pow(reach * sides[usize::from(p <= q)].income, 1.0 / p.max(q));
    let tops = [p, q].map(|exponent| f_pow(top, exponent));
    let fineness =
        |side: usize| (CELLS as f64 / (tops[side] / sides[side].income * 1.3 + 4.0)) as usize;
    let needs = [0, 1].map(|side| solve(&sides[side], &sides[1 - side], fineness(1 - side)));
    let wins = [Outcome::Alice, Outcome::Bazza];
    with_judge(parameters, |judge| {
        let judge = |turn, budgets: [f64; 2]| {
            judge(turn, [&budgets[0].to_string(), &budgets[1].to_string()]).unwrap()
        };
        // A player who has just moved has at least an income.
        let occurs = |turn: u64, budgets: [f64; 2]| {
            budgets[(turn % 2) as usize] >= sides[(turn % 2) as usize].income
        };
        for (side, turn) in [(0, 1), (0, 2), (1, 1), (1, 2)] {
            let border = needs[side].of((turn as usize + side) % 2).iter().enumerate().step_by(7);
            for (cells, need) in border.filter(|(_, need)| need.is_finite()) {
                let mut budgets = [need + 1e-9, cells as f64 * needs[side].cell];
                budgets.rotate_left(side);
                if occurs(turn, budgets) {
                    assert_eq!(
                        judge(turn, budgets),
                        wins[side],
                        "{parameters:?}, turn {turn}, {budgets:?}"
                    );
                }
            }
        }
        let mut random = fastrand::Rng::with_seed(7);
        let (mut won, mut confirmed) = (0, 0);
        for turn in (1..=2).cycle().take(1000) {
            let budgets = tops.map(|top| top * random.f64());
            let winner = occurs(turn, budgets).then(|| judge(turn, budgets));
            if let Some(side) = wins.iter().position(|win| Some(*win) == winner) {
                won += 1;
                confirmed += usize::from(needs[side].wins(
                    (turn as usize + side) % 2,
                    budgets[side],
                    budgets[1 - side],
                ));
            }
        }
        assert!(won > 300 && confirmed * 100 >= won * 95, "{parameters:?}: {confirmed} of {won}");
    });
}

#[test]
fn when_the_striker_is_favoured() {
    agrees(["1", "2", "0.75"], 0.75, 20.0);
    agrees(["1", "3", "0.9"], 0.9, 20.0);
    agrees(["3", "2", "1.2"], 1.2, 12.0);
}

#[test]
fn when_the_spreader_is_favoured() {
    agrees(["1", "2", "0.6"], 0.6, 12.0);
    agrees(["4", "1", "12"], 12.0, 12.0);
}

#[test]
fn on_the_threshold() {
    agrees(["1", "2", "L"], std::f64::consts::FRAC_1_SQRT_2, 20.0);
    agrees(["2", "1", "2"], 2.0, 12.0);
}

#[test]
fn with_equal_exponents() {
    agrees(["2", "2", "1.2"], 1.2, 8.0);
    agrees(["1", "1", "1"], 1.0, 8.0);
    agrees(["1", "1", "0.8"], 0.8, 8.0);
}
