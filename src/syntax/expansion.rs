//! Writes a definition out where it is used, within the limits on size.

use std::collections::BTreeMap;

use super::definitions::{Definition, Glossary, GlossaryEntry, placeholder};
use super::error::{Result, quoted};
use super::expression::Subtree;
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use crate::checker::language::{Expr, Function, Name};
use crate::limits;

impl<'a> InputParser<'a> {
    /// The definition that `word` names, unless an argument hides it.
    pub(super) fn defined(&self, word: &str) -> Option<&'a GlossaryEntry> {
        if self.scope.argument(word).is_some() {
            return None;
        }
        self.scope.definitions()?.entries.get(word)
    }

    /// Reads the defined name that comes next, with its arguments, and writes it out.
    pub(super) fn use_of(&mut self, entry: &GlossaryEntry) -> Result<Subtree> {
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
        entry: &GlossaryEntry,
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
        let Some(Glossary { copied, .. }) = self.scope.definitions() else { return Ok(()) };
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
