//! 2ˣ and log₂ x on one binade, by tables and a short series: `docs/arithmetic.md#the-kernels`.
//!
//! That page shows that no sum here reaches 1 and no difference is negative, unless its carry is
//! used.

use super::fraction::Fraction;
use super::tables::{Constant, STAGE_BITS, STAGE_ROWS, STAGES, reduction, terms};

/// The error of [`exp2`] in units of ε, relative to 2^f.
pub const EXP2_ERROR: f64 = 7.5;
/// The error of [`log2`] in units of ε.
pub const LOG2_ERROR: f64 = 5.0;

/// 2^f − 1.
#[inline(always)]
pub fn exp2<const N: usize>(f: Fraction<N>) -> Fraction<N> {
    let part = |stage| Constant::Exp2 { stage, row: row_of(f, stage) }.value();
    let rest = f.without_top(STAGES as u32 * STAGE_BITS);
    let mut series = Constant::Exp2Term(terms(N)).value();
    for k in (1..terms(N)).rev() {
        series = sum(Constant::Exp2Term(k).value(), series.times(rest));
    }
    let mut product = part(0);
    for stage in 1..STAGES {
        product = joined(product, part(stage));
    }
    joined(product, series.times(rest))
}

/// (1 + a)(1 + b) − 1.
#[inline(always)]
fn joined<const N: usize>(a: Fraction<N>, b: Fraction<N>) -> Fraction<N> {
    sum(sum(a, b), a.times(b))
}

/// log₂(1 + z), as a fraction and a whole part. That can be 1, through rounding.
#[inline(always)]
pub fn log2<const N: usize>(mut z: Fraction<N>) -> (Fraction<N>, bool) {
    let (mut total, mut whole) = (Fraction::ZERO, false);
    let mut add = |term| {
        let (rest, carry) = total.plus(term);
        (total, whole) = (rest, whole | carry);
    };
    for stage in 0..STAGES {
        let row = row_of(z, stage);
        let d = reduction(stage, row);
        // (1 + z)(1 − d) − 1.
        z = difference(difference(z, Fraction::of_word(d)), z.times_word(d, Fraction::ZERO));
        debug_assert!(z == z.without_top((stage as u32 + 1) * STAGE_BITS));
        add(Constant::Log2 { stage, row }.value());
    }
    let mut series = Constant::Log2Term(terms(N)).value();
    for k in (1..terms(N)).rev() {
        series = difference(Constant::Log2Term(k).value(), series.times(z));
    }
    add(sum(z, series.times(z)));
    (total, whole)
}

/// The bits of x that belong to a stage.
#[inline(always)]
fn row_of<const N: usize>(x: Fraction<N>, stage: usize) -> usize {
    (x.top() >> (64 - (stage as u32 + 1) * STAGE_BITS)) as usize % STAGE_ROWS
}

#[inline(always)]
fn sum<const N: usize>(a: Fraction<N>, b: Fraction<N>) -> Fraction<N> {
    let (sum, carry) = a.plus(b);
    debug_assert!(!carry);
    sum
}

#[inline(always)]
fn difference<const N: usize>(a: Fraction<N>, b: Fraction<N>) -> Fraction<N> {
    let (difference, borrow) = a.minus(b);
    debug_assert!(!borrow);
    difference
}
