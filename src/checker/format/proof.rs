//! Evidence, which is trees of proof steps: `docs/format.md#proofs`.
//!
//! This is only their form. That section says what each step must show, and `checker::steps` sees
//! to it.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::general::{PatientStep, PlanStep, Stretch, TurnNumber};
use super::json::{Choice, Entries, json_object};
use crate::checker::language::{Atom, Conjunction, Decimal, Expr, Name, Statement};

/// The proof for each label.
pub type Evidence = Entries<Cow<'static, str>, Proof>;

/// One step, with the proofs of what it leaves to show.
///
/// In JSON a step without parts is its name, and any other is an object whose one key is its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "snake_case", deny_unknown_fields)]
pub enum Proof {
    /// By comparing the two sides of each atom of the goal.
    #[serde(skip_deserializing)]
    Compare,
    /// By a theorem of the table or an earlier claim, `with` these values for its variables.
    Cite {
        theorem: Cow<'static, str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        with: Option<Entries<Name, Expr>>,
    },
    /// By a statement that is proved on its own, `with` these values for its variables.
    Instance { of: Statement, by: Box<Proof>, with: Entries<Name, Expr> },
    /// By a comparison that becomes the goal when equals are put for equals.
    Substitute(Atom),
    /// By the two cases that some atoms all hold, and that they do not.
    Whether { that: Conjunction, holds: Box<Proof>, fails: Box<Proof> },
    /// The lemmas in order, and then the goal.
    Have { lemmas: Vec<Lemma>, then: Box<Proof> },
    /// By the three ways in which `left` can compare with `right`.
    Cases { left: Expr, right: Expr, less: Box<Proof>, equal: Box<Proof>, greater: Box<Proof> },
    /// By cutting the range of `term` at some numbers, with a proof for each part.
    Split { term: Expr, at: Vec<Decimal>, parts: Vec<Proof> },
    /// By a fact that cannot hold.
    Absurd(Atom),
    /// By adding up multiples of facts.
    Combine(Vec<Summand>),
    /// By the goal at one end of a range, and the sign of a derivative along it.
    Monotone {
        anchor: Atom,
        /// Lemmas on the points between the anchor and the variable.
        #[serde(skip_serializing_if = "Option::is_none")]
        inside: Option<Vec<Lemma>>,
        derivative: Expr,
        slope: Box<Proof>,
        start: Box<Proof>,
    },
    /// By the mean value theorem, about this centre.
    MeanValue(Entries<Name, Decimal>),
    /// By following the recurrence.
    Iterate { cuts: Vec<Decimal> },
    /// By playing the moves of a game.
    #[serde(skip_deserializing)]
    Replay,
    /// By the striker's patience, in a general game.
    Patient(PatientStep),
    /// By a plan of the spreader's.
    Plan(PlanStep),
    /// By the first negative room of greedy play, which is that of one of these turns.
    Rooms(Stretch),
    /// By following the rooms.
    #[serde(skip_deserializing)]
    RoomBounds,
    /// By a turn from which greedy play cannot end.
    Trap(TurnNumber),
    /// By the goal at another λ, α or β.
    Shift { anchor: Atom, by: Box<Proof> },
}

/// Something shown on the way, and a fact from then on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Lemma {
    pub that: Conjunction,
    pub by: Proof,
}

/// A multiple of a comparison's gap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Summand {
    pub fact: Atom,
    pub times: Expr,
}

json_object!(Lemma, Summand);

impl Proof {
    /// Cites a theorem with its variables as they are.
    pub const fn cite(theorem: &'static str) -> Self {
        Self::Cite { theorem: Cow::Borrowed(theorem), with: None }
    }

    /// The proofs of what this step leaves to show.
    pub fn subproofs(&self) -> Vec<&Self> {
        match self {
            Self::Instance { by, .. } | Self::Shift { by, .. } => vec![by],
            Self::Whether { holds, fails, .. } => vec![holds, fails],
            Self::Have { lemmas, then } => {
                lemmas.iter().map(|lemma| &lemma.by).chain([&**then]).collect()
            }
            Self::Cases { less, equal, greater, .. } => vec![less, equal, greater],
            Self::Split { parts, .. } => parts.iter().collect(),
            Self::Monotone { inside, slope, start, .. } => {
                let lemmas = inside.iter().flatten().map(|lemma| &lemma.by);
                lemmas.chain([&**slope, &**start]).collect()
            }
            Self::Compare
            | Self::Cite { .. }
            | Self::Substitute(_)
            | Self::Absurd(_)
            | Self::Combine(_)
            | Self::MeanValue(_)
            | Self::Iterate { .. }
            | Self::Replay
            | Self::Patient(_)
            | Self::Plan(_)
            | Self::Rooms(_)
            | Self::RoomBounds
            | Self::Trap(_) => Vec::new(),
        }
    }
}

// Because of `remote`, `Proof::serialize` and `Proof::deserialize` below are the plain functions
// that serde derives, and not those of the traits.

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Proof::serialize(self, out)
    }
}

/// A step that is written as an object.
///
/// The derived code would also read `{"compare": null}`, so it is told to skip the steps without
/// parts. Inside a [`Choice`], serde reads the named parts of a step from an object and never from
/// a list, and serde_json refuses a second key after the step's name.
#[derive(Deserialize)]
#[serde(transparent)]
struct StepWithParts(#[serde(deserialize_with = "Proof::deserialize")] Proof);

impl<'de> Deserialize<'de> for Proof {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Choice::deserialize(input)? {
            Choice::Object(StepWithParts(proof)) => Ok(proof),
            Choice::Word(word) if word == "compare" => Ok(Self::Compare),
            Choice::Word(word) if word == "replay" => Ok(Self::Replay),
            Choice::Word(word) if word == "room_bounds" => Ok(Self::RoomBounds),
            _ => {
                Err(Error::custom(r#"a proof is "compare", "replay", or an object with one step"#))
            }
        }
    }
}
