//! Each operation of each tier holds the true value at an exact point of its arguments.

use rug::ops::Pow;
use rug::{Float, Integer, Rational};

use super::sample::{Tier, repeat};
use crate::exact::{Decimal, Signs};
use crate::interval::{Partial, Undefined};

/// `truth` is `None` at a point outside the domain. Returns whether there was an interval to test.
#[track_caller]
fn judge<T: Tier>(tier: T, result: Partial<T::Interval>, truth: Option<[Float; 2]>, case: impl std::fmt::Debug) -> u32 {
    match (&result, truth) {
        (Ok(interval), Some(truth)) => tier.assert_holds(interval, truth, case),
        (Err(Undefined::Perhaps), _) | (Err(Undefined::Certainly(_)), None) => {}
        (_, truth) => panic!("{tier:?}: {result:?} against {truth:?} in {case:?}"),
    }
    result.is_ok().into()
}

fn one_argument<T: Tier>() {
    let mut defined = 0;
    repeat(1, |tier: T, rng| {
        let case @ (a, x) = &tier.sample(rng);
        tier.assert_holds(x, tier.truth(|| a), case);
        tier.assert_holds(&tier.neg(x), tier.truth(|| -a), case);
        tier.assert_holds(&tier.abs(x), tier.truth(|| a.abs_ref()), case);
        tier.assert_holds(&tier.exp(x), tier.truth(|| a.exp_ref()), case);
        tier.assert_holds(&tier.cbrt(x), tier.truth(|| a.cbrt_ref()), case);
        tier.assert_holds(&tier.pi(), tier.truth(|| rug::float::Constant::Pi), "pi");
        defined += judge(tier, tier.sqrt(x), (*a >= 0).then(|| tier.truth(|| a.sqrt_ref())), case)
            & judge(tier, tier.ln(x), (*a > 0).then(|| tier.truth(|| a.ln_ref())), case);
    });
    assert!(defined > 4000);
}

fn two_arguments<T: Tier>() {
    let mut defined = 0;
    repeat(2, |tier: T, rng| {
        let case @ ((a, x), (b, y)) = &(tier.sample(rng), tier.sample(rng));
        tier.assert_holds(&tier.add(x, y), tier.truth(|| a + b), case);
        tier.assert_holds(&tier.sub(x, y), tier.truth(|| a - b), case);
        tier.assert_holds(&tier.mul(x, y), tier.truth(|| a * b), case);
        tier.assert_holds(&tier.min(x, y), tier.truth(|| a.min_ref(b)), case);
        tier.assert_holds(&tier.max(x, y), tier.truth(|| a.max_ref(b)), case);
        tier.assert_holds(&tier.hull(x, y), tier.truth(|| a), case);
        tier.assert_holds(&tier.hull(x, y), tier.truth(|| b), case);
        if (*a < 0) != (*b < 0) {
            tier.assert_holds(&tier.hull(x, y), tier.truth(|| 0), case);
        }
        defined += judge(tier, tier.div(x, y), (*b != 0).then(|| tier.truth(|| a / b)), case);
    });
    assert!(defined > 6000);
}

fn powers<T: Tier>() {
    let mut defined = 0;
    repeat(3, |tier: T, rng| {
        let case @ ((a, x), (b, y)) = &(tier.sample(rng), tier.sample(rng));
        let in_domain = *a > 0 || (*a == 0 && *b > 0) || (*a < 0 && b.is_integer());
        defined += judge(tier, tier.pow(x, y), in_domain.then(|| tier.truth(|| a.pow(b))), case);
    });
    assert!(defined > 4000);
}

fn whole_powers<T: Tier>() {
    let mut defined = 0;
    repeat(4, |tier: T, rng| {
        let shift = [0u32, 0, 0, 20, 61, 200][rng.usize(..6)];
        let n: Integer = (Integer::from(rng.i8(-9..=9)) << shift) + rng.u8(..2);
        let case @ (n, (a, x)) = &(n, tier.sample(rng));
        let truth = (*a != 0 || *n > 0).then(|| tier.truth(|| a.pow(n)));
        defined += judge(tier, tier.pow_exact(x, &n.into()), truth, case);
    });
    assert!(defined > 5000);
}

/// The power is monotone in the exponent, so it lies between those for the exponent's two roundings.
pub fn rational_power<T: Tier>(tier: T, a: &Float, y: &Rational) -> [Float; 2] {
    let [[lo, hi], [other_lo, other_hi]] = tier.truth(|| y).map(|b| tier.truth(|| a.pow(&b)));
    [lo.min(&other_lo), hi.max(&other_hi)]
}

