//! The test that boxes tile a window: `docs/format.md#tilings`.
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

use super::area::{area, too_many_places, units};
use super::bracket::Bracket;
use super::obligation::Malformed;
use crate::checker::language::{Decimal, Name};

/// A window of two variables, which has x₀ < x₁ and y₀ < y₁.
pub(super) struct TiledPlane<'a> {
    pub axes: [&'a Name; 2],
    pub window: [&'a Bracket; 2],
    /// At least the share of the window's area that the undecided boxes take.
    pub undecided_fraction: &'a Decimal,
    /// For messages: the kind, the key of the list of boxes, and what they are called.
    pub kind: &'a str,
    pub key: &'a str,
    pub noun: &'a str,
}

/// One box of a tiling.
pub(super) struct Rectangle<'a> {
    pub sides: [&'a Bracket; 2],
    pub is_undecided: bool,
}

impl<'a> TiledPlane<'a> {
    /// Requires that the boxes tile the window, and that the fraction bounds the undecided ones.
    pub fn require_tiled_by(
        &self,
        boxes: impl Iterator<Item = Rectangle<'a>>,
    ) -> Result<(), Malformed> {
        let past_the_limit = |_| too_many_places(self.kind);
        let [across, up] = self.window;
        let window_area = area(across, up).map_err(past_the_limit)?;
        let mut undecided_area = Integer::new();
        let mut weights = CornerWeights::default();
        weights.add(across, up, -1);

        // 1. Each box has an area, and is a part of the window.
        for (index, Rectangle { sides: [x, y], is_undecided }) in boxes.enumerate() {
            // For every box, decided or not: this refuses an end with too many digits.
            let box_area = area(x, y).map_err(past_the_limit)?;
            if !is_interval_in(x, across) || !is_interval_in(y, up) {
                return Err(self.misfit(index));
            }
            weights.add(x, y, 1);
            if is_undecided {
                undecided_area += box_area;
            }
        }

        // 2. The boxes leave no gap and do not overlap, by the theorem.
        let noun = self.noun;
        if let Some(((a, b), weight)) = weights.least_uncancelled() {
            let fault = if weight > 0 { "overlap" } else { "leave a gap" };
            let place = format!("{} = {a}, {} = {b}", self.axes[0], self.axes[1]);
            return Err(Malformed::Inconsistent(format!("the {noun} {fault} just above {place}")));
        }

        // 3. undecided_area ≤ fraction · window_area, times 10^MAP_PLACES to keep to whole numbers.
        let fraction = self.undecided_fraction;
        let allowed = units(fraction).map_err(past_the_limit)? * window_area;
        if undecided_area * units(&Decimal::new(1, 0))? > allowed {
            return Err(Malformed::Inconsistent(format!(
                "the undecided {noun} take more of the window than {fraction}"
            )));
        }
        Ok(())
    }

    /// The refusal of the box at this place in the list.
    pub fn misfit(&self, index: usize) -> Malformed {
        let key = self.key;
        Malformed::Inconsistent(format!(
            "`{key}[{index}]` has no area, or is no part of the window"
        ))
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
