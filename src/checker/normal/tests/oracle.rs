//! Plain floating-point evaluation, and a small `Knowledge` that stands on it.

use std::cell::Cell;
use std::collections::BTreeMap;

use rug::Float;
use rug::float::Constant;
use rug::ops::Pow;

use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation, Signs, Statement};
use crate::checker::normal::Knowledge;

const BITS: u32 = 600;

pub type Point = BTreeMap<Name, Expr>;

/// The value at a point. `None` if it is undefined, or of a size at which rounding could mislead.
pub fn evaluate(expr: &Expr, point: &Point) -> Option<Float> {
    if let Some(formula) = expr.formula() {
        return evaluate(&formula, point);
    }
    let parts =
        expr.children().iter().map(|part| evaluate(part, point)).collect::<Option<Vec<_>>>()?;
    let x = || parts[0].clone();
    let value = match expr {
        Expr::Number(number) if number.exponent().abs() < 20 => {
            Float::with_val(BITS, number.to_rational()?)
        }
        Expr::Number(_) => return None,
        Expr::Name(Name::Pi) => Float::with_val(BITS, Constant::Pi),
        Expr::Name(Name::E) => Float::with_val(BITS, 1).exp(),
        Expr::Name(name) => evaluate(point.get(name)?, point)?,
        Expr::Apply(Function::SMinus | Function::SPlus, _) => return None,
        Expr::Apply(Function::Negate, _) => -x(),
        Expr::Apply(Function::Sqrt, _) => x().sqrt(),
        Expr::Apply(Function::Cbrt, _) => x().cbrt(),
        Expr::Apply(Function::Exp, _) => x().exp(),
        Expr::Apply(Function::Ln, _) => x().ln(),
        Expr::Apply(Function::Abs, _) => x().abs(),
        Expr::Apply(Function::Phi, _) => unreachable!("phi has a formula"),
        Expr::Binary(Operator::Add, _) => x() + &parts[1],
        Expr::Binary(Operator::Sub, _) => x() - &parts[1],
        Expr::Binary(Operator::Mul, _) => x() * &parts[1],
        Expr::Binary(Operator::Div, _) => x() / &parts[1],
        Expr::Binary(Operator::Min, _) => x().min(&parts[1]),
        Expr::Binary(Operator::Max, _) => x().max(&parts[1]),
        Expr::Binary(Operator::Pow, _) if parts[0] == 0 && parts[1] <= 0 => return None,
        Expr::Binary(Operator::Pow, _) if parts[1].clone().abs() > 1000 => return None,
        Expr::Binary(Operator::Pow, _) => x().pow(&parts[1]),
    };
    let exponent = value.get_exp().unwrap_or(0);
    match exponent {
        _ if !value.is_finite() => None,
        // The residue of a sum or logarithm that is exactly 0.
        ..-450
            if matches!(
                expr,
                Expr::Binary(Operator::Add | Operator::Sub, _) | Expr::Apply(Function::Ln, _)
            ) =>
        {
            Some(Float::new(BITS))
        }
        -40..40 => Some(value),
        _ => None,
    }
}

/// Definitions, and the signs of some expressions. Those of fixed numbers are computed.
#[derive(Default)]
pub struct Facts {
    pub definitions: Point,
    pub signs: BTreeMap<Expr, Signs>,
    pub questions: Cell<usize>,
}

impl Facts {
    /// Reads hypotheses of the forms `name = u` and `u R 0`.
    pub fn read(hypotheses: &str) -> Self {
        let mut facts = Self::default();
        for text in
            ["p > 0", "q > 0", "lambda > 0"].into_iter().chain(hypotheses.split_terminator(", "))
        {
            match text.parse::<Statement>().unwrap().conclusion.remove(0) {
                Atom::Compare(Expr::Name(name), Relation::Equal, u) => {
                    facts.definitions.insert(name, u);
                }
                Atom::Compare(u, relation, zero) if zero == 0.into() => {
                    facts.signs.insert(u, relation.signs());
                }
                _ => panic!("{text}"),
            }
        }
        facts
    }
}

impl Knowledge for Facts {
    fn definition(&self, name: &Name) -> Option<Expr> {
        self.definitions.get(name).cloned()
    }

    fn signs(&self, expr: &Expr) -> Signs {
        self.questions.set(self.questions.get() + 1);
        let computed =
            || Some(evaluate(expr, &self.definitions).filter(|x| *x != 0)?.cmp0()?.into());
        self.signs.get(expr).copied().or_else(computed).unwrap_or(Signs::ANY)
    }
}
