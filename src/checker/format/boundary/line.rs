//! The query of a `boundary`, and the hypotheses of a regime: `docs/format.md#boundary`.

use serde::{Deserialize, Serialize};

use crate::checker::format::json::json_object;
use crate::checker::format::obligation::{Malformed, Value};
use crate::checker::format::scaling::Scaling;
use crate::checker::language::{Atom, Expr, Name, Relation, spelled};

spelled! {
    /// The parameter x, which varies.
    Unknown { Lambda = "lambda", P = "p", Q = "q" }
}

impl Unknown {
    pub fn name(self) -> Name {
        match self {
            Self::Lambda => Name::Lambda,
            Self::P => Name::P,
            Self::Q => Name::Q,
        }
    }
}

/// All the games that differ in one parameter, which has no value here. λ is in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Line {
    pub solve_for: Unknown,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p: Option<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub q: Option<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lambda: Option<Expr>,
    pub mu: Expr,
}

json_object!(Line);

/// A part of the range x > 0, in the user's scale.
#[derive(Clone, Copy)]
pub(super) enum BoundaryRegime<'a> {
    /// x is this cut.
    At(&'a Expr),
    /// x lies strictly between two cuts. With no cut on a side, it reaches to 0 or to infinity.
    Between { lower: Option<&'a Expr>, upper: Option<&'a Expr> },
}

impl Line {
    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    /// The parameters that have a value.
    pub fn given(&self) -> impl Iterator<Item = (Name, &Expr)> {
        let values = [(Name::P, &self.p), (Name::Q, &self.q), (Name::Lambda, &self.lambda)];
        values.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)))
    }

    /// Requires that x has no value, and that each of the other two parameters has one.
    pub(super) fn require_the_other_two(&self) -> Result<(), Malformed> {
        match (self.solve_for, &self.p, &self.q, &self.lambda) {
            (Unknown::P, None, Some(_), Some(_))
            | (Unknown::Q, Some(_), None, Some(_))
            | (Unknown::Lambda, Some(_), Some(_), None) => Ok(()),
            (x, ..) => {
                let why = format!("`query` must give the two parameters other than {x}");
                Err(Malformed::OffSchema(why))
            }
        }
    }

    /// The exponents that have a value. A given λ cannot be bound here: scaled, it may depend on x,
    /// and a binding may depend only on those before it.
    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        let exponents = self.given().filter(|(name, _)| *name != Name::Lambda);
        exponents.map(|(name, value)| (name, Value::Exactly(value.clone()))).collect()
    }

    /// What, with the setting, picks out the scaled games of one regime. That x > 0 goes without
    /// saying, since every statement assumes that p, q and λ are positive.
    pub(super) fn hypotheses(&self, regime: BoundaryRegime) -> Vec<Atom> {
        let mut hypotheses = Vec::new();
        match regime {
            BoundaryRegime::At(cut) => hypotheses.push(self.compare_x(Relation::Equal, cut)),
            BoundaryRegime::Between { lower, upper } => {
                if let Some(cut) = lower {
                    hypotheses.push(self.compare_x(Relation::Greater, cut));
                }
                if let Some(cut) = upper {
                    hypotheses.push(self.compare_x(Relation::Less, cut));
                }
            }
        }
        if let Some(lambda) = &self.lambda {
            let scaled = self.scaling().scale_lambda(lambda.clone());
            hypotheses.push(Atom::compare(Name::Lambda, Relation::Equal, scaled));
        }
        hypotheses
    }

    /// That the user's x stands in this relation to a cut, said of the scaled game. Scaling leaves
    /// p and q alone, and divides λ by a positive number.
    fn compare_x(&self, relation: Relation, cut: &Expr) -> Atom {
        let scaled = match self.solve_for {
            Unknown::Lambda => self.scaling().scale_lambda(cut.clone()),
            Unknown::P | Unknown::Q => cut.clone(),
        };
        Atom::compare(self.solve_for.name(), relation, scaled)
    }
}
