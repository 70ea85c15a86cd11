//! Outcomes and last turns over rough intervals of general games. They are monotone in λ, α and β,
//! so two corners tell.

use super::GeneralDoubles;
use crate::approx::rough::Rough;
use crate::checker::format::Outcome;
use crate::checker::language::{Side, Subject};

/// How far play is followed.
const MOST_TURNS: u64 = 400;
/// The relative margin on λ that covers rounding.
const MARGIN: f64 = 1e-13;
/// An interval that is this thin, for its size, stands for one number.
const THIN: f64 = 1e-10;

#[derive(Clone, Copy, Debug)]
pub struct GeneralRanges {
    pub r: Rough,
    pub lambda: Rough,
    pub alpha: Rough,
    pub beta: Rough,
    pub first: Side,
}

fn is_thin(x: Rough) -> bool {
    x.hi - x.lo <= THIN * (1.0 + x.lo.abs())
}

impl GeneralRanges {
    pub fn middle(self) -> GeneralDoubles {
        let [r, lambda, alpha, beta] =
            [self.r, self.lambda, self.alpha, self.beta].map(Rough::middle);
        GeneralDoubles { r, lambda, alpha: alpha.max(0.0), beta: beta.max(0.0), first: self.first }
    }

    /// The game that is worst for this side, if there is one. Nothing is monotone in r.
    fn worst_for(self, side: Side) -> Option<GeneralDoubles> {
        let end = |x: Rough, owner: Side| if owner == side { x.lo } else { x.hi };
        let exponent =
            |x: Rough, owner| if is_thin(x) { x.middle() } else { end(x, owner) }.max(0.0);
        let margin = if side == Side::Alice { -MARGIN } else { MARGIN };
        let game = GeneralDoubles {
            lambda: end(self.lambda, Side::Alice) * (1.0 + margin),
            alpha: exponent(self.alpha, Side::Alice),
            beta: exponent(self.beta, Side::Bazza),
            ..self.middle()
        };
        let is_bounded = (game.lambda + game.alpha + game.beta).is_finite() && game.lambda > 1e-290;
        (is_thin(self.r) && is_bounded).then_some(game)
    }

    /// Whether Bazza may win, whether it may be a draw, and whether Alice may win.
    pub fn outcomes(self, play: Subject) -> [bool; 3] {
        let at = |side| {
            self.worst_for(side).map_or(Outcome::Undecided, |game| game.outcome(play, MOST_TURNS))
        };
        let least = at(Side::Alice);
        let most = if least == Outcome::Alice { least } else { at(Side::Bazza) };
        let has_one_winner = least == Outcome::Alice || most == Outcome::Bazza;
        let below = !matches!(least, Outcome::Alice | Outcome::Draw);
        let above = !matches!(most, Outcome::Bazza | Outcome::Draw);
        [below, !has_one_winner, above]
    }

    /// `None` if there is clearly no loser.
    pub fn last_turn(self, play: Subject) -> Option<Rough> {
        let unknown = Rough { lo: 2.0, hi: f64::INFINITY, defined: false };
        let winner = match self.outcomes(play) {
            [false, true, false] => return None,
            [true, false, false] => Side::Bazza,
            [false, false, true] => Side::Alice,
            _ => return Some(unknown),
        };
        let turns = |side| self.worst_for(side)?.last_turn(play, MOST_TURNS);
        let lo = turns(winner.other()).map_or(unknown.lo, |[lo, _]| lo as f64);
        let hi = turns(winner).map_or(unknown.hi, |[_, hi]| hi as f64);
        Some(Rough { lo: lo.min(hi), hi, defined: true })
    }
}
