//! What only the MPFR mpfr promises: marks, certain undefinedness, narrowing, and extreme sizes.

use rug::ops::Pow;
use rug::{Float, Integer, Rational};

use super::containment::rational_power;
use super::sample::{Tested, repeat, units};
use crate::checker::interval::{Cause, Enclosure, Mpfr, Undefined};
use crate::checker::language::{Relation, Signs};

const MPFR: Mpfr = Mpfr::new(64);

fn number(text: &str) -> Enclosure {
    MPFR.decimal(&text.parse().unwrap())
}

fn range(lo: &str, hi: &str) -> Enclosure {
    MPFR.hull(&number(lo), &number(hi))
}

fn ray(relation: Relation) -> Enclosure {
    MPFR.everything().narrowed(relation, &number("0")).unwrap()
}

#[test]
fn the_mark_passes_where_the_signs_force_it() {
    let (p, weak, unequal) =
        (&ray(Relation::Greater), &ray(Relation::AtLeast), &ray(Relation::Unequal));
    let positive = [
        MPFR.div(p, p).unwrap(),
        MPFR.mul(p, p),
        MPFR.add(p, weak),
        MPFR.sub(weak, &MPFR.neg(p)),
        MPFR.min(p, p),
        MPFR.max(p, &MPFR.everything()),
        MPFR.abs(unequal),
        MPFR.sqrt(p).unwrap(),
        MPFR.cbrt(p),
        MPFR.exp(&MPFR.everything()),
        MPFR.pow(p, &MPFR.everything()).unwrap(),
        MPFR.pow(unequal, &number("-2")).unwrap(),
    ];
    for (index, x) in positive.iter().enumerate() {
        assert_eq!(x.signs(), Signs::POSITIVE, "case {index}");
    }
    for x in [
        MPFR.mul(p, weak),
        MPFR.min(p, weak),
        MPFR.pow(weak, p).unwrap(),
        MPFR.div(weak, p).unwrap(),
    ] {
        assert_eq!(x.signs(), Signs::NONNEGATIVE);
    }
    assert_eq!(MPFR.div(p, unequal).unwrap().signs(), Signs::NONZERO);
    assert_eq!(MPFR.sub(p, p).signs(), Signs::ANY);
}

#[test]
fn overflow_and_underflow_keep_what_is_known() {
    let tiny = MPFR.pow(&number("0.5"), &MPFR.integer(1 << 40)).unwrap();
    assert!(tiny.signs() == Signs::POSITIVE && *tiny.hi() < 1e-300);
    let odd = Rational::from(Integer::from(10).pow(60) + 1);
    for huge in [
        MPFR.pow(&number("2"), &number("1e60")),
        MPFR.pow_exact(&number("-2"), &odd).map(|x| MPFR.neg(&x)),
    ] {
        let huge = huge.unwrap();
        assert!(huge.lo().get_exp() == Some(rug::float::exp_max()) && huge.hi().is_infinite());
    }
    assert_eq!(MPFR.pow_exact(&number("-1"), &odd), Ok(number("-1")));
}

#[test]
fn leaving_a_domain_names_the_cause() {
    let certainly = [
        (MPFR.div(&number("1"), &number("0")), Cause::DivisionByZero),
        (MPFR.sqrt(&ray(Relation::Less)), Cause::NegativeRadicand),
        (MPFR.ln(&range("-1", "0")), Cause::Logarithm),
        (MPFR.pow(&number("-8"), &range("0.3", "0.4")), Cause::NegativeBase),
        (MPFR.pow_exact(&number("-8"), &(1, 3).into()), Cause::NegativeBase),
        (MPFR.pow(&number("0"), &number("0")), Cause::PowerOfZero),
        (MPFR.pow_exact(&number("0"), &(-1, 2).into()), Cause::PowerOfZero),
    ];
    for (result, cause) in certainly {
        assert_eq!(result, Err(Undefined::Certainly(cause)));
    }
}

#[test]
fn narrowing_keeps_every_point_in_the_relation() {
    repeat(7, |mpfr: Mpfr, rng| {
        let case @ ((t, x), (c, bound)) = &(mpfr.sample(rng), mpfr.sample(rng));
        for &relation in Relation::ALL {
            if Signs::from(t.partial_cmp(c).unwrap()).within(relation.signs()) {
                mpfr.assert_holds(
                    &x.narrowed(relation, bound).unwrap(),
                    mpfr.truth(|| t),
                    (case, relation),
                );
            }
        }
    });
}

#[test]
fn narrowing_drops_the_rest() {
    let x = range("0", "4");
    assert_eq!(x.narrowed(Relation::Less, &range("1", "2")), Some(range("0", "2")));
    assert_eq!(x.narrowed(Relation::AtLeast, &range("1", "2")), Some(range("1", "4")));
    assert_eq!(x.narrowed(Relation::Equal, &range("3", "5")), Some(range("3", "4")));
    assert_eq!(x.narrowed(Relation::AtLeast, &number("4")), Some(number("4")));
    assert_eq!(x.narrowed(Relation::Greater, &number("4")), None);
    assert_eq!(x.narrowed(Relation::Equal, &number("5")), None);
    assert_eq!(number("0").narrowed(Relation::Unequal, &number("0")), None);
    assert_eq!(ray(Relation::Greater).narrowed(Relation::AtMost, &number("0")), None);
}

#[test]
fn ends_that_hold_no_number_give_the_whole_line() {
    for (lo, hi) in [(f64::NAN, 1.0), (2.0, 1.0), (f64::INFINITY, f64::INFINITY)] {
        assert_eq!(
            MPFR.between(Float::with_val(53, lo), Float::with_val(53, hi)),
            MPFR.everything()
        );
    }
}

#[test]
fn a_million_digits_convert() {
    // 0.333…3 is 1/3 to far more than 64 bits.
    let third = number(&format!("0.{}", "3".repeat(1_000_000)));
    assert!(*third.lo() < Rational::from((1, 3)) && *third.hi() > Rational::from((1, 3)));
    assert!(units(MPFR, &third) < 4.0);
}

#[test]
fn thin_powers_are_tight_at_high_precision() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..200 {
        let mpfr = Mpfr::new(rng.u32(400..4000));
        let bottom = rng.i64(2..1 << 32) >> rng.u8(..32) | 2;
        let y = Rational::from((rng.i64(-bottom..bottom), bottom));
        let x = mpfr.rational(&(rng.u32(1..), rng.u32(1..)).into());
        for power in [mpfr.pow_exact(&x, &y), mpfr.pow(&x, &Mpfr::new(4100).rational(&y))]
            .map(Result::unwrap)
        {
            for end in [x.lo(), x.hi()] {
                mpfr.assert_holds(&power, rational_power(mpfr, end, &y), (&x, &y));
            }
            assert!(units(mpfr, &power) < 16.0, "{x:?} to the {y}");
        }
    }
}

#[test]
fn a_power_is_not_certainly_undefined_if_one_point_has_it() {
    for (x, y) in [
        (number("-2"), range("1.5", "2")),
        (range("-1", "1"), number("0.5")),
        (number("0"), range("-1", "1")),
        (range("0", "1"), number("-1")),
    ] {
        assert_eq!(MPFR.pow(&x, &y), Err(Undefined::Perhaps), "{x:?}, {y:?}");
    }
}

#[test]
fn zero_over_a_divisor_that_comes_near_zero_is_zero() {
    let quotient = MPFR.div(&range("-1", "0"), &ray(Relation::Greater)).unwrap();
    assert_eq!(*quotient.hi(), 0);
}
