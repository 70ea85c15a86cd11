//! At one point of the window: the values of the free variables at which the claim does worst.
//!
//! The places of a variable cut its line into segments. Each place is tried, and some points of
//! each segment, and the search then walks downhill from the weakest of those.

use std::cmp::Ordering;

use super::reading::AtomReading;
use crate::approx::Rough;
use crate::checker::Work;
use crate::checker::language::Expr;
use crate::search::claim::context::size;
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::solve::chart::{Chart, Coordinate, CoordinateRule};

/// The points that are tried on each segment, by the number of free variables.
const ON_SEGMENT: [u32; 5] = [0, 15, 5, 3, 1];
/// The most points that are tried, and the most from which the search walks on.
const POINTS: usize = 4000;
const STARTS: usize = 3;
const EXAMPLES: usize = 3;
const STEPS: usize = 120;

/// The value of a free variable, by the numbers of its places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Berth {
    At(usize),
    /// This part of the way from one place to the next. `None` is infinitely far.
    Between(Option<usize>, Option<usize>, f64),
}

/// A choice of the free variables, and how the claim does there.
#[derive(Clone, Debug)]
pub struct Probe {
    pub berths: Vec<Berth>,
    /// Of all the variables, unless the hypotheses fail before the last is chosen.
    pub point: RoughPoint,
    pub hypotheses: AtomReading,
    pub conclusion: AtomReading,
}

impl Probe {
    /// The weaker comes first. Until the hypotheses are met, that is the one nearer to them.
    fn order(&self, other: &Self) -> Ordering {
        let key = |probe: &Self| match probe.hypotheses.holds {
            true => (0, u8::from(probe.conclusion.holds), probe.conclusion.margin),
            false => (1, 0, -probe.hypotheses.margin),
        };
        let (a, b) = (key(self), key(other));
        (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2))
    }

    fn is_at_places(&self) -> bool {
        self.berths.iter().all(|berth| matches!(berth, Berth::At(_)))
    }
}

pub struct Descent<'a> {
    pub chart: &'a Chart,
    pub work: &'a Work,
    /// The values of the axes.
    pub origin: RoughPoint,
}

