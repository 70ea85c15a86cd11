//! The window as a picture's plane: its coordinates, and the curves and regions in it.
//!
//! Everything is computed with enough bits for the window, and becomes a double only as a
//! coordinate.

use rug::Float;

use super::coordinates::{Coordinates, in_order, spaced};
use crate::approx::{BandEdge, LogScaling};
use crate::checker::Facts;
use crate::checker::format::Bracket;
use crate::checker::format::map::{Extent, Map, PARAMETERS};
use crate::checker::language::Decimal;
use crate::digits;
use crate::report::document::Xy;
use crate::report::tiles::{float, holds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Curve {
    /// λ = μ^r · L.
    Threshold,
    /// λ = μ^r.
    Unit,
    /// p = q.
    Diagonal,
}

impl Curve {
    fn edge(self) -> Option<BandEdge> {
        match self {
            Self::Threshold => Some(BandEdge::Threshold),
            Self::Unit => Some(BandEdge::Unit),
            Self::Diagonal => None,
        }
    }
}

/// p, q and λ.
type FloatGame = [Float; 3];

pub(super) struct Plane<'a> {
    sides: [&'a Bracket; 3],
    /// The places of the two ranges and of the fixed value.
    places: [usize; 3],
    pub coordinates: Coordinates<'a>,
    bits: u32,
    /// The window's least and greatest corner.
    ends: [FloatGame; 2],
    scaling: LogScaling,
}

impl<'a> Plane<'a> {
    pub fn new(map: &'a Map, places: [usize; 3], facts: &Facts) -> Self {
        let sides = map.claim.window.sides();
        let axes = [places[0], places[1]];
        let coordinates = Coordinates::new(
            axes.map(|place| PARAMETERS[place].clone()),
            axes.map(|place| sides[place]),
            [&map.query.p, &map.query.q],
        );
        let bits = coordinates.bits;
        let float = |number| float(number, bits);
        let mut ends = [sides.map(|side| float(&side.lo)), sides.map(|side| float(&side.hi))];
        // The window may be wider than the fixed value, which the curves are for.
        if let Extent::Fixed(value) = map.query.extents()[places[2]]
            && let Ok(value) = facts.enclose(value, bits)
        {
            ends.iter_mut().for_each(|end| end[places[2]] = value.lo().clone());
        }
        let mu = digits::enclose(facts, &map.query.mu, digits::digits_for(bits));
        let mu = mu.map_or(Float::with_val(bits, f64::NAN), |mu| self::float(&mu.lo, bits));
        Self { sides, places, coordinates, bits, ends, scaling: LogScaling::new(mu) }
    }

    fn point(&self, game: &FloatGame) -> Xy {
        self.coordinates.point([0, 1].map(|axis| &game[self.places[axis]]))
    }

    /// Where this game lies, if the window holds it.
    pub fn find(&self, game: &[Decimal; 3]) -> Option<Xy> {
        let inside = game.iter().zip(self.sides).all(|(value, side)| holds(side, value));
        inside.then(|| self.point(&game.each_ref().map(|value| float(value, self.bits))))
    }

    /// `game` moved along the parameter at `place` onto the curve, if that is inside the window.
    fn onto(&self, curve: Curve, place: usize, game: &FloatGame) -> Option<FloatGame> {
        let [p, q, lambda] = game.clone();
        let r = || match curve.edge() {
            Some(edge) => self.scaling.r_on(edge, lambda.log2()),
            None => Float::with_val(self.bits, 1),
        };
        let value = match place {
            0 => q * r(),
            1 => p / r(),
            _ => self.scaling.log_lambda_on(curve.edge()?, p / q).exp2(),
        };
        let mut moved = game.clone();
        moved[place] = value;
        (self.ends[0][place] <= moved[place] && moved[place] <= self.ends[1][place])
            .then_some(moved)
    }

    /// Evenly spaced games along the window's lower or left edge.
    fn samples(&self, axis: usize) -> impl Iterator<Item = FloatGame> {
        let (place, [lo, hi]) = (self.places[axis], &self.ends);
        spaced(&lo[place], &hi[place]).map(move |value| {
            let mut game = lo.clone();
            game[place] = value;
            game
        })
    }

    /// Games of the curve, spaced along both axes so that steep parts are as smooth as flat ones.
    fn games(&self, curve: Curve) -> impl Iterator<Item = FloatGame> {
        let along = move |axis| {
            self.samples(axis)
                .filter_map(move |game| self.onto(curve, self.places[1 - axis], &game))
        };
        along(0).chain(along(1))
    }

    /// What the window shows of a curve. Each is monotone, so sorting puts its points in order.
    pub fn trace(&self, curve: Curve) -> Vec<Xy> {
        in_order(self.games(curve).map(|game| self.point(&game)))
    }

    /// The outline of what the window shows of p ≤ q, L ≤ λ ≤ 1, where the paper claims a draw.
    pub fn claimed_draw(&self) -> Vec<Xy> {
        const EDGES: [Curve; 3] = [Curve::Threshold, Curve::Unit, Curve::Diagonal];
        let [x, y, _] = self.places;
        let claimed = |[p, q, lambda]: &FloatGame| {
            let [least, most] = [BandEdge::Threshold, BandEdge::Unit]
                .map(|edge| self.scaling.log_lambda_on(edge, p.clone() / q));
            p <= q && (least..=most).contains(&lambda.clone().log2())
        };
        let mut columns: Vec<_> =
            self.samples(0).chain(EDGES.into_iter().flat_map(|curve| self.games(curve))).collect();
        columns.sort_by(|a, b| a[x].total_cmp(&b[x]));
        columns.dedup_by(|a, b| a[x] == b[x]);
        // The edges cut a column into stretches, and at most one run of them is in the region.
        let stretch = |column: &FloatGame| {
            let at = |height: Float| {
                let mut game = column.clone();
                game[y] = height;
                game
            };
            let crossings = EDGES.into_iter().filter_map(|curve| self.onto(curve, y, column));
            let mut stops: Vec<_> =
                self.ends.iter().cloned().chain(crossings).map(|game| game[y].clone()).collect();
            stops.sort_by(Float::total_cmp);
            let mut inside = stops
                .windows(2)
                .filter(|pair| pair[0] < pair[1] && claimed(&at((pair[0].clone() + &pair[1]) / 2)));
            let first = inside.next()?;
            Some(
                [&first[0], &inside.next_back().unwrap_or(first)[1]]
                    .map(|height| self.point(&at(height.clone()))),
            )
        };
        let (floor, roof): (Vec<_>, Vec<_>) =
            columns.iter().filter_map(stretch).map(|[lo, hi]| (lo, hi)).unzip();
        if floor.len() < 2 {
            Vec::new()
        } else {
            floor.into_iter().chain(roof.into_iter().rev()).collect()
        }
    }
}
