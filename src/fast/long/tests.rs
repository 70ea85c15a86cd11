//! What follows from an anchor holds the true value, and is about as narrow as it.

use fastrand::Rng;
use rug::integer::Order;
use rug::ops::Pow;
use rug::{Float, Integer, Rational};

use super::{Anchors, Long, SPARE_BITS, Sharing, short_difference};
use crate::checker::interval::Mpfr;
use crate::checker::language::Decimal;
use crate::fast::Arithmetic;

#[test]
fn neighbours_and_their_powers_hold_the_true_value() {
    let (mut rng, mut shared) = (Rng::with_seed(16), 0);
    for _ in 0..150 {
        let words: Vec<u64> = (0..rng.u8(6..24)).map(|_| rng.u64(1..)).collect();
        let digits = Integer::from_digits(&words, Order::Lsf);
        let bits = digits.significant_bits() + SPARE_BITS;
        let exponent = -i64::from(digits.significant_bits()) * 3 / 10 - rng.i64(-2..5);
        let anchors = Anchors::default();
        let arithmetic = Sharing { mpfr: Mpfr::new(bits), anchors: &anchors };
        let (top, bottom) = (rng.i64(-9..60), rng.i64(1..20));
        let y = arithmetic.div(&arithmetic.integer(top), &arithmetic.integer(bottom)).unwrap();
        let assert_holds = |found: &Long, truth: &Float| {
            assert!(found.range.lo() <= truth && truth <= found.range.hi(), "{found:?}: {truth}");
            assert!(found.range.width() << (bits - 16) < *truth, "{found:?}");
        };
        // The last steps are too long for a tangent, or for a short difference.
        let far = [SPARE_BITS - 1, bits / 2 - 80, bits / 2].map(|shift| Integer::from(1) << shift);
        for step in [0, 1, -1, 10, rng.i64(..)].map(Integer::from).into_iter().chain(far) {
            let number = Decimal::from_parts(step + &digits, exponent);
            let (x, truth) = (arithmetic.decimal(&number), number.to_rational().unwrap());
            let truth = Float::with_val(3 * bits, truth);
            assert_holds(&x, &truth);
            let power = truth.pow(Float::with_val(3 * bits, top) / bottom);
            assert_holds(&arithmetic.pow(&x, &y).unwrap(), &power);
        }
        shared += 8 - anchors.powers.borrow().len();
    }
    assert!(shared >= 4 * 150, "only {shared} powers follow from another");
}

#[test]
fn an_anchor_serves_only_its_own_point_and_exponent() {
    let anchors = Anchors::default();
    let arithmetic = Sharing { mpfr: Mpfr::new(640), anchors: &anchors };
    let digits = |last: i32| Integer::from(Integer::u_pow_u(3, 300)) + last;
    for (digits, exponent) in
        [(digits(0), -143), (digits(1), -142), (digits(1), -143), (-digits(1), -143)]
    {
        let number = Decimal::from_parts(digits, exponent);
        let x = arithmetic.decimal(&number);
        for power in [2i32, 3, -2] {
            let found = arithmetic.pow(&x, &arithmetic.integer(power.into())).unwrap().range;
            let truth = number.to_rational().unwrap().pow(power);
            assert!(*found.lo() <= truth && truth <= *found.hi(), "{number}^{power}");
        }
    }
}

#[test]
fn a_power_keeps_its_domain() {
    let anchors = Anchors::default();
    let arithmetic = Sharing { mpfr: Mpfr::new(2000), anchors: &anchors };
    let whole = |n| arithmetic.integer(n);
    let half = arithmetic.div(&whole(1), &whole(2)).unwrap();
    assert!(arithmetic.pow(&whole(-4), &half).is_err());
    assert!(arithmetic.pow(&whole(0), &whole(-1)).is_err());
    assert!(arithmetic.div(&whole(1), &whole(0)).is_err());
    assert_eq!(*arithmetic.pow(&whole(-2), &whole(3)).unwrap().range.lo(), -8);
}

#[test]
fn short_fractions_are_worked_out_exactly() {
    let anchors = Anchors::default();
    let arithmetic = Sharing { mpfr: Mpfr::new(640), anchors: &anchors };
    let [x, y] = &["1.5", "0.4"].map(|text| arithmetic.decimal(&text.parse().unwrap()));
    for (found, truth) in [
        (arithmetic.add(x, y), (19, 10)),
        (arithmetic.sub(x, y), (11, 10)),
        (arithmetic.mul(x, y), (3, 5)),
        (arithmetic.div(x, y).unwrap(), (15, 4)),
    ] {
        let truth = Rational::from(truth);
        assert!(*found.range.lo() <= truth && truth <= *found.range.hi(), "{found:?}");
        assert_eq!(found.exact, Some(truth));
    }
}

#[test]
fn neighbours_may_have_different_exponents() {
    let [a, b, difference] = ["1.5", "1.253", "0.247"].map(|text| text.parse().unwrap());
    assert_eq!(short_difference(&b, &a), Some(-&difference));
    assert_eq!(short_difference(&a, &b), Some(difference));
}

/// The error of a tangent is below the last place of a power, so only the change itself shows it.
#[test]
fn a_tangent_allows_for_its_error() {
    let (anchors, mpfr) = (Anchors::default(), Mpfr::new(200));
    let arithmetic = Sharing { mpfr, anchors: &anchors };
    let x: Rational = 1u8 + (Rational::from(1) >> 110u32);
    let change = |x: &Rational, y: i32| {
        arithmetic.change(&mpfr.rational(x), &mpfr.integer(1), &Rational::from(y))
    };
    for y in [3, -2] {
        let (found, truth) = (change(&x, y).unwrap(), x.clone().pow(y) - 1u8);
        assert!(*found.lo() <= truth && truth <= *found.hi(), "{found:?}");
        assert_eq!(change(&Rational::from(2), y), None);
    }
}
