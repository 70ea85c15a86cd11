//! A theorem's hypotheses as a straight line of interval operations, compiled once.
//!
//! A run that reaches the end shows that every hypothesis holds. One that stops shows nothing.

use crate::certificate::bound_names;
use crate::exact::{Atom, Expr, Function, Name, Operator, Parity, Relation, Signs};
use crate::interval::Arithmetic;

/// The first registers. Then come `lo` and `hi`, the numbers from 0 to 4, and what the steps work out.
pub const INPUTS: [Name; 5] = [Name::P, Name::Q, Name::Lambda, Name::R, Name::L];
const LO: usize = INPUTS.len();
const ZERO: usize = LO + 2;
const FREE: usize = ZERO + 5;
const REGISTERS: usize = 32;

/// The last register of an operation is for its result.
#[derive(Clone, Copy, Debug)]
enum Step {
    Operation(Operator, usize, usize, usize),
    Comparison(Relation, usize, usize),
}

#[derive(Debug)]
pub struct Program {
    steps: Vec<Step>,
    /// The expression that each register encloses.
    contents: Vec<Expr>,
    /// What it asks of `lo` and of `hi`, if it mentions either.
    bounds: Option<[Option<Parity>; 2]>,
}

impl Program {
    /// `None` if an atom needs more than these steps.
    pub fn of(atoms: &[Atom]) -> Option<Self> {
        let names = INPUTS.iter().chain(bound_names()).cloned().map(Expr::Name);
        let mut program =
            Self { steps: Vec::new(), contents: names.chain((0..5).map(Expr::from)).collect(), bounds: None };
        for atom in atoms {
            match atom {
                Atom::Compare(a, relation, b) => program.compare(a, *relation, b)?,
                Atom::Whole(parity, n) => {
                    let bound = program.register(n)?.checked_sub(LO)?;
                    program.bounds.as_mut()?.get_mut(bound)?.replace(*parity).is_none().then_some(())?;
                }
                _ => return None,
            }
        }
        // Steps that do not wait for each other stand together, so that the processor can overlap them.
        let mut depths = vec![0; program.contents.len()];
        for step in &program.steps {
            if let Step::Operation(_, x, y, result) = *step {
                depths[result] = 1 + depths[x].max(depths[y]);
            }
        }
        program.steps.sort_by_key(|step| match *step {
            Step::Operation(.., result) => depths[result],
            Step::Comparison(..) => usize::MAX,
        });
        (program.contents.len() <= REGISTERS).then_some(program)
    }

    fn compare(&mut self, a: &Expr, relation: Relation, b: &Expr) -> Option<()> {
        let step = Step::Comparison(relation, self.register(a)?, self.register(b)?);
        self.steps.push(step);
        Some(())
    }

    /// The register of `expr`, which is worked out only once.
    fn register(&mut self, expr: &Expr) -> Option<usize> {
        if let Some(known) = self.contents.iter().position(|known| known == expr) {
            if (LO..ZERO).contains(&known) {
                self.bounds.get_or_insert_default();
            }
            return Some(known);
        }
        match expr {
            Expr::Binary(operator, pair) => {
                let (x, y) = (self.register(&pair[0])?, self.register(&pair[1])?);
                self.steps.push(Step::Operation(*operator, x, y, self.contents.len()));
                self.contents.push(expr.clone());
                Some(self.contents.len() - 1)
            }
            Expr::Apply(Function::Phi, s) => {
                self.compare(s, Relation::AtLeast, &0.into())?;
                self.compare(&s.slack(), Relation::AtLeast, &0.into())?;
                self.register(&expr.formula()?)
            }
            _ => None,
        }
    }

    /// The expressions whose top operation a run does.
    pub fn operations(&self) -> &[Expr] {
        &self.contents[FREE..]
    }
}

/// An enclosure of `lo` or `hi`, and its parity if it is a whole numeral.
pub type Bound<A> = (<A as Arithmetic>::Interval, Option<Parity>);

/// Where programs run, for one setting.
pub struct Registers<A: Arithmetic> {
    tier: A,
    values: [A::Interval; REGISTERS],
}

impl<A: Arithmetic> Registers<A> {
    /// From enclosures of [`INPUTS`].
    #[inline]
    pub fn new(tier: A, inputs: [A::Interval; 5]) -> Self {
        let mut values = std::array::from_fn(|_| inputs[0].clone());
        values[..LO].clone_from_slice(&inputs);
        for (register, n) in values[ZERO..FREE].iter_mut().zip(0..) {
            *register = tier.integer(n);
        }
        Self { tier, values }
    }

    pub fn input(&self, name: &Name) -> Option<&A::Interval> {
        INPUTS.iter().position(|input| input == name).map(|register| &self.values[register])
    }

    pub fn run(&mut self, program: &Program, bounds: Option<&[Bound<A>; 2]>) -> Option<()> {
        let (tier, values) = (self.tier, &mut self.values);
        if let Some(asked) = program.bounds {
            for (index, (value, parity)) in bounds?.iter().enumerate() {
                (asked[index].is_none() || asked[index] == *parity).then_some(())?;
                values[LO + index].clone_from(value);
            }
        }
        for &step in &program.steps {
            match step {
                Step::Comparison(relation, x, y) => holds(tier, &values[x], relation, &values[y]).then_some(())?,
                Step::Operation(operator, x, y, result) => {
                    let (x, y) = (&values[x], &values[y]);
                    values[result] = match operator {
                        Operator::Add => tier.add(x, y),
                        Operator::Sub => tier.sub(x, y),
                        Operator::Mul => tier.mul(x, y),
                        Operator::Min => tier.min(x, y),
                        Operator::Max => tier.max(x, y),
                        Operator::Div => tier.div(x, y).ok()?,
                        Operator::Pow => tier.pow(x, y).ok()?,
                    };
                }
            }
        }
        Some(())
    }
}

/// Only by a strict separation or by two equal points, either of which MPFR would see as well.
#[inline]
pub fn holds<A: Arithmetic>(tier: A, x: &A::Interval, relation: Relation, y: &A::Interval) -> bool {
    let allows = |sign: Signs| sign.within(relation.signs());
    (allows(Signs::NEGATIVE) && tier.is_below(x, y))
        || (allows(Signs::POSITIVE) && tier.is_below(y, x))
        || (allows(Signs::ZERO) && tier.signs(&tier.sub(x, y)) == Signs::ZERO)
}
