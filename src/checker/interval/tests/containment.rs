//! Each operation holds the true value at an exact point of its arguments. The fast path's tests
//! call the generic functions too, for its doubles.

use rug::ops::Pow;
use rug::{Float, Integer, Rational};

use super::sample::{Tested, repeat};
use crate::checker::interval::{Mpfr, Partial, Undefined};
use crate::checker::language::{Decimal, Signs};

/// `truth` is `None` at a point outside the domain. Returns whether there was an interval to test.
#[track_caller]
fn judge<T: Tested>(
    arithmetic: T,
    result: Partial<T::Interval>,
    truth: Option<[Float; 2]>,
    case: impl std::fmt::Debug,
) -> u32 {
    match (&result, truth) {
        (Ok(interval), Some(truth)) => arithmetic.assert_holds(interval, truth, case),
        (Err(Undefined::Perhaps), _) | (Err(Undefined::Certainly(_)), None) => {}
        (_, truth) => panic!("{arithmetic:?}: {result:?} against {truth:?} in {case:?}"),
    }
    result.is_ok().into()
}

pub fn one_argument<T: Tested>() {
    let mut defined = 0;
    repeat(1, |arithmetic: T, rng| {
        let case @ (a, x) = &arithmetic.sample(rng);
        arithmetic.assert_holds(x, arithmetic.truth(|| a), case);
        arithmetic.assert_holds(&arithmetic.neg(x), arithmetic.truth(|| -a), case);
        arithmetic.assert_holds(&arithmetic.abs(x), arithmetic.truth(|| a.abs_ref()), case);
        arithmetic.assert_holds(&arithmetic.exp(x), arithmetic.truth(|| a.exp_ref()), case);
        arithmetic.assert_holds(&arithmetic.cbrt(x), arithmetic.truth(|| a.cbrt_ref()), case);
        arithmetic.assert_holds(
            &arithmetic.pi(),
            arithmetic.truth(|| rug::float::Constant::Pi),
            "pi",
        );
        defined += judge(
            arithmetic,
            arithmetic.sqrt(x),
            (*a >= 0).then(|| arithmetic.truth(|| a.sqrt_ref())),
            case,
        ) & judge(
            arithmetic,
            arithmetic.ln(x),
            (*a > 0).then(|| arithmetic.truth(|| a.ln_ref())),
            case,
        );
    });
    assert!(defined > 4000);
}

pub fn two_arguments<T: Tested>() {
    let mut defined = 0;
    repeat(2, |arithmetic: T, rng| {
        let case @ ((a, x), (b, y)) = &(arithmetic.sample(rng), arithmetic.sample(rng));
        arithmetic.assert_holds(&arithmetic.add(x, y), arithmetic.truth(|| a + b), case);
        arithmetic.assert_holds(&arithmetic.sub(x, y), arithmetic.truth(|| a - b), case);
        arithmetic.assert_holds(&arithmetic.mul(x, y), arithmetic.truth(|| a * b), case);
        arithmetic.assert_holds(&arithmetic.min(x, y), arithmetic.truth(|| a.min_ref(b)), case);
        arithmetic.assert_holds(&arithmetic.max(x, y), arithmetic.truth(|| a.max_ref(b)), case);
        arithmetic.assert_holds(&arithmetic.hull(x, y), arithmetic.truth(|| a), case);
        arithmetic.assert_holds(&arithmetic.hull(x, y), arithmetic.truth(|| b), case);
        if (*a < 0) != (*b < 0) {
            arithmetic.assert_holds(&arithmetic.hull(x, y), arithmetic.truth(|| 0), case);
        }
        defined += judge(
            arithmetic,
            arithmetic.div(x, y),
            (*b != 0).then(|| arithmetic.truth(|| a / b)),
            case,
        );
    });
    assert!(defined > 6000);
}

pub fn powers<T: Tested>() {
    let mut defined = 0;
    repeat(3, |arithmetic: T, rng| {
        let case @ ((a, x), (b, y)) = &(arithmetic.sample(rng), arithmetic.sample(rng));
        let in_domain = *a > 0 || (*a == 0 && *b > 0) || (*a < 0 && b.is_integer());
        defined += judge(
            arithmetic,
            arithmetic.pow(x, y),
            in_domain.then(|| arithmetic.truth(|| a.pow(b))),
            case,
        );
    });
    assert!(defined > 4000);
}

#[test]
fn whole_powers() {
    let mut defined = 0;
    repeat(4, |arithmetic: Mpfr, rng| {
        let shift = [0u32, 0, 0, 20, 61, 200][rng.usize(..6)];
        let n: Integer = (Integer::from(rng.i8(-9..=9)) << shift) + rng.u8(..2);
        let case @ (n, (a, x)) = &(n, arithmetic.sample(rng));
        let truth = (*a != 0 || *n > 0).then(|| arithmetic.truth(|| a.pow(n)));
        defined += judge(arithmetic, arithmetic.pow_exact(x, &n.into()), truth, case);
    });
    assert!(defined > 5000);
}

