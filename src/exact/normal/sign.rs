//! The signs of atoms and terms, at the points where the whole expression is defined.

use rug::Rational;

use super::term::{Atom, Id, Term};
use super::{Algebra, Expr, Function, Name, Signs};

/// The atoms and terms in one rebuilt expression.
const REBUILT: usize = 200;

pub fn is_odd(k: &Rational) -> bool {
    k.is_integer() && k.numer().is_odd()
}

pub fn is_strict(signs: Signs) -> bool {
    signs == Signs::POSITIVE || signs == Signs::NEGATIVE
}

/// `NONNEGATIVE`, `NONPOSITIVE` or `ANY`: the first that allows all these signs.
pub fn side(signs: Signs) -> Signs {
    [Signs::NONNEGATIVE, Signs::NONPOSITIVE].into_iter().find(|&side| signs.within(side)).unwrap_or(Signs::ANY)
}

impl Algebra<'_> {
    pub fn ask(&mut self, expr: &Expr) -> Option<Signs> {
        self.spend(20).map(|()| self.known.signs(expr))
    }

    /// The [`side`] of a term, with help from the expression that it came from.
    pub fn side(&mut self, term: &Term, written: &Expr) -> Option<Signs> {
        let signs = self.sign(term)?;
        Some(side(if side(signs) == Signs::ANY { signs & self.ask(written)? } else { signs }))
    }

    pub fn sign(&mut self, term: &Term) -> Option<Signs> {
        term.powers.iter().try_fold(Signs::from(term.coefficient.cmp0()), |product, (&atom, k)| {
            let signs = self.atom_sign(atom)?;
            Some(product.times(if is_odd(k) { signs } else { (signs | -signs) & Signs::NONNEGATIVE }))
        })
    }

    /// Never `ZERO` alone, so that an atom is not on both sides of 0.
    pub fn atom_sign(&mut self, id: Id) -> Option<Signs> {
        self.spend(1)?;
        let signs = match &self.atoms[id] {
            // Splitting needs the sign of the base: x^y > 0 does not make x positive.
            &(Atom::Pow(base, _), _) => {
                return self.atom_sign(base).map(|s| if s.within(Signs::NONNEGATIVE) { s } else { Signs::ANY });
            }
            (_, Some(signs)) => *signs,
            (Atom::Integer(_) | Atom::Name(Name::Pi), _) => Signs::POSITIVE,
            &(Atom::Ln(x), _) if matches!(self.atoms[x].0, Atom::Integer(_)) => Signs::POSITIVE,
            (atom, None) => {
                let evident = match atom.clone() {
                    Atom::Group(terms) => terms.iter().try_fold(Signs::ZERO, |s, t| Some(s.plus(self.sign(t)?)))?,
                    _ => Signs::ANY,
                };
                let mut room = REBUILT;
                let rebuilt = if is_strict(evident) { None } else { self.rebuild(id, &mut room) };
                self.spend(REBUILT - room)?;
                evident & rebuilt.map_or(Some(Signs::ANY), |expr| self.ask(&expr))?
            }
        };
        self.atoms[id].1 = Some(signs);
        (signs != Signs::NONE).then_some(if signs == Signs::ZERO { Signs::NONNEGATIVE } else { signs })
    }

    /// Records that the expression is undefined unless the atom has one of these signs.
    pub fn learn(&mut self, id: Id, signs: Signs) -> Option<()> {
        let old = self.atom_sign(id)?;
        self.lessons += usize::from(!old.within(signs));
        self.atoms[id].1 = Some(old & signs);
        (old & signs != Signs::NONE).then_some(())
    }

    fn rebuild(&self, id: Id, room: &mut usize) -> Option<Expr> {
        *room = room.checked_sub(1)?;
        let term = |term: &Term, room: &mut usize| {
            let start = Expr::from(&term.coefficient);
            term.powers.iter().try_fold(start, |product, (&atom, k)| Some(product * self.rebuild(atom, room)?.pow(k)))
        };
        Some(match &self.atoms[id].0 {
            Atom::Name(name) => name.clone().into(),
            Atom::Integer(n) => (&Rational::from(n)).into(),
            Atom::Group(terms) => terms.iter().try_fold(Expr::from(0), |sum, t| Some(sum + term(t, room)?))?,
            Atom::Ln(x) => self.rebuild(*x, room)?.apply(Function::Ln),
            Atom::Pow(base, y) => self.rebuild(*base, room)?.pow(term(y, room)?),
            Atom::Cbrt(x) => term(x, room)?.apply(Function::Cbrt),
        })
    }
}
