//! Each operation holds the true value at the ends and in the middle of seeded random balls.

mod kernels;
mod radii;
mod tables;

use std::cmp::Ordering;

use fastrand::Rng;
use rug::float::Round;
use rug::integer::Order;
use rug::ops::{AssignRound, Pow};
use rug::{Float, Integer, Rational};

use super::ball::{MOST_EXPONENT, two_to};
use super::fraction::Fraction;
use super::{Ball, Balls};
use crate::checker::interval::{Mpfr, Partial};
use crate::checker::language::{Decimal, Signs};
use crate::fast::Arithmetic;

/// Holds the ends of any ball exactly, and is far finer than the widest.
const PRECISION: u32 = 1400;

macro_rules! at_each_width {
    ($test:ident) => {
        $test::<1>(&mut Rng::with_seed(1));
        $test::<2>(&mut Rng::with_seed(2));
        $test::<3>(&mut Rng::with_seed(3));
        $test::<6>(&mut Rng::with_seed(6));
    };
}
use at_each_width;

fn exactly<const N: usize>(x: Fraction<N>) -> Rational {
    Rational::from(Integer::from_digits(&x.0, Order::Lsf)) >> Fraction::<N>::BITS
}

/// Often with long runs of 0 or of 1, and so near 0 or 1.
fn fraction<const N: usize>(rng: &mut Rng) -> Fraction<N> {
    let mut x = Fraction(std::array::from_fn(|_| rng.u64(..)));
    for _ in 0..rng.u8(..3) {
        let bits = rng.i32(0..=Fraction::<N>::BITS);
        x = if rng.bool() { x.down(bits) } else { x.down(bits).up(bits) };
        x = x.complement_if(rng.bool());
    }
    x
}

/// Often near ±1, or at an end of the range. It may be a point, thin, or wide enough to hold 0.
fn ball<const N: usize>(rng: &mut Rng) -> Ball<N> {
    if rng.u8(..12) == 0 {
        return Ball::integer(rng.i64(-3..4));
    }
    let exponent = match rng.u8(..12) {
        0 => (MOST_EXPONENT / rng.i32(1..3) - rng.i32(0..3)) * [-1, 1][rng.usize(..2)],
        1 => rng.i32(-600..600),
        2 => rng.i32(18..23),
        3..=6 => rng.i32(0..2),
        _ => rng.i32(-8..8),
    };
    let radius = match rng.u8(..6) {
        0 | 1 => 0.0,
        2 => two_to(rng.i32(-40..3)),
        3 => two_to(rng.i32(-Fraction::<N>::BITS..-30)),
        _ => Ball::<N>::EPSILON * f64::from(rng.u8(1..20)),
    };
    let size = if rng.u8(..40) == 0 { Fraction::ZERO } else { fraction(rng).with_top(1 << 63) };
    Ball { size, radius: radius * (1.0 + rng.f64()), exponent, sign: [-1, 1, 1][rng.usize(..3)] }
}

/// The lower end, the midpoint and the upper end.
fn points<const N: usize>(x: &Ball<N>) -> [Float; 3] {
    let middle: Float = Float::with_val(PRECISION, exactly(x.size)) * x.sign;
    [-x.radius, 0.0, x.radius].map(|step| (middle.clone() + step) << x.exponent)
}

fn is_unknown<const N: usize>(x: &Ball<N>) -> bool {
    x.radius == f64::INFINITY
}

/// Whether the ball says anything. It must hold the value, and a sign that it gives must be right.
#[track_caller]
fn holds<const N: usize, T>(x: Partial<Ball<N>>, value: impl Fn() -> T) -> bool
where
    Float: AssignRound<T, Round = Round, Ordering = Ordering>,
{
    let Ok(x) = x else { return false };
    let [below, above] =
        [Round::Down, Round::Up].map(|round| Float::with_val_round(PRECISION, value(), round).0);
    assert!(!below.is_nan(), "{x:?} stands for what is undefined");
    let [lo, _, hi] = points(&x);
    assert!(lo <= below && above <= hi, "{x:?} misses {below:.130}");
    assert!(x.size == Fraction::ZERO || x.size.top() >> 63 == 1, "{x:?}");
    match x.signs() {
        Signs::POSITIVE => assert!(lo > 0),
        Signs::NEGATIVE => assert!(hi < 0),
        signs => assert_eq!(signs, Signs::ANY),
    }
    !is_unknown(&x)
}

