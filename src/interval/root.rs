//! Powers with a fraction for their exponent, from integer powers. At thousands of digits that beats exp and ln.
//!
//! For y = a/b and any w > 0, x^y = w^a·(1 + ε)^y with ε = x/w^b − 1. A guess w at the b-th root makes ε small,
//! and if δ = (|y| + 1)|ε| ≤ 1/8, Taylor's theorem puts (1 + ε)^y within δ² of 1 + yε.

use std::cell::RefCell;

use rug::ops::Pow;
use rug::{Float, Rational};

use super::{Arithmetic, Enclosure, Mpfr};
use crate::exact::Signs;

/// How many guesses are kept, and how many powers of each.
const KEPT: usize = 4;

/// A positive guess at a root of this degree, and enclosures of some of its powers.
struct Guess {
    tier: Mpfr,
    degree: u32,
    w: Float,
    powers: Vec<(u32, Enclosure)>,
}

thread_local!(static GUESSES: RefCell<Option<Vec<Guess>>> = const { RefCell::new(None) });

/// Within `work`, a guess serves again for a nearby x, such as the other end of a bracket.
pub fn sharing_roots<T>(work: impl FnOnce() -> T) -> T {
    let outer = GUESSES.replace(Some(Vec::new()));
    let result = work();
    GUESSES.set(outer);
    result
}

impl Guess {
    fn power(&mut self, n: u32) -> Enclosure {
        if let Some((_, known)) = self.powers.iter().find(|known| known.0 == n) {
            return known.clone();
        }
        let power = Enclosure::new(self.tier.guarded().around((&self.w).pow(n)), Signs::POSITIVE);
        self.powers.truncate(KEPT - 1);
        self.powers.push((n, power.clone()));
        power
    }

    /// ε, in the precision of `tier`.
    fn epsilon(&mut self, x: &Enclosure, tier: Mpfr) -> Enclosure {
        let base = self.power(self.degree);
        tier.quotient(&tier.sub(x, &base), &base)
    }
}

impl Mpfr {
    /// x^y for a thin x > 0, where `exponent` encloses y. `None` where this does not apply or pay.
    pub(super) fn power_by_root(self, x: &Enclosure, y: &Rational, exponent: &Enclosure) -> Option<Enclosure> {
        let (a, b) = (y.numer().as_abs().to_u32()?, y.denom().to_u32()?);
        // ε is so small that half the bits are enough for whatever it multiplies.
        let (half, rough, one) = (Self::new(self.bits() / 2 + 32), Self::new(64), self.integer(1));
        // An end at 1 has to stay exact.
        let applies = *x.lo() > 0 && *x.lo() != 1 && *x.hi() != 1 && self.is_small(&rough.up(&x.width() / x.lo()));
        if !(applies && self.prefers_exact_exponents()) {
            return None;
        }
        let small_delta = |guess: &mut Guess| {
            let delta = rough.mul(&rough.add(&rough.abs(exponent), &one), &rough.abs(&guess.epsilon(x, rough)));
            Some(delta.hi().clone()).filter(|delta| self.is_small(delta))
        };
        GUESSES.with_borrow_mut(|shared| {
            let mut alone = Vec::new();
            let guesses = shared.as_mut().unwrap_or(&mut alone);
            let serves = |guess: &mut Guess| {
                guess.tier == self && guess.degree.is_multiple_of(b) && small_delta(guess).is_some()
            };
            let index = guesses.iter_mut().position(serves).or_else(|| {
                let w = Some(guess_root(x.lo(), b, self.bits() / 2 + 48)).filter(|w| w.is_normal() && *w > 0)?;
                guesses.truncate(KEPT - 1);
                guesses.insert(0, Guess { tier: self, degree: b, w, powers: Vec::new() });
                Some(0)
            })?;
            let guess = &mut guesses[index];
            // The further 2^−bits keeps 4^(1/2) from being exact, which the format does not promise.
            let error = rough.up(&rough.up(small_delta(guess)?.square_ref()) + &(rough.up(1) >> self.bits()));
            let change = half.add(&half.mul(exponent, &guess.epsilon(x, half)), &self.between(-error.clone(), error));
            let power = guess.power(a.checked_mul(guess.degree / b)?);
            let power = if *y > 0 { power } else { self.guarded().quotient(&one, &power) };
            (power.lo().is_normal() && power.hi().is_normal()).then(|| self.add(&power, &half.mul(&power, &change)))
        })
    }
}

/// About x^(1/b), by Newton's method at doubling precision. Only speed depends on how good it is.
fn guess_root(x: &Float, b: u32, bits: u32) -> Float {
    if bits <= 128 {
        return (Float::with_val(bits + 32, x).ln() / b).exp();
    }
    // A step doubles the correct bits, less the 32 of b.
    let w = guess_root(x, b, bits / 2 + 24);
    let power = Float::with_val(bits, (&w).pow(b));
    let epsilon = Float::with_val(w.prec(), x - &power) / power;
    Float::with_val(bits, &w + &(epsilon / b * &w))
}
