//! The names that a user defines, and what each stands for.
//!
//! A definition is written out where it is used, as a tree, so it needs no parentheses. In its body
//! each argument has a name that nobody can type, so no other variable is ever taken for one.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::error::{Result, quoted};
use super::expression::Subtree;
use super::names;
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use crate::checker::language::{Expr, Function, Name};
use crate::limits;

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
pub(super) struct Entry {
    pub definition: Definition,
    /// The value, with a [`placeholder`] for each argument.
    pub body: Expr,
    /// The definitions that it uses, directly or not.
    pub needs: BTreeSet<String>,
    pub warnings: Vec<String>,
}

/// The definitions that a claim may use.
#[derive(Debug, Default)]
pub struct Definitions {
    pub(super) entries: BTreeMap<String, Entry>,
    /// The size of all that has been written out more often than it was typed. All the texts that
    /// share the definitions count together, so that a short file cannot fill the memory.
    copied: Cell<usize>,
}

/// What stands for the argument with this index in the body of a definition.
pub(super) fn placeholder(index: usize) -> Name {
    Name::Free(format!("#{index}").into())
}

impl Definitions {
    /// A warning on each free variable that is nearly the name of a definition.
    pub(super) fn near_misses(&self, variables: &BTreeSet<Name>) -> Vec<String> {
        let known: Vec<_> = self.entries.keys().map(String::as_str).collect();
        let warning = |variable: &Name| {
            let word = variable.to_string();
            // `x` and `X` are often two things, and so are `lambda_1` and `lambda_2`.
            let meant = names::closest(&word, &known).filter(|meant| {
                let index = |name: &str| Some(name.split_once('_')?.1.to_lowercase());
                word.len() > 2 && (index(&word).is_none() || index(&word) == index(meant))
            })?;
            Some(format!(
                "{} is read as a free variable: did you mean the defined {}?",
                quoted(&word),
                quoted(meant)
            ))
        };
        let free = variables.iter().filter(|name| matches!(name, Name::Free(_)));
        free.filter_map(warning).collect()
    }
}

impl<'a> InputParser<'a> {
    /// The definition that `word` names, unless an argument hides it.
    pub(super) fn defined(&self, word: &str) -> Option<&'a Entry> {
        if self.scope.argument(word).is_some() {
            return None;
        }
        self.scope.definitions()?.entries.get(word)
    }

    /// Reads the defined name that comes next, with its arguments, and writes it out.
    pub(super) fn use_of(&mut self, entry: &Entry) -> Result<Subtree> {
        let start = self.at;
        self.at += 1;
        if entry.definition.arguments.is_empty() && self.bracket_follows() {
            let name = &entry.definition.name;
            let product = quoted(format!("{name}*(…)"));
            let cause = format!(
                "{} is defined with no argument: for a product write {product}",
                quoted(name)
            );
            return Err(self.error(start..self.at + 1, cause));
        }
        let is_called = *self.peek() == TokenKind::Open(BracketShape::Round);
        let values = if is_called { self.arguments()? } else { Vec::new() };
        self.written_out(start, entry, &values)
    }

    /// The value of a definition that the tokens from `start` up to here use.
    pub(super) fn written_out(
        &mut self,
        start: usize,
        entry: &Entry,
        values: &[Subtree],
    ) -> Result<Subtree> {
        let Definition { name, arguments, .. } = &entry.definition;
        if values.len() != arguments.len() {
            let listed: Vec<_> = arguments.iter().map(Name::to_string).collect();
            let cause = format!(
                "{} takes {} {}, as in {}, but has {} here",
                quoted(name),
                arguments.len(),
                if arguments.len() == 1 { "argument" } else { "arguments" },
                quoted(format!("{name}({})", listed.join(", "))),
                values.len()
            );
            return Err(self.error(start..self.at, cause));
        }
        let values: BTreeMap<_, _> = (0..).map(placeholder).zip(values).collect();
        let expr = entry.body.substitute(&|name| Some(values.get(name)?.expr.clone()));
        if expr.nodes(limits::TOKENS).is_none() {
            let limit = limits::TOKENS;
            let cause = format!("when written out, this is past the limit of {limit} tokens");
            return Err(self.error(start..self.at, cause));
        }
        self.count_copy(start, &expr)?;
        if entry.body.any(&mut |part| matches!(part, Expr::Apply(Function::Phi, _))) {
            self.first_phi.get_or_insert(start);
        }
        if self.used.insert(name.clone()) {
            self.used.extend(entry.needs.iter().cloned());
        }
        self.measured(start, expr)
    }

    /// Pays for a copy of `expr`, which the tokens from `start` up to here ask for.
    pub(super) fn count_copy(&self, start: usize, expr: &Expr) -> Result<()> {
        let Some(Definitions { copied, .. }) = self.scope.definitions() else { return Ok(()) };
        let is_too_much = expr.any(&mut |part| {
            // A long numeral or name counts as one node for about every 8 characters.
            let length = match part {
                Expr::Number(number) => number.bits() as usize / 32,
                Expr::Name(Name::Free(name)) => name.len() / 8,
                _ => 0,
            };
            copied.set(copied.get().saturating_add(1 + length));
            copied.get() > limits::WRITTEN_NODES
        });
        if is_too_much {
            let cause = format!(
                "with this, the definitions and sets that are written out are past the limit of {} \
                 nodes in all",
                limits::WRITTEN_NODES
            );
            return Err(self.error(start..self.at, cause));
        }
        Ok(())
    }
}
