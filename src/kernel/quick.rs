//! The first rung: one pass of plain intervals, with no exact algebra.
//!
//! It accepts only what the full steps would accept, and rejects nothing: when
//! it cannot tell, they take over. It is what makes a row of a table cheap.

use std::sync::LazyLock;

use super::enclose::{Scope, price};
use super::program::{INPUTS, Program, Registers, holds};
use super::{Work, theorems};
#[cfg(hardware_tier)]
use crate::certificate::{
    Bracket, Evidence,
    point::{Bounds, Point},
};
use crate::certificate::{Obligation, Proof, Value, stated};
use crate::exact::{Atom, Decimal, Expr, Name, Signs};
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
    /// Where theorems run, if the setting has all their inputs.
    registers: Option<Registers<A>>,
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
        Self { tier, work, values: Vec::with_capacity(8), registers: None }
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
        if let [Ok(p), Ok(q), Ok(lambda), Ok(r), Ok(l)] = INPUTS.each_ref().map(|name| slots.name(name)) {
            slots.registers = Some(Registers::new(tier, [p, q, lambda, r, l]));
        }
        Some(slots)
    }

    /// `Some` if the proof shows the obligation.
    pub fn accept(&mut self, obligation: &Obligation, proof: &Proof) -> Option<()> {
        let goal = &obligation.statement.conclusion;
        let bound = |expr: &Expr| Some((self.enclose(expr).ok()?, numeral(expr).and_then(Decimal::parity)));
        let bounds = match &obligation.bounds {
            Some([lo, hi]) => Some([bound(lo)?, bound(hi)?]),
            None => None,
        };
        match proof {
            Proof::Compare if bounds.is_none() => goal.iter().all(|atom| self.shows(atom)).then_some(()),
            Proof::Cite { theorem, with: None } => {
                let program = hypotheses(theorem, goal)?;
                program.operations().iter().all(|expr| self.afford(expr)).then_some(())?;
                self.registers.as_mut()?.run(program, bounds.as_ref())
            }
            Proof::Iterate { cuts } if cuts.is_empty() => {
                let [lo, hi] = obligation.bounds.as_ref()?;
                plays_out(self.tier, self.registers.as_ref()?, goal, numeral(lo)?, numeral(hi)?)
            }
            _ => None,
        }
    }

    fn shows(&self, atom: &Atom) -> bool {
        let Atom::Compare(a, relation, b) = atom else { return false };
        self.enclose_both(a, b).is_ok_and(|(a, b)| holds(self.tier, &a, *relation, &b))
    }
}

/// The same pass over a whole `point` whose query is three numerals, with no obligation written out.
#[cfg(hardware_tier)]
pub fn accept_plain_point(point: &Point, evidence: &Evidence) -> Option<()> {
    let (tier, game) = (crate::interval::Hardware, &point.query);
    let positive = |expr| numeral(expr).filter(|number| number.sign().is_gt()).map(|number| tier.decimal(number));
    (!game.is_scaled()).then_some(())?;
    let (p, q, lambda) = (positive(&game.p)?, positive(&game.q)?, positive(&game.lambda)?);
    let r = tier.div(&p, &q).ok()?;
    let l = tier.pow(&tier.integer(2), &tier.sub(&r, &tier.integer(1))).ok()?;
    let mut registers = Registers::new(tier, [p, q, lambda, r, l]);
    let mut accept = |proof: &Proof, goal: &[Atom], bracket: Option<&Bracket>| match (proof, goal) {
        (Proof::Cite { theorem, with: None }, _) => {
            let bound = |end: &Decimal| (tier.decimal(end), end.parity());
            let bounds = bracket.map(|bracket| [bound(&bracket.lo), bound(&bracket.hi)]);
            registers.run(hypotheses(theorem, goal)?, bounds.as_ref())
        }
        (Proof::Compare, [Atom::Compare(Expr::Name(a), relation, Expr::Name(b))]) => {
            holds(tier, registers.input(a)?, *relation, registers.input(b)?).then_some(())
        }
        (Proof::Iterate { cuts }, _) if cuts.is_empty() => {
            plays_out(tier, &registers, goal, &bracket?.lo, &bracket?.hi)
        }
        _ => None,
    };
    let mut accepted = Some(());
    let listed = point.each_obligation(|label, statement, bounds| {
        let bracket = match bounds {
            Bounds::Unused => None,
            Bounds::Turns(bracket) | Bounds::Moves(bracket) => Some(bracket),
        };
        // Fresh evidence has the very same literal for its label, which spares comparing the letters.
        let same = evidence.0.iter().find(|entry| std::ptr::eq(&*entry.0, label)).map(|entry| &entry.1);
        let proof = same.or_else(|| evidence.get(label));
        accepted = accepted.and_then(|()| accept(proof?, &statement.conclusion, bracket));
    });
    listed.ok().and(accepted)
}

fn numeral(expr: &Expr) -> Option<&Decimal> {
    if let Expr::Number(number) = expr { Some(number) } else { None }
}

/// The hypotheses of a theorem, if it concludes the goal.
#[inline]
fn hypotheses(theorem: &str, goal: &[Atom]) -> Option<&'static Program> {
    theorems::named(theorem).filter(|theorem| theorem.concludes(goal))?.program.as_ref()
}

fn plays_out<A: Quick>(tier: A, registers: &Registers<A>, goal: &[Atom], lo: &Decimal, hi: &Decimal) -> Option<()> {
    let (lo, hi) = (lo.to_u64()?, hi.to_u64()?);
    (goal == stated!("lo <= greedy.end <= hi").conclusion).then_some(())?;
    let end = tier.greedy_end(registers.input(&Name::Lambda)?, registers.input(&Name::R)?, hi)?;
    (lo..=hi).contains(&end).then_some(())
}
