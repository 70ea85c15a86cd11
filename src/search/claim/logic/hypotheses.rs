//! Open facts: what follows from them with no choice, and the cases that they leave.

use super::{domains, either_way, outcomes, solve, truth_of_all, whether};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Relation};
use crate::checker::{Facts, Truth};
use crate::search::claim::band::EdgeFact;
use crate::search::claim::context::{Chain, Trial, cases, coarsely};
use crate::search::claim::ordinary::opposite;
use crate::search::claim::quantities;

/// With more cases than this in all, a finite set also gives its least and greatest member.
const FEW_CASES: usize = 8;

/// Adds all that follows from `unused` with no choice, and returns the facts that are still open.
pub fn unpack(chain: &mut Chain, unused: &[Atom], goal: &[Atom]) -> Vec<Atom> {
    let mut open = unused.to_vec();
    outcomes::place_threshold(chain);
    loop {
        let known = chain.facts.atoms().len();
        open.retain(|fact| !use_up(chain, fact));
        // The theorems on a quantity are worth a try once the facts have given all that they can.
        if chain.facts.atoms().len() == known {
            quantities::describe(chain, goal);
        }
        if chain.facts.atoms().len() == known || chain.facts.work.is_spent() {
            break;
        }
        open.extend_from_slice(&chain.facts.atoms()[known..]);
    }
    if open.iter().map(breadth).fold(1, usize::saturating_mul) > FEW_CASES {
        for fact in &open {
            bound_set(chain, fact);
        }
    }
    open
}

/// About how many cases an open fact has.
pub fn breadth(fact: &Atom) -> usize {
    fact.operands().len().max(2)
}

/// Adds what follows from `fact` with no choice. True if it has nothing more to say.
fn use_up(chain: &mut Chain, fact: &Atom) -> bool {
    if outcomes::compare_instead(chain, fact).is_some() {
        return true;
    }
    match fact {
        Atom::Or(alternatives) => use_up_disjunction(chain, fact, alternatives),
        Atom::Not(denied) if matches!(denied[..], [Atom::Compare(..)]) => {
            turn_round(chain, &denied[0]).is_some()
        }
        // Only an equation with the variable on its left gives that a value.
        Atom::Compare(value, Relation::Equal, x @ Expr::Name(name))
            if name.is_variable() && value.unknowns().is_empty() =>
        {
            chain.add([Atom::compare(x, Relation::Equal, value)], Proof::Compare);
            true
        }
        _ if fact.is_compound() => use_up_by_operands(chain, fact),
        _ => EdgeFact::read(fact).is_none_or(|fact| outcomes::without_band_edge(chain, &fact)),
    }
}

fn use_up_disjunction(chain: &mut Chain, fact: &Atom, alternatives: &[Vec<Atom>]) -> bool {
    let mut possible = Vec::new();
    for alternative in alternatives {
        match truth_of_all(&chain.facts, alternative) {
            Truth::True => return true,
            Truth::Unknown => possible.push(alternative),
            Truth::False => {}
        }
    }
    let [only] = possible[..] else { return false };
    chain.add(only.clone(), whether(only, Proof::Compare, Proof::Absurd(fact.clone())));
    true
}

/// Adds the opposite of a comparison that is denied, if its sides are defined.
fn turn_round(chain: &mut Chain, denied: &Atom) -> Option<()> {
    let Atom::Compare(a, relation, b) = denied else { return None };
    let opposite = opposite(denied)?;
    if chain.facts.holds(&opposite) {
        return Some(());
    }
    let proof = cases(&chain.facts, a, b, |_, order| {
        let is_denied = order.signs().within(relation.signs());
        Some(if is_denied {
            Proof::Absurd(Atom::Not(vec![denied.clone()]))
        } else {
            Proof::Compare
        })
    })?;
    chain.add([opposite], proof);
    Some(())
}

/// The formulas of a compound fact whose truth comparing leaves open.
fn open_operands<'f>(facts: &Facts, fact: &'f Atom) -> Vec<&'f [Atom]> {
    let mut operands = match fact {
        Atom::Not(denied) => match &denied[..] {
            [inner] => inner.operands(),
            _ => denied.chunks(1).collect(),
        },
        _ => fact.operands(),
    };
    operands.retain(|operand| truth_of_all(facts, operand) == Truth::Unknown);
    operands
}

