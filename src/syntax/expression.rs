//! The grammar of expressions: sums, products and powers, and the products that are written side by side.

use super::error::{Result, SyntaxError, quoted};
use super::lexer::{Bracket, Kind};
use super::names::{self, Callable};
use super::parser::Parser;
use crate::exact::{Expr, Function, Operator};
use crate::limits;

pub(super) const POWER: Kind = Kind::Operator(Operator::Pow);

/// An expression, and the levels of its tree.
#[derive(Clone)]
pub(super) struct Tree {
    pub expr: Expr,
    levels: usize,
}

pub(super) fn leaf(expr: impl Into<Expr>) -> Tree {
    Tree { expr: expr.into(), levels: 1 }
}

impl Parser<'_> {
    fn too_deep(&self) -> SyntaxError {
        self.here(format!("the expression is nested past the limit of {} levels", limits::NESTING))
    }

    fn grown(&self, expr: Expr, below: usize) -> Result<Tree> {
        if below < limits::NESTING { Ok(Tree { expr, levels: below + 1 }) } else { Err(self.too_deep()) }
    }

    pub(super) fn joined(&self, left: Tree, operator: Operator, right: Tree) -> Result<Tree> {
        self.grown(left.expr.binary(operator, right.expr), left.levels.max(right.levels))
    }

    pub(super) fn applied(&self, function: Function, x: Tree) -> Result<Tree> {
        self.grown(x.expr.apply(function), x.levels)
    }

    /// Guards a rule through which the parser recurses.
    pub(super) fn nested(&mut self, rule: fn(&mut Self) -> Result<Tree>) -> Result<Tree> {
        if self.nesting > limits::NESTING {
            return Err(self.too_deep());
        }
        self.nesting += 1;
        let tree = rule(self);
        self.nesting -= 1;
        tree
    }

    fn operator(&mut self, among: [Operator; 2]) -> Option<Operator> {
        among.into_iter().find(|&operator| self.eat(&Kind::Operator(operator)))
    }

    pub(super) fn sum(&mut self) -> Result<Tree> {
        let mut left = self.product()?;
        while let Some(operator) = self.operator([Operator::Add, Operator::Sub]) {
            left = self.product().and_then(|right| self.joined(left, operator, right))?;
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Tree> {
        let start = self.at;
        let mut left = self.factor()?;
        loop {
            let operator = match self.operator([Operator::Mul, Operator::Div]) {
                Some(operator) => operator,
                None if self.operand_follows() => self.side_by_side().map(|()| Operator::Mul)?,
                None => return Ok(left),
            };
            left = self.factor().and_then(|right| self.extended(start, left, operator, right))?;
        }
    }

    fn extended(&mut self, start: usize, left: Tree, operator: Operator, right: Tree) -> Result<Tree> {
        if operator == Operator::Div && self.operand_follows() {
            return Err(self.unclear_reach(start, right.expr, |divisor| left.expr.clone() / divisor));
        }
        self.joined(left, operator, right)
    }

    /// The error for a factor that may or may not belong to `operand`, as in `1/2λ`, `2^2λ` and `√2λ`.
    pub(super) fn unclear_reach(&mut self, start: usize, operand: Expr, whole: impl Fn(Expr) -> Expr) -> SyntaxError {
        match self.side_by_side().and_then(|()| self.factor()) {
            Ok(Tree { expr, .. }) => {
                let outside = format!("({})*{expr}", whole(operand.clone()));
                self.ambiguous(start, outside, whole(operand * expr))
            }
            Err(error) => error,
        }
    }

    pub(super) fn operand_follows(&self) -> bool {
        self.operand_at(self.at)
    }

    pub(super) fn operand_at(&self, index: usize) -> bool {
        match self.kind(index) {
            Kind::Word(word) => !["and", "or", "not", "in"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword)),
            Kind::Bar => self.inside != Some(Kind::Bar),
            // The `[` of `]0, 1[` opens nothing.
            Kind::Open(Bracket::Square) => self.inside.is_some() || !self.ends_clause(index + 1),
            Kind::Number(_) | Kind::Fraction(..) | Kind::Open(_) | Kind::Root(_) | Kind::Sqrt | Kind::Frac => true,
            _ => false,
        }
    }

    /// Refuses neighbours that may not be meant as a product.
    fn side_by_side(&mut self) -> Result<()> {
        let (last, next) = (self.at - 1, self.at);
        let [left, right] = [last, next].map(|index| self.source(index..index + 1));
        let after_numeral = matches!(self.kind(last), Kind::Number(_));
        let wordy = |index| self.word(index).filter(|word| !names::is_symbol(word) && Callable::named(word).is_none());
        let unusual = |index| wordy(index).filter(|word| self.scope.name(word).is_ok());
        let (end, first, second) = match self.peek() {
            Kind::Number(_) if after_numeral && self.slashed_fraction(next) => {
                let fraction = self.source(next..next + 3);
                (next + 3, format!("{left} + {fraction}"), format!("{left}*{fraction}"))
            }
            // Digits are typeset in groups of three or five.
            Kind::Number(_) if after_numeral && matches!(right.find('.').unwrap_or(right.len()), 3 | 5) => {
                (next + 1, format!("{left}{right}"), format!("{left}*{right}"))
            }
            Kind::Number(_) if after_numeral || *self.kind(next + 1) != POWER => {
                return Err(self.here(format!("an operator or a comma is missing before {}", quoted(right))));
            }
            Kind::Fraction(..) | Kind::Frac if self.whole_number(last).is_some() => {
                let Some((end, fraction)) = self.plain_fraction() else { return Ok(()) };
                (end, format!("{left} + {fraction}"), format!("{left}*{fraction}"))
            }
            Kind::Open(Bracket::Round)
                if after_numeral
                    && left.contains('.')
                    && self.whole_number(next + 1).is_some()
                    && *self.kind(next + 2) == Kind::Close(Bracket::Round) =>
            {
                let cause = "this may be a repeating decimal or a product: write a fraction such as `1/3`, or use `*`";
                return Err(self.error(last..next + 3, cause));
            }
            _ => {
                let called = !after_numeral && matches!(self.kind(next + 1), Kind::Open(_));
                let stray =
                    unusual(last).map(|_| last).or(unusual(next).filter(|_| !after_numeral && !called).map(|_| next));
                return stray.map_or(Ok(()), |index| {
                    let word = quoted(self.source(index..index + 1));
                    let advice = "a claim reads `HYPOTHESIS, … => CONCLUSION`, and a product of variables takes `*`";
                    Err(self.error(index..index + 1, format!("{word} is no keyword or function: {advice}")))
                });
            }
        };
        self.at = end;
        Err(self.ambiguous(last, first, second))
    }

    fn slashed_fraction(&self, index: usize) -> bool {
        *self.kind(index + 1) == Kind::Operator(Operator::Div) && self.whole_number(index + 2).is_some()
    }

    /// The end and the value of a fraction of two whole numbers that starts here.
    fn plain_fraction(&self) -> Option<(usize, String)> {
        if let Kind::Fraction(top, bottom) = self.peek() {
            return Some((self.at + 1, format!("{top}/{bottom}")));
        }
        let part = |at: usize| match self.kind(at) {
            Kind::Open(_) if matches!(self.kind(at + 2), Kind::Close(_)) => Some((at + 3, self.whole_number(at + 1)?)),
            _ => Some((at + 1, self.whole_number(at)?)),
        };
        let (middle, top) = part(self.at + 1)?;
        part(middle).map(|(end, bottom)| (end, format!("{top}/{bottom}")))
    }

    pub(super) fn factor(&mut self) -> Result<Tree> {
        self.nested(|parser| match parser.operator([Operator::Add, Operator::Sub]) {
            Some(Operator::Add) => parser.factor(),
            Some(_) => parser.factor().and_then(|x| parser.applied(Function::Negate, x)),
            None => {
                let start = parser.at;
                parser.primary().and_then(|base| parser.power(start, base))
            }
        })
    }

    fn power(&mut self, start: usize, base: Tree) -> Result<Tree> {
        if !self.eat(&POWER) {
            return Ok(base);
        }
        let first = self.peek().clone();
        let exponent = if first == Kind::Open(Bracket::Raised) { self.nested(Self::group)? } else { self.factor()? };
        if *self.peek() == POWER {
            return Err(self.here("a second exponent after a superscript is ambiguous: add parentheses"));
        }
        if !matches!(first, Kind::Open(_) | Kind::Frac) && self.touches(self.at) && self.operand_follows() {
            return Err(self.unclear_reach(start, exponent.expr, |exponent| base.expr.clone().pow(exponent)));
        }
        self.joined(base, Operator::Pow, exponent)
    }
}
