//! The grammar of expressions: the plain one, with products written side by side, radicals, bars and `\frac`.

use super::error::{Result, SyntaxError, quoted};
use super::lexer::{Bracket, Kind};
use super::names::{self, Callable};
use super::parser::Parser;
use crate::exact::{Expr, Function, Name, Operator};
use crate::limits;

const POWER: Kind = Kind::Operator(Operator::Pow);

/// An expression, and the levels of its tree.
#[derive(Clone)]
pub(super) struct Tree {
    pub expr: Expr,
    levels: usize,
}

fn leaf(expr: impl Into<Expr>) -> Tree {
    Tree { expr: expr.into(), levels: 1 }
}

/// What is done to the operand of a radical or a function.
enum Action {
    Apply(Function),
    Root(Tree),
}

impl Parser<'_> {
    fn too_deep(&self) -> SyntaxError {
        self.here(format!("the expression is nested past the limit of {} levels", limits::NESTING))
    }

    fn grown(&self, expr: Expr, below: usize) -> Result<Tree> {
        if below < limits::NESTING { Ok(Tree { expr, levels: below + 1 }) } else { Err(self.too_deep()) }
    }

    fn joined(&self, left: Tree, operator: Operator, right: Tree) -> Result<Tree> {
        self.grown(left.expr.binary(operator, right.expr), left.levels.max(right.levels))
    }

    fn applied(&self, function: Function, x: Tree) -> Result<Tree> {
        self.grown(x.expr.apply(function), x.levels)
    }

    /// Guards a rule through which the parser recurses.
    fn nested(&mut self, rule: fn(&mut Self) -> Result<Tree>) -> Result<Tree> {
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
    fn unclear_reach(&mut self, start: usize, operand: Expr, whole: impl Fn(Expr) -> Expr) -> SyntaxError {
        match self.side_by_side().and_then(|()| self.factor()) {
            Ok(Tree { expr, .. }) => {
                let outside = format!("({})*{expr}", whole(operand.clone()));
                self.ambiguous(start, outside, whole(operand * expr))
            }
            Err(error) => error,
        }
    }

    fn operand_follows(&self) -> bool {
        self.operand_at(self.at)
    }

    fn operand_at(&self, index: usize) -> bool {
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
            Kind::Number(_) if after_numeral => (next + 1, format!("{left}{right}"), format!("{left}*{right}")),
            Kind::Number(_) if *self.kind(next + 1) != POWER => {
                return Err(self.here(format!("an operator is missing before {}", quoted(right))));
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

    fn factor(&mut self) -> Result<Tree> {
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

    fn primary(&mut self) -> Result<Tree> {
        match self.peek() {
            Kind::Open(_) | Kind::Bar => self.group(),
            Kind::Root(_) | Kind::Sqrt => self.radical(),
            Kind::Frac => self.fraction(),
            Kind::Word(_) => match self.callable() {
                Some(Callable::One(function)) => self.function(function),
                Some(Callable::Several(operator)) => self.extremum(operator),
                None => self.name(),
            },
            _ => self.constant(),
        }
    }

    fn constant(&mut self) -> Result<Tree> {
        let tree = match *self.peek() {
            Kind::Number(ref value) => leaf(value.clone()),
            Kind::Fraction(top, bottom) => self.joined(leaf(top), Operator::Div, leaf(bottom))?,
            Kind::Infinity => {
                return Err(self.here("infinity is not a number: it can only end an interval, after `in`"));
            }
            _ => return Err(self.expected("a number, a name or `(`")),
        };
        self.at += 1;
        Ok(tree)
    }

    /// The function that the next word names. Before a bracket its case does not matter, as in `SQRT(2)`.
    fn callable(&self) -> Option<Callable> {
        let word = self.word(self.at)?;
        let called = matches!(self.kind(self.at + 1), Kind::Open(_));
        Callable::named(word).or_else(|| Callable::named(&word.to_ascii_lowercase()).filter(|_| called))
    }

    fn name(&mut self) -> Result<Tree> {
        let word = self.word(self.at).unwrap_or_default();
        let called = matches!(self.kind(self.at + 1), Kind::Open(Bracket::Round));
        let lower = word.to_ascii_lowercase();
        let logarithm = ["log", "lg", "log2", "log10"].contains(&lower.as_str()) || lower.starts_with("log_");
        if logarithm && self.operand_at(self.at + 1) {
            let base = Some(lower[2..].trim_start_matches(['g', '_'])).filter(|base| !base.is_empty());
            return Err(self.here(match base {
                Some(base) => format!("the only logarithm is `ln`: write {}", quoted(format!("ln(x)/ln({base})"))),
                None => format!("{} is ambiguous: write `ln(x)` or `ln(x)/ln(10)`", quoted(word)),
            }));
        }
        // `x(1 - x)` is a product, but `f(x)` and `sin(x)` are not.
        let like_a_function = !names::is_symbol(word) || ["f", "g", "h", "gamma", "zeta", "psi"].contains(&word);
        if called && like_a_function && matches!(Name::named(word), Some(Name::Free(_))) {
            return Err(self.here(names::unknown_function(word)));
        }
        let name = self.scope.name(word).map_err(|cause| self.here(cause))?;
        self.at += 1;
        Ok(leaf(name))
    }

    /// Consumes the partner of the bracket at the index `open`.
    fn close(&mut self, open: usize) -> Result<()> {
        let (partner, spelling) = match *self.kind(open) {
            Kind::Open(bracket @ Bracket::Round) => (Kind::Close(bracket), "`)`"),
            Kind::Open(bracket @ Bracket::Square) => (Kind::Close(bracket), "`]`"),
            Kind::Open(bracket @ Bracket::Curly) => (Kind::Close(bracket), "`}`"),
            Kind::Open(bracket @ Bracket::Bars) => (Kind::Close(bracket), "a closing bar"),
            Kind::Open(bracket @ Bracket::Raised) => (Kind::Close(bracket), "the end of the superscript"),
            _ => (Kind::Bar, "`|`"),
        };
        if self.eat(&partner) {
            Ok(())
        } else if *self.peek() == Kind::End {
            Err(self.error(open..open + 1, format!("this {} is never closed", quoted(self.source(open..open + 1)))))
        } else {
            Err(self.expected(spelling))
        }
    }

    /// Consumes an opening bracket, and returns the one that was innermost before.
    fn open(&mut self) -> Option<Kind> {
        self.at += 1;
        self.inside.replace(self.kind(self.at - 1).clone())
    }

    fn group(&mut self) -> Result<Tree> {
        let (open, outer) = (self.at, self.open());
        let inner = self.sum()?;
        self.inside = outer;
        self.close(open)?;
        match self.kind(open) {
            Kind::Bar | Kind::Open(Bracket::Bars) => self.applied(Function::Abs, inner),
            _ => Ok(inner),
        }
    }

    /// `min` or `max` of two or more.
    fn extremum(&mut self, operator: Operator) -> Result<Tree> {
        let start = self.at;
        let misused = |parser: &Self| {
            parser
                .error(start..start + 1, format!("`{operator}` takes two or more arguments, as in `{operator}(1, 2)`"))
        };
        self.at += 1;
        if !matches!(self.peek(), Kind::Open(Bracket::Round | Bracket::Square | Bracket::Curly)) {
            return Err(misused(self));
        }
        let (outer, mut commas) = (self.open(), Vec::new());
        let mut tree = self.sum()?;
        while self.eat(&Kind::Comma) {
            commas.push(self.at - 1);
            tree = self.sum().and_then(|next| self.joined(tree, operator, next))?;
        }
        self.inside = outer;
        self.close(start + 1).and_then(|()| self.only_separators(&commas))?;
        if commas.is_empty() { Err(misused(self)) } else { Ok(tree) }
    }

    fn function(&mut self, function: Function) -> Result<Tree> {
        if function == Function::Phi && !self.scope.has_phi() {
            return Err(self.here("`phi` depends on p and q, so it cannot be used in this number"));
        }
        self.at += 1;
        self.operand(self.at - 1, Action::Apply(function))
    }

    fn radical(&mut self) -> Result<Tree> {
        let start = self.at;
        self.at += 1;
        let degree = match *self.kind(start) {
            Kind::Root(degree) => leaf(degree),
            _ if *self.peek() == Kind::Open(Bracket::Square) => self.nested(Self::group)?,
            _ => leaf(2),
        };
        if *self.kind(start) == Kind::Sqrt {
            self.one_digit()?;
        }
        let named = [(2, Function::Sqrt), (3, Function::Cbrt)].into_iter().find(|(n, _)| degree.expr == (*n).into());
        self.operand(start, named.map_or(Action::Root(degree), |(_, function)| Action::Apply(function)))
    }

    /// Reads the operand of the function or radical at `start`. Without brackets it is one number or name.
    fn operand(&mut self, start: usize, action: Action) -> Result<Tree> {
        if matches!(self.peek(), Kind::Open(_) | Kind::Bar) {
            return self.group().and_then(|x| self.acted(start, &action, x));
        }
        self.bare_operand(start, &action)
    }

    fn bare_operand(&mut self, start: usize, action: &Action) -> Result<Tree> {
        if !self.operand_follows() {
            let name = quoted(self.source(start..start + 1));
            return Err(self.error(start..start + 1, format!("{name} needs an argument, in parentheses")));
        }
        let x = self.nested(Self::primary)?;
        let whole = |x: Expr| match action {
            Action::Apply(function) => x.apply(*function),
            Action::Root(degree) => x.pow(Expr::from(1) / &degree.expr),
        };
        if self.eat(&POWER) {
            let y = self.factor()?.expr;
            return Err(self.ambiguous(start, whole(x.expr.clone()).pow(&y), whole(x.expr.pow(y))));
        }
        // In `√2√3` and `ln 2 ln 3` the second sign ends the first.
        if self.operand_follows() && self.peek() != self.kind(start) {
            return Err(self.unclear_reach(start, x.expr, whole));
        }
        self.acted(start, action, x)
    }

    fn acted(&self, start: usize, action: &Action, x: Tree) -> Result<Tree> {
        let degree = match action {
            Action::Apply(function) => return self.applied(*function, x),
            Action::Root(degree) => degree,
        };
        // A fifth root of a negative number exists, and the power that stands for it here would not.
        let odd = matches!(&degree.expr, Expr::Number(n) if n.parity() == Some(crate::exact::Parity::Odd));
        let signed = |part: &Expr| {
            matches!(part, Expr::Name(Name::Free(_)) | Expr::Binary(Operator::Sub, _))
                || matches!(part, Expr::Apply(Function::Negate | Function::Ln, _))
        };
        if odd && x.expr.any(&mut |part| signed(part)) {
            let power = quoted(x.expr.pow(Expr::from(1) / &degree.expr));
            return Err(self.error(start..self.at, format!("write {power}, which is undefined for a negative base")));
        }
        self.joined(x, Operator::Pow, self.joined(leaf(1), Operator::Div, degree.clone())?)
    }

    /// LaTeX takes one digit for an argument without braces, where a reader may take them all.
    fn one_digit(&self) -> Result<()> {
        let numeral = self.source(self.at..self.at + 1);
        if matches!(self.peek(), Kind::Number(_)) && numeral.chars().count() > 1 {
            return Err(self.here(format!("LaTeX would take only the first digit of {}: add braces", quoted(numeral))));
        }
        Ok(())
    }

    fn fraction(&mut self) -> Result<Tree> {
        self.at += 1;
        let top = self.fraction_part()?;
        self.fraction_part().and_then(|bottom| self.joined(top, Operator::Div, bottom))
    }

    fn fraction_part(&mut self) -> Result<Tree> {
        match self.peek() {
            Kind::Open(Bracket::Curly) => self.group(),
            Kind::Number(_) | Kind::Word(_) => self.one_digit().and_then(|()| self.nested(Self::primary)),
            _ => Err(self.expected("`{`, as in `\\frac{1}{2}`")),
        }
    }
}
