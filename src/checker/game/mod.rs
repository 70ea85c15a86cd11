//! What follows from playing the game, in intervals.
//!
//! Alice has the odd turns and Bazza the even ones. On turn n the mover names a number x ≥ 0, and
//! must keep Σxᵢᵖ ≤ λn if she is Alice, and Σxᵢ^q ≤ n if he is Bazza. What that leaves for the move
//! is the mover's *budget*. A player whose budget is negative loses.
//!
//! The largest move leaves its maker 0. So if both always make it, a budget is two turns' income
//! less what the opponent's last move costs. That is the *recurrence* of greedy play.
//!
//! Read the files in this order. For the step [`iterate`], which bounds greedy play:
//!
//! 1. `recurrence` plays turn by turn.
//! 2. `cuts` skips the slow part of a long game.
//! 3. `iterate` holds what they find against the goal.
//!
//! For the step [`replay`], which follows any given moves, in a general game too:
//!
//! 4. `position` keeps the two budgets.
//! 5. `referee` judges each move.
//! 6. `replay` holds the moves against the goal.
//!
//! [`general`] has the steps on games with other caps, or with Bazza first.

mod cuts;
pub mod general;
mod iterate;
mod position;
mod recurrence;
mod referee;
mod replay;

pub use cuts::Crossing;
pub use iterate::iterate;
pub use position::{Position, exponent, gain};
pub use recurrence::{Maps, Recurrence, Turns};
pub use referee::{Amount, Halt, Referee};
pub use replay::{parameters_of, replay};
