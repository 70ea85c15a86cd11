//! Brackets, the form in which a certificate gives a number: `docs/format.md#files`.

use serde::{Deserialize, Serialize};

use super::json::json_object;
use crate::checker::language::{Decimal, Expr};

/// The numbers from `lo` to `hi`, both included. The decimals are exact, and not roundings of the
/// bounds. A file may have them in the wrong order, and then no number lies in the bracket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Bracket {
    pub lo: Decimal,
    pub hi: Decimal,
}

json_object!(Bracket);

impl Bracket {
    /// The bracket that holds this number alone.
    pub fn point(value: Decimal) -> Self {
        Self { lo: value.clone(), hi: value }
    }

    /// `lo` and `hi`, as expressions.
    pub fn bounds(&self) -> [Expr; 2] {
        [self.lo.clone().into(), self.hi.clone().into()]
    }
}
