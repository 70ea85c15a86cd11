//! Expressions and atoms as data for `Checker.v`. Coq checks that the data denote the text.

use super::props::{Prop, unsupported};
use super::terms::{Gap, answer, is_end, numeral, quantity};
use crate::checker::language::{Atom, Expr, Name, Parity, Quantity, Subject, Word};

/// Coq reads each further member of a list or a conjunction one level deeper on its stack.
/// So one that is longer than this is written in groups of this length.
pub(super) const GROUP: usize = 100;

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    if items.len() <= GROUP {
        return format!("[{}]", items.join("; "));
    }
    let groups = items.chunks(GROUP).map(|group| format!("\n    [{}]", group.join("; ")));
    format!("(concat [{}])", groups.collect::<Vec<_>>().join(";"))
}

/// Writes data, and numbers the variables as it meets them.
pub(super) struct Data {
    pub variables: Vec<Name>,
    /// The most digits that a numeral has had.
    pub digits: u64,
    /// The largest size that a numeral's exponent has had.
    pub exponent: u64,
    /// Whether something of the general game has been written. The data are then right only if
    /// they began as [`Self::general`].
    pub is_general: bool,
}

impl Data {
    pub(super) fn new() -> Self {
        Self {
            variables: vec![Name::P, Name::Q, Name::Lambda, Name::Start],
            digits: 0,
            exponent: 0,
            is_general: false,
        }
    }

    /// The rules get the numbers at which the general game of `Syntax.v` reads them.
    pub(super) fn general() -> Self {
        let mut data = Self::new();
        data.variables.extend(Name::rules());
        data
    }

    fn quantity(&mut self, name: &Name) -> String {
        self.is_general |= name.is_general();
        quantity(name).1
    }

    fn answer(&mut self, subject: Subject, word: Word) -> String {
        self.is_general |= subject.is_general();
        answer(subject, word).1
    }

    pub(super) fn index(&mut self, name: &Name) -> usize {
        self.is_general |= name.is_rule();
        self.variables.iter().position(|known| known == name).unwrap_or_else(|| {
            self.variables.push(name.clone());
            self.variables.len() - 1
        })
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Number(number) => {
                self.digits = self.digits.max(number.digits().to_string().len() as u64);
                self.exponent = self.exponent.max(number.exponent().unsigned_abs());
                format!("(Number {})", numeral(number).1)
            }
            Expr::Name(Name::Free(end)) if is_end(end) => format!("(constant {end})"),
            Expr::Name(Name::Pi) => "Pi".into(),
            Expr::Name(Name::E) => "(Apply Exp (Number 1 1 0))".into(),
            Expr::Name(Name::R) => "Ratio".into(),
            Expr::Name(Name::L) => "Threshold".into(),
            Expr::Name(name) if name.is_quantity() => format!("(Quantity {})", self.quantity(name)),
            Expr::Name(name) => format!("(Var {})", self.index(name)),
            Expr::Apply(function, x) => match function.fixed_point() {
                Some(root) => format!("(Apply (FixedPoint {}) {})", side(root), self.expr(x)),
                None => format!("(Apply {function:?} {})", self.expr(x)),
            },
            Expr::Binary(operator, x) => {
                format!("(Binary {operator:?} {} {})", self.expr(&x[0]), self.expr(&x[1]))
            }
        }
    }

    /// An atom as evidence has it: Coq adds the conditions of one that is not compound.
    pub(super) fn atom(&mut self, atom: &Atom) -> Result<String, Gap> {
        Ok(match atom {
            Atom::Compare(a, relation, b) => {
                format!("Compare {} {relation:?} {}", self.expr(a), self.expr(b))
            }
            Atom::Is(subject, word) => format!("Is {}", self.answer(*subject, *word)),
            Atom::IsNot(subject, word) => format!("IsNot {}", self.answer(*subject, *word)),
            Atom::Whole(Parity::Even, n) => format!("Even {}", self.expr(n)),
            Atom::Whole(Parity::Odd, n) => format!("Odd {}", self.expr(n)),
            Atom::Not(_) | Atom::Or(_) | Atom::Iff(..) => self.prop(&atom.into())?,
            Atom::Play(_) => return Err(unsupported(atom)),
        })
    }

    pub(super) fn atoms(&mut self, atoms: &[Atom]) -> Result<String, Gap> {
        Ok(list(atoms.iter().map(|atom| self.atom(atom)).collect::<Result<Vec<_>, _>>()?))
    }

    fn prop(&mut self, prop: &Prop) -> Result<String, Gap> {
        Ok(match prop {
            Prop::Atom(atom) => self.atom(atom)?,
            Prop::HasPower(a, b) => format!("HasPower {} {}", self.expr(a), self.expr(b)),
            Prop::HasSlack(s) => format!("has_slack {}", self.expr(s)),
            Prop::Exists(name) => format!("Exists {}", self.quantity(name)),
            Prop::ExistsAt(root, x) => format!("ExistsAt {} {}", side(*root), self.expr(x)),
            Prop::Not(props) => format!("Not {}", self.conjunction(props)?),
            Prop::Or(alternatives) => {
                let each = alternatives.iter().map(|props| self.conjunction(props));
                format!("any_of {}", list(each.collect::<Result<Vec<_>, _>>()?))
            }
            Prop::Iff(left, right) => {
                format!("Joined Iff {} {}", self.conjunction(left)?, self.conjunction(right)?)
            }
        })
    }

    pub(super) fn props(&mut self, props: &[Prop]) -> Result<String, Gap> {
        Ok(list(props.iter().map(|prop| self.prop(prop)).collect::<Result<Vec<_>, _>>()?))
    }

    /// One atom that says that they all hold.
    pub(super) fn conjunction(&mut self, props: &[Prop]) -> Result<String, Gap> {
        Ok(format!("(all_of {})", self.props(props)?))
    }
}

fn side(root: Quantity) -> &'static str {
    if root == Quantity::SMinus { "Lower" } else { "Upper" }
}
