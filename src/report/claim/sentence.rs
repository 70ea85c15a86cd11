//! A claim as a sentence: "If p > q and 1 < λ < L, then Bazza wins under optimal play."
//!
//! Parentheses stay round each `and`, `or` and `if and only if` that stands inside another.

use crate::checker::language::{Atom, Statement, Subject, Word};
use crate::report::document::{Step, Text, text};
use crate::report::phrases::listed;

pub fn sentence(Statement { hypotheses, conclusion }: &Statement) -> Text {
    if hypotheses.is_empty() {
        return text!("Then {}.", alone(conclusion));
    }
    text!("If {}, then {}.", alone(hypotheses), alone(conclusion))
}

/// What a proof must say of the words that it has in formulas, since the sentence spells them out.
pub fn shorthand(steps: &[Step]) -> Text {
    match ["optimal", "greedy"].map(|play| Step::have_name(steps, play)) {
        [true, true] => {
            text!("Write “optimal” and “greedy” for the outcomes under the two ways to play.")
        }
        [true, false] => text!("Write “optimal” for the outcome under optimal play."),
        [false, true] => text!("Write “greedy” for the outcome under greedy play."),
        [false, false] => Text::default(),
    }
}

/// Atoms that all hold, with nothing beside them.
pub fn alone(atoms: &[Atom]) -> Text {
    match atoms {
        [atom] => bare(atom),
        _ => listed(Atom::chains(atoms).map(operand).collect()),
    }
}

/// Atoms that all hold, beside others.
fn operand(atoms: &[Atom]) -> Text {
    match atoms {
        [atom] if !atom.is_compound() || relation(atom).is_some() => bare(atom),
        [_, _, ..] if Atom::chains(atoms).count() == 1 => atoms.into(),
        _ => text!("({})", alone(atoms)),
    }
}

fn bare(atom: &Atom) -> Text {
    if let Some(words) = relation(atom) {
        return words;
    }
    let joined = |connective| Text::join(atom.operands().into_iter().map(operand), connective);
    match atom {
        Atom::Is(subject, word) => outcome(*subject, *word, true).unwrap_or_else(|| atom.into()),
        Atom::IsNot(subject, word) => {
            outcome(*subject, *word, false).unwrap_or_else(|| atom.into())
        }
        Atom::Not(atoms) => text!("it is false that {}", operand(atoms)),
        Atom::Or(_) => joined(" or "),
        Atom::Iff(..) => joined(" if and only if "),
        _ => atom.into(),
    }
}

/// A compound atom that people read as one relation.
fn relation(atom: &Atom) -> Option<Text> {
    let (inner, is_affirmed) = match atom {
        Atom::Not(atoms) if atoms.len() == 1 => (&atoms[0], false),
        _ => (atom, true),
    };
    if !Text::abbreviates(inner) {
        return None;
    }
    match inner.operands().first()? {
        [Atom::Compare(..)] => Some(atom.into()),
        [Atom::Is(..), Atom::Is(..)] if is_affirmed => {
            Some("optimal and greedy play have the same outcome".into())
        }
        [Atom::Is(..), Atom::Is(..)] => {
            Some("optimal and greedy play have different outcomes".into())
        }
        _ => None,
    }
}

fn outcome(subject: Subject, word: Word, is_affirmed: bool) -> Option<Text> {
    let play = match subject {
        Subject::Optimal | Subject::GeneralOptimal => "optimal",
        Subject::Greedy | Subject::GeneralGreedy => "greedy",
        Subject::Orbit | Subject::FixedPoints => return None,
    };
    let clause = match (word, is_affirmed) {
        (Word::Alice, true) => "Alice wins",
        (Word::Alice, false) => "Alice does not win",
        (Word::Bazza, true) => "Bazza wins",
        (Word::Bazza, false) => "Bazza does not win",
        (Word::Draw, true) => "the game is a draw",
        (Word::Draw, false) => "the game is not a draw",
        _ => return None,
    };
    Some(text!("{} under {} play", clause, play))
}

#[cfg(test)]
mod tests {
    use super::sentence;
    use crate::syntax::claim;

    #[test]
    fn a_sentence_binds_as_the_claim_does() {
        for (typed, said) in [
            (
                "p > q, 1 < lambda < L => optimal = bazza and greedy != alice",
                "If p > q and 1 < λ < L, then Bazza wins under optimal play and Alice does not \
                 win under greedy play.",
            ),
            (
                "(a < 1 or b < 1), c < 1 => a < 1 <=> b < 1 and c < 0",
                "If (a < 1 or b < 1) and c < 1, then a < 1 if and only if (b < 1 and c < 0).",
            ),
            ("not a < 1 and b < 1", "Then (it is false that a < 1) and b < 1."),
            ("not (a < 1 and b < 1)", "Then it is false that (a < 1 and b < 1)."),
            (
                "not x in {1, 2} => optimal = greedy or optimal = draw",
                "If x ∉ {1, 2}, then optimal and greedy play have the same outcome or the game is \
                 a draw under optimal play.",
            ),
            (
                "p = q => optimal = greedy",
                "If p = q, then optimal and greedy play have the same outcome.",
            ),
        ] {
            assert_eq!(sentence(&claim(typed).unwrap().statement).to_string(), said);
        }
    }
}
