//! The intervals and the exact values that the facts justify: `docs/format.md#enclosures`.
//!
//! Intervals and the normal form help each other. An interval that reaches over the edge of a
//! domain asks for an exact value, and the normal form asks intervals for signs, since √(x²) is x
//! only if x ≥ 0. That is no circle of reasoning: each answer rests on answers that were complete
//! before it. And it ends, because each normal form gets a view of one more depth.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rug::Rational;

use super::enclose::Scope;
use super::facts::Facts;
use super::work::Work;
use crate::checker::interval::{Cause, Enclosure, Mpfr, Partial, Undefined};
use crate::checker::language::{Atom, Decimal, Expr, Name, Quantity, Signs, Subject, Word};
use crate::checker::normal::{Knowledge, rational_value};

/// How many normal forms may be worked out one inside the other. Each multiplies the work, and
/// any number would be sound.
const MAX_DEPTH: u8 = 3;

/// The facts, read at one precision.
#[derive(Clone)]
pub struct View<'a> {
    facts: &'a Facts<'a>,
    mpfr: Mpfr,
    /// The enclosure of each name that has been asked for, shared by the views of all depths.
    /// Without it, a chain of definitions such as xₙ₊₁ = xₙ·xₙ would take exponential time.
    names: Rc<RefCell<BTreeMap<Name, Partial<Enclosure>>>>,
    /// How many normal forms are waiting for this view's answer.
    depth: u8,
}

impl Facts<'_> {
    /// The facts, read at one precision.
    pub fn at(&self, bits: u32) -> View<'_> {
        View { facts: self, mpfr: Mpfr::new(bits), names: Rc::default(), depth: 0 }
    }

    /// An enclosure of `expr` at one precision.
    pub fn enclose(&self, expr: &Expr, bits: u32) -> Partial<Enclosure> {
        self.at(bits).enclose(expr)
    }
}

impl View<'_> {
    /// A fraction that `expr` equals wherever it is defined. It need not be defined anywhere.
    pub fn exact(&self, expr: &Expr) -> Option<Rational> {
        if let Expr::Number(number) = expr {
            return self.numeral(number);
        }
        if let Expr::Name(name) = expr
            && let Some(definition) = self.facts.definition(name)
        {
            return self.exact(definition);
        }
        if self.depth == MAX_DEPTH {
            return None;
        }
        rational_value(expr, &Self { depth: self.depth + 1, ..self.clone() })
    }

    fn numeral(&self, number: &Decimal) -> Option<Rational> {
        // A unit for each word. A power of ten past 2²² is not written out, so it costs no more.
        let size = u64::from(number.bits()) + number.exponent().unsigned_abs().min(1 << 22);
        if !self.facts.work.spend(size / 64) {
            return None;
        }
        number.to_rational()
    }

    /// An enclosure of a name, before the facts narrow it.
    fn enclose_name(&self, name: &Name) -> Partial<Enclosure> {
        // `r` and `L` have formulas of their own.
        let definition = self.facts.definition(name).cloned();
        if let Some(formula) = definition.or_else(|| Expr::from(name.clone()).formula()) {
            // Enclosing its names first keeps the stack as shallow as one definition, however
            // long the chain is. They are remembered, so the results are not needed here.
            for inner in formula.unknowns() {
                _ = self.name(&inner);
            }
            return self.enclose(&formula);
        }
        if name.is_variable() {
            return Ok(self.mpfr.everything());
        }
        // What is left is a quantity, which a game need not have.
        let is_fixed_point = matches!(name, Name::Quantity(Quantity::SMinus | Quantity::SPlus));
        let roots_are = |word| self.facts.atoms().contains(&Atom::Is(Subject::FixedPoints, word));
        if is_fixed_point && (roots_are(Word::None) || roots_are(Word::All)) {
            return Err(Undefined::Certainly(Cause::NoFixedPoint));
        }
        Err(Undefined::Perhaps)
    }
}

/// What intervals may use of the facts.
impl Scope for View<'_> {
    fn mpfr(&self) -> Mpfr {
        self.mpfr
    }

    fn name(&self, name: &Name) -> Partial<Enclosure> {
        if let Some(known) = self.names.borrow().get(name) {
            return known.clone();
        }
        let value = self.enclose_name(name);
        self.names.borrow_mut().insert(name.clone(), value.clone());
        value
    }

    fn afford(&self, expr: &Expr) -> bool {
        // `narrow` looks through the facts after each operation.
        self.facts.work.spend(Work::price_of(expr, self.mpfr.bits()) + self.facts.price())
    }

    /// Cuts the interval down by each fact `expr R c` with a fixed c.
    fn narrow(&self, expr: &Expr, value: Partial<Enclosure>) -> Partial<Enclosure> {
        let mut value = match value {
            Err(Undefined::Perhaps) if self.knows_defined(expr) => self.mpfr.everything(),
            other => other?,
        };
        // Only what is not fixed is narrowed, and only by what is fixed. So enclosing a bound
        // narrows nothing, and this ends.
        let has_facts = self.facts.about(expr).next().is_some();
        if !has_facts || self.facts.is_fixed(expr) {
            return Ok(value);
        }
        for (relation, bound) in self.facts.about(expr) {
            if self.facts.is_fixed(bound)
                && let Ok(bound) = self.enclose(bound)
                && let Some(narrower) = value.narrowed(relation, &bound)
            {
                value = narrower;
            }
        }
        Ok(value)
    }

    fn exact(&self, expr: &Expr) -> Option<Rational> {
        View::exact(self, expr)
    }

    /// A true comparison has no undefined part.
    fn knows_defined(&self, expr: &Expr) -> bool {
        let occurs_in =
            |side: &Expr| side.any(&mut |part| self.facts.work.spend(1) && part == expr);
        self.facts.atoms().iter().any(|fact| match fact {
            Atom::Compare(a, _, b) => occurs_in(a) || occurs_in(b),
            _ => false,
        })
    }
}

/// What the normal form may use of the facts.
impl Knowledge for View<'_> {
    fn definition(&self, name: &Name) -> Option<Expr> {
        self.facts.definition(name).cloned()
    }

    fn afford(&self, units: u64) -> bool {
        self.facts.work.spend(units)
    }

    fn signs(&self, expr: &Expr) -> Signs {
        match self.enclose(expr) {
            Ok(value) => value.signs(),
            Err(_) => Signs::ANY,
        }
    }
}
