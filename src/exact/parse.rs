//! Reads the plain ASCII grammar of `docs/certificates.md`, and nothing else.
//! What people type is the business of `syntax`.

use std::str::FromStr;

use super::{Atom, Conjunction, Expr, Function, Name, Operator, Parity, Quantity, Relation, Statement, Subject, Word};
use crate::limits;

/// Why a text is not in the plain grammar.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

type Result<T> = std::result::Result<T, ParseError>;

const KEYWORDS: [&str; 10] = ["mu", "and", "or", "not", "in", "optimal", "greedy", "alice", "bazza", "draw"];
const SYMBOLS: [&str; 17] = ["=>", "<=", ">=", "!=", "<", ">", "=", "+", "-", "*", "/", "^", "(", ")", "[", "]", ","];

/// The length of the token that `text` starts with.
fn token_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let in_word = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[0].is_ascii_digit() && bytes[at - 1] == b'e',
        byte => byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.',
    };
    if bytes[0].is_ascii_alphanumeric() {
        return Some((1..bytes.len()).find(|&at| !in_word(at)).unwrap_or(bytes.len()));
    }
    SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)).map(|symbol| symbol.len())
}

struct Parser<'a> {
    /// The tokens still to read, last first.
    tokens: Vec<&'a str>,
    nesting: usize,
}

/// An expression, and the levels of its tree.
type Tree = (Expr, usize);

fn too_deep() -> ParseError {
    ParseError(format!("an expression is nested past the limit of {} levels", limits::NESTING))
}

fn grown(expr: Expr, below: usize) -> Result<Tree> {
    if below < limits::NESTING { Ok((expr, below + 1)) } else { Err(too_deep()) }
}

fn joined(left: Tree, operator: Operator, right: Tree) -> Result<Tree> {
    grown(left.0.binary(operator, right.0), left.1.max(right.1))
}

impl<'a> Parser<'a> {
    /// Reads all of `text` by one rule of the grammar.
    fn read<T>(text: &'a str, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (mut tokens, mut rest) = (Vec::new(), text.trim_start_matches(' '));
        while !rest.is_empty() {
            if tokens.len() == limits::TOKENS {
                return Err(ParseError(format!("an expression is past the limit of {} tokens", limits::TOKENS)));
            }
            let stray = || ParseError(format!("unexpected {:?}", rest.chars().take(20).collect::<String>()));
            let (token, after) = rest.split_at(token_length(rest).ok_or_else(stray)?);
            tokens.push(token);
            rest = after.trim_start_matches(' ');
        }
        tokens.reverse();
        let mut parser = Self { tokens, nesting: 0 };
        let value = rule(&mut parser)?;
        if parser.tokens.is_empty() { Ok(value) } else { Err(parser.expected("the end")) }
    }

    fn expected(&self, what: &str) -> ParseError {
        let found = self.tokens.last().map_or("the end".into(), |token| format!("`{token:.20}`"));
        ParseError(format!("expected {what}, found {found}"))
    }

    /// Consumes the next token if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        read(self.tokens.last()?).inspect(|_| _ = self.tokens.pop())
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.take(|token| (token == wanted).then_some(())).is_some()
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    fn operator(&mut self, among: [Operator; 2]) -> Option<Operator> {
        self.take(|token| Operator::named(token).filter(|operator| among.contains(operator)))
    }

    /// `open` sum `,` sum `close`.
    fn pair(&mut self, open: &str, close: &str) -> Result<(Tree, Tree)> {
        self.expect(open)?;
        let first = self.sum()?;
        self.expect(",")?;
        let second = self.sum()?;
        self.expect(close).map(|()| (first, second))
    }

    fn parenthesized(&mut self) -> Result<Tree> {
        self.expect("(")?;
        let inner = self.sum()?;
        self.expect(")").map(|()| inner)
    }

