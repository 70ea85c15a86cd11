//! What becomes of a statement at every point of a part of the window: `docs/format.md#region`.
//!
//! That it holds is the statement itself, with the axes bound. That it fails, or that its
//! hypotheses can be met, takes values for its other variables. They are bound after the axes, so
//! they may depend on the point, and the checker shows that they are defined and allowed at each.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::checker::format::bracket::Bracket;
use crate::checker::format::claim::{Counterexample, breach};
use crate::checker::format::json::{Entries, json_object};
use crate::checker::format::obligation::{Group, Malformed, Obligation, Value};
use crate::checker::format::scaled_claim::{scale_setting, scaled_name, scaled_statement};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement, spelled};

spelled! {
    /// Whether a statement is true, for all values of its other variables.
    PieceVerdict { Holds = "holds", Fails = "fails", Undecided = "undecided" }
}

/// A verdict, and what more is asserted with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Standing {
    pub verdict: PieceVerdict,
    /// Where it holds: that nothing meets the hypotheses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vacuous: Option<bool>,
    /// Where it holds, and not vacuously: values that meet the hypotheses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Counterexample>,
    /// Where it fails: values at which it does. Absent is the same as empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// Where it fails: an expression that is undefined at those values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undefined: Option<Expr>,
}

json_object!(Standing);

/// The points that a standing is about.
#[derive(Clone, Debug)]
pub struct Site<'a> {
    /// Of the axes, by the claim's own names.
    pub bindings: Vec<(Name, Value<'a>)>,
    /// How the first axis compares with a number there, if it is only a part of the box.
    pub only: Option<(Relation, &'a Expr)>,
}

impl<'a> Site<'a> {
    /// The points of a piece at which x stands in this relation to `at`, which lies in the piece.
    pub fn by_edge(x: &Name, piece: &'a Bracket, relation: Relation, at: &'a Expr) -> Self {
        if relation == Relation::Equal {
            return Self { bindings: vec![(x.clone(), Value::Exactly(at.clone()))], only: None };
        }
        Self { bindings: vec![(x.clone(), Value::Within(piece))], only: Some((relation, at)) }
    }
}

impl Standing {
    /// The verdict, and nothing more.
    pub fn bare(verdict: PieceVerdict) -> Self {
        Self { verdict, vacuous: None, example: None, counterexample: None, undefined: None }
    }

    pub fn is_vacuous(&self) -> bool {
        self.vacuous == Some(true)
    }

    /// What it asserts of a claim at a site. `label` gives the label for each role.
    pub fn groups<'a>(
        &self,
        claim: &Statement,
        site: &Site<'a>,
        label: impl Fn(&'static str) -> Cow<'a, str>,
    ) -> Result<Vec<Group<'a>>, Malformed> {
        self.require_consistent()?;
        let statement = scaled_statement(claim)?.into_owned();
        let place = Asserted { site, has_mu: claim.mentions(&Name::mu()) };
        match self.verdict {
            PieceVerdict::Undecided => Ok(Vec::new()),
            PieceVerdict::Holds if self.is_vacuous() => {
                let conclusion = vec![Atom::compare(0, Relation::Less, 0)];
                let impossible = Statement { conclusion, ..statement };
                Ok(vec![place.for_all_values(label("vacuous"), impossible)])
            }
            PieceVerdict::Holds => {
                let hypotheses = statement.hypotheses.clone();
                let mut groups = vec![place.for_all_values(label("holds"), statement)];
                if let Some(values) = &self.example {
                    groups.push(place.at_values(label("example"), values, hypotheses)?);
                }
                Ok(groups)
            }
            PieceVerdict::Fails => {
                let mut atoms = breach(&statement);
                if let Some(part) = &self.undefined {
                    atoms.push(Atom::Not(vec![Atom::compare(part, Relation::Equal, part)]));
                }
                let values = self.counterexample.clone().unwrap_or_default();
                Ok(vec![place.at_values(label("fails"), &values, atoms)?])
            }
        }
    }

    /// Requires that each key goes with the verdict.
    fn require_consistent(&self) -> Result<(), Malformed> {
        let holds = self.verdict == PieceVerdict::Holds;
        let fails = self.verdict == PieceVerdict::Fails;
        let keys = [
            ("vacuous", self.is_vacuous(), holds),
            ("example", self.example.is_some(), holds && !self.is_vacuous()),
            ("counterexample", self.counterexample.is_some(), fails),
            ("undefined", self.undefined.is_some(), fails),
        ];
        for (key, is_there, is_allowed) in keys {
            if is_there && !is_allowed {
                let verdict = self.verdict;
                let why = format!("`{key}` contradicts the rest of a piece marked \"{verdict}\"");
                return Err(Malformed::Inconsistent(why));
            }
        }
        Ok(())
    }
}

