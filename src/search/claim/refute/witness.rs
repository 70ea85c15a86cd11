//! Turns a point into a refutation, if it is one.

use super::scaling::{scaled_lambda, users_name, with_scaled_lambda};
use super::truths::{Guide, add_missing, by_every_means};
use crate::checker::format::claim::{Counterexample, breach};
use crate::checker::format::{Entries, Proof, Value};
use crate::checker::language::{Atom, Expr, Name, Statement};
use crate::checker::{Facts, Truth};
use crate::search::claim::algebra::Factors;
use crate::search::claim::context::{Chain, Trial, parts, size};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::prove::{Narrowing, bracket, open_roots, tidy::tidied};
use crate::search::claim::quantities;

/// How far the brackets of the fixed points are narrowed.
const HALVINGS: Narrowing = Narrowing::Halvings(24);

pub struct Witness {
    pub values: Counterexample,
    pub proof: Proof,
}

/// Whether doubles leave it possible that the statement fails at `point`, or somewhere in it if it
/// is a box.
pub fn is_suspect(facts: &Facts, statement: &Statement, point: &RoughPoint) -> bool {
    let point = with_scaled_lambda(statement, point);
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
    let point = RoughPoint(rough.collect());
    let is_closed = values.iter().all(|(_, value)| value.unknowns().is_empty());
    if !is_closed || !is_suspect(standing, statement, &point) {
        return None;
    }
    let point = with_scaled_lambda(statement, &point);
    let mut values = values.to_vec();
    values.sort_by_cached_key(|(name, _)| users_name(name).to_string());
    let scaling = scaled_lambda(statement).map(|lambda| (Name::Lambda, lambda.clone()));
    let proof = standing.share(3, |standing| {
        let mut facts = standing.clone();
        values
            .iter()
            .chain(&scaling)
            .try_for_each(|(name, value)| facts.bind(name, &Value::Exactly(value.clone())).ok())?;
        // The values of the conclusion's quantities are kept even if the proof needs less, since a
        // reader is shown them.
        let mut chain = Chain::new(&facts);
        add_values(&mut chain, &statement.conclusion, HALVINGS);
        for part in parts(&facts, statement.conclusion.iter().flat_map(Atom::expressions)) {
            add_missing(&mut chain, &point, part);
        }
        let proof = refutation(&chain.facts, &point, statement)?;
        Some(chain.close(&[], proof))
    })?;
    values.sort_by(|a, b| a.0.cmp(&b.0));
    Some(Witness { values: Entries(values), proof })
}

/// Adds the value of each quantity in `atoms`, or a bracket of it, if it is defined.
pub fn add_values(chain: &mut Chain, atoms: &[Atom], narrowing: Narrowing) {
    let known = chain.facts.atoms().len();
    quantities::evaluate(chain, atoms);
    // The limit may have turned out to be a fixed point.
    let atoms = [atoms, &chain.facts.atoms()[known..]].concat();
    for root in open_roots(&chain.facts, &atoms) {
        bracket(chain, &root, narrowing);
    }
}

fn refutation(facts: &Facts, point: &RoughPoint, statement: &Statement) -> Option<Proof> {
    if statement.conclusion.iter().all(|atom| facts.holds(atom))
        || statement.hypotheses.iter().any(|atom| facts.truth(atom) == Truth::False)
    {
        return None;
    }
    let mut chain = Chain::new(facts);
    let guide = Guide { point, show: &by_every_means };
    guide.deny(&mut chain, &statement.conclusion)?;
    let unsettled: Vec<_> =
        statement.hypotheses.iter().filter(|atom| !facts.holds(atom)).cloned().collect();
    add_values(&mut chain, &unsettled, HALVINGS);
    guide.affirm(&mut chain, &unsettled)?;
    let goal = breach(statement);
    Some(tidied(facts, &goal, chain.close(&goal, Proof::Compare)))
}
