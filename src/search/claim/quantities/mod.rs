//! The last turns and the limit of greedy play.
//!
//! A quantity is *described* once the theorem for its case is among the facts. The limit is then a
//! fixed point or 1. A last turn is a whole number of known parity between two bounds.

mod boxes;
mod equals;
mod greedy;
mod optimal;
mod ranges;
mod symbolic;
mod turn;

pub use self::equals::describe_limit;
pub use self::optimal::jumps;

use self::turn::{BoundSide, DescribedTurn};
use super::context::{Chain, Tactic, Trial};
use super::general;
use super::ordinary::{self, OF_PLAY, cheaply, is_ordinary, mentions, only};
use super::prove::{self, absurdity, falsehood};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Quantity, Relation};

/// Adds what the theorems say of each quantity in the facts or the goal, where algebra finds their
/// hypotheses.
pub fn describe(chain: &mut Chain, goal: &[Atom]) {
    let is_mentioned = |facts: &Facts, quantity| {
        facts.atoms().iter().chain(goal).any(|atom| mentions(atom, quantity))
    };
    chain.facts.work.spend(chain.facts.atoms().len() as u64 / 2);
    for quantity in OF_PLAY {
        if !is_mentioned(&chain.facts, quantity) || is_described(&chain.facts, quantity) {
            continue;
        }
        let (described, exists) = match quantity {
            Quantity::OptimalEnd => (optimal::describe(chain), "optimal_end_exists"),
            Quantity::GreedyEnd => (greedy::describe(chain), "greedy_end_exists"),
            _ => (equals::describe_limit(chain), "greedy_limit_exists"),
        };
        if described.is_none() {
            chain.cite(exists, &[], &|_, _| None);
        }
    }
    if is_described(&chain.facts, Quantity::GreedyEnd)
        && is_mentioned(&chain.facts, Quantity::OptimalEnd)
    {
        greedy::compare_with_optimal(chain);
    }
    equals::rewrite_facts(chain);
    for turn in DescribedTurn::all(&chain.facts) {
        for fact in chain.facts.atoms().to_vec() {
            for bound in turn.solved(&chain.facts, &fact) {
                chain.need(&bound, &|facts, goal| {
                    prove::plain(&only(facts, |other| *other == fact), goal)
                });
            }
        }
        turn.round_bounds(chain);
        if turn.quantity == Quantity::OptimalEnd {
            optimal::bound_lambda(chain, &turn);
        }
    }
}

fn is_described(facts: &Facts, quantity: Quantity) -> bool {
    match quantity {
        Quantity::GreedyLimit => equals::limit(facts).is_some(),
        _ => DescribedTurn::of(facts, quantity).is_some(),
    }
}

/// The quantities that are not described, though the goal or a comparison among the facts has them.
pub fn undescribed(facts: &Facts, goal: &[Atom]) -> Vec<Expr> {
    let atoms = || facts.atoms().iter().chain(goal).filter(|atom| !atom.is_compound());
    let is_wanting = |quantity: &Quantity| {
        atoms().any(|atom| mentions(atom, *quantity)) && !is_described(facts, *quantity)
    };
    OF_PLAY.into_iter().filter(is_wanting).map(Expr::from).collect()
}

/// Whether a last turn is described.
pub fn has_turn(facts: &Facts) -> bool {
    !DescribedTurn::all(facts).is_empty()
}

/// Shows an atom whose quantities are described.
pub fn comparison(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if let Some(simpler) = equals::rewritten(facts, goal) {
        let mut chain = Chain::new(facts);
        chain.need(&simpler, &comparison)?;
        return Some(chain.close(&[], Proof::Substitute(simpler)));
    }
    if !has_turn(facts) {
        return is_ordinary(goal).then(|| ordinary::show(facts, goal))?;
    }
    if is_ordinary(goal) {
        let without_turns = facts.share(2, |facts| ordinary::show(facts, goal));
        return without_turns.or_else(|| symbolic::as_unknowns(facts, goal));
    }
    (prove::plain(facts, goal))
        .or_else(|| facts.all_but(3, |facts| against_number(facts, goal)))
        .or_else(|| facts.share(2, |facts| symbolic::through_bounds(facts, goal)))
        .or_else(|| facts.share(2, |facts| ranges::by_brackets(facts, goal)))
        .or_else(|| facts.share(2, |facts| symbolic::as_unknowns(facts, goal)))
        .or_else(|| greedy::through_optimal(facts, goal, &comparison))
}

/// Shows a comparison of a last turn with a fixed number, by the turns that it allows.
fn against_number(facts: &Facts, goal: &Atom) -> Option<Proof> {
    for solved in DescribedTurn::all(facts).iter().flat_map(|turn| turn.solved(facts, goal)) {
        // The other facts may contradict the wrong one of these.
        if let Some(then) = prove::plain(&facts.restarted().with([solved.clone()]), goal) {
            let mut chain = Chain::new(facts);
            chain.need(&solved, &against_number)?;
            return Some(chain.close(&[], then));
        }
    }
    let (turn, relation, number) = DescribedTurn::compared_in(facts, goal)?;
    if relation == Relation::Unequal || !facts.is_fixed(number) {
        return None;
    }
    let [lo, hi] = [BoundSide::Lower, BoundSide::Upper]
        .map(|side| turn.allowed(facts, side, relation, number));
    let mut chain = Chain::new(facts);
    let at_once = match (&lo, &hi) {
        (Some(lo), Some(hi)) => bracket(&mut chain, &turn, lo, hi),
        _ => None,
    };
    if at_once.is_none() {
        for (side, end) in [(BoundSide::Lower, lo), (BoundSide::Upper, hi)] {
            if let Some(end) = end {
                bound(&mut chain, &turn, side, &end)?;
            }
        }
    }
    chain.conclude(goal, &prove::plain)
}

