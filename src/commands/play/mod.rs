//! `play`: a game move by move, and its first mistake.

mod moves;
mod seat;

use std::ops::ControlFlow;
use std::path::PathBuf;

pub use self::seat::{Rebuff, Seat};
use super::reading::{GameText, effort_of, misread, require_few_digits};
use super::reading::{require_within, unanswered};
use super::reply::{Dossier, Reply};
use super::saving::Offer;
use super::threads::unless_cancelled;
use super::values::{DecimalBracket, LastTurn};
use super::{Error, Monitor, Options, Status};
use crate::checker::Effort;
use crate::checker::format::game::{Finish, GameQuery, Player};
use crate::checker::format::{Content, Outcome, Parameters};
use crate::limits;
use crate::report::document::{Text, text};
use crate::report::game::mover;
use crate::search::game::{self, Doubt, Refusal};

const DEFAULT_TURNS: u64 = 1000;

/// `ineko play`: one game, from given first moves or between two players.
///
/// There is no prompt here, so the game stops, unfinished, at the first turn of a
/// [`Player::Human`].
///
/// ```
/// use ineko::{GameText, Monitor, Outcome, PlayCommand};
///
/// let game = PlayCommand::new(GameText::new("1", "2", "0.9")).run(&Monitor::default())?.result;
/// assert_eq!(game.outcome, Some(Outcome::Alice));
/// assert_eq!(game.ends_at.to_u64(), Some(6));
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayCommand {
    /// The game.
    pub game: GameText,
    /// Who moves for Alice. By default [`Player::Optimal`].
    pub alice: Option<Player>,
    /// Who moves for Bazza, likewise.
    pub bazza: Option<Player>,
    /// The first moves, with commas between them. `max` is the largest legal move. After them,
    /// play goes on only if a player is named.
    pub moves: Option<String>,
    /// The most moves that are made. By default 1000.
    pub turns: Option<u32>,
    /// Of these it uses `digits` and `max_bits`.
    pub options: Options,
}

/// What `play` finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayResult {
    /// Who has won, or that this is undecided. `None` if the game could go on.
    pub outcome: Option<Outcome>,
    /// The turn on which the loser has no move.
    pub ends_at: LastTurn,
    /// The moves, from turn 1.
    pub moves: Vec<PlayedMove>,
    /// The first turn whose move made the result of best play worse for its mover, as far as
    /// the positions are judged: in a general game many are not. No checker vouches for this field.
    pub first_mistake: Option<usize>,
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedMove {
    /// Its exact value, or `max`.
    pub exact: String,
    /// Holds it.
    pub bracket: DecimalBracket,
}

impl PlayCommand {
    /// Best play on both sides, with the default options.
    pub fn new(game: GameText) -> Self {
        let options = Options::default();
        Self { game, alice: None, bazza: None, moves: None, turns: None, options }
    }

    /// Plays it. An illegal move among the first ones is an error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<PlayResult>, Error> {
        let leave = |_: Seat| ControlFlow::Break(());
        unless_cancelled(monitor, || Ok(Reply::new(self.answer(&[], monitor, leave)?, result)))
    }

    /// On each turn of a human, `ask` moves, takes moves back, or stops the game.
    pub(crate) fn answer(
        &self,
        paths: &[PathBuf],
        monitor: &Monitor,
        mut ask: impl FnMut(Seat) -> ControlFlow<()>,
    ) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        let query = self.query(effort, monitor)?;
        let targets = Offer::new("play").targets(paths)?;
        monitor.go_on()?;

        let record = game::game(&query, &self.options, |course| ask(Seat::new(course, effort)))
            .map_err(|refusal| unplayed(refusal, &query, effort))?;
        let status = if record.doubts.is_empty() { Status::Decided } else { Status::Undecided };
        let mut dossier = Dossier::new(record.certified, status, targets);
        for doubt in record.doubts {
            dossier.notice(("Undecided", undecided(doubt, &query, record.bits)));
        }
        Ok(dossier)
    }

    fn query(&self, effort: Effort, monitor: &Monitor) -> Result<GameQuery, Error> {
        if let Some(turns) = self.turns {
            require_within("turns", turns, 0..=limits::GAME_TURNS)?;
        }
        let (Parameters { p, q, lambda, mu }, rules) =
            self.game.read_with_rules(effort, monitor)?;
        let moves = match &self.moves {
            Some(text) => moves::read_all(text).map_err(misread("--moves"))?,
            None => Vec::new(),
        };
        let affordable = limits::TOTAL_DIGITS / u64::from(self.options.digits);
        let turns = match self.turns {
            Some(turns) => u64::from(turns),
            None => DEFAULT_TURNS.min(affordable).max(moves.len() as u64),
        };
        require_few_digits("--turns times --digits", turns, &self.options)?;

        let goes_on = self.moves.is_none() || self.alice.is_some() || self.bazza.is_some();
        let unnamed = if goes_on { Some(Player::Optimal) } else { None };
        let alice = self.alice.or(unnamed);
        let bazza = self.bazza.or(unnamed);
        Ok(GameQuery {
            p,
            q,
            lambda,
            mu,
            alpha: rules.as_ref().map(|rules| rules.alpha.clone()),
            beta: rules.as_ref().map(|rules| rules.beta.clone()),
            first: rules.map(|rules| rules.first),
            moves,
            alice,
            bazza,
            turns: turns.into(),
        })
    }
}

