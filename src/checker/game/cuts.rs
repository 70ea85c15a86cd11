//! Skips the slow part of a long game: "Cuts" in `docs/format.md#iterate`.
//!
//! A round takes Alice's budget x to x + g(x). Cuts x₁, …, xₘ divide the way from her first budget
//! x₀ into pieces. Let τ(x) be the last turn of the game from x. This is Theorem 8 of
//! `docs/mathematics.md`:
//!
//! 1. With u = x^(1/r), g′(x) = ((2 − u)/u)^(r − 1) − 1, which changes sign only at x = 1. So on a
//!    piece, g lies in the hull G of its values at the two ends and, if that is in the piece, at 1.
//! 2. N = length/G must be positive, so the budget moves toward the end of each piece. Adjacent
//!    pieces share the value of g at their cut. So all of them, and the run from the last cut, go
//!    the same way. Call a budget *ahead* of another if it is further along that way.
//! 3. From the start of a piece, ⌊min N⌋ rounds do not get ahead of its end, and ⌈max N⌉ rounds do
//!    not stay behind it.
//! 4. A round is an increasing map, so a budget that is ahead stays ahead, and ends the game no
//!    later.
//!
//! So a piece from x to y gives 2⌊min N⌋ + τ(y) ≤ τ(x) ≤ 2⌈max N⌉ + τ(y). These add up over the
//! pieces, although the true budget need meet no cut.

use rug::Integer;
use rug::float::Round;

use super::recurrence::{Maps, Recurrence, Turns};
use crate::checker::interval::Enclosure;
use crate::checker::language::{Decimal, Signs};
use crate::checker::limits;

/// A count with fewer bits than this is within the limit on digits, since 2³ < 10.
const MAX_COUNT_BITS: i32 = 3 * limits::NUMERAL_DIGITS as i32;

/// Bounds on the turns that the way from the first budget to the last cut takes.
#[derive(Default)]
pub struct Crossing {
    fewest: Integer,
    pub(super) most: Integer,
}

impl Crossing {
    /// `None` unless the budget certainly moves from each cut toward the next, and both players
    /// can move at each. With no cuts, there is no way to go.
    pub fn of(recurrence: &Recurrence, cuts: &[Decimal], bits: u32) -> Option<Self> {
        let mut crossing = Self::default();
        if cuts.is_empty() {
            return Some(crossing);
        }
        let maps = Maps::new(recurrence.facts(), bits)?;
        let mut start =
            Waypoint::at(&maps, recurrence.facts().enclose(recurrence.first(), bits).ok()?)?;
        for cut in cuts {
            let end = Waypoint::at(&maps, maps.mpfr.decimal(cut))?;
            let rounds = rounds_between(&maps, &start, &end)?;
            // A round has two turns.
            crossing.fewest += 2 * rounds.lo().to_integer_round(Round::Down)?.0;
            crossing.most += 2 * rounds.hi().to_integer_round(Round::Up)?.0;
            start = end;
        }
        Some(crossing)
    }

    /// Bounds on the last turn of the whole game, from those of a fresh run from the last cut.
    pub fn followed_by(self, rest: Turns) -> Turns {
        Turns { lo: self.fewest + rest.lo, hi: rest.hi.map(|hi| self.most + hi) }
    }
}

/// One of Alice's budgets, and what it gains in a round.
struct Waypoint {
    budget: Enclosure,
    gain: Enclosure,
}

impl Waypoint {
    fn at(maps: &Maps, budget: Enclosure) -> Option<Self> {
        let gain = maps.gain(&budget)?;
        Some(Self { budget, gain })
    }
}

/// length/G for one piece, if that is certainly positive and not too large to write.
fn rounds_between(maps: &Maps, start: &Waypoint, end: &Waypoint) -> Option<Enclosure> {
    let mpfr = maps.mpfr;
    let one = mpfr.integer(1);
    let mut gain = mpfr.hull(&start.gain, &end.gain);
    let piece = mpfr.hull(&start.budget, &end.budget);
    let avoids_one = mpfr.sub(&piece, &one).signs().within(Signs::NONZERO);
    if !avoids_one {
        gain = mpfr.hull(&gain, &maps.gain(&one)?);
    }

    let length = mpfr.sub(&end.budget, &start.budget);
    let rounds = mpfr.div(&length, &gain).ok()?;
    let can_be_written = rounds.hi().get_exp().is_some_and(|bits| bits < MAX_COUNT_BITS);
    if rounds.signs() != Signs::POSITIVE || !can_be_written {
        return None;
    }
    Some(rounds)
}
