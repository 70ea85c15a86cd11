//! A game in progress: the moves so far, and who wins each position that they led to.

use rug::Float;
use rug::float::Round;
use serde_json::json;

use super::choice::{bracket, pass, written};
use super::judge::Reserve;
use super::levels::Levels;
use super::strategies::Strategies;
use super::theory::Role;
use crate::checker::Facts;
use crate::checker::format::game::{Finish, GameClaim, GameQuery, Played, Player};
use crate::checker::format::{Bracket, Entries, Outcome, Parameters};
use crate::checker::game::{Halt, parameters_of};
use crate::checker::language::play::{Caps, Move};
use crate::checker::language::{Decimal, Expr, Side};
use crate::digits;

/// One move that was made.
#[derive(Clone, Debug)]
pub struct Turn {
    pub played: Move,
    pub size: Bracket,
    /// Who wins with best play after it.
    pub winner: Outcome,
    /// Its size in the game with μ = 1, unless that is too long to write.
    pub(super) exact: Option<Expr>,
    /// Whether the mover has kept to the strategy of a general game, up to and with this move.
    pub(super) follows: bool,
}

/// How a move was found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveOrigin {
    /// The tables of `docs/positions.md`, whose moves keep the result.
    Tables,
    Elsewhere,
}

pub struct Course<'a> {
    pub query: &'a GameQuery,
    game: Parameters,
    digits: u32,
    pub(super) levels: Levels<'a>,
    pub(super) strategies: Strategies,
    /// Who wins with best play from the start.
    favourite: Outcome,
    pub(super) turns: Vec<Turn>,
    /// The first turn on which a player could not tell which move its name calls for.
    pub(super) guessed: Option<usize>,
}

