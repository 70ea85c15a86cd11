//! A theorem's hypotheses as a straight line of interval operations, compiled once.
//!
//! A run that reaches the end shows that every hypothesis holds. One that stops shows nothing.

use super::quick::holds;
use crate::certificate::{Obligation, bound_names};
use crate::exact::{Atom, Decimal, Expr, Function, Name, Operator, Parity, Relation};
use crate::interval::Arithmetic;

/// What the first registers hold when a run starts.
pub const INPUTS: [Name; 5] = [Name::P, Name::Q, Name::Lambda, Name::R, Name::L];

/// The first three fill the next register, and the others test. Bound 0 is `lo`, and bound 1 is `hi`.
#[derive(Debug)]
enum Step {
    Number(Decimal),
    Bound(usize),
    Binary(Operator, usize, usize),
    Compare(usize, Relation, usize),
    NotNegative(usize),
    Whole(Parity, usize),
}

#[derive(Debug)]
pub struct Program {
    steps: Vec<Step>,
    /// The expression that each register encloses.
    pub registers: Vec<Expr>,
}

impl Program {
    /// `None` if an atom needs more than these steps.
    pub fn of(atoms: &[Atom]) -> Option<Self> {
        let mut program = Self { steps: Vec::new(), registers: INPUTS.map(Expr::Name).into() };
        for atom in atoms {
            let step = match atom {
                Atom::Compare(a, relation, b) => Step::Compare(program.register(a)?, *relation, program.register(b)?),
                Atom::Whole(parity, Expr::Name(name)) => Step::Whole(*parity, bound(name)?),
                _ => return None,
            };
            program.steps.push(step);
        }
        Some(program)
    }

    /// The register of `expr`, which is worked out only once.
    fn register(&mut self, expr: &Expr) -> Option<usize> {
        if let Some(known) = self.registers.iter().position(|known| known == expr) {
            return Some(known);
        }
        let step = match expr {
            Expr::Number(number) => Step::Number(number.clone()),
            Expr::Name(name) => Step::Bound(bound(name)?),
            Expr::Binary(operator, pair) => Step::Binary(*operator, self.register(&pair[0])?, self.register(&pair[1])?),
            Expr::Apply(Function::Phi, s) => {
                for base in [&**s, &s.slack()] {
                    let base = self.register(base)?;
                    self.steps.push(Step::NotNegative(base));
                }
                return self.register(&expr.formula()?);
            }
            Expr::Apply(..) => return None,
        };
        self.steps.push(step);
        self.registers.push(expr.clone());
        Some(self.registers.len() - 1)
    }

    /// `values` starts with enclosures of [`INPUTS`], and `bounds` encloses those of the obligation.
    pub fn run<A: Arithmetic>(
        &self,
        tier: A,
        values: &mut Vec<A::Interval>,
        obligation: &Obligation,
        bounds: Option<&[A::Interval; 2]>,
    ) -> Option<()> {
        values.truncate(INPUTS.len());
        for step in &self.steps {
            match *step {
                Step::Number(ref number) => values.push(tier.decimal(number)),
                Step::Bound(index) => values.push(bounds?[index].clone()),
                Step::Binary(operator, x, y) => {
                    let (x, y) = (&values[x], &values[y]);
                    values.push(match operator {
                        Operator::Add => tier.add(x, y),
                        Operator::Sub => tier.sub(x, y),
                        Operator::Mul => tier.mul(x, y),
                        Operator::Min => tier.min(x, y),
                        Operator::Max => tier.max(x, y),
                        Operator::Div => tier.div(x, y).ok()?,
                        Operator::Pow => tier.pow(x, y).ok()?,
                    });
                }
                Step::Compare(x, relation, y) => holds(tier, &values[x], relation, &values[y]).then_some(())?,
                Step::NotNegative(x) => holds(tier, &values[x], Relation::AtLeast, &tier.integer(0)).then_some(())?,
                Step::Whole(parity, index) => match &obligation.bounds.as_ref()?[index] {
                    Expr::Number(number) if number.parity() == Some(parity) => {}
                    _ => return None,
                },
            }
        }
        Some(())
    }
}

fn bound(name: &Name) -> Option<usize> {
    bound_names().iter().position(|bound| bound == name)
}
