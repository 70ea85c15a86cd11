//! The facts at one place in a proof, and the enclosures that they justify.
//!
//! The points in view are those where every fact holds. There may be none.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use rug::Rational;

use super::enclose::{Scope, price};
use super::{Failure, Work};
use crate::certificate::{Value, stated};
use crate::exact::normal::{Knowledge, rational_value};
use crate::exact::{Atom, Expr, Name, Quantity, Relation, Signs, Subject, Word};
use crate::interval::{Arithmetic, Cause, Enclosure, Mpfr, Partial, Undefined};
use crate::limits;

#[derive(Clone, Debug)]
pub struct Facts<'a> {
    atoms: Vec<Atom>,
    /// From facts `x = u`. Following them never leads in a circle.
    definitions: BTreeMap<Name, Expr>,
    /// The names whose definitions lead to no variable or quantity.
    fixed: BTreeSet<Name>,
    /// The nodes in all the facts.
    nodes: usize,
    pub work: &'a Work,
}

impl<'a> Facts<'a> {
    /// No facts at all, not even that the parameters are positive.
    pub(super) fn none(work: &'a Work) -> Self {
        Self { atoms: Vec::new(), definitions: BTreeMap::new(), fixed: BTreeSet::new(), nodes: 0, work }
    }

    /// What every statement assumes.
    pub fn standing(work: &'a Work) -> Self {
        Self::none(work).with(stated!("0 < p and 0 < q and 0 < lambda and 0 <= orbit.start").conclusion.iter().cloned())
    }

    /// The standing facts and a setting, once it is shown that some point meets it.
    pub fn of_setting(setting: &[(Name, Value)], work: &'a Work) -> Result<Self, Failure> {
        let mut facts = Self::standing(work);
        setting.iter().try_for_each(|(name, value)| facts.bind(name, value))?;
        Ok(facts)
    }

    /// Gives a value to a variable that no fact but a standing one mentions.
    pub fn bind(&mut self, name: &Name, value: &Value) -> Result<(), Failure> {
        let (least, greatest) = match value {
            Value::Exactly(value) => (value.clone(), value.clone()),
            Value::Within(range) => range.bounds().into(),
        };
        self.require(&Atom::compare(&least, Relation::AtMost, greatest))?;
        match name {
            Name::Start => self.require(&Atom::compare(least, Relation::AtLeast, 0))?,
            _ if name.is_parameter() => self.require(&Atom::compare(least, Relation::Greater, 0))?,
            _ => {}
        }
        self.extend(value.atoms(name));
        Ok(())
    }

    /// The same facts, with the work on them counted elsewhere.
    pub fn metered_by<'b>(&self, work: &'b Work) -> Facts<'b> {
        let Self { atoms, definitions, fixed, nodes, .. } = self.clone();
        Facts { atoms, definitions, fixed, nodes, work }
    }

    pub fn atoms(&self) -> &[Atom] {
        &self.atoms
    }

    /// What it costs to look through the facts once.
    pub(super) fn price(&self) -> u64 {
        (self.atoms.len() / 32 + self.nodes / 512) as u64
    }

    #[must_use]
    pub fn with(&self, atoms: impl IntoIterator<Item = Atom>) -> Self {
        self.work.spend(1 + self.atoms.len() as u64 / 16);
        let mut more = self.clone();
        more.extend(atoms);
        more
    }

    pub fn extend(&mut self, atoms: impl IntoIterator<Item = Atom>) {
        for atom in atoms {
            if let Atom::Compare(Expr::Name(name), Relation::Equal, value) = &atom
                && (name.is_variable() || name.is_quantity())
                && self.definitions.len() < limits::DEFINITIONS
                && !self.definitions.contains_key(name)
                && !self.work.is_spent()
                && !self.reached_from(value).contains(name)
            {
                self.definitions.insert(name.clone(), value.clone());
                while let Some((name, _)) =
                    self.definitions.iter().find(|(name, value)| !self.fixed.contains(name) && self.is_fixed(value))
                {
                    self.fixed.insert(name.clone());
                }
            }
            self.nodes += atom.expressions().iter().filter_map(|side| side.nodes(usize::MAX)).sum::<usize>();
            self.atoms.push(atom);
        }
    }

    /// The unknowns of `expr`, those of their definitions, and so on.
    pub fn reached_from(&self, expr: &Expr) -> BTreeSet<Name> {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(expr.unknowns()));
        while let Some(name) = pending.pop() {
            if !reached.contains(&name) {
                if let Some(definition) = self.definitions.get(&name) {
                    self.work.read(definition);
                    pending.extend(definition.unknowns());
                }
                reached.insert(name);
            }
        }
        reached
    }

    /// Whether the definitions leave `expr` one value.
    pub fn is_fixed(&self, expr: &Expr) -> bool {
        self.work.read(expr) && expr.unknowns().is_subset(&self.fixed)
    }

    /// The precisions to try on these expressions.
    pub fn ladder<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> impl Iterator<Item = u32> {
        let mut longest = 0;
        for expr in exprs.into_iter().take_while(|expr| self.work.read(expr)) {
            let reached = self.reached_from(expr);
            for expr in reached.iter().filter_map(|name| self.definitions.get(name)).chain([expr]) {
                expr.any(&mut |part| {
                    if let Expr::Number(number) = part {
                        longest = longest.max(number.bits());
                    }
                    false
                });
            }
        }
        self.work.effort.ladder(longest)
    }

    /// The facts `expr R other`, whichever way round they are written.
    pub fn about(&self, expr: &Expr) -> impl Iterator<Item = (Relation, &Expr)> {
        self.atoms.iter().filter_map(move |atom| match atom {
            Atom::Compare(a, relation, b) if a == expr => Some((*relation, b)),
            Atom::Compare(a, relation, b) if b == expr => Some((relation.mirrored(), a)),
            _ => None,
        })
    }

    /// The facts, read at one precision.
    pub fn at(&self, bits: u32) -> View<'_> {
        View { facts: self, tier: Mpfr::new(bits), defined: RefCell::default(), algebra: Cell::new(0) }
    }

    pub fn enclose(&self, expr: &Expr, bits: u32) -> Partial<Enclosure> {
        self.at(bits).enclose(expr)
    }
}

