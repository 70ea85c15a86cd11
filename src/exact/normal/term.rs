//! Terms, and their products, sums and quotients. A sum becomes an atom, so only another sum multiplies it out.

use std::collections::BTreeMap;

use rug::ops::Pow;
use rug::{Integer, Rational};

use super::{Algebra, Name};

/// The size past which a power of a number stays a power in a product.
const PRODUCT_BITS: u32 = 1 << 12;
/// The same in a sum. It is larger, so that 2·2ⁿ meets 2ⁿ⁺¹ when only one was written out.
const SUM_BITS: u32 = 1 << 17;
/// The exponent past which a power of a sum is not multiplied out.
const DEGREE: u32 = 1024;

/// An atom's place in the table.
pub type Id = usize;
/// Euler's number.
pub const E: Id = 0;

#[derive(Clone, PartialEq)]
pub enum Atom {
    Name(Name),
    /// Greater than 1.
    Integer(Integer),
    /// The sum of the terms.
    Group(Vec<Term>),
    /// Of a positive atom.
    Ln(Id),
    /// Its own exponent in a term is always 1, and its base is no `Pow`.
    Pow(Id, Term),
    Cbrt(Term),
}

/// coefficient · Π atom^k, with no k = 0, and with no atom if the coefficient is 0.
#[derive(Clone, PartialEq)]
pub struct Term {
    pub coefficient: Rational,
    pub powers: BTreeMap<Id, Rational>,
}

impl<T: Into<Rational>> From<T> for Term {
    fn from(number: T) -> Self {
        Self { coefficient: number.into(), powers: BTreeMap::new() }
    }
}

impl Term {
    pub fn atom(atom: Id) -> Self {
        Self::from(1).with(atom, 1)
    }

    /// The term times atom^k.
    pub fn with(mut self, atom: Id, k: impl Into<Rational>) -> Self {
        let k = self.powers.remove(&atom).unwrap_or_default() + k.into();
        if !k.is_zero() && !self.coefficient.is_zero() {
            self.powers.insert(atom, k);
        }
        self
    }

    pub fn negated(&self) -> Self {
        Self { coefficient: -self.coefficient.clone(), powers: self.powers.clone() }
    }

    /// The formal quotient, which may be undefined. The coefficient of `other` is not 0.
    fn over(&self, other: &Self) -> Self {
        let start = Self { coefficient: self.coefficient.clone() / &other.coefficient, powers: self.powers.clone() };
        other.powers.iter().fold(start, |term, (&atom, k)| term.with(atom, -k))
    }
}

fn bits(number: &Rational) -> u32 {
    number.numer().significant_bits() + number.denom().significant_bits()
}

/// numberⁿ, if that is small enough. The number is not 0.
fn small_power(number: &Rational, n: &Integer, limit: u32) -> Option<Rational> {
    let n = n.to_i32().filter(|n| n.unsigned_abs() <= (limit / (bits(number) - 1)).max(1))?;
    Some(number.pow(n).into())
}

/// Adds like terms, and sorts them.
fn collect(terms: Vec<Term>) -> Vec<Term> {
    let mut sums = BTreeMap::<_, Rational>::new();
    for term in terms {
        *sums.entry(term.powers).or_default() += term.coefficient;
    }
    sums.into_iter().filter(|(_, c)| !c.is_zero()).map(|(powers, coefficient)| Term { coefficient, powers }).collect()
}

/// Takes out each atom to its least exponent. What stays is defined: its exponents are
/// positive, and whole if the atom is negative.
fn pull(terms: &mut [Term]) -> Term {
    let mut common = Term::from(1);
    let atoms: std::collections::BTreeSet<Id> = terms.iter().flat_map(|term| term.powers.keys().copied()).collect();
    for atom in atoms {
        let least = terms.iter().map(|term| term.powers.get(&atom).unwrap_or(Rational::ZERO)).min();
        common = common.with(atom, least.unwrap_or(Rational::ZERO));
    }
    terms.iter_mut().for_each(|term| *term = term.over(&common));
    common
}

/// The greatest term in the lexicographic order of exponents, which multiplication respects.
fn leading(terms: &[Term]) -> Option<&Term> {
    terms.iter().max_by(|a, b| a.over(b).powers.values().next().unwrap_or(Rational::ZERO).cmp0())
}

