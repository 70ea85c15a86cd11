//! A region of one variable in words: the set of each kind, and then each edge.

use super::course::{CellStretch, RegionCourse, Stop, closed_ends, is_point};
use super::landmarks::{CourseLandmark, LandmarkSort};
use super::nature::{Formulas, Nature};
use super::reading::{PieceKind, Reading};
use super::wording;
use crate::checker::Facts;
use crate::checker::language::{Decimal, Expr, Function, Relation, Statement};
use crate::digits;
use crate::report::document::{Report, Text, text};
use crate::report::phrases::listed;

/// The most stretches of one kind, and the most landmarks, that are spoken of.
const SPOKEN: usize = 40;
/// The most counterexamples that are shown for one kind.
const COUNTEREXAMPLES: usize = 3;

/// The most bytes of a sentence that is repeated.
const SHORT_SENTENCE: usize = 80;

pub struct Sentences<'a> {
    pub claim: &'a Statement,
    pub course: &'a RegionCourse<'a>,
    pub landmarks: &'a [CourseLandmark],
}

impl Sentences<'_> {
    /// "0 ≤ x ≤ 5".
    pub fn range(&self) -> Text {
        self.interval(&(0..self.course.cells.len()))
    }

    /// Each kind that is there, with its stretches.
    fn sets(&self) -> Vec<(&Reading, Vec<CellStretch>)> {
        let course = self.course;
        let mut stretches = course.stretches();
        // What lies within a thin landmark is told with it.
        stretches.retain(|stretch| {
            self.landmark_at(stretch.start).is_none_or(|found| found.sort == LandmarkSort::Exact)
        });
        let blocks = wording::blocks(stretches.iter().map(|stretch| course.reading(stretch)));
        let with_stretches = |block| {
            let alike = stretches.iter().filter(|stretch| course.reading(stretch).is_like(block));
            (block, alike.cloned().collect())
        };
        blocks.into_iter().map(with_stretches).collect()
    }

    /// "Holds for …", with `place` for the words on one stretch.
    fn verdict(
        &self,
        block: &Reading,
        alike: &[CellStretch],
        place: fn(&Self, &CellStretch) -> Text,
    ) -> Text {
        let alike = Vec::from_iter(alike);
        let words = wording::verdict(block, self.set(&alike, place));
        if block.kind.holds() == Some(false) { words + self.counterexamples(&alike) } else { words }
    }

    /// Adds a block for each kind that is there.
    pub fn add_sets(&self, report: &mut Report) {
        for (block, alike) in self.sets() {
            let words = self.verdict(block, &alike, Self::place_with_edges);
            match block.kind {
                PieceKind::Undecided => report.paragraph(wording::label(block.kind), words),
                _ => report.proposition(wording::label(block.kind), words, []),
            };
        }
    }

    /// The same for a paper: "It holds for …", for each kind that is decided.
    pub fn findings(&self) -> Vec<Text> {
        let decided = self.sets().into_iter().filter(|(block, _)| block.kind.holds().is_some());
        let verdicts = decided.map(|(block, alike)| self.verdict(block, &alike, Self::place));
        verdicts.map(|verdict| text!("It {}", verdict.continuing())).collect()
    }

    /// Adds a block for each landmark of which there is something to say.
    pub fn add_landmarks(&self, report: &mut Report, standing: &Facts) {
        let formulas = Formulas::new(self.claim, self.course.variable, standing);
        let mut said = None;
        for landmark in self.landmarks.iter().take(SPOKEN) {
            let [from, to] = self.course.ends(&landmark.cells);
            if landmark.sort == LandmarkSort::Gap
                && self.course.starts_below_domain(&landmark.cells)
            {
                report.paragraph("Near 0", self.near_zero(&landmark.cells));
                continue;
            }
            let (opening, nature) = match landmark.sort {
                LandmarkSort::Exact => {
                    (self.exact(landmark, standing), formulas.at_number(&from.at))
                }
                LandmarkSort::Bracketed => {
                    (self.bracketed(&landmark.cells), formulas.in_bracket([&from.at, &to.at]))
                }
                LandmarkSort::Gap => {
                    (self.gap(&landmark.cells), formulas.in_bracket([&from.at, &to.at]))
                }
            };
            let name = nature.as_ref().and_then(|nature| nature.name);
            let label = match (landmark.edge, name) {
                (Some(number), _) => text!("Edge {}", number),
                (None, Some(name)) => name.into(),
                (None, None) if landmark.sort == LandmarkSort::Exact => continue,
                (None, None) => "Gap".into(),
            };
            let more = nature.and_then(|nature| briefly(nature, &mut said));
            report.paragraph(label, opening + more.unwrap_or_default());
        }
        if self.landmarks.len() > SPOKEN {
            let more = self.landmarks.len() - SPOKEN;
            let words = text!("{} more edges or undecided gaps are in the CSV form.", more);
            report.paragraph("Further", words);
        }
    }

    fn landmark_at(&self, cell: usize) -> Option<&CourseLandmark> {
        let first = self.landmarks.partition_point(|landmark| landmark.cells.end <= cell);
        self.landmarks.get(first).filter(|landmark| landmark.cells.contains(&cell))
    }

    /// "0 ≤ x < 2", or "x = 2".
    fn interval(&self, stretch: &CellStretch) -> Text {
        let (x, [from, to]) = (self.course.variable, self.course.ends(stretch));
        if is_point(stretch) {
            return text!("${} = {}$", x, &from.at);
        }
        let [mut lower, upper] = closed_ends(stretch)
            .map(|is_closed| if is_closed { Relation::AtMost } else { Relation::Less });
        if self.course.starts_below_domain(stretch) {
            lower = Relation::Less;
        }
        text!("${} {} {} {} {}$", &from.at, lower, x, upper, &to.at)
    }

    /// "for 0 ≤ x < 2", or "at x = 2".
    fn place(&self, stretch: &CellStretch) -> Text {
        text!("{} {}", if is_point(stretch) { "at" } else { "for" }, self.interval(stretch))
    }

    /// The same, with the edges at its ends that are only bracketed.
    fn place_with_edges(&self, stretch: &CellStretch) -> Text {
        let edge = |cell: Option<usize>| {
            let landmark = self.landmark_at(cell?)?;
            landmark.edge.filter(|_| landmark.sort == LandmarkSort::Bracketed)
        };
        let edges = match (edge(stretch.start.checked_sub(1)), edge(Some(stretch.end))) {
            (Some(a), Some(b)) => text!(" (between edges {} and {})", a, b),
            (Some(a), None) => text!(" (from edge {})", a),
            (None, Some(b)) => text!(" (up to edge {})", b),
            (None, None) => Text::default(),
        };
        self.place(stretch) + edges
    }

    /// Where the stretches of one block lie.
    fn set(&self, stretches: &[&CellStretch], place: fn(&Self, &CellStretch) -> Text) -> Text {
        let cells = &self.course.cells;
        if stretches[0].len() == cells.len() {
            return text!("on the whole range, {}", self.interval(stretches[0]));
        }
        let spoken = stretches.iter().take(SPOKEN);
        let mut places: Vec<_> = spoken.map(|stretch| place(self, stretch)).collect();
        if stretches.len() > SPOKEN {
            places.push(text!("on {} more stretches", stretches.len() - SPOKEN));
        }
        // "Only" needs the opposite verdict at every other point.
        let opposite = self.course.kind(stretches[0]).holds().map(|holds| !holds);
        let others = cells.iter().filter(|cell| cell.kind.holds() == opposite).count();
        let are_points = stretches.iter().all(|stretch| is_point(stretch));
        let is_only = opposite.is_some() && are_points && others + stretches.len() == cells.len();
        Text::from(if is_only { "only " } else { "" }) + listed(places)
    }

    /// A sentence, after a space, on the values of the other variables at which the claim fails.
    fn counterexamples(&self, stretches: &[&CellStretch]) -> Text {
        let same = |a: &Reading, b: &Reading| a.counterexample == b.counterexample;
        let runs = stretches.iter().flat_map(|stretch| self.course.runs((*stretch).clone(), same));
        let values =
            |run: &CellStretch| wording::counterexample(self.course.reading(run), self.claim);
        let runs: Vec<_> = runs.map(|run| (values(&run), run)).collect();
        if runs.iter().all(|(values, _)| *values == runs[0].0) {
            return match &runs[0].0 {
                none if none.is_empty() => Text::default(),
                values => text!(" A counterexample is {}.", values),
            };
        }
        let with_values: Vec<_> = runs.iter().filter(|(values, _)| !values.is_empty()).collect();
        let shown = if with_values.len() > COUNTEREXAMPLES { 1 } else { COUNTEREXAMPLES };
        let placed = |(values, run): &&(Text, CellStretch)| text!("{} {}", values, self.place(run));
        let listed = Text::join(with_values.iter().take(shown).map(placed), "; ");
        match with_values.len().checked_sub(shown) {
            None | Some(0) => text!(" Counterexamples: {}.", listed),
            Some(more) => {
                text!(" A counterexample is {}. The certificate has {} more.", listed, more)
            }
        }
    }

    /// "At x = √2 ∈ […]. The claim holds just below it and at it, and fails just above it."
    fn exact(&self, landmark: &CourseLandmark, standing: &Facts) -> Text {
        let (cell, cells) = (landmark.cells.start, &self.course.cells);
        let Stop { at, near, .. } = self.course.ends(&landmark.cells)[0];
        let mut place = text!("${} = {}$", self.course.variable, at);
        // The piece may be cut off on one side, so the number gets a bracket of its own.
        let length = |end: &Decimal| end.digits().abs().to_string().len() as u32;
        let own = digits::enclose(standing, at, length(&near.lo).max(length(&near.hi)));
        let is_numeral = !at
            .any(&mut |part| !matches!(part, Expr::Number(_) | Expr::Apply(Function::Negate, _)));
        if near.lo != near.hi && !is_numeral {
            let near = own.as_ref().unwrap_or(near);
            place = text!("${} in {}$", place, Text::bracket(&near.lo, &near.hi));
        }
        let sides = [
            (cell.checked_sub(1).map(|below| &cells[below]), "just below it"),
            (Some(&cells[cell]), "at it"),
            (cells.get(cell + 1), "just above it"),
        ];
        text!("Exactly {}. {}", place, around(&sides))
    }

    /// "In [lo, hi]. The claim fails just below this bracket, and holds just above it. …"
    fn bracketed(&self, stretch: &CellStretch) -> Text {
        let cells = &self.course.cells;
        let sides = [
            (Some(&cells[stretch.start - 1]), "just below this bracket"),
            (Some(&cells[stretch.end]), "just above it"),
        ];
        let inside = match cells[stretch.clone()].iter().all(|cell| cell.kind.holds().is_some()) {
            true => "Inside it the claim holds, perhaps vacuously.",
            false => "Inside it the claim is not decided.",
        };
        text!("In {}. {} {}", self.bracket(stretch), around(&sides), inside)
    }

    fn gap(&self, stretch: &CellStretch) -> Text {
        let is_at_end = stretch.start == 0 || stretch.end == self.course.cells.len();
        let aside = if is_at_end { ", at an end of the range" } else { "" };
        let place = text!("in the bracket {}{}", self.bracket(stretch), aside);
        wording::verdict(&Reading::UNDECIDED, place)
    }

    fn near_zero(&self, stretch: &CellStretch) -> Text {
        text!(
            "{} is positive, so the certified pieces start just above 0. The claim is not decided \
             {}.",
            self.course.variable,
            self.place(stretch)
        )
    }

    fn bracket(&self, stretch: &CellStretch) -> Text {
        match self.course.ends(stretch) {
            [from, to] if from.is_decimal() && to.is_decimal() => {
                Text::bracket(&from.near.lo, &to.near.hi)
            }
            [from, to] => text!("$[{}, {}]$", &from.at, &to.at),
        }
    }
}

