//! Two ways to find how a general game ends. They know its rules, and no theorem about it.

use pxfm::f_pow;

/// The cells into which the loser's last cap is cut.
const CELLS: usize = 250;

/// A player must keep the sum of all moves to the power `exponent` within `factor * n^growth`.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub exponent: f64,
    pub factor: f64,
    pub growth: f64,
}

impl Player {
    fn cap(self, turn: usize) -> f64 {
        self.factor * f_pow(turn as f64, self.growth)
    }
}

/// Alice is player 0, and Bazza is player 1.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub players: [Player; 2],
    pub first: usize,
}

/// A move falls between two lines of the grid. This says whom the doubt helps.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    /// Each win that is found is a real one.
    AgainstWinner,
    /// Each real win is found.
    ForWinner,
}

/// How greedy play goes.
#[derive(Debug, PartialEq)]
pub enum GreedyPlay {
    StuckOn(usize),
    GoesOn,
    /// A player is so nearly stuck that doubles cannot be trusted.
    TooClose,
}

impl Game {
    pub fn mover(&self, turn: usize) -> usize {
        (self.first + turn + 1) % 2
    }

    /// Whether a player can leave the other with no move by the turn `last`: backward induction, with
    /// the loser's sum on a grid.
    pub fn wins_by(&self, player: usize, last: usize, rounding: Rounding) -> bool {
        let (winner, loser) = (self.players[player], self.players[1 - player]);
        // A sum of CELLS cells is past every cap of the loser's, and stands for all larger ones.
        let cell = loser.cap(last) / (CELLS as f64 - 0.5);
        // A move that adds j cells to the loser's sum adds price[j] to the winner's.
        let price: Vec<_> =
            (0..=CELLS).map(|j| f_pow(j as f64 * cell, winner.exponent / loser.exponent)).collect();
        // A move of between j and j + 1 cells may count as j for one sum, and j + 1 for the other.
        let (free_cells, extra_cells) =
            if rounding == Rounding::ForWinner { (1, 0) } else { (0, 1) };

        // most[i] is the largest sum of the winner's that still wins, if the loser's is i cells.
        let mut most = vec![f64::NEG_INFINITY; CELLS + 1];
        for turn in (1..=last).rev() {
            let (own_cap, other_cap) = (winner.cap(turn), loser.cap(turn));
            let best_move = |i: usize| {
                let after = |j: usize| most[CELLS.min(i + j + free_cells)].min(own_cap) - price[j];
                (0..=CELLS - i).map(after).fold(f64::NEG_INFINITY, f64::max)
            };
            // A loser with no legal move has lost, whatever the winner's sum.
            let worst_reply = |i: usize| {
                let legal = (0..CELLS - i).take_while(|j| (i + j) as f64 * cell <= other_cap);
                legal.map(|j| most[i + j] - price[j + extra_cells]).fold(f64::INFINITY, f64::min)
            };
            let value = |i| if self.mover(turn) == player { best_move(i) } else { worst_reply(i) };
            most = (0..=CELLS).map(value).collect();
        }
        most[0] >= 0.0
    }

    /// Plays the largest legal move on each turn up to `last`.
    pub fn greedy_play(&self, last: usize) -> GreedyPlay {
        let mut sums = [0.0; 2];
        for turn in 1..=last {
            let mover = self.players[self.mover(turn)];
            let room = mover.cap(turn) - sums[self.mover(turn)];
            if room.abs() < 1e-7 * mover.cap(turn) {
                return GreedyPlay::TooClose;
            }
            if room < 0.0 {
                return GreedyPlay::StuckOn(turn);
            }
            let largest = f_pow(room, 1.0 / mover.exponent);
            for (sum, player) in sums.iter_mut().zip(self.players) {
                *sum += f_pow(largest, player.exponent);
            }
        }
        GreedyPlay::GoesOn
    }
}
