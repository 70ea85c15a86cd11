//! Writes the plain ASCII form, with the fewest parentheses that keep the tree.

use std::fmt::{Display, Formatter, Result};

use super::{Atom, Conjunction, Expr, Function, Name, Operator, Statement};

impl Expr {
    /// How tightly it binds: sum 1, product 2, negation 3, power 4, anything closed 5.
    pub fn precedence(&self) -> u8 {
        match self {
            Self::Binary(Operator::Add | Operator::Sub, _) => 1,
            Self::Binary(Operator::Mul | Operator::Div, _) => 2,
            Self::Apply(Function::Negate, _) => 3,
            Self::Binary(Operator::Pow, _) => 4,
            _ => 5,
        }
    }

    fn write(&self, f: &mut Formatter<'_>, least: u8) -> Result {
        if self.precedence() < least { write!(f, "({self})") } else { write!(f, "{self}") }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let level = self.precedence();
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => write!(f, "{name}"),
            Self::Apply(Function::Negate, x) => f.write_str("-").and_then(|()| x.write(f, level)),
            Self::Apply(function, x) => write!(f, "{function}({x})"),
            Self::Binary(name @ (Operator::Min | Operator::Max), x) => write!(f, "{name}({}, {})", x[0], x[1]),
            Self::Binary(operator, x) => {
                let (left, right) = if *operator == Operator::Pow { (5, 4) } else { (level, level + 1) };
                let space = if level == 1 { " " } else { "" };
                x[0].write(f, left)?;
                write!(f, "{space}{operator}{space}")?;
                x[1].write(f, right)
            }
        }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Quantity(quantity) => write!(f, "{quantity}"),
            Self::Step(k) => write!(f, "orbit.s{k}"),
            Self::Free(text) => f.write_str(text),
            _ => Self::SPELLINGS.iter().filter(|(_, name)| name == self).try_for_each(|(text, _)| f.write_str(text)),
        }
    }
}

impl Display for Atom {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Compare(left, relation, right) => write!(f, "{left} {relation} {right}"),
            Self::Is(subject, word) => write!(f, "{subject} = {word}"),
            Self::IsNot(subject, word) => write!(f, "{subject} != {word}"),
            Self::Whole(parity, n) => write!(f, "{parity}({n})"),
            Self::Play(play) => write!(f, "{play}"),
            Self::Not(atoms) => write!(f, "not({})", Conjunction(atoms.clone())),
        }
    }
}

impl Atom {
    /// Cuts a list into the runs that read as one chain, such as `a < b <= c`.
    pub fn chains(atoms: &[Self]) -> impl Iterator<Item = &[Self]> {
        atoms.chunk_by(|first, second| match (first, second) {
            (Self::Compare(_, before, end), Self::Compare(start, after, _)) => {
                end == start && (before.signs() | after.signs()) & super::Signs::NONZERO != super::Signs::NONZERO
            }
            _ => false,
        })
    }
}

fn write_list(f: &mut Formatter<'_>, atoms: &[Atom], separator: &str) -> Result {
    for (index, chain) in Atom::chains(atoms).enumerate() {
        write!(f, "{}{}", if index == 0 { "" } else { separator }, chain[0])?;
        for link in &chain[1..] {
            if let Atom::Compare(_, relation, right) = link {
                write!(f, " {relation} {right}")?;
            }
        }
    }
    Ok(())
}

impl Display for Conjunction {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_list(f, &self.0, " and ")
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if !self.hypotheses.is_empty() {
            write_list(f, &self.hypotheses, ", ")?;
            f.write_str(" => ")?;
        }
        write_list(f, &self.conclusion, " and ")
    }
}
