//! Comparing: what the facts, intervals and exact algebra make of one atom.
//!
//! Intervals can show `<` and `>`. Only exact values and the normal form can show `=`.

use super::enclose::Scope;
use super::failure::Attempt;
use super::{Facts, Failure};
use crate::exact::{Atom, Expr, Parity, Relation, Signs};
use crate::interval::{Arithmetic, Partial, Undefined};
use crate::limits;

/// Over a range, more precision than this does not help: the range itself is too wide.
pub const RANGE_BITS: u32 = 4096;

/// What comparing found, for every point in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    True,
    False,
    Unknown,
}

impl Facts<'_> {
    /// The signs that a − b may have, refined until they are `enough`. `Ok` means that both sides are defined.
    pub fn difference(&self, a: &Expr, b: &Expr, enough: impl Fn(Signs) -> bool) -> Partial<Signs> {
        self.work.spend(1 + self.price());
        let stated = self.about(a).filter(|(_, other)| *other == b);
        let mut signs = stated.fold(Signs::ANY, |signs, (relation, _)| signs & relation.signs());
        let mut defined = signs != Signs::ANY;
        let mut rungs = self.rungs([a, b]).into_iter().enumerate().peekable();
        while let Some((rung, bits)) = rungs.next().filter(|_| !(defined && enough(signs))) {
            let view = self.at(bits);
            let (x, y) = match view.enclose_both(a, b) {
                Err(Undefined::Perhaps) => continue,
                sides => sides?,
            };
            defined = true;
            signs = signs & if a == b { Signs::ZERO } else { view.tier().signs(&view.tier().sub(&x, &y)) };
            // The second rung holds the numerals, and costs less than algebra on long ones.
            if !enough(signs)
                && (rung > 0 || rungs.peek().is_none())
                && let Some(exact) = view.exact(&(a.clone() - b))
            {
                return Ok(signs & exact.cmp0().into());
            }
        }
        if defined { Ok(signs) } else { Err(Undefined::Perhaps) }
    }

    /// The ladder, cut short over a range.
    pub(super) fn rungs(&self, sides: [&Expr; 2]) -> Vec<u32> {
        let top = if sides.iter().all(|side| self.is_fixed(side)) { limits::BITS } else { RANGE_BITS };
        let mut rungs: Vec<_> = self.ladder(sides).map(|bits| bits.min(top)).collect();
        rungs.dedup();
        rungs
    }

    pub fn compare(&self, atom: &Atom) -> Truth {
        let truth = |holds| if holds { Truth::True } else { Truth::False };
        let answer = |asked| {
            self.work.spend(1 + self.price());
            self.atoms().iter().find_map(|fact| match fact {
                Atom::Is(subject, word) if subject == asked => Some(word),
                _ => None,
            })
        };
        match atom {
            Atom::Compare(a, relation, b) => {
                let holds = relation.signs();
                match self.difference(a, b, |signs| signs.within(holds) || signs.within(!holds)) {
                    Ok(signs) if signs.within(holds) => Truth::True,
                    Ok(signs) if signs.within(!holds) => Truth::False,
                    Err(Undefined::Certainly(_)) => Truth::False,
                    _ => Truth::Unknown,
                }
            }
            _ if self.atoms().contains(atom) => Truth::True,
            Atom::Is(subject, word) => answer(subject).map_or(Truth::Unknown, |answer| truth(answer == word)),
            Atom::IsNot(subject, word) => answer(subject).map_or(Truth::Unknown, |answer| truth(answer != word)),
            Atom::Whole(parity, n) => match self.compare(&Atom::compare(n, Relation::Equal, n)) {
                Truth::True => self.at(self.work.effort.first_bits()).exact(n).map_or(Truth::Unknown, |n| {
                    truth(n.is_integer() && n.numer().is_odd() == (*parity == Parity::Odd))
                }),
                undefined => undefined,
            },
            Atom::Play(_) => Truth::Unknown,
            Atom::Not(atoms) => {
                let mut all_true = true;
                for atom in atoms {
                    match self.compare(atom) {
                        Truth::False => return Truth::True,
                        found => all_true &= found == Truth::True,
                    }
                }
                if all_true { Truth::False } else { Truth::Unknown }
            }
        }
    }

    /// Whether comparing finds a fact false, so that no point is in view.
    pub fn contradicts(&self, fact: &Atom) -> bool {
        let other_answer = |subject: &_, differs: &dyn Fn(&_) -> bool| {
            self.atoms().iter().any(|atom| matches!(atom, Atom::Is(asked, word) if asked == subject && differs(word)))
        };
        self.atoms().contains(fact)
            && match fact {
                // The fact itself is among those that limit the sign.
                Atom::Compare(a, _, b) => {
                    let found = self.difference(a, b, |signs| signs == Signs::NONE);
                    matches!(found, Ok(Signs::NONE) | Err(Undefined::Certainly(_)))
                }
                Atom::Is(subject, word) => other_answer(subject, &|answer| answer != word),
                Atom::IsNot(subject, word) => other_answer(subject, &|answer| answer == word),
                Atom::Whole(..) | Atom::Not(_) | Atom::Play(_) => false,
            }
    }

    /// Compares an atom that has to be true.
    pub fn require(&self, atom: &Atom) -> Result<(), Failure> {
        match self.compare(atom) {
            Truth::True => Ok(()),
            Truth::False => Err(Failure::False(self.attempt(atom))),
            Truth::Unknown => Err(self.unsettled(atom)),
        }
    }

    pub fn require_defined(&self, expr: &Expr) -> Result<(), Failure> {
        self.require(&Atom::compare(expr, Relation::Equal, expr))
    }

    pub(super) fn attempt(&self, atom: &Atom) -> Box<Attempt> {
        Box::new(Attempt { atom: atom.clone(), facts: self.atoms().to_vec(), theorem: None })
    }

    /// The failure for an atom that is neither shown nor refuted.
    pub fn unsettled(&self, atom: &Atom) -> Failure {
        let exprs = atom.expressions();
        if self.work.is_spent() {
            Failure::Limit("work", limits::WORK)
        } else if !exprs.is_empty() && exprs.iter().all(|expr| self.is_fixed(expr)) {
            Failure::Open(self.attempt(atom), self.ladder(exprs).last().unwrap_or_default())
        } else {
            Failure::Unproved(self.attempt(atom))
        }
    }
}
