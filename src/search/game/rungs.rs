//! One game, followed at several precisions.
//!
//! A question goes to the cheapest precision first. A dearer one replays the moves only when it is asked.

use super::theory::{Board, Role, Roles, Theory};
use crate::exact::play::Move;
use crate::kernel::replay::{Position, Referee};
use crate::kernel::{Facts, Work};
use crate::limits;

/// The work that judging may spend above the first precision. The rest is kept for the moves themselves.
const JUDGING: u64 = 10_000_000;

/// The game at one precision.
pub(super) struct Rung<'a> {
    pub referee: Referee<'a>,
    pub position: Position,
    theory: Option<Theory<'a>>,
}

enum State<'a> {
    Unused,
    Following(Box<Rung<'a>>),
    /// One of the moves was too close to call.
    Lost,
}

pub(super) struct Rungs<'a> {
    facts: &'a Facts<'a>,
    pub roles: Option<Roles>,
    rungs: Vec<(u32, State<'a>)>,
    /// The moves so far, in the game with μ = 1.
    moves: Vec<Move>,
    judging_left: u64,
}

impl<'a> Rungs<'a> {
    pub fn new(facts: &'a Facts<'a>, ladder: impl IntoIterator<Item = u32>) -> Self {
        let rungs = ladder.into_iter().map(|bits| (bits, State::Unused)).collect();
        Self { facts, roles: Roles::of(facts), rungs, moves: Vec::new(), judging_left: JUDGING }
    }

    pub fn top_bits(&self) -> u32 {
        self.rungs.last().map_or(0, |rung| rung.0)
    }

    pub fn push(&mut self, scaled: Move) {
        self.moves.push(scaled);
    }

    /// Goes back to the position after this many moves.
    pub fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.rungs.iter_mut().for_each(|rung| rung.1 = State::Unused);
    }

    /// The first answer. A question that makes a move must be followed by `push` or `truncate`.
    pub fn ask<T>(&mut self, mut question: impl FnMut(&mut Rung<'a>) -> Option<T>) -> Option<T> {
        // The kernel has to replay the game too, within its own limit.
        (0..self.rungs.len()).find_map(|index| question(self.follow(index, limits::WORK / 2)?))
    }

    /// The first answer about the position, within the work that is set aside for judging.
    pub fn judge<T>(&mut self, question: impl Fn(&Board, Role) -> Option<T>) -> Option<T> {
        let (roles, work) = (self.roles?, self.facts.work);
        (0..self.rungs.len()).find_map(|index| {
            let before = work.left();
            let answer = self.follow(index, self.judging_left).and_then(|rung| {
                let (turn, position) = (rung.position.turn(), &rung.position);
                let mover = roles.on_turn(turn);
                let turns = if mover == Role::Striker { [turn, turn + 1] } else { [turn + 1, turn] };
                let exact = |index: usize| position.exact_budget(turns[index]);
                let budgets = turns.map(|turn| rung.referee.budget(position, turn));
                question(&rung.theory.as_ref()?.board(budgets, &exact), mover)
            });
            if index > 0 {
                self.judging_left = self.judging_left.saturating_sub(before - work.left());
            }
            answer
        })
    }

    /// One rung, brought up to date, unless that would cost more than `allowed`.
    fn follow(&mut self, index: usize, allowed: u64) -> Option<&mut Rung<'a>> {
        let (bits, state) = &mut self.rungs[index];
        let done = if let State::Following(rung) = state { rung.position.turn() as usize - 1 } else { 0 };
        let behind = self.moves.get(done..)?;
        if index > 0 && (behind.len() as u64 + 1).saturating_mul(2 * Work::price(*bits)) > allowed {
            return None;
        }
        if let State::Unused = state {
            *state = Referee::new(self.facts, *bits).map_or(State::Lost, |referee| {
                let theory = self.roles.and_then(|roles| Theory::new(self.facts, roles, *bits));
                State::Following(Box::new(Rung { position: referee.opening(), referee, theory }))
            });
        }
        if let State::Following(rung) = state
            && !behind.iter().all(|played| rung.referee.play(&mut rung.position, played).is_ok())
        {
            *state = State::Lost;
        }
        if let State::Following(rung) = state { Some(rung) } else { None }
    }
}
