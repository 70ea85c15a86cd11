//! Finds where in a window a claim holds. `docs/commands/solve.md#how-it-searches` tells the method.
//!
//! - `chart`: which variables are free.
//! - `forecast`: what seems to become of the claim at a point.
//! - `methods`, `attempt`: a proof of that on a box.
//! - `task`: the window and the work.
//! - `line`, `plane`: which boxes to try, with one variable and with two.
//! - `evidence`: the pieces and their labels.

mod attempt;
mod chart;
mod evidence;
mod forecast;
mod line;
mod methods;
mod plane;
mod task;

use self::chart::Chart;
use self::evidence::DraftPiece;
use self::task::{Solving, ranges};
use super::{Search, UNIT, reads_back};
use crate::certified::Certified;
use crate::checker::format::region::{AxisRange, Region, RegionClaim, RegionQuery};
use crate::checker::format::{
    Bracket, Certificate, Content, Entries, scaled_name, scaled_statement,
};
use crate::checker::language::{Expr, Function, Name};
use crate::checker::{self, Facts, Failure, Rejection, Work};
use crate::search::paver::plane::share;
use crate::{digits, limits};

/// The digits to which an irrational end of a range is known, beyond those that its ends share.
const END_DIGITS: u32 = 12;

/// How closely the edges are to be located.
#[derive(Clone, Copy, Debug)]
pub struct Fineness {
    /// With one variable: the significant digits of an edge.
    pub digits: u32,
    /// With two: how often each range is halved. By default, as often as is quick.
    pub depth: Option<u8>,
}

/// A checked region.
#[derive(Debug)]
pub struct Solved {
    pub certified: Certified,
    /// With one variable: the undecided pieces that are wider than the digits allow.
    pub wide: Vec<Bracket>,
    /// With two: the depth at which the budget ran out, if it did.
    pub stopped_at: Option<u8>,
}

/// Why there is no region.
#[derive(Debug)]
pub enum NoRegion {
    /// The range at this place of the query needs numbers past the limit on a box's ends.
    Places(usize),
    /// The pieces would not fit in a certificate.
    TooLarge,
    Rejected(Rejection),
}

impl Search<'_> {
    /// The query must have one or two variables, each with a range that rises.
    pub fn solve(&self, query: RegionQuery, fineness: Fineness) -> Result<Solved, NoRegion> {
        let is_plane = query.axes.len() == 2;
        let end_digits = if is_plane { END_DIGITS } else { END_DIGITS.max(fineness.digits + 1) };
        let work = Work::new(self.effort());
        let standing = Facts::standing(&work);
        let side =
            |(place, axis)| around(&standing, axis, end_digits).ok_or(NoRegion::Places(place));
        let window = query.axes.iter().enumerate().map(side).collect::<Result<Vec<_>, _>>()?;
        let mut task = self.task(&query, window)?;

        let (mut drafts, stopped_at) = if is_plane {
            if fineness.depth.is_some() {
                task.allowed *= 4;
            }
            let paved = plane::solve(&task, fineness.depth)
                .map_err(|axis| axis.map_or(NoRegion::TooLarge, NoRegion::Places))?;
            (paved.pieces, paved.stopped_at)
        } else {
            (line::solve(&task, fineness.digits), None)
        };
        let certified = match self.certified(query.clone(), &task.window, drafts.clone()) {
            Err(NoRegion::Rejected(_)) => {
                drafts = task.each(&drafts, |draft| task.confirmed(draft));
                self.certified(query, &task.window, drafts.clone())
            }
            certified => certified,
        }?;
        let wide = if is_plane { Vec::new() } else { line::wide(&task, fineness.digits, &drafts) };
        (self.progress)(1.0 - task.share_done());
        Ok(Solved { certified, wide, stopped_at })
    }

    fn task(&self, query: &RegionQuery, window: Vec<Bracket>) -> Result<Solving<'_>, NoRegion> {
        let claim = &query.statement;
        let statement = scaled_statement(claim)
            .map_err(|why| NoRegion::Rejected(Failure::Malformed(why).into()))?;
        let has_mu = claim.mentions(&Name::mu());
        let name = |AxisRange { variable, .. }: &AxisRange| {
            if has_mu { scaled_name(variable) } else { variable.clone() }
        };
        let axes: Vec<_> = query.axes.iter().map(name).collect();
        let chart = self.with_work(UNIT, |standing| {
            let window = standing.with(ranges(&axes, &window));
            Chart::new(&window, claim.clone(), statement.into_owned(), axes)
        });
        let budget = u64::from(self.budget) * UNIT;
        let Self { progress, .. } = *self;
        let effort = self.effort();
        Ok(Solving {
            chart,
            window,
            effort,
            budget,
            allowed: 2 * budget,
            spent: 0.into(),
            progress,
        })
    }

    fn certified(
        &self,
        query: RegionQuery,
        window: &[Bracket],
        drafts: Vec<DraftPiece>,
    ) -> Result<Certified, NoRegion> {
        let axes: Vec<_> = query.axes.iter().map(|axis| axis.variable.clone()).collect();
        let undecided_fraction = <&[Bracket; 2]>::try_from(window).ok().map(|window| {
            let undecided = drafts.iter().filter(|draft| draft.found.is_none());
            share(window.each_ref(), undecided.map(|draft| [&draft.sides[0], &draft.sides[1]]))
        });
        let (pieces, evidence) = evidence::assembled(&axes, drafts);
        let window = Entries(axes.into_iter().zip(window.to_vec()).collect());
        let claim = RegionClaim { window, undecided_fraction, pieces };
        let certificate = Certificate::new(Content::Region(Region::new(query, claim)), evidence);
        if !reads_back(&certificate) {
            return Err(NoRegion::TooLarge);
        }
        Ok(checker::check(certificate, self.effort()).map_err(NoRegion::Rejected)?.into())
    }
}

/// Decimals around a range. An end that is itself a decimal stays as it is.
fn around(standing: &Facts, range: &AxisRange, digits: u32) -> Option<Bracket> {
    let AxisRange { from, to, .. } = range;
    let size = from.clone().apply(Function::Abs) + to.clone().apply(Function::Abs);
    let narrowness = digits::enclose(standing, &(size / (to.clone() - from)), 2)?.hi;
    let digits = digits + u32::try_from(digits::magnitude(&narrowness) - 1).unwrap_or(0);
    let end = |end: &Expr| {
        let fine = digits::enclose(standing, end, digits + limits::MAP_PLACES as u32)?;
        if fine.lo == fine.hi { Some(fine) } else { digits::enclose(standing, end, digits) }
    };
    Some(Bracket { lo: end(from)?.lo, hi: end(to)?.hi })
}
