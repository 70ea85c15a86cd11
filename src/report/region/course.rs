//! A region of one variable, as the points and the open intervals that make up its range.
//!
//! Pieces are closed and share their ends. Here each number belongs to one *cell*, so that cells of
//! one kind can be joined into *stretches* whose ends are open or closed.

use std::ops::Range;

use super::reading::{PieceKind, PieceReading, Reading};
use crate::checker::format::Bracket;
use crate::checker::format::region::AxisRange;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation};
use crate::checker::{Facts, Truth};
use crate::digits;

/// The least digits of the bracket of a number in closed form.
const DIGITS: u32 = 12;

/// A number at which two intervals meet, or an end of the range.
#[derive(Clone, Debug)]
pub struct Stop {
    pub at: Expr,
    /// It holds the number, and is that number alone if it is a decimal.
    pub near: Bracket,
    /// Whether the certificate names it as an exact edge.
    pub is_edge: bool,
}

pub struct RegionCourse<'a> {
    pub variable: &'a Name,
    /// In rising order.
    pub stops: Vec<Stop>,
    /// Cell 2n is stop n, and cell 2n + 1 is the interval between that stop and the next.
    pub cells: Vec<Reading>,
}

/// Cells in a row, by their places in the course.
pub type CellStretch = Range<usize>;

impl Stop {
    fn decimal(number: &Decimal) -> Self {
        Self { at: number.clone().into(), near: Bracket::point(number.clone()), is_edge: false }
    }

    /// A number that is known to lie in this bracket.
    fn within(at: &Expr, known: Bracket, facts: &Facts) -> Self {
        let near = match digits::enclose(facts, at, DIGITS) {
            Some(Bracket { lo, hi }) => Bracket { lo: lo.max(known.lo), hi: hi.min(known.hi) },
            None => known,
        };
        Self { at: at.clone(), near, is_edge: false }
    }

    pub fn is_decimal(&self) -> bool {
        self.near.lo == self.near.hi
    }
}

impl<'a> RegionCourse<'a> {
    /// The pieces must rise, and meet end to end.
    pub fn new(axis: &'a AxisRange, pieces: &[PieceReading], facts: &Facts) -> Self {
        let stops = vec![Stop::decimal(&pieces[0].sides[0].lo)];
        let mut course = Self { variable: &axis.variable, stops, cells: vec![Reading::UNDECIDED] };
        for piece in pieces {
            course.add(piece, facts);
        }
        // The window's ends are those of the range, rounded outward.
        course.cut_back(&axis.to, Relation::Less, facts);
        course.reverse();
        course.cut_back(&axis.from, Relation::Greater, facts);
        course.reverse();
        course
    }

    /// Adds a piece. Its lower end is the last stop so far.
    fn add(&mut self, PieceReading { sides, whole, edge }: &PieceReading, facts: &Facts) {
        let end = Stop::decimal(&sides[0].hi);
        let Some(edge) = edge else {
            self.last_cell().learn(whole);
            return self.extend(whole, end, whole);
        };
        match &edge.below {
            Some(below) => {
                self.last_cell().learn(below);
                self.extend(below, Stop::within(edge.at, sides[0].clone(), facts), &edge.on);
            }
            None => self.last_cell().learn(&edge.on),
        }
        self.stops.last_mut().expect("a course has a stop").is_edge = true;
        // What is true above the edge need not be true at it.
        if let Some(above) = &edge.above {
            self.extend(above, end, above);
        }
    }

    /// Goes on over an open interval to another stop.
    fn extend(&mut self, on_the_way: &Reading, stop: Stop, there: &Reading) {
        self.cells.extend([on_the_way.clone(), there.clone()]);
        self.stops.push(stop);
    }

    fn last_cell(&mut self) -> &mut Reading {
        self.cells.last_mut().expect("a course has a cell")
    }

    fn reverse(&mut self) {
        self.stops.reverse();
        self.cells.reverse();
    }

    /// Drops what certainly lies past `end`. Each stop stands in the relation `before` to the next.
    fn cut_back(&mut self, end: &Expr, before: Relation, facts: &Facts) {
        let is = |a: &Expr, relation, b: &Expr| {
            facts.compare(&Atom::compare(a, relation, b)) == Truth::True
        };
        while let [_, .., last_but_one, _] = &self.stops[..]
            && is(end, before.weakened(), &last_but_one.at)
        {
            self.stops.pop();
            self.cells.truncate(self.cells.len() - 2);
        }
        let ([.., last_but_one, last], [.., between, there]) =
            (&mut self.stops[..], &mut self.cells[..])
        else {
            return;
        };
        if is(&last_but_one.at, before, end) && is(end, before, &last.at) {
            let lo = (&last_but_one.near.lo).min(&last.near.lo).clone();
            let hi = (&last_but_one.near.hi).max(&last.near.hi).clone();
            *last = Stop::within(end, Bracket { lo, hi }, facts);
            *there = between.clone();
        }
    }

    /// The longest runs of cells within `whole` of which any two neighbours are `alike`.
    pub fn runs(
        &self,
        whole: CellStretch,
        alike: impl FnMut(&Reading, &Reading) -> bool,
    ) -> Vec<CellStretch> {
        let mut start = whole.start;
        let place = |run: &[Reading]| {
            start += run.len();
            start - run.len()..start
        };
        self.cells[whole].chunk_by(alike).map(place).collect()
    }

    /// All of the range, as stretches of one kind each.
    pub fn stretches(&self) -> Vec<CellStretch> {
        self.runs(0..self.cells.len(), Reading::is_like)
    }

    pub fn reading(&self, stretch: &CellStretch) -> &Reading {
        &self.cells[stretch.start]
    }

    pub fn kind(&self, stretch: &CellStretch) -> PieceKind {
        self.reading(stretch).kind
    }

    /// The least and the greatest stop of a stretch, which need not belong to it.
    pub fn ends(&self, stretch: &CellStretch) -> [&Stop; 2] {
        [&self.stops[stretch.start / 2], &self.stops[stretch.end / 2]]
    }

    /// Whether the stretch begins at 0, and the variable is one that is always positive.
    pub fn starts_below_domain(&self, stretch: &CellStretch) -> bool {
        self.variable.is_positive() && self.ends(stretch)[0].near == Bracket::point(0.into())
    }
}

/// Whether the lower and the upper end of a stretch belong to it.
pub fn closed_ends(stretch: &CellStretch) -> [bool; 2] {
    [stretch.start.is_multiple_of(2), !stretch.end.is_multiple_of(2)]
}

/// Whether a stretch is one number.
pub fn is_point(stretch: &CellStretch) -> bool {
    stretch.len() == 1 && stretch.start.is_multiple_of(2)
}
