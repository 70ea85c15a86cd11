//! Places the labels of layers inside their panel, each where it covers least.

use super::super::colour::WHITE;
use super::drawing::{Anchor, FONT, Item, Label};
use super::geometry::{Rect, chords, segments};
use super::{Colour, Layer, Shape, Xy};

/// A layer, and its paths on the sheet.
pub(super) type Traced<'a> = (&'a Layer, Vec<Vec<Xy>>);

/// Directions from a point to its label, best first.
const AROUND: [Xy; 8] = [
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
];

pub(super) fn place(layers: &[Traced<'_>], frame: Rect) -> Vec<Item> {
    let (mut lines, mut taken, mut items) = (Vec::new(), Vec::new(), Vec::new());
    for (layer, paths) in layers {
        match layer.shape {
            Shape::Line(_) | Shape::Rule(..) | Shape::Boxes(_) => lines.extend(segments(paths)),
            Shape::Markers(..) => {
                taken.extend(paths.concat().into_iter().map(|at| Rect::around(at, [2.5; 2])))
            }
            _ => {}
        }
    }
    for (layer, paths) in layers.iter().filter(|(layer, _)| !layer.label.is_empty()) {
        let label = Label::fitted(&layer.label, FONT, frame.size()[0] - 8.0);
        let reach = [label.width() / 2.0 + 1.0, 0.65 * FONT];
        let allowed =
            Rect::around(frame.centre(), [0, 1].map(|i| frame.size()[i] / 2.0 - reach[i] - 1.5));
        let crossed = |spot: Rect| lines.iter().any(|line| spot.clip_segment(*line).is_some());
        let scored = centres(&layer.shape, paths, reach).into_iter().map(|wish| {
            let centre = allowed.nearest(wish);
            let spot = Rect::around(centre, reach);
            let covered: f64 = taken.iter().map(|other| spot.overlap(*other)).sum();
            let moved = (centre[0] - wish[0]).abs() + (centre[1] - wish[1]).abs();
            (4.0 * covered + moved + if crossed(spot) { 30.0 } else { 0.0 }, spot)
        });
        let Some((_, spot)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        if crossed(spot) || matches!(layer.shape, Shape::Hatch(_)) {
            items.push(Item::Fill(vec![spot.corners()], WHITE));
        }
        let colour = if matches!(layer.shape, Shape::Boxes(_) | Shape::Band(..)) {
            Colour::Ink
        } else {
            layer.colour
        };
        let [x, y] = spot.centre();
        items.push(
            Label { colour: colour.ink(), ..label }.placed([x, y + 0.32 * FONT], Anchor::Middle),
        );
        taken.push(spot);
    }
    items
}

/// Where a label that reaches so far from its centre could stand, best first.
fn centres(shape: &Shape, paths: &[Vec<Xy>], reach: Xy) -> Vec<Xy> {
    let beside = |at: Xy| AROUND.map(|way| [0, 1].map(|i| at[i] + way[i] * (reach[i] + 3.2)));
    match shape {
        Shape::Markers(..) => {
            paths.iter().filter_map(|path| path.first()).flat_map(|at| beside(*at)).collect()
        }
        Shape::Line(_) | Shape::Rule(..) => {
            let stops = [0.9, 0.1, 0.75, 0.6, 0.45, 0.3]
                .into_iter()
                .filter_map(|share| along(paths, share));
            stops.flat_map(beside).collect()
        }
        _ => {
            let Some(outline) = paths.iter().max_by_key(|path| path.len()) else {
                return Vec::new();
            };
            let heights = || outline.iter().map(|point| point[1]);
            let (top, bottom) =
                (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
            let shares = if let Shape::Band(0, _) = shape {
                [0.07, 0.17, 0.93, 0.5]
            } else {
                [0.5, 0.3, 0.7, 0.15]
            };
            let widest = |share: f64| {
                let across = chords(outline, |point| point[1] - (top + share * (bottom - top)));
                let [a, b] = across
                    .into_iter()
                    .max_by(|a, b| (a[1][0] - a[0][0]).total_cmp(&(b[1][0] - b[0][0])))?;
                Some(Rect(a, b).centre())
            };
            shares.into_iter().filter_map(widest).collect()
        }
    }
}

/// The point at this share of the paths' length.
fn along(paths: &[Vec<Xy>], share: f64) -> Option<Xy> {
    let length = |[a, b]: [Xy; 2]| (a[0] - b[0]).abs() + (a[1] - b[1]).abs();
    let mut left = share * segments(paths).map(length).sum::<f64>();
    segments(paths).find_map(|[a, b]| {
        let part = left / length([a, b]);
        left -= length([a, b]);
        (left < 0.0).then(|| [0, 1].map(|i| a[i] + part * (b[i] - a[i])))
    })
}
