//! What doubles make of a goal on a box. It spares the checker the steps that would clearly fail,
//! and says which cut would help most.

use crate::approx::Rough;
use crate::checker::Facts;
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::search::claim::context::Trial;
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::sample::moved;

pub struct RoughBox {
    whole: RoughPoint,
    middle: RoughPoint,
    gap: Expr,
    /// How far below 0 rounding alone may put the gap.
    noise: f64,
}

/// The values of the gap's slope along each variable.
pub type RoughSlopes<'e> = [(&'e Name, Rough)];

impl RoughBox {
    /// `atoms` has the goal and the constraints.
    pub fn new(facts: &Facts, goal: &Atom, atoms: &Atom) -> Option<Self> {
        let whole = RoughPoint::of_ranges(facts, atoms)?;
        let gap = goal.gap()?.0;
        facts.work.spend(2 * whole.price(goal));
        let inside = |range: Rough| match range.middle() {
            middle if middle.is_finite() => middle,
            _ => 1f64.clamp(range.lo, range.hi),
        };
        let middle = whole.0.iter().map(|(x, range)| (x.clone(), Rough::around(inside(*range))));
        let middle = RoughPoint(middle.collect());
        let noise = middle.value(&gap).map_or(0.0, |gap| 4.0 * (gap.hi - gap.lo)) + 1e-280;
        Some(Self { whole, middle, gap, noise })
    }

    pub fn may_compare(&self) -> bool {
        self.whole.value(&self.gap).is_some_and(|gap| !gap.defined || gap.lo >= -self.noise)
    }

    /// Whether one of these comparisons may be false on the whole box.
    pub fn may_break_one(&self, constraints: &[Atom]) -> bool {
        let may_break = |fact: &Atom| {
            let gap = fact.gap().and_then(|(gap, _)| self.whole.value(&gap));
            gap.is_none_or(|gap| !gap.defined || gap.hi <= 1e-12 * (1.0 - gap.lo))
        };
        let is_equation = |fact: &Atom| matches!(fact, Atom::Compare(_, Relation::Equal, _));
        constraints.iter().any(|fact| is_equation(fact) || may_break(fact))
    }

    /// Of the constraints that are false in a part of the box, the one that is so in most of it.
    pub fn open_constraint<'c>(&self, constraints: &'c [Atom]) -> Option<&'c Atom> {
        let broken = |fact: &'c Atom| {
            let gap = self.whole.value(&fact.gap()?.0).filter(|gap| gap.lo < 0.0)?;
            let share = gap.lo / (gap.lo - gap.hi);
            Some((fact, if share.is_nan() { 1.0 } else { share }))
        };
        constraints.iter().filter_map(broken).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// Whether the gap is negative at the corner toward which it slopes.
    pub fn dips(&self, slopes: &RoughSlopes) -> bool {
        let mut corner = self.middle.clone();
        for (x, slope) in slopes {
            let Some(range) = self.whole.get(x) else { continue };
            let end = if slope.middle() < 0.0 { range.hi } else { range.lo };
            corner.0.push((Name::clone(x), Rough::around(end.clamp(-1e9, 1e9))));
        }
        corner.value(&self.gap).is_none_or(|gap| gap.hi < 0.0)
    }

    pub fn slopes<'e>(
        &self,
        facts: &Facts,
        slopes: impl Iterator<Item = (&'e Name, &'e Expr)>,
    ) -> Vec<(&'e Name, Rough)> {
        let value = |(x, slope)| {
            facts.work.spend(self.whole.price(&Atom::compare(slope, Relation::Equal, 0)));
            (x, self.whole.value(slope).unwrap_or(Rough::ANYTHING))
        };
        slopes.map(value).collect()
    }

    /// Whether the mean value form about this centre may be positive.
    pub fn may_use_mean_value(&self, centre: &RoughPoint, slopes: &RoughSlopes) -> bool {
        let bound = || {
            let mut middle = self.whole.clone();
            middle
                .0
                .extend(slopes.iter().filter_map(|(x, _)| Some((Name::clone(x), centre.get(x)?))));
            let mut sum = middle.value(&self.gap)?;
            for (x, slope) in slopes {
                sum = sum.add(slope.mul(self.whole.get(x)?.minus(middle.get(x)?)));
            }
            Some(sum)
        };
        bound().is_some_and(|bound| bound.defined && bound.lo >= -self.noise)
    }

    pub fn is_endless(&self, x: &Name) -> bool {
        self.whole.get(x).is_some_and(|range| (range.hi - range.lo).is_infinite())
    }

    /// Whether the gap seems to be 0 on the face where x is least or greatest.
    pub fn is_tight_on_face(&self, x: &Name, way: Relation) -> bool {
        let Some(range) = self.whole.get(x) else { return false };
        let end = if way == Relation::AtLeast { range.lo } else { range.hi };
        let there = moved(&self.middle, x, Rough::around(end)).value(&self.gap);
        there.is_some_and(|gap| gap.lo <= self.noise && gap.hi >= -self.noise)
    }

    /// The variable along which the mean value form loses most: the part of a slope that is known
    /// exactly loses nothing.
    pub fn loosest<'e>(&self, slopes: &RoughSlopes<'e>) -> Option<&'e Name> {
        let mut losses = Vec::new();
        for (x, slope) in slopes {
            let range = self.whole.get(x).filter(|range| is_resolved(*range))?;
            let loss = (slope.hi - slope.lo) * (range.hi - range.lo);
            losses.push((*x, Some(loss).filter(|loss| loss.is_finite())?));
        }
        losses.retain(|(_, loss)| *loss > self.noise);
        losses.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(x, _)| x)
    }

    /// The variable that does most to widen the values of `expr`.
    pub fn widest<'e>(&self, facts: &Facts, expr: &Expr, names: &'e [Name]) -> Option<&'e Name> {
        let mut widths = Vec::new();
        for x in names.iter().filter(|x| expr.depends_on(x)) {
            facts.work.spend(self.whole.price(&Atom::compare(expr, Relation::Equal, 0)));
            let range = self.whole.get(x).filter(|range| is_resolved(*range))?;
            let values = moved(&self.middle, x, range).value(expr)?;
            widths.push((x, Some(values.hi - values.lo).filter(|width| width.is_finite())?));
        }
        // A defined variable moves with the others, which doubles do not see here.
        let is_tied = |x: &Name| facts.meaning(x).is_some_and(|value| !facts.is_fixed(&value));
        if self.whole.0.iter().any(|(x, _)| is_tied(x)) {
            return None;
        }
        widths.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(x, _)| x)
    }
}

/// Doubles see nothing of a range that is thinner than their last digits.
fn is_resolved(range: Rough) -> bool {
    range.hi - range.lo > 1e-14 * range.hi.abs()
}
