//! Why the kernel refused. Each refusal carries what is needed to show the values at fault.

use rug::Integer;

use crate::certificate::{Group, Malformed, Obligation};
use crate::exact::{Atom, Expr, Statement};
use crate::interval::Enclosure;

/// An atom that could not be shown, with the facts under which it was tried.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub atom: Atom,
    pub facts: Vec<Atom>,
    /// The theorem that needs it.
    pub theorem: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Failure {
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
    NoEvidence,
    /// What a search looked for and did not find, within this many bits.
    NotFound(&'static str, u32),
    Malformed(Malformed),
    /// The name of the limit, and its size.
    Limit(&'static str, u64),
}

impl Failure {
    pub(super) fn bad_step(step: &str, why: impl std::fmt::Display) -> Self {
        Self::BadStep(format!("`{step}` {why}"))
    }

    pub(super) fn needed_by(mut self, theorem: &'static str) -> Self {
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
    pub(super) fn of(failure: Failure, group: &Group, obligation: &Obligation) -> Self {
        let bound = |name: &_| obligation.bindings().find(|bound| bound.0 == name).map(|bound| Expr::clone(bound.1));
        let setting = group.setting.iter().flat_map(|(name, value)| value.atoms(name));
        let statement = Statement {
            hypotheses: setting.chain(obligation.statement.hypotheses.iter().cloned()).collect(),
            conclusion: obligation
                .statement
                .conclusion
                .iter()
                .map(|atom| atom.map(&|x| x.substitute(&bound)))
                .collect(),
        };
        let label = obligation.label.as_deref().unwrap_or("query").into();
        Self { failure, obligation: Some(Box::new((label, statement))) }
    }
}

impl From<Failure> for Rejection {
    fn from(failure: Failure) -> Self {
        Self { failure, obligation: None }
    }
}
