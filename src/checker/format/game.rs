//! The kind `game`, one play move by move: `docs/format.md#game`.
//!
//! There is one obligation: the moves are legal, each lies in its bracket, and the next turn is as
//! the outcome says. That this is the play which the query asks for takes no arithmetic, and is
//! settled here by the five rules of that section:
//!
//! 1. Each move has a bracket, and there are at most `turns` moves.
//! 2. Each move is that of the opening or, after it, one that the side's player may make.
//! 3. If somebody wins, the next turn is the loser's and is `ends_at`. Otherwise that is `null`.
//! 4. The whole opening is played, unless the turns run out or the outcome is undecided.
//! 5. An unfinished game has run out of turns, or the next side has a human player or none.
//!
//! A game is general if its query has `alpha`: `docs/general-format.md#game`. Its atom then has
//! other caps, and may have the other first player.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::assertion::Assertion;
use super::bracket::Bracket;
use super::general::{GeneralGame, Rules};
use super::json::{Entries, json_object, present};
use super::obligation::{Group, Malformed, Obligation, Value};
use super::outcome::EndsAt;
use super::parameters::Parameters;
use super::scaling::Scaling;
use crate::checker::language::play::{Caps, Move, Next, Play};
use crate::checker::language::{Atom, Decimal, Expr, Name, Side, spelled};

/// No checker reads the analysis, so any object will do.
pub type Played = Assertion<GameQuery, GameClaim, Entries<String, serde_json::Value>>;

/// A game and how to play it, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GameQuery {
    pub p: Expr,
    pub q: Expr,
    pub lambda: Expr,
    pub mu: Expr,
    /// A general game has all of the next three, and the original game has none.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub alpha: Option<Expr>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub beta: Option<Expr>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub first: Option<Side>,
    /// The opening. The players carry on from its end.
    pub moves: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alice: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bazza: Option<Player>,
    /// The most moves that are made.
    pub turns: Decimal,
}

/// What a `game` certificate asserts, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GameClaim {
    pub outcome: Finish,
    pub ends_at: EndsAt,
    /// Every move that was made, the opening included.
    pub played: Vec<Move>,
    /// A bracket for each of them.
    pub moves: Vec<Bracket>,
}

json_object!(GameQuery, GameClaim);

spelled! {
    /// Who chooses one side's moves. `greedy` asserts that each is the largest, and `zero` that
    /// each is 0. The others assert nothing of them: a move of `optimal` may be a mistake.
    #[non_exhaustive]
    Player {
        Optimal = "optimal",
        Greedy = "greedy",
        Patient = "patient",
        Zero = "zero",
        Human = "human",
    }
}

spelled! {
    /// How things stand after the last move.
    Finish {
        /// Bazza has the next turn, and no legal move.
        Alice = "alice",
        /// Alice has the next turn, and no legal move.
        Bazza = "bazza",
        /// The next turn has a legal move.
        Unfinished = "unfinished",
        /// Nothing is said of the next turn.
        Undecided = "undecided",
    }
}

impl Finish {
    /// The finish of a game in which this side has the next turn, and no legal move.
    pub fn stuck(loser: Side) -> Self {
        match loser {
            Side::Alice => Self::Bazza,
            Side::Bazza => Self::Alice,
        }
    }

    /// The `ends_at` that goes with it, after this many moves.
    pub fn ends_at(self, moves: usize) -> EndsAt {
        match self {
            Self::Alice | Self::Bazza => EndsAt::Between(Bracket::point((moves as u64 + 1).into())),
            Self::Unfinished | Self::Undecided => EndsAt::NoWinner,
        }
    }
}

impl GameQuery {
    pub fn game(&self) -> Parameters {
        Parameters {
            p: self.p.clone(),
            q: self.q.clone(),
            lambda: self.lambda.clone(),
            mu: self.mu.clone(),
        }
    }

    /// The rules, if the game is general.
    pub fn rules(&self) -> Option<Rules> {
        Some(Rules { alpha: self.alpha.clone()?, beta: self.beta.clone()?, first: self.first? })
    }

    pub fn general(&self) -> Option<GeneralGame> {
        Some(GeneralGame::new(self.game(), self.rules()?))
    }

    pub fn caps(&self) -> Caps {
        match self.rules() {
            Some(Rules { first, .. }) => Caps::General { first },
            None => Caps::Original,
        }
    }

    /// Whose turn this is.
    pub fn mover(&self, turn: usize) -> Side {
        self.caps().mover(turn as u64)
    }

