//! The kind `map`: a window of two parameters, tiled twice with closed boxes.
//!
//! Each decided box is an obligation for the kernel. That the boxes tile the window, and how much
//! of it is undecided, is settled here, in whole numbers of bounded size.

use std::collections::BTreeMap;

use rug::{Complete, Integer};
use serde::{Deserialize, Serialize};

use super::json::Choice;
use super::parts::with_positive_mu;
use super::{Assertion, Bracket, Game, Group, Malformed, Obligation, Outcome, Value};
use crate::exact::{Atom, Decimal, Expr, Name, Relation, Subject};
use crate::limits::MAP_PLACES;

pub type Map = Assertion<MapQuery, MapClaim>;

/// The order of every array of three in a map.
pub const PARAMETERS: [Name; 3] = [Name::P, Name::Q, Name::Lambda];

/// Two ranges and one fixed value, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapQuery {
    pub p: Extent,
    pub q: Extent,
    pub lambda: Extent,
    pub mu: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Choice<Range>", untagged)]
pub enum Extent {
    Fixed(Expr),
    Range(Range),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range {
    pub from: Expr,
    pub to: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapClaim {
    pub window: Window,
    pub optimal: Tiling,
    pub greedy: Tiling,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Window {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tiling {
    /// At least the share of the window's area that the undecided boxes take.
    pub undecided_fraction: Decimal,
    pub boxes: Vec<Tile>,
}

/// A closed box, and the outcome at every point of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
    pub outcome: Outcome,
}

impl TryFrom<Choice<Range>> for Extent {
    type Error = String;

    fn try_from(choice: Choice<Range>) -> Result<Self, String> {
        match choice {
            Choice::Object(range) => Ok(Self::Range(range)),
            Choice::Word(text) => text.parse::<Expr>().map(Self::Fixed).map_err(|error| error.to_string()),
            Choice::Null => Err("a parameter of a map is an expression or a range".into()),
        }
    }
}

impl Extent {
    /// The least and the greatest value.
    pub fn ends(&self) -> [&Expr; 2] {
        match self {
            Self::Fixed(value) => [value, value],
            Self::Range(Range { from, to }) => [from, to],
        }
    }
}

impl MapQuery {
    pub fn extents(&self) -> [&Extent; 3] {
        [&self.p, &self.q, &self.lambda]
    }

    /// The places in [`PARAMETERS`] of the two ranges, and then of the fixed value.
    pub fn axes(&self) -> Option<[usize; 3]> {
        match self.extents().map(|extent| matches!(extent, Extent::Range(_))) {
            [true, true, false] => Some([0, 1, 2]),
            [true, false, true] => Some([0, 2, 1]),
            [false, true, true] => Some([1, 2, 0]),
            _ => None,
        }
    }
}

impl Window {
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}

impl Tile {
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}

impl Map {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let (query, claim) = (&self.query, &self.claim);
        let axes = query.axes().ok_or(Malformed::OffSchema("a map needs two ranges and one fixed value".into()))?;
        let mut groups = vec![self.window_holds_query()?];
        // With μ, a box holds the user's λ under another name, and the game's λ follows from it.
        let budget = Name::Free("budget".into());
        let game = Game { p: Name::P.into(), q: Name::Q.into(), lambda: budget.clone().into(), mu: query.mu.clone() };
        let scaled = game.setting().pop().filter(|_| game.is_scaled());
        let names = if game.is_scaled() { [Name::P, Name::Q, budget] } else { PARAMETERS };
        for (subject, tiling) in [(Subject::Optimal, &claim.optimal), (Subject::Greedy, &claim.greedy)] {
            tiling.fills(&claim.window, axes, subject)?;
            for tile in &tiling.boxes {
                let Some(statement) = tile.outcome.statement(subject) else { continue };
                let ranges = names.iter().cloned().zip(tile.sides().map(Value::Within));
                groups.push(Group {
                    setting: ranges.chain(scaled.clone()).collect(),
                    obligations: vec![Obligation::new(format!("{subject}.{}", tile.outcome), statement)],
                });
            }
        }
        with_positive_mu(&query.mu, groups)
    }

    fn window_holds_query(&self) -> Result<Group<'_>, Malformed> {
        let mut obligations = Vec::new();
        for (extent, Bracket { lo, hi }) in self.query.extents().into_iter().zip(self.claim.window.sides()) {
            let [from, to] = extent.ends();
            if let Some(unknown) = from.unknowns().union(&to.unknowns()).next() {
                return Err(Malformed::OffSchema(format!("the window of a map may not depend on {unknown}")));
            }
            let mut atoms = vec![
                Atom::compare(0, Relation::Less, lo.clone()),
                Atom::compare(lo.clone(), Relation::AtMost, from),
                Atom::compare(to, Relation::AtMost, hi.clone()),
            ];
            atoms.extend(matches!(extent, Extent::Range(_)).then(|| Atom::compare(from, Relation::Less, to)));
            obligations.push(Obligation::concluding(None, atoms));
        }
        Ok(Group { setting: Vec::new(), obligations })
    }
}

impl Tiling {
    /// Checks that the boxes tile the window, and that the fraction bounds the undecided ones.
    ///
    /// Without its upper edges, a box is a signed sum of the four quadrants that start at its corners.
    /// Quadrants are linearly independent, so the boxes cover each point as often as the window does
    /// exactly if all the corners cancel.
    fn fills(&self, window: &Window, [x, y, fixed]: [usize; 3], subject: Subject) -> Result<(), Malformed> {
        let wrong = |what| Err(Malformed::Inconsistent(what));
        let window = window.sides();
        let whole = area(window[x], window[y])?;
        let mut corners = BTreeMap::new();
        let mut undecided = Integer::new();
        add_corners(&mut corners, window[x], window[y], -1);
        for (index, tile) in self.boxes.iter().enumerate() {
            let sides = tile.sides();
            let size = area(sides[x], sides[y])?;
            let inside =
                |i: usize| window[i].lo <= sides[i].lo && sides[i].lo < sides[i].hi && sides[i].hi <= window[i].hi;
            if !(inside(x) && inside(y) && sides[fixed] == window[fixed]) {
                return wrong(format!("`{subject}.boxes[{index}]` has no area, or is no part of the window"));
            }
            add_corners(&mut corners, sides[x], sides[y], 1);
            if tile.outcome == Outcome::Undecided {
                undecided += size;
            }
        }
        // Just past the first corner that is left, its quadrant is the only one that counts.
        if let Some(((at_x, at_y), excess)) = corners.into_iter().find(|corner| corner.1 != 0) {
            let fault = if excess > 0 { "overlap" } else { "leave a gap" };
            let (x, y) = (&PARAMETERS[x], &PARAMETERS[y]);
            return wrong(format!("the {subject} boxes {fault} just above {x} = {at_x}, {y} = {at_y}"));
        }
        if undecided * units(&Decimal::new(1, 0))? > units(&self.undecided_fraction)? * whole {
            return wrong(format!(
                "the undecided {subject} boxes take more of the window than {}",
                self.undecided_fraction
            ));
        }
        Ok(())
    }
}

fn add_corners<'a>(
    corners: &mut BTreeMap<(&'a Decimal, &'a Decimal), i64>,
    x: &'a Bracket,
    y: &'a Bracket,
    times: i64,
) {
    for (corner, sign) in [((&x.lo, &y.lo), 1), ((&x.lo, &y.hi), -1), ((&x.hi, &y.lo), -1), ((&x.hi, &y.hi), 1)] {
        *corners.entry(corner).or_default() += sign * times;
    }
}

pub(crate) fn area(x: &Bracket, y: &Bracket) -> Result<Integer, Malformed> {
    Ok((units(&x.hi)? - units(&x.lo)?) * (units(&y.hi)? - units(&y.lo)?))
}

/// `number` · 10^MAP_PLACES, if it has no more than that many digits on either side of its point.
pub(crate) fn units(number: &Decimal) -> Result<Integer, Malformed> {
    let sizes = Decimal::new(-1, MAP_PLACES)..Decimal::new(1, MAP_PLACES);
    match u32::try_from(number.exponent() + MAP_PLACES) {
        Ok(zeros) if sizes.start < *number && *number < sizes.end => {
            Ok(number.digits() * Integer::u_pow_u(10, zeros).complete())
        }
        _ => Err(Malformed::OffSchema(format!(
            "a number in a map is past the limit of {MAP_PLACES} digits on either side of the decimal point"
        ))),
    }
}