/// The sentence on a place, after a space. If it is the last that was `said`, it is not said in
/// full again.
fn briefly(Nature { name, sentence, is_general }: Nature, said: &mut Option<Text>) -> Option<Text> {
    if said.as_ref() == Some(&sentence) {
        if is_general {
            return None;
        }
        if name == Some("Crossing") && sentence.to_string().len() > SHORT_SENTENCE {
            return Some(text!(" The sides of the same comparison cross again."));
        }
    }
    *said = Some(sentence.clone());
    Some(text!(" {}", sentence))
}

/// "The claim holds just below it and at it, and fails just above it."
fn around(sides: &[(Option<&Reading>, &str)]) -> Text {
    let mut groups: Vec<(&Reading, Vec<Text>)> = Vec::new();
    for (reading, side) in sides {
        let Some(reading) = reading else { continue };
        match groups.iter_mut().find(|(known, _)| known.is_like(reading)) {
            Some((_, places)) => places.push((*side).into()),
            None => groups.push((reading, vec![(*side).into()])),
        }
    }
    let clause = |(reading, places): (&Reading, Vec<Text>)| match (reading.kind, &reading.undefined)
    {
        (_, Some(part)) => text!("fails with {} undefined {}", part, listed(places)),
        (PieceKind::PerhapsVacuous, _) => text!("holds, perhaps vacuously, {}", listed(places)),
        (PieceKind::Undecided, _) => text!("is not decided {}", listed(places)),
        (kind, _) => text!("{} {}", kind.words(), listed(places)),
    };
    let mut clauses: Vec<_> = groups.into_iter().map(clause).collect();
    let last = clauses.pop().unwrap_or_default();
    match clauses.is_empty() {
        true => text!("The claim {}.", last),
        false => text!("The claim {}, and {}.", Text::join(clauses, ", "), last),
    }
}
