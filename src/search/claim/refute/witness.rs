//! Turns a point into a refutation, if it is one.

use crate::checker::format::claim::Counterexample;
use crate::checker::format::{Entries, Proof, Value};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::checker::{Facts, Truth};
use crate::search::claim::algebra::Factors;
use crate::search::claim::context::{Chain, Trial, size};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::prove::{
    atom_of_claim, bracket, cite_for, open_roots, rootless, tidy::tidied,
};

/// How far the brackets of the fixed points are narrowed.
const HALVINGS: u32 = 24;

pub struct Witness {
    pub values: Counterexample,
    pub proof: Proof,
}

/// Whether doubles leave it possible that the statement fails at `point`, or somewhere in it if it
/// is a box.
pub fn is_suspect(facts: &Facts, statement: &Statement, point: &RoughPoint) -> bool {
    let truth = |atom| {
        (!facts.work.is_spent() && facts.work.spend(point.price(atom))).then(|| point.truth(atom))
    };
    statement.hypotheses.iter().all(|atom| truth(atom).is_some_and(|truth| truth != Truth::False))
        && statement.conclusion.iter().any(|atom| truth(atom) != Some(Truth::True))
}

/// A value without variables, in its shortest form.
pub fn closed_form(standing: &Facts, value: &Expr) -> Expr {
    let simple =
        Factors::new(standing).simplified(value).filter(|simple| standing.range(simple).is_ok());
    simple.filter(|simple| size(simple) <= size(value) + 1).unwrap_or_else(|| value.clone())
}

pub fn witness(
    standing: &Facts,
    statement: &Statement,
    values: &[(Name, Expr)],
) -> Option<Witness> {
    standing
        .work
        .spend(values.iter().map(|(_, value)| size(value)).sum::<u64>() / 8)
        .then_some(())?;
    let rough = values
        .iter()
        .filter_map(|(x, value)| Some((x.clone(), RoughPoint::default().value(value)?)));
    let is_closed = values.iter().all(|(_, value)| value.unknowns().is_empty());
    (is_closed && is_suspect(standing, statement, &RoughPoint(rough.collect()))).then_some(())?;
    let mut values = values.to_vec();
    values.sort_by_cached_key(|(name, _)| name.to_string());
    let proof = standing.share(3, |standing| {
        let mut facts = standing.clone();
        values
            .iter()
            .try_for_each(|(name, value)| facts.bind(name, &Value::Exactly(value.clone())).ok())?;
        // The brackets of s₋ and s₊ are kept even if the proof needs less: they are the values that
        // a reader is shown.
        let mut chain = Chain::new(&facts);
        for root in open_roots(&facts, &statement.conclusion) {
            bracket(&mut chain, &root, HALVINGS);
        }
        let proof = refutation(&chain.facts, statement)?;
        Some(chain.close(&[], proof))
    })?;
    values.sort_by(|a, b| a.0.cmp(&b.0));
    Some(Witness { values: Entries(values), proof })
}

fn refutation(facts: &Facts, statement: &Statement) -> Option<Proof> {
    let truths = |atoms: &[Atom]| atoms.iter().map(|atom| facts.truth(atom)).collect::<Vec<_>>();
    let concluded = truths(&statement.conclusion);
    if concluded.iter().all(|truth| *truth == Truth::True)
        || truths(&statement.hypotheses).contains(&Truth::False)
    {
        return None;
    }
    let mut chain = Chain::new(facts);
    if !concluded.contains(&Truth::False) {
        let open = statement
            .conclusion
            .iter()
            .zip(concluded)
            .filter(|(_, truth)| *truth == Truth::Unknown);
        open.into_iter().find_map(|(atom, _)| deny(&mut chain, atom))?;
    }
    statement.hypotheses.iter().try_for_each(|atom| chain.need(atom, &atom_of_claim))?;
    let goal: Vec<_> = statement
        .hypotheses
        .iter()
        .cloned()
        .chain([Atom::Not(statement.conclusion.clone())])
        .collect();
    Some(tidied(facts, &goal, chain.close(&goal, Proof::Compare)))
}

/// Adds a fact that makes `atom` false.
fn deny(chain: &mut Chain, atom: &Atom) -> Option<()> {
    match atom {
        Atom::Is(subject, word) => {
            let mut others = subject.words().iter().filter(|other| *other != word);
            others.find_map(|other| cite_for(chain, &Atom::Is(*subject, *other)))
        }
        Atom::IsNot(subject, word) => cite_for(chain, &Atom::Is(*subject, *word)),
        Atom::Compare(a, relation, b)
            if (a.clone() - b).unknowns().iter().any(Name::is_quantity) =>
        {
            let opposite = Atom::compare(a, Relation::of(!relation.signs())?, b);
            rootless(chain).or_else(|| chain.show(&opposite, &atom_of_claim))
        }
        _ => None,
    }
}
