//! The points that a standing is about, and obligations over them: `docs/format.md#region`.
//!
//! The axes are bound first. Values for the other variables are bound after them, so they may
//! depend on the point, and the checker shows that they are defined and allowed at each.

use std::collections::BTreeMap;

use crate::checker::format::bracket::Bracket;
use crate::checker::format::claim::Counterexample;
use crate::checker::format::general::require_rule_in;
use crate::checker::format::obligation::{Malformed, Value};
use crate::checker::format::scaled_claim::{scale_setting, scaled_name};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};

/// A box, or a part of one.
#[derive(Clone, Debug)]
pub struct Site<'a> {
    /// Of the axes, by the claim's own names.
    pub bindings: Vec<(Name, Value<'a>)>,
    /// How the first axis compares with a number there, if it is only a part of the box.
    pub only: Option<(Relation, &'a Expr)>,
}

/// A setting, and a statement that is asserted in it.
pub(super) type InSetting<'a> = (Vec<(Name, Value<'a>)>, Statement);

impl<'a> Site<'a> {
    /// The points of a piece at which x stands in this relation to `at`, which lies in the piece.
    pub fn by_edge(x: &Name, piece: &'a Bracket, relation: Relation, at: &'a Expr) -> Self {
        if relation == Relation::Equal {
            return Self { bindings: vec![(x.clone(), Value::Exactly(at.clone()))], only: None };
        }
        Self { bindings: vec![(x.clone(), Value::Within(piece))], only: Some((relation, at)) }
    }

    /// That at each point of the site a statement holds, which is in the scaled terms of `claim`.
    pub(super) fn for_all_values(&self, claim: &Statement, statement: Statement) -> InSetting<'a> {
        let mut setting = Vec::new();
        for (name, value) in &self.bindings {
            setting.push((name_in_proofs(name, claim), value.clone()));
        }
        let hypotheses = [self.restriction(claim), statement.hypotheses].concat();
        (setting, Statement { hypotheses, conclusion: statement.conclusion })
    }

    /// That at each point of the site the atoms hold, with these values of the other variables.
    ///
    /// A variable with no value stays free, so this is then asserted for all its values.
    pub(super) fn at_values(
        &self,
        claim: &Statement,
        values: &Counterexample,
        atoms: &[Atom],
    ) -> Result<InSetting<'a>, Malformed> {
        // The order of the keys in a JSON object must not matter.
        let mut values: Vec<_> = values.0.iter().collect();
        values.sort_by_cached_key(|(name, _)| name.to_string());

        // 1. No setting may mention a quantity. So a value that does is to be written in place of
        //    its variable, and the others are bound.
        let mut setting = self.bindings.clone();
        let mut written = BTreeMap::new();
        for (name, value) in values {
            require_variable(name, claim)?;
            if value.unknowns().iter().any(Name::is_quantity) {
                written.insert(name, value);
            } else {
                setting.push((name.clone(), Value::Exactly(value.clone())));
            }
        }
        self.require_writable(&written)?;
        if claim.mentions(&Name::mu()) {
            scale_setting(&mut setting);
        }

        // 2. A written value must be a number even where its variable occurs only inside a `not`.
        let mut conclusion = Vec::new();
        for value in written.values() {
            conclusion.push(Atom::compare(*value, Relation::Equal, *value));
        }
        let value_of = |name: &Name| written.get(name).map(|value| Expr::clone(value));
        for atom in atoms {
            conclusion.push(atom.map(&|side| side.substitute(&value_of)));
        }
        Ok((setting, Statement { hypotheses: self.restriction(claim), conclusion }))
    }

    /// Requires that to write these values in place of their variables is to give them the values.
    fn require_writable(&self, written: &BTreeMap<&Name, &Expr>) -> Result<(), Malformed> {
        for (name, value) in written {
            // The game depends on a parameter, a rule or μ even where that is not written, and an
            // axis has its value from the point.
            let is_of_game = name.fixes_a_game() || **name == Name::mu();
            let is_axis = self.bindings.iter().any(|(axis, _)| axis == *name);
            if is_of_game || is_axis {
                let why = format!("the value of {name} may not depend on a quantity");
                return Err(Malformed::OffSchema(why));
            }
            // What is written in is not replaced again, so this variable would have two values.
            if let Some(other) = value.unknowns().iter().find(|other| written.contains_key(other)) {
                let why = format!("the value of {name} may not depend on {other}");
                return Err(Malformed::OffSchema(why));
            }
        }
        Ok(())
    }

    /// The hypothesis that keeps to a part of the box, if there is one.
    fn restriction(&self, claim: &Statement) -> Vec<Atom> {
        let Some((relation, at)) = self.only else {
            return Vec::new();
        };
        let (x, _) = &self.bindings[0];
        vec![Atom::compare(name_in_proofs(x, claim), relation, at)]
    }
}

/// Requires a variable of the claim's own, to be an axis or to have a value.
fn require_variable(name: &Name, claim: &Statement) -> Result<(), Malformed> {
    if !name.is_variable() || *name == Name::budget() {
        return Err(Malformed::OffSchema(format!("{name} cannot be given a value or a range")));
    }
    // A claim in which `mu` is not written is about μ = 1, and says nothing of any other μ.
    if *name == Name::mu() && !claim.mentions(name) {
        let why = "mu cannot be given a value or a range, since the statement does not have it";
        return Err(Malformed::OffSchema(why.into()));
    }
    require_rule_in(name, claim)
}

/// Requires that of an axis. A rule that is not written has just one value, and so no range.
pub(super) fn require_axis(name: &Name, claim: &Statement) -> Result<(), Malformed> {
    if name.is_rule() && !claim.mentions(name) {
        let why = format!("{name} cannot be given a range, since the statement does not have it");
        return Err(Malformed::OffSchema(why));
    }
    require_variable(name, claim)
}

/// What the scaled statement calls a variable of the claim.
fn name_in_proofs(name: &Name, claim: &Statement) -> Name {
    if claim.mentions(&Name::mu()) { scaled_name(name) } else { name.clone() }
}
