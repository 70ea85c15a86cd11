//! The grammar of claims: `HYPOTHESIS, … => CONCLUSION`.

use super::error::{Result, SyntaxError, quoted};
use super::names::{self, NameScope};
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use super::warnings;
use crate::checker::language::{Atom, Expr, Operator, Relation, Statement, Subject, Word};

/// The variables that may share an interval, as in `x, y in [0, 1]`. Each gets a copy of its ends.
const SHARERS: usize = 8;

/// A claim as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedClaim {
    pub statement: Statement,
    /// On the spellings in it that may have been meant otherwise.
    pub warnings: Vec<String>,
}

/// Reads a claim. It has no dotted names and no parities, and outcomes only in its conclusion.
pub fn claim(text: &str) -> Result<TypedClaim> {
    let mut parser = InputParser::new(text, 0..text.len(), None, NameScope::Claim)?;
    if *parser.peek() == TokenKind::End {
        return Err(parser.here("the claim is empty"));
    }
    let first = parser.clauses()?;
    let statement = if parser.eat(&TokenKind::Implies) {
        if let Some(outcome) = first.outcome {
            let cause = "an outcome can only be a conclusion: put conditions on p, q and lambda \
                 before `=>`";
            return Err(parser.error(outcome..outcome + 3, cause));
        }
        Statement { hypotheses: first.atoms, conclusion: parser.clauses()?.atoms }
    } else if let (Some(comma), TokenKind::End | TokenKind::Stop) = (first.comma, parser.peek()) {
        let cause = "this claim has hypotheses but no `=>`: add a conclusion, or join conclusions \
             with `and`";
        return Err(parser.error(comma..comma + 1, cause));
    } else {
        Statement { hypotheses: Vec::new(), conclusion: first.atoms }
    };
    if *parser.peek() == TokenKind::Implies {
        return Err(parser.here(
            "a claim has one `=>`: join hypotheses with commas, and write \"at least\" as `>=`",
        ));
    }
    parser.eat(&TokenKind::Stop);
    parser.finish("`,`, `and`, `=>` or the end of the claim")?;
    Ok(TypedClaim { statement: parser.printable(statement)?, warnings: parser.warnings })
}

/// One side of `=>`, with the tokens of its first outcome and its last comma.
#[derive(Default)]
struct Clauses {
    atoms: Vec<Atom>,
    outcome: Option<usize>,
    comma: Option<usize>,
}

