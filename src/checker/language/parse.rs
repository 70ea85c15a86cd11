//! Reads the plain ASCII grammar of `docs/format.md#statements`, and nothing else. The looser text
//! that people type is read by the module `syntax`, outside the checker.
//!
//! Each rule of the grammar is a function of its name, which consumes the tokens that it reads. A
//! text is read whole or refused, and no tree is given that is past the limit on nesting.

use std::str::FromStr;

use super::play::Move;
use super::token::{ParseError, TokenStream};
use super::{
    Atom, Conjunction, Decimal, Expr, Function, Name, NumeralError, Operator, Parity, Quantity,
    Relation, Side, Statement, Subject, Word,
};
use crate::checker::limits;

type Result<T> = std::result::Result<T, ParseError>;

/// The words that cannot be free variables, besides the functions, `min` and `max`.
const KEYWORDS: [&str; 9] =
    ["and", "or", "not", "in", "optimal", "greedy", "alice", "bazza", "draw"];

/// How many factors may be open at once, which bounds the parser's own stack. Parentheses add no
/// level to the tree, so its limit does not bound this. Twice that limit leaves room for a pair of
/// parentheses at every level.
const OPEN_FACTORS: usize = 2 * limits::NESTING;

/// An expression with the number of its levels, which is within the limit.
struct Tree {
    expr: Expr,
    levels: usize,
}

impl Tree {
    fn new(expr: Expr, levels: usize) -> Result<Self> {
        if levels > limits::NESTING {
            return Err(too_deep());
        }
        Ok(Self { expr, levels })
    }

    fn leaf(expr: Expr) -> Self {
        Self { expr, levels: 1 }
    }

    fn apply(self, function: Function) -> Result<Self> {
        Self::new(self.expr.apply(function), self.levels + 1)
    }

    fn binary(self, operator: Operator, right: Self) -> Result<Self> {
        let levels_below = self.levels.max(right.levels);
        Self::new(self.expr.binary(operator, right.expr), levels_below + 1)
    }
}

fn too_deep() -> ParseError {
    ParseError(format!("an expression is nested past the limit of {} levels", limits::NESTING))
}

struct Parser<'a> {
    tokens: TokenStream<'a>,
    /// The calls of `factor` that have not returned. Every recursion goes through it.
    open_factors: usize,
    /// The same for `inner_formula`, through which atoms are nested.
    open_formulas: usize,
}

impl<'a> Parser<'a> {
    /// Reads all of `text` by one rule of the grammar.
    fn read<T>(text: &'a str, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser =
            Self { tokens: TokenStream::new(text)?, open_factors: 0, open_formulas: 0 };
        let value = rule(&mut parser)?;
        if parser.tokens.peek().is_some() {
            return Err(parser.tokens.expected("the end"));
        }
        Ok(value)
    }

    /// `[atoms {"," atoms} "=>"] formula`
    fn statement(&mut self) -> Result<Statement> {
        let mut hypotheses = Vec::new();
        if self.tokens.contains("=>") {
            hypotheses = self.list(",")?;
            self.tokens.expect("=>")?;
        }
        let conclusion = self.formula()?;
        Ok(Statement { hypotheses, conclusion })
    }

    /// `all ["<=>" all | "or" all {"or" all}]`, where `all` is `atoms {"and" atoms}`.
    fn formula(&mut self) -> Result<Vec<Atom>> {
        let first = self.list("and")?;
        if self.tokens.eat("<=>") {
            return Ok(vec![Atom::Iff(first, self.list("and")?)]);
        }
        if self.tokens.peek() != Some("or") {
            return Ok(first);
        }
        let mut alternatives = vec![first];
        while self.tokens.eat("or") {
            alternatives.push(self.list("and")?);
        }
        Ok(vec![Atom::Or(alternatives)])
    }

    /// `"(" formula ")"`
    fn inner_formula(&mut self) -> Result<Vec<Atom>> {
        self.open_formulas += 1;
        if self.open_formulas > limits::CONNECTIVES {
            let limit = limits::CONNECTIVES;
            return Err(ParseError(format!("atoms are nested past the limit of {limit} levels")));
        }
        self.tokens.expect("(")?;
        let atoms = self.formula()?;
        self.tokens.expect(")")?;
        self.open_formulas -= 1;
        Ok(atoms)
    }

    /// `atoms {separator atoms}`
    fn list(&mut self, separator: &str) -> Result<Vec<Atom>> {
        let mut atoms = self.atoms()?;
        while self.tokens.eat(separator) {
            atoms.extend(self.atoms()?);
        }
        Ok(atoms)
    }

