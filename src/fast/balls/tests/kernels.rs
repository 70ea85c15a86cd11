//! Fractions against exact integers, and the kernels against MPFR.

use fastrand::Rng;
use rug::{Float, Rational};

use super::{at_each_width, exactly, fraction};
use crate::fast::balls::fraction::Fraction;
use crate::fast::balls::kernels::{EXP2_ERROR, LOG2_ERROR, exp2, log2};
use crate::fast::balls::tables::{STAGE_BITS, STAGE_ROWS, STAGES, reduction};

fn words_are_exact<const N: usize>(rng: &mut Rng) {
    let bits = Fraction::<N>::BITS;
    let rounded = |x: Rational| (x << bits).floor() >> bits;
    for _ in 0..2000 {
        let (a, b) = (fraction::<N>(rng), fraction::<N>(rng));
        let (x, y, shift) = (exactly(a), exactly(b), rng.i32(0..bits + 130));
        let ((sum, carry), (difference, borrow)) = (a.plus(b), a.minus(b));
        assert_eq!(exactly(sum) + u8::from(carry), x.clone() + &y);
        assert_eq!(exactly(difference) - u8::from(borrow), x.clone() - &y);
        assert_eq!(exactly(a.times(b)), rounded(x.clone() * &y));
        if a.top() < b.top() {
            let quotient = Fraction::<N>::quotient(a.top(), b.top());
            assert_eq!(exactly(quotient), rounded((a.top(), b.top()).into()));
        }
        assert_eq!(exactly(a.down(shift)), rounded(x.clone() >> shift));
        assert_eq!(exactly(a.up(shift)), (x.clone() << shift).rem_floor());
        assert_eq!(exactly(a.complement_if(true)) + &x, 1u8 - (Rational::from(1) >> bits));
        assert_eq!(a.double(), (x.clone() << 53u32).floor() >> 53u32);
        let zeros = Float::with_val(bits as u32, &x).get_exp().map(|exponent| -exponent);
        assert_eq!(a.leading_zeros(), zeros);
    }
}

#[test]
fn fractions_round_down_and_lose_no_carry() {
    at_each_width!(words_are_exact);
}

fn assert_within_bounds<const N: usize>(x: Fraction<N>) {
    let bits = Fraction::<N>::BITS as u32;
    let long = |x: Fraction<N>| Float::with_val(2 * bits, exactly(x));
    let power = long(x).exp2();
    let deficit = ((power.clone() - 1u8 - long(exp2(x))) / power) << bits;
    assert!((-1e-9..EXP2_ERROR).contains(&deficit), "2^{x:?} is off by {deficit}");
    let (rest, whole) = log2(x);
    let error = ((long(x) + 1u8).log2() - long(rest) - u8::from(whole)) << bits;
    assert!(error.clone().abs() < LOG2_ERROR, "log2(1 + {x:?}) is off by {error}");
}

fn random_arguments<const N: usize>(rng: &mut Rng) {
    (0..10_000).for_each(|_| assert_within_bounds(fraction::<N>(rng)));
}

#[test]
fn the_kernels_keep_their_bounds() {
    at_each_width!(random_arguments);
}

/// The last places on either side of where a row starts. For the logarithm, a later stage is
/// reached through a random row of each stage before it.
fn seams<const N: usize>(rng: &mut Rng) {
    let bits = Fraction::<N>::BITS;
    for (stage, row) in (0..STAGES).flat_map(|stage| (0..=STAGE_ROWS).map(move |row| (stage, row)))
    {
        let start = Rational::from(row) >> (STAGE_BITS * (stage as u32 + 1));
        let unreduced = (0..stage).rev().fold(start.clone() + 1u8, |x, earlier| {
            let d = Rational::from(reduction(earlier, rng.usize(..STAGE_ROWS))) >> 64u32;
            x / (1u8 - d)
        });
        for (seam, step) in
            [start, unreduced - 1u8].iter().flat_map(|x| (-2..=2).map(move |n| (x, n)))
        {
            let digits: rug::Integer = (seam.clone() << bits).floor().into_numer_denom().0 + step;
            let mut x = Fraction::<N>::ZERO;
            digits.keep_bits(bits as u32).write_digits(&mut x.0, rug::integer::Order::Lsf);
            assert_within_bounds(x);
        }
    }
}

#[test]
fn the_kernels_keep_their_bounds_at_every_seam() {
    at_each_width!(seams);
}