fn fractional_powers<T: Tier>() {
    let mut defined = 0;
    repeat(5, |tier: T, rng| {
        let [top, bottom] = [(); 2].map(|()| 1i64 << [2, 3, 12, 32, 40][rng.usize(..5)]);
        let case @ (y, (a, x)) = &(Rational::from((rng.i64(-top..top), rng.i64(2..bottom))), tier.sample(rng));
        if !y.is_integer() {
            let truth = (*a > 0 || (*a == 0 && *y > 0)).then(|| rational_power(tier, a, y));
            defined += judge(tier, tier.pow_exact(x, y), truth, case);
        }
    });
    assert!(defined > 3000);
}

fn decimals<T: Tier>() {
    repeat(6, |tier: T, rng| {
        let digits: String = (0..[1, 3, 16, 18, 19, 90][rng.usize(..6)]).map(|_| rng.digit(10)).collect();
        let most = [2, 25, 400, 100_000_000][rng.usize(..4)];
        let text = format!("{}{digits}e{}", if rng.bool() { "-" } else { "" }, rng.i64(-most..=most));
        let number: Decimal = text.parse().unwrap();
        tier.assert_holds(&tier.decimal(&number), tier.truth(|| Float::parse(&text).unwrap()), &text);
        let n = [i64::MIN, i64::MAX, rng.i64(..)][rng.usize(..3)] >> rng.u8(..16);
        tier.assert_holds(&tier.integer(n), tier.truth(|| n), n);
    });
}

/// Ties at the edges of a domain hang on these.
fn promised_exact_cases<T: Tier>(tier: T) {
    let n = |n| tier.integer(n);
    let third = tier.div(&n(1), &n(3)).unwrap();
    let cases = [
        (tier.exp(&n(0)), 1),
        (tier.ln(&n(1)).unwrap(), 0),
        (tier.sqrt(&n(49)).unwrap(), 7),
        (tier.pow(&n(0), &third).unwrap(), 0),
        (tier.pow(&n(1), &third).unwrap(), 1),
        (tier.pow_exact(&n(1), &(2, 7).into()).unwrap(), 1),
        (tier.pow(&third, &n(0)).unwrap(), 1),
        (tier.pow(&n(-3), &n(5)).unwrap(), -243),
        (tier.mul(&tier.decimal(&"0.125".parse().unwrap()), &n(800)), 100),
        (tier.mul(&n(0), &tier.convert(crate::interval::Mpfr::new(53).everything())), 0),
    ];
    for (index, (interval, value)) in cases.iter().enumerate() {
        assert_eq!(T::ends(interval), [*value; 2], "case {index}");
    }
    assert_eq!(tier.signs(&tier.pow(&tier.hull(&n(-1), &n(2)), &n(2)).unwrap()), Signs::NONNEGATIVE);
    assert_eq!(T::ends(&tier.pow(&tier.hull(&n(0), &n(1)), &third).unwrap()), [0, 1]);
}

/// Other checkers need not be exact here, so a proof must not get to rely on it.
fn unpromised_exact_cases<T: Tier>(tier: T) {
    let (four, half) = (tier.integer(4), tier.decimal(&Decimal::new(5, -1)));
    for two in [tier.pow(&four, &half), tier.pow_exact(&four, &(1, 2).into()), Ok(tier.cbrt(&tier.integer(8)))] {
        let [lo, hi] = T::ends(&two.unwrap());
        assert!(lo < 2 && hi > 2);
    }
}

macro_rules! suite {
    ($name:ident, $tier:ty, $samples:expr) => {
        mod $name {
            suite!($tier: one_argument two_arguments powers whole_powers fractional_powers decimals);

            #[test]
            fn exact_just_where_promised() {
                for tier in $samples {
                    super::promised_exact_cases(tier);
                    super::unpromised_exact_cases(tier);
                }
            }
        }
    };
    ($tier:ty: $($test:ident)+) => {$(
        #[test]
        fn $test() {
            super::$test::<$tier>();
        }
    )+};
}

suite!(mpfr, crate::interval::Mpfr, [16, 64, 4096].map(crate::interval::Mpfr::new));
#[cfg(hardware_tier)]
suite!(hardware, crate::interval::Hardware, [crate::interval::Hardware]);