fn one_argument<const N: usize>(rng: &mut Rng) {
    let (balls, mut known) = (Balls::<N>, [0; 9]);
    for _ in 0..1500 {
        let x = &ball::<N>(rng);
        let a = &points(x)[rng.usize(..3)];
        let results = [
            holds(Ok(balls.neg(x)), || -a),
            holds(Ok(balls.abs(x)), || a.abs_ref()),
            holds(Ok(x.exp2()), || a.exp2_ref()),
            holds(Ok(balls.exp(x)), || a.exp_ref()),
            holds(balls.log2(x), || a.log2_ref()),
            holds(balls.ln(x), || a.ln_ref()),
            holds(balls.sqrt(x), || a.sqrt_ref()),
            holds(Ok(balls.cbrt(x)), || a.cbrt_ref()),
            holds(balls.div(&Ball::integer(1), x), || a.recip_ref()),
        ];
        known.iter_mut().zip(results).for_each(|(count, result)| *count += u32::from(result));
    }
    assert!(known.iter().all(|&count| count > 500), "{known:?}");
}

#[test]
fn one_argument_holds_the_true_value() {
    at_each_width!(one_argument);
}

fn two_arguments<const N: usize>(rng: &mut Rng) {
    let (balls, mut known) = (Balls::<N>, [0; 9]);
    for _ in 0..3000 {
        let (x, mut y) = (&ball::<N>(rng), ball::<N>(rng));
        if rng.u8(..5) == 0 {
            // They cancel in a sum or a difference.
            let low = fraction::<N>(rng).down(rng.i32(1..=Fraction::<N>::BITS));
            y.size = Fraction(std::array::from_fn(|i| x.size.0[i] ^ low.0[i])).with_top(1 << 63);
            y.exponent = x.exponent;
        }
        let y = &y;
        let (a, b) = (&points(x)[rng.usize(..3)], &points(y)[rng.usize(..3)]);
        let (top, bottom) = (&points(x)[2], &points(y)[0]);
        assert!(!balls.is_below(x, y) || top < bottom, "{x:?}, {y:?}");
        let power = balls.powers(x, [y, x]).map(|[power, _]| power);
        let is_cheap = power.is_ok_and(|power| !is_unknown(&power));
        assert!(power.is_err() || *a > 0);
        let results = [
            holds(Ok(balls.add(x, y)), || a + b),
            holds(Ok(balls.sub(x, y)), || a - b),
            holds(Ok(balls.mul(x, y)), || a * b),
            holds(balls.div(x, y), || a / b),
            holds(Ok(balls.min(x, y)), || a.min_ref(b)),
            holds(Ok(balls.max(x, y)), || a.max_ref(b)),
            is_cheap && holds(balls.pow(x, y), || a.pow(b)),
            is_cheap && holds(balls.powers(x, [x, y]).map(|[_, power]| power), || a.pow(b)),
            is_cheap && holds(power, || a.pow(b)),
        ];
        known.iter_mut().zip(results).for_each(|(count, result)| *count += u32::from(result));
    }
    assert!(known.iter().all(|&count| count > 700), "{known:?}");
}

#[test]
fn two_arguments_hold_the_true_value() {
    at_each_width!(two_arguments);
}

