//! What follows from playing a general game: `docs/general-format.md#steps`.
//!
//! Alice's cap on turn n is λn^α, Bazza's is n^β, and either may start. Each step here checks the
//! hypotheses of one theorem of `docs/budgets.md`, turn by turn, and keeps only a few numbers.
//!
//! 1. `run` has the arithmetic, the caps, and the loop over precisions.
//! 2. `spread` finds what the spreader's moves cost the striker.
//! 3. `lemmas` has the steps `patient` and `plan`, on optimal play.
//! 4. `rooms` has the steps `rooms`, `room_bounds` and `trap`, on greedy play.

mod lemmas;
mod rooms;
mod run;
mod spread;

pub use lemmas::{patient, plan};
pub use rooms::{RoomWalk, room_bounds, rooms, trap};
pub use run::{Run, game_numbers, power_price, starter};
pub use spread::{Duel, Worths};