    fn sum(&mut self) -> Result<Tree> {
        let mut left = self.product()?;
        while let Some(operator) = self.operator([Operator::Add, Operator::Sub]) {
            left = joined(left, operator, self.product()?)?;
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Tree> {
        let mut left = self.factor()?;
        while let Some(operator) = self.operator([Operator::Mul, Operator::Div]) {
            left = joined(left, operator, self.factor()?)?;
        }
        Ok(left)
    }

    fn factor(&mut self) -> Result<Tree> {
        // Parentheses add no level to the tree, but each adds one to this recursion.
        self.nesting += 1;
        if self.nesting > 2 * limits::NESTING {
            return Err(too_deep());
        }
        let tree = if self.eat("-") {
            self.factor().and_then(|(x, levels)| grown(-x, levels))?
        } else {
            let base = self.primary()?;
            if self.eat("^") { joined(base, Operator::Pow, self.factor()?)? } else { base }
        };
        self.nesting -= 1;
        Ok(tree)
    }

    fn primary(&mut self) -> Result<Tree> {
        if let Some(number) = self.take(|token| token.as_bytes()[0].is_ascii_digit().then(|| token.parse())) {
            Ok((Expr::Number(number.map_err(|error| ParseError(format!("{error}")))?), 1))
        } else if let Some(function) = self.take(Function::named) {
            self.parenthesized().and_then(|(x, levels)| grown(x.apply(function), levels))
        } else if let Some(operator) = self.operator([Operator::Min, Operator::Max]) {
            self.pair("(", ")").and_then(|(left, right)| joined(left, operator, right))
        } else if let Some(name) = self.take(Name::named) {
            Ok((name.into(), 1))
        } else if self.tokens.last() == Some(&"(") {
            self.parenthesized()
        } else {
            Err(self.expected("a number, a name or `(`"))
        }
    }

    /// One atom, or the several that a chain or an `in` stands for.
    fn atoms(&mut self) -> Result<Vec<Atom>> {
        if let Some(subject) = self.take(Subject::named) {
            let atom = if self.eat("!=") { Atom::IsNot } else { self.expect("=").map(|()| Atom::Is)? };
            let word = self.take(|token| Word::named(token).filter(|word| subject.words().contains(word)));
            return Ok(vec![atom(subject, word.ok_or_else(|| self.expected("an outcome"))?)]);
        }
        if self.tokens.iter().rev().nth(1) == Some(&"(")
            && let Some(parity) = self.take(Parity::named)
        {
            return Ok(vec![Atom::Whole(parity, self.parenthesized()?.0)]);
        }
        let (mut left, mut chain) = (self.sum()?.0, Vec::new());
        if self.eat("in") {
            let ((lo, _), (hi, _)) = self.pair("[", "]")?;
            return Ok(Atom::between(lo, left, hi).into());
        }
        while let Some(relation) = self.take(Relation::named) {
            let right = self.sum()?.0;
            chain.push(Atom::compare(left, relation, &right));
            left = right;
        }
        if chain.is_empty() { Err(self.expected("a comparison")) } else { Ok(chain) }
    }

    fn list(&mut self, separator: &str) -> Result<Vec<Atom>> {
        let mut atoms = self.atoms()?;
        while self.eat(separator) {
            atoms.append(&mut self.atoms()?);
        }
        Ok(atoms)
    }

    fn statement(&mut self) -> Result<Statement> {
        let mut hypotheses = Vec::new();
        if self.tokens.contains(&"=>") {
            hypotheses = self.list(",")?;
            self.expect("=>")?;
        }
        Ok(Statement { hypotheses, conclusion: self.list("and")? })
    }
}

impl Name {
    /// The name that is spelled `text`, unless that is a keyword or no name at all.
    pub fn named(text: &str) -> Option<Self> {
        if let Some((_, name)) = Self::SPELLINGS.into_iter().find(|(spelling, _)| *spelling == text) {
            return Some(name);
        }
        if let Some(index) = text.strip_prefix("orbit.s") {
            return index.parse().ok().filter(|k: &u32| *k > 0 && k.to_string() == index).map(Self::Step);
        }
        let word = text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let reserved = KEYWORDS.contains(&text) || Function::named(text).is_some() || Operator::named(text).is_some();
        Quantity::named(text).map(Self::Quantity).or_else(|| (word && !reserved).then(|| Self::Free(text.into())))
    }
}

macro_rules! read_by {
    ($($name:ty: $rule:expr;)+) => {$(
        impl FromStr for $name {
            type Err = ParseError;
            fn from_str(text: &str) -> Result<Self> {
                Parser::read(text, $rule)
            }
        }
    )+};
}

read_by! {
    Name: |parser| parser.take(Name::named).ok_or_else(|| parser.expected("a name"));
    Expr: |parser| Ok(parser.sum()?.0);
    Atom: |parser| <[Atom; 1]>::try_from(parser.atoms()?).map(|[atom]| atom).map_err(|_| ParseError("expected one comparison, found a chain".into()));
    Conjunction: |parser| parser.list("and").map(Conjunction);
    Statement: Parser::statement;
}
