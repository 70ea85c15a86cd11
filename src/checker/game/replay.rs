//! The step `replay`, by `docs/format.md#replay`: a given game goes as the goal says.

use super::general::game_numbers;
use super::referee::{Halt, Referee};
use crate::checker::language::play::{Caps, Next, Play};
use crate::checker::language::{Atom, Expr, Name};
use crate::checker::logic::{Facts, Failure, Shown};

/// What one level of precision makes of a game.
enum Judgement {
    Right,
    /// With what is false in it.
    Wrong(String),
}

/// Plays the game from the start at each level of precision, until one can judge all of it.
pub fn replay(facts: &Facts, goal: &[Atom]) -> Shown {
    let [atom @ Atom::Play(play)] = goal else {
        return Err(Failure::bad_step("replay", "needs a game for its goal"));
    };
    let game = parameters_of(play.caps);
    let numbers = play.moves.iter().flat_map(|(played, bounds)| bounds.iter().chain(played.size()));
    let levels: Vec<_> = facts.levels(numbers.chain([&game])).collect();

    for &bits in &levels {
        let Some(referee) = Referee::new(facts, play.caps, bits) else {
            continue;
        };
        match judge(&referee, play) {
            Ok(Judgement::Right) => return Ok(()),
            Ok(Judgement::Wrong(fault)) => {
                return Err(Failure::bad_step("replay", format!("finds that {fault}")));
            }
            Err(_) => {}
        }
    }
    Err(Failure::Open(facts.attempt(atom), levels.last().copied().unwrap_or_default()))
}

/// An expression whose value does not matter, only that it leads to the numerals of the game.
pub fn parameters_of(caps: Caps) -> Expr {
    match caps {
        Caps::Original => Expr::from(Name::Lambda) * Name::R,
        Caps::General { .. } => game_numbers(),
    }
}

/// An error means that this precision cannot tell, or that an end of a bracket is undefined.
fn judge(referee: &Referee, play: &Play) -> Result<Judgement, Halt> {
    let wrong = |fault| Ok(Judgement::Wrong(fault));
    let mut position = referee.opening();
    for (played, [lo, hi]) in &play.moves {
        // Steps 1 to 3: the move is legal.
        let turn = position.turn();
        let size = match referee.play(&mut position, played) {
            Ok(size) => size,
            Err(Halt::Stuck) => return wrong(format!("turn {turn} has no legal move")),
            Err(Halt::Illegal) => return wrong(format!("move {turn} is illegal")),
            Err(Halt::Unsure) => return Err(Halt::Unsure),
        };
        // Step 4: it lies in its bracket.
        let is_inside = referee.at_most(&referee.amount(lo)?, &size)?
            && referee.at_most(&size, &referee.amount(hi)?)?;
        if !is_inside {
            return wrong(format!("move {turn} lies outside its bracket"));
        }
    }

    // The turn after the moves is as the goal says.
    let turn = position.turn();
    match (play.next, referee.can_move(&position)) {
        (Next::Unstated, _) => Ok(Judgement::Right),
        (Next::CanMove, Ok(())) | (Next::Stuck, Err(Halt::Stuck)) => Ok(Judgement::Right),
        (Next::CanMove, Err(Halt::Stuck)) => wrong(format!("turn {turn} has no legal move")),
        (Next::Stuck, Ok(())) => wrong(format!("turn {turn} has a legal move")),
        (_, Err(halt)) => Err(halt),
    }
}
