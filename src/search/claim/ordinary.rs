//! The way down to the prover of inequalities, which takes only ordinary comparisons: those with no
//! last turn and no limit, outside any `or`, `not` or `<=>`.

use super::band::EdgeFact;
use super::context::Trial;
pub use super::context::only;
use super::numeric::sample::Samples;
use super::prove::{self, absurdity, by_exponents, falsehood, with_threshold};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Quantity, Relation, Subject};
use crate::checker::{Facts, Truth};

/// The quantities that only the play of the game gives.
pub const OF_PLAY: [Quantity; 3] =
    [Quantity::OptimalEnd, Quantity::GreedyEnd, Quantity::GreedyLimit];

/// Whether `name` is written in `atom`, at any depth.
pub fn mentions(atom: &Atom, name: impl Into<Expr>) -> bool {
    let name = name.into();
    atom.expressions().iter().any(|side| side.any(&mut |part| *part == name))
}

pub fn is_ordinary(atom: &Atom) -> bool {
    match atom {
        Atom::Is(subject, _) | Atom::IsNot(subject, _) => {
            matches!(subject, Subject::Orbit | Subject::FixedPoints)
        }
        _ => {
            !atom.is_compound() && !atom.expressions().iter().any(|side| side.any(&mut is_of_play))
        }
    }
}

/// Whether it is a quantity that only the play of the original or the general game gives.
pub fn is_of_play(part: &Expr) -> bool {
    match part {
        Expr::Name(name @ Name::Quantity(quantity)) => {
            name.is_general() || OF_PLAY.contains(quantity)
        }
        _ => false,
    }
}

/// Whether the prover of inequalities takes it as a goal: it is ordinary, or an outcome of the
/// original game.
pub fn is_direct(atom: &Atom) -> bool {
    is_ordinary(atom)
        || matches!(atom, Atom::Is(play, _) | Atom::IsNot(play, _) if !play.is_general())
}

/// The ordinary facts, without those on an edge of the band that plainer ones have replaced.
fn plainest<'a>(facts: &Facts<'a>) -> Facts<'a> {
    let is_replaced =
        |fact: &Atom| EdgeFact::read(fact).is_some_and(|fact| fact.is_redundant(facts));
    only(facts, |fact| is_ordinary(fact) && !is_replaced(fact))
}

/// Points that meet the ordinary facts, with a value for each variable of `atom`.
pub fn samples(facts: &Facts, atom: &Atom) -> Samples {
    Samples::new(&plainest(facts), atom)
}

/// The comparison that is true where this one is false and its sides are defined.
pub fn opposite(atom: &Atom) -> Option<Atom> {
    let Atom::Compare(a, relation, b) = atom else { return None };
    Some(Atom::compare(a, Relation::of(!relation.signs())?, b))
}

/// Shows an ordinary comparison by algebra alone, with little of the work.
pub fn cheaply(facts: &Facts, goal: &Atom) -> Option<Proof> {
    match facts.truth(goal) {
        Truth::True => Some(Proof::Compare),
        Truth::False => None,
        _ => plainest(facts).share(8, |facts| with_threshold(facts, goal)),
    }
}

/// Shows a comparison that is linear on each piece of `min` and `max`, in each order of p and q if
/// need be.
pub fn by_cells(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if samples(facts, goal).refute(facts, goal) {
        return None;
    }
    let show = |facts: &Facts| {
        prove::piecewise(facts, goal).or_else(|| by_exponents(facts, goal, &prove::plain))
    };
    only(facts, is_ordinary).share(8, show)
}

/// Shows an ordinary atom, or an outcome, by every means.
pub fn show(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if facts.holds(goal) {
        return Some(Proof::Compare);
    }
    if !is_direct(goal) && !goal.is_compound() {
        return None;
    }
    // The theorems on outcomes speak of the edges themselves.
    let facts = if is_ordinary(goal) { plainest(facts) } else { only(facts, is_ordinary) };
    if Samples::new(&facts, goal).refute(&facts, goal) {
        return None;
    }
    if mentions(goal, Name::L)
        && let Some(proof) = facts.share(4, |facts| with_threshold(facts, goal))
    {
        return Some(proof);
    }
    prove::conjunction(&facts, std::slice::from_ref(goal))
}

/// Shows any goal from ordinary facts that no point meets.
pub fn impossible(facts: &Facts) -> Option<Proof> {
    let facts = plainest(facts);
    if !Samples::new(&facts, &falsehood()).0.is_empty() {
        return None;
    }
    let by_orders = |facts: &Facts| {
        if !facts.atoms().iter().any(|fact| mentions(fact, Name::L)) {
            return None;
        }
        by_exponents(facts, &falsehood(), &|facts, _| prove::absurd(facts))
    };
    (facts.share(4, prove::absurd))
        .or_else(|| facts.share(4, by_orders))
        .or_else(|| prove::conjunction(&facts, &[falsehood()]).map(absurdity))
}
