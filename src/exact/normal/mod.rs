//! The normal form that settles ties. `docs/normal-form.md` states its rules.
//!
//! An expression becomes one term: a fraction times powers of atoms. Every
//! rule keeps this invariant: wherever the whole expression is defined, so is
//! each power that has been written. `None` always means "no answer".

mod power;
mod sign;
mod term;

use rug::{Integer, Rational};

use self::term::{Atom, Term};
use super::{Expr, Function, Name, Operator, Signs};
use crate::limits;

/// The work for one expression, in units of about a microsecond.
const WORK: usize = 60_000;
/// The part of it that nested roots may take. Most differences that get so far are not 0.
const NESTED_ROOT_WORK: usize = 5_000;
/// Levels of an expression, with its definitions and formulas written out.
const DEPTH: usize = limits::NESTING + 100;
const PASSES: usize = 3;

/// What is known at the points where an expression is read.
pub trait Knowledge {
    /// An expression that `name` equals. Following these never leads in a circle.
    fn definition(&self, name: &Name) -> Option<Expr>;

    /// The signs that `expr` may have where it is defined. The normal form asks only about parts
    /// of the expression that it was given, their differences, and small expressions rebuilt from them.
    fn signs(&self, expr: &Expr) -> Signs;

    /// Pays for work, in units of about a microsecond. The normal form has a budget of its own besides.
    fn afford(&self, _units: u64) -> bool {
        true
    }
}

/// A fraction that `expr` equals wherever it is defined. `None` proves nothing.
pub fn rational_value(expr: &Expr, known: &dyn Knowledge) -> Option<Rational> {
    let atoms = vec![(Atom::Name(Name::E), Some(Signs::POSITIVE))];
    let mut algebra = Algebra { known, atoms, coprime: Vec::new(), radicands: Vec::new(), lessons: 0, work: WORK };
    let mut term = Term::from(0);
    for _ in 0..PASSES {
        let lessons = algebra.lessons;
        algebra.radicands = vec![Term::from(1)];
        term = algebra.read(expr, DEPTH)?;
        if let Some(value) = algebra.fraction(&term) {
            return Some(value);
        }
        if algebra.lessons == lessons {
            break;
        }
    }
    algebra.work = algebra.work.min(NESTED_ROOT_WORK);
    algebra.vanishes(&term)?.then(Rational::new)
}

/// What the terms of one expression share.
struct Algebra<'a> {
    known: &'a dyn Knowledge,
    /// Each atom, with its signs once they have been needed. An atom holds only earlier ones.
    atoms: Vec<(Atom, Option<Signs>)>,
    /// Pairwise coprime integers, none of them a perfect power.
    coprime: Vec<Integer>,
    /// The terms that this pass has split.
    radicands: Vec<Term>,
    /// Counts the discoveries after which an earlier part might read differently.
    lessons: usize,
    work: usize,
}

