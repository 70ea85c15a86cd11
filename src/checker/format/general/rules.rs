//! One general game as the user gives it, and its *game setting*: `docs/general-format.md#kinds`.
//!
//! The theorem of `scaling` holds word for word with the caps λn^α and μn^β, whoever starts.

use serde::{Deserialize, Serialize};

use crate::checker::format::json::json_object;
use crate::checker::format::obligation::{Group, Malformed, Obligation, Value, stated};
use crate::checker::format::parameters::Parameters;
use crate::checker::format::scaling::Scaling;
use crate::checker::language::{Expr, Function, Name, Side};

/// What a general game has beyond p, q, λ and μ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub alpha: Expr,
    pub beta: Expr,
    pub first: Side,
}

/// One general game, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralGame {
    pub p: Expr,
    pub q: Expr,
    pub lambda: Expr,
    pub mu: Expr,
    pub alpha: Expr,
    pub beta: Expr,
    pub first: Side,
}

json_object!(GeneralGame);

impl Rules {
    /// Those of the original game.
    pub fn original() -> Self {
        Self { alpha: 1.into(), beta: 1.into(), first: Side::Alice }
    }

    /// The game setting without λ.
    pub fn setting(&self, p: &Expr, q: &Expr) -> Vec<(Name, Value<'static>)> {
        vec![
            (Name::P, Value::Exactly(p.clone())),
            (Name::Q, Value::Exactly(q.clone())),
            (Name::alpha(), Value::Exactly(self.alpha.clone())),
            (Name::beta(), Value::Exactly(self.beta.clone())),
            (Name::first(), Value::Exactly(self.first.number())),
        ]
    }

    /// The first obligation of a general kind: no cap falls.
    pub fn obligation() -> Obligation<'static> {
        let signs = stated!("0 <= game.alpha and 0 <= game.beta");
        Obligation::concluding(None, signs.conclusion.clone())
    }

    /// φ belongs to the original game, so no part of a general query may have it.
    pub fn refuse_phi<'e>(query: impl IntoIterator<Item = &'e Expr>) -> Result<(), Malformed> {
        for written in query {
            if written.any(&mut |part| matches!(part, Expr::Apply(Function::Phi, _))) {
                return Err(Malformed::OffSchema("a general game has no `phi`".into()));
            }
        }
        Ok(())
    }
}

impl GeneralGame {
    pub fn new(Parameters { p, q, lambda, mu }: Parameters, rules: Rules) -> Self {
        let Rules { alpha, beta, first } = rules;
        Self { p, q, lambda, mu, alpha, beta, first }
    }

    pub fn parameters(&self) -> Parameters {
        let Self { p, q, lambda, mu, .. } = self.clone();
        Parameters { p, q, lambda, mu }
    }

    pub fn rules(&self) -> Rules {
        Rules { alpha: self.alpha.clone(), beta: self.beta.clone(), first: self.first }
    }

    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    /// The same game with μ = 1.
    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        let lambda = self.scaling().scale_lambda(self.lambda.clone());
        let mut setting = self.rules().setting(&self.p, &self.q);
        setting.push((Name::Lambda, Value::Exactly(lambda)));
        setting
    }

    /// The groups of a certificate that asserts these things of this game.
    pub fn groups<'a>(&self, asserted: Vec<Obligation<'a>>) -> Result<Vec<Group<'a>>, Malformed> {
        Rules::refuse_phi([&self.p, &self.q, &self.lambda, &self.mu, &self.alpha, &self.beta])?;
        let mut obligations = vec![Rules::obligation()];
        obligations.extend(asserted);
        self.scaling().justify(vec![Group { setting: self.setting(), obligations }])
    }
}