    /// The same game with μ = 1.
    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        match self.general() {
            Some(game) => game.setting(),
            None => self.game().setting(),
        }
    }

    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    /// Who carries on for the side that has this turn.
    pub fn player(&self, turn: usize) -> Option<Player> {
        match self.mover(turn) {
            Side::Alice => self.alice,
            Side::Bazza => self.bazza,
        }
    }

    /// A move of the user's game, as a move of the game with μ = 1.
    pub fn scaled(&self, played: &Move) -> Move {
        match played {
            Move::Largest => Move::Largest,
            Move::Exactly(x) => Move::Exactly(self.scaling().scale_formula(x, &self.lambda)),
        }
    }

    /// Whether the query asks for this move on this turn, or leaves the choice open.
    fn allows(&self, turn: usize, played: &Move) -> bool {
        if let Some(opening) = self.moves.get(turn - 1) {
            return played == opening;
        }
        match self.player(turn) {
            Some(Player::Greedy) => *played == Move::Largest,
            Some(Player::Zero) => *played == Move::Exactly(0.into()),
            // These names assert nothing.
            Some(Player::Optimal | Player::Patient | Player::Human) => true,
            None => false,
        }
    }
}

impl Played {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let Self { query, claim, analysis: _ } = self;
        let scaling = query.scaling();
        let Some(turns) = query.turns.to_u64() else {
            return Err(Malformed::OffSchema("`turns` is not a number of turns".into()));
        };
        let general = query.general();
        let has_a_rule = query.alpha.is_some() || query.beta.is_some() || query.first.is_some();
        if has_a_rule && general.is_none() {
            let why = "a general game has all of `alpha`, `beta` and `first`";
            return Err(Malformed::OffSchema(why.into()));
        }
        if general.is_some() {
            Rules::refuse_phi(query.moves.iter().filter_map(Move::size))?;
        }
        for size in query.moves.iter().chain(&claim.played).filter_map(Move::size) {
            require_fixed_by_the_game(size)?;
        }
        scaling.refuse_phi(&query.lambda)?;
        for size in claim.played.iter().filter_map(Move::size) {
            scaling.refuse_phi(size)?;
        }

        self.require_moves_of_the_query(turns)?;
        let next = self.next_turn(turns)?;

        // By rule 1 there is a bracket for each move.
        let mut moves = Vec::new();
        for (played, bracket) in claim.played.iter().zip(&claim.moves) {
            moves.push((query.scaled(played), scaling.scale_bracket(bracket)));
        }
        let play = Atom::Play(Arc::new(Play { caps: query.caps(), moves, next }));
        let obligations = vec![Obligation::concluding(Some("game".into()), vec![play])];
        match general {
            Some(game) => game.groups(obligations),
            None => scaling.justify(vec![Group { setting: query.setting(), obligations }]),
        }
    }

    /// Rules 1 and 2: the moves are those that the query asks for.
    fn require_moves_of_the_query(&self, turns: u64) -> Result<(), Malformed> {
        let made = self.claim.played.len();
        let brackets = self.claim.moves.len();
        if brackets != made || made as u64 > turns {
            let why =
                format!("{made} moves are played, with {brackets} brackets and {turns} turns");
            return Err(Malformed::Inconsistent(why));
        }
        for (turn, played) in (1..).zip(&self.claim.played) {
            if !self.query.allows(turn, played) {
                let why = format!("move {turn} is not the one that the query asks for");
                return Err(Malformed::Inconsistent(why));
            }
        }
        Ok(())
    }

    /// Rules 3 to 5: play stops where it should. Gives what the outcome says of the next turn.
    fn next_turn(&self, turns: u64) -> Result<Next, Malformed> {
        let inconsistent = |why| Err(Malformed::Inconsistent(why));
        let outcome = self.claim.outcome;
        let made = self.claim.played.len();
        let next = made + 1;
        let is_out_of_turns = made as u64 == turns;

        // Rule 3, for `ends_at`.
        if self.claim.ends_at != outcome.ends_at(made) {
            return inconsistent(format!(
                "`ends_at` does not fit the outcome {outcome} after {made} moves"
            ));
        }
        // Rule 4. Otherwise a game could be cut short just before an illegal move of its opening.
        if outcome != Finish::Undecided && !is_out_of_turns && made < self.query.moves.len() {
            return inconsistent(format!("move {next} of the query is not played"));
        }
        match outcome {
            // Rule 3, for the winner.
            Finish::Alice | Finish::Bazza => {
                if outcome != Finish::stuck(self.query.mover(next)) {
                    return inconsistent(format!("{outcome} cannot win on turn {next}"));
                }
                Ok(Next::Stuck)
            }
            // Rule 5.
            Finish::Unfinished => {
                let may_stop = matches!(self.query.player(next), None | Some(Player::Human));
                if !is_out_of_turns && !may_stop {
                    return inconsistent(format!(
                        "the game stops after {made} of its {turns} turns"
                    ));
                }
                Ok(Next::CanMove)
            }
            Finish::Undecided => Ok(Next::Unstated),
        }
    }
}

/// Requires that a move depends only on what the game setting binds, so that it is one number.
fn require_fixed_by_the_game(size: &Expr) -> Result<(), Malformed> {
    for name in size.unknowns() {
        if !matches!(name, Name::P | Name::Q | Name::Lambda) {
            return Err(Malformed::OffSchema(format!("a move may not depend on {name}")));
        }
    }
    Ok(())
}
