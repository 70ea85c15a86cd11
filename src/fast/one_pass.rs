//! One pass of plain intervals over the obligations of a setting, with no algebra and no facts.
//!
//! `true` and `Some` mean that the checker would agree. `false` and `None` mean nothing.

use super::arithmetic::Arithmetic;
use super::long::{self, Anchors, Sharing};
use super::program::{BoundValue, INPUTS, Registers, numeral};
use super::tiers::{InAnyTier, climb};
use super::{balls, recurrence, theorems};
use crate::checker::format::{Evidence, Group, Obligation, Proof, Value};
use crate::checker::interval::Mpfr;
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Signs};
use crate::checker::{Work, proof_of};

/// What the passes have left of a group for the checker.
pub struct Unsettled<'a> {
    group: &'a Group<'a>,
    evidence: &'a Evidence,
    work: &'a Work,
    /// Whether one of them has shown that some point meets the setting.
    pub has_a_point: bool,
    pub obligations: Vec<&'a Obligation<'a>>,
}

impl<'a> Unsettled<'a> {
    /// Makes a pass in one tier after another, and then in MPFR, while it may be of use.
    pub fn after_passes(group: &'a Group<'a>, evidence: &'a Evidence, work: &'a Work) -> Self {
        let obligations = group.obligations.iter().collect();
        let mut remainder = Self { group, evidence, work, has_a_point: false, obligations };
        let mut bits = 0;
        for end in group.obligations.iter().flat_map(|obligation| &obligation.bounds).flatten() {
            end.any(&mut |part| {
                bits = bits.max(numeral(part).map_or(0, Decimal::bits));
                false
            });
        }
        // Beside long brackets there are other obligations, which need few digits.
        let is_long = bits > balls::MOST_BITS;
        let is_done = climb(work.effort, if is_long { 0 } else { bits }, &mut remainder).is_some()
            || remainder.run(Mpfr::new(work.effort.first_bits())).is_some();
        let long_bits = bits.saturating_add(long::SPARE_BITS);
        if !is_done && is_long && work.effort.last_bits(bits) / 2 >= long_bits {
            remainder.run(Sharing { mpfr: Mpfr::new(long_bits), anchors: &Anchors::default() });
        }
        remainder
    }
}

impl InAnyTier for Unsettled<'_> {
    /// That no other pass would accept more.
    type Found = ();

    fn run<A: Arithmetic>(&mut self, arithmetic: A) -> Option<()> {
        let mut pass = OnePass::of_setting(arithmetic, &self.group.setting, self.work)?;
        self.has_a_point = true;
        let mut is_last = true;
        self.obligations.retain(|obligation| {
            // Hypotheses are the checker's: if they contradict a goal that is true, it refuses that
            // goal.
            let is_plain = obligation.statement.hypotheses.is_empty();
            let Some(proof) = proof_of(obligation, self.evidence).ok().filter(|_| is_plain) else {
                return true;
            };
            let is_accepted = pass.accepts(obligation, proof);
            is_last &= is_accepted;
            !is_accepted
        });
        is_last.then_some(())
    }
}

/// An interval for each name of a setting.
pub struct OnePass<'a, A: Arithmetic> {
    arithmetic: A,
    work: &'a Work,
    environment: Vec<(&'a Name, A::Interval)>,
    /// Where theorems run, if the setting has all their inputs.
    registers: Option<Registers<A>>,
}

impl<'a, A: Arithmetic> OnePass<'a, A> {
    /// The setting's intervals, if they show that some point meets it.
    pub fn of_setting(arithmetic: A, setting: &'a [(Name, Value)], work: &'a Work) -> Option<Self> {
        let mut pass =
            Self { arithmetic, work, environment: Vec::with_capacity(8), registers: None };
        for (name, value) in setting {
            let interval = match value {
                Value::Exactly(value) => pass.enclose(value)?,
                Value::Within(range) if range.lo <= range.hi => {
                    arithmetic.hull(&arithmetic.decimal(&range.lo), &arithmetic.decimal(&range.hi))
                }
                Value::Within(_) => return None,
            };
            if name.is_parameter() && arithmetic.signs(&interval) != Signs::POSITIVE {
                return None;
            }
            pass.environment.push((name, interval));
            // Later values may use r and L, as soon as both exponents are there.
            if matches!(name, Name::P | Name::Q)
                && let (Some(p), Some(q)) = (pass.get(&Name::P), pass.get(&Name::Q))
            {
                // L is a power, as e is.
                pass.afford(&Name::E.into()).then_some(())?;
                let r = arithmetic.div(p, q).ok()?;
                let threshold = arithmetic.threshold(&r).ok()?;
                let [.., name_of_r, name_of_l] = &INPUTS;
                pass.environment.extend([(name_of_r, r), (name_of_l, threshold)]);
            }
        }
        let inputs = INPUTS.each_ref().map(|name| pass.get(name).cloned());
        if let [Some(p), Some(q), Some(lambda), Some(r), Some(l)] = inputs {
            pass.registers = Some(Registers::new(arithmetic, [p, q, lambda, r, l]));
        }
        Some(pass)
    }