/// Whether the truth of its formulas makes a compound fact true.
fn is_met(facts: &Facts, fact: &Atom) -> bool {
    let by_operands = |atom| Truth::of_compound(atom, |atoms| truth_of_all(facts, atoms));
    match fact {
        // Comparing finds what is denied false, merely because it is denied.
        Atom::Not(denied) => match &denied[..] {
            [inner] => by_operands(inner) == Truth::False,
            _ => denied.iter().any(|atom| facts.truth(atom) == Truth::False),
        },
        _ => by_operands(fact) == Truth::True,
    }
}

fn use_up_by_operands(chain: &mut Chain, fact: &Atom) -> bool {
    if is_met(&chain.facts, fact) {
        return true;
    }
    for operand in open_operands(&chain.facts, fact) {
        let is_absurd = |more: &[Atom]| {
            coarsely(&chain.facts.with(more.to_vec()), &[], |facts| facts.contradicts(fact))
        };
        let (denial, absurd) = ([Atom::Not(operand.to_vec())], Proof::Absurd(fact.clone()));
        if is_absurd(operand) {
            chain.add(denial, whether(operand, absurd, Proof::Compare));
        } else if is_absurd(&denial) {
            chain.add(operand.to_vec(), whether(operand, Proof::Compare, absurd));
        }
    }
    is_met(&chain.facts, fact)
}

/// Adds the bounds on x that the fact x ∈ {a, b, …} gives. They may spare its cases.
fn bound_set(chain: &mut Chain, fact: &Atom) -> Option<()> {
    let Atom::Or(alternatives) = fact else { return None };
    let x: &Expr = fact.expressions().first()?;
    let mut members = Vec::new();
    for alternative in alternatives {
        let [Atom::Compare(left, Relation::Equal, member)] = &alternative[..] else { return None };
        if left != x || !chain.facts.is_fixed(member) {
            return None;
        }
        members.push((member, chain.facts.range(member).ok()?));
    }
    members.sort_by(|a, b| a.1.lo().total_cmp(b.1.lo()));
    let bounds = Atom::between(members.first()?.0, x.clone(), members.last()?.0);
    if truth_of_all(&chain.facts, &bounds) != Truth::True {
        let compare = |facts: &Facts, _: &[Atom]| {
            (truth_of_all(facts, &bounds) == Truth::True).then_some(Proof::Compare)
        };
        let proof = by_alternatives(&chain.facts, fact, compare)?;
        chain.add(bounds, proof);
    }
    Some(())
}

/// Runs `branch` on each alternative of the fact `disjunction`, with that alternative as a fact.
pub fn by_alternatives(
    facts: &Facts,
    disjunction: &Atom,
    branch: impl Fn(&Facts, &[Atom]) -> Option<Proof>,
) -> Option<Proof> {
    let mut branches: Vec<(&[Atom], Proof)> = Vec::new();
    for alternative in disjunction.operands() {
        let is_repeated = branches.iter().any(|(earlier, _)| *earlier == alternative);
        if !is_repeated && truth_of_all(facts, alternative) != Truth::False {
            branches.push((alternative, branch(&facts.with(alternative.to_vec()), alternative)?));
        }
    }
    let none_left = Proof::Absurd(disjunction.clone());
    Some(branches.into_iter().rfold(none_left, |fails, (that, holds)| whether(that, holds, fails)))
}

/// Shows the goal in each case that the open `fact` leaves.
pub fn split(facts: &Facts, open: &[Atom], fact: &Atom, goal: &[Atom]) -> Option<Proof> {
    let others: Vec<_> = open.iter().filter(|other| *other != fact).cloned().collect();
    if matches!(fact, Atom::Or(_)) {
        let branch = |facts: &Facts, new: &[Atom]| solve(facts, &[&others, new].concat(), goal);
        return by_alternatives(facts, fact, branch);
    }
    if let Some(that) = open_operands(facts, fact).first() {
        return either_way(facts, open, that, goal);
    }
    match domains::question(facts, fact) {
        Some(question) => domains::answer(facts, open, &question, goal),
        // It denies something that is undefined, which says nothing.
        None => solve(facts, &others, goal),
    }
}
