//! Why the checker refused.
//!
//! Each refusal carries what is needed to show the values at fault. No verdict rests on it.

use rug::Integer;

use crate::checker::format::{Group, Malformed, Obligation, Value};
use crate::checker::interval::Enclosure;
use crate::checker::language::{Atom, Expr, Name, Statement};
use crate::checker::limits;

/// `Ok` if a goal is shown. An error never means that it is false, unless it says so.
pub type Shown = Result<(), Failure>;

/// An atom that could not be shown, with the facts under which it was tried.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub atom: Atom,
    pub facts: Vec<Atom>,
    /// The theorem that needs it.
    pub theorem: Option<&'static str>,
}

/// The reason for a refusal.
#[derive(Clone, Debug)]
pub enum Failure {
    /// An atom that has to be true is false wherever the facts hold.
    False(Box<Attempt>),
    /// Neither shown nor refuted, over a range.
    Unproved(Box<Attempt>),
    /// A comparison of fixed numbers that this many bits did not settle.
    Open(Box<Attempt>, u32),
    /// A false bound on a quantity, and an enclosure of that quantity.
    WrongValue(Box<Attempt>, Box<Enclosure>),
    /// The bounds on the last turn that playing gave, which contradict the goal.
    WrongTurn(Integer, Option<Integer>),
    /// A step that does not apply, and why.
    BadStep(String),
    /// The evidence has no proof under an obligation's label.
    NoEvidence,
    /// What a search looked for and did not find, within this many bits.
    NotFound(&'static str, u32),
    /// The query or the claim means nothing.
    Malformed(Malformed),
    /// The name of the limit, and its size.
    Limit(&'static str, u64),
}

impl Failure {
    pub const OUT_OF_WORK: Self = Self::Limit("work", limits::WORK);

    pub fn bad_step(step: &str, why: impl std::fmt::Display) -> Self {
        Self::BadStep(format!("`{step}` {why}"))
    }

    /// The same failure, of a hypothesis of this theorem.
    pub fn needed_by(mut self, theorem: &'static str) -> Self {
        if let Self::False(attempt) | Self::Unproved(attempt) | Self::Open(attempt, _) = &mut self {
            attempt.theorem = Some(theorem);
        }
        self
    }
}

/// A failure, and the obligation in which it arose.
#[derive(Clone, Debug)]
pub struct Rejection {
    pub failure: Failure,
    /// The label and the statement, with its bindings as hypotheses.
    pub obligation: Option<Box<(String, Statement)>>,
}

impl Rejection {
    /// Writes the obligation out, with its setting as hypotheses and values for `lo` and `hi`.
    pub fn of(failure: Failure, group: &Group, obligation: &Obligation) -> Self {
        let setting = group.setting.iter().flat_map(|(name, value)| value.atoms(name));
        let hypotheses = setting.chain(obligation.statement.hypotheses.iter().cloned()).collect();

        let value_of = |name: &Name| -> Option<Expr> {
            let (_, value) = obligation.bindings().find(|(bound, _)| *bound == name)?;
            Some(value.clone())
        };
        let with_values = |atom: &Atom| atom.map(&|side| side.substitute(&value_of));
        let conclusion = obligation.statement.conclusion.iter().map(with_values).collect();

        let label = obligation.label.as_deref().unwrap_or("query").into();
        let statement = Statement { hypotheses, conclusion };
        Self { failure, obligation: Some(Box::new((label, statement))) }
    }

    /// The failure of a setting. One with a range is one box of many, so its obligation is named.
    pub fn of_setting(failure: Failure, group: &Group) -> Self {
        let has_range = group.setting.iter().any(|(_, value)| matches!(value, Value::Within(_)));
        match group.obligations.first() {
            Some(obligation) if has_range => Self::of(failure, group, obligation),
            _ => failure.into(),
        }
    }
}

impl From<Failure> for Rejection {
    fn from(failure: Failure) -> Self {
        Self { failure, obligation: None }
    }
}
