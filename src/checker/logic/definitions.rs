//! The facts of the form `x = u` that *define* x: `docs/format.md#definitions`.
//!
//! Following definitions never leads in a circle, so whoever follows them comes to an end.

use std::collections::{BTreeMap, BTreeSet};

use super::work::Work;
use crate::checker::language::{Expr, Name};
use crate::checker::limits;

#[derive(Clone, Debug, Default)]
pub(super) struct Definitions {
    values: BTreeMap<Name, Expr>,
    /// The names from which no chain of definitions leads to an unknown that has no definition.
    fixed: BTreeSet<Name>,
}

impl Definitions {
    pub fn get(&self, name: &Name) -> Option<&Expr> {
        self.values.get(name)
    }

    /// Takes `name = value` for a definition, if it may be one. To pass it over is always safe.
    pub fn offer(&mut self, name: &Name, value: &Expr, work: &Work) {
        let is_unknown = name.is_variable() || name.is_quantity();
        let has_room = self.values.len() < limits::DEFINITIONS && !work.is_spent();
        if !is_unknown || !has_room || self.values.contains_key(name) {
            return;
        }
        let would_be_circular = self.reached_from(value, work).contains(name);
        if would_be_circular {
            return;
        }
        self.values.insert(name.clone(), value.clone());
        // This may fix `name`, and then the names that were waiting for it, and so on.
        while let Some(name) = self.newly_fixed(work) {
            self.fixed.insert(name);
        }
    }

    fn newly_fixed(&self, work: &Work) -> Option<Name> {
        for (name, value) in &self.values {
            if !self.fixed.contains(name) && self.is_fixed(value, work) {
                return Some(name.clone());
            }
        }
        None
    }

    /// Whether the definitions leave `expr` one value at most.
    pub fn is_fixed(&self, expr: &Expr, work: &Work) -> bool {
        work.read(expr) && expr.unknowns().is_subset(&self.fixed)
    }

    /// The unknowns of `expr`, those of their definitions, and so on.
    pub fn reached_from(&self, expr: &Expr, work: &Work) -> BTreeSet<Name> {
        let mut reached = BTreeSet::new();
        let mut pending = Vec::from_iter(expr.unknowns());
        while let Some(name) = pending.pop() {
            if reached.contains(&name) {
                continue;
            }
            if let Some(value) = self.values.get(&name) {
                work.read(value);
                pending.extend(value.unknowns());
            }
            reached.insert(name);
        }
        reached
    }
}
