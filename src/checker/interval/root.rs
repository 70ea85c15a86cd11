//! x^y for a fraction y, from whole powers of a guess at a root. At thousands of digits that takes
//! far less time than exp and ln do.
//!
//! Let d be a multiple of the denominator of y, let w be any positive number, and let x > 0. Define
//! ε by x = wᵈ·(1 + ε). Then x^y = w^(yd)·(1 + ε)^y, where yd is whole. If w is near the d-th root
//! of x, then ε is small, and a tangent gives the second factor:
//!
//! **Lemma.** If δ = (|y| + 1)·|ε| is at most 1/8, then (1 + ε)^y is within δ² of 1 + yε.
//!
//! *Proof.* By Taylor's theorem the difference is ½·y(y − 1)·ε²·(1 + t)^(y − 2), for some t between
//! 0 and ε. Here |y(y − 1)|·ε² ≤ δ². Since |t| ≤ |ε| ≤ 1/8, we have |ln(1 + t)| ≤ (8/7)·|ε|. With
//! |y − 2| ≤ 2(|y| + 1), that gives (1 + t)^(y − 2) ≤ exp(2·(8/7)·δ) ≤ exp(2/7) < 2. ∎
//!
//! ε, δ and the rest are all enclosed, and δ is tested. So a bad guess costs time and nothing else.

use rug::{Float, Rational};

use super::enclosure::Enclosure;
use super::guess::{Guess, with_guess};
use super::mpfr::Mpfr;

/// x^y for a thin x > 0, where `exponent` encloses y. `None` where this way does not apply.
pub(super) fn power_by_root(
    mpfr: Mpfr,
    x: &Enclosure,
    y: &Rational,
    exponent: &Enclosure,
) -> Option<Enclosure> {
    let numerator = y.numer().as_abs().to_u32()?;
    let denominator = y.denom().to_u32()?;
    if *x.lo() <= 0 || !mpfr.is_small(&Mpfr::ROUGH.up(&x.width() / x.lo())) {
        return None;
    }
    // The format promises that 1^y is exact, so an end at 1 has to stay 1. The error term would
    // move it.
    if *x.lo() == 1 || *x.hi() == 1 {
        return None;
    }

    let serves = |guess: &mut Guess| {
        guess.mpfr == mpfr
            && guess.degree.is_multiple_of(denominator)
            && mpfr.is_small(&delta(guess, x, exponent))
    };
    let fresh = || Guess::new(x.lo(), denominator, mpfr);
    with_guess(serves, fresh, |guess| {
        let change = relative_change(guess, x, exponent)?;

        // w^(yd), from w^|yd|.
        let mut main = guess.power(numerator.checked_mul(guess.degree / denominator)?);
        if *y < 0 {
            main = mpfr.guarded().quotient(&mpfr.integer(1), &main);
        }
        // After overflow or underflow, exp and ln give the better interval.
        if !main.lo().is_normal() || !main.hi().is_normal() {
            return None;
        }
        // x^y = main·(1 + change).
        Some(mpfr.add(&main, &halved(mpfr).mul(&main, &change)))
    })
}

/// An enclosure of (1 + ε)^y − 1 by the lemma, if δ is small.
fn relative_change(guess: &mut Guess, x: &Enclosure, y: &Enclosure) -> Option<Enclosure> {
    let mpfr = guess.mpfr;
    let delta = delta(guess, x, y);
    // Small is less than 1/8, as the lemma needs.
    if !mpfr.is_small(&delta) {
        return None;
    }
    // The error is at most δ². The further 2^−bits keeps a power such as 4^(1/2) from being exact,
    // which the format does not promise.
    let rough = Mpfr::ROUGH;
    let last_bit = rough.up(1) >> mpfr.bits();
    let error = rough.up(&rough.up(delta.square_ref()) + &last_bit);

    let half = halved(mpfr);
    let tangent = half.mul(y, &epsilon(guess, x, half));
    Some(half.add(&tangent, &mpfr.between(-error.clone(), error)))
}

/// An upper bound on δ = (|y| + 1)·|ε|.
fn delta(guess: &mut Guess, x: &Enclosure, y: &Enclosure) -> Float {
    let rough = Mpfr::ROUGH;
    let factor = rough.add(&rough.abs(y), &rough.integer(1));
    rough.mul(&factor, &rough.abs(&epsilon(guess, x, rough))).hi().clone()
}

/// An enclosure of ε = (x − wᵈ)/wᵈ. The subtraction sees all the bits of both, and rounds after.
fn epsilon(guess: &mut Guess, x: &Enclosure, mpfr: Mpfr) -> Enclosure {
    let near_x = guess.power(guess.degree);
    mpfr.quotient(&mpfr.sub(x, &near_x), &near_x)
}

/// ε is below 2^(−bits/2), so half the bits are enough for it and for whatever it multiplies.
fn halved(mpfr: Mpfr) -> Mpfr {
    Mpfr::new(mpfr.bits() / 2 + 32)
}
