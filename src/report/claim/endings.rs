//! How a general game ends at a counterexample, as far as its evidence proves.

use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Decimal, Expr, Relation, Side, Subject, Word};
use crate::report::document::{Text, text};
use crate::report::general::wording::name;

/// All that the lemmas of a proof show under its own facts, those inside other lemmas included.
pub fn lemmas_of(proof: &Proof) -> Vec<Atom> {
    let Proof::Have { lemmas, then } = proof else { return Vec::new() };
    let mut atoms = Vec::new();
    for lemma in lemmas {
        atoms.extend(lemmas_of(&lemma.by));
        atoms.extend_from_slice(&lemma.that.0);
    }
    atoms.extend(lemmas_of(then));
    atoms
}

/// "Under optimal play Alice wins: Bazza has no move on turn 14."
pub fn ending(play: Subject, facts: &Facts) -> Option<Text> {
    let manner = match play {
        Subject::GeneralOptimal => "Under optimal play",
        _ => "Greedy against greedy,",
    };
    let is_fact = |atom: Atom| facts.atoms().contains(&atom);
    if is_fact(Atom::Is(play, Word::Draw)) {
        return Some(text!("{} the game is a draw.", manner));
    }
    let Some(&winner) = Side::ALL.iter().find(|side| is_fact(Atom::Is(play, side.word()))) else {
        let loser = Side::ALL.iter().find(|side| is_fact(Atom::IsNot(play, side.word())))?;
        return Some(text!("{} {} does not win.", manner, name(*loser)));
    };
    let loser = name(winner.other());
    let when = match turns(&play.last_turn()?.into(), facts) {
        [Some(lo), Some(hi)] if lo == hi => text!(": {} has no move on turn {}", loser, hi),
        [Some(lo), Some(hi)] => {
            text!(": {} has no move on a turn between {} and {}", loser, lo, hi)
        }
        [None, Some(hi)] => text!(", by turn {} at the latest", hi),
        [Some(lo), None] => text!(", but not before turn {}", lo),
        [None, None] => Text::default(),
    };
    Some(text!("{} {} wins{}.", manner, name(winner), when))
}

/// The best numerals that the facts put below and above a last turn.
fn turns<'f>(end: &Expr, facts: &'f Facts) -> [Option<&'f Decimal>; 2] {
    let (mut below, mut above) = (Vec::new(), Vec::new());
    for atom in facts.atoms() {
        let (relation, turn) = match atom {
            Atom::Compare(x, relation, Expr::Number(turn)) if x == end => (*relation, turn),
            Atom::Compare(Expr::Number(turn), relation, x) if x == end => {
                (relation.mirrored(), turn)
            }
            _ => continue,
        };
        if matches!(relation, Relation::AtLeast | Relation::Equal) {
            below.push(turn);
        }
        if matches!(relation, Relation::AtMost | Relation::Equal) {
            above.push(turn);
        }
    }
    [below.into_iter().max(), above.into_iter().min()]
}
