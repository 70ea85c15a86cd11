//! The kind `value`, a bracket of one expression: `docs/format.md#value`.
//!
//! The query gives a value to each parameter on which the expression depends, so that it stands for
//! one number. The claim puts that number in a bracket, and may give it as a fraction too.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::assertion::Assertion;
use super::bracket::Bracket;
use super::json::json_object;
use super::obligation::{Group, Malformed, Obligation, Value};
use super::scaled_claim::{in_scaled_game, scale_setting};
use super::scaling::Scaling;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Quantity, Relation};

pub type Evaluation = Assertion<ValueQuery, ValueClaim>;

/// An expression and the parameters that are given, all in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ValueQuery {
    pub expression: Expr,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p: Option<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub q: Option<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lambda: Option<Expr>,
    /// Without it, the game has μ = 1 and the expression may not mention `mu`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mu: Option<Expr>,
}

/// What a `value` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ValueClaim {
    pub value: Bracket,
    /// The value itself, as a fraction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Expr>,
}

json_object!(ValueQuery, ValueClaim);

impl ValueQuery {
    /// Each parameter that is given, with its value.
    pub fn given(&self) -> impl Iterator<Item = (Name, &Expr)> {
        let names = [Name::P, Name::Q, Name::Lambda, Name::mu()];
        let values = [&self.p, &self.q, &self.lambda, &self.mu];
        names.into_iter().zip(values).filter_map(|(name, value)| Some((name, value.as_ref()?)))
    }

    /// The variables on which the expression depends, and to which the query gives no value.
    pub fn missing(&self) -> BTreeSet<Name> {
        let mut missing = variables(&self.expression);
        for (name, _) in self.given() {
            missing.remove(&name);
        }
        missing
    }

    /// Whether the obligations speak of the game scaled to μ = 1. An expression with no quantity
    /// does not speak of the game at all, and there `lambda` and `mu` are just numbers.
    pub fn is_scaled(&self) -> bool {
        let has_other_mu = self.mu.as_ref().is_some_and(|mu| !Scaling::new(mu).is_identity());
        has_other_mu && self.expression.unknowns().iter().any(Name::is_quantity)
    }

    /// The expression or a part of it, as the obligations have it.
    pub fn scaled(&self, part: &Expr) -> Expr {
        if self.is_scaled() { part.rewrite(&in_scaled_game) } else { part.clone() }
    }

    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        let mut setting = Vec::new();
        for (name, value) in self.given() {
            setting.push((name, Value::Exactly(value.clone())));
        }
        if self.is_scaled() && self.lambda.is_some() {
            scale_setting(&mut setting);
        }
        setting
    }

    /// Refuses an expression that stands for no one number, or that could be misread.
    fn require_one_meaning(&self) -> Result<(), Malformed> {
        if let Some(name) = self.missing().first() {
            let why = format!("the expression depends on {name}, which the query does not give");
            return Err(Malformed::OffSchema(why));
        }
        if let Some(mu) = &self.mu {
            let scaling = Scaling::new(mu);
            scaling.refuse_phi(&self.expression)?;
            if let Some(lambda) = &self.lambda {
                scaling.refuse_phi(lambda)?;
            }
        }
        Ok(())
    }
}

/// The variables on which the value of `expr` depends, apart from the μ of a quantity.
fn variables(expr: &Expr) -> BTreeSet<Name> {
    // These have the p and q of `r`, `L`, `phi` and `s_plus(x)`.
    let mut found = expr.unknowns();
    found.retain(Name::is_variable);
    expr.any(&mut |part| {
        if let Expr::Name(name) = part
            && name.is_quantity()
        {
            found.extend([Name::P, Name::Q, Name::Lambda]);
            if matches!(
                name,
                Name::Step(_) | Name::Quantity(Quantity::OrbitEnd | Quantity::OrbitLimit)
            ) {
                found.insert(Name::Start);
            }
            if name.is_general() {
                found.extend([Name::alpha(), Name::beta(), Name::first()]);
            }
        }
        false
    });
    found
}

/// Whether it is written `N`, `-N`, `N/D` or `-N/D`, with numerals N and D.
fn is_fraction(expr: &Expr) -> bool {
    let is_numeral = |part: &Expr| matches!(part, Expr::Number(_));
    let is_signed_numeral = |part: &Expr| match part {
        Expr::Apply(Function::Negate, size) => is_numeral(size),
        _ => is_numeral(part),
    };
    match expr {
        Expr::Binary(Operator::Div, pair) => is_signed_numeral(&pair[0]) && is_numeral(&pair[1]),
        _ => is_signed_numeral(expr),
    }
}

impl Evaluation {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let Self { query, claim, .. } = self;
        query.require_one_meaning()?;

        let mut obligations = Vec::new();
        let mut bracketed = query.scaled(&query.expression);
        if let Some(exact) = &claim.exact {
            if !is_fraction(exact) {
                return Err(Malformed::OffSchema("`exact` must be a fraction".into()));
            }
            let equation = Atom::compare(exact, Relation::Equal, bracketed);
            obligations.push(Obligation::concluding(Some("exact".into()), vec![equation]));
            // By that equation, a bracket of the fraction is one of the expression.
            bracketed = exact.clone();
        }
        let [lo, hi] = claim.value.bounds();
        let bounds = Atom::between(lo, bracketed, hi);
        obligations.push(Obligation::concluding(Some("value".into()), bounds.into()));

        let groups = vec![Group { setting: query.setting(), obligations }];
        match &query.mu {
            Some(mu) => Scaling::new(mu).justify(groups),
            None => Ok(groups),
        }
    }
}
