//! The words that regions of one variable and of two share.

use super::reading::{PieceKind, Reading};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::report::claim::general::with_value;
use crate::report::document::{Colour, Text, text};

/// The label of the block on a kind.
pub fn label(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Holds => "Solutions",
        PieceKind::Vacuous => "Vacuous",
        PieceKind::PerhapsVacuous => "Perhaps vacuous",
        PieceKind::Fails => "Failures",
        PieceKind::Undefined => "Undefined",
        PieceKind::Undecided => "Undecided",
    }
}

/// "Holds for …", where `place` is "for …".
pub fn verdict(reading: &Reading, place: Text) -> Text {
    let holds = Text::from("Holds").verdict(Colour::Good);
    let fails = Text::from("Fails").verdict(Colour::Bad);
    match (reading.kind, &reading.undefined) {
        (PieceKind::Holds, _) => text!("{} {}.", holds, place),
        (PieceKind::Vacuous, _) => {
            text!("{} vacuously {}: nothing meets the hypotheses there.", holds, place)
        }
        (PieceKind::PerhapsVacuous, _) => text!(
            "{}, but perhaps vacuously, {}: it is not settled whether the hypotheses can be met \
             there.",
            holds,
            place
        ),
        (PieceKind::Undecided, _) => {
            text!("{} {}.", Text::from("Not decided").verdict(Colour::Undecided), place)
        }
        (_, Some(part)) => text!("{} {}, where {} is undefined.", fails, place, part),
        (_, None) => text!("{} {}.", fails, place),
    }
}

/// One reading for each block of a report, in its order: each kind that is there, and each part that
/// is undefined.
pub fn blocks<'r>(readings: impl Iterator<Item = &'r Reading>) -> Vec<&'r Reading> {
    let mut seen = std::collections::HashSet::new();
    let mut blocks: Vec<_> =
        readings.filter(|reading| seen.insert((reading.kind, &reading.undefined))).collect();
    blocks.sort_by_key(|block| PieceKind::ALL.iter().position(|kind| *kind == block.kind));
    blocks
}

/// Whether a hypothesis is `name = value`, either way round, for a value that passes the test.
pub fn is_set(claim: &Statement, name: &Name, test: impl Fn(&Expr) -> bool) -> bool {
    let name = Expr::from(name.clone());
    claim.hypotheses.iter().any(|hypothesis| match hypothesis {
        Atom::Compare(a, Relation::Equal, b) => (*a == name && test(b)) || (*b == name && test(a)),
        _ => false,
    })
}

/// "y = 1, z = x", but for the values that only repeat a hypothesis or a rule that is taken for
/// granted.
pub fn counterexample(reading: &Reading, claim: &Statement) -> Text {
    let values = reading.counterexample.iter();
    let values = values.filter(|(name, _)| !name.is_rule() || claim.mentions(name));
    let chosen = values.filter(|(name, value)| !is_set(claim, name, |set| set == value));
    let (first, numbers): (Vec<_>, Vec<_>) = chosen.partition(|(name, _)| *name == Name::first());
    let numbers = Text::join(numbers.iter().map(|(name, value)| with_value(name, value)), ", ");
    match first.first().map(|(name, value)| with_value(name, value)) {
        None => numbers,
        Some(start) if numbers.is_empty() => text!("the game in which {}", start),
        Some(start) => text!("{} (where {})", numbers, start),
    }
}
