//! From an expression to its term: `docs/format.md#expressions`.
//!
//! Every part of a defined expression is defined, and so are the definitions and formulas of its
//! names. That is what the rules for powers, logarithms and division require.
//!
//! Where a rule depends on the sign of a term, it also gets the term as it was `written`: an
//! expression of the same value, about which the `Knowledge` may have a fact.

use rug::Integer;

use super::algebra::Algebra;
use super::sign::SideOfZero;
use super::term::{E, Term, TermAtom};
use crate::checker::language::{Decimal, Expr, Function, Operator};
use crate::checker::limits;

/// How deep reading may recurse, which bounds the stack. It is the levels of the deepest expression
/// that can be written, and some more for definitions and formulas.
const LEVELS: usize = limits::NESTING + 100;

fn half() -> Term {
    Term::constant((1, 2))
}

fn third() -> Term {
    Term::constant((1, 3))
}

impl Algebra<'_> {
    /// A term with the value of `expr`.
    pub fn read(&mut self, expr: &Expr) -> Option<Term> {
        self.read_within(expr, LEVELS)
    }

    fn read_within(&mut self, expr: &Expr, levels: usize) -> Option<Term> {
        self.spend(1)?;
        let levels_below = levels.checked_sub(1)?;
        if let Some(formula) = expr.formula() {
            return self.read_within(&formula, levels_below);
        }
        match expr {
            Expr::Number(number) => self.numeral(number),
            Expr::Name(name) => match self.known.definition(name) {
                Some(definition) => self.read_within(&definition, levels_below),
                None => self.store(TermAtom::Opaque(expr.clone())).map(Term::atom),
            },
            Expr::Apply(function, written) => {
                let t = self.read_within(written, levels_below)?;
                self.apply(*function, &t, written)
            }
            Expr::Binary(operator, written) => {
                let a = self.read_within(&written[0], levels_below)?;
                let b = self.read_within(&written[1], levels_below)?;
                self.binary(*operator, &a, &b, written)
            }
        }
    }

    fn numeral(&mut self, number: &Decimal) -> Option<Term> {
        self.spend_on_number(number.bits())?;
        let scale = self.whole_power(&Term::constant(10), &Integer::from(number.exponent()))?;
        self.product(&Term::constant(number.digits()), &scale)
    }

    fn apply(&mut self, function: Function, t: &Term, written: &Expr) -> Option<Term> {
        match function {
            Function::Negate => Some(t.negated()),
            Function::Sqrt => self.power(t, &half(), written),
            Function::Cbrt => self.cbrt(t, written),
            Function::Exp => self.raise(E, t),
            Function::Ln => self.ln(t, written),
            Function::Abs => self.abs(t, written),
            // It has a formula, which is read in its place.
            Function::Phi => None,
            Function::SMinus | Function::SPlus => {
                self.store(TermAtom::Opaque(written.clone().apply(function))).map(Term::atom)
            }
        }
    }

    fn binary(
        &mut self,
        operator: Operator,
        a: &Term,
        b: &Term,
        written: &[Expr; 2],
    ) -> Option<Term> {
        match operator {
            Operator::Add => self.sum(vec![a.clone(), b.clone()]),
            Operator::Sub => self.difference(a, b),
            Operator::Mul => self.product(a, b),
            Operator::Div => {
                let inverse = self.whole_power(b, &Integer::from(-1))?;
                self.product(a, &inverse)
            }
            Operator::Pow => self.power(a, b, &written[0]),
            Operator::Min => self.min(a, b, written),
            Operator::Max => self.max(a, b, written),
        }
    }

    /// The real cube root. It is the power t^(1/3) only for t ≥ 0, where that is defined.
    fn cbrt(&mut self, t: &Term, written: &Expr) -> Option<Term> {
        match self.side(t, written)? {
            SideOfZero::NonNegative => self.power(t, &third(), written),
            SideOfZero::NonPositive => {
                let root_of_size = self.power(&t.negated(), &third(), &-written.clone())?;
                Some(root_of_size.negated())
            }
            SideOfZero::Unknown => {
                let t = self.like_earlier_radicand(t)?;
                self.store(TermAtom::Cbrt(t)).map(Term::atom)
            }
        }
    }

    fn abs(&mut self, t: &Term, written: &Expr) -> Option<Term> {
        match self.side(t, written)? {
            SideOfZero::NonNegative => Some(t.clone()),
            SideOfZero::NonPositive => Some(t.negated()),
            SideOfZero::Unknown => self.root_of_square(t, written),
        }
    }

    /// |t| as (t²)^(1/2), which is defined for every t.
    fn root_of_square(&mut self, t: &Term, written: &Expr) -> Option<Term> {
        let square = self.product(t, t)?;
        self.power(&square, &half(), &written.clone().pow(2))
    }

    /// min(a, b), which is (a + b − |a − b|)/2.
    fn min(&mut self, a: &Term, b: &Term, written: &[Expr; 2]) -> Option<Term> {
        let difference = self.difference(a, b)?;
        let written_difference = written[0].clone() - &written[1];
        match self.side(&difference, &written_difference)? {
            SideOfZero::NonNegative => Some(b.clone()),
            SideOfZero::NonPositive => Some(a.clone()),
            SideOfZero::Unknown => {
                let distance = self.root_of_square(&difference, &written_difference)?;
                let twice = self.sum(vec![a.clone(), b.clone(), distance.negated()])?;
                self.product(&twice, &half())
            }
        }
    }

    /// max(a, b), which is (a + b + |a − b|)/2.
    fn max(&mut self, a: &Term, b: &Term, written: &[Expr; 2]) -> Option<Term> {
        let difference = self.difference(a, b)?;
        let written_difference = written[0].clone() - &written[1];
        match self.side(&difference, &written_difference)? {
            SideOfZero::NonNegative => Some(a.clone()),
            SideOfZero::NonPositive => Some(b.clone()),
            SideOfZero::Unknown => {
                let distance = self.root_of_square(&difference, &written_difference)?;
                let twice = self.sum(vec![a.clone(), b.clone(), distance])?;
                self.product(&twice, &half())
            }
        }
    }
}
