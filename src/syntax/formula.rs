//! The grammar of connectives. From the tightest: `not`, `and`, `or`, the comma, `<=>`, `=>`.
//!
//! Where `<=>` meets a comma, another `<=>`, or a `=>` on its right, people disagree on what is
//! meant, so those need parentheses.

use std::ops::Range;

use super::comparison::any_of;
use super::error::{Result, SyntaxError, quoted_line};
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use crate::checker::language::{Atom, Statement};
use crate::limits;

/// Formulas with commas between them.
pub(super) struct List {
    pub atoms: Vec<Atom>,
    /// The tokens of each formula.
    pub items: Vec<Range<usize>>,
    /// The index of the first atom of the last formula.
    pub last_atoms: usize,
    /// The last comma that no `and` follows.
    comma: Option<usize>,
}

impl List {
    pub fn tokens(&self) -> Range<usize> {
        self.items[0].start..self.items[self.items.len() - 1].end
    }
}

/// A statement that serves as a part of another: `A => B` is `not(A) or B`.
pub(super) fn as_formula(Statement { hypotheses, conclusion }: Statement) -> Vec<Atom> {
    if hypotheses.is_empty() {
        return conclusion;
    }
    vec![Atom::Or(vec![vec![Atom::Not(hypotheses)], conclusion])]
}

