//! Turns one layer into items inside a frame.

use super::super::colour::WHITE;
use super::drawing::{Item, Nib};
use super::geometry::{Rect, UNSEEN, chords, simplified, thinned, thinned_paths};
use super::{Axis, BoxWidth, Layer, Shape, Symbol, Xy, raster};

/// The most corners and markers in one layer. TeX holds a whole picture in its memory.
const CORNERS: usize = 6000;
const MARKERS: usize = 1500;
/// The distance between hatches along an axis.
const HATCH: f64 = 5.0;
/// How far the outline of boxes may stray, in points, so that a fine staircase becomes a slope.
const STRAY: f64 = 0.3;
/// An edge of boxes that is this long stays exactly as it is.
const STRAIGHT: f64 = 12.0;
/// The least breadth of a widened box, in points.
const BREADTH: f64 = 2.2;

/// Where a panel's axes lie on the sheet.
pub(super) struct Frame<'a> {
    pub axes: &'a [Axis; 2],
    pub rect: Rect,
}

impl Frame<'_> {
    /// The point that lies at these shares of the axes.
    pub fn at(&self, [x, y]: Xy) -> Xy {
        let [width, height] = self.rect.size();
        [self.rect.0[0] + x * width, self.rect.1[1] - y * height]
    }

    fn project(&self, point: &Xy) -> Option<Xy> {
        let shares = [0, 1].map(|i| self.axes[i].place(point[i]));
        shares.iter().all(|share| share.is_finite()).then(|| self.at(shares))
    }

    /// The point at `share` of axis `i` and `other` of the other axis.
    fn across(&self, i: usize, share: f64, other: f64) -> Xy {
        self.at(if i == 0 { [share, other] } else { [other, share] })
    }

    /// Grows a box that is given in shares of the axes. Its outline then covers it however it strays.
    fn widen(&self, [from, to]: &mut [Xy; 2]) {
        for (i, length) in self.rect.size().into_iter().enumerate() {
            let more = ((BREADTH / length - (to[i] - from[i])) / 2.0).max(STRAY / length);
            (from[i], to[i]) = ((from[i] - more).max(0.0), (to[i] + more).min(1.0));
        }
    }

    /// What is in view of a shape, as paths on the sheet. Markers make one path.
    pub fn trace(&self, shape: &Shape) -> Vec<Vec<Xy>> {
        let mut paths = match shape {
            Shape::Line(points) => {
                let projected: Vec<_> = points.iter().map(|point| self.project(point)).collect();
                thinned_paths(&self.rect.clip_line(&projected), CORNERS)
            }
            Shape::Markers(_, points) => {
                let seen = points
                    .iter()
                    .filter_map(|point| self.project(point))
                    .filter(|at| self.rect.holds(*at));
                vec![thinned(seen.map(|at| [at]).collect(), MARKERS).concat()]
            }
            &Shape::Rule(i, value) => {
                let share = self.axes[i].place(value);
                let ends = [0.0, 1.0].map(|other| self.across(i, share, other));
                vec![ends.into_iter().filter(|end| self.rect.holds(*end)).collect()]
            }
            &Shape::Band(i, ends) => {
                let [a, b] = ends.map(|end| self.axes[i].place(end).clamp(0.0, 1.0));
                let band = Rect(self.across(i, a, 0.0), self.across(i, b, 1.0));
                Vec::from_iter(((a - b).abs() > 0.0).then(|| band.corners()))
            }
            Shape::Boxes(boxes, breadth) => {
                let mut boxes = raster::visible(boxes, self.axes);
                if *breadth == BoxWidth::Widened {
                    boxes.iter_mut().for_each(|corners| self.widen(corners));
                }
                let on_sheet = |path: Vec<Xy>| {
                    let path: Vec<_> = path.into_iter().map(|shares| self.at(shares)).collect();
                    let stairs = path.chunk_by(|a, b| Rect(*a, *a).distance(*b) < STRAIGHT);
                    stairs.flat_map(|stairs| simplified(stairs, STRAY)).collect()
                };
                raster::outlines(&boxes, 2 * CORNERS).into_iter().map(on_sheet).collect()
            }
            Shape::Hatch(outline) => {
                let projected = outline.iter().filter_map(|point| self.project(point)).collect();
                let outline = simplified(&self.rect.clip_polygon(projected), UNSEEN);
                vec![outline.iter().copied().step_by(outline.len() / CORNERS + 1).collect()]
            }
        };
        paths.retain(|path| !path.is_empty());
        paths
    }
}

impl Layer {
    /// Draws paths from [`Frame::trace`].
    pub(super) fn paint(&self, paths: Vec<Vec<Xy>>) -> Vec<Item> {
        let ink = if self.ground.is_some() { self.colour.fill() } else { self.colour.ink() };
        match self.shape {
            Shape::Line(_) | Shape::Rule(..) => vec![Item::Stroke(paths, ink, self.pen.into())],
            Shape::Band(..) | Shape::Boxes(..) => vec![Item::Fill(paths, self.colour.fill())],
            Shape::Hatch(_) => {
                vec![Item::Stroke(
                    paths.iter().flat_map(|outline| hatches(outline)).collect(),
                    ink,
                    Nib::FINE,
                )]
            }
            Shape::Markers(symbol, _) => {
                let centres = paths.concat();
                let radius = (3.0 - centres.len() as f64 / 25.0).clamp(1.0, 2.3);
                match symbol {
                    Symbol::Dot => vec![Item::Discs(centres, radius, ink)],
                    Symbol::Ring => {
                        vec![
                            Item::Discs(centres.clone(), 1.3 * radius, ink),
                            Item::Discs(centres, 0.9 * radius, WHITE),
                        ]
                    }
                    Symbol::Cross => {
                        let squares = centres
                            .iter()
                            .map(|centre| Rect::around(*centre, [radius; 2]).corners());
                        let arms = squares.flat_map(|c| [vec![c[0], c[2]], vec![c[1], c[3]]]);
                        vec![Item::Stroke(arms.collect(), ink, super::Pen::Solid.into())]
                    }
                }
            }
        }
    }

    /// A sample for the legend.
    pub(super) fn swatch(&self, rect: Rect) -> Vec<Item> {
        let middle = rect.centre()[1];
        match self.shape {
            Shape::Line(_) | Shape::Rule(..) => {
                let line = vec![vec![[rect.0[0], middle], [rect.1[0], middle]]];
                let band = Nib { width: BREADTH + 2.0 * STRAY, dashes: None };
                let ground =
                    self.ground.map(|ground| Item::Stroke(line.clone(), ground.fill(), band));
                ground.into_iter().chain(self.paint(line)).collect()
            }
            Shape::Markers(..) => self.paint(vec![vec![rect.centre()]]),
            _ => self.paint(vec![rect.corners()]).into_iter().chain([border(rect)]).collect(),
        }
    }
}

pub(super) fn border(rect: Rect) -> Item {
    Item::Stroke(vec![[rect.corners(), vec![rect.0]].concat()], super::Colour::Ink.ink(), Nib::FINE)
}

fn hatches(outline: &[Xy]) -> Vec<Vec<Xy>> {
    let level = |[x, y]: Xy| (x + y) / HATCH;
    let levels = || outline.iter().map(|point| level(*point) as i32);
    let lines = levels().min().unwrap_or(0)..=levels().max().unwrap_or(0);
    let all =
        lines.flat_map(|line| chords(outline, |point| level(point) - f64::from(line))).collect();
    thinned(all, CORNERS).into_iter().map(Vec::from).collect()
}
