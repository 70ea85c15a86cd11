//! The game in floating point: its outcomes, last turns, φ, roots, recurrence and scaling.
//!
//! **Nothing here is certified.** The search makes guesses of these values, and each guess goes
//! through the checker. Reports draw pictures of them. No number from here is printed as a result.
//!
//! Only IEEE arithmetic and correctly rounded functions are used, so every build gets the same
//! values. The order of the operations in `scaled`, `last_turn`, `roots`, `rough` and `logarithms`
//! decides what the search guesses, and so the bytes of certificates.
//!
//! | Module | What it holds | Who asks |
//! |---|---|---|
//! | `regime` | The outcomes, from three signs | search and pictures |
//! | `last_turn` | The last turns of optimal and greedy play | `scaled` and `plotted` |
//! | `scaled` | A game with μ = 1, and estimates of its rounding errors | the search on a game |
//! | `roots` | s₋ and s₊ of such a game | the search on a game |
//! | `rough` | Intervals of doubles, with L, φ and the roots over them | the search on claims |
//! | `rough_turns` | The last turns over such intervals | the search on claims |
//! | `plotted` | A game of any size in the user's scale | pictures of thresholds, and `rough_turns` |
//! | `curves` | φ and the recurrence in the user's scale | pictures of one game |
//! | `general` | Games with other caps, or with Bazza first | the search on those |
//! | `logarithms` | Scaling and the thresholds, with more bits than a double has | maps |

mod curves;
mod general;
mod last_turn;
mod logarithms;
mod plotted;
mod regime;
mod roots;
mod rough;
mod rough_turns;
mod scaled;

pub use curves::Curves;
pub use general::{
    Critical, GeneralDoubles, GeneralNumbers, GeneralRanges, GreedyFate, OptimalFate, Real,
    Strategy, Victory,
};
pub use logarithms::LogScaling;
pub use plotted::PlottedGame;
pub use regime::{BandEdge, Regime};
pub use roots::Estimate;
pub use rough::Rough;
pub use scaled::{ScaledGame, ULP, clear_sign};

#[cfg(test)]
mod tests;