/// A site, for a claim that is scaled or is not.
struct Asserted<'s, 'a> {
    site: &'s Site<'a>,
    has_mu: bool,
}

impl<'a> Asserted<'_, 'a> {
    /// What the scaled statement calls a variable of the claim.
    fn name(&self, name: &Name) -> Name {
        if self.has_mu { scaled_name(name) } else { name.clone() }
    }

    /// The hypothesis that keeps to a part of the box, if there is one.
    fn only(&self) -> Vec<Atom> {
        let x = self.name(&self.site.bindings[0].0);
        Vec::from_iter(self.site.only.map(|(relation, at)| Atom::compare(x, relation, at)))
    }

    /// That the statement holds at each point of the site.
    fn for_all_values(&self, label: Cow<'a, str>, mut statement: Statement) -> Group<'a> {
        let bindings = self.site.bindings.iter();
        let setting = bindings.map(|(name, value)| (self.name(name), value.clone())).collect();
        statement.hypotheses.splice(..0, self.only());
        group(setting, label, statement)
    }

    /// That at each point of the site the atoms hold, with these values of the other variables.
    ///
    /// A variable with no value stays free, so this is then asserted for all its values.
    fn at_values(
        &self,
        label: Cow<'a, str>,
        Entries(values): &Counterexample,
        atoms: Vec<Atom>,
    ) -> Result<Group<'a>, Malformed> {
        // The order of the keys in a JSON object must not matter.
        let mut values: Vec<_> = values.iter().collect();
        values.sort_by_cached_key(|(name, _)| name.to_string());

        // No setting may mention a quantity, so a value that does is written in place of its
        // variable. That variable must be one on which the game does not depend, and no axis.
        let mut setting = self.site.bindings.clone();
        let mut written = Entries::default();
        for (name, value) in values {
            if !value.unknowns().iter().any(Name::is_quantity) {
                setting.push((name.clone(), Value::Exactly(value.clone())));
                continue;
            }
            let is_axis = self.site.bindings.iter().any(|(axis, _)| axis == name);
            let is_of_game = *name == Name::mu() || *name == Name::budget();
            if !matches!(name, Name::Free(_)) || is_of_game || is_axis {
                let why = format!("the value of {name} may not depend on a quantity");
                return Err(Malformed::OffSchema(why));
            }
            written.0.push((name.clone(), value.clone()));
        }
        if self.has_mu {
            scale_setting(&mut setting);
        }

        let defined =
            written.0.iter().map(|(_, value)| Atom::compare(value, Relation::Equal, value));
        let filled = |side: &Expr| side.substitute(&|name| written.get(name).cloned());
        let conclusion = defined.chain(atoms.iter().map(|atom| atom.map(&filled))).collect();
        Ok(group(setting, label, Statement { hypotheses: self.only(), conclusion }))
    }
}

fn group<'a>(
    setting: Vec<(Name, Value<'a>)>,
    label: Cow<'a, str>,
    statement: Statement,
) -> Group<'a> {
    let statement = Cow::Owned(statement);
    Group { setting, obligations: vec![Obligation { label: Some(label), bounds: None, statement }] }
}
