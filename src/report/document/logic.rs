//! Writes statements for people, as source for [`formula`](super::formula).
//!
//! It says what the plain form says. It has more parentheses, so that no reader needs to know how
//! `and`, `or` and the comma bind, and it gives sets and `optimal = greedy` their own shapes back.

use crate::checker::language::{Atom, Conjunction, Relation, Statement};

pub(super) fn statement(Statement { hypotheses, conclusion }: &Statement) -> String {
    if hypotheses.is_empty() {
        return formula(conclusion);
    }
    format!("{} => {}", list(hypotheses, ", "), list(conclusion, " and "))
}

/// Atoms that all hold. An `or` or `<=>` that stands alone needs no parentheses.
pub(super) fn formula(atoms: &[Atom]) -> String {
    match atoms {
        [alone] => bare(alone),
        _ => list(atoms, " and "),
    }
}

/// An atom that may stand beside others.
pub(super) fn atom(atom: &Atom) -> String {
    match atom {
        Atom::Or(_) | Atom::Iff(..) if abbreviation(atom).is_none() => format!("({})", bare(atom)),
        _ => bare(atom),
    }
}

fn bare(atom: &Atom) -> String {
    if let Some((relation, side)) = atom.on_first() {
        return format!("{side}.{}", if relation == Relation::Equal { "starts" } else { "waits" });
    }
    match (atom, abbreviation(atom)) {
        (_, Some([left, sign, _, right])) => format!("{left} {sign} {right}"),
        (Atom::Not(atoms), _) => match atoms.first().and_then(abbreviation) {
            Some([left, _, denial, right]) if atoms.len() == 1 => {
                format!("{left} {denial} {right}")
            }
            _ => format!("not ({})", formula(atoms)),
        },
        (Atom::Or(_), _) => joined(atom, " or "),
        (Atom::Iff(..), _) => joined(atom, " <=> "),
        _ => atom.to_string(),
    }
}

fn joined(atom: &Atom, connective: &str) -> String {
    let operand = |atoms: &[Atom]| match Atom::chains(atoms).count() {
        1 => list(atoms, " and "),
        _ => format!("({})", list(atoms, " and ")),
    };
    atom.operands().into_iter().map(operand).collect::<Vec<_>>().join(connective)
}

fn list(atoms: &[Atom], separator: &str) -> String {
    let chain = |chain: &[Atom]| match chain {
        [alone] => atom(alone),
        _ => Conjunction(chain.to_vec()).to_string(),
    };
    Atom::chains(atoms).map(chain).collect::<Vec<_>>().join(separator)
}

/// An `or` that is one relation in disguise: its left side, its sign, the sign that denies it, and
/// its right side.
pub(super) fn abbreviation(atom: &Atom) -> Option<[String; 4]> {
    let Atom::Or(alternatives) = atom else { return None };
    same_outcomes(alternatives).or_else(|| membership(alternatives))
}

/// `optimal = greedy`.
fn same_outcomes(alternatives: &[Vec<Atom>]) -> Option<[String; 4]> {
    let [Atom::Is(first, _), Atom::Is(second, _)] = alternatives.first()?[..] else { return None };
    let pairs = first.words().iter().map(|word| [Atom::Is(first, *word), Atom::Is(second, *word)]);
    if pairs.map(Vec::from).collect::<Vec<_>>() != alternatives {
        return None;
    }
    Some([first.to_string(), "=".into(), "!=".into(), second.to_string()])
}

/// `x in {3, 4, 5}`.
fn membership(alternatives: &[Vec<Atom>]) -> Option<[String; 4]> {
    let sides = |atoms: &Vec<Atom>| match &atoms[..] {
        [atom] if atom.on_first().is_some() => None,
        [Atom::Compare(x, Relation::Equal, value)] => Some((x.to_string(), value.to_string())),
        [Atom::Is(subject, word)] => Some((subject.to_string(), word.to_string())),
        _ => None,
    };
    let (members, values): (Vec<_>, Vec<_>) =
        alternatives.iter().map(sides).collect::<Option<_>>()?;
    if members.iter().any(|member| *member != members[0]) {
        return None;
    }
    Some([members.first()?.clone(), "in".into(), "∉".into(), format!("{{{}}}", values.join(", "))])
}
