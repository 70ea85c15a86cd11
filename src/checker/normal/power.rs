//! The rules "t^y", "ln t" and "raise" of `docs/format.md#powers-and-logarithms`.
//!
//! Each function here requires that what it is asked for is defined. It is, if it is a part of the
//! whole expression or if a split promises so. From that it may learn the sign of an atom.

use rug::Rational;

use super::algebra::Algebra;
use super::term::{AtomId, E, Term, TermAtom};
use crate::checker::language::{Expr, Signs};

impl Algebra<'_> {
    /// t^y, which is defined. `written` is an expression with the value of t.
    pub fn power(&mut self, t: &Term, y: &Term, written: &Expr) -> Option<Term> {
        if let Some(n) = self.as_fraction(y)
            && n.is_integer()
        {
            return self.whole_power(t, n.numer());
        }

        let t = self.like_earlier_radicand(t)?;
        if t.is_zero() {
            // 0^y is 0 wherever it is defined. It has no value if y is seen to be 0 or less.
            return match self.as_fraction(y) {
                Some(y) if y <= 0 => None,
                _ => Some(Term::zero()),
            };
        }

        // The split promises that each a^(ky) is defined, and that t^y is their product.
        let mut product = Term::one();
        for (a, k) in self.split(&t, written)? {
            let exponent = self.product(&k, y)?;
            let factor = self.raise(a, &exponent)?;
            product = self.product(&product, &factor)?;
        }
        Some(product)
    }

    /// ln t, which is defined: t > 0. `written` is an expression with the value of t.
    pub fn ln(&mut self, t: &Term, written: &Expr) -> Option<Term> {
        let t = self.like_earlier_radicand(t)?;
        if t.is_zero() {
            return None;
        }

        // The split promises that each a > 0, and that ln t = Σ k · ln a.
        let mut terms = Vec::new();
        for (a, k) in self.split(&t, written)? {
            self.learn(a, Signs::POSITIVE)?;
            terms.push(self.times_ln(&k, a)?);
        }
        self.sum(terms)
    }

    /// y · ln a, for an atom a > 0 that is no `Pow`.
    fn times_ln(&mut self, y: &Term, a: AtomId) -> Option<Term> {
        if a == E {
            return Some(y.clone());
        }
        let ln_a = self.store(TermAtom::Ln(a))?;
        Some(y.clone().times_power(ln_a, 1))
    }

    /// a^y, which is defined, for an atom a that is no `Pow`.
    ///
    /// The new atom pow(a, y) would always be right. The three cases of "raise" try to do with the
    /// atoms that there are already, so that equal powers cancel.
    pub fn raise(&mut self, a: AtomId, y: &Term) -> Option<Term> {
        // 1. A fraction is an exponent that a term can hold.
        if let Some(k) = self.as_fraction(y) {
            if !k.is_integer() {
                // A negative number has only whole powers.
                self.learn(a, Signs::NONNEGATIVE)?;
            }
            return Some(Term::one().times_power(a, k));
        }

        // 2. For a > 0, a^y = e^(y · ln a). So all positive bases meet in powers of e.
        if self.atom_signs(a)? == Signs::POSITIVE {
            let z = self.times_ln(y, a)?;
            return self.exp(&z);
        }

        // 3. The base may be 0 or negative.
        self.raise_any_base(a, y)
    }

    /// e^z, in case 2 of "raise".
    ///
    /// If z = w + c + Σ cᵢ · ln aᵢ, then e^z = e^w · e^c · Π aᵢ^cᵢ. All these powers are defined,
    /// since e and the aᵢ are positive. The w that are tried are 0 and those of the stored atoms
    /// e^w. If none will do, e^z becomes a new atom.
    fn exp(&mut self, z: &Term) -> Option<Term> {
        let mut at_hand = vec![(Term::one(), Term::zero())];
        for (pow, w) in self.stored_pows(E) {
            at_hand.push((Term::atom(pow), w));
        }
        for (exp_w, w) in at_hand {
            let excess = self.difference(z, &w)?;
            if let Some(excess) = self.quotient(&excess, &Term::one()) {
                let mut product = exp_w.times_power(E, excess.constant);
                for (a, c) in excess.logs {
                    product = product.times_power(a, c);
                }
                return Some(product);
            }
        }
        let pow = self.store(TermAtom::Pow(E, z.clone()))?;
        Some(Term::atom(pow))
    }

    /// a^y, in case 3 of "raise".
    ///
    /// Let a^w be a stored atom, so that it is defined, and let c = y − w be a fraction. If c = 0,
    /// then a^y is that atom. If c > 0, then a^c is defined and a^y = a^w · a^c:
    ///
    /// - for a > 0, always;
    /// - for a < 0, because y and w are whole, and so c is;
    /// - for a = 0, because c > 0, and both sides are 0.
    ///
    /// A negative c will not do, since a^c would divide by a base that may be 0.
    fn raise_any_base(&mut self, a: AtomId, y: &Term) -> Option<Term> {
        let mut shifts: Vec<(Rational, AtomId)> = Vec::new();
        for (pow, w) in self.stored_pows(a) {
            let difference = self.difference(y, &w)?;
            if let Some(c) = self.as_fraction(&difference) {
                shifts.push((c, pow));
            }
        }
        // The greatest c belongs to the least w, in terms of which all the others can be written.
        if let Some((c, pow)) = shifts.into_iter().max() {
            if c >= 0 {
                return Some(Term::atom(pow).times_power(a, c));
            }
            // Now y is the least, and the next pass will write those others in terms of a^y.
            self.discoveries += 1;
        }
        let pow = self.store(TermAtom::Pow(a, y.clone()))?;
        Some(Term::atom(pow))
    }

    /// Each stored atom a^w of this base, with its w, oldest first.
    fn stored_pows(&self, a: AtomId) -> Vec<(AtomId, Term)> {
        let mut pows = Vec::new();
        for (id, atom) in self.atoms.iter().enumerate() {
            if let TermAtom::Pow(base, w) = atom
                && *base == a
            {
                pows.push((id, w.clone()));
            }
        }
        pows
    }
}
