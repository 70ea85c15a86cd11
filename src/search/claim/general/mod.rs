//! What the game gives on a range of general games: its outcome, and bounds on its last turn.
//!
//! - `numbers`: bounds on p/q, α and β, in the forms that the steps use.
//! - `outcome`: one outcome for the whole range.
//! - `turns`: the last turn, once the outcome is known.
//!
//! `logic::general` cuts a claim into such ranges.

mod numbers;
mod outcome;
mod turns;

pub use numbers::bound_numbers;
pub use outcome::{learn, learn_thoroughly};
pub use turns::{bound_turn, deny_turn};

use super::context::{Chain, only};
use super::ordinary::{cheaply, is_ordinary, mentions};
use crate::checker::Facts;
use crate::checker::format::Scaling;
use crate::checker::format::general::GeneralCut;
use crate::checker::language::{Atom, Expr, Name, Subject};
use crate::search::Options;
use crate::search::general::{Care, divide};

const PLAYS: [Subject; 2] = [Subject::GeneralOptimal, Subject::GeneralGreedy];
/// No proof of a claim follows a game further than this.
const MOST_TURNS: u64 = 20_000;

pub fn last_turn(play: Subject) -> Expr {
    play.last_turn().expect("a way of playing has a last turn").into()
}

/// The ways of playing the general game whose outcome or last turn is in one of the atoms.
pub fn plays<'a>(atoms: impl IntoIterator<Item = &'a Atom>) -> Vec<Subject> {
    let leaves: Vec<_> = atoms.into_iter().flat_map(Atom::leaves).collect();
    let is_about = |play: &Subject| {
        leaves.iter().any(|leaf| match leaf {
            Atom::Is(subject, _) | Atom::IsNot(subject, _) => subject == play,
            _ => mentions(leaf, last_turn(*play)),
        })
    };
    PLAYS.into_iter().filter(is_about).collect()
}

fn options() -> Options {
    Options { max_turns: MOST_TURNS, ..Options::default() }
}

/// The values of λ at which the outcome changes, if the facts leave the rest of the game one value.
pub fn cuts(facts: &Facts, play: Subject) -> Vec<GeneralCut> {
    let is_free_of_lambda =
        |fact: &Atom| !fact.expressions().iter().any(|side| side.depends_on(&Name::Lambda));
    let line = only(facts, |fact| is_ordinary(fact) && is_free_of_lambda(fact));
    let has_one_value = |x: Name| {
        let x = Expr::from(x);
        line.is_fixed(&x) || line.at(128).exact(&x).is_some()
    };
    if ![Name::R, Name::alpha(), Name::beta()].into_iter().all(has_one_value) {
        return Vec::new();
    }
    let division = divide(&line, play, Scaling::new(&1.into()), &options(), Care::Hasty);
    division.map(|division| division.cuts).unwrap_or_default()
}

/// Adds the outcomes and the last turns that `atoms` speak of, as far as that takes little work.
pub fn evaluate(chain: &mut Chain, atoms: &[Atom]) {
    for play in plays(atoms) {
        bound_numbers(chain);
        if let Some(word) = learn(chain, play)
            && atoms.iter().any(|atom| mentions(atom, last_turn(play)))
        {
            bound_turn(chain, play, word, &cheaply);
        }
    }
}
