//! Decimals, against fractions that are built from the same digits.

use fastrand::Rng;
use rug::ops::Pow;
use rug::{Integer, Rational};

use crate::checker::language::{Decimal, Expr, NumeralError, Parity};
use crate::checker::limits;

/// A text and its value. The lengths straddle that of a word, and zeros are common.
fn random_numeral(random: &mut Rng) -> (String, Rational) {
    let mut digits = || -> String {
        let length = *random.choice(&[1, 1, 1, 2, 9, 10, 18, 19, 30]).unwrap();
        (0..length).map(|_| random.choice(["0", "0", "0", "1", "2", "9"]).unwrap()).collect()
    };
    let (whole, fraction) = (digits(), digits());
    let (sign, reach) = (["", "-"][random.usize(..2)], [2, 40][random.usize(..2)]);
    let power = random.i32(-reach..=reach);
    let value = format!("{sign}{whole}{fraction}").parse::<Integer>().unwrap();
    (
        format!("{sign}{whole}.{fraction}e{power}"),
        value * Rational::from(10).pow(power - fraction.len() as i32),
    )
}

#[test]
fn a_decimal_is_the_fraction_that_its_digits_say() {
    let mut random = Rng::with_seed(5);
    for _ in 0..1000 {
        let [(text, x), (other, y)] = [(); 2].map(|()| random_numeral(&mut random));
        let (a, b): (Decimal, Decimal) = (text.parse().unwrap(), other.parse().unwrap());
        assert_eq!(a.to_rational().as_ref(), Some(&x), "{text}");
        assert_eq!(
            (a.cmp(&b), a == b, a.sign()),
            (x.cmp(&y), x == y, x.cmp0()),
            "{text} and {other}"
        );
        assert_eq!((-&a).to_rational(), Some(-x.clone()), "{text}");
        assert_eq!(a.bits(), a.digits().significant_bits(), "{text}");
        assert_eq!(
            [a.to_string().parse(), format!("{a:#}").parse()],
            [Ok(a.clone()), Ok(a.clone())],
            "{text}"
        );
        assert_eq!(Decimal::from_parts(a.digits() * 100, a.exponent() - 2), a, "{text}");
        for way in [-1, 1] {
            let next = Decimal::from_parts(a.digits() * 1000 + way, a.exponent() - 3);
            assert_eq!([next.cmp(&a), a.cmp(&next)], [way.cmp(&0), 0.cmp(&way)], "{text}");
        }
        let whole = x.is_integer().then(|| x.numer());
        assert_eq!(
            a.parity(),
            whole.map(|n| if n.is_odd() { Parity::Odd } else { Parity::Even }),
            "{text}"
        );
        if a.word().is_some() {
            assert_eq!(a.to_u64(), whole.and_then(Integer::to_u64), "{text}");
        }
    }
    assert_eq!(Decimal::from(u64::MAX).to_rational(), Some(u64::MAX.into()));
}

#[test]
fn a_decimal_is_written_as_people_would() {
    for text in
        ["0", "-120", "1000000000", "1e10", "-1.5", "0.000001", "1e-7", "-1.25e-30", "1.25e30"]
    {
        assert_eq!(text.parse::<Decimal>().unwrap().to_string(), text);
        assert_eq!(Expr::from(text.parse::<Decimal>().unwrap()), text.parse().unwrap());
    }
    assert_eq!(format!("{:#}", Decimal::new(1, 12)), "1000000000000");
    assert_eq!(Expr::from(&Rational::from((-2, 3))).to_string(), "-2/3");
}

#[test]
fn other_texts_and_sizes_are_refused() {
    for text in [
        "", "-", "+1", "--1", "1.", ".5", "1e", "1e+", "1e1.5", "1E5", "1_0", " 1", "1,5", "1.2.3",
        "١", "inf",
    ] {
        assert_eq!(text.parse::<Decimal>(), Err(NumeralError::Malformed), "{text}");
    }
    for text in ["1e100000001", "1e-100000001", "1e999999999999999999999"] {
        assert_eq!(text.parse::<Decimal>(), Err(NumeralError::OutOfRange), "{text}");
    }
    assert_eq!(
        "1".repeat(limits::NUMERAL_DIGITS + 1).parse::<Decimal>(),
        Err(NumeralError::TooLong)
    );
    let [tiny, huge] = ["1e-100000000", "1e100000000"].map(|text| text.parse::<Decimal>().unwrap());
    assert!(
        tiny < huge && -&huge < -&tiny && tiny.to_rational().is_none() && huge.to_u64().is_none()
    );
}

#[test]
fn every_whole_number_below_two_to_the_64_is_a_count() {
    let count = |text: &str| text.parse::<Decimal>().unwrap().to_u64();
    assert_eq!(count("18446744073709551615"), Some(u64::MAX));
    assert_eq!(count("18446744073709551616"), None);
    assert_eq!(count("-18446744073709551615"), None);
}

#[test]
fn digits_that_just_fail_to_fit_a_word_are_kept() {
    let nines = "9".repeat(19);
    for point in 1..19 {
        let number: Decimal = format!("{}.{}", &nines[..point], &nines[point..]).parse().unwrap();
        assert_eq!(number.digits().to_string(), nines);
    }
}
