//! Evidence: trees of proof steps. `docs/certificates.md` says what each step must show.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::exact::{Atom, Conjunction, Decimal, Expr, Name};

/// The proof for each label.
pub type Evidence = Table<Cow<'static, str>, Proof>;

/// One step, with the proofs of what it leaves to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Proof {
    Compare,
    Cite {
        theorem: Cow<'static, str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        with: Option<Table<Name, Expr>>,
    },
    Have {
        lemmas: Vec<Lemma>,
        then: Box<Proof>,
    },
    Cases {
        left: Expr,
        right: Expr,
        less: Box<Proof>,
        equal: Box<Proof>,
        greater: Box<Proof>,
    },
    Split {
        term: Expr,
        at: Vec<Decimal>,
        parts: Vec<Proof>,
    },
    Absurd(Atom),
    Combine(Vec<Term>),
    Monotone {
        anchor: Atom,
        derivative: Expr,
        slope: Box<Proof>,
        start: Box<Proof>,
    },
    MeanValue(Table<Name, Decimal>),
    Iterate {
        cuts: Vec<Decimal>,
    },
    Replay,
}

/// Something shown on the way, and a fact from then on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lemma {
    pub that: Conjunction,
    pub by: Proof,
}

/// A multiple of a comparison's gap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub fact: Atom,
    pub times: Expr,
}

impl Proof {
    /// Cites a theorem with its variables as they are.
    pub const fn cite(theorem: &'static str) -> Self {
        Self::Cite { theorem: Cow::Borrowed(theorem), with: None }
    }
}
