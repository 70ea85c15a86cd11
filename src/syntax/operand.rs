//! What operators join: numerals, names, brackets, functions and radicals.

use super::error::{Result, quoted};
use super::expression::{POWER, Subtree, leaf};
use super::names::{self, Callable};
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use super::warnings;
use crate::checker::language::{Expr, Function, Name, Operator, Parity};

/// What is done to the operand of a radical or a function.
enum Action {
    Apply(Function),
    Root(Subtree),
}

impl InputParser<'_> {
    pub(super) fn primary(&mut self) -> Result<Subtree> {
        if let Some(entry) = self.word(self.at).and_then(|word| self.defined(word)) {
            return self.use_of(entry);
        }
        match self.peek() {
            TokenKind::Open(_) | TokenKind::Bar => self.group(),
            TokenKind::Root(_) | TokenKind::Sqrt => self.radical(),
            TokenKind::Frac => self.fraction(),
            TokenKind::Word(_) => match self.callable() {
                Some(Callable::One(function)) => self.function(function),
                Some(Callable::Several(operator)) => self.extremum(operator),
                None => self.name(),
            },
            _ => self.constant(),
        }
    }

    fn constant(&mut self) -> Result<Subtree> {
        let tree = match *self.peek() {
            TokenKind::Number(ref value) => leaf(value.clone()),
            TokenKind::Fraction(top, bottom) => {
                self.joined(leaf(top), Operator::Div, leaf(bottom))?
            }
            TokenKind::Infinity => {
                return Err(
                    self.here("infinity is not a number: it can only end an interval, after `in`")
                );
            }
            _ => return Err(self.expected("a number, a name or `(`")),
        };
        self.at += 1;
        Ok(tree)
    }

    /// The function that the next word names. Before a bracket its case does not matter, as in
    /// `SQRT(2)`.
    fn callable(&self) -> Option<Callable> {
        let word = self.word(self.at).filter(|word| self.scope.argument(word).is_none())?;
        let called = matches!(self.kind(self.at + 1), TokenKind::Open(_));
        Callable::named(word)
            .or_else(|| Callable::named(&word.to_ascii_lowercase()).filter(|_| called))
    }

    fn name(&mut self) -> Result<Subtree> {
        let word = self.word(self.at).unwrap_or_default();
        let called = matches!(self.kind(self.at + 1), TokenKind::Open(BracketShape::Round));
        let lower = word.to_ascii_lowercase();
        let logarithm =
            ["log", "lg", "log2", "log10"].contains(&lower.as_str()) || lower.starts_with("log_");
        if logarithm && self.operand_at(self.at + 1) {
            let base =
                Some(lower[2..].trim_start_matches(['g', '_'])).filter(|base| !base.is_empty());
            return Err(self.here(match base {
                Some(base) => format!(
                    "the only logarithm is `ln`: write {}",
                    quoted(format!("ln(x)/ln({base})"))
                ),
                None => format!("{} is ambiguous: write `ln(x)` or `ln(x)/ln(10)`", quoted(word)),
            }));
        }
        // `x(1 - x)` is a product, but `f(x)` and `sin(x)` are not.
        let like_a_function =
            !names::is_symbol(word) || ["f", "g", "h", "gamma", "zeta", "psi"].contains(&word);
        if called && like_a_function && matches!(Name::named(word), Some(Name::Free(_))) {
            return Err(self.here(names::unknown_function(word)));
        }
        let name = self.scope.name(word).map_err(|cause| {
            let call = names::as_call(word, &["pi", "e", "p", "q", "r", "L"]);
            self.here(cause).offering(call.map(|call| self.replaced(self.at..self.at + 1, &call)))
        })?;
        let start = self.at;
        let fixed_point = Function::named(word).filter(|function| function.fixed_point().is_some());
        self.at += 1;
        if let (Some(function), true) = (fixed_point, called) {
            let budget = self.group()?;
            self.warn(warnings::product_like(self.source(start..self.at), function, &budget.expr));
            return self.applied(function, budget);
        }
        if name.is_quantity() && self.bracket_follows() {
            let typed = self.source(start..self.at);
            let other = match fixed_point {
                Some(_) => format!("for its value at another λ {}", quoted(format!("{typed}(…)"))),
                None => "to choose λ add a hypothesis `lambda = …`".into(),
            };
            let cause = format!(
                "{} before a bracket is ambiguous: for a product write {}, and {other}",
                quoted(typed),
                quoted(format!("{typed}*(…)")),
            );
            return Err(self.error(start..self.at + 1, cause));
        }
        Ok(leaf(name))
    }

    /// Whether the next token opens a bracket that could hold a function's argument.
    pub(super) fn bracket_follows(&self) -> bool {
        matches!(
            self.peek(),
            TokenKind::Open(BracketShape::Round | BracketShape::Square | BracketShape::Curly)
        ) && self.operand_follows()
    }

    /// Consumes the partner of the bracket at the index `open`.
    pub(super) fn close(&mut self, open: usize) -> Result<()> {
        let (partner, spelling) = match *self.kind(open) {
            TokenKind::Open(bracket @ BracketShape::Round) => (TokenKind::Close(bracket), "`)`"),
            TokenKind::Open(bracket @ BracketShape::Square) => (TokenKind::Close(bracket), "`]`"),
            TokenKind::Open(bracket @ BracketShape::Curly) => (TokenKind::Close(bracket), "`}`"),
            TokenKind::Open(bracket @ BracketShape::Bars) => {
                (TokenKind::Close(bracket), "a closing bar")
            }
            TokenKind::Open(bracket @ BracketShape::Raised) => {
                (TokenKind::Close(bracket), "the end of the superscript")
            }
            _ => (TokenKind::Bar, "`|`"),
        };
        if self.eat(&partner) {
            Ok(())
        } else if *self.peek() == TokenKind::End {
            Err(self.error(
                open..open + 1,
                format!("this {} is never closed", quoted(self.source(open..open + 1))),
            ))
        } else {
            Err(self.expected(spelling))
        }
    }

    /// Consumes an opening bracket, and returns the one that was innermost before.
    fn open(&mut self) -> Option<TokenKind> {
        self.at += 1;
        self.inside.replace(self.kind(self.at - 1).clone())
    }

    pub(super) fn group(&mut self) -> Result<Subtree> {
        let (open, outer) = (self.at, self.open());
        let inner = self.sum()?;
        self.inside = outer;
        self.close(open)?;
        match self.kind(open) {
            TokenKind::Bar | TokenKind::Open(BracketShape::Bars) => {
                self.applied(Function::Abs, inner)
            }
            _ => Ok(inner),
        }
    }

    /// `min` or `max` of two or more.
    fn extremum(&mut self, operator: Operator) -> Result<Subtree> {
        let start = self.at;
        let misused = |parser: &Self| {
            parser.error(
                start..start + 1,
                format!("`{operator}` takes two or more arguments, as in `{operator}(1, 2)`"),
            )
        };
        self.at += 1;
        if !matches!(
            self.peek(),
            TokenKind::Open(BracketShape::Round | BracketShape::Square | BracketShape::Curly)
        ) {
            return Err(misused(self));
        }
        let mut arguments = self.arguments()?.into_iter();
        match (arguments.next(), arguments.len()) {
            (Some(first), 1..) => {
                arguments.try_fold(first, |tree, x| self.joined(tree, operator, x))
            }
            _ => Err(misused(self)),
        }
    }

    /// The expressions between the bracket that comes next and its partner.
    pub(super) fn arguments(&mut self) -> Result<Vec<Subtree>> {
        let (open, outer) = (self.at, self.open());
        let mut arguments = vec![self.sum()?];
        let mut commas = Vec::new();
        while self.eat(&TokenKind::Comma) {
            commas.push(self.at - 1);
            arguments.push(self.sum()?);
        }
        self.inside = outer;
        self.close(open)?;
        self.only_separators(&commas)?;
        Ok(arguments)
    }

    fn function(&mut self, function: Function) -> Result<Subtree> {
        if function == Function::Phi && !self.scope.has_phi() {
            return Err(
                self.here("`phi` depends on p and q, and can be used only in LAMBDA and in claims")
            );
        }
        if function == Function::Phi {
            self.first_phi.get_or_insert(self.at);
        }
        self.at += 1;
        self.operand(self.at - 1, Action::Apply(function))
    }

    fn radical(&mut self) -> Result<Subtree> {
        let start = self.at;
        self.at += 1;
        let degree = match *self.kind(start) {
            TokenKind::Root(degree) => leaf(degree),
            _ if *self.peek() == TokenKind::Open(BracketShape::Square) => {
                self.nested(Self::group)?
            }
            _ => leaf(2),
        };
        if *self.kind(start) == TokenKind::Sqrt {
            self.one_digit()?;
        }
        let named = [(2, Function::Sqrt), (3, Function::Cbrt)]
            .into_iter()
            .find(|(n, _)| degree.expr == (*n).into());
        self.operand(
            start,
            named.map_or(Action::Root(degree), |(_, function)| Action::Apply(function)),
        )
    }

    /// Reads the operand of the function or radical at `start`. Without brackets it is one number
    /// or name.
    fn operand(&mut self, start: usize, action: Action) -> Result<Subtree> {
        if matches!(self.peek(), TokenKind::Open(_) | TokenKind::Bar) {
            return self.group().and_then(|x| self.acted(start, &action, x));
        }
        self.bare_operand(start, &action)
    }

    fn bare_operand(&mut self, start: usize, action: &Action) -> Result<Subtree> {
        if !self.operand_follows() {
            let name = quoted(self.source(start..start + 1));
            return Err(
                self.error(start..start + 1, format!("{name} needs an argument, in parentheses"))
            );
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

    fn acted(&self, start: usize, action: &Action, x: Subtree) -> Result<Subtree> {
        let degree = match action {
            Action::Apply(function) => return self.applied(*function, x),
            Action::Root(degree) => degree,
        };
        // A fifth root of a negative number exists, and the power that stands for it here would
        // not.
        let odd = matches!(&degree.expr, Expr::Number(n) if n.parity() == Some(Parity::Odd));
        let signed = |part: &Expr| {
            matches!(part, Expr::Name(Name::Free(_)) | Expr::Binary(Operator::Sub, _))
                || matches!(part, Expr::Apply(Function::Negate | Function::Ln, _))
        };
        if odd && x.expr.any(&mut |part| signed(part)) {
            let power = quoted(x.expr.pow(Expr::from(1) / &degree.expr));
            return Err(self.error(
                start..self.at,
                format!("write {power}, which is undefined for a negative base"),
            ));
        }
        self.joined(x, Operator::Pow, self.joined(leaf(1), Operator::Div, degree.clone())?)
    }
}
