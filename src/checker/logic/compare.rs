//! The truth of one atom, by the five rules of `docs/format.md#comparing`.
//!
//! 1. Facts that compare the same two sides limit the sign of their difference.
//! 2. A fact `subject = word` settles each atom on that subject.
//! 3. `even`, `odd`, `not`, `or` and `<=>` are reduced to the other rules. What they leave open is
//!    false if its `not` is a fact.
//! 4. Intervals and the normal form limit the sign of the difference.
//! 5. While that settles nothing, the precision rises.
//!
//! Intervals that overlap never mean equal: they show `=` only if both are one and the same point.
//! A comparison or a parity with an undefined part is false.

use super::enclose::Scope;
use super::facts::Facts;
use super::failure::{Failure, Shown};
use crate::checker::interval::{Partial, Undefined};
use crate::checker::language::{Atom, Expr, Parity, Relation, Signs, Subject, Word};

/// Over a range, more precision than this does not help: the range itself is too wide.
const RANGE_BITS: u32 = 4096;

/// What comparing found. If no point is in view, `True` and `False` are both right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    /// True at every point in view.
    True,
    /// False at every point in view.
    False,
    Unknown,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl std::ops::Not for Truth {
    type Output = Self;
    fn not(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            Self::Unknown => Self::Unknown,
        }
    }
}

impl Truth {
    /// Whether all of them are true. It stops at the first that is false.
    pub fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        let mut result = Self::True;
        for truth in truths {
            match truth {
                Self::False => return Self::False,
                Self::Unknown => result = Self::Unknown,
                Self::True => {}
            }
        }
        result
    }

    /// The truth of a `not`, `or` or `<=>`, where `of_list` tells whether all of some atoms hold.
    pub fn of_compound(atom: &Atom, of_list: impl Fn(&[Atom]) -> Self) -> Self {
        match atom {
            Atom::Not(atoms) => !of_list(atoms),
            // One of them holds unless all of them fail.
            Atom::Or(alternatives) => !Self::all(alternatives.iter().map(|list| !of_list(list))),
            Atom::Iff(left, right) => match (of_list(left), of_list(right)) {
                (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
                (left, right) => Self::from(left == right),
            },
            _ => Self::Unknown,
        }
    }
}