/// Adds lo ≤ turn ≤ hi in one step.
fn bracket(
    chain: &mut Chain,
    turn: &DescribedTurn,
    lo: &rug::Integer,
    hi: &rug::Integer,
) -> Option<()> {
    let bounds = [turn.bound(BoundSide::Lower, lo), turn.bound(BoundSide::Upper, hi)];
    match turn.quantity {
        Quantity::OptimalEnd => optimal::bracket(chain, lo, hi, &cheaply),
        _ => greedy::iterate(chain, &bounds),
    }
}

/// Adds one bound on a last turn, from the ordinary facts alone.
fn bound(
    chain: &mut Chain,
    turn: &DescribedTurn,
    side: BoundSide,
    end: &rug::Integer,
) -> Option<()> {
    let goal = turn.bound(side, end);
    if chain.facts.holds(&goal) {
        return Some(());
    }
    if ordinary::samples(&chain.facts, &goal).refute(&chain.facts, &goal) {
        return None;
    }
    match turn.quantity {
        Quantity::OptimalEnd => optimal::bound(chain, turn, side, end),
        _ => greedy::bound(chain, turn, side, end),
    }
}

/// Adds the value of each last turn and of the limit that `atoms` mention, at a point.
pub fn evaluate(chain: &mut Chain, atoms: &[Atom]) {
    general::evaluate(chain, atoms);
    for quantity in OF_PLAY {
        if atoms.iter().any(|atom| mentions(atom, quantity)) {
            match quantity {
                Quantity::GreedyLimit => equals::describe_limit(chain),
                _ => ranges::exact_turn(chain, quantity),
            };
        }
    }
}

/// Shows a comparison from brackets of its last turns, on the box or on parts of it, and from what
/// the limit is there. `tactic` gets the comparisons that are left.
pub fn on_box(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    let whole = std::slice::from_ref(goal);
    let mut chain = Chain::new(facts);
    if !general::plays(whole).is_empty() {
        general::evaluate(&mut chain, whole);
        return chain.facts.holds(goal).then(|| chain.close(whole, Proof::Compare));
    }
    if mentions(goal, Quantity::GreedyLimit) {
        equals::describe_limit(&mut chain)?;
        let simpler = equals::rewritten(&chain.facts, goal)?;
        chain.need(&simpler, tactic)?;
        return Some(chain.close(&[], Proof::Substitute(simpler)));
    }
    if facts.is_fixed(&(Expr::from(Name::Lambda) * Name::R)) {
        evaluate(&mut chain, whole);
        return chain.conclude(goal, &|facts, goal| facts.holds(goal).then_some(Proof::Compare));
    }
    if !mentions(goal, Quantity::GreedyEnd)
        && ranges::bracket_inside(&mut chain, &|facts, goal| facts.share(2, |it| tactic(it, goal)))
            .is_some()
        && chain.facts.holds(goal)
    {
        return Some(chain.close(whole, Proof::Compare));
    }
    if mentions(goal, Quantity::GreedyEnd) && !ranges::is_short_game(facts, goal) {
        return greedy::lasts_longer(facts, goal);
    }
    let by_boxes =
        |facts: &Facts, goal: &Atom| prove::by_prepared_boxes(facts, goal, ranges::bracket_each);
    match goal {
        Atom::Compare(a, Relation::Equal, b) => {
            let mut chain = Chain::new(facts);
            for relation in [Relation::AtMost, Relation::AtLeast] {
                chain.show(&Atom::compare(a, relation, b), &by_boxes)?;
            }
            Some(chain.close(&[], Proof::Compare))
        }
        _ => prove::by_inequalities(facts, goal, &by_boxes, &by_boxes),
    }
}

/// Shows any goal, if the facts ask more of a last turn than the game gives.
pub fn impossible(facts: &Facts) -> Option<Proof> {
    let turns = DescribedTurn::all(facts);
    if turns.is_empty() {
        return None;
    }
    let past = |facts: &Facts, turn: &DescribedTurn, side: BoundSide| {
        let end = turn.known(facts, side)?;
        let mut chain = Chain::new(facts);
        bound(&mut chain, turn, side.other(), &side.beyond(&end))?;
        chain.conclude(&falsehood(), &|facts, _| prove::absurd(facts))
    };
    let mut ends =
        turns.iter().flat_map(|turn| [(turn, BoundSide::Upper), (turn, BoundSide::Lower)]);
    (facts.share(8, prove::absurd))
        .or_else(|| ends.find_map(|(turn, side)| facts.share(2, |facts| past(facts, turn, side))))
        .or_else(|| {
            facts.share(2, |facts| symbolic::as_unknowns(facts, &falsehood())).map(absurdity)
        })
}
