//! Writes the plain ASCII form of `docs/format.md#statements`.
//!
//! What is written parses as the same tree, unless the text is past a limit. So `a + (b + c)` keeps
//! its parentheses. The atom `Play` is outside the grammar, and is written only for people to read.

use std::fmt::{Display, Formatter, Result};

use super::play::{Move, Next, Play};
use super::{Atom, Conjunction, Expr, Function, Name, Operator, Relation, Side, Statement};

// The precedences, from the loosest to the tightest.
const SUM: u8 = 1;
const PRODUCT: u8 = 2;
const NEGATION: u8 = 3;
const POWER: u8 = 4;
/// A numeral, a name, or a function with its arguments in parentheses.
const CLOSED: u8 = 5;

impl Expr {
    /// How tightly it binds: sum 1, product 2, negation 3, power 4, anything closed 5.
    pub fn precedence(&self) -> u8 {
        match self {
            Self::Binary(Operator::Add | Operator::Sub, _) => SUM,
            Self::Binary(Operator::Mul | Operator::Div, _) => PRODUCT,
            Self::Apply(Function::Negate, _) => NEGATION,
            Self::Binary(Operator::Pow, _) => POWER,
            _ => CLOSED,
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => write!(f, "{name}"),
            Self::Apply(Function::Negate, x) => {
                f.write_str("-")?;
                write_operand(f, x, NEGATION)
            }
            Self::Apply(function, x) => write!(f, "{function}({x})"),
            Self::Binary(operator, pair) => write_binary(f, *operator, pair),
        }
    }
}

/// Sums and products group to the left, so their right operand must bind more tightly than they
/// do. Powers group to the right, so there it is the left one.
fn write_binary(f: &mut Formatter<'_>, operator: Operator, [left, right]: &[Expr; 2]) -> Result {
    match operator {
        Operator::Add | Operator::Sub => {
            write_operand(f, left, SUM)?;
            write!(f, " {operator} ")?;
            write_operand(f, right, PRODUCT)
        }
        Operator::Mul | Operator::Div => {
            write_operand(f, left, PRODUCT)?;
            write!(f, "{operator}")?;
            write_operand(f, right, NEGATION)
        }
        Operator::Pow => {
            write_operand(f, left, CLOSED)?;
            write!(f, "{operator}")?;
            write_operand(f, right, POWER)
        }
        Operator::Min | Operator::Max => write!(f, "{operator}({left}, {right})"),
    }
}

/// Writes an operand, in parentheses if its precedence is below the least that may stand there.
fn write_operand(f: &mut Formatter<'_>, operand: &Expr, least: u8) -> Result {
    if operand.precedence() < least { write!(f, "({operand})") } else { write!(f, "{operand}") }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Pi => f.write_str("pi"),
            Self::E => f.write_str("e"),
            Self::P => f.write_str("p"),
            Self::Q => f.write_str("q"),
            Self::Lambda => f.write_str("lambda"),
            Self::Start => f.write_str("orbit.start"),
            Self::R => f.write_str("r"),
            Self::L => f.write_str("L"),
            Self::Quantity(quantity) => write!(f, "{quantity}"),
            Self::Step(k) => write!(f, "orbit.s{k}"),
            Self::Room(n) => write!(f, "general.room{n}"),
            Self::Free(text) => f.write_str(text),
        }
    }
}

impl Name {
    /// A value of this variable, as it is written in a counterexample.
    pub fn spell_value(&self, value: &Expr) -> String {
        match Side::numbered(value) {
            Some(side) if *self == Self::first() => side.to_string(),
            _ => value.to_string(),
        }
    }
}

impl Display for Atom {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if let Some((relation, side)) = self.on_first() {
            return write!(f, "{} {relation} {side}", Name::first());
        }
        match self {
            Self::Compare(left, relation, right) => write!(f, "{left} {relation} {right}"),
            Self::Is(subject, word) => write!(f, "{subject} = {word}"),
            Self::IsNot(subject, word) => write!(f, "{subject} != {word}"),
            Self::Whole(parity, n) => write!(f, "{parity}({n})"),
            Self::Not(atoms) => {
                f.write_str("not(")?;
                write_formula(f, atoms)?;
                f.write_str(")")
            }
            Self::Or(_) | Self::Iff(..) => {
                f.write_str("(")?;
                write_formula(f, std::slice::from_ref(self))?;
                f.write_str(")")
            }
            Self::Play(play) => write!(f, "{play}"),
        }
    }
}

impl Atom {
    /// Cuts a list into the runs that read as one chain, such as `a < b <= c` or `a = b = c`.
    pub fn chains(atoms: &[Self]) -> impl Iterator<Item = &[Self]> {
        atoms.chunk_by(|first, second| match (first, second) {
            _ if first.on_first().or(second.on_first()).is_some() => false,
            (Self::Compare(_, before, end), Self::Compare(start, after, _)) => {
                end == start && go_the_same_way(*before, *after)
            }
            _ => false,
        })
    }
}

/// Whether two relations are written in one chain. The parser would read any two so, but
/// `q = 1 < lambda` would seem to relate q to λ, and `a != b != c` would seem to say that a ≠ c.
fn go_the_same_way(before: Relation, after: Relation) -> bool {
    before != Relation::Unequal && before.weakened() == after.weakened()
}

fn write_list(f: &mut Formatter<'_>, atoms: &[Atom], separator: &str) -> Result {
    for (index, chain) in Atom::chains(atoms).enumerate() {
        if index > 0 {
            f.write_str(separator)?;
        }
        write!(f, "{}", chain[0])?;
        // Each further link is a comparison, whose left side has just been written.
        for link in &chain[1..] {
            if let Atom::Compare(_, relation, right) = link {
                write!(f, " {relation} {right}")?;
            }
        }
    }
    Ok(())
}

/// Atoms that all hold. An `or` or `<=>` that stands alone needs no parentheses.
fn write_formula(f: &mut Formatter<'_>, atoms: &[Atom]) -> Result {
    let connective = match atoms {
        [Atom::Or(_)] => " or ",
        [Atom::Iff(..)] => " <=> ",
        _ => return write_list(f, atoms, " and "),
    };
    for (index, side) in atoms[0].operands().into_iter().enumerate() {
        if index > 0 {
            f.write_str(connective)?;
        }
        write_list(f, side, " and ")?;
    }
    Ok(())
}

impl Display for Conjunction {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_formula(f, &self.0)
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if !self.hypotheses.is_empty() {
            write_list(f, &self.hypotheses, ", ")?;
            f.write_str(" => ")?;
        }
        write_formula(f, &self.conclusion)
    }
}

impl Display for Play {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let turns = self.moves.len();
        write!(f, "the {turns} moves are legal and lie in their brackets")?;
        match self.next {
            Next::Stuck => write!(f, ", and turn {} has no legal move", turns + 1),
            Next::CanMove => write!(f, ", and turn {} has a legal move", turns + 1),
            Next::Unstated => Ok(()),
        }
    }
}

impl From<Move> for String {
    fn from(played: Move) -> Self {
        match played {
            Move::Largest => "max".into(),
            Move::Exactly(size) => size.to_string(),
        }
    }
}
