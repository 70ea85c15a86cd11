//! Atoms as propositions about Coq's total functions, each with what makes its parts defined.

use std::collections::HashSet;

use super::terms::{Gap, answer, fixed_point_at, quantity, real};
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Quantity, Relation};

/// A proposition about Coq's total functions: it says nothing of its own domain.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Prop {
    /// An atom that is not compound.
    Atom(Atom),
    HasPower(Expr, Expr),
    /// 0 ≤ 2 − s^q.
    HasSlack(Expr),
    Exists(Name),
    /// That `s_minus` or `s_plus` exists at this value of λ.
    ExistsAt(Quantity, Expr),
    /// Each list in these three is a conjunction that holds its own conditions. So a comparison
    /// with an undefined part is false there, and its `not` is true.
    Not(Vec<Prop>),
    Or(Vec<Vec<Prop>>),
    Iff(Vec<Prop>, Vec<Prop>),
}

/// What the atoms say, after what makes them defined. Conditions that hold at a glance are left
/// out.
pub(super) fn spelled<'a>(
    defined: &[&Expr],
    atoms: impl IntoIterator<Item = &'a Atom>,
) -> Vec<Prop> {
    let mut props = Vec::new();
    defined.iter().for_each(|expr| domain(expr, &mut props));
    for atom in atoms {
        if !atom.is_compound() {
            atom.expressions().into_iter().for_each(|expr| domain(expr, &mut props));
        }
        props.push(Prop::from(atom));
    }
    let mut seen = HashSet::new();
    props.retain(|prop| seen.insert(prop.clone()));
    props
}

impl From<&Atom> for Prop {
    fn from(atom: &Atom) -> Self {
        let formula = |atoms: &Vec<Atom>| spelled(&[], atoms);
        match atom {
            Atom::Not(atoms) => Self::Not(formula(atoms)),
            Atom::Or(alternatives) => Self::Or(alternatives.iter().map(formula).collect()),
            Atom::Iff(left, right) => Self::Iff(formula(left), formula(right)),
            _ => Self::Atom(atom.clone()),
        }
    }
}

pub(super) fn is_positive_numeral(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(number) if number.sign().is_gt())
}

fn domain(expr: &Expr, props: &mut Vec<Prop>) {
    expr.children().iter().for_each(|child| domain(child, props));
    let above_zero = |relation, x: &Expr| Prop::Atom(Atom::compare(0, relation, x));
    match expr {
        Expr::Name(name) if name.is_quantity() => props.push(Prop::Exists(name.clone())),
        Expr::Apply(function @ (Function::Sqrt | Function::Phi), x) => {
            props
                .extend((!matches!(**x, Expr::Number(_))).then(|| above_zero(Relation::AtMost, x)));
            props.extend((*function == Function::Phi).then(|| Prop::HasSlack(Expr::clone(x))));
        }
        Expr::Apply(Function::Ln, x) if !is_positive_numeral(x) => {
            props.push(above_zero(Relation::Less, x))
        }
        Expr::Apply(function, x) => {
            props.extend(function.fixed_point().map(|root| Prop::ExistsAt(root, Expr::clone(x))));
        }
        Expr::Binary(Operator::Div, x) if !is_positive_numeral(&x[1]) => {
            // p, q and λ are stated to be positive.
            let is_settled = matches!(x[1], Expr::Name(Name::P | Name::Q | Name::Lambda));
            props.extend(
                (!is_settled).then(|| Prop::Atom(Atom::compare(&x[1], Relation::Unequal, 0))),
            );
        }
        Expr::Binary(Operator::Pow, x) if !is_positive_numeral(&x[0]) => {
            let is_natural =
                matches!(&x[1], Expr::Number(n) if n.sign().is_gt() && n.exponent() >= 0);
            props.extend((!is_natural).then(|| Prop::HasPower(x[0].clone(), x[1].clone())));
        }
        _ => {}
    }
}

pub(super) fn unsupported(atom: &Atom) -> Gap {
    format!("the Coq library has no term for \"{atom}\"")
}

impl Prop {
    pub(super) fn text(&self) -> Result<String, Gap> {
        Ok(match self {
            Self::Atom(Atom::Compare(a, Relation::Unequal, b)) => {
                format!("{} <> {}", real(a, 0), real(b, 0))
            }
            Self::Atom(Atom::Compare(a, relation, b)) => {
                format!("{} {relation} {}", real(a, 0), real(b, 0))
            }
            Self::Atom(Atom::Is(subject, word)) => answer(*subject, *word).0,
            Self::Atom(Atom::IsNot(subject, word)) => format!("~ {}", answer(*subject, *word).0),
            Self::Atom(Atom::Whole(parity, n)) => format!("{parity} {}", real(n, 6)),
            Self::Atom(atom) => return Err(unsupported(atom)),
            Self::HasPower(a, b) => format!("has_power {} {}", real(a, 6), real(b, 6)),
            Self::HasSlack(s) => format!("0 <= 2 - {} ^^ q", real(s, 5)),
            Self::Exists(name) => format!("defined {}", quantity(name).0),
            Self::ExistsAt(root, x) => format!("defined {}", fixed_point_at(*root, x)),
            Self::Not(props) => match &props[..] {
                [joined @ (Self::Or(_) | Self::Iff(..))] => format!("~ {}", joined.text()?),
                _ => format!("~ ({})", conjunction(props)?),
            },
            Self::Or(alternatives) => {
                let texts = alternatives.iter().map(|props| operand(props));
                format!("({})", texts.collect::<Result<Vec<_>, _>>()?.join(" \\/ "))
            }
            Self::Iff(left, right) => format!("({} <-> {})", operand(left)?, operand(right)?),
        })
    }

    /// The number of propositions in it that are not compound.
    pub(super) fn size(&self) -> usize {
        let total = |props: &Vec<Self>| props.iter().map(Self::size).sum::<usize>();
        match self {
            Self::Not(props) => total(props),
            Self::Or(alternatives) => alternatives.iter().map(total).sum(),
            Self::Iff(left, right) => total(left) + total(right),
            _ => 1,
        }
    }

    pub(super) fn is_compound(&self) -> bool {
        matches!(self, Self::Not(_) | Self::Or(_) | Self::Iff(..))
    }
}

fn conjunction(props: &[Prop]) -> Result<String, Gap> {
    Ok(props.iter().map(Prop::text).collect::<Result<Vec<_>, _>>()?.join(" /\\ "))
}

/// One side of `\/` or `<->`. No reader has to know which connective binds more tightly.
fn operand(props: &[Prop]) -> Result<String, Gap> {
    let text = conjunction(props)?;
    Ok(if props.len() > 1 { format!("({text})") } else { text })
}
