//! One game, followed at several precisions.
//!
//! A question goes to the cheapest precision first. A dearer one replays the moves only when it is
//! asked.

use super::theory::{Board, Role, Roles, Theory};
use crate::checker::game::{Halt, Position, Referee, exponent};
use crate::checker::language::play::{Caps, Move};
use crate::checker::language::{Expr, Signs};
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

impl Level<'_> {
    /// Whether the mover's largest move leaves the opponent none, by the rules alone.
    fn wins_at_once(&self, caps: Caps) -> Option<bool> {
        let Self { referee, position, .. } = self;
        let mpfr = referee.mpfr();
        let turn = position.turn();
        // Intervals first: to make the move is to write out all that the mover has spent.
        let across = exponent(caps.mover(turn + 1)) / exponent(caps.mover(turn));
        let budget = mpfr.max(&referee.budget(position, turn), &mpfr.integer(0));
        if let Ok(cost) = mpfr.pow(&budget, &referee.amount(&across).ok()?.value) {
            match mpfr.sub(&referee.budget(position, turn + 1), &cost).signs() {
                Signs::NEGATIVE => return Some(true),
                signs if signs.within(Signs::NONNEGATIVE) => return Some(false),
                _ => {}
            }
        }
        let mut after = position.clone();
        referee.play(&mut after, &Move::Largest).ok()?;
        match referee.can_move(&after) {
            Ok(()) => Some(false),
            Err(Halt::Stuck) => Some(true),
            Err(_) => None,
        }
    }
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

    /// Whether this move is shown to be legal.
    pub fn is_legal(&mut self, scaled: &Move) -> bool {
        let is_legal = self.while_judging(|level| {
            match level.referee.play(&mut level.position.clone(), scaled) {
                Err(Halt::Unsure) => None,
                made => Some(made.is_ok()),
            }
        });
        is_legal == Some(true)
    }

    /// Whether two moves are shown to be legal, and of one size.
    pub fn are_equal(&mut self, scaled: [Move; 2]) -> bool {
        let are_equal = self.while_judging(|Level { referee, position, .. }| {
            let sizes = scaled.each_ref().map(|x| referee.play(&mut position.clone(), x));
            match sizes {
                [Ok(a), Ok(b)] => {
                    Some(referee.at_most(&a, &b).ok()? && referee.at_most(&b, &a).ok()?)
                }
                [Err(Halt::Unsure), _] | [_, Err(Halt::Unsure)] => None,
                _ => Some(false),
            }
        });
        are_equal == Some(true)
    }

    /// A number as a fraction, if it is found to be one.
    pub fn simplified(&self, number: Expr) -> Expr {
        let fraction = self.facts.at(self.facts.work.effort.first_bits()).exact(&number);
        fraction.map_or(number, |fraction| Expr::from(&fraction))
    }

    /// Whether the largest move wins at once. The mover has a legal move.
    pub fn wins_at_once(&mut self) -> Option<bool> {
        match self.caps {
            Caps::Original => self.judge(|board, mover| board.wins_at_once(mover)),
            general => self.while_judging(|level| level.wins_at_once(general)),
        }
    }

    /// The first answer from the theory of positions.
    pub fn judge<T>(&mut self, question: impl Fn(&Board, Role) -> Option<T>) -> Option<T> {
        let roles = self.roles?;
        self.while_judging(|level| {
            let (turn, position) = (level.position.turn(), &level.position);
            let mover = roles.on_turn(turn);
            let turns = if mover == Role::Striker { [turn, turn + 1] } else { [turn + 1, turn] };
            let exact = |index: usize| position.exact_budget(turns[index]);
            let budgets = turns.map(|turn| level.referee.budget(position, turn));
            question(&level.theory.as_ref()?.board(budgets, &exact), mover)
        })
    }

    /// The first answer about the position, within the work that is set aside for judging.
    fn while_judging<T>(&mut self, question: impl Fn(&Level) -> Option<T>) -> Option<T> {
        let work = self.facts.work;
        (0..self.levels.len()).find_map(|index| {
            let before = work.left();
            let answer = self.follow(index, self.judging_left).and_then(|level| question(level));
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
