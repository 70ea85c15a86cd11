//! Guesses at roots, for `root`.
//!
//! A guess is any positive number. Nothing rests on how near the root it is, so only
//! [`Guess::power`] has to be right. A guess costs as much as the rest of a power, so the latest
//! few are kept while one certificate is checked: the two ends of a bracket can share one.

use std::cell::RefCell;

use rug::Float;
use rug::ops::Pow;

use super::enclosure::Enclosure;
use super::mpfr::Mpfr;
use crate::checker::language::Signs;

/// How many guesses are kept, and how many powers of each.
const KEPT: usize = 4;

/// A positive number w, which is meant to be near the root of some x.
pub(super) struct Guess {
    /// The precision that it serves.
    pub mpfr: Mpfr,
    /// The degree of the root.
    pub degree: u32,
    w: Float,
    /// Enclosures of wⁿ that have been worked out, with their n.
    powers: Vec<(u32, Enclosure)>,
}

impl Guess {
    /// A guess at x^(1/degree), good to a little over half the bits.
    pub fn new(x: &Float, degree: u32, mpfr: Mpfr) -> Option<Self> {
        let w = approximate_root(x, degree, mpfr.bits() / 2 + 48);
        let is_positive_real = w.is_normal() && w > 0;
        is_positive_real.then_some(Self { mpfr, degree, w, powers: Vec::new() })
    }

    /// An enclosure of wⁿ.
    pub fn power(&mut self, n: u32) -> Enclosure {
        if let Some((_, known)) = self.powers.iter().find(|(exponent, _)| *exponent == n) {
            return known.clone();
        }
        let power = Enclosure::new(self.mpfr.guarded().around((&self.w).pow(n)), Signs::POSITIVE);
        self.powers.truncate(KEPT - 1);
        self.powers.push((n, power.clone()));
        power
    }
}

/// About x^(1/degree), by Newton's method at doubling precision.
fn approximate_root(x: &Float, degree: u32, bits: u32) -> Float {
    if bits <= 128 {
        return (Float::with_val(bits + 32, x).ln() / degree).exp();
    }
    // A step doubles the correct bits, less those of the degree, which has at most 32.
    let w = approximate_root(x, degree, bits / 2 + 24);
    let power = Float::with_val(bits, (&w).pow(degree));
    let relative_error = Float::with_val(w.prec(), x - &power) / power;
    Float::with_val(bits, &w + &(relative_error / degree * &w))
}

thread_local! {
    /// The latest guesses, the newest first. `None` outside [`sharing_roots`].
    static SHARED: RefCell<Option<Vec<Guess>>> = const { RefCell::new(None) };
}

/// Within `work`, a guess may serve again. None comes in from before, so that a result never
/// depends on what the thread did earlier.
pub fn sharing_roots<T>(work: impl FnOnce() -> T) -> T {
    let outer = SHARED.replace(Some(Vec::new()));
    let result = work();
    SHARED.set(outer);
    result
}

/// Calls `apply` with a kept guess that `serves`, or else with a `fresh` one, which is then kept.
pub(super) fn with_guess<T>(
    serves: impl FnMut(&mut Guess) -> bool,
    fresh: impl FnOnce() -> Option<Guess>,
    apply: impl FnOnce(&mut Guess) -> Option<T>,
) -> Option<T> {
    SHARED.with_borrow_mut(|shared| {
        let Some(kept) = shared else {
            return apply(&mut fresh()?);
        };
        if let Some(index) = kept.iter_mut().position(serves) {
            return apply(&mut kept[index]);
        }
        kept.insert(0, fresh()?);
        kept.truncate(KEPT);
        apply(&mut kept[0])
    })
}
