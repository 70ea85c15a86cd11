//! Plays a game, judges its positions, and finds its `game` certificate.

mod choice;
mod course;
mod general;
pub(crate) mod judge;
mod levels;
mod strategies;
pub(crate) mod theory;

use std::ops::ControlFlow;

pub use course::Course;

use self::strategies::Strategies;
use super::{Options, check_mu};
use crate::certified::Certified;
use crate::checker::format::game::{Finish, GameQuery, Player};
use crate::checker::format::{Bracket, Certificate, Content, Entries, Outcome, Proof};
use crate::checker::game::Halt;
use crate::checker::language::Side;
use crate::checker::{self, Facts, Failure, Rejection, Work};

/// A checked game, and what it leaves undecided.
#[derive(Debug)]
pub struct Record {
    pub certified: Certified,
    pub doubts: Vec<Doubt>,
    /// The highest precision that was open to the search.
    pub bits: u32,
}

/// Something that was not settled, with the first turn that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Whether there is a legal move.
    Budget(usize),
    /// Whether the move is legal, or its digits.
    Move(usize),
    /// Which move the player's name calls for.
    Choice(usize),
    /// Who wins with best play.
    Winner(usize),
    /// The same in a general game, where no precision would help.
    Unjudged(usize),
    /// Whether the move of `optimal` in a general game is best.
    Unproved(usize),
    /// Whether `optimal` in a general game wins as soon, and loses as late, as can be.
    LastTurn,
}

/// Why there is no game.
#[derive(Debug)]
pub enum Refusal {
    /// The opening has a move for a turn on which the game is over.
    Over(usize),
    /// The opening's move for this turn is illegal. The bracket is that of the largest legal one.
    Illegal(usize, Option<Bracket>),
    /// A side is `optimal` in a general game, and no strategy is known for it.
    NoStrategy,
    Uncertified(Rejection),
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Uncertified(failure.into())
    }
}

/// Plays the game of `query`. On each turn of a `human`, `ask` moves, takes moves back, or stops
/// the game.
pub fn game(
    query: &GameQuery,
    options: &Options,
    mut ask: impl FnMut(&mut Course) -> ControlFlow<()>,
) -> Result<Record, Refusal> {
    let work = Work::new(options.effort());
    check_mu(&query.mu, &work)?;
    let facts = Facts::of_setting(&query.setting(), &work)?;
    let strategies = Strategies::find(query, options)?;
    if query.rules().is_some() {
        for (side, player) in [(Side::Alice, query.alice), (Side::Bazza, query.bazza)] {
            if player == Some(Player::Optimal) && strategies.of(side).is_none() {
                return Err(Refusal::NoStrategy);
            }
        }
    }
    let mut course = Course::new(query, &facts, strategies, options.digits);
    let (outcome, doubt) = loop {
        let turn = course.turn();
        let in_time = query.turns >= (turn as u64).into();
        let given = query.moves.get(turn - 1).filter(|_| in_time);
        match course.can_move() {
            Ok(()) => {}
            Err(Halt::Stuck) if given.is_some() => return Err(Refusal::Over(turn)),
            Err(Halt::Stuck) => break (Finish::stuck(query.mover(turn)), None),
            Err(_) => break (Finish::Undecided, Some(Doubt::Budget(turn))),
        }
        let made = match (given, query.player(turn).filter(|_| in_time)) {
            (Some(given), _) => course.play(given.clone()),
            (None, Some(Player::Human)) if ask(&mut course).is_continue() => Ok(()),
            (None, None | Some(Player::Human)) => break (Finish::Unfinished, None),
            (None, Some(player)) => course.play_as(player),
        };
        match made {
            Ok(()) => {}
            Err(Halt::Illegal) if given.is_some() => {
                return Err(Refusal::Illegal(turn, course.largest()));
            }
            Err(_) => break (Finish::Undecided, Some(Doubt::Move(turn))),
        }
    };
    let unjudged = course.winners().iter().position(|winner| *winner == Outcome::Undecided);
    let unjudged = unjudged.map(|moves| moves + 1);
    let mut doubts = vec![doubt, course.guessed.map(Doubt::Choice)];
    if course.is_general() {
        doubts.push(unjudged.map(Doubt::Unjudged));
        doubts.push(course.first_unproved().map(Doubt::Unproved));
        let has_optimal = [query.alice, query.bazza].contains(&Some(Player::Optimal));
        doubts.push((has_optimal && course.strategies.has_loose_end).then_some(Doubt::LastTurn));
    } else {
        doubts.push(unjudged.map(Doubt::Winner));
    }
    let bits = course.top_bits();
    let evidence = Entries(vec![("game".into(), Proof::Replay)]);
    let certificate = Certificate::new(Content::Game(course.finish(outcome)), evidence);
    let verified = checker::check(certificate, options.effort()).map_err(Refusal::Uncertified)?;
    let certified = verified.into();
    Ok(Record { certified, doubts: doubts.into_iter().flatten().collect(), bits })
}

#[cfg(test)]
mod tests;
