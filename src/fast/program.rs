//! A theorem's hypotheses as a straight line of interval operations, compiled once.
//!
//! A run that reaches the end shows that every hypothesis holds. One that stops shows nothing.

use super::arithmetic::Arithmetic;
use crate::checker::format::bound_names;
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Operator, Parity, Relation};

/// The first registers. Then come `lo` and `hi`, the numbers from 0 to 4, and the results.
pub static INPUTS: [Name; 5] = [Name::P, Name::Q, Name::Lambda, Name::R, Name::L];
const LO: usize = INPUTS.len();
const ZERO: usize = LO + 2;
const FREE: usize = ZERO + 5;
const REGISTERS: usize = 32;

/// The last register of an operation is for its result.
#[derive(Clone, Copy, Debug)]
enum Instruction {
    Operation(Operator, usize, usize, usize),
    Phi(usize, usize),
    Comparison(Relation, usize, usize),
}

#[derive(Debug)]
pub struct Program {
    instructions: Vec<Instruction>,
    /// The expression that each register encloses.
    contents: Vec<Expr>,
    /// The parity that it asks of `lo` and of `hi`, if it mentions either.
    bounds: Option<[Option<Parity>; 2]>,
}

impl Program {
    /// `None` if an atom needs more than these instructions.
    pub fn of(atoms: &[Atom]) -> Option<Self> {
        let names = INPUTS.iter().chain(bound_names()).cloned().map(Expr::Name);
        let mut program = Self {
            instructions: Vec::new(),
            contents: names.chain((0..5).map(Expr::from)).collect(),
            bounds: None,
        };
        for atom in atoms {
            match atom {
                Atom::Compare(a, relation, b) => program.compare(a, *relation, b)?,
                Atom::Whole(parity, n) => {
                    // Only `lo` and `hi` have a parity, and each is asked for one at most.
                    let index = program.register(n)?.checked_sub(LO)?;
                    let asked = program.bounds.as_mut()?.get_mut(index)?;
                    if asked.replace(*parity).is_some() {
                        return None;
                    }
                }
                _ => return None,
            }
        }
        // Instructions that do not wait for each other stand together, so that the processor can
        // overlap them.
        let mut depths = vec![0; program.contents.len()];
        for instruction in &program.instructions {
            match *instruction {
                Instruction::Operation(_, x, y, result) => {
                    depths[result] = 1 + depths[x].max(depths[y]);
                }
                Instruction::Phi(s, result) => depths[result] = 1 + depths[s],
                Instruction::Comparison(..) => {}
            }
        }
        program.instructions.sort_by_key(|instruction| match *instruction {
            Instruction::Operation(.., result) | Instruction::Phi(_, result) => depths[result],
            Instruction::Comparison(..) => usize::MAX,
        });
        (program.contents.len() <= REGISTERS).then_some(program)
    }

    fn compare(&mut self, a: &Expr, relation: Relation, b: &Expr) -> Option<()> {
        let instruction = Instruction::Comparison(relation, self.register(a)?, self.register(b)?);
        self.instructions.push(instruction);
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
        let instruction = match expr {
            Expr::Binary(operator, pair) => {
                let (x, y) = (self.register(&pair[0])?, self.register(&pair[1])?);
                Instruction::Operation(*operator, x, y, self.contents.len())
            }
            Expr::Apply(Function::Phi, s) => {
                Instruction::Phi(self.register(s)?, self.contents.len())
            }
            _ => return None,
        };
        self.instructions.push(instruction);
        self.contents.push(expr.clone());
        Some(self.contents.len() - 1)
    }

    /// The expressions whose top operation a run does.
    pub fn operations(&self) -> &[Expr] {
        &self.contents[FREE..]
    }
}

/// The value of `lo` or `hi`.
pub struct BoundValue<A: Arithmetic> {
    pub value: A::Interval,
    /// Known only for a whole numeral.
    pub parity: Option<Parity>,
}

/// Where programs run, for one setting.
pub struct Registers<A: Arithmetic> {
    pub arithmetic: A,
    values: [A::Interval; REGISTERS],
}

impl<A: Arithmetic> Registers<A> {
    /// From enclosures of [`INPUTS`].
    #[inline(always)]
    pub fn new(arithmetic: A, inputs: [A::Interval; 5]) -> Self {
        let mut values = std::array::from_fn(|_| inputs[0].clone());
        values[..LO].clone_from_slice(&inputs);
        for (register, n) in values[ZERO..FREE].iter_mut().zip(0..) {
            *register = arithmetic.integer(n);
        }
        Self { arithmetic, values }
    }

    pub fn input(&self, name: &Name) -> Option<&A::Interval> {
        INPUTS.iter().position(|input| input == name).map(|register| &self.values[register])
    }

    /// `Some` if every hypothesis of the program holds, with these values for `lo` and `hi`.
    pub fn run(&mut self, program: &Program, bounds: Option<&[BoundValue<A>; 2]>) -> Option<()> {
        let (arithmetic, values) = (self.arithmetic, &mut self.values);
        if let Some(parities) = program.bounds {
            for (index, bound) in bounds?.iter().enumerate() {
                if parities[index].is_some() && parities[index] != bound.parity {
                    return None;
                }
                values[LO + index].clone_from(&bound.value);
            }
        }
        let mut last_phi = None;
        for &instruction in &program.instructions {
            match instruction {
                Instruction::Comparison(relation, x, y) => {
                    if !arithmetic.shows(&values[x], relation, &values[y]) {
                        return None;
                    }
                }
                Instruction::Operation(operator, x, y, result) => {
                    values[result] = arithmetic.operate(operator, &values[x], &values[y])?;
                }
                Instruction::Phi(s, result) => {
                    let (s, [p, q, _, r, ..]) = (&values[s], &*values);
                    let near = |parts| arithmetic.phi_near(parts, s, [p, q, r]);
                    values[result] = match last_phi.as_ref().and_then(near) {
                        Some(value) => value,
                        None => last_phi.insert(arithmetic.phi(s, [p, q, r])?).value.clone(),
                    };
                }
            }
        }
        Some(())
    }
}

/// The number, if the expression is nothing but a numeral.
pub fn numeral(expr: &Expr) -> Option<&Decimal> {
    match expr {
        Expr::Number(number) => Some(number),
        _ => None,
    }
}
