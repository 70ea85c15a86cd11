//! Putting equals for equals: a fixed point for the limit, and a last turn for a variable that
//! names it.

use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Quantity, Relation, Statement};
use crate::checker::{Facts, theorems};
use crate::search::claim::context::{Chain, Trial};
use crate::search::claim::ordinary::cheaply;

const LIMIT_ROWS: [&str; 3] = ["greedy_rests", "greedy_falls", "greedy_rises"];

pub fn describe_limit(chain: &mut Chain) -> Option<()> {
    LIMIT_ROWS.iter().find_map(|row| chain.cite(row, &[], &cheaply))
}

/// What the limit of greedy play is, if the row that says so has been cited.
pub fn limit(facts: &Facts) -> Option<&'static Expr> {
    LIMIT_ROWS.iter().find_map(|row| {
        let Statement { hypotheses, conclusion } = &theorems::named(row)?.statement;
        let is_cited = facts.atoms().contains(&conclusion[0])
            && hypotheses.iter().all(|atom| facts.holds(atom));
        is_cited.then(|| conclusion[0].expressions()[1])
    })
}

/// The comparison with those equals put in, if that changes it.
pub fn rewritten(facts: &Facts, atom: &Atom) -> Option<Atom> {
    if !matches!(atom, Atom::Compare(..)) {
        return None;
    }
    let turns = [Quantity::OptimalEnd, Quantity::GreedyEnd].map(Expr::from);
    let equal = |name: &Name| match name {
        Name::Quantity(Quantity::GreedyLimit) => limit(facts).cloned(),
        Name::Free(_) => {
            let variable = Expr::from(name.clone());
            let is_turn = |&(relation, other): &(_, &Expr)| {
                relation == Relation::Equal && turns.contains(other)
            };
            facts.about(&variable).find(is_turn).map(|(_, turn)| turn.clone())
        }
        _ => None,
    };
    Some(atom.map(&|side| side.substitute(&equal))).filter(|new| new != atom)
}

/// Adds each comparison among the facts with those equals put in.
pub fn rewrite_facts(chain: &mut Chain) {
    for fact in chain.facts.atoms().to_vec() {
        let is_trivial = |new: &Atom| matches!(new, Atom::Compare(a, Relation::Equal, b) if a == b);
        if let Some(new) = rewritten(&chain.facts, &fact).filter(|new| !is_trivial(new)) {
            chain.add([new], Proof::Substitute(fact));
        }
    }
}
