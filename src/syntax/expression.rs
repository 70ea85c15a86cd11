//! The grammar of expressions: sums, products and powers, and the products that are written side by
//! side.

use super::error::{Result, SyntaxError, quoted};
use super::names::{self, Callable};
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use super::warnings;
use crate::checker::language::{Expr, Function, Operator};
use crate::limits;

pub(super) const POWER: TokenKind = TokenKind::Operator(Operator::Pow);

/// An expression, and the levels of its tree.
#[derive(Clone)]
pub(super) struct Subtree {
    pub expr: Expr,
    levels: usize,
}

pub(super) fn leaf(expr: impl Into<Expr>) -> Subtree {
    Subtree { expr: expr.into(), levels: 1 }
}

impl InputParser<'_> {
    fn too_deep(&self) -> SyntaxError {
        self.here(format!("the expression is nested past the limit of {} levels", limits::NESTING))
    }

    fn grown(&self, expr: Expr, below: usize) -> Result<Subtree> {
        if below < limits::NESTING {
            Ok(Subtree { expr, levels: below + 1 })
        } else {
            Err(self.too_deep())
        }
    }

    /// An expression that the tokens from `start` up to here stand for, with its levels counted.
    pub(super) fn measured(&self, start: usize, expr: Expr) -> Result<Subtree> {
        fn levels(expr: &Expr) -> usize {
            1 + expr.children().iter().map(levels).max().unwrap_or(0)
        }
        let levels = levels(&expr);
        if levels > limits::NESTING {
            let limit = limits::NESTING;
            let cause =
                format!("when written out, this is nested past the limit of {limit} levels");
            return Err(self.error(start..self.at, cause));
        }
        Ok(Subtree { expr, levels })
    }

    pub(super) fn joined(
        &self,
        left: Subtree,
        operator: Operator,
        right: Subtree,
    ) -> Result<Subtree> {
        self.grown(left.expr.binary(operator, right.expr), left.levels.max(right.levels))
    }

    pub(super) fn applied(&self, function: Function, x: Subtree) -> Result<Subtree> {
        self.grown(x.expr.apply(function), x.levels)
    }

    /// Guards a rule through which the parser recurses.
    pub(super) fn nested(&mut self, rule: fn(&mut Self) -> Result<Subtree>) -> Result<Subtree> {
        if self.nesting > limits::NESTING {
            return Err(self.too_deep());
        }
        self.nesting += 1;
        let tree = rule(self);
        self.nesting -= 1;
        tree
    }

    fn operator(&mut self, among: [Operator; 2]) -> Option<Operator> {
        among.into_iter().find(|&operator| self.eat(&TokenKind::Operator(operator)))
    }

    pub(super) fn sum(&mut self) -> Result<Subtree> {
        let mut left = self.product()?;
        while let Some(operator) = self.operator([Operator::Add, Operator::Sub]) {
            left = self.product().and_then(|right| self.joined(left, operator, right))?;
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Subtree> {
        let start = self.at;
        let mut left = self.factor()?;
        // The last factor so far, and the token that it starts at.
        let (mut last, mut last_start) = (left.expr.clone(), start);
        loop {
            let may_be_called = self.bracket_follows()
                && !matches!(self.kind(last_start), TokenKind::Open(_))
                && self.word(last_start).is_none_or(|word| self.defined(word).is_none());
            let operator = match self.operator([Operator::Mul, Operator::Div]) {
                Some(operator) => operator,
                None if self.operand_follows() => self.side_by_side().map(|()| Operator::Mul)?,
                None => return Ok(left),
            };
            let (right_start, right) = (self.at, self.factor()?);
            if may_be_called {
                self.warn(warnings::call_like(
                    self.source(last_start..self.at),
                    &last,
                    &right.expr,
                    &self.unbracketed,
                ));
            }
            (last, last_start) = (right.expr.clone(), right_start);
            left = self.extended(start, left, operator, right)?;
        }
    }

    fn extended(
        &mut self,
        start: usize,
        left: Subtree,
        operator: Operator,
        right: Subtree,
    ) -> Result<Subtree> {
        if operator == Operator::Div && self.operand_follows() {
            return Err(
                self.unclear_reach(start, right.expr, |divisor| left.expr.clone() / divisor)
            );
        }
        self.joined(left, operator, right)
    }

    /// The error for a factor that may or may not belong to `operand`, as in `1/2λ`, `2^2λ` and
    /// `√2λ`.
    pub(super) fn unclear_reach(
        &mut self,
        start: usize,
        operand: Expr,
        whole: impl Fn(Expr) -> Expr,
    ) -> SyntaxError {
        match self.side_by_side().and_then(|()| self.factor()) {
            Ok(Subtree { expr, .. }) => {
                let factor =
                    if expr.precedence() < 3 { format!("({expr})") } else { expr.to_string() };
                let outside = format!("({})*{factor}", whole(operand.clone()));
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
            TokenKind::Word(word) => {
                !["and", "or", "not", "in"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
            }
            TokenKind::Bar => self.inside != Some(TokenKind::Bar),
            // The `[` of `]0, 1[` opens nothing.
            TokenKind::Open(BracketShape::Square) => {
                self.inside.is_some() || !self.ends_clause(index + 1)
            }
            TokenKind::Number(_)
            | TokenKind::Fraction(..)
            | TokenKind::Open(_)
            | TokenKind::Root(_)
            | TokenKind::Sqrt
            | TokenKind::Frac => true,
            _ => false,
        }
    }

    /// Refuses neighbours that may not be meant as a product.
    fn side_by_side(&mut self) -> Result<()> {
        let (last, next) = (self.at - 1, self.at);
        let [left, right] = [last, next].map(|index| self.source(index..index + 1));
        let after_numeral = matches!(self.kind(last), TokenKind::Number(_));
        let wordy = |index| {
            self.word(index)
                .filter(|word| !names::is_symbol(word) && Callable::named(word).is_none())
        };
        let unusual = |index| {
            wordy(index)
                .filter(|word| self.scope.name(word).is_ok() && self.defined(word).is_none())
        };
        let (end, first, second) = match self.peek() {
            TokenKind::Number(_) if after_numeral && self.slashed_fraction(next) => {
                let fraction = self.source(next..next + 3);
                (next + 3, format!("{left} + {fraction}"), format!("{left}*{fraction}"))
            }
            // Digits are typeset in groups of three or five.
            TokenKind::Number(_)
                if after_numeral && matches!(right.find('.').unwrap_or(right.len()), 3 | 5) =>
            {
                (next + 1, format!("{left}{right}"), format!("{left}*{right}"))
            }
            TokenKind::Number(_) if after_numeral || *self.kind(next + 1) != POWER => {
                return Err(self
                    .here(format!("an operator or a comma is missing before {}", quoted(right))));
            }
            TokenKind::Fraction(..) | TokenKind::Frac if self.whole_number(last).is_some() => {
                let Some((end, fraction)) = self.plain_fraction() else { return Ok(()) };
                (end, format!("{left} + {fraction}"), format!("{left}*{fraction}"))
            }
            TokenKind::Open(BracketShape::Round)
                if after_numeral
                    && left.contains('.')
                    && self.whole_number(next + 1).is_some()
                    && *self.kind(next + 2) == TokenKind::Close(BracketShape::Round) =>
            {
                let cause = "this may be a repeating decimal or a product: write a fraction such \
                     as `1/3`, or use `*`";
                return Err(self.error(last..next + 3, cause));
            }
            _ => {
                let called = !after_numeral && matches!(self.kind(next + 1), TokenKind::Open(_));
                let stray = unusual(last)
                    .map(|_| last)
                    .or(unusual(next).filter(|_| !after_numeral && !called).map(|_| next));
                return stray.map_or(Ok(()), |index| {
                    let word = quoted(self.source(index..index + 1));
                    let advice = "a claim reads `HYPOTHESIS, … => CONCLUSION`, and a product of \
                         variables takes `*`";
                    Err(self.error(
                        index..index + 1,
                        format!("{word} is no keyword or function: {advice}"),
                    ))
                });
            }
        };
        self.at = end;
        Err(self.ambiguous(last, first, second))
    }

    fn slashed_fraction(&self, index: usize) -> bool {
        *self.kind(index + 1) == TokenKind::Operator(Operator::Div)
            && self.whole_number(index + 2).is_some()
    }

    /// The end and the value of a fraction of two whole numbers that starts here.
    fn plain_fraction(&self) -> Option<(usize, String)> {
        if let TokenKind::Fraction(top, bottom) = self.peek() {
            return Some((self.at + 1, format!("{top}/{bottom}")));
        }
        let part = |at: usize| match self.kind(at) {
            TokenKind::Open(_) if matches!(self.kind(at + 2), TokenKind::Close(_)) => {
                Some((at + 3, self.whole_number(at + 1)?))
            }
            _ => Some((at + 1, self.whole_number(at)?)),
        };
        let (middle, top) = part(self.at + 1)?;
        part(middle).map(|(end, bottom)| (end, format!("{top}/{bottom}")))
    }

    pub(super) fn factor(&mut self) -> Result<Subtree> {
        self.nested(|parser| match parser.operator([Operator::Add, Operator::Sub]) {
            Some(Operator::Add) => parser.factor(),
            Some(_) => parser.factor().and_then(|x| parser.applied(Function::Negate, x)),
            None => {
                let start = parser.at;
                parser.primary().and_then(|base| parser.power(start, base))
            }
        })
    }

    /// The error for `s_+^q(a)`, where the bracket may also hold the argument of `root`.
    fn unclear_argument(
        &mut self,
        start: usize,
        root: Function,
        base: Expr,
        exponent: Expr,
    ) -> SyntaxError {
        let x = match self.nested(Self::group) {
            Ok(group) => group.expr,
            Err(error) => return error,
        };
        let cause = format!(
            "{} is ambiguous: write {}, {} or {}",
            quoted(self.source(start..self.at)),
            quoted(x.clone().apply(root).pow(&exponent)),
            quoted(base.clone().pow(&exponent) * &x),
            quoted(base.pow(exponent * x)),
        );
        self.error(start..self.at, cause)
    }

    fn power(&mut self, start: usize, base: Subtree) -> Result<Subtree> {
        if !self.eat(&POWER) {
            return Ok(base);
        }
        let first = self.peek().clone();
        let exponent = if first == TokenKind::Open(BracketShape::Raised) {
            self.nested(Self::group)?
        } else {
            self.factor()?
        };
        if *self.peek() == POWER {
            return Err(
                self.here("a second exponent after a superscript is ambiguous: add parentheses")
            );
        }
        if !matches!(first, TokenKind::Open(_) | TokenKind::Frac)
            && self.touches(self.at)
            && self.operand_follows()
        {
            let root =
                Function::named(&base.expr.to_string()).filter(|f| f.fixed_point().is_some());
            if let (Some(root), TokenKind::Open(BracketShape::Round)) = (root, self.peek()) {
                return Err(self.unclear_argument(start, root, base.expr, exponent.expr));
            }
            return Err(self
                .unclear_reach(start, exponent.expr, |exponent| base.expr.clone().pow(exponent)));
        }
        self.joined(base, Operator::Pow, exponent)
    }
}