/// The power is monotone in the exponent, so it lies between those for the exponent's two
/// roundings.
pub fn rational_power<T: Tested>(arithmetic: T, a: &Float, y: &Rational) -> [Float; 2] {
    let [[lo, hi], [other_lo, other_hi]] =
        arithmetic.truth(|| y).map(|b| arithmetic.truth(|| a.pow(&b)));
    [lo.min(&other_lo), hi.max(&other_hi)]
}

#[test]
fn fractional_powers() {
    let mut defined = 0;
    repeat(5, |arithmetic: Mpfr, rng| {
        let [top, bottom] = [(); 2].map(|()| 1i64 << [2, 3, 12, 32, 40][rng.usize(..5)]);
        let case @ (y, (a, x)) =
            &(Rational::from((rng.i64(-top..top), rng.i64(2..bottom))), arithmetic.sample(rng));
        if !y.is_integer() {
            let truth = (*a > 0 || (*a == 0 && *y > 0)).then(|| rational_power(arithmetic, a, y));
            defined += judge(arithmetic, arithmetic.pow_exact(x, y), truth, case);
        }
    });
    assert!(defined > 3000);
}

pub fn decimals<T: Tested>() {
    repeat(6, |arithmetic: T, rng| {
        let digits: String =
            (0..[1, 3, 16, 18, 19, 90][rng.usize(..6)]).map(|_| rng.digit(10)).collect();
        let most = [2, 25, 400, 100_000_000][rng.usize(..4)];
        let text =
            format!("{}{digits}e{}", if rng.bool() { "-" } else { "" }, rng.i64(-most..=most));
        let number: Decimal = text.parse().unwrap();
        arithmetic.assert_holds(
            &arithmetic.decimal(&number),
            arithmetic.truth(|| Float::parse(&text).unwrap()),
            &text,
        );
        let n = [i64::MIN, i64::MAX, rng.i64(..)][rng.usize(..3)] >> rng.u8(..16);
        arithmetic.assert_holds(&arithmetic.integer(n), arithmetic.truth(|| n), n);
    });
}

/// Ties at the edges of a domain hang on these.
pub fn promised_exact_cases<T: Tested>(arithmetic: T) {
    let n = |n| arithmetic.integer(n);
    let third = arithmetic.div(&n(1), &n(3)).unwrap();
    let cases = [
        (arithmetic.exp(&n(0)), 1),
        (arithmetic.ln(&n(1)).unwrap(), 0),
        (arithmetic.sqrt(&n(49)).unwrap(), 7),
        (arithmetic.pow(&n(0), &third).unwrap(), 0),
        (arithmetic.pow(&n(1), &third).unwrap(), 1),
        (arithmetic.pow(&third, &n(0)).unwrap(), 1),
        (arithmetic.pow(&n(-3), &n(5)).unwrap(), -243),
        (arithmetic.mul(&arithmetic.decimal(&"0.125".parse().unwrap()), &n(800)), 100),
        (arithmetic.mul(&n(0), &arithmetic.convert(Mpfr::new(53).everything())), 0),
    ];
    for (index, (interval, value)) in cases.iter().enumerate() {
        assert_eq!(T::ends(interval), [*value; 2], "case {index}");
    }
    assert_eq!(
        arithmetic.signs(&arithmetic.pow(&arithmetic.hull(&n(-1), &n(2)), &n(2)).unwrap()),
        Signs::NONNEGATIVE
    );
    assert_eq!(T::ends(&arithmetic.pow(&arithmetic.hull(&n(0), &n(1)), &third).unwrap()), [0, 1]);
}

/// Other checkers need not be exact here, so a proof must not get to rely on it.
pub fn unpromised_exact_cases<T: Tested>(arithmetic: T) {
    let (four, half) = (arithmetic.integer(4), arithmetic.decimal(&Decimal::new(5, -1)));
    for two in [arithmetic.pow(&four, &half), Ok(arithmetic.cbrt(&arithmetic.integer(8)))] {
        let [lo, hi] = T::ends(&two.unwrap());
        assert!(lo < 2 && hi > 2);
    }
}

#[test]
fn a_fractional_power_is_exact_only_of_one() {
    for mpfr in [16, 64, 4096].map(Mpfr::new) {
        let one = mpfr.pow_exact(&mpfr.integer(1), &(2, 7).into()).unwrap();
        assert_eq!(Mpfr::ends(&one), [1; 2]);
        let two = mpfr.pow_exact(&mpfr.integer(4), &(1, 2).into()).unwrap();
        assert!(*two.lo() < 2 && *two.hi() > 2);
    }
}

#[test]
fn one_argument_holds_the_true_value() {
    one_argument::<Mpfr>();
}

#[test]
fn two_arguments_hold_the_true_value() {
    two_arguments::<Mpfr>();
}

#[test]
fn powers_hold_the_true_value() {
    powers::<Mpfr>();
}

#[test]
fn decimals_hold_the_true_value() {
    decimals::<Mpfr>();
}

#[test]
fn it_is_exact_just_where_promised() {
    for mpfr in [16, 64, 4096].map(Mpfr::new) {
        promised_exact_cases(mpfr);
        unpromised_exact_cases(mpfr);
    }
}
