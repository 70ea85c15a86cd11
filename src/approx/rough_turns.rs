//! The last turns over rough intervals of r and λ, in the game with μ = 1.

use super::plotted::PlottedGame;
use super::rough::Rough;
use crate::checker::format::Outcome;
use crate::checker::language::Subject;

/// How far greedy play is followed.
const MOST_TURNS: u64 = 1000;
/// The relative margin on r and λ that covers the rounding in a last turn's formula.
const MARGIN: f64 = 1e-12;

impl Rough {
    /// The last turn of optimal or greedy play, from its values at the corners. `None` if there is
    /// clearly no loser.
    pub fn last_turn(play: Subject, r: Self, lambda: Self) -> Option<Self> {
        let ends = |x: Self| {
            [x.lo * (1.0 - MARGIN), x.hi * (1.0 + MARGIN)].map(|end| end.clamp(1e-300, 1e300))
        };
        let games =
            ends(r).map(|p| ends(lambda).map(|lambda| PlottedGame { p, q: 1.0, lambda, mu: 1.0 }));
        let games = games.as_flattened();
        let winner = games[0].outcome(play);
        if !r.defined || !lambda.defined || games.iter().any(|game| game.outcome(play) != winner) {
            return Some(Self { lo: 2.0, hi: f64::INFINITY, defined: false });
        }
        if winner == Outcome::Draw {
            return None;
        }
        let mut hull = Self { lo: f64::INFINITY, hi: 0.0, defined: true };
        for game in games {
            let turn = game.last_turn(play, winner, MOST_TURNS);
            // Doubles give no turn for a game that is too long to follow.
            let [lo, hi] =
                if turn.is_nan() { [MOST_TURNS as f64, f64::INFINITY] } else { [turn; 2] };
            (hull.lo, hull.hi) = (hull.lo.min(lo), hull.hi.max(hi));
        }
        Some(hull)
    }
}
