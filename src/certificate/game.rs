//! The kind `game`: the moves of one game are legal, and this is how it ends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::parts::with_positive_mu;
use super::{Assertion, Bracket, EndsAt, Game, Group, Malformed, Obligation, Table};
use crate::exact::play::{Move, Next, Play};
use crate::exact::{Atom, Decimal, Expr, Name, spelled};

/// No checker reads the analysis, so any object will do.
pub type Played = Assertion<GameQuery, GameClaim, Table<String, serde_json::Value>>;

spelled! {
    /// Who chooses one side's moves.
    Player { Optimal = "optimal", Greedy = "greedy", Patient = "patient", Zero = "zero", Human = "human" }
}

spelled! {
    /// How things stand after the last move.
    Finish { Alice = "alice", Bazza = "bazza", Unfinished = "unfinished", Undecided = "undecided" }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameQuery {
    pub p: Expr,
    pub q: Expr,
    pub lambda: Expr,
    pub mu: Expr,
    /// The opening. The players carry on from its end.
    pub moves: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alice: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bazza: Option<Player>,
    /// The most moves that are made.
    pub turns: Decimal,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameClaim {
    pub outcome: Finish,
    #[serde(deserialize_with = "EndsAt::deserialize")]
    pub ends_at: EndsAt,
    pub played: Vec<Move>,
    pub moves: Vec<Bracket>,
}

impl GameQuery {
    pub fn game(&self) -> Game {
        Game { p: self.p.clone(), q: self.q.clone(), lambda: self.lambda.clone(), mu: self.mu.clone() }
    }

    /// Who carries on for the side that has this turn.
    pub fn player(&self, turn: usize) -> Option<Player> {
        if turn % 2 == 1 { self.alice } else { self.bazza }
    }

    /// A move of the user's game, in which `lambda` is the user's λ, as a move of the game with μ = 1.
    pub fn scaled(&self, played: &Move) -> Move {
        let Move::Exactly(x) = played else { return Move::Largest };
        Move::Exactly(self.game().scaled(x.substitute(&|name| (*name == Name::Lambda).then(|| self.lambda.clone()))))
    }

    fn allows(&self, turn: usize, played: &Move) -> bool {
        match (self.moves.get(turn - 1), self.player(turn)) {
            (Some(given), _) => played == given,
            (None, Some(Player::Greedy)) => *played == Move::Largest,
            (None, Some(Player::Zero)) => *played == Move::Exactly(0.into()),
            (None, player) => player.is_some(),
        }
    }
}

impl Finish {
    /// The finish of a game in which this turn has no legal move.
    pub fn stuck_on(turn: usize) -> Self {
        if turn % 2 == 1 { Self::Bazza } else { Self::Alice }
    }

    /// The `ends_at` that goes with it, after this many moves.
    pub fn ends_at(self, moves: usize) -> EndsAt {
        match self {
            Self::Alice | Self::Bazza => EndsAt::Between(Bracket::point((moves as u64 + 1).into())),
            Self::Unfinished | Self::Undecided => EndsAt::NoWinner,
        }
    }
}

impl Played {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let (query, claim, game) = (&self.query, &self.claim, self.query.game());
        let turns =
            query.turns.to_u64().ok_or_else(|| Malformed::OffSchema("`turns` is not a number of turns".into()))?;
        let mut names = query.moves.iter().chain(&claim.played).filter_map(Move::size).flat_map(Expr::unknowns);
        if let Some(name) = names.find(|name| !matches!(name, Name::P | Name::Q | Name::Lambda)) {
            return Err(Malformed::OffSchema(format!("a move may not depend on {name}")));
        }
        game.refuse_scaled_phi(claim.played.iter().filter_map(Move::size))?;
        let next = self.next(turns).map_err(Malformed::Inconsistent)?;
        let moves =
            claim.played.iter().zip(&claim.moves).map(|(x, bracket)| (query.scaled(x), game.move_bounds(bracket)));
        let play = Atom::Play(Arc::new(Play { moves: moves.collect(), next }));
        let obligations = vec![Obligation::concluding(Some("game".into()), vec![play])];
        with_positive_mu(&game.mu, [Group { setting: game.setting(), obligations }])
    }

    /// What the claim says of the next turn, if it is a claim about the game that the query asks for.
    fn next(&self, turns: u64) -> Result<Next, String> {
        let (query, claim, made) = (&self.query, &self.claim, self.claim.played.len());
        if claim.moves.len() != made || made as u64 > turns {
            return Err(format!("{made} moves are played, with {} brackets and {turns} turns", claim.moves.len()));
        }
        if let Some(turn) = (1..=made).find(|&turn| !query.allows(turn, &claim.played[turn - 1])) {
            return Err(format!("move {turn} is not the one that the query asks for"));
        }
        if claim.ends_at != claim.outcome.ends_at(made) {
            return Err(format!("`ends_at` does not fit the outcome {} after {made} moves", claim.outcome));
        }
        let cut_off = made as u64 == turns;
        let nobody_moves = matches!(query.player(made + 1), None | Some(Player::Human));
        match claim.outcome {
            Finish::Undecided => Ok(Next::Unstated),
            _ if !cut_off && made < query.moves.len() => Err(format!("move {} of the query is not played", made + 1)),
            Finish::Unfinished if cut_off || nobody_moves => Ok(Next::CanMove),
            Finish::Unfinished => Err(format!("the game stops after {made} of its {turns} turns")),
            winner if winner == Finish::stuck_on(made + 1) => Ok(Next::Stuck),
            winner => Err(format!("{winner} cannot win on turn {}", made + 1)),
        }
    }
}
