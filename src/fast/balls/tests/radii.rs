//! Each radius is at least what `docs/arithmetic.md` derives.
//!
//! The worst case of a rounding is too rare to be sampled, so a radius that lacks a term may still
//! hold every value that the other tests try.

use std::f64::consts::LN_2;

use fastrand::Rng;

use super::{at_each_width, exactly};
use crate::fast::Arithmetic;
use crate::fast::balls::ball::two_to;
use crate::fast::balls::fraction::Fraction;
use crate::fast::balls::{Ball, Balls};

/// A point or a thin ball, with its m, ρ and e.
fn thin<const N: usize>(rng: &mut Rng, size: Fraction<N>) -> (Ball<N>, f64, f64, i32) {
    let radius = Ball::<N>::EPSILON * [0.0, 1.0, 1000.0][rng.usize(..3)];
    let (size, exponent) = (size.with_top(1 << 63), rng.i32(-4..5));
    let ball = Ball { size, radius, exponent, sign: [-1, 1][rng.usize(..2)] };
    (ball, exactly(size).to_f64(), radius, exponent)
}

#[track_caller]
fn assert_at_least<const N: usize>(found: Ball<N>, radius: f64, exponent: i32) {
    assert!(found.radius * two_to(found.exponent - exponent) >= radius, "{found:?}: {radius:e}");
}

fn operations<const N: usize>(rng: &mut Rng) {
    let epsilon = Ball::<N>::EPSILON;
    for _ in 0..200 {
        let sizes = [(); 2].map(|()| Fraction::<N>::of_word(rng.u64(..)));
        let [(x, m, rho, e), (y, m2, rho2, e2)] = sizes.map(|size| thin(rng, size));
        if e >= e2 {
            assert_at_least(x + y, rho + rho2 * two_to(e2 - e) + 2.0 * epsilon, e);
        }
        assert_at_least(x * y, rho * m2 + rho2 * m + rho * rho2 + epsilon, e + e2);
        assert_at_least(x.reciprocal(), rho / (4.0 * m * m) + epsilon, 2 - e);

        let whole = (f64::from(e) + pxfm::f_log2(m)).abs() as u32;
        let b = (u32::BITS - whole.leading_zeros()).cast_signed();
        let radius = (rho / (m * LN_2) + 6.0 * epsilon) * two_to(-b) + epsilon;
        assert_at_least(x.abs().log2(), radius, b);

        let middle = f64::from(x.sign) * m * two_to(e);
        let size = pxfm::f_exp2(middle - middle.floor()) / 2.0;
        let radius = size * ((rho * two_to(e) + epsilon) * LN_2 + 7.5 * epsilon) + epsilon;
        assert_at_least(x.exp2(), radius, middle.floor() as i32 + 1);
    }
}

#[test]
fn each_operation_has_the_radius_of_its_row() {
    at_each_width!(operations);
}

#[test]
fn a_tangent_has_its_radius_and_is_taken_only_between_near_ends() {
    let (balls, mut rng, mut known) = (Balls::<2>, Rng::with_seed(18), 0);
    let point = |x: f64| Ball::<2>::around(x, 0.0).midpoint();
    for _ in 0..1000 {
        let [p, q] = [(); 2].map(|()| 0.5 + 4.0 * rng.f64());
        let u = 0.05 + 1.9 * rng.f64();
        let (s, r, ratio) = (pxfm::f_pow(u, 1.0 / q), p / q, u / (2.0 - u));
        let (a, b) = (pxfm::f_pow(s, p), pxfm::f_pow(2.0 - u, r));
        let tau = (1.0 + rng.f64()) * two_to(-rng.i32(24..40));
        let beta = tau * [0.0, 1e-9][rng.usize(..2)];
        let exponents = [p, q, r].map(point);
        let parts = balls.phi(&point(s), exponents.each_ref()).unwrap();
        let t = point(s) + Ball::around(s * tau, s * beta);
        let Some(found) = balls.phi_near(&parts, &t, exponents.each_ref()) else { continue };

        let ct = (r + 1.0) * (q + 1.0) * tau;
        assert!(ct * (1.0 + ratio) < 1.000_001 * two_to(-24), "{p}, {q}, {s}, {tau}");
        let share = p * (beta + two_to(-27) * tau) + 5.0 * (1.0 + ratio) * ct * ct;
        assert_at_least(found, 0.999_999 * share * (a + b * ratio), 0);
        known += 1;
    }
    assert!(known > 500, "{known}");
}
