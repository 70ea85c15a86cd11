//! Counterexamples among simple values, simplest first.
//!
//! The variables get their values one after another. The candidates for each are the places where
//! something changes, given the values before it, and the shortest decimals between those places.
//! So a boundary, a tie or a sliver is met on purpose.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rug::Float;

use super::features::features;
use super::scaling::{chosen_variables, users_name, with_scaled_lambda};
use super::witness::{Witness, closed_form, is_suspect, witness};
use crate::approx::Rough;
use crate::checker::Facts;
use crate::checker::interval::Enclosure;
use crate::checker::language::{Decimal, Expr, Name, Quantity, Statement};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Trial, size, variables};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::simple::{complexity, decimal_between};
use crate::search::claim::writing::filled;

/// Values that are worth a try wherever they fit, as digits and a power of ten.
#[rustfmt::skip]
const ROUND: [(i64, i64); 31] = [
    (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (8, 0), (1, 1), (2, 1), (15, -1), (11, -1),
    (9, -1), (8, -1), (7, -1), (5, -1), (3, -1), (1, -1),
    (1, 2), (1, 3), (1, 6), (1, 12), (1, 30), (1, 100), (1, 1000),
    (1, -2), (1, -3), (1, -6), (1, -12), (1, -30), (1, -100), (1, -1000),
];
/// The most that one value can delay a point, so that a long value that is needed is soon tried.
const DELAY: u64 = 100;
/// The most that each simpler choice can delay the next. Doubles cannot tell the ties that fail
/// from those that do not.
const STEP: u64 = 40;

/// The most values that the waiting points may hold together, at some 70 bytes each. No budget
/// raises it.
const HELD: usize = 2_000_000;

/// One order of the variables, each with the places where something changes, in terms of those
/// before it.
type Order = Vec<(Name, Vec<Expr>)>;

#[derive(Clone, Default)]
struct PartialAssignment {
    order: usize,
    values: Vec<(Name, Expr)>,
    point: RoughPoint,
}

/// Which values are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Candidates {
    All,
    /// For each variable only the simplest, the least and the greatest, for a claim that fails far
    /// out.
    Extremes,
}

pub fn lift(
    standing: &Facts,
    statement: &Statement,
    reach: Candidates,
    stop: &AtomicBool,
) -> Option<Witness> {
    let orders = standing.share(2, |standing| orders(standing, statement));
    let hypotheses = standing.with(statement.hypotheses.iter().cloned());
    let ranges = variables(statement.atoms())
        .into_iter()
        .filter_map(|x| Some((x.clone(), Rough::from(&hypotheses.range(&x.into()).ok()?))));
    let point = RoughPoint(ranges.collect());
    let bits = hypotheses.bits(&statement.conclusion);
    let mut partials: Vec<_> = (0..orders.len())
        .map(|order| PartialAssignment {
            order,
            point: point.clone(),
            ..PartialAssignment::default()
        })
        .collect();
    // The first order is the natural one, and the others only serve where it fails.
    let mut queue: BinaryHeap<_> =
        (0..orders.len()).map(|index| Reverse((if index == 0 { 0 } else { 60 }, index))).collect();
    let mut held = 0;
    while let Some(Reverse((cost, index))) =
        queue.pop().filter(|_| standing.work.spend(5) && !stop.load(Relaxed))
    {
        let partial = std::mem::take(&mut partials[index]);
        let Some((x, places)) = orders[partial.order].get(partial.values.len()) else {
            match witness(standing, statement, &partial.values) {
                Some(found) => return Some(found),
                None => continue,
            }
        };
        let mut choices = choices(standing, statement, &partial, x, places, bits);
        if reach == Candidates::Extremes {
            let sizes = || choices.iter().map(|choice| choice.1.middle());
            let ends = [sizes().next(), sizes().reduce(f64::min), sizes().reduce(f64::max)];
            choices.retain(|choice| ends.contains(&Some(choice.1.middle())));
        }
        let least = choices.first().map_or(0, |(value, _)| complexity(value));
        for ((value, rough), rank) in choices.into_iter().zip(0..) {
            let values = partial.values.len() + partial.point.0.len();
            held += values + 4;
            if held > HELD || !standing.work.spend(values as u64 / 8) {
                return None;
            }
            let mut next = partial.clone();
            queue.push(Reverse((
                cost + (complexity(&value) - least).min(DELAY).min(rank * STEP),
                partials.len(),
            )));
            next.values.push((x.clone(), value));
            next.point.0.push((x.clone(), rough));
            partials.push(next);
        }
    }
    None
}

/// The natural order, with the variables that an equation fixes first, and then one with each other
/// variable last.
fn orders(standing: &Facts, statement: &Statement) -> Vec<Order> {
    let hypotheses = standing.with(statement.hypotheses.iter().cloned());
    let mut names = chosen_variables(statement);
    names.sort_by_key(|x| !hypotheses.is_fixed(&x.clone().into()));
    let features = features(standing, statement);
    let reading = features.iter().map(size).sum::<u64>() / 16;
    let order = |names: Vec<Name>| -> Order {
        let places = |(index, x): (usize, &Name)| {
            let is_ready = |f: &&Expr| {
                let is_earlier = |y: &Name| {
                    standing.work.spend(index as u64 / 32) && names[..=index].contains(y)
                };
                f.depends_on(x) && f.unknowns().iter().all(is_earlier)
            };
            let features = if standing.work.spend(reading) { &features[..] } else { &[] };
            let mut places: Vec<_> =
                features.iter().filter(is_ready).flat_map(|f| zeros(standing, f, x)).collect();
            places.sort();
            places.dedup();
            (x.clone(), places)
        };
        names.iter().enumerate().map(places).collect()
    };
    let movable = (0..names.len().saturating_sub(1))
        .filter(|&i| names.len() <= 4 && !hypotheses.is_fixed(&names[i].clone().into()));
    let moved = movable.rev().map(|index| {
        let mut names = names.clone();
        names[index..].rotate_left(1);
        names
    });
    [names.clone()].into_iter().chain(moved).map(order).collect()
}

