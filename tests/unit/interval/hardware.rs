//! What only the hardware tier promises: expm1, log1p, and results within a few units.

use rug::Float;
use rug::ops::Pow;

use super::sample::{Tier, repeat, units};
use crate::exact::Decimal;
use crate::interval::{Arithmetic, Doubles, Hardware};

#[test]
fn exp_m1_and_ln_1p_hold_the_true_value() {
    repeat(9, |tier: Hardware, rng| {
        let case @ (a, x) = &tier.sample(rng);
        tier.assert_holds(&tier.exp_m1(x), tier.truth(|| a.exp_m1_ref()), case);
        match tier.ln_1p(x) {
            Ok(image) => tier.assert_holds(&image, tier.truth(|| a.ln_1p_ref()), case),
            Err(_) => assert!(x.lo() <= -1.0),
        }
    });
}

/// The upper end comes from a tangent at the lower one, so that is where an error would show.
#[test]
fn tangents_reach_the_upper_end() {
    repeat(10, |tier: Hardware, rng| {
        let lo = tier.number(rng).to_f64();
        let step = if rng.bool() { lo.abs() } else { 1.0 } * rng.f64() / (1u64 << rng.u8(20..56)) as f64;
        let (x, hi) = (&Doubles::between(lo, lo + step), &Float::with_val(53, lo + step));
        tier.assert_holds(&tier.exp(x), tier.truth(|| hi.exp_ref()), x);
        tier.assert_holds(&tier.exp_m1(x), tier.truth(|| hi.exp_m1_ref()), x);
        if let Ok(image) = tier.ln(x) {
            tier.assert_holds(&image, tier.truth(|| hi.ln_ref()), x);
        }
        if let Ok(image) = tier.ln_1p(x) {
            tier.assert_holds(&image, tier.truth(|| hi.ln_1p_ref()), x);
        }
    });
}

#[test]
fn thin_powers_reach_every_corner() {
    repeat(12, |tier: Hardware, rng| {
        let [x, y] = [tier.number(rng).abs(), tier.number(rng)].map(|lo| {
            let lo = lo.to_f64();
            Doubles::between(lo, lo + lo.abs() * rng.f64() / (1u64 << rng.u8(25..60)) as f64)
        });
        let Ok(power) = tier.pow(&x, &y) else { return assert!(x.lo() <= 0.0) };
        for a in &Hardware::ends(&x) {
            for b in &Hardware::ends(&y) {
                tier.assert_holds(&power, tier.truth(|| a.pow(b)), (x, y));
            }
        }
    });
}

/// A tiny exponent makes the power of a wide base thin.
#[test]
fn tiny_exponents_reach_both_ends_of_a_wide_base() {
    let (tier, x) = (Hardware, Doubles::between(1e200, 2e200));
    for y in [-1e-11, 1e-11] {
        let power = tier.pow(&x, &Doubles::between(y, y)).unwrap();
        Hardware::ends(&x).iter().for_each(|a| tier.assert_holds(&power, tier.truth(|| a.pow(y)), y));
    }
}

#[test]
fn ln_1p_is_undefined_at_minus_one() {
    assert!(Hardware.ln_1p(&Doubles::between(-1.0, 0.0)).is_err());
}

fn assert_directed(x: Doubles, y: Doubles) {
    let (tier, [a, b]) = (Hardware, [x, y].map(|x| inari::Interval::try_from((x.lo(), x.hi())).unwrap()));
    let results = [(tier.add(&x, &y), a + b), (tier.sub(&x, &y), a - b), (tier.mul(&x, &y), a * b)];
    for (ours, directed) in results.into_iter().chain(tier.div(&x, &y).ok().map(|ours| (ours, a / b))) {
        assert_eq!((ours.lo(), ours.hi()), (directed.inf(), directed.sup()), "{x:?}, {y:?}");
    }
}

#[test]
fn the_four_operations_give_the_ends_of_directed_rounding() {
    repeat(13, |tier: Hardware, rng| assert_directed(tier.sample(rng).1, tier.sample(rng).1));
    let sizes = [0.0, 5e-324, 1.1e-160, 1.1e-130, 0.3, 0.9e130, 1.1e160, f64::MAX, f64::INFINITY];
    let ends = || sizes.into_iter().flat_map(|size| [-size, size]);
    let all: Vec<_> =
        ends().flat_map(|lo| ends().filter(move |&hi| lo <= hi).map(move |hi| Doubles::between(lo, hi))).collect();
    all.iter().for_each(|&x| all.iter().for_each(|&y| assert_directed(x, y)));
}

#[test]
fn ends_with_no_real_number_between_them_give_the_whole_line() {
    let (top, bottom) = (f64::INFINITY, f64::NEG_INFINITY);
    for (lo, hi) in [(2.0, 1.0), (top, top), (bottom, bottom), (f64::NAN, 1.0), (1.0, f64::NAN)] {
        assert_eq!([Doubles::between(lo, hi).lo(), Doubles::between(lo, hi).hi()], [bottom, top]);
    }
}

#[test]
fn ordinary_results_are_tight() {
    repeat(11, |tier: Hardware, rng| {
        let base = tier.decimal(&Decimal::new(rng.i64(250_000_000_000..2_000_000_000_000), -12));
        let exponent = tier.decimal(&Decimal::new(rng.i64(250..4000), -3));
        let small = rng.f64() / (1u64 << rng.u8(..60)) as f64;
        let small = Doubles::between(small, small);
        // A unit in the last place is between 1 and 2 of these units.
        assert!(units(tier, &base) <= 2.0);
        assert!(units(tier, &tier.decimal(&Decimal::new(rng.i64(1..), -20))) <= 6.0);
        assert!(units(tier, &tier.exp_m1(&small)) <= 4.0);
        assert!(units(tier, &tier.ln_1p(&small).unwrap()) <= 4.0);
        assert!(units(tier, &tier.pow(&base, &exponent).unwrap()) <= 50.0);
    });
}