fn tangents<const N: usize>(rng: &mut Rng) {
    let (balls, mut known) = (Balls::<N>, 0);
    let number = |x: f64, rng: &mut Rng| {
        let radius = if rng.bool() { 0.0 } else { two_to(rng.i32(-Fraction::<N>::BITS..-37)) };
        Ball::<N> { radius, ..Ball::around(x, 0.0) }
    };
    for _ in 0..1500 {
        let [p, q] = [(); 2].map(|()| (1.0 + rng.f64()) * two_to(rng.i32(-5..6)));
        // The power s^q is near 0, near 1 or near 2.
        let near = rng.f64() * two_to(rng.i32(-20..0));
        let s = pxfm::f_pow([near, 1.0 - near, 1.0 + near, 2.0 - near][rng.usize(..4)], 1.0 / q);
        let [p, q, s] = [p, q, s].map(|x| number(x, rng));
        let r = p * q.reciprocal();
        let shift = if rng.bool() { rng.i32(20..45) } else { rng.i32(45..Fraction::<N>::BITS) };
        let t = s.midpoint() * (Ball::integer(1) + number((rng.f64() - 0.5) * two_to(-shift), rng));
        let Some(parts) = balls.phi(&s, [&p, &q, &r]) else { continue };
        let Some(found) = balls.phi_near(&parts, &t, [&p, &q, &r]) else { continue };
        let [p, q, s, t] = [p, q, s, t].map(|x| points(&x)[rng.usize(..3)].clone());
        let phi = |x: Float| x.clone().pow(&p) + (2u8 - x.pow(&q)).pow(p.clone() / &q);
        let (at_s, at_t): (Float, Float) = (phi(s), phi(t));
        holds(Ok(parts.value), || &at_s);
        known += u32::from(holds(Ok(found), || &at_t));
    }
    assert!(known > 500, "{known}");
}

#[test]
fn phi_next_to_a_known_point_holds_the_true_value() {
    at_each_width!(tangents);
}

#[test]
fn a_tangent_is_taken_only_to_a_near_point_of_an_ordinary_game() {
    let (balls, number) = (Balls::<2>, |x: f64| Ball::<2>::around(x, 0.0));
    let near = |[p, q, s]: [f64; 3], t: Ball<2>| {
        let exponents = [p, q, p / q].map(number);
        let parts = balls.phi(&number(s), exponents.each_ref()).unwrap();
        balls.phi_near(&parts, &t, exponents.each_ref()).is_some()
    };
    let next = number(0.5 + two_to(-50));
    assert!(near([3.0, 2.0, 0.5], next));
    for t in [number(0.500_001), -next, Ball::integer(0), Ball::around(0.5, 1e-6), Ball::UNKNOWN] {
        assert!(!near([3.0, 2.0, 0.5], t), "{t:?}");
    }
    // s^p, and then s^q, is too small for doubles to be trusted.
    assert!(near([140.0, 140.0, 0.5], next));
    assert!(!near([160.0, 140.0, 0.5], next) && !near([140.0, 160.0, 0.5], next));
}

fn conversions<const N: usize>(rng: &mut Rng) {
    for _ in 0..2000 {
        let words: Vec<u64> = (0..rng.u8(1..9)).map(|_| fraction::<1>(rng).top()).collect();
        let digits = Integer::from_digits(&words, Order::Lsf) * [-1, 1][rng.usize(..2)];
        let most = [1, 30, 140, 3000][rng.usize(..4)];
        let number = Decimal::from_parts(digits, rng.i64(-most..most));
        let value = number.to_rational().unwrap();
        assert!(holds(Ok(Ball::<N>::decimal(&number)), || &value), "{number}");

        let [lo, _, hi] = points(&ball::<N>(rng));
        let bits = rng.u32(2..600);
        let interval = Mpfr::new(bits).between(lo.clone(), hi.clone());
        for end in [&lo, &hi] {
            holds(Ok(Ball::<N>::enclosing(&interval)), || end);
        }
    }
    for _ in 0..2000 {
        let [x, radius] =
            [(); 2].map(|()| rng.f64() * two_to(rng.i32(-1022..1023) / rng.i32(1..30)));
        let (x, radius) = (if rng.bool() { x } else { -x }, if rng.bool() { radius } else { 0.0 });
        for end in [-radius, radius] {
            let is_known = holds(Ok(Ball::<N>::around(x, radius)), || {
                Rational::from_f64(x).unwrap() + Rational::from_f64(end).unwrap()
            });
            assert!(is_known || x.abs() + radius > 1e200);
        }
    }
    for n in [0, 1, -1, 3, i64::MAX, i64::MIN] {
        assert!(points(&Ball::<N>::integer(n)).iter().all(|point| *point == n));
    }
    let ln_2 = Float::with_val(PRECISION, 2).ln();
    assert!(holds(Ok(Ball::<N>::ln_2()), || &ln_2));
    assert!(holds(Ok(Ball::<N>::log2_e()), || ln_2.recip_ref()));
}

