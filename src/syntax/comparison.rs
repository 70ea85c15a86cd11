//! The grammar of what connectives join: chains of comparisons, intervals and sets.

use super::error::{Result, SyntaxError, quoted};
use super::names;
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use super::warnings;
use crate::checker::language::{Atom, Expr, Operator, Relation};

/// Which of `in` and `not in` was typed.
#[derive(Clone, Copy)]
pub(super) enum Membership {
    In,
    NotIn,
}

impl Membership {
    /// What it says, given the atoms that `in` stands for.
    pub(super) fn of(self, inside: Vec<Atom>) -> Vec<Atom> {
        match self {
            Self::In => inside,
            Self::NotIn => vec![Atom::Not(inside)],
        }
    }
}

/// That one of the alternatives holds. There is at least one.
pub(super) fn any_of(mut alternatives: Vec<Vec<Atom>>) -> Vec<Atom> {
    if alternatives.len() == 1 { alternatives.remove(0) } else { vec![Atom::Or(alternatives)] }
}

impl InputParser<'_> {
    /// The atoms of one chain, outcome or membership.
    pub(super) fn comparison(&mut self) -> Result<Vec<Atom>> {
        match self.first_outcome_side()? {
            Some(side) => self.outcomes(side),
            None => self.numbers_compared(),
        }
    }

    /// A chain, or membership of an interval or a set.
    fn numbers_compared(&mut self) -> Result<Vec<Atom>> {
        let start = self.at;
        if let Some(equations) = self.tuples()? {
            return Ok(equations);
        }
        let mut members = Vec::new();
        for _ in 0..self.sharers() {
            members.push(self.sum()?.expr);
            self.at += 1;
        }
        let mut left = self.sum()?.expr;
        if let Some(membership) = self.eat_membership() {
            members.push(left);
            let each = self.memberships(&members)?;
            return Ok(each.into_iter().flat_map(|inside| membership.of(inside)).collect());
        }
        let mut chain = Vec::new();
        while let TokenKind::Relation(relation) = *self.peek() {
            self.at += 1;
            let right = self.sum()?.expr;
            chain.push(Atom::compare(left, relation, &right));
            left = right;
        }
        let Some(last) = chain.last() else { return Err(self.no_comparison(start)) };
        self.warn(warnings::turning_chain(self.source(start..self.at), &chain));
        let shared = self.shared(start, &members, &chain)?;
        if let Some((end, before)) = self.last_chain.replace((self.at, last.clone()))
            && end + 1 == start
            && *self.kind(end) == TokenKind::Comma
        {
            self.warn(warnings::shared_bounds(&before, &chain[0]));
        }
        Ok([shared, chain].concat())
    }

    fn no_comparison(&self, start: usize) -> SyntaxError {
        let alone = quoted(self.source(start..self.at));
        let advice = match self.peek() {
            TokenKind::Implies => "`=>` means \"implies\", and \"at least\" is `>=`",
            TokenKind::Comma => "give each variable its own comparison, as in `x > 0, y > 0`",
            _ if self.ends_clause(self.at) => "compare it with `<`, `<=`, `=`, `!=`, `>=` or `>`",
            _ => return self.expected("a comparison such as `<=`"),
        };
        let advice = self.advice_after_or(start).unwrap_or(advice.into());
        let comma =
            self.decimal_comma(start.saturating_sub(1)).or_else(|| self.decimal_comma(self.at));
        comma.unwrap_or_else(|| {
            // `p and q > 1`.
            let is_listed =
                self.at == start + 1 && self.word(start).is_some() && self.is_word(self.at, "and");
            let listed = is_listed.then(|| {
                self.replaced(start..self.at + 1, &format!("{},", self.source(start..self.at)))
            });
            self.error(start..self.at, format!("{alone} is not a comparison: {advice}"))
                .offering(listed)
        })
    }

    /// What to write for `x = 1 or 2`, whose last number begins at `start`.
    fn advice_after_or(&self, start: usize) -> Option<String> {
        let (end, before) = self.last_chain.as_ref()?;
        if end + 1 != start || !self.is_word(*end, "or") {
            return None;
        }
        let Atom::Compare(x, Relation::Equal, first) = before else {
            return Some("each side of `or` needs a comparison of its own".into());
        };
        let more = if self.is_word(self.at, "or") { ", …" } else { "" };
        let set = format!("{x} in {{{first}, {}{more}}}", self.source(start..self.at));
        Some(format!("for one of several values write {}", quoted(set)))
    }

    pub(super) fn is_not_in(&self, index: usize) -> bool {
        self.is_word(index, "not") && self.is_word(index + 1, "in")
    }

    pub(super) fn eat_membership(&mut self) -> Option<Membership> {
        if self.is_not_in(self.at) {
            self.at += 2;
            return Some(Membership::NotIn);
        }
        if self.eat_word("in") { Some(Membership::In) } else { None }
    }

    /// For each of the `members`, that it lies in the interval or the set that comes next.
    fn memberships(&mut self, members: &[Expr]) -> Result<Vec<Vec<Atom>>> {
        if *self.peek() == TokenKind::Open(BracketShape::Curly) {
            let start = self.at;
            let values = self.set(|parser| Ok(parser.sum()?.expr))?;
            for x in members {
                for _ in &values {
                    self.count_copy(start, x)?;
                }
            }
            let is_one = |x: &Expr| {
                let equation = |value| vec![Atom::compare(x, Relation::Equal, value)];
                any_of(values.iter().map(equation).collect())
            };
            return Ok(members.iter().map(is_one).collect());
        }
        let (lower, upper) = if self.eat_reals() { (None, None) } else { self.interval()? };
        let bounds = |x: &Expr| {
            let mut atoms = Vec::new();
            atoms.extend(lower.iter().map(|(relation, end)| Atom::compare(end, *relation, x)));
            atoms.extend(upper.iter().map(|(relation, end)| Atom::compare(x, *relation, end)));
            if atoms.is_empty() {
                // All that is left to say is that x is defined.
                atoms.push(Atom::compare(x, Relation::Equal, x));
            }
            atoms
        };
        Ok(members.iter().map(bounds).collect())
    }

    fn eat_reals(&mut self) -> bool {
        self.eat(&TokenKind::Reals) || (self.word(self.at) == Some("R") && self.eat_word("R"))
    }

    /// The elements of `{a, b, c}`, of which there is at least one.
    pub(super) fn set<T>(&mut self, element: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if !self.eat(&TokenKind::Open(BracketShape::Curly)) {
            return Err(self.expected("a set such as `{alice, draw}`"));
        }
        if *self.peek() == TokenKind::Close(BracketShape::Curly) {
            return Err(self.error(self.at - 1..self.at + 1, "this set is empty"));
        }
        let mut elements = vec![element(self)?];
        let mut separators = Vec::new();
        while self.eat(&TokenKind::Comma) || self.eat(&TokenKind::Semicolon) {
            separators.push(self.at - 1);
            elements.push(element(self)?);
        }
        if !self.eat(&TokenKind::Close(BracketShape::Curly)) {
            return Err(self.expected("`,` or `}` in a set such as `{3, 4, 5}`"));
        }
        // Those who write `{0,5;1,5}` mean decimal commas.
        if separators.iter().any(|&index| *self.kind(index) == TokenKind::Semicolon)
            && let Some(error) = separators.iter().find_map(|&index| self.decimal_comma(index))
        {
            return Err(error);
        }
        self.only_separators(&separators)?;
        Ok(elements)
    }

    fn interval(&mut self) -> Result<(IntervalEnd, IntervalEnd)> {
        let above = match self.peek() {
            TokenKind::Open(BracketShape::Square) => Relation::AtMost,
            TokenKind::Open(BracketShape::Round) | TokenKind::Close(BracketShape::Square) => {
                Relation::Less
            }
            _ => {
                return Err(
                    self.expected("an interval such as `(0, 1]`, or a set such as `{3, 4}`")
                );
            }
        };
        self.at += 1;
        let lo = self.end(Operator::Sub)?;
        let comma = self.at;
        if !self.eat(&TokenKind::Comma) && !self.eat(&TokenKind::Semicolon) {
            return Err(self.expected("a comma between the ends of the interval"));
        }
        let hi = self.end(Operator::Add)?;
        let below = match self.peek() {
            TokenKind::Close(BracketShape::Square) => Relation::AtMost,
            TokenKind::Close(BracketShape::Round) | TokenKind::Open(BracketShape::Square) => {
                Relation::Less
            }
            TokenKind::Comma | TokenKind::Semicolon => {
                return Err(self
                    .decimal_comma(comma)
                    .unwrap_or_else(|| self.expected("the end of the interval")));
            }
            _ => return Err(self.expected("`]` or `)` to end the interval")),
        };
        self.at += 1;
        self.only_separators(&[comma])?;
        Ok((lo.map(|lo| (above, lo)), hi.map(|hi| (below, hi))))
    }

    /// An end of an interval, or `None` for the infinity with this `sign`.
    fn end(&mut self, sign: Operator) -> Result<Option<Expr>> {
        let (written, at) = match *self.peek() {
            TokenKind::Operator(written) => (written, self.at + 1),
            _ => (Operator::Add, self.at),
        };
        if *self.kind(at) != TokenKind::Infinity && !self.word(at).is_some_and(names::is_infinity) {
            return self.sum().map(|tree| Some(tree.expr));
        } else if written != sign {
            return Err(
                self.error(self.at..at + 1, "this infinity is at the wrong end of the interval")
            );
        }
        self.at = at + 1;
        Ok(None)
    }
}

/// An end of an interval, with `<` or `<=`, unless it is infinite.
type IntervalEnd = Option<(Relation, Expr)>;
