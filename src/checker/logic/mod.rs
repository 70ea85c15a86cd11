//! Facts, and what follows from them by comparing and by calculus.
//!
//! A *point* gives a real value to every variable, with p, q, λ > 0 and `orbit.start` ≥ 0. The
//! points *in view* are those at which all the facts hold. Whatever is found here holds at every
//! point in view. There may be no such point.
//!
//! The theorems and the steps that play the game rely on those signs, whether or not the facts
//! state them. Comparing never does: it uses only the facts. So `monotone` and `shift`, the steps
//! that move to another point, can use comparing to show that they have come to a point again.
//!
//! Each file uses only those before it. These are the logic:
//!
//! 1. `definitions`: the facts of the form `x = u`.
//! 2. `facts`: the list of facts.
//! 3. `enclose`: an interval for an expression, from intervals for its names.
//! 4. `view`: the intervals and the exact values that the facts justify.
//! 5. `compare`: the truth of one atom.
//! 6. `setting`: facts that some point is shown to meet.
//! 7. `calculus`: the mean value theorem.
//! 8. `instance`: a statement at other values of its variables.
//! 9. `shift`: an outcome of the general game, from that at another point.
//!
//! `work`, `size` and `failure` can only refuse.

mod calculus;
mod compare;
mod definitions;
mod enclose;
mod facts;
mod failure;
mod instance;
mod setting;
mod shift;
mod size;
mod view;
mod work;

pub use calculus::{inequality, mean_value_bound, monotone_goals, partial_derivative};
pub use compare::Truth;
pub use enclose::Scope;
pub use facts::{Facts, ProvedClaims};
pub use failure::{Attempt, Failure, Rejection, Shown};
pub use instance::instance_of;
pub use shift::facts_at_anchor;
pub use size::{check_size, check_sizes};
pub use view::View;
pub use work::{Effort, Work};
