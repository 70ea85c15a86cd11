//! The first rung: one pass of plain intervals, with no exact algebra.
//!
//! It accepts only what the full steps would accept, and rejects nothing: when
//! it cannot tell, they take over. It is what makes a row of a table cheap.

use std::sync::LazyLock;

use super::enclose::{Scope, price};
use super::{Work, theorems};
use crate::certificate::{Obligation, Proof, Value};
use crate::exact::{Atom, Expr, Name, Parity, Signs};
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
        Self { tier, work, values: Vec::with_capacity(8) }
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
        Some(slots)
    }

    pub fn accepts(&mut self, obligation: &'a Obligation, proof: &Proof) -> bool {
        let shared = self.values.len();
        let bound = obligation
            .bindings()
            .all(|(name, value)| self.enclose(value).map(|interval| self.values.push((name, interval))).is_ok());
        let goal = &obligation.statement.conclusion;
        let all_hold = |atoms: &[Atom]| atoms.iter().all(|atom| self.shows(atom, obligation));
        let accepted = bound
            && match proof {
                Proof::Compare => all_hold(goal),
                Proof::Cite { theorem, with: None } => theorems::named(theorem).is_some_and(|theorem| {
                    goal.iter().all(|atom| theorem.statement.conclusion.contains(atom))
                        && all_hold(&theorem.statement.hypotheses)
                }),
                Proof::Iterate { cuts } if cuts.is_empty() => self.plays_out(obligation).is_some(),
                _ => false,
            };
        self.values.truncate(shared);
        accepted
    }

    /// Only by a strict separation, which MPFR would see as well.
    fn shows(&self, atom: &Atom, obligation: &Obligation) -> bool {
        match atom {
            Atom::Compare(a, relation, b) => self
                .enclose_both(a, b)
                .is_ok_and(|(a, b)| self.tier.signs(&self.tier.sub(&a, &b)).within(relation.signs() & Signs::NONZERO)),
            Atom::Whole(parity, Expr::Name(name)) => parity_of(name, obligation) == Some(*parity),
            _ => false,
        }
    }

    fn plays_out(&self, obligation: &Obligation) -> Option<()> {
        let Some([Expr::Number(lo), Expr::Number(hi)]) = &obligation.bounds else { return None };
        let (lo, hi) = (lo.to_u64()?, hi.to_u64()?);
        let end = self.tier.greedy_end(&self.name(&Name::Lambda).ok()?, &self.name(&Name::R).ok()?, hi)?;
        (*obligation.statement == *crate::certificate::stated!("lo <= greedy.end <= hi") && (lo..=hi).contains(&end))
            .then_some(())
    }
}

fn parity_of(name: &Name, obligation: &Obligation) -> Option<Parity> {
    match obligation.bindings().find(|bound| bound.0 == name)?.1 {
        Expr::Number(number) => number.parity(),
        _ => None,
    }
}