impl Algebra<'_> {
    fn read(&mut self, expr: &Expr, depth: usize) -> Option<Term> {
        self.spend(1)?;
        let depth = depth.checked_sub(1)?;
        let meaning = if let Expr::Name(name) = expr { self.known.definition(name) } else { None };
        if let Some(meaning) = expr.formula().or(meaning) {
            return self.read(&meaning, depth);
        }
        let parts = expr.children().iter().map(|part| self.read(part, depth)).collect::<Option<Vec<_>>>()?;
        match expr {
            Expr::Number(number) => {
                self.spend_on(number.bits())?;
                let scale = self.whole_power(&10.into(), &number.exponent().into())?;
                self.product(&number.digits().into(), &scale)
            }
            Expr::Name(name) => self.atom(Atom::Name(name.clone())).map(Term::atom),
            Expr::Apply(function, x) => self.apply(*function, &parts[0], x),
            Expr::Binary(operator, pair) => self.binary(*operator, &parts[0], &parts[1], pair),
        }
    }

    fn apply(&mut self, function: Function, x: &Term, written: &Expr) -> Option<Term> {
        match function {
            Function::Negate => Some(x.negated()),
            Function::Sqrt => self.power(x, &(1, 2).into(), written),
            Function::Exp => self.raise(term::E, x),
            Function::Ln => self.ln(x, written),
            Function::Abs => match self.side(x, written)? {
                Signs::NONNEGATIVE => Some(x.clone()),
                Signs::NONPOSITIVE => Some(x.negated()),
                _ => self.abs(x, written),
            },
            Function::Cbrt => match self.side(x, written)? {
                Signs::NONNEGATIVE => self.power(x, &(1, 3).into(), written),
                Signs::NONPOSITIVE => Some(self.power(&x.negated(), &(1, 3).into(), &-written.clone())?.negated()),
                _ => self.familiar(x).and_then(|x| self.atom(Atom::Cbrt(x))).map(Term::atom),
            },
            Function::Phi => None,
        }
    }

    fn binary(&mut self, operator: Operator, a: &Term, b: &Term, written: &[Expr; 2]) -> Option<Term> {
        match operator {
            Operator::Add => self.sum(vec![a.clone(), b.clone()]),
            Operator::Sub => self.difference(a, b),
            Operator::Mul => self.product(a, b),
            Operator::Div => self.whole_power(b, &(-1).into()).and_then(|inverse| self.product(a, &inverse)),
            Operator::Pow => self.power(a, b, &written[0]),
            Operator::Min | Operator::Max => {
                let (gap, written) = (self.difference(a, b)?, written[0].clone() - &written[1]);
                match (self.side(&gap, &written)?, operator) {
                    (Signs::NONNEGATIVE, Operator::Max) | (Signs::NONPOSITIVE, Operator::Min) => Some(a.clone()),
                    (Signs::NONNEGATIVE | Signs::NONPOSITIVE, _) => Some(b.clone()),
                    _ => {
                        let gap = self.abs(&gap, &written)?;
                        let gap = if operator == Operator::Min { gap.negated() } else { gap };
                        self.sum(vec![a.clone(), b.clone(), gap]).and_then(|sum| self.product(&sum, &(1, 2).into()))
                    }
                }
            }
        }
    }

    fn abs(&mut self, x: &Term, written: &Expr) -> Option<Term> {
        let square = self.product(x, x)?;
        self.power(&square, &(1, 2).into(), &written.clone().pow(2))
    }

    /// Whether removing roots shows that a factor a + b of `term` is 0: aⁿ = (−b)ⁿ, with the right signs.
    fn vanishes(&mut self, term: &Term) -> Option<bool> {
        for &atom in term.powers.keys() {
            let Atom::Group(terms) = self.atoms[atom].0.clone() else { continue };
            let powers = terms.iter().flat_map(|term| &term.powers);
            let roots = powers.filter(|&(&atom, k)| !k.is_integer() && matches!(self.atoms[atom].0, Atom::Group(_)));
            let newest = roots.min_by_key(|&(&atom, _)| std::cmp::Reverse(atom));
            let Some((&root, k)) = newest.filter(|(_, k)| *k.denom() <= 8 && term.powers[&atom] > 0) else { continue };
            let n = k.denom().clone();
            let (b, a) = terms.into_iter().partition(|term| term.powers.contains_key(&root));
            let (a, b) = (self.sum(a)?, self.sum(b)?.negated());
            let (left, right) = (self.whole_power(&a, &n)?, self.whole_power(&b, &n)?);
            let gap = self.difference(&left, &right)?;
            // So that the recursion is shallow.
            self.spend(50)?;
            if self.vanishes(&gap)? && (n.is_odd() || self.sign(&a)?.times(self.sign(&b)?).within(Signs::NONNEGATIVE)) {
                return Some(true);
            }
        }
        Some(term.coefficient.is_zero())
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        let paid = self.known.afford(work.min(self.work) as u64);
        self.work = self.work.saturating_sub(work);
        (paid && self.work > 0).then_some(())
    }

    /// Pays for a gcd of numbers of this size. No number that has been paid for is large enough to trouble GMP.
    fn spend_on(&mut self, bits: u32) -> Option<()> {
        let words = bits as usize / 64;
        self.spend(1 + words / 4 + words.saturating_mul(words) / 2048)
    }
}
