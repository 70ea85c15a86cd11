//! Powers and logarithms: the rules that depend on signs.

use rug::{Integer, Rational};

use super::sign::{is_odd, is_strict, side};
use super::term::{Atom, E, Id, Term};
use super::{Algebra, Expr, Signs};

impl Algebra<'_> {
    pub fn power(&mut self, base: &Term, y: &Term, written: &Expr) -> Option<Term> {
        if let Some(n) = self.fraction(y).filter(Rational::is_integer) {
            return self.whole_power(base, n.numer());
        }
        let base = self.familiar(base)?;
        if base.coefficient.is_zero() {
            return self.fraction(y).is_none_or(|y| y > 0).then_some(base);
        }
        self.split(&base, written)?.into_iter().try_fold(Term::from(1), |result, (atom, k)| {
            let power = self.product(&k, y).and_then(|y| self.raise(atom, &y))?;
            self.product(&result, &power)
        })
    }

    pub fn ln(&mut self, x: &Term, written: &Expr) -> Option<Term> {
        let x = self.familiar(x).filter(|x| !x.coefficient.is_zero())?;
        let terms = self.split(&x, written)?.into_iter().map(|(atom, k)| {
            self.learn(atom, Signs::POSITIVE)?;
            self.times_ln(&k, atom)
        });
        terms.collect::<Option<_>>().and_then(|terms| self.sum(terms))
    }

    fn times_ln(&mut self, y: &Term, atom: Id) -> Option<Term> {
        Some(if atom == E { y.clone() } else { y.clone().with(self.atom(Atom::Ln(atom))?, 1) })
    }

    /// The same value, as a multiple of an earlier radicand if it is one, so that both split alike.
    pub fn familiar(&mut self, term: &Term) -> Option<Term> {
        for i in 0..self.radicands.len() {
            let old = self.radicands[i].clone();
            if let Some(ratio) = self.ratio(term, &old) {
                return self.product(&old, &ratio.into());
            }
        }
        self.radicands.push(term.clone());
        Some(term.clone())
    }

    /// Pairs (a, k) with term = Π a^k, and term^y = Π a^(ky) for every y. Either each a ≥ 0, or
    /// all are positive but the last, which has the sign of the term and an odd k.
    fn split(&mut self, term: &Term, written: &Expr) -> Option<Vec<(Id, Term)>> {
        let mut factors: Vec<_> = self.integers(&term.coefficient)?.into_iter().map(|(n, k)| (n, k.into())).collect();
        let signs = term.powers.keys().map(|&atom| self.atom_sign(atom)).collect::<Option<Vec<_>>>()?;
        let take_all = signs.iter().all(|&s| side(s) != Signs::ANY) && self.sign(term)?.within(Signs::NONNEGATIVE);
        let mut rest = Term::from(term.coefficient.clone().signum());
        for ((&atom, k), signs) in term.powers.iter().zip(signs) {
            if !take_all && !is_strict(signs) {
                rest = rest.with(atom, k);
            } else if let Atom::Pow(base, y) = &self.atoms[atom].0 {
                factors.push((*base, self.product(&y.clone(), &k.into())?));
            } else if side(signs) == Signs::NONNEGATIVE {
                factors.push((atom, k.into()));
            } else {
                factors.push((self.opposite(atom)?, k.into()));
                rest = if is_odd(k) { rest.negated() } else { rest };
            }
        }
        let (atom, k) = match rest.powers.iter().collect::<Vec<_>>()[..] {
            [] if rest.coefficient > 0 => return Some(factors),
            [(&atom, k)] if is_odd(k) && !matches!(self.atoms[atom].0, Atom::Pow(..)) => {
                (if rest.coefficient > 0 { atom } else { self.opposite(atom)? }, k.into())
            }
            _ => (self.atom(Atom::Group(vec![rest.clone()]))?, 1.into()),
        };
        if matches!(self.atoms[atom].0, Atom::Group(_)) && !is_strict(self.atom_sign(atom)?) {
            self.ask(written).and_then(|signs| self.learn(atom, signs))?;
        }
        factors.push((atom, k));
        Some(factors)
    }

    fn opposite(&mut self, atom: Id) -> Option<Id> {
        self.atom(Atom::Group(vec![Term::atom(atom).negated()]))
    }

    /// base^y, which the caller knows to be defined.
    pub fn raise(&mut self, base: Id, y: &Term) -> Option<Term> {
        if let Some(k) = self.fraction(y) {
            if !k.is_integer() {
                self.learn(base, Signs::NONNEGATIVE)?;
            }
            return Some(Term::from(1).with(base, k));
        }
        if self.atom_sign(base)? == Signs::POSITIVE {
            return self.times_ln(y, base).and_then(|z| self.exp(&z));
        }
        let mut shifts = Vec::new();
        for (old, w) in self.powers_of(base) {
            shifts.extend(self.difference(y, &w).map(|gap| self.fraction(&gap))?.map(|shift| (shift, old)));
        }
        match shifts.into_iter().max() {
            // A negative shift would divide by a base that may be 0.
            Some((shift, old)) if shift >= 0 => Some(Term::atom(old).with(base, shift)),
            lower => {
                self.lessons += usize::from(lower.is_some());
                self.atom(Atom::Pow(base, y.clone())).map(Term::atom)
            }
        }
    }

    /// e^z, as an earlier power of e times powers of other atoms, if it is one.
    fn exp(&mut self, z: &Term) -> Option<Term> {
        let earlier = self.powers_of(E).into_iter().map(|(old, w)| (Term::atom(old), w));
        for (old, w) in [(1.into(), 0.into())].into_iter().chain(earlier) {
            if let Some(logs) = self.difference(z, &w).map(|gap| self.quotient(&gap, &1.into()))? {
                return logs.into_iter().try_fold(old, |term, log| match log.powers.keys().next() {
                    None => Some(term.with(E, log.coefficient)),
                    Some(&ln) => match self.atoms[ln].0 {
                        Atom::Ln(atom) => Some(term.with(atom, log.coefficient)),
                        _ => None,
                    },
                });
            }
        }
        self.atom(Atom::Pow(E, z.clone())).map(Term::atom)
    }

    fn powers_of(&self, base: Id) -> Vec<(Id, Term)> {
        let exponent = |(id, (atom, _)): (Id, &(Atom, _))| match atom {
            Atom::Pow(a, y) if *a == base => Some((id, y.clone())),
            _ => None,
        };
        self.atoms.iter().enumerate().filter_map(exponent).collect()
    }

    /// |number|, which is not 0, as powers of the coprime base.
    pub fn integers(&mut self, number: &Rational) -> Option<Vec<(Id, Rational)>> {
        let mut powers = Vec::new();
        for (n, direction) in [(number.numer(), 1), (number.denom(), -1)] {
            let mut n = n.clone().abs();
            self.refine(n.clone())?;
            for member in self.coprime.clone() {
                let k = i64::from(n.remove_factor_mut(&member));
                if k > 0 {
                    powers.push((self.atom(Atom::Integer(member))?, (direction * k).into()));
                }
            }
            // So a fault in the base could lose a tie, but not invent one.
            (n == 1).then_some(())?;
        }
        Some(powers)
    }

    /// Makes `n` a product of members of the coprime base.
    fn refine(&mut self, n: Integer) -> Option<()> {
        let mut pending = vec![n];
        'pending: while let Some(mut n) = pending.pop() {
            for i in 0..self.coprime.len() {
                self.spend_on(n.significant_bits().max(self.coprime[i].significant_bits()))?;
                n.remove_factor_mut(&self.coprime[i]);
                let common = n.clone().gcd(&self.coprime[i]);
                if common > 1 {
                    self.lessons += 1;
                    pending.extend([n, self.coprime.swap_remove(i).remove_factor(&common).0, common]);
                    continue 'pending;
                }
            }
            let mut k = 2;
            while n > 1 && n.is_perfect_power() {
                self.spend_on(n.significant_bits())?;
                match n.clone().root_rem(Integer::new(), k) {
                    (root, rest) if rest == 0 => n = root,
                    _ => k += 1,
                }
            }
            self.coprime.extend((n > 1).then_some(n));
        }
        Some(())
    }
}
