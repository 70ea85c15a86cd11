//! Drops the lemmas and cases that a proof turns out not to need.

use crate::checker::format::{Lemma, Proof};
use crate::checker::language::{Atom, Conjunction, Relation};
use crate::checker::{self, Facts, Work};
use crate::search::claim::context::{Trial, coarsely, have};

const WORK: u64 = 200_000;

fn accepts(facts: &Facts, goal: &[Atom], proof: &Proof) -> bool {
    facts
        .share(4, |facts| coarsely(facts, goal, |facts| checker::prove(facts, goal, proof).is_ok()))
}

/// A proof of the same goal that is no larger. It has an allowance of its own, so that a proof that
/// took the last of the work is tidied too. What that does not reach stays as it is.
pub fn tidied(facts: &Facts, goal: &[Atom], proof: Proof) -> Proof {
    let work = Work::limited(facts.work.effort, WORK);
    let proof = tidy(&facts.metered_by(&work), goal, proof);
    facts.work.spend(WORK - work.left());
    proof
}

fn tidy(facts: &Facts, goal: &[Atom], proof: Proof) -> Proof {
    match proof {
        _ if facts.work.is_spent() => proof,
        Proof::Have { lemmas, then } => {
            let (mut known, mut tidied) = (facts.with([]), Vec::new());
            for Lemma { that, by } in lemmas {
                let by = tidy(&known, &that.0, by);
                known.extend(that.0.iter().cloned());
                tidied.push(Lemma { that, by });
            }
            needed(facts, goal, tidied, tidy(&known, goal, *then))
        }
        Proof::Cases { left, right, less, equal, greater } => {
            let case = |relation, proof: Box<Proof>| {
                Box::new(tidy(&facts.with([Atom::compare(&left, relation, &right)]), goal, *proof))
            };
            let (less, equal) = (case(Relation::Less, less), case(Relation::Equal, equal));
            let greater = case(Relation::Greater, greater);
            let enough =
                [&less, &greater].into_iter().find(|branch| accepts(facts, goal, branch)).cloned();
            enough.map_or(Proof::Cases { left, right, less, equal, greater }, |branch| *branch)
        }
        Proof::Whether { that, holds, fails } => {
            let holds = tidy(&facts.with(that.0.iter().cloned()), goal, *holds);
            let fails = tidy(&facts.with([Atom::Not(that.0.clone())]), goal, *fails);
            Proof::Whether { that, holds: holds.into(), fails: fails.into() }
        }
        proof => proof,
    }
}

/// Tries the step without each atom of each lemma, from the last to the first.
fn needed(facts: &Facts, goal: &[Atom], mut lemmas: Vec<Lemma>, mut then: Proof) -> Proof {
    while let Some(Lemma { that: Conjunction(mut atoms), by }) =
        lemmas.pop_if(|_| !facts.work.is_spent())
    {
        facts.work.spend(lemmas.len() as u64 / 8);
        let before = facts.with(lemmas.iter().flat_map(|lemma| lemma.that.0.iter().cloned()));
        for index in (0..atoms.len()).rev() {
            let atom = atoms.remove(index);
            if !accepts(&before.with(atoms.iter().cloned()), goal, &then) {
                atoms.insert(index, atom);
            }
        }
        let is_restated = atoms == goal && matches!(then, Proof::Compare | Proof::Combine(_));
        then = match atoms.is_empty() {
            true => then,
            false if is_restated => by,
            false => have(vec![Lemma { that: Conjunction(atoms), by }], then),
        };
    }
    have(lemmas, then)
}
