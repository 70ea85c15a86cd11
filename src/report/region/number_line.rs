//! What pages add to the words on a region of one variable: a number line.

use super::course::{CellStretch, RegionCourse, is_point};
use super::landmarks::{CourseLandmark, LandmarkSort};
use super::reading::PieceKind;
use super::ruler::Ruler;
use crate::report::document::{Axis, Colour, Figure, Layer, Panel, Text, Xy, text};

/// A stretch that takes less than this share of the line is too short to see.
const VISIBLE: f64 = 0.007;
/// The most labels on edges.
const LABELLED: usize = 10;

/// `subject` names the claim and its range, for the caption.
pub fn figure(
    course: &RegionCourse,
    landmarks: &[CourseLandmark],
    ruler: &Ruler,
    subject: Text,
) -> Figure {
    let [from, to] = ruler.ends();
    let corners = |stretch: &CellStretch| -> [Xy; 2] {
        let [lo, hi] = course.ends(stretch).map(|stop| ruler.coordinate(&stop.near.lo));
        [[lo, 0.0], [hi, 1.0]]
    };
    let middle = |stretch: &CellStretch| {
        let [lo, hi] = corners(stretch);
        lo[0].midpoint(hi[0])
    };
    let is_tiny = |stretch: &CellStretch| {
        let [lo, hi] = corners(stretch);
        hi[0] - lo[0] < VISIBLE * (to - from)
    };
    let bracketed: Vec<_> =
        landmarks.iter().filter(|landmark| landmark.sort == LandmarkSort::Bracketed).collect();
    let is_in_edge = |stretch: &CellStretch| {
        let first = bracketed.partition_point(|edge| edge.cells.end <= stretch.start);
        bracketed.get(first).is_some_and(|edge| edge.cells.contains(&stretch.start))
    };

    let stretches = course.stretches();
    let (mut bands, mut marks) = (Vec::new(), Vec::new());
    let mut has_widened = false;
    for kind in PieceKind::ALL {
        let of_kind = stretches.iter().filter(|stretch| course.kind(stretch) == kind);
        // The line of an edge stands for what is too thin to show inside it.
        let (tiny, wide): (Vec<_>, Vec<_>) = of_kind
            .filter(|stretch| !(is_tiny(stretch) && is_in_edge(stretch)))
            .partition(|stretch| is_tiny(stretch));
        let boxes = wide.into_iter().map(corners);
        let band = if kind == PieceKind::Undecided {
            has_widened = !tiny.is_empty();
            Layer::widened_boxes(boxes.chain(tiny.into_iter().map(corners)))
        } else {
            let (points, slivers): (Vec<_>, Vec<_>) = tiny.iter().partition(|it| is_point(it));
            for (stretches, what) in [(points, "at one point"), (slivers, "on a sliver")] {
                let centres =
                    stretches.into_iter().map(|stretch: &CellStretch| [middle(stretch), 0.3]);
                marks.push(mark(kind, centres).key(format!("{what}: {}", kind.words())));
            }
            Layer::boxes(boxes)
        };
        bands.push(band.colour(kind.colour()).key(kind.words()));
    }

    let edges = landmarks.iter().filter_map(|found| Some((found.edge?, middle(&found.cells))));
    let rules = edge_lines(&edges.collect::<Vec<_>>(), VISIBLE * (to - from));
    let panel = Panel::new("", ruler.axis(), Axis::blank()).with(bands).with(rules).with(marks);
    let widening = if has_widened { "Thin undecided gaps are widened to show." } else { "" };
    Figure::stacked([panel]).caption(text!("What is certified of {}.", subject)).caveat(widening)
}

/// A line for each edge, from its number and its place. Those that are `close` share a label.
fn edge_lines(edges: &[(usize, f64)], close: f64) -> Vec<Layer> {
    let groups: Vec<_> = edges.chunk_by(|a, b| b.1 - a.1 < close).collect();
    let mut lines = Vec::new();
    for group in &groups {
        let label = match group {
            _ if groups.len() > LABELLED => Text::default(),
            [(first, _), .., (last, _)] => text!("edges {}–{}", *first, *last),
            _ => text!("edge {}", group[0].0),
        };
        let labels = std::iter::once(label).chain(std::iter::repeat(Text::default()));
        let line = |((_, place), label): (&(usize, f64), Text)| {
            Layer::vertical(*place).label(label).key("edge")
        };
        lines.extend(group.iter().zip(labels).map(line));
    }
    lines
}

/// The symbol for a stretch that is too short to see.
fn mark(kind: PieceKind, centres: impl Iterator<Item = Xy>) -> Layer {
    match kind {
        PieceKind::Holds => Layer::dots(centres),
        PieceKind::Vacuous => Layer::rings(centres),
        PieceKind::PerhapsVacuous => Layer::rings(centres).colour(Colour::Good),
        PieceKind::Undefined => Layer::crosses(centres),
        _ => Layer::crosses(centres).colour(Colour::Bad),
    }
}
