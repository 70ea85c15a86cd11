//! The test that boxes tile a window: `docs/format.md#map`.
//!
//! Give a box [x₀, x₁] × [y₀, y₁] the weight +1 at its corners (x₀, y₀) and (x₁, y₁), and −1 at the
//! other two. Give the window the opposite weights.
//!
//! **Theorem.** Let the window and each box have x₀ < x₁ and y₀ < y₁. If the weights add up to 0 at
//! every point, then the boxes cover the window, and no two have an interior point in common.
//!
//! *Proof.* Let Q(a, b) be the function that is 1 where x ≥ a and y ≥ b, and 0 elsewhere. Then
//!
//! ```text
//! Q(x₀, y₀) − Q(x₀, y₁) − Q(x₁, y₀) + Q(x₁, y₁)
//! ```
//!
//! is 1 on the half-open box [x₀, x₁) × [y₀, y₁), and 0 elsewhere. Add this up over the boxes, and
//! take away the same for the window. The result is the *excess*: the number of half-open boxes
//! that hold a point, less 1 if the half-open window holds it. It is also Σ weight(a, b)·Q(a, b),
//! which is 0. So each point of the half-open window lies in exactly one half-open box, and no
//! other point lies in any. The closed boxes are finitely many, so their union is closed. It holds
//! the half-open window, and so also the closed one. ∎
//!
//! No true tiling is refused. For let the boxes lie in the window, and let (a, b) be the least
//! point, by x and then by y, whose weight is not 0. The Q of any other such point is 0 at
//! (a + ε, b + ε) for small ε > 0, so the excess there is the weight of (a, b). Boxes overlap there
//! if that is positive, and leave a gap if it is negative.

use std::collections::BTreeMap;

use rug::Integer;
use serde::{Deserialize, Serialize};

use super::area::{area, units};
use super::query::PARAMETERS;
use crate::checker::format::bracket::Bracket;
use crate::checker::format::json::json_object;
use crate::checker::format::obligation::Malformed;
use crate::checker::format::outcome::Outcome;
use crate::checker::language::{Decimal, Subject};

/// The closed box that is tiled, in the user's scale. The fixed parameter has a bracket too, since
/// its value need not be a decimal. Only the two ranges are divided up and count towards an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Window {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
}

/// The outcomes of one way of playing, over the window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Tiling {
    /// At least the share of the window's area that the undecided boxes take. The window may be far
    /// larger than the ranges of the query, so this is no bound on their share of those.
    pub undecided_fraction: Decimal,
    pub boxes: Vec<Tile>,
}

/// A closed box, and the outcome at every point of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Tile {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
    pub outcome: Outcome,
}

json_object!(Window, Tiling, Tile);

impl Window {
    /// In the order of [`PARAMETERS`].
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}

impl Tile {
    /// In the order of [`PARAMETERS`].
    pub fn sides(&self) -> [&Bracket; 3] {
        [&self.p, &self.q, &self.lambda]
    }
}

impl Tiling {
    /// Requires that the boxes tile the window, and that the fraction bounds the undecided ones.
    ///
    /// `x`, `y` and `fixed` are places in [`PARAMETERS`]. That the window has x₀ < x₁ and y₀ < y₁
    /// follows from the map's obligation LO ≤ FROM < TO ≤ HI.
    pub(super) fn require_fills(
        &self,
        window: &Window,
        [x, y, fixed]: [usize; 3],
        subject: Subject,
    ) -> Result<(), Malformed> {
        let window = window.sides();
        let window_area = area(window[x], window[y])?;
        let mut undecided_area = Integer::new();
        let mut weights = CornerWeights::default();
        weights.add(window[x], window[y], -1);

        // 1. Each box has an area, and is a part of the window.
        for (index, tile) in self.boxes.iter().enumerate() {
            let sides = tile.sides();
            // For every box, decided or not: this refuses an end in x or y with too many digits.
            let tile_area = area(sides[x], sides[y])?;
            let fits = is_interval_in(sides[x], window[x])
                && is_interval_in(sides[y], window[y])
                && sides[fixed] == window[fixed];
            if !fits {
                return Err(Malformed::Inconsistent(format!(
                    "`{subject}.boxes[{index}]` has no area, or is no part of the window"
                )));
            }
            weights.add(sides[x], sides[y], 1);
            if tile.outcome == Outcome::Undecided {
                undecided_area += tile_area;
            }
        }

        // 2. The boxes leave no gap and do not overlap, by the theorem.
        if let Some(((a, b), weight)) = weights.least_uncancelled() {
            let fault = if weight > 0 { "overlap" } else { "leave a gap" };
            let place = format!("{} = {a}, {} = {b}", PARAMETERS[x], PARAMETERS[y]);
            let why = format!("the {subject} boxes {fault} just above {place}");
            return Err(Malformed::Inconsistent(why));
        }

        // 3. undecided_area ≤ fraction · window_area, times 10^MAP_PLACES to keep to whole numbers.
        let fraction = &self.undecided_fraction;
        if undecided_area * units(&Decimal::new(1, 0))? > units(fraction)? * window_area {
            return Err(Malformed::Inconsistent(format!(
                "the undecided {subject} boxes take more of the window than {fraction}"
            )));
        }
        Ok(())
    }
}

/// Whether `inner` is more than a point, and lies in `outer`.
fn is_interval_in(inner: &Bracket, outer: &Bracket) -> bool {
    outer.lo <= inner.lo && inner.lo < inner.hi && inner.hi <= outer.hi
}

/// A point (x, y). Decimals compare by value, however they were written.
type BoxCorner<'a> = (&'a Decimal, &'a Decimal);

/// The sum of the weights at each corner so far.
#[derive(Default)]
struct CornerWeights<'a>(BTreeMap<BoxCorner<'a>, i64>);

impl<'a> CornerWeights<'a> {
    /// Adds the weights of the box with these sides, times `sign`.
    fn add(&mut self, x: &'a Bracket, y: &'a Bracket, sign: i64) {
        *self.0.entry((&x.lo, &y.lo)).or_default() += sign;
        *self.0.entry((&x.lo, &y.hi)).or_default() -= sign;
        *self.0.entry((&x.hi, &y.lo)).or_default() -= sign;
        *self.0.entry((&x.hi, &y.hi)).or_default() += sign;
    }

    /// The least corner, by x and then by y, whose weight is not 0, with that weight.
    fn least_uncancelled(self) -> Option<(BoxCorner<'a>, i64)> {
        self.0.into_iter().find(|(_, weight)| *weight != 0)
    }
}
