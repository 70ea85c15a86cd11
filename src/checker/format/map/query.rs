//! The query of a `map`: `docs/format.md#map`.

use serde::{Deserialize, Serialize};

use crate::checker::format::json::{Choice, json_object};
use crate::checker::format::scaling::Scaling;
use crate::checker::language::{Expr, Name};

/// The order of every array of three in a map.
pub const PARAMETERS: [Name; 3] = [Name::P, Name::Q, Name::Lambda];

/// Two ranges and one fixed value, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct MapQuery {
    pub p: Extent,
    pub q: Extent,
    pub lambda: Extent,
    pub mu: Expr,
}

/// The values that one parameter takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Choice<Range>", untagged)]
pub enum Extent {
    Fixed(Expr),
    Range(Range),
}

/// The numbers between two ends, both included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Range {
    pub from: Expr,
    pub to: Expr,
}

json_object!(MapQuery, Range);

impl MapQuery {
    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    pub fn extents(&self) -> [&Extent; 3] {
        [&self.p, &self.q, &self.lambda]
    }

    /// The places in [`PARAMETERS`] of the two ranges, x and y, and then of the fixed value.
    /// `None` unless exactly two are ranges.
    pub fn axes(&self) -> Option<[usize; 3]> {
        match self.extents() {
            [Extent::Range(_), Extent::Range(_), Extent::Fixed(_)] => Some([0, 1, 2]),
            [Extent::Range(_), Extent::Fixed(_), Extent::Range(_)] => Some([0, 2, 1]),
            [Extent::Fixed(_), Extent::Range(_), Extent::Range(_)] => Some([1, 2, 0]),
            _ => None,
        }
    }
}

impl Extent {
    /// FROM and TO. A fixed value is both.
    pub fn ends(&self) -> [&Expr; 2] {
        match self {
            Self::Fixed(value) => [value, value],
            Self::Range(Range { from, to }) => [from, to],
        }
    }
}

impl TryFrom<Choice<Range>> for Extent {
    type Error = String;

    fn try_from(choice: Choice<Range>) -> Result<Self, String> {
        match choice {
            Choice::Object(range) => Ok(Self::Range(range)),
            Choice::Word(text) => {
                let value = text.parse::<Expr>().map_err(|error| error.to_string())?;
                Ok(Self::Fixed(value))
            }
            Choice::Null => Err("a parameter of a map is an expression or a range".into()),
        }
    }
}