    /// One atom, or the several that a chain or an `in` stands for.
    fn atoms(&mut self) -> Result<Vec<Atom>> {
        // `"not" "(" formula ")"`
        if self.tokens.eat("not") {
            return Ok(vec![Atom::Not(self.inner_formula()?)]);
        }

        // `"(" joined ")"`. Without one of these words, a parenthesis opens an expression.
        if self.tokens.encloses(&["or", "<=>"]) {
            return self.inner_formula();
        }

        // `subject ("=" | "!=") word`
        if let Some(subject) = self.tokens.take(Subject::named) {
            if self.tokens.eat("!=") {
                return Ok(vec![Atom::IsNot(subject, self.word_of(subject)?)]);
            }
            self.tokens.expect("=")?;
            return Ok(vec![Atom::Is(subject, self.word_of(subject)?)]);
        }

        // `"game.first" ("=" | "!=") ("alice" | "bazza")`
        if let Some(atom) = self.who_starts() {
            return Ok(vec![atom]);
        }

        // `("even" | "odd") "(" sum ")"`. Without the parenthesis, those words are variables.
        if self.tokens.peek_second() == Some("(")
            && let Some(parity) = self.tokens.take(Parity::named)
        {
            let n = self.parenthesized()?;
            return Ok(vec![Atom::Whole(parity, n.expr)]);
        }

        // `sum "in" "[" sum "," sum "]"`
        let first = self.sum()?;
        if self.tokens.eat("in") {
            let (lo, hi) = self.pair("[", "]")?;
            return Ok(Atom::between(lo.expr, first.expr, hi.expr).to_vec());
        }

        // `sum relation sum {relation sum}`. Each adjacent pair is one atom.
        let mut chain = Vec::new();
        let mut left = first.expr;
        while let Some(relation) = self.tokens.take(Relation::named) {
            let right = self.sum()?.expr;
            chain.push(Atom::compare(left, relation, &right));
            left = right;
        }
        if chain.is_empty() {
            return Err(self.tokens.expected("a comparison"));
        }
        Ok(chain)
    }

    /// Consumes the next three tokens if they say who starts, or who does not.
    fn who_starts(&mut self) -> Option<Atom> {
        let [name, relation @ ("=" | "!="), side] = self.tokens.peek_three()? else {
            return None;
        };
        let side = Side::named(side).filter(|_| name == "game.first")?;
        let atom = Atom::compare(Name::first(), Relation::named(relation)?, side.number());
        for _ in 0..3 {
            self.tokens.take(|_| Some(()));
        }
        Some(atom)
    }

    fn single_atom(&mut self) -> Result<Atom> {
        match self.atoms()?.as_slice() {
            [atom] => Ok(atom.clone()),
            _ => Err(ParseError("expected one comparison, found a chain".into())),
        }
    }

    /// One of the answers that this subject has.
    fn word_of(&mut self, subject: Subject) -> Result<Word> {
        let answer = |token: &str| Word::named(token).filter(|word| subject.words().contains(word));
        self.tokens.take(answer).ok_or_else(|| self.tokens.expected("an outcome"))
    }

    /// `product {("+" | "-") product}`, grouped to the left.
    fn sum(&mut self) -> Result<Tree> {
        let mut left = self.product()?;
        while let Some(operator) = self.operator([Operator::Add, Operator::Sub]) {
            let right = self.product()?;
            left = left.binary(operator, right)?;
        }
        Ok(left)
    }

    /// `factor {("*" | "/") factor}`, grouped to the left.
    fn product(&mut self) -> Result<Tree> {
        let mut left = self.factor()?;
        while let Some(operator) = self.operator([Operator::Mul, Operator::Div]) {
            let right = self.factor()?;
            left = left.binary(operator, right)?;
        }
        Ok(left)
    }

    /// `"-" factor | primary ["^" factor]`. So `-x^2` is −(x²), and `x^y^z` is x^(y^z).
    fn factor(&mut self) -> Result<Tree> {
        // An error ends the whole reading, so the count need not be put right after one.
        self.open_factors += 1;
        if self.open_factors > OPEN_FACTORS {
            return Err(too_deep());
        }
        let tree = if self.tokens.eat("-") {
            self.factor()?.apply(Function::Negate)?
        } else {
            let base = self.primary()?;
            if self.tokens.eat("^") { base.binary(Operator::Pow, self.factor()?)? } else { base }
        };
        self.open_factors -= 1;
        Ok(tree)
    }