impl InputParser<'_> {
    pub(super) fn ends_clause(&self, index: usize) -> bool {
        matches!(
            self.kind(index),
            TokenKind::Comma
                | TokenKind::Semicolon
                | TokenKind::Implies
                | TokenKind::Stop
                | TokenKind::End
        ) || self.word(index) == Some("and")
    }

    fn clauses(&mut self) -> Result<Clauses> {
        let mut clauses = Clauses::default();
        // The last comparison so far, if only a comma parts it from the next.
        let mut before_comma = None;
        loop {
            let (start, count) = (self.at, clauses.atoms.len());
            // Parentheses around a whole comparison change nothing.
            let wrapped =
                self.wraps_comparison() && self.eat(&TokenKind::Open(BracketShape::Round));
            if let Some(outcome) = self.outcome()? {
                clauses.outcome.get_or_insert(start);
                clauses.atoms.push(outcome);
            } else {
                clauses.atoms.append(&mut self.comparisons()?);
            }
            let is_bare = !wrapped && (start..self.at).all(|index| self.word(index) != Some("in"));
            if let (Some(first), true) = (&before_comma, is_bare) {
                self.warn(warnings::shared_bounds(first, &clauses.atoms[count]));
            }
            if wrapped && !self.eat(&TokenKind::Close(BracketShape::Round)) {
                return Err(self.expected("`)` after one comparison"));
            }
            let comma = self.at;
            let listed = self.eat(&TokenKind::Comma) || self.eat(&TokenKind::Semicolon);
            let joined = self.eat_word("and");
            let is_plain_comma = *self.kind(comma) == TokenKind::Comma && !joined;
            before_comma = clauses.atoms.last().filter(|_| is_bare && is_plain_comma).cloned();
            match (listed, joined) {
                (false, false) => return Ok(clauses),
                (true, false) => clauses.comma = Some(comma),
                (_, true) => {}
            }
        }
    }

    fn wraps_comparison(&self) -> bool {
        let mut depth = 0;
        for index in self.at.. {
            match self.kind(index) {
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) => depth -= 1,
                TokenKind::Relation(_) => return depth == 1,
                TokenKind::Word(word) if word == "in" => return depth == 1,
                TokenKind::End => break,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        false
    }

    /// `optimal = alice` and its like, if one starts here.
    fn outcome(&mut self) -> Result<Option<Atom>> {
        let lower = |index| self.word(index).unwrap_or_default().to_ascii_lowercase();
        let word =
            Word::named(&lower(self.at + 2)).filter(|word| Subject::Optimal.words().contains(word));
        let Some(subject) = Subject::named(&lower(self.at)) else {
            let Some(typed) = self.word(self.at).filter(|_| word.is_some()) else {
                return Ok(None);
            };
            if *self.kind(self.at + 1) != TokenKind::Relation(Relation::Equal) {
                return Ok(None);
            }
            return Err(
                self.here(format!("{} has no outcome: write `optimal` or `greedy`", quoted(typed)))
            );
        };
        self.at += 1;
        let atom = match self.peek() {
            TokenKind::Relation(Relation::Equal) => Atom::Is,
            TokenKind::Relation(Relation::Unequal) => Atom::IsNot,
            _ => return Err(self.expected(&format!("`=` or `!=` after `{subject}`"))),
        };
        self.at += 1;
        let word = word.ok_or_else(|| self.expected("`alice`, `bazza` or `draw`"))?;
        self.at += 1;
        Ok(Some(atom(subject, word)))
    }

    /// A chain, or membership of an interval.
    fn comparisons(&mut self) -> Result<Vec<Atom>> {
        let start = self.at;
        let is_listed = |k: &usize| {
            self.word(start + 2 * k).is_some() && *self.kind(start + 2 * k + 1) == TokenKind::Comma
        };
        let listed = (0..SHARERS - 1).take_while(is_listed).count();
        let mut members = Vec::new();
        if self.word(start + 2 * listed + 1) == Some("in") {
            for _ in 0..listed {
                members.push(self.sum()?.expr);
                self.at += 1;
            }
        }
        let mut left = self.sum()?.expr;
        if self.eat_word("in") {
            members.push(left);
            return self.membership(&members);
        }
        let mut chain = Vec::new();
        while let TokenKind::Relation(relation) = *self.peek() {
            self.at += 1;
            let right = self.sum()?.expr;
            chain.push(Atom::compare(left, relation, &right));
            left = right;
        }
        if chain.is_empty() { Err(self.no_comparison(start)) } else { Ok(chain) }
    }

    fn no_comparison(&self, start: usize) -> SyntaxError {
        let alone = quoted(self.source(start..self.at));
        let advice = match self.peek() {
            TokenKind::Implies => "`=>` means \"implies\", and \"at least\" is `>=`",
            TokenKind::Comma => "give each variable its own comparison, as in `x > 0, y > 0`",
            _ if self.ends_clause(self.at) => "compare it with `<`, `<=`, `=`, `!=`, `>=` or `>`",
            _ => return self.expected("a comparison such as `<=`"),
        };
        let comma =
            self.decimal_comma(start.saturating_sub(1)).or_else(|| self.decimal_comma(self.at));
        comma.unwrap_or_else(|| {
            self.error(start..self.at, format!("{alone} is not a comparison: {advice}"))
        })
    }

    /// The interval after `in`, as bounds on each of the `members`.
    fn membership(&mut self, members: &[Expr]) -> Result<Vec<Atom>> {
        let (lower, upper) =
            if self.eat(&TokenKind::Reals) { (None, None) } else { self.interval()? };
        let mut atoms = Vec::new();
        for x in members {
            atoms.extend(lower.iter().map(|(relation, end)| Atom::compare(end, *relation, x)));
            atoms.extend(upper.iter().map(|(relation, end)| Atom::compare(x, *relation, end)));
            if lower.is_none() && upper.is_none() {
                // All that is left to say is that x is defined.
                atoms.push(Atom::compare(x, Relation::Equal, x));
            }
        }
        Ok(atoms)
    }

    fn interval(&mut self) -> Result<(IntervalEnd, IntervalEnd)> {
        let above = match self.peek() {
            TokenKind::Open(BracketShape::Square) => Relation::AtMost,
            TokenKind::Open(BracketShape::Round) | TokenKind::Close(BracketShape::Square) => {
                Relation::Less
            }
            _ => return Err(self.expected("an interval such as `[0, 1]` or `(0, 1]`")),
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
