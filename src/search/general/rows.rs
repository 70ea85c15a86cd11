//! The rows of the table that give the outcome of a general game.

use super::proofs::{restated_bound, with_lemmas};
use crate::checker::format::{Outcome, Proof};
use crate::checker::language::{Atom, Expr, Name, Subject, Word};
use crate::checker::{Facts, Truth, theorems};

/// Three rows that give the outcome for every λ, under the same other hypotheses.
pub struct RowFamily {
    pub play: Subject,
    /// The rows for Bazza, for a draw and for Alice.
    pub names: [&'static str; 3],
}

pub const ROWS: [RowFamily; 4] = [
    RowFamily { play: Subject::GeneralOptimal, names: EVEN_MATCH },
    RowFamily { play: Subject::GeneralGreedy, names: EVEN_MATCH },
    RowFamily {
        play: Subject::GeneralOptimal,
        names: ["balanced_bazza", "balanced_draw", "balanced_alice"],
    },
    RowFamily {
        play: Subject::GeneralGreedy,
        names: ["linear_bazza", "linear_draw", "linear_alice"],
    },
];
const EVEN_MATCH: [&str; 3] = ["even_match_bazza", "even_match_draw", "even_match_alice"];

fn hypotheses(name: &str) -> &'static [Atom] {
    &theorems::named(name).expect("the search cites rows of the table").statement.hypotheses
}

impl RowFamily {
    /// The hypotheses that do not speak of λ.
    pub fn shared_hypotheses(&self) -> &'static [Atom] {
        let all = hypotheses(self.names[0]);
        &all[..all.len() - 1]
    }

    /// The least and the greatest λ of a draw.
    pub fn edges(&self) -> [&'static Expr; 2] {
        [self.names[0], self.names[2]].map(|name| match hypotheses(name).last() {
            Some(Atom::Compare(Expr::Name(Name::Lambda), _, edge)) => edge,
            _ => unreachable!("the last hypothesis of a winner's row bounds lambda"),
        })
    }

    /// The family whose shared hypotheses comparing finds true.
    pub(super) fn that_applies(facts: &Facts, play: Subject) -> Option<&'static Self> {
        let applies = |rows: &&Self| {
            rows.play == play && facts.compare_all(rows.shared_hypotheses()) == Truth::True
        };
        ROWS.iter().find(applies)
    }

    /// The name and the hypotheses of the row for this outcome.
    pub fn row_for(&self, outcome: Word) -> (&'static str, &'static [Atom]) {
        let name = match outcome {
            Word::Bazza => self.names[0],
            Word::Draw => self.names[1],
            _ => self.names[2],
        };
        (name, hypotheses(name))
    }

    /// The proof of this outcome, if the facts bound λ as its row does.
    pub(super) fn cite(&self, facts: &Facts, outcome: Outcome) -> Option<Proof> {
        let word = Word::named(outcome.as_str())?;
        let step = Proof::cite(self.row_for(word).0);
        with_lemmas(facts, &[Atom::Is(self.play, word)], step, &restated_bound)
    }
}

/// The outcome for all the games that meet the facts, if a row gives it.
pub(super) fn by_row(facts: &Facts, play: Subject) -> Option<(Outcome, Proof)> {
    let Some(rows) = RowFamily::that_applies(facts, play) else {
        let is_constant = play == Subject::GeneralGreedy
            && facts.compare_all(hypotheses("constant_draw")) == Truth::True;
        return is_constant.then_some((Outcome::Draw, Proof::cite("constant_draw")));
    };
    let outcomes = [Outcome::Bazza, Outcome::Alice, Outcome::Draw];
    outcomes.into_iter().find_map(|outcome| Some((outcome, rows.cite(facts, outcome)?)))
}
