//! The names that a user defines, and what each stands for.
//!
//! A definition is written out where it is used, as a tree, so it needs no parentheses. In its body
//! each argument has a name that nobody can type, so no other variable is ever taken for one.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use crate::checker::language::{Expr, Name};

/// One definition, as a report shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    /// None for a constant.
    pub arguments: Vec<Name>,
    /// In terms of the arguments, with other definitions written out.
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub(super) struct GlossaryEntry {
    pub definition: Definition,
    /// The value, with a [`placeholder`] for each argument.
    pub body: Expr,
    /// The definitions that it uses, directly or not.
    pub needs: BTreeSet<String>,
    pub warnings: Vec<String>,
}

/// The definitions that a claim may use.
#[derive(Debug, Default)]
pub struct Glossary {
    pub(super) entries: BTreeMap<String, GlossaryEntry>,
    /// The size of all that has been written out more often than it was typed. All the texts that
    /// share the definitions count together, so that a short file cannot fill the memory.
    pub(super) copied: Cell<usize>,
}

/// What stands for the argument with this index in the body of a definition.
pub(super) fn placeholder(index: usize) -> Name {
    Name::Free(format!("#{index}").into())
}
