//! One game, followed at several precisions.
//!
//! A question goes to the cheapest precision first. A dearer one replays the moves only when it is
//! asked.

use super::theory::{Board, Role, Roles, Theory};
use crate::checker::game::{Position, Referee};
use crate::checker::language::play::{Caps, Move};
use crate::checker::{Facts, Work};
use crate::limits;

/// The work that judging may spend above the first precision. The rest is kept for the moves
/// themselves.
const JUDGING: u64 = 10_000_000;

/// The game at one precision.
pub(super) struct Level<'a> {
    pub referee: Referee<'a>,
    pub position: Position,
    theory: Option<Theory<'a>>,
}

enum State<'a> {
    Unused,
    Following(Box<Level<'a>>),
    /// One of the moves was too close to call.
    Lost,
}

pub(super) struct Levels<'a> {
    facts: &'a Facts<'a>,
    caps: Caps,
    /// `None` in a general game, to which the theory of positions does not apply.
    pub roles: Option<Roles>,
    levels: Vec<(u32, State<'a>)>,
    /// The moves so far, in the game with μ = 1.
    moves: Vec<Move>,
    judging_left: u64,
}

impl<'a> Levels<'a> {
    pub fn new(facts: &'a Facts<'a>, caps: Caps, levels: impl IntoIterator<Item = u32>) -> Self {
        let levels = levels.into_iter().map(|bits| (bits, State::Unused)).collect();
        let roles = if caps == Caps::Original { Roles::of(facts) } else { None };
        Self { facts, caps, roles, levels, moves: Vec::new(), judging_left: JUDGING }
    }

    pub fn top_bits(&self) -> u32 {
        self.levels.last().map_or(0, |level| level.0)
    }

    pub fn push(&mut self, scaled: Move) {
        self.moves.push(scaled);
    }

    /// Goes back to the position after this many moves.
    pub fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.levels.iter_mut().for_each(|level| level.1 = State::Unused);
    }

    /// The first answer. A question that makes a move must be followed by `push` or `truncate`.
    pub fn ask<T>(&mut self, mut question: impl FnMut(&mut Level<'a>) -> Option<T>) -> Option<T> {
        // The checker has to replay the game too, within its own limit.
        (0..self.levels.len()).find_map(|index| question(self.follow(index, limits::WORK / 2)?))
    }

    /// The first answer about the position, within the work that is set aside for judging.
    pub fn judge<T>(&mut self, question: impl Fn(&Board, Role) -> Option<T>) -> Option<T> {
        let (roles, work) = (self.roles?, self.facts.work);
        (0..self.levels.len()).find_map(|index| {
            let before = work.left();
            let answer = self.follow(index, self.judging_left).and_then(|level| {
                let (turn, position) = (level.position.turn(), &level.position);
                let mover = roles.on_turn(turn);
                let turns =
                    if mover == Role::Striker { [turn, turn + 1] } else { [turn + 1, turn] };
                let exact = |index: usize| position.exact_budget(turns[index]);
                let budgets = turns.map(|turn| level.referee.budget(position, turn));
                question(&level.theory.as_ref()?.board(budgets, &exact), mover)
            });
            if index > 0 {
                self.judging_left = self.judging_left.saturating_sub(before - work.left());
            }
            answer
        })
    }

    /// One level, brought up to date, unless that would cost more than `allowed`.
    fn follow(&mut self, index: usize, allowed: u64) -> Option<&mut Level<'a>> {
        let (bits, state) = &mut self.levels[index];
        let done = if let State::Following(level) = state {
            level.position.turn() as usize - 1
        } else {
            0
        };
        let behind = self.moves.get(done..)?;
        if index > 0 && (behind.len() as u64 + 1).saturating_mul(2 * Work::price(*bits)) > allowed {
            return None;
        }
        if let State::Unused = state {
            *state = Referee::new(self.facts, self.caps, *bits).map_or(State::Lost, |referee| {
                let theory = self.roles.and_then(|roles| Theory::new(self.facts, roles, *bits));
                State::Following(Box::new(Level { position: referee.opening(), referee, theory }))
            });
        }
        if let State::Following(level) = state
            && !behind.iter().all(|played| level.referee.play(&mut level.position, played).is_ok())
        {
            *state = State::Lost;
        }
        if let State::Following(level) = state { Some(level) } else { None }
    }
}
