//! Fractions as products of powers of integers: step 2 of "split" in
//! `docs/format.md#powers-and-logarithms`.
//!
//! To see that √12 = 2√3, the numbers 12 and 3 must be written over the same integers. Primes would
//! do, but factoring is slow. It is enough that the integers are pairwise coprime and that none is
//! a perfect power, and such a *coprime base* is found with gcds and roots alone.
//!
//! Each product is checked by dividing it out. So a fault in the base could lose a tie, but could
//! not invent one.

use rug::{Integer, Rational};

use super::algebra::Algebra;
use super::term::{AtomId, TermAtom};

impl Algebra<'_> {
    /// Integer atoms n with whole exponents k, such that |number| = Π n^k. The number is not 0.
    pub fn over_coprime_base(&mut self, number: &Rational) -> Option<Vec<(AtomId, Rational)>> {
        let mut powers = self.factors_of(number.numer().clone().abs())?;
        for (atom, k) in self.factors_of(number.denom().clone())? {
            powers.push((atom, -k));
        }
        Some(powers)
    }

    /// The same for an integer n ≥ 1.
    fn factors_of(&mut self, n: Integer) -> Option<Vec<(AtomId, Rational)>> {
        self.add_to_base(n.clone())?;
        let mut powers = Vec::new();
        let mut rest = n;
        for member in self.coprime_base.clone() {
            let k = rest.remove_factor_mut(&member);
            if k > 0 {
                let atom = self.store(TermAtom::Integer(member))?;
                powers.push((atom, Rational::from(k)));
            }
        }
        if rest != 1 {
            return None;
        }
        Some(powers)
    }

    /// Refines the base, so that n and all the old members are products of the new members.
    fn add_to_base(&mut self, n: Integer) -> Option<()> {
        // All those numbers are always products of members and pending numbers.
        let mut pending = vec![n];
        while let Some(number) = pending.pop() {
            let pieces = self.add_or_break_up(number)?;
            pending.extend(pieces);
        }
        Some(())
    }

    /// Takes one number into the base. If a member has to make way, gives the pieces that are
    /// still to be added.
    fn add_or_break_up(&mut self, mut n: Integer) -> Option<Vec<Integer>> {
        for place in 0..self.coprime_base.len() {
            let member_bits = self.coprime_base[place].significant_bits();
            self.spend_on_number(member_bits.max(n.significant_bits()))?;

            let member = &self.coprime_base[place];
            n.remove_factor_mut(member);
            let common = n.clone().gcd(member);
            if common > 1 {
                // The member no longer divides n, so this is a proper divisor of it. Terms that
                // hold the member stay true, but the next pass will write them with its pieces.
                self.discoveries += 1;
                let mut rest_of_member = self.coprime_base.swap_remove(place);
                rest_of_member.remove_factor_mut(&common);
                return Some(vec![n, rest_of_member, common]);
            }
        }
        // What is left of n is coprime to every member.
        if n > 1 {
            let root = self.least_root(n)?;
            self.coprime_base.push(root);
        }
        Some(Vec::new())
    }

    /// The least integer of which n > 1 is a power.
    fn least_root(&mut self, mut n: Integer) -> Option<Integer> {
        // If n is no k-th power then neither is a root of n, so k never has to go back.
        let mut k = 2;
        while n.is_perfect_power() {
            self.spend_on_number(n.significant_bits())?;
            let (root, remainder) = n.clone().root_rem(Integer::new(), k);
            if remainder == 0 {
                n = root;
            } else {
                k += 1;
            }
        }
        Some(n)
    }
}
