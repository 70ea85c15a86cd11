//! Boxes in the space of the variables: where to cut one, and what the mean value form makes of it.

use rayon::prelude::*;
use rug::Float;

use super::rough::RoughPoint;
use super::simple::decimal_between;
use crate::checker::format::Entries;
use crate::checker::interval::Enclosure;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation};
use crate::checker::{Facts, Work, mean_value_bound};
use crate::search::claim::context::{Trial, size};
use crate::search::claim::writing::{derivative, differentiable};

/// The cuts that lead to a box.
#[derive(Clone, Debug, Default)]
pub struct Subbox {
    /// The tightest cut on each side of each axis.
    pub bounds: Vec<Atom>,
    /// The axis of each cut, in order.
    pub cuts: Vec<usize>,
}

impl Subbox {
    /// The parts below and above `cut`.
    pub fn halves(&self, axis: usize, x: &Name, cut: &Decimal) -> [Self; 2] {
        let (x, cut) = (Expr::from(x.clone()), Expr::from(cut.clone()));
        [(&x, &cut), (&cut, &x)].map(|(a, b)| {
            let mut half = self.clone();
            half.bounds.retain(|old| old.expressions()[usize::from(*b == x)] != &x);
            half.bounds.push(Atom::compare(a, Relation::AtMost, b));
            half.cuts.push(axis);
            half
        })
    }

    /// Of these axes, the one that has been cut least.
    pub fn least_cut(&self, axes: impl Iterator<Item = usize>) -> Option<usize> {
        axes.min_by_key(|axis| self.cuts.iter().filter(|cut| *cut == axis).count())
    }
}

/// Runs `job` on each cell, on all threads. Each gets the same allowance, so the order does not
/// matter. There is no result for a cell if the allowance does not pay for a copy of the facts.
pub fn survey<T: Send>(
    facts: &Facts,
    cells: &[Subbox],
    job: impl Fn(&Facts, &Subbox) -> T + Sync,
) -> Vec<Option<T>> {
    let (atoms, effort) = (facts.atoms(), facts.work.effort);
    let units = facts.work.left() / cells.len().max(1) as u64;
    let copying = atoms.iter().flat_map(Atom::expressions).map(size).sum::<u64>() / 16;
    let one = |cell: &Subbox| {
        let work = Work::limited(effort, units);
        let result = work.spend(copying).then(|| {
            let mut facts = Facts::standing(&work);
            let more: Vec<_> =
                atoms.iter().filter(|atom| !facts.atoms().contains(atom)).cloned().collect();
            facts.extend(more.into_iter().chain(cell.bounds.iter().cloned()));
            job(&facts, cell)
        });
        (result, units - work.left() + 20)
    };
    let (results, spent): (Vec<_>, Vec<_>) = cells.par_iter().map(one).unzip();
    facts.work.spend(spent.iter().sum());
    results
}

/// A short decimal near the middle of a range. A wide or endless range is cut by orders of
/// magnitude.
pub fn cut(range: &Enclosure) -> Option<Decimal> {
    fn between(lo: Float, hi: Float) -> Option<Decimal> {
        if hi <= 0 {
            return between(-hi, -lo).map(|cut| -&cut);
        }
        let width = Float::with_val(lo.prec(), &hi - &lo);
        if (lo < 0 && width > 100) || (lo < 1 && hi > 100) {
            return Some(Decimal::new((lo >= 0).into(), 0));
        }
        if lo >= 1 && width > lo.clone() * 100 {
            let middle = (lo.clone() * &hi).sqrt().min(&(lo.square() * 3));
            return decimal_between(&middle, &(middle.clone() * 2));
        }
        let margin = width * 0.35;
        decimal_between(&(lo + &margin), &(hi - margin))
    }
    between(range.lo().clone(), range.hi().clone())
}

/// The gap of an inequality and its partial derivatives.
pub struct Gradient {
    f: Expr,
    axes: Vec<Name>,
    slopes: Vec<Expr>,
}

impl Gradient {
    pub fn new(facts: &Facts, gap: &Expr, axes: &[Name]) -> Option<Self> {
        let f = differentiable(facts, gap)?;
        let slopes = axes.iter().map(|x| derivative(facts, &f, x)).collect::<Option<_>>()?;
        Some(Self { f, axes: axes.to_vec(), slopes })
    }

    /// Each axis on which the gap depends, with the slope along it.
    pub fn slopes(&self) -> impl Iterator<Item = (&Name, &Expr)> {
        self.axes.iter().zip(&self.slopes).filter(|(x, _)| self.f.depends_on(x))
    }

    /// The mean value form about `centre`, which has a value for each axis, and the step that it
    /// stands for.
    pub fn bound(
        &self,
        facts: &Facts,
        centre: &[Decimal],
        bits: u32,
    ) -> Option<(Enclosure, Entries<Name, Decimal>)> {
        facts.work.spend(self.axes.len() as u64 * size(&self.f) / 32).then_some(())?;
        let used = self
            .axes
            .iter()
            .zip(centre)
            .zip(&self.slopes)
            .filter(|((x, _), _)| self.f.depends_on(x));
        let (centre, slopes): (Vec<_>, Vec<_>) =
            used.map(|((x, c), d)| ((x.clone(), c.clone()), d.clone())).unzip();
        let centre = Entries(centre);
        mean_value_bound(facts, &self.f, &centre, &slopes, bits).map(|bound| (bound, centre))
    }

    /// The axis along which the gap may change most, if its slopes are bounded.
    pub fn steepest(&self, facts: &Facts, ranges: &[Enclosure]) -> Option<usize> {
        let mut whole =
            RoughPoint(self.axes.iter().cloned().zip(ranges.iter().map(Into::into)).collect());
        for name in self.f.unknowns().into_iter().filter(|name| !self.axes.contains(name)) {
            whole.0.push((name.clone(), (&facts.range(&name.into()).ok()?).into()));
        }
        let change = |(slope, range): (&Expr, &Enclosure)| {
            facts.work.spend(1 + size(slope) / 8);
            let (slope, width) = (whole.value(slope)?, range.width().to_f64());
            let steepness = slope.hi.max(-slope.lo);
            let change = if steepness == 0.0 { 0.0 } else { steepness * width };
            // Doubles see nothing of a box that is thinner than their last digits.
            (change.is_finite() && width > 1e-12 * range.hi().to_f64().abs()).then_some(change)
        };
        let changes = self.slopes.iter().zip(ranges).map(change).collect::<Option<Vec<_>>>()?;
        (0..changes.len()).rev().max_by(|&i, &j| changes[i].total_cmp(&changes[j]))
    }
}
