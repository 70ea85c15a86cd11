//! By how much an inequality seems to hold, and where by least.

use super::rough::RoughPoint;
use super::sample::{Samples, is_standing, meets};
use crate::approx::Rough;
use crate::checker::Facts;
use crate::checker::language::{Atom, Expr, Function, Name, Relation};
use crate::search::claim::context::{Trial, variables};

/// A least gap below this part of the usual one counts as 0.
const THIN: f64 = 1e-4;
/// How often the steps of the descent are halved.
const HALVINGS: u32 = 16;
/// The most steps of one length.
const STEPS: u32 = 4;

/// The least value of a gap that was seen.
pub struct Margin {
    pub least: f64,
    /// Its median at the samples.
    pub usual: f64,
    pub point: RoughPoint,
}

impl Margin {
    /// At the samples. `None` if the gap has no clear value at any.
    pub fn at_samples(facts: &Facts, gap: &Expr, samples: &Samples) -> Option<Self> {
        if !samples.pay(facts, &Atom::compare(gap, Relation::Equal, 0)) {
            return None;
        }
        let mut values: Vec<_> =
            samples.0.iter().filter_map(|point| Some((value(point, gap)?, point))).collect();
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(least, point) = values.first()?;
        Some(Self { least, usual: values[values.len() / 2].0, point: point.clone() })
    }

    /// The least gap of an inequality that is found where the facts hold, or only just fail.
    pub fn least(facts: &Facts, goal: &Atom) -> Option<Self> {
        let (gap, _) = goal.gap().filter(|(_, relation)| *relation != Relation::Equal)?;
        let closed = |fact: &Atom| match fact {
            Atom::Compare(a, relation, b) => Atom::compare(a, relation.weakened(), b),
            _ => fact.clone(),
        };
        let closure = facts
            .restarted()
            .with(facts.atoms().iter().filter(|fact| !is_standing(fact)).map(closed));
        let mut margin = Self::at_samples(&closure, &gap, &Samples::new(&closure, goal))?;
        if margin.least != 0.0 {
            margin.descend(&closure, &gap);
        }
        Some(margin)
    }

    /// Whether the gap seems to come down to 0, so that no subdivision would end.
    pub fn is_thin(&self) -> bool {
        self.least <= THIN * self.usual
    }

    /// Goes downhill from the point, one variable at a time and within the facts.
    fn descend(&mut self, facts: &Facts, gap: &Expr) {
        let free: Vec<_> = self
            .point
            .0
            .iter()
            .map(|(x, _)| x.clone())
            .filter(|x| facts.meaning(x).is_none())
            .collect();
        let goal = Atom::compare(gap, Relation::Equal, 0);
        let price: u64 =
            facts.atoms().iter().chain([&goal]).map(|atom| self.point.price(atom)).sum();
        let mut length = 0.25;
        for _ in 0..HALVINGS {
            for _ in 0..STEPS {
                let mut steps = free.iter().flat_map(|x| [(x, length), (x, -length)]);
                let lower = steps.find_map(|(x, step)| {
                    let point =
                        stepped(facts, &self.point, x, step).filter(|_| facts.work.spend(price))?;
                    let least = value(&point, gap).filter(|least| *least < self.least)?;
                    facts
                        .atoms()
                        .iter()
                        .all(|fact| meets(facts, &point, fact))
                        .then_some((least, point))
                });
                let Some(lower) = lower else { break };
                (self.least, self.point) = lower;
            }
            length /= 2.0;
        }
    }
}

/// The gap at a point. What rounding cannot tell from 0 is 0.
fn value(point: &RoughPoint, gap: &Expr) -> Option<f64> {
    let value = point.value(gap).filter(|value| (value.hi - value.lo).is_finite())?;
    Some(if value.lo <= 0.0 && value.hi >= 0.0 { 0.0 } else { value.middle() })
}

/// The point after a step in `x`, in proportion to its size. Defined variables follow.
fn stepped(facts: &Facts, from: &RoughPoint, x: &Name, step: f64) -> Option<RoughPoint> {
    let mut point = RoughPoint::default();
    for (name, old) in &from.0 {
        let new = match facts.meaning(name) {
            Some(value) => point.value(&value)?,
            None if name == x => Rough::from(old.middle() + step * old.middle().abs().max(1.0)),
            None => *old,
        };
        point.0.push((name.clone(), new));
    }
    Some(point)
}

/// How many variables move the goal.
pub fn dimension(facts: &Facts, goal: &Atom) -> usize {
    variables([goal]).into_iter().filter(|x| !facts.is_fixed(&x.clone().into())).count()
}

/// Whether the goal seems to hold with room to spare, on a box. Then subdivision ends.
pub fn has_margin(facts: &Facts, goal: &Atom) -> bool {
    is_bounded(facts, goal)
        && facts
            .share(8, |facts| Margin::least(facts, goal))
            .is_some_and(|margin| !margin.is_thin())
}

/// Whether the facts bound every variable of `goal`, or the ratio where only that matters.
pub fn is_bounded(facts: &Facts, goal: &Atom) -> bool {
    let has_ends =
        |x: &Name| facts.range(&x.clone().into()).is_ok_and(|range| range.width().is_finite());
    let mut parts_them = |part: &Expr| match part {
        Expr::Name(name) => matches!(name, Name::P | Name::Q) || name.is_quantity(),
        Expr::Apply(function, _) => *function == Function::Phi || function.fixed_point().is_some(),
        _ => false,
    };
    let is_of_ratio = !goal.expressions().into_iter().any(|side| side.any(&mut parts_them));
    let is_covered = |x: &Name| is_of_ratio && matches!(x, Name::P | Name::Q) && has_ends(&Name::R);
    variables([goal]).iter().all(|x| has_ends(x) || is_covered(x))
}
