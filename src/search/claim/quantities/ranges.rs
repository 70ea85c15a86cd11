//! Last turns as brackets of numbers: at a point, or on each part of a box.

use rug::Integer;

use super::boxes::subdivide;
use super::turn::{BoundSide, DescribedTurn, numeral};
use super::{greedy, optimal};
use crate::approx::Rough;
use crate::checker::format::Proof;
use crate::checker::game::Recurrence;
use crate::checker::language::{Atom, Expr, Name, Quantity};
use crate::checker::{Facts, Work};
use crate::search::claim::context::{Chain, Tactic, Trial, coarsely};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::ordinary::{cheaply, mentions};
use crate::search::claim::prove::plain;

/// How far greedy play is followed. The work may run out sooner.
const MOST_TURNS: u64 = 1_000_000;
/// The most turns of a game that is played on each of many boxes.
const SHORT_GAME: u64 = 1_000;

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

/// Whether doubles find greedy play short on the whole box, so that it can be run on many parts.
pub fn is_short_game(facts: &Facts, goal: &Atom) -> bool {
    let whole = RoughPoint::of_ranges(facts, goal);
    let turns = whole.and_then(|whole| whole.value(&Quantity::GreedyEnd.into()));
    turns.is_some_and(|turns| turns.hi <= SHORT_GAME as f64)
}

/// Adds a bracket of each last turn in `goal`, for one box among many.
pub fn bracket_each(chain: &mut Chain, goal: &Atom) -> Option<()> {
    if mentions(goal, Quantity::OptimalEnd) {
        bracket(chain, Quantity::OptimalEnd)?;
    }
    if !mentions(goal, Quantity::GreedyEnd) {
        return Some(());
    }
    let bits = chain.facts.work.effort.first_bits();
    if chain.facts.bits(&[]) > 2 * bits {
        return bracket(chain, Quantity::GreedyEnd);
    }
    // This is the checker's own first run, which looks for no tie and so is cheap.
    let turns = Recurrence::greedy(&chain.facts).last_turn(bits, 2 * SHORT_GAME);
    // A power with a range for its exponent takes about three times its price.
    chain.facts.work.spend(2 * Work::price(bits) * turns.lo.to_u64()?);
    let end = Quantity::GreedyEnd.into();
    let bounds = Atom::between(numeral(&turns.lo), end, numeral(&turns.hi?));
    chain.add(bounds, Proof::Iterate { cuts: Vec::new() });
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
