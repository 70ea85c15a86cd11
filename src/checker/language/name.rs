//! The names that an expression may hold: the table of names in `docs/format.md#statements`.
//!
//! Each is of one of four sorts: a constant, a variable, an abbreviation, or a quantity of the
//! game. Only a quantity can be undefined: `r` and `L` never are, since q > 0.
//!
//! The *orbit* is the recurrence of greedy play, begun from any first move of Alice's.

use std::sync::Arc;

use super::spelled;

/// A constant, a variable, an abbreviation, or a quantity of the game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    Pi,
    E,
    P,
    Q,
    Lambda,
    /// s₁, where the orbit starts.
    Start,
    /// Short for p/q.
    R,
    /// Short for 2^(r−1).
    L,
    /// Determined by p, q, λ and the start, and not defined for all of them.
    Quantity(Quantity),
    /// The quantity s_k, for k ≥ 1: Alice's k-th move in the orbit. It is defined if she makes it.
    Step(u32),
    /// The quantity yₙ, for n ≥ 1: the room of turn n in greedy play of the general game.
    Room(u32),
    /// Any other real variable.
    Free(Arc<str>),
}

spelled! {
    /// A number that the game determines.
    Quantity {
        /// The least solution of φ(s) = 2λ, if there are one or two.
        SMinus = "s_minus",
        /// The greatest such solution.
        SPlus = "s_plus",
        /// The turn on which the loser has no move under optimal play, if there is a loser.
        OptimalEnd = "optimal.end",
        /// The same under greedy play.
        GreedyEnd = "greedy.end",
        /// The limit of Alice's moves under greedy play, if it is endless.
        GreedyLimit = "greedy.limit",
        /// The turn on which the recurrence from `orbit.start` ends, if it does.
        OrbitEnd = "orbit.end",
        /// The limit of Alice's moves in that recurrence, if it is endless.
        OrbitLimit = "orbit.limit",
        /// The earliest turn by which a player can be sure to have won the general game.
        GeneralOptimalEnd = "general.optimal.end",
        /// The turn on which a player has no move in greedy play of the general game.
        GeneralGreedyEnd = "general.greedy.end",
    }
}

impl Name {
    /// `mu`: Bazza's budget, in a claim that is to be scaled. To a proof it is a free variable.
    pub fn mu() -> Self {
        Self::Free("mu".into())
    }

    /// `alice.budget`: what such a claim calls `lambda`. To a proof it is a free variable.
    pub fn budget() -> Self {
        Self::Free("alice.budget".into())
    }

    /// `game.alpha`: in the general game, Alice's cap on turn n is λn^α.
    pub fn alpha() -> Self {
        Self::Free("game.alpha".into())
    }

    /// `game.beta`: Bazza's cap there is n^β.
    pub fn beta() -> Self {
        Self::Free("game.beta".into())
    }

    /// `game.first`: Bazza starts the general game if it is 2, and otherwise Alice does.
    pub fn first() -> Self {
        Self::Free("game.first".into())
    }

    /// Those three, the *rules*. They are free variables, on which the general game depends.
    pub fn rules() -> [Self; 3] {
        [Self::alpha(), Self::beta(), Self::first()]
    }

    /// Whether it is one of the [`rules`](Self::rules).
    pub fn is_rule(&self) -> bool {
        matches!(self, Self::Free(text) if text.starts_with("game."))
    }

    /// Whether a subject or a quantity may change with it.
    pub fn fixes_a_game(&self) -> bool {
        self.is_parameter() || self.is_rule()
    }

    /// Whether it is a quantity of the general game.
    pub fn is_general(&self) -> bool {
        use Quantity::{GeneralGreedyEnd, GeneralOptimalEnd};
        matches!(self, Self::Room(_) | Self::Quantity(GeneralOptimalEnd | GeneralGreedyEnd))
    }

    /// Whether a statement is quantified over it.
    pub fn is_variable(&self) -> bool {
        self.is_parameter() || matches!(self, Self::Free(_))
    }

    /// Whether it is one of the variables that fix the original game.
    pub fn is_parameter(&self) -> bool {
        matches!(self, Self::P | Self::Q | Self::Lambda | Self::Start)
    }

    /// Whether it is an exponent or a budget, which is positive in every game.
    pub fn is_positive(&self) -> bool {
        matches!(self, Self::P | Self::Q | Self::Lambda) || *self == Self::mu()
    }

    /// Whether the game determines it, with no formula.
    pub fn is_quantity(&self) -> bool {
        matches!(self, Self::Quantity(_) | Self::Step(_) | Self::Room(_))
    }
}
