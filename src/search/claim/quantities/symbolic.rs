//! Goals in which a last turn is compared with a formula.

use std::collections::BTreeSet;

use super::turn::{BoundSide, DescribedTurn};
use crate::checker::format::{Entries, Proof};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::checker::{self, Facts, Work};
use crate::search::claim::context::{Chain, Trial, coarsely};
use crate::search::claim::numeric::sample::is_standing;
use crate::search::claim::ordinary::{self, is_ordinary};
use crate::search::claim::prove::{plain, tidy::tidied};

/// The work for dropping the hypotheses that a lemma does not need.
const PRUNING: u64 = 100_000;

/// Shows `turn R formula` by comparing the formula with a bound that is among the facts.
pub fn through_bounds(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let (turn, relation, formula) = DescribedTurn::compared_in(facts, goal)?;
    let side =
        [BoundSide::Lower, BoundSide::Upper].into_iter().find(|side| side.is_given_by(relation))?;
    let mut bounds = facts.about(&turn.name).filter(|(known, _)| side.is_given_by(*known));
    bounds.find_map(|(known, bound)| {
        let is_strict = relation.is_strict() && !known.is_strict();
        let step =
            side.order(bound, if is_strict { Relation::Less } else { Relation::AtMost }, formula);
        if !is_ordinary(&step) {
            return None;
        }
        let mut chain = Chain::new(facts);
        chain.need(&step, &|facts, step| facts.all_but(3, |facts| ordinary::show(facts, step)))?;
        chain.conclude(goal, &plain)
    })
}

/// Shows the goal for any numbers, in place of the last turns, that meet the facts.
pub fn as_unknowns(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let taken: BTreeSet<_> = facts
        .atoms()
        .iter()
        .chain([goal])
        .flat_map(Atom::expressions)
        .flat_map(Expr::unknowns)
        .collect();
    let numbered = (1..).map(|n| format!("n{n}"));
    let names = ["n", "m"].map(String::from).into_iter().chain(numbered);
    let unused = names.map(|name| Name::Free(name.into())).filter(|name| !taken.contains(name));
    let with: Vec<_> =
        unused.zip(DescribedTurn::all(facts).into_iter().map(|turn| turn.name)).collect();
    let renamed = |atom: &Atom| {
        let unknown = |old: &Name| {
            let (new, _) = with.iter().find(|(_, turn)| *turn == old.clone().into())?;
            Some(new.clone().into())
        };
        Some(atom.map(&|side| side.substitute(&unknown))).filter(is_ordinary)
    };
    let stated =
        facts.atoms().iter().filter(|fact| matches!(fact, Atom::Compare(..)) && !is_standing(fact));
    let (hypotheses, conclusion): (Vec<_>, _) =
        (stated.filter_map(renamed).collect(), renamed(goal)?);

    let general = facts.restarted().with(hypotheses.iter().cloned());
    let by = ordinary::show(&general, &conclusion)?;
    let mut of = Statement { hypotheses, conclusion: vec![conclusion] };
    let by = tidied(&general, &of.conclusion, by);
    prune(facts, &mut of, &by);
    facts.accept(goal, Proof::Instance { of, by: by.into(), with: Entries(with) })
}

/// Drops each hypothesis without which `proof` still shows the lemma.
fn prune(facts: &Facts, lemma: &mut Statement, proof: &Proof) {
    let work = Work::limited(facts.work.effort, PRUNING);
    for index in (0..lemma.hypotheses.len()).rev() {
        let dropped = lemma.hypotheses.remove(index);
        let rest = facts.metered_by(&work).restarted().with(lemma.hypotheses.iter().cloned());
        let goal = &lemma.conclusion;
        if coarsely(&rest, goal, |rest| checker::prove(rest, goal, proof)).is_err() {
            lemma.hypotheses.insert(index, dropped);
        }
    }
    facts.work.spend(PRUNING - work.left());
}
