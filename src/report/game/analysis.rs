//! Reads the `analysis` of a game. No checker has looked at it, so it may be anything.

use serde::Deserialize;

use crate::checker::format::Outcome;
use crate::checker::format::game::{Finish, Played};
use crate::checker::language::Side;
use crate::checker::language::play::Move;

/// An analysis that at least fits itself and the certified claim.
pub(super) struct Analysis {
    /// Who wins with best play at the start, and after each move.
    pub winners: Vec<Outcome>,
    pub first_mistake: Option<usize>,
    pub instead: Option<Move>,
}

impl Analysis {
    pub fn of(game: &Played) -> Option<Self> {
        let entry = |key: &str| game.analysis.as_ref()?.get(key);
        let winners = Vec::<Outcome>::deserialize(entry("winners")?).ok()?;
        let first_mistake = Option::<String>::deserialize(entry("first_mistake")?).ok()?;
        let first_mistake = first_mistake.map(|turn| turn.parse::<usize>()).transpose().ok()?;
        let instead = Option::<Move>::deserialize(entry("instead")?).ok()?;

        let changes = |turn: &usize| {
            let around = &winners[turn - 1..=*turn];
            around[0] != around[1] && !around.contains(&Outcome::Undecided)
        };
        // Nobody's own move improves what best play would have given.
        let is_gain = |turn: usize| {
            let [own, other] = if game.query.mover(turn) == Side::Alice {
                [Outcome::Alice, Outcome::Bazza]
            } else {
                [Outcome::Bazza, Outcome::Alice]
            };
            winners[turn] == own || winners[turn - 1] == other
        };
        let ends_well = match game.claim.outcome {
            Finish::Alice => winners.last() == Some(&Outcome::Alice),
            Finish::Bazza => winners.last() == Some(&Outcome::Bazza),
            Finish::Unfinished | Finish::Undecided => true,
        };
        let fits = winners.len() == game.claim.played.len() + 1
            && ends_well
            && (1..winners.len()).find(changes) == first_mistake
            && !(1..winners.len()).filter(changes).any(is_gain);
        fits.then_some(Self { winners, first_mistake, instead })
    }

    /// Where the result first changes, if that is across positions that are not judged: who is the
    /// worse for it, and the first and the last turn that may be to blame.
    pub fn hidden_mistake(&self) -> Option<(Side, usize, usize)> {
        let winners = &self.winners;
        let is_judged = |moves: &usize| winners[*moves] != Outcome::Undecided;
        let judged: Vec<_> = (0..winners.len()).filter(is_judged).collect();
        let &[before, after] =
            judged.windows(2).find(|pair| winners[pair[0]] != winners[pair[1]])?
        else {
            return None;
        };
        if after == before + 1 {
            return None;
        }
        let is_alices = winners[before] == Outcome::Alice || winners[after] == Outcome::Bazza;
        Some((if is_alices { Side::Alice } else { Side::Bazza }, before + 1, after))
    }
}
