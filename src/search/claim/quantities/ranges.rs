//! Last turns as brackets of numbers: at a point, or on each part of a box.

use rug::Integer;

use super::boxes::subdivide;
use super::turn::{BoundSide, DescribedTurn, numeral};
use super::{greedy, optimal};
use crate::approx::Rough;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::game::Recurrence;
use crate::checker::language::{Atom, Expr, Name, Quantity};
use crate::search::claim::context::{Chain, Tactic, Trial, coarsely};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::ordinary::{cheaply, mentions};
use crate::search::claim::prove::plain;

/// How far greedy play is followed. The work may run out sooner.
const MOST_TURNS: u64 = 1_000_000;
/// The work for a run of the recurrence that meets no tie, apart from its turns.
const PLAIN_RUN: u64 = 2_000;

/// Shows a goal from the brackets of its last turns, on parts of the parameters' ranges.
pub fn by_brackets(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let mut turns = DescribedTurn::all(facts);
    turns.retain(|turn| mentions(goal, turn.quantity));
    subdivide(facts, &|facts| {
        let mut chain = Chain::new(facts);
        turns.iter().try_for_each(|turn| bracket(&mut chain, turn.quantity))?;
        chain.conclude(goal, &plain)
    })
}

/// Adds a bracket of each last turn in `goal`, for one box among many.
pub fn bracket_each(chain: &mut Chain, goal: &Atom) -> Option<()> {
    for quantity in [Quantity::OptimalEnd, Quantity::GreedyEnd] {
        if !mentions(goal, quantity) {
            continue;
        }
        let turns = RoughPoint::of_ranges(&chain.facts, goal)?.value(&quantity.into())?;
        // Where the turn does not jump, the box is better cut than searched for a tie.
        let units = if turns.lo == turns.hi { PLAIN_RUN + 300 * turns.hi as u64 } else { u64::MAX };
        let lemmas = chain.facts.within(units, |facts| {
            let mut chain = Chain::new(facts);
            bracket(&mut chain, quantity).map(|()| chain.into_lemmas())
        })?;
        lemmas.into_iter().for_each(|lemma| chain.add(lemma.that.0, lemma.by));
    }
    Some(())
}

/// Adds a bracket of a last turn that holds on the whole box.
fn bracket(chain: &mut Chain, quantity: Quantity) -> Option<()> {
    let facts = &chain.facts;
    if quantity == Quantity::GreedyEnd {
        let bits = facts.bits(&[]);
        let play = |facts: &Facts| Recurrence::greedy(facts).last_turn(bits, MOST_TURNS);
        let turns = facts.share(3, |facts| coarsely(facts, &[], play));
        return greedy::iterate(
            chain,
            &Atom::between(numeral(&turns.lo), quantity.into(), numeral(&turns.hi?)),
        );
    }
    let range = |name: Name| Some((name.clone(), (&facts.range(&Expr::from(name)).ok()?).into()));
    let whole = RoughPoint(vec![range(Name::R)?, range(Name::Lambda)?]);
    let turns = whole.value(&quantity.into()).filter(|turns| turns.defined)?;
    optimal::bracket(chain, &Integer::from_f64(turns.lo)?, &Integer::from_f64(turns.hi)?, &cheaply)
}

/// Adds the bracket of the last turn of optimal play that holds inside the box, if `tactic` shows
/// it up to the box's ends. The turn may jump just there.
pub fn bracket_inside(chain: &mut Chain, tactic: Tactic) -> Option<()> {
    let inside = |name: Name| {
        let range = Rough::from(&chain.facts.range(&Expr::from(name.clone())).ok()?);
        let margin = (1e-9 * range.hi).min((range.hi - range.lo) / 2.0);
        Some((name, Rough { lo: range.lo + margin, hi: range.hi - margin, defined: true }))
    };
    let inside = RoughPoint(vec![inside(Name::R)?, inside(Name::Lambda)?]);
    let turns = inside.value(&Quantity::OptimalEnd.into()).filter(|turns| turns.defined)?;
    optimal::bracket(chain, &Integer::from_f64(turns.lo)?, &Integer::from_f64(turns.hi)?, tactic)
}

/// Adds the value of a last turn, where the parameters are fixed.
pub fn exact_turn(chain: &mut Chain, quantity: Quantity) -> Option<()> {
    if quantity == Quantity::GreedyEnd {
        greedy::describe(&mut chain.clone())?;
        return bracket(chain, quantity);
    }
    let mut described = chain.clone();
    optimal::describe(&mut described)?;
    let turn = DescribedTurn::of(&described.facts, quantity)?;
    // At a tie the bounds leave two turns.
    [BoundSide::Upper, BoundSide::Lower].into_iter().find_map(|side| {
        let value = turn.known(&described.facts, side)?;
        optimal::bracket(chain, &value, &value, &|_, _| None)
    })
}
