//! One run of `solve`: its claim, its window, and the work that it has left.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::attempt::SiteProver;
use super::chart::Chart;
use super::evidence::DraftPiece;
use crate::checker::format::region::Site;
use crate::checker::format::{Bracket, Value};
use crate::checker::language::{Atom, Name, Relation};
use crate::checker::{Effort, Facts, Work};
use crate::search::cancel;
use crate::search::claim::context::Trial;
use crate::search::claim::{Search, UNIT};

pub struct Solving<'a> {
    pub chart: Chart,
    /// The range of each axis.
    pub window: Vec<Bracket>,
    pub effort: Effort,
    /// The work that `--budget` stands for.
    pub budget: u64,
    /// The work after which nothing more is cut.
    pub allowed: u64,
    /// It is only added to while cells are judged, and only read between two levels. So no answer
    /// depends on the threads.
    pub spent: AtomicU64,
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Solving<'_> {
    /// Runs `job` with the ranges of the axes for its facts, and at most this much work.
    pub fn on<T>(&self, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
        let work = Work::limited(self.effort, units);
        let window = Facts::standing(&work).with(ranges(&self.chart.axes, &self.window));
        let result = window.within(units, job);
        self.spent.fetch_add(units - work.left(), Relaxed);
        result
    }

    /// Runs `job` on each item, on all threads.
    pub fn each<T: Sync, U: Send>(&self, items: &[T], job: impl Fn(&T) -> U + Sync) -> Vec<U> {
        let before = self.share_done();
        let results = items.par_iter().map(&job).collect();
        (self.progress)(self.share_done() - before);
        results
    }

    /// The piece, or an undecided one in its place if the checker does not take its proofs.
    pub fn confirmed(&self, piece: &DraftPiece) -> DraftPiece {
        let chart = &self.chart;
        let mut claimed = vec![(chart.site(piece.sides.iter().map(Value::Within)), &piece.found)];
        if let Some((at, parts)) = &piece.edge {
            let relations = [Relation::Less, Relation::Equal, Relation::Greater];
            let site =
                |relation| Site::by_edge(&chart.asked_axis(0), &piece.sides[0], relation, at);
            claimed.extend(relations.map(site).into_iter().zip(parts));
        }
        let is_proved = self.on(self.budget, |window| {
            claimed.into_iter().all(|(site, found)| {
                found
                    .as_ref()
                    .is_none_or(|found| SiteProver::new(chart, window, site).accepts(found))
            })
        });
        if is_proved { piece.clone() } else { DraftPiece::new(piece.sides.clone(), None) }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// An amount of work that is meant for the default `--budget`, at this one.
    pub fn scaled(&self, units: u64) -> u64 {
        units * (self.budget / UNIT) / u64::from(Search::default().budget)
    }

    pub fn left(&self) -> u64 {
        if cancel::is_requested() {
            return 0;
        }
        self.allowed.saturating_sub(self.spent())
    }

    pub fn share_done(&self) -> f64 {
        (self.spent() as f64 / (self.allowed + self.budget) as f64).min(1.0)
    }

    /// Whether the range of an axis starts at 0, though the variable is positive.
    pub fn starts_at_nothing(&self, axis: usize) -> bool {
        self.chart.asked_axis(axis).is_positive() && self.window[axis].lo.sign().is_le()
    }
}

/// The facts that put each axis in its range.
pub fn ranges(axes: &[Name], window: &[Bracket]) -> Vec<Atom> {
    axes.iter().zip(window).flat_map(|(x, side)| Value::Within(side).atoms(x)).collect()
}
