//! The claim of a `boundary`, as it is written: `docs/format.md#boundary`.

use serde::{Deserialize, Serialize};

use crate::checker::format::bracket::Bracket;
use crate::checker::format::json::{Choice, json_object, required};
use crate::checker::format::outcome::Outcome;
use crate::checker::language::{Decimal, Expr};

/// What a `boundary` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct BoundaryClaim {
    pub optimal: Located<Optimal>,
    pub greedy: Located<Greedy>,
}

/// All about one way of playing, or nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Choice<T>", rename_all = "snake_case")]
pub enum Located<T> {
    Undecided,
    #[serde(untagged)]
    Decided(T),
}

/// Optimal play along the line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Optimal {
    /// The one edge of Bazza's region. `null` asserts that it has none.
    #[serde(deserialize_with = "required")]
    pub threshold: Option<Threshold>,
    /// The outcomes below the first cut, at it, above it, at the next, and so on.
    pub regimes: Vec<Outcome>,
}

/// Greedy play along the line.
///
/// Edges are counted from x near 0 upwards. The names `lower` and `upper` fit a line on which λ
/// varies: on another, `upper` may come first. A threshold that is `null` or left out asserts that
/// there is no such edge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Greedy {
    /// The first edge of Bazza's region.
    #[serde(deserialize_with = "required")]
    pub lower: Option<Threshold>,
    /// The first edge of Alice's region.
    #[serde(deserialize_with = "required")]
    pub upper: Option<Threshold>,
    /// The second edge of Bazza's region.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_lower: Option<Threshold>,
    /// The second edge of Alice's region.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_upper: Option<Threshold>,
    /// As in [`Optimal`].
    pub regimes: Vec<Outcome>,
}

/// A bracket, and the closed form that it holds, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Threshold {
    pub lo: Decimal,
    pub hi: Decimal,
    pub exact: Expr,
}

json_object!(BoundaryClaim, Optimal, Greedy, Threshold);

impl Threshold {
    pub fn bracket(&self) -> Bracket {
        Bracket { lo: self.lo.clone(), hi: self.hi.clone() }
    }
}

impl<T> TryFrom<Choice<T>> for Located<T> {
    type Error = &'static str;

    fn try_from(choice: Choice<T>) -> Result<Self, Self::Error> {
        match choice {
            Choice::Object(found) => Ok(Self::Decided(found)),
            Choice::Word(word) if word == "undecided" => Ok(Self::Undecided),
            _ => Err(r#"`optimal` and `greedy` must each be an object or "undecided""#),
        }
    }
}