/// Facts at one precision.
pub struct View<'a> {
    facts: &'a Facts<'a>,
    tier: Mpfr,
    /// Enclosures of definitions, so that each is worked out once.
    defined: RefCell<BTreeMap<Name, Partial<Enclosure>>>,
    /// The normal forms that are being worked out, one inside the other.
    algebra: Cell<u8>,
}

const NESTED_ALGEBRA: u8 = 3;

impl View<'_> {
    /// A fraction that `expr` equals wherever it is defined.
    pub fn exact(&self, expr: &Expr) -> Option<Rational> {
        match expr {
            Expr::Number(number) => {
                let size = u64::from(number.bits()) + number.exponent().unsigned_abs().min(1 << 22);
                self.facts.work.spend(size / 64).then(|| number.to_rational())?
            }
            Expr::Name(name) if self.facts.definitions.contains_key(name) => self.exact(&self.facts.definitions[name]),
            // The normal form asks for signs, which may ask for a normal form again.
            _ if self.algebra.get() == NESTED_ALGEBRA => None,
            _ => {
                self.algebra.set(self.algebra.get() + 1);
                let value = rational_value(expr, self);
                self.algebra.set(self.algebra.get() - 1);
                value
            }
        }
    }
}

impl Knowledge for View<'_> {
    fn definition(&self, name: &Name) -> Option<Expr> {
        self.facts.definitions.get(name).cloned()
    }

    fn afford(&self, units: u64) -> bool {
        self.facts.work.spend(units)
    }

    fn signs(&self, expr: &Expr) -> Signs {
        self.enclose(expr).map_or(Signs::ANY, |value| self.tier.signs(&value))
    }
}

impl Scope<Mpfr> for View<'_> {
    fn tier(&self) -> Mpfr {
        self.tier
    }

    fn afford(&self, expr: &Expr) -> bool {
        self.facts.work.spend(price(expr, self.tier.bits()) + self.facts.price())
    }

    fn name(&self, name: &Name) -> Partial<Enclosure> {
        if let Some(known) = self.defined.borrow().get(name) {
            return known.clone();
        }
        let rootless = |word| self.facts.atoms.contains(&Atom::Is(Subject::FixedPoints, word));
        let value = match (self.definition(name).or_else(|| Expr::from(name.clone()).formula()), name) {
            (Some(formula), _) => {
                // The names first, or a chain of deep definitions would be as deep on the stack as all of them together.
                formula.unknowns().iter().for_each(|name| drop(self.name(name)));
                self.enclose(&formula)
            }
            (None, Name::Quantity(Quantity::SMinus | Quantity::SPlus))
                if rootless(Word::None) || rootless(Word::All) =>
            {
                Err(Undefined::Certainly(Cause::NoFixedPoint))
            }
            (None, _) if name.is_variable() => Ok(self.tier.everything()),
            (None, _) => Err(Undefined::Perhaps),
        };
        self.defined.borrow_mut().insert(name.clone(), value.clone());
        value
    }

    fn narrow(&self, expr: &Expr, value: Partial<Enclosure>) -> Partial<Enclosure> {
        let mut value = match value {
            Err(Undefined::Perhaps) if self.knows_defined(expr) => self.tier.everything(),
            other => other?,
        };
        // Only a fixed bound narrows, and only what is not fixed is narrowed, so this ends.
        let mut bounds = self.facts.about(expr).peekable();
        if bounds.peek().is_some() && !self.facts.is_fixed(expr) {
            for (relation, bound) in bounds.filter(|(_, bound)| self.facts.is_fixed(bound)) {
                value = self.enclose(bound).ok().and_then(|bound| value.narrowed(relation, &bound)).unwrap_or(value);
            }
        }
        Ok(value)
    }

    fn fraction(&self, expr: impl FnOnce() -> Expr) -> Option<(Rational, Enclosure)> {
        let fraction = self.exact(&expr())?;
        let interval = self.tier.rational(&fraction);
        Some((fraction, interval))
    }

    /// A true comparison has no undefined part.
    fn knows_defined(&self, expr: &Expr) -> bool {
        let occurs_in = |side: &Expr| side.any(&mut |part| self.facts.work.spend(1) && part == expr);
        self.facts.atoms.iter().any(|atom| matches!(atom, Atom::Compare(a, _, b) if occurs_in(a) || occurs_in(b)))
    }
}