/// The values of `x` at which the statement may still fail, simplest first.
fn choices(
    standing: &Facts,
    statement: &Statement,
    partial: &PartialAssignment,
    x: &Name,
    places: &[Expr],
    bits: u32,
) -> Vec<(Expr, Rough)> {
    let is_open = |value: Rough| {
        if !standing.work.spend(partial.point.0.len() as u64 / 16) {
            return false;
        }
        let mut point = partial.point.clone();
        point.0.push((x.clone(), value));
        (!x.is_parameter() || value.hi > 0.0) && is_suspect(standing, statement, &point)
    };
    let placed = |place: &Expr| {
        let value = |name: &Name| {
            partial.values.iter().find(|entry| entry.0 == *name).map(|entry| entry.1.clone())
        };
        let place = filled(standing, place, &value)?;
        standing.enclose(&place, bits).ok().map(|range| (place, range))
    };
    let mut places: Vec<(Expr, Enclosure)> =
        places.iter().chain([&0.into()]).filter_map(placed).collect();
    places.sort_by(|a, b| a.1.lo().total_cmp(b.1.lo()));
    let special = places.iter().filter(|(_, range)| is_open(range.into()));
    let mut found: Vec<_> =
        special.map(|(place, range)| (closed_form(standing, place), Rough::from(range))).collect();

    let mut decimals: Vec<_> = ROUND
        .iter()
        .flat_map(|&(digits, place)| [digits, -digits].map(|n| Decimal::new(n, place)))
        .collect();
    if !x.is_parameter() {
        decimals.extend(turns(statement, &partial.point));
    }
    let stretches = stretches(statement, x);
    let infinity = Float::with_val(bits, f64::INFINITY);
    let starts =
        [-infinity.clone()].into_iter().chain(places.iter().map(|place| place.1.hi().clone()));
    for (lo, hi) in starts.zip(places.iter().map(|place| place.1.lo().clone()).chain([infinity])) {
        if lo < hi
            && is_open(Rough {
                lo: lo.to_f64().next_down(),
                hi: hi.to_f64().next_up(),
                defined: true,
            })
        {
            decimals.extend(spread(&lo, &hi, &stretches));
            standing.work.spend(10 * stretches.len() as u64);
        }
    }
    let decimals = decimals.into_iter().map(|decimal| (Rough::from(&decimal), Expr::from(decimal)));
    found
        .extend(decimals.filter(|(rough, _)| is_open(*rough)).map(|(rough, value)| (value, rough)));
    found.retain(|(value, _)| !x.is_parameter() || *value != 0.into());
    found.sort_by_cached_key(|(value, _)| (complexity(value), value.clone()));
    found.dedup_by(|a, b| a.0 == b.0);
    found
}

/// The last turns that the statement speaks of, where `point` leaves each one value, and the whole
/// numbers next to them.
fn turns(statement: &Statement, point: &RoughPoint) -> Vec<Decimal> {
    let names = [Quantity::OptimalEnd, Quantity::GreedyEnd].map(Name::Quantity);
    let point = with_scaled_lambda(statement, point);
    let values = names
        .into_iter()
        .filter(|name| statement.mentions(name))
        .filter_map(|name| point.value(&name.into()));
    let exact = values.filter(|turn| turn.lo == turn.hi && turn.hi < 1e15);
    exact.flat_map(|turn| [-1, 0, 1].map(|step| Decimal::new(turn.lo as i64 + step, 0))).collect()
}

/// The parts of the way from one place to the next in each of which a value of `x` is tried.
fn stretches(statement: &Statement, x: &Name) -> Vec<(f64, f64)> {
    let mut parts =
        vec![(0.25, 0.5), (0.1, 0.25), (0.0, 0.1), (0.0, 1e-2), (0.0, 1e-4), (0.0, 1e-9)];
    // The last turn of greedy play has no closed form for its jumps, which crowd toward the band.
    if users_name(x) == Name::Lambda && statement.mentions(&Name::Quantity(Quantity::GreedyEnd)) {
        let ends = std::iter::successors(Some(0.25), |far| Some(far * 0.8));
        parts.extend(ends.take(24).map(|far| (far * 0.8, far)));
    }
    parts
}

/// The shortest decimal between two places, and some that lie across the way and close to each end.
fn spread(lo: &Float, hi: &Float, stretches: &[(f64, f64)]) -> Vec<Decimal> {
    let mut found = Vec::from_iter(decimal_between(lo, hi));
    let width = Float::with_val(lo.prec(), hi - lo);
    for (end, direction) in [(lo, 1), (hi, -1)].into_iter().filter(|(end, _)| end.is_finite()) {
        let reach = if width.is_finite() { width.clone() } else { end.clone().abs() + 1 };
        for &(near, far) in stretches {
            let [a, b] = [near, far].map(|part: f64| reach.clone() * part * direction + end);
            found.extend(if direction > 0 {
                decimal_between(&a, &b)
            } else {
                decimal_between(&b, &a)
            });
        }
    }
    found
}