#[test]
fn conversions_hold_the_true_value() {
    at_each_width!(conversions);
}

fn out_of_range<const N: usize>(rng: &mut Rng) {
    let (balls, whole) = (Balls::<N>, Ball::<N>::integer);
    let most = i64::from(MOST_EXPONENT);
    let (huge, tiny) = (whole(most - 2).exp2(), whole(2 - most).exp2());
    assert!([huge, tiny, huge * tiny].iter().all(|x| x.signs() == Signs::POSITIVE));
    let wide = Ball { radius: 1e-3, ..whole(3) };
    let beyond = [
        huge * whole(8),
        tiny * tiny,
        whole(most).exp2(),
        whole(-most - 1).exp2(),
        whole(i64::MAX).exp2(),
        wide.exp2(),
        wide.log2(),
        wide.reciprocal(),
        whole(0).reciprocal(),
        whole(0).log2(),
        whole(-1).log2(),
        balls.pi(),
        balls.hull(&whole(1), &whole(2)),
        balls.min(&wide, &whole(3)),
        Ball::enclosing(&Mpfr::new(64).between(Float::new(64), Float::with_val(64, f64::INFINITY))),
    ];
    let decimals = [400_000, -400_000, i64::MAX, i64::MIN].map(Ball::ten_to);
    assert!(beyond.iter().chain(&decimals).all(is_unknown), "{beyond:?}, {decimals:?}");
    for _ in 0..500 {
        let (x, unknown) = (ball::<N>(rng), Ball::UNKNOWN);
        let results = [x + unknown, unknown - x, x * unknown, unknown * x, balls.max(&x, &unknown)];
        assert!(results.iter().all(is_unknown), "{x:?}");
    }
    let unknown = Ball::<N>::UNKNOWN;
    assert!([unknown.exp2(), unknown.log2(), unknown.reciprocal()].iter().all(is_unknown));
}

#[test]
fn what_is_out_of_range_is_handed_over() {
    at_each_width!(out_of_range);
}

fn tightness<const N: usize>(rng: &mut Rng) {
    for _ in 0..500 {
        let base = Ball::<N>::decimal(&Decimal::new(rng.i64(250_000..2_000_000), -6));
        let exponent = Ball::decimal(&Decimal::new(rng.i64(250..4000), -3));
        let power = Balls.pow(&base, &exponent).unwrap();
        assert!(power.radius < 150.0 * Ball::<N>::EPSILON, "{power:?}");
    }
}

#[test]
fn an_ordinary_power_loses_a_few_bits() {
    at_each_width!(tightness);
}

/// Only within a few last places of a power of two could the kernel's sum reach 1.
fn below_a_power_of_two<const N: usize>(_: &mut Rng) {
    for last in 0..8 {
        let mut size = Fraction([u64::MAX; N]);
        size.0[0] -= last;
        let x = Ball { size, radius: 0.0, exponent: 3, sign: 1 };
        let [_, middle, _] = points(&x);
        assert!(holds(Ok(x.log2()), || middle.log2_ref()));
    }
}

#[test]
fn a_logarithm_just_below_a_whole_number_holds_the_true_value() {
    at_each_width!(below_a_power_of_two);
}
