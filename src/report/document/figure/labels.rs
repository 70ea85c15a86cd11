//! Places the labels of layers inside their panel. A label covers no line, marker, edge of boxes or
//! other label. If it must stand apart for that, a fine line leads to it.

use super::drawing::{Anchor, FONT, Item, Label, Nib};
use super::geometry::{Rect, edges, segments};
use super::{Layer, Shape, Xy};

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
/// Gaps between a point and its label, best first. Only these two are read without a leader.
const BESIDE: [f64; 2] = [2.0, 3.6];
const APART: [f64; 7] = [8.0, 12.0, 17.0, 24.0, 34.0, 48.0, 68.0];
/// How much nearer to a label a point seems than a line does.
const PULL: f64 = 16.0;
/// Places along a line for its label, as shares of its length, best first.
const STOPS: [f64; 11] = [0.9, 0.1, 0.8, 0.2, 0.7, 0.3, 0.6, 0.4, 0.5, 0.97, 0.03];

/// Adds the labels to `items`, which holds all else in the frame. Returns the layers whose label
/// found no room.
pub(super) fn place<'a>(
    layers: &[Traced<'a>],
    frame: Rect,
    items: &mut Vec<Item>,
) -> Vec<&'a Layer> {
    let mut room = FreeRoom::new(frame, items);
    let mut labelled: Vec<_> = layers.iter().filter(|(layer, _)| !layer.label.is_empty()).collect();
    // A point has fewer places for its label than a line, so it chooses first.
    labelled.sort_by_key(|(layer, _)| !layer.marks_points());
    let mut unplaced = Vec::new();
    for (index, (layer, paths)) in labelled.iter().enumerate() {
        let label = Label::fitted(&layer.label, FONT, frame.size()[0] - 8.0);
        let reach = [label.width() / 2.0 + 1.0, 0.75 * FONT];
        let stops = stops(&layer.shape, paths);
        let is_plain = |spot: Rect| {
            let mut others = labelled.iter().enumerate().filter(|(other, _)| *other != index);
            others.all(|(_, other)| is_read_as(spot, labelled[index], other))
        };
        let beside = spots(&stops, &BESIDE, reach)
            .find(|&(_, spot)| is_plain(spot) && room.takes(spot))
            .map(|(_, spot)| (spot, None));
        let apart = || {
            spots(&stops, &APART, reach)
                .map(|(stop, spot)| (spot, [stop, spot.nearest(stop)]))
                .find(|&(spot, leader)| room.takes(spot) && room.lets_through(leader))
                .map(|(spot, leader)| (spot, Some(leader)))
        };
        let Some((spot, leader)) = beside.or_else(apart) else {
            unplaced.push(*layer);
            continue;
        };
        let (colour, [x, y]) = (layer.colour.ink(), spot.centre());
        items.extend(leader.map(|ends| Item::Stroke(vec![ends.into()], colour, Nib::FINE)));
        items.push(Label { colour, ..label }.placed([x, y + 0.32 * FONT], Anchor::Middle));
        room.lines.extend(leader);
        room.labels.push(spot);
    }
    unplaced
}

/// A frame, and what a label in it must keep clear of.
struct FreeRoom {
    frame: Rect,
    lines: Vec<[Xy; 2]>,
    discs: Vec<Rect>,
    labels: Vec<Rect>,
}

impl FreeRoom {
    fn new(frame: Rect, items: &[Item]) -> Self {
        let mut room = Self { frame, lines: Vec::new(), discs: Vec::new(), labels: Vec::new() };
        for item in items {
            match item {
                Item::Stroke(paths, ..) => room.lines.extend(segments(paths)),
                Item::Fill(paths, _) => {
                    room.lines.extend(paths.iter().flat_map(|path| edges(path)));
                }
                Item::Discs(centres, radius, _) => {
                    room.discs.extend(centres.iter().map(|at| Rect::around(*at, [*radius; 2])));
                }
                Item::Label(_) | Item::Heading(_) => {}
            }
        }
        room
    }

    fn takes(&self, spot: Rect) -> bool {
        self.frame.holds(spot.0)
            && self.frame.holds(spot.1)
            && self.labels.iter().chain(&self.discs).all(|other| spot.overlap(*other) == 0.0)
            && self.lines.iter().all(|line| spot.clip_segment(*line).is_none())
    }

    fn lets_through(&self, leader: [Xy; 2]) -> bool {
        self.labels.iter().all(|label| label.clip_segment(leader).is_none())
    }
}

/// Where a label that reaches so far from its centre could stand, best first, each with its stop.
fn spots(stops: &[Xy], gaps: &[f64], reach: Xy) -> impl Iterator<Item = (Xy, Rect)> {
    let pairs = gaps.iter().flat_map(|gap| stops.iter().map(move |stop| (*stop, *gap)));
    pairs.flat_map(move |(stop, gap)| {
        let centre = |way: Xy| [0, 1].map(|i| stop[i] + way[i] * (reach[i] + gap));
        AROUND.map(|way| (stop, Rect::around(centre(way), reach)))
    })
}

/// The points of a shape at which its label may point, best first.
fn stops(shape: &Shape, paths: &[Vec<Xy>]) -> Vec<Xy> {
    match shape {
        Shape::Markers(..) => paths.iter().filter_map(|path| path.first().copied()).collect(),
        _ => STOPS.into_iter().filter_map(|share| along(paths, share)).collect(),
    }
}

/// Whether a label in this spot, with no leader, is read as that of `own` and not of `other`. The
/// eye gives it to the nearer, and to a point rather than to a line.
fn is_read_as(spot: Rect, own: &Traced<'_>, other: &Traced<'_>) -> bool {
    let gap = |(layer, paths): &Traced<'_>| {
        let (parts, pull): (Vec<_>, _) = if layer.marks_points() {
            (paths.concat().into_iter().map(|at| Rect(at, at)).collect(), PULL)
        } else {
            (segments(paths).map(Rect::spanning).collect(), 0.0)
        };
        parts.iter().map(|part| part.distance(spot.centre())).fold(f64::MAX, f64::min) - pull
    };
    gap(own) <= gap(other)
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
