//! The games of a general map in doubles, and the range of λ in which their outcome changes.

use crate::approx::{GeneralDoubles, Real};
use crate::checker::Facts;
use crate::checker::format::Outcome;
use crate::checker::format::general::GeneralMapQuery;
use crate::checker::language::{Side, Subject};
use crate::digits;

/// A map follows no game for longer. Near the balanced line the turns grow exponentially as the
/// distance shrinks, so more of them would decide little more.
pub const MOST_TURNS: u64 = 1000;
/// The place of λ among the five parameters.
const LAMBDA: usize = 2;
/// The parts into which a range is cut, to look for thresholds at their ends.
const PARTS: u32 = 8;
/// A threshold is looked for up to this power of 2, and down to its inverse.
const FARTHEST: f64 = 900.0;

/// The query in doubles.
pub(super) struct MapDoubles {
    /// The two ends of each parameter, in the user's scale.
    ends: [[f64; 2]; 5],
    mu: f64,
    first: Side,
}

impl MapDoubles {
    pub fn new(query: &GeneralMapQuery, facts: &Facts) -> Self {
        let double = |value| digits::approximate(facts, value);
        let ends = query.extents().map(|extent| extent.ends().map(double));
        Self { ends, mu: double(&query.mu), first: query.first }
    }

    /// The scaled game with these values at these two places.
    pub fn game(&self, at: [(usize, f64); 2]) -> GeneralDoubles {
        let mut values = self.ends.map(|[from, _]| from);
        for (place, value) in at {
            values[place] = value;
        }
        let [p, q, lambda, alpha, beta] = values;
        let r = p / q;
        GeneralDoubles { r, lambda: lambda / self.mu.power(&r), alpha, beta, first: self.first }
    }

    /// The thresholds in λ of both ways of playing, at even steps along the other range, which is
    /// at `place`. They are rough, and the least comes first.
    pub fn thresholds(&self, place: usize) -> Vec<f64> {
        let [from, to] = self.ends[place];
        let mut found = Vec::new();
        for step in 0..=PARTS {
            let value = from + (to - from) * f64::from(step) / f64::from(PARTS);
            for play in [Subject::GeneralOptimal, Subject::GeneralGreedy] {
                found.extend(threshold(|lambda| {
                    self.game([(place, value), (LAMBDA, lambda)]).outcome(play, MOST_TURNS)
                }));
            }
        }
        found.sort_by(f64::total_cmp);
        found
    }
}

/// About the least λ at which Alice is seen to win, by bisecting its logarithm.
fn threshold(outcome: impl Fn(f64) -> Outcome) -> Option<f64> {
    let lambda = |logarithm: f64| 2.0.power(&logarithm);
    let (mut below, mut above) = (-FARTHEST, FARTHEST);
    while above - below > 0.01 {
        let middle = below.midpoint(above);
        match outcome(lambda(middle)) {
            Outcome::Alice => above = middle,
            _ => below = middle,
        }
    }
    (-FARTHEST < below && above < FARTHEST).then(|| lambda(above))
}