impl Descent<'_> {
    /// The weakest choice, and some plain ones that may serve in its place.
    pub fn run(&self) -> (Probe, Vec<Probe>) {
        let mut probes = Vec::new();
        self.spread(&mut Vec::new(), &mut probes);
        // Far out, doubles overflow, and that looks like a pole.
        let is_overflow = |probe: &Probe| {
            probe.conclusion.margin == f64::NEG_INFINITY
                && !probe.conclusion.is_sure
                && !probe.berths.is_empty()
                && !probe.berths.iter().any(|berth| matches!(berth, Berth::At(_)))
        };
        probes.retain(|probe| !is_overflow(probe));

        let examples = self.examples(&probes);

        let is_dip = |&index: &usize| {
            let around = [index.wrapping_sub(1), index + 1].map(|index| probes.get(index));
            let is_rival = |other: &&Probe| !other.is_at_places();
            !probes[index].is_at_places()
                && around
                    .into_iter()
                    .flatten()
                    .filter(is_rival)
                    .all(|b| probes[index].order(b).is_le())
        };
        let mut starts: Vec<_> = (0..probes.len()).filter(is_dip).map(|i| &probes[i]).collect();
        starts.sort_by(|a, b| a.order(b));
        let walked = starts.into_iter().take(STARTS).map(|start| self.downhill(start.clone()));
        let walked: Vec<_> = walked.filter(|probe| !is_overflow(probe)).collect();
        let weakest = probes.into_iter().chain(walked).min_by(Probe::order);
        (weakest.unwrap_or_else(|| self.probe(&[])), examples)
    }

    /// The plainest probes at which the claim fails, or else some that meet the hypotheses.
    fn examples(&self, probes: &[Probe]) -> Vec<Probe> {
        let mut met: Vec<_> = probes.iter().filter(|probe| probe.hypotheses.holds).collect();
        if met.iter().any(|probe| !probe.conclusion.holds) {
            met.retain(|probe| !probe.conclusion.holds);
            met.sort_by_cached_key(|probe| self.awkwardness(probe));
            return met.into_iter().take(EXAMPLES).cloned().collect();
        }
        let room = |probe: &&&Probe| probe.hypotheses.margin.min(1.0);
        let roomiest = met.iter().rev().max_by(|a, b| room(a).total_cmp(&room(b)));
        let at_places = met.iter().filter(|probe| probe.is_at_places());
        let plainest = at_places.min_by_key(|probe| self.awkwardness(probe));
        plainest.into_iter().chain(roomiest).map(|probe| Probe::clone(probe)).collect()
    }

    /// About the length of a probe's values, once they are written.
    fn awkwardness(&self, probe: &Probe) -> u64 {
        let of_berth = |((_, places), berth): ((_, &[Expr]), &Berth)| match *berth {
            Berth::At(index) => size(&places[index]),
            Berth::Between(_, _, part) => 2 + ((part - 0.5).abs() * 8.0) as u64,
        };
        self.chart.free().zip(&probe.berths).map(of_berth).sum()
    }

    /// Adds a probe for each way to go on from these berths.
    fn spread(&self, berths: &mut Vec<Berth>, probes: &mut Vec<Probe>) {
        let probe = self.probe(berths);
        let next = self.chart.others.get(probe.point.0.len() - self.origin.0.len());
        let (Some(Coordinate { name, rule: CoordinateRule::Free(places), .. }), true) =
            (next, probe.hypotheses.holds)
        else {
            return probes.push(probe);
        };
        let mut sorted: Vec<_> = (places.iter().enumerate())
            .filter_map(|(index, place)| Some((index, probe.point.value(place)?)))
            .filter(|(_, value)| value.middle().is_finite())
            .filter(|(_, value)| !name.is_parameter() || value.hi >= 0.0)
            .collect();
        sorted.sort_by(|a, b| a.1.middle().total_cmp(&b.1.middle()));
        sorted.dedup_by(|next, last| {
            let is_same = next.1.lo <= last.1.hi;
            if is_same && size(&places[next.0]) < size(&places[last.0]) {
                std::mem::swap(next, last);
            }
            is_same
        });

        let count = ON_SEGMENT[self.chart.freedom().min(ON_SEGMENT.len() - 1)];
        let mut choices = Vec::new();
        let mut last = None;
        for place in sorted.iter().map(Some).chain([None]) {
            let index = place.map(|place| place.0);
            if last.is_some() || !name.is_parameter() {
                let part = |k| f64::from(k) / f64::from(count + 1);
                choices.extend((1..=count).map(|k| Berth::Between(last, index, part(k))));
            }
            let is_allowed = |place: &&(_, Rough)| !name.is_parameter() || place.1.lo > 0.0;
            choices.extend(place.filter(is_allowed).map(|place| Berth::At(place.0)));
            last = index;
        }
        for choice in choices {
            if probes.len() < POINTS {
                berths.push(choice);
                self.spread(berths, probes);
                berths.pop();
            }
        }
    }

    /// Moves one variable at a time along its segment, in steps that shrink.
    fn downhill(&self, mut best: Probe) -> Probe {
        let count = ON_SEGMENT[self.chart.freedom().min(ON_SEGMENT.len() - 1)];
        let mut step = 0.5 / f64::from(count + 1);
        for _ in 0..STEPS {
            let (mut has_moved, mut change) = (false, 0.0f64);
            for index in 0..best.berths.len() {
                for step in [-step, step] {
                    let Berth::Between(from, to, part) = best.berths[index] else { continue };
                    // A step toward an end goes most of the way there, and no further.
                    let moved = (part + step).clamp(part / 16.0, 1.0 - (1.0 - part) / 16.0);
                    if !(1e-15..=1.0 - 1e-15).contains(&moved) {
                        continue;
                    }
                    let mut berths = best.berths.clone();
                    berths[index] = Berth::Between(from, to, moved);
                    let probe = self.probe(&berths);
                    change = change.max((height(&probe) - height(&best)).abs());
                    if probe.order(&best).is_lt() {
                        (best, has_moved) = (probe, true);
                    }
                }
            }
            if !has_moved {
                step /= 4.0;
            }
            // What is left to gain would not change the sign.
            if step < 1e-16 || change <= height(&best).abs() / 64.0 {
                break;
            }
        }
        best
    }

    /// Goes through the variables for as long as there are berths and the hypotheses hold.
    fn probe(&self, berths: &[Berth]) -> Probe {
        let mut berths_left = berths.iter();
        let value = |point: &RoughPoint, places: &[Expr]| {
            let place = |index: usize| point.value(&places[index]);
            Some(match *berths_left.next()? {
                Berth::At(index) => place(index).unwrap_or(Rough::ANYTHING),
                Berth::Between(from, to, part) => {
                    let end = |index: Option<usize>| Some(place(index?)?.middle());
                    between(end(from), end(to), part).into()
                }
            })
        };
        Probe { berths: berths.to_vec(), ..self.probe_with(value) }
    }

    /// The same with any values for the free variables. `value` gets the places of each.
    pub fn probe_with(
        &self,
        mut value: impl FnMut(&RoughPoint, &[Expr]) -> Option<Rough>,
    ) -> Probe {
        let mut point = self.origin.clone();
        let mut hypotheses = AtomReading::of_all(&point, &self.chart.on_axes);
        let mut is_complete = true;
        for Coordinate { name, rule, hypotheses: more } in &self.chart.others {
            let found = match rule {
                _ if !hypotheses.holds => None,
                CoordinateRule::Free(places) => value(&point, places),
                CoordinateRule::Defined(formula) => {
                    hypotheses = hypotheses.and(AtomReading::of_value(&point, name, formula));
                    point.value(formula)
                }
            };
            let Some(found) = found else {
                is_complete = false;
                break;
            };
            point.0.push((name.clone(), found));
            hypotheses = hypotheses.and(AtomReading::of_all(&point, more));
        }
        let mut conclusion = AtomReading::TRUE;
        self.work.spend(1);
        if is_complete && hypotheses.holds {
            let atoms = &self.chart.statement.conclusion;
            self.work.spend(atoms.iter().map(|atom| point.price(atom)).sum());
            conclusion = AtomReading::of_all(&point, atoms);
        }
        Probe { berths: Vec::new(), point, hypotheses, conclusion }
    }
}

/// What a walk downhill lowers.
fn height(probe: &Probe) -> f64 {
    if probe.hypotheses.holds { probe.conclusion.margin } else { -probe.hypotheses.margin }
}

/// The point at this part of the way along a segment.
pub fn between(from: Option<f64>, to: Option<f64>, part: f64) -> f64 {
    match (from, to) {
        (Some(from), Some(to)) => from + part * (to - from),
        (Some(from), None) => from + part / (1.0 - part),
        (None, Some(to)) => to - (1.0 - part) / part,
        (None, None) => part / (1.0 - part) - (1.0 - part) / part,
    }
}