impl Facts<'_> {
    /// The truth of an atom.
    pub fn compare(&self, atom: &Atom) -> Truth {
        match self.by_its_rule(atom) {
            Truth::Unknown if self.denies(std::slice::from_ref(atom)) => Truth::False,
            truth => truth,
        }
    }

    /// Whether all of the atoms are true.
    pub fn compare_all(&self, atoms: &[Atom]) -> Truth {
        match Truth::all(atoms.iter().map(|atom| self.compare(atom))) {
            Truth::Unknown if self.denies(atoms) => Truth::False,
            truth => truth,
        }
    }

    fn by_its_rule(&self, atom: &Atom) -> Truth {
        match atom {
            Atom::Compare(a, relation, b) => self.compare_sides(a, *relation, b),
            _ if self.is_fact(atom) => Truth::True,
            // Rule 2: a subject has exactly one of its words.
            Atom::Is(subject, word) => match self.word_of(*subject) {
                Some(known) => Truth::from(known == *word),
                None => Truth::Unknown,
            },
            Atom::IsNot(subject, word) => match self.word_of(*subject) {
                Some(known) => Truth::from(known != *word),
                None => Truth::Unknown,
            },
            Atom::Whole(parity, n) => self.has_parity(n, *parity),
            Atom::Not(_) | Atom::Or(_) | Atom::Iff(..) => self.by_its_operands(atom),
            Atom::Play(_) => Truth::Unknown,
        }
    }

    fn is_fact(&self, atom: &Atom) -> bool {
        self.work.spend(self.price());
        self.atoms().contains(atom)
    }

    fn compare_sides(&self, a: &Expr, relation: Relation, b: &Expr) -> Truth {
        // The signs of a − b for which the relation holds, and those for which it fails.
        let holds = relation.signs();
        let fails = !holds;
        match self.difference(a, b, |signs| signs.within(holds) || signs.within(fails)) {
            Ok(signs) if signs.within(holds) => Truth::True,
            Ok(signs) if signs.within(fails) => Truth::False,
            Err(Undefined::Certainly(_)) => Truth::False,
            Ok(_) | Err(Undefined::Perhaps) => Truth::Unknown,
        }
    }

    /// The signs that a − b may have. `Ok` also means that both sides are defined.
    ///
    /// Each source of knowledge rules signs out, and none brings one back. The work stops as soon
    /// as those that are left are `enough` for the caller.
    pub fn difference(&self, a: &Expr, b: &Expr, enough: impl Fn(Signs) -> bool) -> Partial<Signs> {
        self.work.spend(1 + self.price());

        // Rule 1: the facts that compare these very sides. Any such fact shows both to be defined.
        let mut signs = Signs::ANY;
        let mut are_defined = false;
        for (relation, other) in self.about(a) {
            if other == b {
                signs = signs & relation.signs();
                are_defined = true;
            }
        }

        // Rule 5: one level of precision after another.
        let levels = self.useful_levels(&[a, b]);
        for (index, &bits) in levels.iter().enumerate() {
            if are_defined && enough(signs) {
                break;
            }

            // Rule 4, by intervals. They cannot see that x − x is 0.
            let view = self.at(bits);
            let (x, y) = match view.enclose_both(a, b) {
                Ok(sides) => sides,
                Err(Undefined::Perhaps) => continue,
                Err(certain) => return Err(certain),
            };
            are_defined = true;
            let found = if a == b { Signs::ZERO } else { view.mpfr().sub(&x, &y).signs() };
            signs = signs & found;

            // Rule 4, by algebra. On long numerals that costs more than the second level does, so
            // the first level leaves it out, unless there is no second.
            let tries_algebra = index > 0 || levels.len() == 1;
            if tries_algebra
                && !enough(signs)
                && let Some(difference) = view.exact(&(a.clone() - b))
            {
                return Ok(signs & Signs::from(difference.cmp0()));
            }
        }
        if are_defined { Ok(signs) } else { Err(Undefined::Perhaps) }
    }

    /// The levels that may help to compare expressions: all if they are fixed, else the lower ones.
    pub fn useful_levels(&self, sides: &[&Expr]) -> Vec<u32> {
        let are_fixed = sides.iter().all(|side| self.is_fixed(side));
        let top = if are_fixed { u32::MAX } else { RANGE_BITS };
        let mut levels: Vec<_> =
            self.levels(sides.iter().copied()).map(|bits| bits.min(top)).collect();
        levels.dedup();
        levels
    }

    /// The word of the first fact `subject = word`.
    fn word_of(&self, subject: Subject) -> Option<Word> {
        self.work.spend(1 + self.price());
        self.words_of(subject).next()
    }

    /// The word of each fact `subject = word`.
    fn words_of(&self, subject: Subject) -> impl Iterator<Item = Word> {
        self.atoms().iter().filter_map(move |fact| match fact {
            Atom::Is(about, word) if *about == subject => Some(*word),
            _ => None,
        })
    }

    /// Rule 3: `even(n)` or `odd(n)`.
    fn has_parity(&self, n: &Expr, parity: Parity) -> Truth {
        // The normal form speaks only of the points where n is defined.
        let is_defined = self.compare_sides(n, Relation::Equal, n);
        if is_defined != Truth::True {
            return is_defined;
        }
        let Some(value) = self.at(self.work.effort.first_bits()).exact(n) else {
            return Truth::Unknown;
        };
        let numerator_fits = match parity {
            Parity::Even => value.numer().is_even(),
            Parity::Odd => value.numer().is_odd(),
        };
        Truth::from(value.is_integer() && numerator_fits)
    }

    /// Rule 3: a `not`, `or` or `<=>`.
    fn by_its_operands(&self, atom: &Atom) -> Truth {
        Truth::of_compound(atom, |atoms| self.compare_all(atoms))
    }

    /// Whether `fact` is one of the facts and is false as well, so that no point is in view.
    pub fn contradicts(&self, fact: &Atom) -> bool {
        if !self.atoms().contains(fact) {
            return false;
        }
        match fact {
            // The fact itself rules signs out. It is false if the rest of what is known leaves
            // none.
            Atom::Compare(a, _, b) => match self.difference(a, b, |signs| signs == Signs::NONE) {
                Ok(signs) => signs == Signs::NONE,
                Err(undefined) => undefined != Undefined::Perhaps,
            },
            Atom::Is(subject, word) => self.words_of(*subject).any(|known| known != *word),
            Atom::IsNot(subject, word) => self.words_of(*subject).any(|known| known == *word),
            Atom::Not(_) | Atom::Or(_) | Atom::Iff(..) => {
                self.by_its_operands(fact) == Truth::False
            }
            Atom::Whole(..) | Atom::Play(_) => false,
        }
    }

    /// Compares an atom that has to be true.
    pub fn require(&self, atom: &Atom) -> Shown {
        match self.compare(atom) {
            Truth::True => Ok(()),
            Truth::False => Err(Failure::False(self.attempt(atom))),
            Truth::Unknown => Err(self.unsettled(atom)),
        }
    }

    /// `x = x` is true exactly where x is defined.
    pub fn require_defined(&self, expr: &Expr) -> Shown {
        self.require(&Atom::compare(expr, Relation::Equal, expr))
    }

    /// A goal of one comparison as `gap R 0`, where R is `>`, `>=` or `=`. Both sides are shown to
    /// be defined, so the two say the same.
    pub fn gap_of_goal(&self, step: &str, goal: &[Atom]) -> Result<(Expr, Relation), Failure> {
        let refusal =
            || Failure::bad_step(step, "needs a goal that is one comparison, other than !=");
        let [atom] = goal else {
            return Err(refusal());
        };
        let gap = atom.gap().ok_or_else(refusal)?;
        for side in atom.expressions() {
            self.require_defined(side)?;
        }
        Ok(gap)
    }

    /// The failure for an atom that is neither shown nor refuted.
    pub fn unsettled(&self, atom: &Atom) -> Failure {
        if self.work.is_spent() {
            return Failure::OUT_OF_WORK;
        }
        let sides = atom.expressions();
        let has_only_numbers = atom.leaves().iter().all(|leaf| !leaf.expressions().is_empty());
        let is_of_numbers = has_only_numbers && sides.iter().all(|side| self.is_fixed(side));
        if !is_of_numbers {
            return Failure::Unproved(self.attempt(atom));
        }
        let last_level = self.levels(sides).last().unwrap_or_default();
        Failure::Open(self.attempt(atom), last_level)
    }
}