fn unplayed(refusal: Refusal, query: &GameQuery, effort: Effort) -> Error {
    match refusal {
        Refusal::Over(turn) => Error::input(format!(
            "in --moves: move {turn} is illegal. \
             The game is over: {} has no legal move on turn {turn}.",
            mover(query, turn)
        )),
        Refusal::Illegal(turn, largest) => {
            let why = moves::illegal(query, turn, &query.moves[turn - 1], largest.as_ref(), effort);
            Error::input(format!("in --moves: move {turn} is illegal. {why}"))
        }
        Refusal::NoStrategy => Error::Undecided(
            "no optimal strategy is known for this game: `ineko certify` says why it is undecided. \
             Name two other players, such as --alice patient --bazza greedy, or give --moves alone."
                .into(),
        ),
        Refusal::Uncertified(rejection) => unanswered(effort)(rejection),
    }
}

fn undecided(doubt: Doubt, query: &GameQuery, bits: u32) -> Text {
    let what = match doubt {
        Doubt::Budget(turn) => {
            format!("whether {} has a legal move on turn {turn}", mover(query, turn))
        }
        Doubt::Move(turn) => {
            format!("whether move {turn} is legal, or cannot write it to the digits asked for")
        }
        Doubt::Choice(turn) => {
            format!("which move {} should make on turn {turn}, so 0 was played", mover(query, turn))
        }
        Doubt::Winner(turn) => format!("who wins with best play from turn {turn}"),
        Doubt::Unjudged(1) => {
            return text!(
                "ineko cannot judge the start of this general game. `ineko certify` says why."
            );
        }
        Doubt::Unjudged(turn) => {
            let last = (turn - 1).to_string();
            return text!(
                "ineko cannot judge the position of this general game after move {}.",
                last
            );
        }
        Doubt::LastTurn => {
            return text!(
                "`ineko certify` only brackets the last turn of this game, so `optimal` may win \
                 later, or lose sooner, than best play would."
            );
        }
        Doubt::Unproved(turn) => {
            return text!(
                "{}'s move on turn {} is not shown to be optimal, and later ones need not be: \
                 play has left the strategies that are proved.",
                mover(query, turn),
                turn.to_string()
            );
        }
    };
    text!(
        "Exact algebra, and intervals of up to {} bits within the limit on work, cannot tell {}. \
         A larger `--max-bits` may help.",
        bits,
        what
    )
}

fn result(dossier: &Dossier) -> PlayResult {
    let Content::Game(game) = dossier.content() else { unreachable!("a game was played") };
    let claim = &game.claim;
    let moves = claim.played.iter().zip(&claim.moves).map(|(played, size)| PlayedMove {
        exact: played.clone().into(),
        bracket: DecimalBracket::of(size),
    });
    let first_mistake = game.analysis.as_ref().and_then(|analysis| analysis.get("first_mistake"));
    PlayResult {
        outcome: match claim.outcome {
            Finish::Alice => Some(Outcome::Alice),
            Finish::Bazza => Some(Outcome::Bazza),
            Finish::Undecided => Some(Outcome::Undecided),
            Finish::Unfinished => None,
        },
        ends_at: LastTurn::of(&claim.ends_at),
        moves: moves.collect(),
        first_mistake: first_mistake.and_then(|turn| turn.as_str()?.parse().ok()),
    }
}
