//! What the methods pass down to one another, besides the facts and the goal.

use crate::checker::Facts;
use crate::checker::format::Format;
use crate::search::claim::context::Trial;

/// How many rewritings and derivatives may be stacked on one goal.
const DEPTH: u32 = 14;

/// What a proof may still use.
#[derive(Clone, Copy)]
pub struct Prover {
    /// The newest format whose steps and theorems it may use.
    pub format: Format,
    pub(super) depth: u32,
    /// Whether the goal is a side condition, which is given up more readily.
    pub(super) is_aside: bool,
    /// Whether a hypothesis may still change places with the goal.
    pub(super) may_deny: bool,
    /// Whether a variable has been traded for its reciprocal on the way here.
    pub(super) has_inverted: bool,
}

impl Prover {
    pub fn new(format: Format) -> Self {
        Self { format, depth: DEPTH, is_aside: false, may_deny: true, has_inverted: false }
    }

    /// Whether it may use the steps and theorems of `ineko/2`.
    pub(super) fn has_new_steps(self) -> bool {
        self.format >= Format::Second
    }

    /// The same, for a side condition: with few methods stacked on it.
    pub(super) fn shallow(self) -> Self {
        Self { depth: self.depth.min(5), is_aside: true, ..self }
    }

    /// How many methods wait for the goal that is being worked on.
    pub(super) fn level(self) -> u32 {
        DEPTH.saturating_sub(self.depth + 1)
    }

    /// Runs the likeliest `job`, and keeps back one part in `parts` of the work for the others.
    ///
    /// Deeper in a proof it keeps back less, or a long proof would starve before its end.
    pub(super) fn mainly<T>(self, facts: &Facts, parts: u64, job: impl FnOnce(&Facts) -> T) -> T {
        facts.all_but(parts * u64::from(1 + self.level()), job)
    }
}
