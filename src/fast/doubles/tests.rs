//! Doubles pass the checker's tests of containment, and give expm1, log1p and narrow results too.

use fastrand::Rng;
use rug::Float;
use rug::ops::Pow;

use super::{Doubles, Hardware};
use crate::checker::interval::Enclosure;
use crate::checker::interval::tests::containment;
use crate::checker::interval::tests::sample::{Tested, repeat, units};
use crate::checker::language::Decimal;
use crate::fast::Arithmetic;

impl Tested for Hardware {
    const EDGES: [i32; 3] = [1024, -1022, -1072];

    fn random(_: &mut Rng) -> Self {
        Self
    }

    fn precision(self) -> u32 {
        53
    }

    fn convert(self, x: Enclosure) -> Self::Interval {
        self.enclosing(&x)
    }

    fn ends(x: &Self::Interval) -> [Float; 2] {
        [x.lo(), x.hi()].map(|end| Float::with_val(53, end))
    }
}

#[test]
fn one_argument_holds_the_true_value() {
    containment::one_argument::<Hardware>();
}

#[test]
fn two_arguments_hold_the_true_value() {
    containment::two_arguments::<Hardware>();
}

#[test]
fn powers_hold_the_true_value() {
    containment::powers::<Hardware>();
}

#[test]
fn decimals_hold_the_true_value() {
    containment::decimals::<Hardware>();
}

#[test]
fn it_is_exact_just_where_promised() {
    containment::promised_exact_cases(Hardware);
    containment::unpromised_exact_cases(Hardware);
}

#[test]
fn exp_m1_and_ln_1p_hold_the_true_value() {
    repeat(9, |arithmetic: Hardware, rng| {
        let case @ (a, x) = &arithmetic.sample(rng);
        arithmetic.assert_holds(&arithmetic.exp_m1(x), arithmetic.truth(|| a.exp_m1_ref()), case);
        match arithmetic.ln_1p(x) {
            Ok(image) => arithmetic.assert_holds(&image, arithmetic.truth(|| a.ln_1p_ref()), case),
            Err(_) => assert!(x.lo() <= -1.0),
        }
    });
}

/// The upper end comes from a tangent at the lower one, so that is where an error would show.
#[test]
fn tangents_reach_the_upper_end() {
    repeat(10, |arithmetic: Hardware, rng| {
        let lo = arithmetic.number(rng).to_f64();
        let step =
            if rng.bool() { lo.abs() } else { 1.0 } * rng.f64() / (1u64 << rng.u8(20..56)) as f64;
        let (x, hi) = (&Doubles::between(lo, lo + step), &Float::with_val(53, lo + step));
        arithmetic.assert_holds(&arithmetic.exp(x), arithmetic.truth(|| hi.exp_ref()), x);
        arithmetic.assert_holds(&arithmetic.exp_m1(x), arithmetic.truth(|| hi.exp_m1_ref()), x);
        if let Ok(image) = arithmetic.ln(x) {
            arithmetic.assert_holds(&image, arithmetic.truth(|| hi.ln_ref()), x);
        }
        if let Ok(image) = arithmetic.ln_1p(x) {
            arithmetic.assert_holds(&image, arithmetic.truth(|| hi.ln_1p_ref()), x);
        }
    });
}

#[test]
fn thin_powers_reach_every_corner() {
    repeat(12, |arithmetic: Hardware, rng| {
        let [x, y] = [arithmetic.number(rng).abs(), arithmetic.number(rng)].map(|lo| {
            let lo = lo.to_f64();
            Doubles::between(lo, lo + lo.abs() * rng.f64() / (1u64 << rng.u8(25..60)) as f64)
        });
        let Ok(power) = arithmetic.pow(&x, &y) else { return assert!(x.lo() <= 0.0) };
        for a in &Hardware::ends(&x) {
            for b in &Hardware::ends(&y) {
                arithmetic.assert_holds(&power, arithmetic.truth(|| a.pow(b)), (x, y));
            }
        }
    });
}

/// A tiny exponent makes the power of a wide base thin.
#[test]
fn tiny_exponents_reach_both_ends_of_a_wide_base() {
    let (arithmetic, x) = (Hardware, Doubles::between(1e200, 2e200));
    for y in [-1e-11, 1e-11] {
        let power = arithmetic.pow(&x, &Doubles::between(y, y)).unwrap();
        Hardware::ends(&x)
            .iter()
            .for_each(|a| arithmetic.assert_holds(&power, arithmetic.truth(|| a.pow(y)), y));
    }
}

#[test]
fn ln_1p_is_undefined_at_minus_one() {
    assert!(Hardware.ln_1p(&Doubles::between(-1.0, 0.0)).is_err());
}

fn assert_directed(x: Doubles, y: Doubles) {
    let (arithmetic, [a, b]) =
        (Hardware, [x, y].map(|x| inari::Interval::try_from((x.lo(), x.hi())).unwrap()));
    let results = [
        (arithmetic.add(&x, &y), a + b),
        (arithmetic.sub(&x, &y), a - b),
        (arithmetic.mul(&x, &y), a * b),
    ];
    for (ours, directed) in
        results.into_iter().chain(arithmetic.div(&x, &y).ok().map(|ours| (ours, a / b)))
    {
        assert_eq!((ours.lo(), ours.hi()), (directed.inf(), directed.sup()), "{x:?}, {y:?}");
    }
}

#[test]
fn the_four_operations_give_the_ends_of_directed_rounding() {
    repeat(13, |arithmetic: Hardware, rng| {
        assert_directed(arithmetic.sample(rng).1, arithmetic.sample(rng).1)
    });
    let sizes = [0.0, 5e-324, 1.1e-160, 1.1e-130, 0.3, 0.9e130, 1.1e160, f64::MAX, f64::INFINITY];
    let ends = || sizes.into_iter().flat_map(|size| [-size, size]);
    let all: Vec<_> = ends()
        .flat_map(|lo| ends().filter(move |&hi| lo <= hi).map(move |hi| Doubles::between(lo, hi)))
        .collect();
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
    repeat(11, |arithmetic: Hardware, rng| {
        let base =
            arithmetic.decimal(&Decimal::new(rng.i64(250_000_000_000..2_000_000_000_000), -12));
        let exponent = arithmetic.decimal(&Decimal::new(rng.i64(250..4000), -3));
        let small = rng.f64() / (1u64 << rng.u8(..60)) as f64;
        let small = Doubles::between(small, small);
        // A unit in the last place is between 1 and 2 of these units.
        assert!(units(arithmetic, &base) <= 2.0);
        assert!(units(arithmetic, &arithmetic.decimal(&Decimal::new(rng.i64(1..), -20))) <= 6.0);
        assert!(units(arithmetic, &arithmetic.exp_m1(&small)) <= 4.0);
        assert!(units(arithmetic, &arithmetic.ln_1p(&small).unwrap()) <= 4.0);
        assert!(units(arithmetic, &arithmetic.pow(&base, &exponent).unwrap()) <= 50.0);
    });
}

#[test]
fn an_exponent_with_opposite_ends_is_not_thin() {
    let power = Hardware.pow(&Doubles::between(2.0, 2.0), &Doubles::between(-1.0, 1.0)).unwrap();
    assert!(power.lo() <= 0.5 && 2.0 <= power.hi(), "{power:?}");
}

#[test]
fn zero_has_only_positive_powers() {
    for y in [-1.0, 0.0] {
        assert!(Hardware.pow(&Doubles::between(0.0, 1.0), &Doubles::between(y, 1.0)).is_err());
    }
}