impl<'a> Course<'a> {
    pub(super) fn new(
        query: &'a GameQuery,
        facts: &'a Facts<'a>,
        strategies: Strategies,
        digits: u32,
    ) -> Self {
        let given = query.moves.iter().filter_map(Move::size).cloned();
        let numbers: Vec<_> = given.chain([parameters_of(query.caps())]).collect();
        let mut levels = digits::levels(facts, &numbers, digits);
        levels.insert(0, facts.work.effort.first_bits());
        levels.dedup();
        let (game, levels) = (query.game(), Levels::new(facts, query.caps(), levels));
        let mut course = Self {
            query,
            game,
            digits,
            levels,
            strategies,
            favourite: Outcome::Undecided,
            turns: Vec::new(),
            guessed: None,
        };
        course.favourite = course.judged();
        course
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The number of the turn that is next.
    pub fn turn(&self) -> usize {
        self.turns.len() + 1
    }

    /// Who wins from here with best play.
    pub fn winner(&self) -> Outcome {
        self.turns.last().map_or(self.favourite, |turn| turn.winner)
    }

    pub fn is_general(&self) -> bool {
        self.query.caps() != Caps::Original
    }

    /// The win of the player who has this turn.
    pub(super) fn win_on(&self, turn: usize) -> Outcome {
        match self.query.mover(turn) {
            Side::Alice => Outcome::Alice,
            Side::Bazza => Outcome::Bazza,
        }
    }

    /// Whether the move on this turn made the result worse for the mover.
    fn is_mistake(&self, turn: usize, before: Outcome, after: Outcome) -> bool {
        let is_judged = ![before, after].contains(&Outcome::Undecided);
        before != after && is_judged && before != self.win_on(turn + 1)
    }

    pub(super) fn top_bits(&self) -> u32 {
        self.levels.top_bits()
    }

    /// `Ok` if the mover has a legal move.
    pub(super) fn can_move(&mut self) -> Result<(), Halt> {
        let sure = |found: &Result<(), Halt>| *found != Err(Halt::Unsure);
        self.levels
            .ask(|level| Some(level.referee.can_move(&level.position)).filter(sure))
            .unwrap_or(Err(Halt::Unsure))
    }

    /// A bracket of the largest legal move.
    pub fn largest(&mut self) -> Option<Bracket> {
        self.levels.ask(|level| {
            let size = level.referee.play(&mut level.position.clone(), &Move::Largest).ok()?;
            bracket(&level.referee, &self.game, &size, self.digits)
        })
    }

    /// About what Alice and Bazza have for their next turns, in the user's scale.
    pub fn budgets(&mut self, digits: u32) -> Option<[Decimal; 2]> {
        let next = |side| (self.turn() + usize::from(self.query.mover(self.turn()) != side)) as u64;
        let [alices, bazzas] = [Side::Alice, Side::Bazza].map(next);
        let scaling = self.game.scaling();
        self.levels.ask(|level| {
            let rounded = |turn, scale: Expr| {
                let scale = level.referee.amount(&scale).ok()?.value;
                let budget =
                    level.referee.mpfr().mul(&level.referee.budget(&level.position, turn), &scale);
                let size =
                    if budget.signs().certain().is_some() { budget.lo() } else { &Float::new(2) };
                digits::rounded(size, digits, Round::Nearest)
            };
            Some([rounded(alices, scaling.lambda_factor())?, rounded(bazzas, scaling.mu_factor())?])
        })
    }

    fn reserve(&self) -> Reserve {
        let spreaders = |turn: &usize| {
            self.levels.roles.map(|roles| roles.on_turn(*turn as u64)) == Some(Role::Spreader)
        };
        match (1..self.turn()).rev().take(2).find(spreaders) {
            Some(turn) if self.turns[turn - 1].played != Move::Largest => Reserve::Unknown,
            _ => Reserve::Empty,
        }
    }

    fn judged(&mut self) -> Outcome {
        let reserve = self.reserve();
        match self.can_move() {
            Ok(()) if self.is_general() => self.general_winner(),
            Ok(()) => self
                .levels
                .judge(|board, mover| board.winner(mover, reserve))
                .unwrap_or(Outcome::Undecided),
            Err(Halt::Stuck) => self.win_on(self.turn() + 1),
            Err(_) => Outcome::Undecided,
        }
    }

    /// The move of the player `patient`, if it can tell.
    pub(super) fn patient(&mut self) -> Option<Move> {
        Some(if self.levels.wins_at_once()? { Move::Largest } else { pass() })
    }

    /// A best move, if the position can be settled.
    pub fn best(&mut self) -> Option<Move> {
        if self.is_general() {
            return self.general_best();
        }
        let reserve = self.reserve();
        self.levels.judge(|board, mover| written(board, &self.game, board.advice(mover, reserve)?))
    }

    /// Makes a move in the user's scale. After an error the game is as it was.
    pub fn play(&mut self, played: Move) -> Result<(), Halt> {
        self.make(played, MoveOrigin::Elsewhere)
    }

    /// Lets a player other than `human` move. One that cannot settle the position passes.
    pub(super) fn play_as(&mut self, player: Player) -> Result<(), Halt> {
        let chosen = match player {
            Player::Optimal if self.is_general() => self.general_optimal(),
            Player::Optimal => self.best(),
            Player::Patient => self.patient(),
            Player::Greedy => Some(Move::Largest),
            Player::Zero | Player::Human => Some(pass()),
        };
        let source = if player == Player::Optimal && chosen.is_some() && !self.is_general() {
            MoveOrigin::Tables
        } else {
            MoveOrigin::Elsewhere
        };
        self.guessed = self.guessed.or(chosen.is_none().then_some(self.turn()));
        self.make(chosen.unwrap_or_else(pass), source)
    }

    fn make(&mut self, played: Move, source: MoveOrigin) -> Result<(), Halt> {
        let (turn, before, scaled) = (self.turn(), self.winner(), self.query.scaled(&played));
        let kept = before != Outcome::Undecided
            && (source == MoveOrigin::Tables
                || before == self.win_on(turn + 1)
                || self.holds_draw(&played));
        let follows = self.follows(&played);
        let made =
            self.levels.ask(|level| match level.referee.play(&mut level.position, &scaled) {
                Ok(size) => {
                    Some(Ok((bracket(&level.referee, &self.game, &size, self.digits)?, size.exact)))
                }
                Err(Halt::Unsure) => None,
                Err(halt) => Some(Err(halt)),
            });
        let (size, exact) =
            made.unwrap_or(Err(Halt::Unsure)).inspect_err(|_| self.levels.truncate(turn - 1))?;
        self.levels.push(scaled);
        self.turns.push(Turn { played, size, winner: before, exact, follows });
        if !kept {
            self.turns[turn - 1].winner = self.judged();
        }
        Ok(())
    }

    /// In a drawn position with b ≤ 1, any move of the striker and the greedy move of the spreader
    /// keep the draw.
    fn holds_draw(&mut self, played: &Move) -> bool {
        let reserve = self.reserve();
        self.winner() == Outcome::Draw
            && self.levels.judge(|board, mover| {
                if mover == Role::Striker || *played == Move::Largest {
                    board.b_is_small(reserve)
                } else {
                    Some(false)
                }
            }) == Some(true)
    }

    /// Takes back every move from this turn on.
    pub fn back_to(&mut self, turn: usize) {
        self.turns.truncate(turn - 1);
        self.levels.truncate(turn - 1);
        self.guessed = self.guessed.filter(|guessed| *guessed < turn);
    }

    /// Who wins with best play at the start, and after each move.
    pub(super) fn winners(&self) -> Vec<Outcome> {
        [self.favourite].into_iter().chain(self.turns.iter().map(|turn| turn.winner)).collect()
    }

    /// The claim that the game is over with this outcome, and its analysis.
    pub(super) fn finish(mut self, outcome: Finish) -> Played {
        let winners = self.winners();
        let (played, moves) =
            self.turns.iter().map(|turn| (turn.played.clone(), turn.size.clone())).unzip();
        let claim =
            GameClaim { outcome, ends_at: outcome.ends_at(self.turns.len()), played, moves };
        let mistake = (1..winners.len())
            .find(|&turn| self.is_mistake(turn, winners[turn - 1], winners[turn]));
        let instead = mistake.and_then(|turn| {
            self.back_to(turn);
            self.best()
        });
        let analysis = [
            ("first_mistake", json!(mistake.map(|turn| turn.to_string()))),
            ("instead", json!(instead)),
            ("winners", json!(winners)),
        ];
        let analysis = Some(Entries(analysis.map(|(key, value)| (key.into(), value)).into()));
        Played { query: self.query.clone(), claim, analysis }
    }
}
