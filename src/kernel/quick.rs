//! The first rung: one pass of plain intervals, with no exact algebra.
//!
//! It accepts only what the full steps would accept, and rejects nothing: when
//! it cannot tell, they take over. It is what makes a row of a table cheap.

use std::sync::LazyLock;

use super::enclose::{Scope, price};
use super::program::INPUTS;
use super::{Work, theorems};
use crate::certificate::{Obligation, Proof, Value};
use crate::exact::{Atom, Expr, Name, Relation, Signs};
use crate::interval::{Arithmetic, Mpfr, Partial, Undefined};

/// What the first rung needs of a tier.
pub trait Quick: Arithmetic {
    fn price(self, expr: &Expr) -> u64;

    /// The greedy game's last turn, or a number above `turns` if it goes on that long, if this tier can tell.
    fn greedy_end(self, _lambda: &Self::Interval, _r: &Self::Interval, _turns: u64) -> Option<u64> {
        None
    }
}

impl Quick for Mpfr {
    fn price(self, expr: &Expr) -> u64 {
        price(expr, self.bits())
    }
}

#[cfg(hardware_tier)]
impl Quick for crate::interval::Hardware {
    /// One pass over a certificate in doubles costs less than reading it.
    fn price(self, _: &Expr) -> u64 {
        0
    }

    fn greedy_end(self, lambda: &Self::Interval, r: &Self::Interval, turns: u64) -> Option<u64> {
        // Longer games need λ − 1 to more digits than a double of λ has.
        const SHORT: u64 = 10_000;
        let excess = self.sub(lambda, &self.integer(1));
        (turns <= SHORT).then(|| super::recurrence::hardware_end(&excess, &excess, r, turns))?
    }
}

/// An interval for each of some names, and nothing else known.
pub struct Slots<'a, A: Arithmetic> {
    tier: A,
    work: &'a Work,
    pub(super) values: Vec<(&'a Name, A::Interval)>,
    /// Where theorems run. It starts with their inputs, or is empty if the setting lacks one.
    registers: Vec<A::Interval>,
}

impl<A: Quick> Scope<A> for Slots<'_, A> {
    fn tier(&self) -> A {
        self.tier
    }

    fn name(&self, name: &Name) -> Partial<A::Interval> {
        self.values.iter().find(|slot| slot.0 == name).map(|slot| slot.1.clone()).ok_or(Undefined::Perhaps)
    }

    fn afford(&self, expr: &Expr) -> bool {
        let units = self.tier.price(expr);
        units == 0 || self.work.spend(units + self.values.len() as u64 / 64)
    }
}

impl<'a, A: Quick> Slots<'a, A> {
    pub fn new(tier: A, work: &'a Work) -> Self {
        Self { tier, work, values: Vec::with_capacity(8), registers: Vec::new() }
    }

    /// The setting's intervals, if they show that some point meets it.
    pub fn of_setting(tier: A, setting: &'a [(Name, Value)], work: &'a Work) -> Option<Self> {
        static FORMULAS: LazyLock<[(Name, Option<Expr>); 2]> =
            LazyLock::new(|| [Name::R, Name::L].map(|name| (name.clone(), Expr::from(name).formula())));
        let mut slots = Self::new(tier, work);
        for (name, value) in setting {
            let interval = match value {
                Value::Exactly(value) => slots.enclose(value).ok()?,
                Value::Within(range) if range.lo <= range.hi => {
                    tier.hull(&tier.decimal(&range.lo), &tier.decimal(&range.hi))
                }
                Value::Within(_) => return None,
            };
            if name.is_parameter() && tier.signs(&interval) != Signs::POSITIVE {
                return None;
            }
            slots.values.push((name, interval));
            if matches!(name, Name::P | Name::Q) && slots.name(&Name::P).and(slots.name(&Name::Q)).is_ok() {
                for (name, formula) in &*FORMULAS {
                    slots.values.push((name, slots.enclose(formula.as_ref()?).ok()?));
                }
            }
        }
        slots.registers.reserve(48);
        for name in &INPUTS {
            slots.registers.extend(slots.name(name));
        }
        if slots.registers.len() < INPUTS.len() {
            slots.registers.clear();
        }
        Some(slots)
    }

    /// `Some` if the proof shows the obligation.
    pub fn accept(&mut self, obligation: &Obligation, proof: &Proof) -> Option<()> {
        let bounds = match &obligation.bounds {
            Some([lo, hi]) => Some([self.enclose(lo).ok()?, self.enclose(hi).ok()?]),
            None => None,
        };
        let goal = &obligation.statement.conclusion;
        match proof {
            Proof::Compare if bounds.is_none() => goal.iter().all(|atom| self.shows(atom)).then_some(()),
            Proof::Cite { theorem, with: None } if !self.registers.is_empty() => {
                let program = theorems::named(theorem).filter(|theorem| theorem.concludes(goal))?.program.as_ref()?;
                program.registers[INPUTS.len()..].iter().all(|expr| self.afford(expr)).then_some(())?;
                program.run(self.tier, &mut self.registers, obligation, bounds.as_ref())
            }
            Proof::Iterate { cuts } if cuts.is_empty() => self.plays_out(obligation),
            _ => None,
        }
    }

    fn shows(&self, atom: &Atom) -> bool {
        let Atom::Compare(a, relation, b) = atom else { return false };
        self.enclose_both(a, b).is_ok_and(|(a, b)| holds(self.tier, &a, *relation, &b))
    }

    fn plays_out(&self, obligation: &Obligation) -> Option<()> {
        let Some([Expr::Number(lo), Expr::Number(hi)]) = &obligation.bounds else { return None };
        let (lo, hi) = (lo.to_u64()?, hi.to_u64()?);
        let end = self.tier.greedy_end(&self.name(&Name::Lambda).ok()?, &self.name(&Name::R).ok()?, hi)?;
        (*obligation.statement == *crate::certificate::stated!("lo <= greedy.end <= hi") && (lo..=hi).contains(&end))
            .then_some(())
    }
}

/// Only by a strict separation or by two equal points, either of which MPFR would see as well.
#[inline]
pub(super) fn holds<A: Arithmetic>(tier: A, x: &A::Interval, relation: Relation, y: &A::Interval) -> bool {
    let signs = tier.signs(&tier.sub(x, y));
    signs.within(relation.signs()) && signs.certain().is_some()
}