    /// Whether the proof shows an obligation that has no hypotheses.
    pub fn accepts(&mut self, obligation: &Obligation, proof: &Proof) -> bool {
        let goal = &obligation.statement.conclusion;
        match proof {
            Proof::Compare => obligation.bounds.is_none() && goal.iter().all(|x| self.shows(x)),
            Proof::Cite { theorem, with: None } => self.cite(obligation, theorem).is_some(),
            Proof::Iterate { cuts } if cuts.is_empty() => {
                let (Some(registers), Some([lo, hi])) = (&self.registers, &obligation.bounds)
                else {
                    return false;
                };
                let (Some(lo), Some(hi)) = (numeral(lo), numeral(hi)) else {
                    return false;
                };
                recurrence::greedy_ends_within(registers, goal, lo, hi)
            }
            _ => false,
        }
    }

    fn cite(&mut self, obligation: &Obligation, theorem: &str) -> Option<()> {
        let theorem = theorems::named(theorem)?;
        if !theorem.concludes(&obligation.statement.conclusion) {
            return None;
        }
        let bound = |end: &Expr| {
            let parity = numeral(end).and_then(Decimal::parity);
            Some(BoundValue { value: self.enclose(end)?, parity })
        };
        let bounds = match &obligation.bounds {
            Some([lo, hi]) => Some([bound(lo)?, bound(hi)?]),
            None => None,
        };
        if !theorem.hypotheses.operations().iter().all(|expr| self.afford(expr)) {
            return None;
        }
        self.registers.as_mut()?.run(&theorem.hypotheses, bounds.as_ref())
    }

    fn shows(&self, atom: &Atom) -> bool {
        let Atom::Compare(a, relation, b) = atom else {
            return false;
        };
        match (self.enclose(a), self.enclose(b)) {
            (Some(x), Some(y)) => self.arithmetic.shows(&x, *relation, &y),
            _ => false,
        }
    }

    fn get(&self, name: &Name) -> Option<&A::Interval> {
        self.environment.iter().find(|entry| entry.0 == name).map(|entry| &entry.1)
    }

    fn afford(&self, expr: &Expr) -> bool {
        let units = self.arithmetic.price(expr);
        units == 0 || self.work.spend(units)
    }

    /// An interval for `expr`, if it is certainly defined. φ is left to the checker.
    fn enclose(&self, expr: &Expr) -> Option<A::Interval> {
        if !self.afford(expr) {
            return None;
        }
        let arithmetic = self.arithmetic;
        match expr {
            Expr::Number(number) => Some(arithmetic.decimal(number)),
            Expr::Name(Name::Pi) => Some(arithmetic.pi()),
            Expr::Name(Name::E) => Some(arithmetic.exp(&arithmetic.integer(1))),
            Expr::Name(name) => self.get(name).cloned(),
            Expr::Binary(operator, pair) => {
                arithmetic.operate(*operator, &self.enclose(&pair[0])?, &self.enclose(&pair[1])?)
            }
            Expr::Apply(function, argument) => {
                let x = self.enclose(argument)?;
                match function {
                    Function::Negate => Some(arithmetic.neg(&x)),
                    Function::Abs => Some(arithmetic.abs(&x)),
                    Function::Exp => Some(arithmetic.exp(&x)),
                    Function::Cbrt => Some(arithmetic.cbrt(&x)),
                    Function::Sqrt => arithmetic.sqrt(&x).ok(),
                    Function::Ln => arithmetic.ln(&x).ok(),
                    Function::Phi | Function::SMinus | Function::SPlus => None,
                }
            }
        }
    }
}
