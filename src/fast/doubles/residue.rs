//! Outward rounding of doubles without a change of rounding mode, which would stall the processor.
//!
//! Each operation rounds to nearest and finds the sign of its error exactly, so it gives the same
//! ends as directed rounding. `None` is for arguments whose error might overflow or underflow, and
//! for a product or quotient of any that are not positive.

use std::hint::select_unpredictable;

type Ends = [f64; 2];

/// Products and quotients of these, and their errors, are far from overflow and underflow.
const MODERATE: std::ops::Range<f64> = 1e-130..1e130;

/// Each end is a nearest double, and a number with the sign of the true value minus that double.
/// A sum that rounds to 0 is exact, so an end that moves is not 0.
#[inline(always)]
fn outward([(lo, below), (hi, above)]: [(f64, f64); 2]) -> Ends {
    let stepped = |x: f64, way: i64, moves: bool| {
        let step = way * (x.to_bits().cast_signed() >> 63 | 1);
        f64::from_bits(x.to_bits().wrapping_add_signed(select_unpredictable(moves, step, 0)))
    };
    [stepped(lo, -1, below < 0.0), stepped(hi, 1, above > 0.0)]
}

/// By Knuth's two-sum.
#[inline(always)]
pub fn sum(x: Ends, y: Ends) -> Option<Ends> {
    let with_error = |a: f64, b: f64| {
        let nearest = a + b;
        let part = nearest - a;
        (nearest, (a - (nearest - part)) + (b - part))
    };
    let is_bounded = |[lo, hi]: Ends| -MODERATE.end < lo && hi < MODERATE.end;
    (is_bounded(x) && is_bounded(y))
        .then(|| outward([with_error(x[0], y[0]), with_error(x[1], y[1])]))
}

#[inline(always)]
fn is_moderate([lo, hi]: Ends) -> bool {
    MODERATE.start < lo && hi < MODERATE.end
}

#[inline(always)]
pub fn product(x: Ends, y: Ends) -> Option<Ends> {
    let with_error = |a: f64, b: f64| (a * b, a.mul_add(b, -(a * b)));
    (is_moderate(x) && is_moderate(y))
        .then(|| outward([with_error(x[0], y[0]), with_error(x[1], y[1])]))
}

#[inline(always)]
pub fn quotient(x: Ends, y: Ends) -> Option<Ends> {
    let with_error = |a: f64, b: f64| (a / b, (a / b).mul_add(-b, a));
    (is_moderate(x) && is_moderate(y))
        .then(|| outward([with_error(x[0], y[1]), with_error(x[1], y[0])]))
}
