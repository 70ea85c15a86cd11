//! Evidence: trees of proof steps. `docs/certificates.md` says what each step must show.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Table;
use super::json::Choice;
use crate::exact::{Atom, Conjunction, Decimal, Expr, Name};

/// The proof for each label.
pub type Evidence = Table<Cow<'static, str>, Proof>;

/// One step, with the proofs of what it leaves to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "snake_case", deny_unknown_fields)]
pub enum Proof {
    #[serde(skip_deserializing)]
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
    #[serde(skip_deserializing)]
    Replay,
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, out)
    }
}

/// By itself, serde would also read `{"compare": null}`. That object could then make up
/// for a list that stands in place of another, when the reader counts the objects.
impl<'de> Deserialize<'de> for Proof {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Step(#[serde(deserialize_with = "Proof::deserialize")] Proof);
        match Choice::deserialize(input)? {
            Choice::Object(Step(proof)) => Ok(proof),
            Choice::Word(word) if word == "compare" => Ok(Self::Compare),
            Choice::Word(word) if word == "replay" => Ok(Self::Replay),
            _ => Err(serde::de::Error::custom(r#"a proof is "compare", "replay", or an object with one step"#)),
        }
    }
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
