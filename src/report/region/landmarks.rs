//! The places along a course that a report speaks of one by one: its edges, and its thin gaps.

use super::course::{CellStretch, RegionCourse, is_point};
use super::reading::PieceKind;
use super::ruler::Ruler;

pub struct CourseLandmark {
    pub cells: CellStretch,
    pub sort: LandmarkSort,
    /// The number by which it is named, from 1, if the kind changes there.
    pub edge: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandmarkSort {
    /// One number, which the certificate names as an exact edge.
    Exact,
    /// A thin stretch that is not settled, between two stretches that differ.
    Bracketed,
    /// A thin stretch that is undecided, and is at no edge.
    Gap,
}

/// In rising order. No two share a cell.
pub fn of(course: &RegionCourse, ruler: &Ruler) -> Vec<CourseLandmark> {
    let is_thin = |stretch: &CellStretch| {
        let [from, to] = course.ends(stretch);
        !is_point(stretch) && ruler.is_thin(&from.near.lo, &to.near.hi)
    };
    let stretches = course.stretches();
    let is_unsettled = |stretch: &CellStretch| {
        matches!(course.kind(stretch), PieceKind::Undecided | PieceKind::PerhapsVacuous)
            && is_thin(stretch)
    };

    let mut found = Vec::new();
    let mut next = 0;
    for run in stretches.chunk_by(|a, b| is_unsettled(a) && is_unsettled(b)) {
        let (below, above) = (stretches[..next].last(), stretches.get(next + run.len()));
        next += run.len();
        if !is_unsettled(&run[0]) {
            continue;
        }
        let cells = run[0].start..run[run.len() - 1].end;
        let is_by_exact_edge = course.ends(&cells).iter().any(|end| end.is_edge);
        if is_thin(&cells) && !is_by_exact_edge && differ(course, below, above) {
            found.push((cells, LandmarkSort::Bracketed));
            continue;
        }
        // Beside an exact edge, it is only what is left open of that edge.
        let gaps = run.iter().filter(|stretch| {
            course.kind(stretch) == PieceKind::Undecided
                && !course.ends(stretch).iter().any(|end| end.is_edge)
        });
        found.extend(gaps.map(|gap| (gap.clone(), LandmarkSort::Gap)));
    }

    let mut is_taken = vec![false; course.cells.len()];
    for (cells, _) in &found {
        is_taken[cells.clone()].fill(true);
    }
    for (number, stop) in course.stops.iter().enumerate() {
        let cell = 2 * number;
        if stop.is_edge && !is_taken[cell] {
            found.push((cell..cell + 1, LandmarkSort::Exact));
        }
    }
    found.sort_by_key(|(cells, _)| cells.start);
    numbered(course, found)
}

/// Whether there are intervals on both sides, each decided, and not alike.
fn differ(course: &RegionCourse, below: Option<&CellStretch>, above: Option<&CellStretch>) -> bool {
    let (Some(below), Some(above)) = (below, above) else { return false };
    let is_decided =
        |stretch: &CellStretch| !is_point(stretch) && course.kind(stretch) != PieceKind::Undecided;
    is_decided(below) && is_decided(above) && !course.reading(below).is_like(course.reading(above))
}

fn numbered(course: &RegionCourse, found: Vec<(CellStretch, LandmarkSort)>) -> Vec<CourseLandmark> {
    let mut edges = 0;
    let landmark = |(cells, sort): (CellStretch, LandmarkSort)| {
        let around = cells.start.saturating_sub(1)..course.cells.len().min(cells.end + 1);
        let changes = course.cells[around].windows(2).any(|pair| !pair[0].is_like(&pair[1]));
        let is_edge = changes && sort != LandmarkSort::Gap;
        edges += usize::from(is_edge);
        CourseLandmark { cells, sort, edge: is_edge.then_some(edges) }
    };
    found.into_iter().map(landmark).collect()
}