impl InputParser<'_> {
    pub(super) fn ends_clause(&self, index: usize) -> bool {
        matches!(
            self.kind(index),
            TokenKind::Comma
                | TokenKind::Semicolon
                | TokenKind::Colon
                | TokenKind::Opener(_)
                | TokenKind::Implies
                | TokenKind::Iff
                | TokenKind::Close(_)
                | TokenKind::Stop
                | TokenKind::End
        ) || matches!(self.word(index), Some("and" | "or"))
    }

    /// `[list "=>"] list ["<=>" list]`. With it comes the last comma of a list that stands alone.
    /// Its hypotheses, if some have been read already, began at the token `start`.
    pub(super) fn implication_after(&mut self, start: usize) -> Result<(Statement, Option<usize>)> {
        let mut last = self.list()?;
        let mut hypotheses = Vec::new();
        if self.eat(&TokenKind::Implies) {
            hypotheses = std::mem::replace(&mut last, self.list()?).atoms;
        }
        let comma = last.comma.filter(|_| hypotheses.is_empty());
        let conclusion = match self.peek() {
            TokenKind::Iff => vec![self.equivalence(start, last)?],
            _ => last.atoms,
        };
        if *self.peek() == TokenKind::Implies {
            return Err(self.second_arrow(self.at));
        }
        Ok((Statement { hypotheses, conclusion }, comma))
    }

    pub(super) fn second_arrow(&self, token: usize) -> SyntaxError {
        let cause = "a claim has one `=>` outside parentheses: join hypotheses with commas, and \
             write \"at least\" as `>=`";
        self.error(token..token + 1, cause)
    }

    /// The `<=>` that comes next, in the implication that began at the token `start`.
    fn equivalence(&mut self, start: usize, left: List) -> Result<Atom> {
        let sign = self.at;
        self.at += 1;
        let right = self.list()?;
        let has_commas = left.items.len() > 1 || right.items.len() > 1;
        if has_commas || matches!(self.peek(), TokenKind::Iff | TokenKind::Implies) {
            return Err(self.unclear_equivalence(start, sign, &left, &right));
        }
        Ok(Atom::Iff(left.atoms, right.atoms))
    }

    /// The error for the `<=>` at the token `sign`, with a line to type for each reading.
    fn unclear_equivalence(
        &mut self,
        start: usize,
        sign: usize,
        left: &List,
        right: &List,
    ) -> SyntaxError {
        let (after, next) = (self.at, self.peek().clone());
        let mut c = "";
        if matches!(next, TokenKind::Iff | TokenKind::Implies) {
            self.at += 1;
            match self.list() {
                Ok(third) => c = self.source(third.tokens()),
                Err(error) => return error,
            }
        }
        let side = |list: &List| match list.items.len() {
            1 => self.source(list.tokens()).to_owned(),
            _ => format!("({})", self.source(list.tokens())),
        };
        let (a, b) = (side(left), side(right));
        let first = left.tokens().start;
        let given =
            if start < first { format!("{} ", self.source(start..first)) } else { String::new() };
        let (place, what, readings) = match next {
            TokenKind::Iff => (
                after,
                "a chain of `<=>`",
                [format!("({a} <=> {b}) and ({b} <=> {c})"), format!("({a} <=> {b}) <=> {c}")],
            ),
            TokenKind::Implies => {
                let both = format!("({a} <=> {b}) => {c}");
                let both = if given.is_empty() { both } else { format!("({both})") };
                (after, "`=>` after `<=>`", [both, format!("{a} <=> ({b} => {c})")])
            }
            _ => {
                // The other reading takes only the nearest formula on each side.
                let (nearest, before) = left.items.split_last().expect("a list is not empty");
                let inner = self.source(nearest.start..right.items[0].end);
                let others: Vec<_> = (before.iter().chain(&right.items[1..]))
                    .map(|item| self.source(item.clone()))
                    .collect();
                let joint = if given.is_empty() { " =>" } else { "," };
                let narrow = format!("{}{joint} ({inner})", others.join(", "));
                (sign, "`<=>` beside a comma", [format!("{a} <=> {b}"), narrow])
            }
        };
        let readings = readings.map(|reading| format!("{given}{reading}"));
        let [first, second] = readings.each_ref().map(quoted_line);
        let error =
            self.error(place..place + 1, format!("{what} is ambiguous: write {first} or {second}"));
        let is_whole = start == 0 && *self.peek() == TokenKind::End;
        if is_whole { error.offering(readings) } else { error }
    }

    /// `alternatives {("," | ";") ["and"] alternatives}`
    pub(super) fn list(&mut self) -> Result<List> {
        let mut list = List { atoms: Vec::new(), items: Vec::new(), last_atoms: 0, comma: None };
        loop {
            let start = self.at;
            list.last_atoms = list.atoms.len();
            list.atoms.append(&mut self.alternatives()?);
            list.items.push(start..self.at);
            let comma = self.at;
            if self.opener_follows()
                || (!self.eat(&TokenKind::Comma) && !self.eat(&TokenKind::Semicolon))
            {
                return Ok(list);
            }
            let is_capital_variable = self.word(self.at) != Some("or") && !self.starts_formula();
            if self.is_word(self.at, "or") && !is_capital_variable {
                let cause = "a comma means \"and\": write `or` between all the alternatives, with \
                     no comma";
                return Err(self.error(comma..comma + 2, cause));
            }
            if !self.eat_word("and") {
                list.comma = Some(comma);
            }
        }
    }

    /// `all {"or" all}`, where `all` is `unit {"and" unit}`.
    fn alternatives(&mut self) -> Result<Vec<Atom>> {
        let mut alternatives = Vec::new();
        loop {
            let mut all = self.unit()?;
            while self.eat_word("and") {
                all.append(&mut self.unit()?);
            }
            alternatives.push(all);
            if !self.eat_word("or") {
                return Ok(any_of(alternatives));
            }
        }
    }

    /// Whether what follows the next token can only begin a formula. `NOT` and `Or` are variables
    /// where it cannot, as in `NOT > 1`.
    fn starts_formula(&self) -> bool {
        self.operand_at(self.at + 1) || self.is_word(self.at + 1, "not")
    }

    /// `"not" unit | "(" implication ")" | comparison`
    fn unit(&mut self) -> Result<Vec<Atom>> {
        let is_negation = self.word(self.at) == Some("not")
            || (self.is_word(self.at, "not") && self.starts_formula());
        if !is_negation && !self.opens_formula() {
            return self.comparison();
        }
        if self.connectives == limits::CONNECTIVES {
            let limit = limits::CONNECTIVES;
            return Err(self.here(format!("formulas are nested past the limit of {limit} levels")));
        }
        let first = self.at;
        self.at += 1;
        self.connectives += 1;
        let atoms = if !is_negation {
            self.bracketed(first)?
        } else if self.opens_formula() {
            self.at += 1;
            vec![Atom::Not(self.bracketed(first + 1)?)]
        } else {
            vec![Atom::Not(self.unit()?)]
        };
        self.connectives -= 1;
        Ok(atoms)
    }

    /// What follows the opening bracket at the token `open`, with its partner.
    fn bracketed(&mut self, open: usize) -> Result<Vec<Atom>> {
        let (statement, _) = self.implication_after(self.at)?;
        self.close(open)?;
        Ok(as_formula(statement))
    }

    /// Whether the next token is a bracket round a formula, and not round a number.
    fn opens_formula(&self) -> bool {
        use BracketShape::{Curly, Round, Square};
        if !matches!(self.peek(), TokenKind::Open(Round | Square | Curly)) {
            return false;
        }
        let mut depth = 0;
        for index in self.at.. {
            match self.kind(index) {
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) => depth -= 1,
                TokenKind::Relation(_) => return true,
                TokenKind::Word(word) if word == "in" => return true,
                TokenKind::End => break,
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
        false
    }
}
