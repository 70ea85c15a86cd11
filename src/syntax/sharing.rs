//! Several names in one comparison: `p, q > 1`, `x, y in [0, 1]`, `(p, q) = (3, 2)`.

use super::error::{Result, quoted};
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::limits::SHARERS;

impl InputParser<'_> {
    /// How many words stand from `start` on, each with a comma after it. It stops counting at the
    /// limit.
    fn listed(&self, start: usize) -> usize {
        let is_listed = |k: &usize| {
            self.word(start + 2 * k).is_some() && *self.kind(start + 2 * k + 1) == TokenKind::Comma
        };
        (0..SHARERS - 1).take_while(is_listed).count()
    }

    /// How many names come next that share the comparison of the name after them.
    pub(super) fn sharers(&self) -> usize {
        let listed = self.listed(self.at);
        let after = self.at + 2 * listed + 1;
        let words: Vec<_> = (0..=listed).filter_map(|k| self.word(self.at + 2 * k)).collect();
        // In `for all x, y, x > 0` the list ends before the second x.
        if words.iter().enumerate().any(|(k, word)| words[..k].contains(word)) {
            return 0;
        }
        let are_names =
            words.len() > listed && words.iter().all(|word| Name::named(word).is_some());
        let is_shared = self.word(after) == Some("in")
            || self.is_not_in(after)
            || (are_names && matches!(self.kind(after), TokenKind::Relation(_)));
        if is_shared { listed } else { 0 }
    }

    /// The atoms by which the `sharers`, from the token `start` on, have the first bound of the
    /// `chain` too.
    pub(super) fn shared(
        &self,
        start: usize,
        sharers: &[Expr],
        chain: &[Atom],
    ) -> Result<Vec<Atom>> {
        let ([Atom::Compare(last, relation, bound), ..], [_, ..]) = (chain, sharers) else {
            return Ok(Vec::new());
        };
        // In `0 < p, q, lambda < 2` the first bound may be meant for all three.
        if let Some((comma, Atom::Compare(other, before, middle))) = &self.last_chain
            && comma + 1 == start
            && *self.kind(*comma) == TokenKind::Comma
            && *before != Relation::Equal
            && !middle.unknowns().is_empty()
        {
            let cause = format!(
                "the names after this comma may share the bounds on {}: put `and` in its place, or \
                 give each its range, as in `x, y, z in (0, 1)`",
                quoted(middle)
            );
            let both = |x| format!(", {other} {before} {x} {relation} {bound}");
            let each: String = sharers.iter().chain([last]).map(both).collect();
            let is_range = chain.len() == 1 && other.unknowns().is_empty();
            let ranges = self.replaced(*comma..self.at, &format!(" {relation} {bound}{each}"));
            let apart = self.replaced(*comma..start, " and");
            let repairs = is_range.then_some(ranges).into_iter().chain([apart]);
            return Err(self.error(*comma..start, cause).offering(repairs));
        }
        // In `p, q, lambda > L` it is surely meant for the last alone.
        let names = bound.unknowns();
        let is_in_bound = |x: &&Expr| matches!(x, Expr::Name(name) if names.contains(name));
        if let Some(x) = sharers.iter().find(is_in_bound) {
            let cause = format!(
                "{} cannot share a bound that depends on it: give each variable its own comparison",
                quoted(x)
            );
            // The game's own variables need no mention.
            let are_own =
                sharers.iter().all(|x| matches!(x, Expr::Name(name) if name.is_parameter()));
            let last = start + 2 * sharers.len();
            let repair =
                are_own.then(|| self.replaced(start..last + 1, self.source(last..last + 1)));
            return Err(self.error(start..self.at, cause).offering(repair));
        }
        let copy = |x: &Expr| {
            self.count_copy(start, bound)?;
            Ok(Atom::compare(x, *relation, bound))
        };
        sharers.iter().map(copy).collect()
    }

    /// The equations of `(p, q) = (3, 2)`, if such a one comes next.
    pub(super) fn tuples(&mut self) -> Result<Option<Vec<Atom>>> {
        let start = self.at;
        let round = TokenKind::Open(BracketShape::Round);
        let close = start + 2 * self.listed(start + 1) + 2;
        let is_equation = *self.peek() == round
            && close > start + 2
            && *self.kind(close + 1) == TokenKind::Relation(Relation::Equal)
            && *self.kind(close + 2) == round;
        if !is_equation {
            return Ok(None);
        }
        let names = self.arguments()?;
        if !self.eat(&TokenKind::Relation(Relation::Equal)) || *self.peek() != round {
            return Err(self.expected("`=` and the values"));
        }
        let values = self.arguments()?;
        if names.len() != values.len() {
            let cause = format!("these are {} names and {} values", names.len(), values.len());
            return Err(self.error(start..self.at, cause));
        }
        let pairs = names.into_iter().zip(values);
        Ok(Some(
            pairs.map(|(x, value)| Atom::compare(x.expr, Relation::Equal, value.expr)).collect(),
        ))
    }
}
