//! A human's turn: what there is to see of the game, and what can be done to it.

use super::moves;
use crate::checker::Effort;
use crate::checker::format::game::Player;
use crate::checker::format::{Bracket, Outcome};
use crate::checker::game::Halt;
use crate::checker::language::Decimal;
use crate::checker::language::play::Move;
use crate::report::document::Text;
use crate::report::game::mover;
use crate::search::game::Course;

/// It is good for one turn: until a move is made or taken back.
pub struct Seat<'turn, 'game> {
    course: &'turn mut Course<'game>,
    largest: Option<Bracket>,
    effort: Effort,
}

/// Why a typed move was not made.
pub enum Rebuff {
    /// The message points at the place.
    Unreadable(String),
    /// Whether it is legal stays open.
    Unsure,
    /// What is wrong with it, and what would be legal.
    Illegal(Text),
}

impl<'turn, 'game> Seat<'turn, 'game> {
    pub(super) fn new(course: &'turn mut Course<'game>, effort: Effort) -> Self {
        Self { largest: course.largest(), course, effort }
    }

    /// The number of this turn.
    pub fn turn(&self) -> usize {
        self.course.turn()
    }

    pub fn is_general(&self) -> bool {
        self.course.is_general()
    }

    /// The name of the player who has some turn.
    pub fn mover(&self, turn: usize) -> &'static str {
        mover(self.course.query, turn)
    }

    /// The moves so far, each with its bracket.
    pub fn moves(&self) -> impl Iterator<Item = (&Move, &Bracket)> {
        self.course.turns().iter().map(|made| (&made.played, &made.size))
    }

    /// A bracket of the largest legal move.
    pub fn largest(&self) -> Option<&Bracket> {
        self.largest.as_ref()
    }

    /// About what Alice and Bazza have for their next turns.
    pub fn budgets(&mut self, digits: u32) -> Option<[Decimal; 2]> {
        self.course.budgets(digits)
    }

    /// Who wins from here with best play. No checker vouches for it.
    pub fn winner(&self) -> Outcome {
        self.course.winner()
    }

    /// A best move, if the position can be settled. No checker vouches for it.
    pub fn best(&mut self) -> Option<Move> {
        self.course.best()
    }

    /// Makes a move. After an error the game is as it was.
    pub fn play(&mut self, typed: &str) -> Result<(), Rebuff> {
        let played = moves::read_one(typed).map_err(|error| Rebuff::Unreadable(error.pointed()))?;
        let turn = self.turn();
        match self.course.play(played.clone()) {
            Ok(()) => Ok(()),
            Err(Halt::Unsure) => Err(Rebuff::Unsure),
            Err(_) => {
                let query = self.course.query;
                let why = moves::illegal(query, turn, &played, self.largest(), self.effort);
                Err(Rebuff::Illegal(why))
            }
        }
    }

    /// Goes back to the last turn that a human played, if there is one, and gives its number.
    pub fn undo(&mut self) -> Option<usize> {
        let query = self.course.query;
        let mut after_opening = query.moves.len() + 1..self.turn();
        let turn = after_opening.rfind(|turn| query.player(*turn) == Some(Player::Human))?;
        self.course.back_to(turn);
        Some(turn)
    }
}
