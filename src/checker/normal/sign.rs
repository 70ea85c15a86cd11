//! The signs of atoms and terms: the table of atoms in `docs/format.md#terms`.
//!
//! Each set of signs that is given here holds the true sign, at any point where the whole
//! expression is defined.

use rug::Rational;

use super::algebra::Algebra;
use super::term::{AtomId, Term, TermAtom, is_odd};
use crate::checker::language::{Expr, Function, Name, Signs};

/// The price of a question to the `Knowledge`, which may charge for its own work besides.
const QUESTION_WORK: usize = 20;
/// How many atoms may be written out for one question. Atoms share their parts, so an expression
/// for one of them can be exponentially larger than the table.
const WRITTEN_ATOMS: usize = 200;

/// The side of 0 to which a number keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum SideOfZero {
    NonNegative,
    NonPositive,
    Unknown,
}

impl SideOfZero {
    pub fn of(signs: Signs) -> Self {
        if signs.within(Signs::NONNEGATIVE) {
            Self::NonNegative
        } else if signs.within(Signs::NONPOSITIVE) {
            Self::NonPositive
        } else {
            Self::Unknown
        }
    }
}

/// Whether the number is certainly positive, or certainly negative.
pub fn is_strict(signs: Signs) -> bool {
    signs == Signs::POSITIVE || signs == Signs::NEGATIVE
}

impl Algebra<'_> {
    /// The signs of an expression that is defined, as the `Knowledge` has them.
    pub fn ask(&mut self, expr: &Expr) -> Option<Signs> {
        self.spend(QUESTION_WORK)?;
        Some(self.known.signs(expr))
    }

    /// The side of a term. If its atoms do not show it, `written` may, which has the same value.
    pub fn side(&mut self, term: &Term, written: &Expr) -> Option<SideOfZero> {
        let mut signs = self.term_signs(term)?;
        if SideOfZero::of(signs) == SideOfZero::Unknown {
            signs = signs & self.ask(written)?;
        }
        Some(SideOfZero::of(signs))
    }

    /// The signs of a term, from those of its atoms.
    pub fn term_signs(&mut self, term: &Term) -> Option<Signs> {
        let mut product = Signs::from(term.coefficient.cmp0());
        for (&atom, k) in &term.powers {
            let of_atom = self.atom_signs(atom)?;
            // If k is even, a^k = |a|^k. So it is if k is not whole, since then a ≥ 0.
            let of_size = (of_atom | -of_atom) & Signs::NONNEGATIVE;
            let of_power = if is_odd(k) { of_atom } else { of_size };
            product = product.times(of_power);
        }
        Some(product)
    }

    /// The signs of an atom. They say less than may be known in two ways, and `split` is sound only
    /// because they do:
    ///
    /// - An atom a that is known to be 0 is given as ≥ 0. Otherwise −a would count as ≥ 0 too, and
    ///   its split would have both a factor that is 0 and the rest −1, which fits neither shape.
    /// - A `Pow` has a side only if its base is ≥ 0, since `split` puts the base in its place.
    pub fn atom_signs(&mut self, atom: AtomId) -> Option<Signs> {
        self.spend(1)?;
        if let TermAtom::Pow(base, _) = self.atoms[atom] {
            // For a ≥ 0, a^y has the sign of a. The `Knowledge` is not asked: it might show a^y > 0
            // for a negative a and an even y.
            let of_base = self.atom_signs(base)?;
            return Some(if of_base.within(Signs::NONNEGATIVE) { of_base } else { Signs::ANY });
        }
        if !self.signs.contains_key(&atom) {
            let found = self.find_signs(atom)?;
            self.signs.insert(atom, found);
        }
        match self.signs[&atom] {
            // The expression is defined nowhere.
            Signs::NONE => None,
            Signs::ZERO => Some(Signs::NONNEGATIVE),
            signs => Some(signs),
        }
    }

    /// Records that an atom, which is no `Pow`, has one of these signs.
    ///
    /// It may follow from any part being defined, as x ≥ 0 does from √x. It then serves for every
    /// other part and in every later pass, since all are read at the same point.
    pub fn learn(&mut self, atom: AtomId, signs: Signs) -> Option<()> {
        let before = self.atom_signs(atom)?;
        let after = before & signs;
        if after != before {
            self.discoveries += 1;
        }
        self.signs.insert(atom, after);
        if after == Signs::NONE {
            // The expression is defined nowhere.
            return None;
        }
        Some(())
    }

    /// The signs of an atom that is no `Pow`, when they are first needed.
    fn find_signs(&mut self, atom: AtomId) -> Option<Signs> {
        let evident = match self.atoms[atom].clone() {
            TermAtom::Opaque(Expr::Name(Name::Pi | Name::E)) | TermAtom::Integer(_) => {
                return Some(Signs::POSITIVE);
            }
            // An integer atom is greater than 1.
            TermAtom::Ln(n) if matches!(self.atoms[n], TermAtom::Integer(_)) => {
                return Some(Signs::POSITIVE);
            }
            TermAtom::Group(terms) => self.sum_signs(&terms)?,
            _ => Signs::ANY,
        };

        // Where that gives no strict sign, the atom is written as an expression and asked about.
        let mut room = WRITTEN_ATOMS;
        let written = if is_strict(evident) { None } else { self.write_atom(atom, &mut room) };
        self.spend(WRITTEN_ATOMS - room)?;
        match written {
            Some(expr) => Some(evident & self.ask(&expr)?),
            None => Some(evident),
        }
    }

    fn sum_signs(&mut self, terms: &[Term]) -> Option<Signs> {
        let mut sum = Signs::ZERO;
        for term in terms {
            sum = sum.plus(self.term_signs(term)?);
        }
        Some(sum)
    }

    /// An expression with the value of the atom. By the invariant it is defined.
    ///
    /// Each atom that is written takes 1 from `room`, and there is no answer if that runs out.
    fn write_atom(&self, atom: AtomId, room: &mut usize) -> Option<Expr> {
        *room = room.checked_sub(1)?;
        Some(match &self.atoms[atom] {
            TermAtom::Opaque(written) => written.clone(),
            TermAtom::Integer(n) => Expr::from(&Rational::from(n)),
            TermAtom::Group(terms) => {
                let mut sum = Expr::from(0);
                for term in terms {
                    sum = sum + self.write_term(term, room)?;
                }
                sum
            }
            TermAtom::Ln(a) => self.write_atom(*a, room)?.apply(Function::Ln),
            TermAtom::Pow(a, y) => self.write_atom(*a, room)?.pow(self.write_term(y, room)?),
            TermAtom::Cbrt(t) => self.write_term(t, room)?.apply(Function::Cbrt),
        })
    }

    fn write_term(&self, term: &Term, room: &mut usize) -> Option<Expr> {
        let mut product = Expr::from(&term.coefficient);
        for (&atom, k) in &term.powers {
            product = product * self.write_atom(atom, room)?.pow(k);
        }
        Some(product)
    }
}