    /// A numeral, a function with its arguments, a name, or a sum in parentheses.
    fn primary(&mut self) -> Result<Tree> {
        if let Some(numeral) = self.tokens.take(as_numeral) {
            let number = numeral.map_err(|error| ParseError(error.to_string()))?;
            return Ok(Tree::leaf(Expr::Number(number)));
        }
        // This is never `Negate`, since `factor` has taken any minus sign. Without a parenthesis,
        // `s_minus` and `s_plus` are names.
        let has_argument = self.tokens.peek_second() == Some("(");
        let called = |token: &str| {
            Function::named(token).filter(|f| has_argument || f.fixed_point().is_none())
        };
        if let Some(function) = self.tokens.take(called) {
            return self.parenthesized()?.apply(function);
        }
        if let Some(operator) = self.operator([Operator::Min, Operator::Max]) {
            let (left, right) = self.pair("(", ")")?;
            return left.binary(operator, right);
        }
        if let Some(name) = self.tokens.take(Name::named) {
            return Ok(Tree::leaf(Expr::Name(name)));
        }
        if self.tokens.peek() == Some("(") {
            return self.parenthesized();
        }
        Err(self.tokens.expected("a number, a name or `(`"))
    }

    /// `"(" sum ")"`
    fn parenthesized(&mut self) -> Result<Tree> {
        self.tokens.expect("(")?;
        let inner = self.sum()?;
        self.tokens.expect(")")?;
        Ok(inner)
    }

    /// `open sum "," sum close`
    fn pair(&mut self, open: &str, close: &str) -> Result<(Tree, Tree)> {
        self.tokens.expect(open)?;
        let first = self.sum()?;
        self.tokens.expect(",")?;
        let second = self.sum()?;
        self.tokens.expect(close)?;
        Ok((first, second))
    }

    /// Consumes the next token if it is one of these operators.
    fn operator(&mut self, among: [Operator; 2]) -> Option<Operator> {
        self.tokens.take(|token| among.into_iter().find(|operator| operator.as_str() == token))
    }

    fn name(&mut self) -> Result<Name> {
        self.tokens.take(Name::named).ok_or_else(|| self.tokens.expected("a name"))
    }
}

/// A token that starts with a digit is a numeral, or an error. It has no sign.
fn as_numeral(token: &str) -> Option<std::result::Result<Decimal, NumeralError>> {
    if !token.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    Some(token.parse())
}

impl Name {
    /// The name that is spelled `text`, unless that is a keyword or no name at all.
    pub fn named(text: &str) -> Option<Self> {
        match text {
            "pi" => return Some(Self::Pi),
            "e" => return Some(Self::E),
            "p" => return Some(Self::P),
            "q" => return Some(Self::Q),
            "lambda" => return Some(Self::Lambda),
            "orbit.start" => return Some(Self::Start),
            "r" => return Some(Self::R),
            "L" => return Some(Self::L),
            "alice.budget" => return Some(Self::budget()),
            "game.alpha" | "game.beta" | "game.first" => return Some(Self::Free(text.into())),
            _ => {}
        }
        if let Some(quantity) = Quantity::named(text) {
            return Some(Self::Quantity(quantity));
        }
        if let Some(index) = text.strip_prefix("orbit.s") {
            return ordinal(index).map(Self::Step);
        }
        if let Some(index) = text.strip_prefix("general.room") {
            return ordinal(index).map(Self::Room);
        }
        if !is_identifier(text) || is_reserved(text) {
            return None;
        }
        Some(Self::Free(text.into()))
    }
}

/// The number at the end of a name. It has one spelling: `orbit.s01` and `orbit.s+1` are no names.
fn ordinal(index: &str) -> Option<u32> {
    let k: u32 = index.parse().ok()?;
    if k == 0 || k.to_string() != index {
        return None;
    }
    Some(k)
}

/// Whether the text is `[A-Za-z][A-Za-z0-9_]*`.
fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn is_reserved(text: &str) -> bool {
    KEYWORDS.contains(&text) || Function::named(text).is_some() || Operator::named(text).is_some()
}

impl FromStr for Name {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self> {
        Parser::read(text, Parser::name)
    }
}

impl FromStr for Expr {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self> {
        Ok(Parser::read(text, Parser::sum)?.expr)
    }
}

impl FromStr for Atom {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self> {
        Parser::read(text, Parser::single_atom)
    }
}

impl FromStr for Conjunction {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self> {
        Parser::read(text, Parser::formula).map(Self)
    }
}

impl FromStr for Statement {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self> {
        Parser::read(text, Parser::statement)
    }
}

/// `max` by itself is no expression, so it is free to stand for the largest move.
impl TryFrom<String> for Move {
    type Error = ParseError;
    fn try_from(text: String) -> Result<Self> {
        if text == "max" {
            return Ok(Self::Largest);
        }
        text.parse().map(Self::Exactly)
    }
}