impl Algebra<'_> {
    pub fn atom(&mut self, atom: Atom) -> Option<Id> {
        self.spend(1 + self.atoms.len() / 32)?;
        Some(self.atoms.iter().position(|(old, _)| *old == atom).unwrap_or_else(|| {
            self.atoms.push((atom, None));
            self.atoms.len() - 1
        }))
    }

    fn pay(&mut self, term: &Term) -> Option<()> {
        term.powers.values().chain([&term.coefficient]).try_for_each(|number| self.spend_on(bits(number)))
    }

    pub fn product(&mut self, a: &Term, b: &Term) -> Option<Term> {
        let start = Term::from(&a.coefficient * &b.coefficient);
        self.merge(a.powers.iter().chain(&b.powers).fold(start, |term, (&atom, k)| term.with(atom, k)))
    }

    pub fn whole_power(&mut self, base: &Term, n: &Integer) -> Option<Term> {
        if base.coefficient.is_zero() {
            return n.is_positive().then(|| 0.into());
        }
        let (start, integers) = match small_power(&base.coefficient, n, PRODUCT_BITS) {
            Some(power) => (power.into(), Vec::new()),
            None if base.coefficient < 0 && n.is_odd() => (Term::from(-1), self.integers(&base.coefficient)?),
            None => (Term::from(1), self.integers(&base.coefficient)?),
        };
        self.merge(
            base.powers.clone().into_iter().chain(integers).fold(start, |term, (atom, k)| term.with(atom, k * n)),
        )
    }

    /// Leaves one `Pow` for each base. (a^x)ᵐ·(a^y)ⁿ = a^(mx + ny) for whole m and n, whatever the sign of a.
    fn merge(&mut self, mut term: Term) -> Option<Term> {
        self.pay(&term)?;
        let mut bases = BTreeMap::<Id, Vec<_>>::new();
        for (&atom, k) in &term.powers {
            if let Atom::Pow(base, y) = &self.atoms[atom].0 {
                bases.entry(*base).or_default().push((atom, Term::from(k), y.clone()));
            }
        }
        let untidy = bases.into_iter().find(|(_, powers)| powers.len() > 1 || powers[0].1.coefficient != 1);
        let Some((base, powers)) = untidy else { return Some(term) };
        term.powers.retain(|atom, _| powers.iter().all(|power| power.0 != *atom));
        let exponents = powers.iter().map(|(_, k, y)| self.product(k, y)).collect::<Option<_>>()?;
        let power = self.sum(exponents).and_then(|y| self.raise(base, &y))?;
        self.product(&term, &power)
    }

    pub fn difference(&mut self, a: &Term, b: &Term) -> Option<Term> {
        self.sum(vec![a.clone(), b.negated()])
    }

    pub fn sum(&mut self, terms: Vec<Term>) -> Option<Term> {
        let (mut outside, mut terms) = (Term::from(1), collect(terms));
        while terms.len() > 1 {
            outside = self.product(&outside, &pull(&mut terms))?;
            let expanded = self.expand(terms.clone())?;
            if expanded == terms {
                let first = Term::from(&terms[0].coefficient);
                let group = self.atom(Atom::Group(terms.iter().map(|term| term.over(&first)).collect()))?;
                return self.product(&outside, &first.with(group, 1));
            }
            terms = expanded;
        }
        self.product(&outside, &terms.pop().unwrap_or_else(|| 0.into()))
    }

    /// Multiplies out the whole parts of the exponents of integers and groups.
    fn expand(&mut self, mut terms: Vec<Term>) -> Option<Vec<Term>> {
        loop {
            let mut next = Vec::new();
            for mut term in terms.iter().cloned() {
                let mut group = None;
                for (atom, k) in term.powers.clone().into_iter().filter(|(_, k)| *k >= 1) {
                    match &self.atoms[atom].0 {
                        Atom::Group(parts) if k <= DEGREE => group = Some((atom, parts.clone())),
                        Atom::Integer(n) => {
                            let whole = k.floor();
                            let Some(power) = small_power(&n.into(), whole.numer(), SUM_BITS) else { continue };
                            term = self.product(&term.with(atom, -whole), &power.into())?;
                        }
                        _ => {}
                    }
                }
                self.pay(&term)?;
                match group {
                    Some((atom, parts)) => {
                        let rest = term.with(atom, -1);
                        next.extend(parts.iter().map(|part| self.product(&rest, part)).collect::<Option<Vec<_>>>()?);
                    }
                    None => next.push(term),
                }
            }
            let next = collect(next);
            if next == terms {
                return Some(next);
            }
            terms = next;
        }
    }

    /// Terms c and c·ln(atom) whose sum, times `b`, is `a`. They are defined even where `b` is 0.
    pub fn quotient(&mut self, a: &Term, b: &Term) -> Option<Vec<Term>> {
        let mut pair = [a.clone(), b.clone()];
        pull(&mut pair);
        let [a, b] = pair;
        let (mut rest, divisor) = (self.expand(vec![a])?, self.expand(vec![b])?);
        let mut quotient = Vec::new();
        while let Some(top) = leading(&rest) {
            let step = top.over(leading(&divisor)?);
            let is_log = |(&atom, k): (&Id, &Rational)| *k == 1 && matches!(self.atoms[atom].0, Atom::Ln(_));
            if step.powers.len() > 1 || !step.powers.iter().all(is_log) {
                return None;
            }
            self.spend(rest.len())?;
            rest.extend(divisor.iter().map(|term| self.product(term, &step.negated())).collect::<Option<Vec<_>>>()?);
            rest = collect(rest);
            quotient.push(step);
        }
        Some(quotient)
    }

    /// A fraction c with a = c·b.
    pub fn ratio(&mut self, a: &Term, b: &Term) -> Option<Rational> {
        self.quotient(a, b)?.into_iter().map(|term| term.powers.is_empty().then_some(term.coefficient)).sum()
    }

    pub fn fraction(&mut self, term: &Term) -> Option<Rational> {
        if term.powers.is_empty() { Some(term.coefficient.clone()) } else { self.ratio(term, &1.into()) }
    }
}
