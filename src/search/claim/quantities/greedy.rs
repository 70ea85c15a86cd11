//! The last turn of greedy play. It has no closed form, so most bounds come from the recurrence.

use rug::Integer;

use super::boxes::{bound_parameters, subdivide};
use super::optimal;
use super::turn::{BoundSide, DescribedTurn, numeral};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Decimal, Expr, Name, Parity, Quantity, Relation};
use crate::checker::{self, Facts};
use crate::search::claim::context::{Chain, Tactic, Trial, coarsely, instance};
use crate::search::claim::ordinary::{self, cheaply, mentions};
use crate::search::claim::prove::plain;

/// The rows that compare it with the last turn of optimal play.
const AGAINST_OPTIMAL: [&str; 4] =
    ["greedy_alice_slower", "greedy_bazza_sooner", "greedy_alice_sooner", "greedy_bazza_slower"];

/// The rows on the first round, each with the bound that it gives. They hold up to a tie, where
/// intervals cannot follow.
const FIRST_ROUND: [(&str, BoundSide, u8); 4] = [
    ("greedy_stops_2", BoundSide::Upper, 2),
    ("greedy_stops_3", BoundSide::Upper, 3),
    ("greedy_passes_2", BoundSide::Lower, 4),
    ("greedy_passes_3", BoundSide::Lower, 5),
];

/// How far from 1 the move s of the rows on slow games is put, as digits and a power of ten.
const MARGINS: [(i64, i64); 7] = [(3, -1), (1, -1), (3, -2), (1, -2), (3, -3), (1, -3), (1, -4)];

pub fn describe(chain: &mut Chain) -> Option<()> {
    ["greedy_end_above", "greedy_end_below"].iter().find_map(|row| chain.cite(row, &[], &cheaply))
}

pub fn compare_with_optimal(chain: &mut Chain) {
    for row in AGAINST_OPTIMAL {
        let (_, conclusion, _) = instance(row, &[]);
        if !conclusion.iter().all(|atom| chain.facts.holds(atom)) {
            chain.cite(row, &[], &cheaply);
        }
    }
}

/// Adds the last turn of optimal play to the facts, if it compares with that of greedy play.
fn with_optimal<'a>(facts: &Facts<'a>) -> Option<(Chain<'a>, DescribedTurn)> {
    let mut chain = Chain::new(facts);
    compare_with_optimal(&mut chain);
    if DescribedTurn::of(facts, Quantity::OptimalEnd).is_none() {
        optimal::describe(&mut chain)?;
    }
    let turn = DescribedTurn::of(&chain.facts, Quantity::OptimalEnd)?;
    Some((chain, turn))
}

/// Shows a goal on greedy play by `tactic`, with the last turn of optimal play in its place.
pub fn through_optimal(facts: &Facts, goal: &Atom, tactic: Tactic) -> Option<Proof> {
    if !mentions(goal, Quantity::GreedyEnd) || mentions(goal, Quantity::OptimalEnd) {
        return None;
    }
    let (mut chain, optimal) = with_optimal(facts)?;
    let greedy = Name::Quantity(Quantity::GreedyEnd);
    let of_optimal =
        goal.map(&|side| side.substitute(&|name| (*name == greedy).then(|| optimal.name.clone())));
    if ordinary::samples(facts, &of_optimal).refute(facts, &of_optimal) {
        return None;
    }
    chain.need(&of_optimal, tactic)?;
    chain.conclude(goal, &plain)
}

/// Adds bounds that one run of the recurrence shows, on the whole range of the parameters.
pub fn iterate(chain: &mut Chain, bounds: &[Atom]) -> Option<()> {
    let proof = Proof::Iterate { cuts: Vec::new() };
    let run = |facts: &Facts| checker::prove(facts, bounds, &proof).ok();
    chain.facts.all_but(4, |facts| coarsely(facts, bounds, run))?;
    chain.add(bounds.to_vec(), proof);
    Some(())
}

/// Shows a lower bound for λ near 1. A run of the recurrence has to end, so it cannot reach that
/// edge of the band.
fn by_slowness(facts: &Facts, turn: &DescribedTurn, end: &Integer) -> Option<Proof> {
    let before = numeral(&BoundSide::Lower.beyond(end));
    let mut chain = Chain::new(facts);
    MARGINS.iter().find_map(|&(digits, place)| {
        let one = 10i64.pow(place.unsigned_abs() as u32);
        let (row, digits) = match turn.parity {
            Parity::Even => ("greedy_lingers_above", one + digits),
            Parity::Odd => ("greedy_lingers_below", one - digits),
        };
        let s = Expr::from(Decimal::new(digits, place));
        chain.cite(row, &[("s", &s), ("n", &before)], &|_, _| None)
    })?;
    turn.round_bounds(&mut chain);
    chain.conclude(&turn.bound(BoundSide::Lower, end), &plain)
}

/// Shows that greedy play lasts longer than a fixed number of turns, on a box next to λ = 1.
pub fn lasts_longer(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    describe(&mut chain)?;
    let (turn, relation, number) = DescribedTurn::compared_in(&chain.facts, goal)?;
    if relation.weakened() != Relation::AtLeast || !chain.facts.is_fixed(number) {
        return None;
    }
    let end = turn.allowed(&chain.facts, BoundSide::Lower, relation, number)?;
    chain.show(&turn.bound(BoundSide::Lower, &end), &|facts, _| by_slowness(facts, &turn, &end))?;
    chain.conclude(goal, &plain)
}

/// Adds one bound of the turn's own parity.
pub fn bound(
    chain: &mut Chain,
    turn: &DescribedTurn,
    side: BoundSide,
    end: &Integer,
) -> Option<()> {
    let run = |facts: &Facts, goal: &Atom| {
        let mut chain = Chain::new(facts);
        bound_parameters(&mut chain);
        iterate(&mut chain, std::slice::from_ref(goal))?;
        Some(chain.close(std::slice::from_ref(goal), Proof::Compare))
    };
    let by_first_round = |facts: &Facts, goal: &Atom| {
        FIRST_ROUND.iter().find_map(|&(row, given, bound)| {
            let is_enough = if side == BoundSide::Lower { *end <= bound } else { *end >= bound };
            if given != side || !is_enough {
                return None;
            }
            let mut chain = Chain::new(facts);
            chain.cite(row, &[], &|facts, goal| {
                facts.share(4, |facts| ordinary::show(facts, goal))
            })?;
            turn.round_bounds(&mut chain);
            chain.conclude(goal, &plain)
        })
    };
    let by_optimal = |facts: &Facts, goal: &Atom| {
        let (mut chain, optimal) = with_optimal(facts)?;
        optimal::bound(&mut chain, &optimal, side, end)?;
        chain.conclude(goal, &plain)
    };
    let by_pieces = |facts: &Facts, goal: &Atom| {
        let slowly =
            |facts: &Facts| (side == BoundSide::Lower).then(|| by_slowness(facts, turn, end))?;
        subdivide(facts, &|facts| slowly(facts).or_else(|| run(facts, goal)))
    };
    let methods: [Tactic; 4] = [&run, &by_first_round, &by_optimal, &by_pieces];
    chain.show(&turn.bound(side, end), &|facts, goal| {
        methods.iter().find_map(|method| facts.all_but(3, |facts| method(facts, goal)))
    })
}
