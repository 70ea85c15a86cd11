//! Pictures of the rooms and the thresholds of general games. They show certified brackets alone.

use super::cuts::{CutLine, cut_lines};
use super::wording::name;
use crate::checker::format::Outcome;
use crate::checker::format::general::{GeneralBoundary, GeneralCut, GeneralOrbit};
use crate::checker::language::{Name, Side};
use crate::checker::{Effort, Facts, Work};
use crate::digits::{approximate, double};
use crate::report::boundary::PLAYS;
use crate::report::boundary::picture::{PositiveRange, tinted};
use crate::report::document::{Axis, Colour, Figure, Layer, Panel, Text, Xy, text};

/// More rooms than these are drawn as a line alone.
const DOTTED_ROOMS: usize = 100;

/// Each player's rooms against the turn. They have a panel each, as their sizes may be far apart.
pub fn rooms(orbit: &GeneralOrbit, echo: Text) -> Figure {
    let rooms = &orbit.claim.rooms;
    let panels =
        [(Side::Alice, Colour::Alice), (Side::Bazza, Colour::Bazza)].map(|(side, colour)| {
            let own =
                rooms.iter().zip(1..).filter(|(_, turn)| orbit.query.first.mover(*turn) == side);
            // The upper end is negative only if the room is.
            let points: Vec<Xy> = own.map(|(room, turn)| [turn as f64, double(&room.hi)]).collect();
            let heights = || points.iter().map(|point| point[1]).filter(|y| y.is_finite());
            let (least, most) = (heights().fold(0.0, f64::min), heights().fold(0.0, f64::max));
            let margin = if least == most { 1.0 } else { 0.06 * (most - least) };
            let (stuck, free): (Vec<Xy>, Vec<Xy>) = points.iter().partition(|point| point[1] < 0.0);
            Panel::new(
                text!("{}'s rooms", name(side)),
                Axis::counting("turn", 0.5, rooms.len() as f64 + 0.5),
                Axis::linear(text!("$y_n$"), least - margin, most + margin),
            )
            .with([Layer::horizontal(0.0).colour(Colour::Muted)])
            .with([Layer::line(points.clone()).thin().colour(colour)])
            .with((points.len() <= DOTTED_ROOMS).then(|| Layer::dots(free).colour(colour)))
            .with([Layer::crosses(stuck).colour(Colour::Bad).key("a negative room: no move")])
        });
    Figure::beside(panels).caption(text!("The rooms of greedy play, with {}.", echo))
}

fn ends(cut: &GeneralCut) -> [f64; 2] {
    [double(&cut.lo), double(&cut.hi)]
}

/// The range of λ that shows every cut.
fn window(rows: &[&GeneralBoundary]) -> PositiveRange {
    let lines = rows.iter().flat_map(|row| cut_lines(row)).flatten();
    PositiveRange::holding(lines.flat_map(|line| line.cuts).flat_map(ends), 1.0).widened()
}

/// The outcomes along λ, for both ways of playing.
pub fn number_lines(found: &GeneralBoundary, echo: Text) -> Figure {
    let window = window(&[found]);
    let panels = PLAYS.into_iter().zip(cut_lines(found)).map(|((_, play), line)| {
        let panel = Panel::new(play, window.axis(&Name::Lambda), Axis::blank());
        let Some(CutLine { cuts, regimes }) = line else {
            return panel.with([tinted(Layer::x_band(window.lo, window.hi), Outcome::Undecided)]);
        };
        let mut layers = Vec::new();
        let mut from = window.lo;
        for (cut, &below) in cuts.iter().zip(regimes.iter().step_by(2)) {
            let [lo, hi] = ends(cut);
            layers.push(tinted(Layer::x_band(from, lo), below));
            if hi - lo > 1e-3 * hi {
                layers.push(tinted(Layer::x_band(lo, hi), Outcome::Undecided));
            } else {
                layers.push(Layer::vertical(lo).dashed().key("the outcome changes"));
            }
            from = hi;
        }
        panel.with([tinted(Layer::x_band(from, window.hi), Outcome::Alice)]).with(layers)
    });
    Figure::stacked(panels).by_play().caption(text!("Outcomes along $lambda$ for {}.", echo))
}

/// The cuts of a table against the exponent that varies.
pub fn thresholds(rows: &[&GeneralBoundary], ranged: &Name, echo: Text) -> Figure {
    let work = Work::new(Effort { max_bits: None });
    let facts = Facts::standing(&work);
    let value = |row: &&GeneralBoundary| {
        approximate(&facts, if *ranged == Name::P { &row.query.p } else { &row.query.q })
    };
    let values: Vec<_> = rows.iter().map(value).collect();
    let (across, up) = (PositiveRange::holding(values.clone(), 1.0).widened(), window(rows));
    let panels = PLAYS.into_iter().enumerate().map(|(index, (_, play))| {
        let (mut bazza, mut alice) = (Vec::new(), Vec::new());
        for (row, &x) in rows.iter().zip(&values) {
            if let Some(CutLine { cuts, .. }) = &cut_lines(row)[index] {
                bazza.push([x, ends(cuts[0])[0]]);
                alice.push([x, ends(cuts[cuts.len() - 1])[1]]);
            }
        }
        // An upright stroke from each point to an edge of the panel. NaN lifts the pen.
        let strokes = |points: &[Xy], edge: f64| {
            Layer::line(points.iter().flat_map(|&[x, y]| [[x, y], [x, edge], [f64::NAN; 2]]))
        };
        Panel::new(play, across.axis(ranged), up.axis(&Name::Lambda)).with([
            tinted(strokes(&bazza, up.lo), Outcome::Bazza),
            tinted(strokes(&alice, up.hi), Outcome::Alice),
            Layer::dots([bazza, alice].concat()).key("the end of a player's wins"),
        ])
    });
    Figure::beside(panels).by_play().caption(text!("The thresholds in $lambda$, for {}.", echo))
}
