//! The search with one variable. Forecasts locate the edges, and each stretch between two edges is
//! then proved. One that is not is cut again, so an edge that the forecasts missed is not lost.
//!
//! - `scale`: decimals, and their digits.
//! - `closed_form`, `survey`: where the edges are.
//! - `parts`, `judge`: the cells of the paver, and what becomes of each.
//! - `pieces`: the result, as a certificate has it.

mod closed_form;
mod judge;
mod parts;
mod pieces;
mod scale;
mod survey;

use std::convert::Infallible;

use rug::float::Round;

use self::judge::LineCell;
use self::parts::{LinePart, LineStretch};
use self::scale::LineScale;
use self::survey::LineSurvey;
use super::evidence::DraftPiece;
use super::task::Solving;
use crate::checker::format::Bracket;
use crate::checker::limits;
use crate::search::claim::UNIT;
use crate::search::paver::{Decision, pave};

/// Pieces that tile the window.
pub fn solve(task: &Solving, digits: u32) -> Vec<DraftPiece> {
    let (chart, window) = (&task.chart, &task.window[0]);
    let scale = &LineScale::new(window, digits, chart.freedom() > 0);
    let landmarks =
        &task.on(UNIT / 4, |facts| closed_form::landmarks(chart, facts, scale, &chart.features));

    // A budget of 0 is no game.
    let mut range = window.clone();
    let mut parts = Vec::new();
    if task.starts_at_nothing(0) {
        range.lo = scale.beside(&window.lo, digits + 1, Round::Up);
        let first = Bracket { lo: window.lo.clone(), hi: range.lo.clone() };
        parts.push(LinePart::Stretch(LineStretch::closed(first), None));
    }
    let first = parts.len();

    let whole = LineCell::Open(LineStretch::closed(range), 0);
    let paved = pave(whole, |_, cells| {
        let units = task.left().max(UNIT) / cells.len().min(8) as u64;
        let is_spent = task.left() == 0;
        Ok::<_, Infallible>(task.each(cells, |cell| match cell {
            LineCell::Open(stretch, _) if is_spent => {
                Decision::Settled(LinePart::Stretch(stretch.clone(), None))
            }
            _ => {
                task.on(units, |window| LineSurvey { chart, window, scale, landmarks }.judge(cell))
            }
        }))
    });
    let Ok(paved) = paved;
    parts.extend(paved.leaves());
    last_try(task, scale, landmarks, &mut parts, first);

    task.on(limits::WORK, |facts| {
        LineSurvey { chart, window: facts, scale, landmarks }.pieces(window, &parts)
    })
}

/// The undecided pieces that are wider than the digits allow.
pub fn wide(task: &Solving, digits: u32, pieces: &[DraftPiece]) -> Vec<Bracket> {
    let scale = LineScale::new(&task.window[0], digits, true);
    let undecided = pieces.iter().filter(|piece| piece.found.is_none());
    let sides = undecided.map(|piece| piece.sides[0].clone());
    sides.filter(|side| !scale.agree(&side.lo, &side.hi, digits)).collect()
}

/// Joins the undecided stretches from the one at `first` on, and gives the wide ones the whole
/// budget once more. A claim that is hard to prove is no easier on a short stretch.
fn last_try(
    task: &Solving,
    scale: &LineScale,
    landmarks: &[closed_form::Landmark],
    parts: &mut Vec<LinePart>,
    first: usize,
) {
    let mut rest = parts.split_off(first);
    rest.dedup_by(|next, last| match (next, last) {
        (LinePart::Stretch(next, None), LinePart::Stretch(last, None)) => {
            last.to = next.to.clone();
            true
        }
        _ => false,
    });
    let is_wide = |part: &LinePart| {
        matches!(part, LinePart::Stretch(LineStretch { from, to }, None)
            if !scale.agree(&from.inner, &to.inner, scale.digits))
    };
    let units = task.budget / rest.iter().filter(|part| is_wide(part)).count().max(1) as u64;
    parts.extend(task.each(&rest, |part| match part {
        LinePart::Stretch(stretch, None) if is_wide(part) => task.on(units, |window| {
            let survey = LineSurvey { chart: &task.chart, window, scale, landmarks };
            let soundings = survey.along(stretch, 4);
            let found = survey.prove(stretch, &soundings, [units / 4, units / 2], true);
            LinePart::Stretch(stretch.clone(), found)
        }),
        _ => part.clone(),
    }));
}
