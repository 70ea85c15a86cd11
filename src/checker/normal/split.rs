//! The rule "split" of `docs/format.md#powers-and-logarithms`, in its four steps.
//!
//! The law (a^k · b^j)^y = a^(ky) · b^(jy) fails for negative numbers: √(x²) is not x, and
//! √(xz) may be defined where √x is not. To *split* a term t is to write it as Π aᵢ^kᵢ, with atoms
//! aᵢ for which the law does hold. The kᵢ are terms, and no aᵢ is a `Pow`. A split promises:
//!
//! - **Powers.** If t^y is defined, then so is each aᵢ^(kᵢy), and t^y is their product.
//! - **Logarithms.** If t > 0, then each aᵢ > 0, and so ln t = Σ kᵢ ln aᵢ.
//!
//! It keeps these promises by having one of two shapes.
//!
//! **A. Every aᵢ ≥ 0.** By the invariant an aᵢ that is 0 has kᵢ > 0, and so makes t = 0. Hence if
//! t > 0, every aᵢ is positive and the usual laws hold. If t = 0, then y > 0, so each aᵢ^(kᵢy) is
//! defined, and both sides are 0.
//!
//! **B. Every aᵢ > 0 but the last, b, whose exponent k is odd.** Then t = P · b^k with P > 0, and b
//! has the sign of t. If b > 0, the usual laws hold. If b = 0, then k > 0 and y > 0, and both sides
//! are 0. If b < 0, then y is whole, so ky is whole and (b^k)^y = b^(ky).

use std::collections::BTreeMap;

use rug::Rational;

use super::algebra::Algebra;
use super::sign::{SideOfZero, is_strict};
use super::term::{AtomId, Term, TermAtom, is_odd};
use crate::checker::language::{Expr, Signs};

impl Algebra<'_> {
    /// Step 1: the same value, as a multiple of an earlier radicand if it is one. If it is not, t
    /// joins the `radicands`. The caller takes this step, since it may show that t is 0.
    ///
    /// Then (x + 1)² and x² + 2x + 1 split alike, in the way of whichever came first.
    pub fn like_earlier_radicand(&mut self, t: &Term) -> Option<Term> {
        for place in 0..self.radicands.len() {
            let earlier = self.radicands[place].clone();
            if let Some(ratio) = self.ratio(t, &earlier) {
                return self.product(&earlier, &Term::constant(ratio));
            }
        }
        self.radicands.push(t.clone());
        Some(t.clone())
    }

    /// Steps 2 to 4: the pairs (aᵢ, kᵢ) of a split of t, which is not the term 0. `written` is an
    /// expression with the value of t.
    pub fn split(&mut self, t: &Term, written: &Expr) -> Option<Vec<(AtomId, Term)>> {
        // Step 2. The size of the coefficient is a product of powers of positive integers.
        let mut factors = Vec::new();
        for (integer, k) in self.over_coprime_base(&t.coefficient)? {
            factors.push((integer, Term::constant(k)));
        }

        // Step 3. Each power of t goes either to the factors, as a power of an atom ≥ 0, or to the
        // rest. In the end t = Π factors · rest, and the coefficient of the rest is ±1.
        let to_take_out = self.atoms_to_take_out(t)?;
        let mut rest = Term::constant(t.coefficient.clone().signum());
        for (&atom, k) in &t.powers {
            match to_take_out.get(&atom) {
                None => rest = rest.times_power(atom, k),
                Some(signs) if signs.within(Signs::NONNEGATIVE) => {
                    factors.push(self.without_pow(atom, k)?);
                }
                // Here a ≤ 0. So a^k is −(−a)^k if k is odd, and (−a)^k if k is even. If k is not
                // whole, then a = 0 and it is (−a)^k again.
                Some(_) => {
                    factors.push((self.opposite(atom)?, Term::constant(k)));
                    if is_odd(k) {
                        rest = rest.negated();
                    }
                }
            }
        }
        if rest == Term::one() {
            // Shape A.
            return Some(factors);
        }

        // Step 4, for shape B. The rest is not 1, so `atoms_to_take_out` gave only atoms of strict
        // sign, and the factors so far are positive. The rest has the sign of t, and so has b.
        let (b, k) = self.as_odd_power(rest)?;
        if self.is_group(b) && !is_strict(self.atom_signs(b)?) {
            // A fact may speak of t as it was written, and not of the group made from it.
            let signs_of_t = self.ask(written)?;
            self.learn(b, signs_of_t)?;
        }
        factors.push((b, Term::constant(k)));
        Some(factors)
    }

    /// The atoms that step 3 takes out of t, with their signs. Each is ≥ 0 or is ≤ 0.
    ///
    /// Either they all have strict signs, or the rest that they leave is 1.
    fn atoms_to_take_out(&mut self, t: &Term) -> Option<BTreeMap<AtomId, Signs>> {
        let mut atoms = BTreeMap::new();
        for &atom in t.powers.keys() {
            atoms.insert(atom, self.atom_signs(atom)?);
        }

        // If all atoms come out, the rest is ±1: the sign that t would have if none of them were 0.
        // `atom_signs` always allows an atom not to be 0, so `term_signs` allows t that sign. Hence
        // if it shows t ≥ 0, the rest is 1.
        let each_has_a_side =
            atoms.values().all(|&signs| SideOfZero::of(signs) != SideOfZero::Unknown);
        if each_has_a_side && self.term_signs(t)?.within(Signs::NONNEGATIVE) {
            return Some(atoms);
        }

        atoms.retain(|_, signs| is_strict(*signs));
        Some(atoms)
    }

    /// atom^k, for an atom whose signs show it ≥ 0, as a power of such an atom that is no `Pow`.
    fn without_pow(&mut self, atom: AtomId, k: &Rational) -> Option<(AtomId, Term)> {
        let k = Term::constant(k);
        match self.atoms[atom].clone() {
            // The signs of a^y are those of a, so a ≥ 0 and (a^y)^k = a^(yk).
            TermAtom::Pow(a, y) => Some((a, self.product(&y, &k)?)),
            _ => Some((atom, k)),
        }
    }

    /// An atom b that is no `Pow` and an odd k, with rest = b^k. The coefficient of the rest is ±1.
    fn as_odd_power(&mut self, rest: Term) -> Option<(AtomId, Rational)> {
        if rest.powers.len() == 1
            && let Some((&a, k)) = rest.powers.first_key_value()
            && is_odd(k)
            && !matches!(self.atoms[a], TermAtom::Pow(..))
        {
            // For odd k, −a^k = (−a)^k.
            let b = if rest.coefficient.is_positive() { a } else { self.opposite(a)? };
            return Some((b, k.clone()));
        }
        let b = self.store(TermAtom::Group(vec![rest]))?;
        Some((b, Rational::from(1)))
    }

    /// −a, as an atom.
    fn opposite(&mut self, a: AtomId) -> Option<AtomId> {
        self.store(TermAtom::Group(vec![Term::atom(a).negated()]))
    }
}
