//! One game as the user gives it, and its *game setting*: `docs/format.md#scaling`.

use serde::{Deserialize, Serialize};

use super::json::json_object;
use super::obligation::Value;
use super::scaling::Scaling;
use crate::checker::language::{Expr, Name};

/// One game, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Parameters {
    pub p: Expr,
    pub q: Expr,
    pub lambda: Expr,
    pub mu: Expr,
}

json_object!(Parameters);

impl Parameters {
    #[inline]
    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    /// `p = P, q = Q, lambda = LAMBDA/MU^r`: the same game with μ = 1.
    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        let lambda = self.scaling().scale_lambda(self.lambda.clone());
        vec![
            (Name::P, Value::Exactly(self.p.clone())),
            (Name::Q, Value::Exactly(self.q.clone())),
            (Name::Lambda, Value::Exactly(lambda)),
        ]
    }
}
