//! Every constant is what MPFR makes of its definition. `INEKO_BLESS=1` writes the file anew.

use rug::float::Constant::Log2;
use rug::ops::Pow;
use rug::{Float, Integer, Rational};

use super::exactly;
use crate::fast::balls::tables::{
    Constant, STAGE_BITS, STAGE_ROWS, STAGES, TENS, TERMS, WORDS, exponent_of_ten, reduction,
};

const BITS: u32 = 64 * WORDS as u32;
const PRECISION: u32 = 3 * BITS;

fn rows() -> impl Iterator<Item = (usize, usize)> {
    (0..STAGES).flat_map(|stage| (0..STAGE_ROWS).map(move |row| (stage, row)))
}

fn constants() -> impl Iterator<Item = Constant> {
    (rows().map(|(stage, row)| Constant::Exp2 { stage, row }))
        .chain(rows().map(|(stage, row)| Constant::Log2 { stage, row }))
        .chain((1..=TERMS).map(Constant::Exp2Term))
        .chain((1..=TERMS).map(Constant::Log2Term))
        .chain((-TENS..=TENS).map(Constant::Ten))
}

/// row·h.
fn steps(stage: usize, row: usize) -> Rational {
    Rational::from(row) >> (STAGE_BITS * (stage as u32 + 1))
}

/// The constant times 2^`BITS`, rounded down.
fn digits(constant: Constant) -> Integer {
    let ln_2 = Float::with_val(PRECISION, Log2);
    let value = match constant {
        Constant::Exp2 { stage, row } => Float::with_val(PRECISION, steps(stage, row)).exp2() - 1u8,
        Constant::Log2 { stage, row } => {
            -(1u8 - (Float::with_val(PRECISION, reduction(stage, row)) >> 64u32)).log2()
        }
        Constant::Exp2Term(k) => ln_2.pow(k) / Integer::from(Integer::factorial(k as u32)),
        Constant::Log2Term(k) => (ln_2 * k).recip().fract(),
        Constant::Ten(k) => {
            let size = Rational::from(10).pow(k as i32) >> exponent_of_ten(k);
            assert!((0.5..1.0).contains(&size), "{k}");
            return (size << BITS).floor().into_numer_denom().0;
        }
    };
    // MPFR's few roundings cannot have moved it across a whole number.
    let (whole, rest) = (value << BITS).trunc_fract(Float::new(PRECISION));
    assert!((1e-9..1.0 - 1e-9).contains(&rest) || (rest == 0 && whole == 0), "{constant:?}");
    whole.to_integer().unwrap()
}

#[test]
fn each_constant_is_rounded_down_at_every_width() {
    if std::env::var_os("INEKO_BLESS").is_some() {
        let width = BITS as usize / 4;
        let text: String = constants().map(|x| format!("{:0width$x}\n", digits(x))).collect();
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/fast/balls/tables.txt");
        return std::fs::write(file, text).unwrap();
    }
    for constant in constants() {
        let digits = digits(constant);
        let rounded =
            |words: u32| Rational::from(digits.clone() >> (BITS - 64 * words)) >> (64 * words);
        assert_eq!(exactly(constant.value::<WORDS>()), rounded(WORDS as u32), "{constant:?}");
        assert_eq!(exactly(constant.value::<3>()), rounded(3), "{constant:?}");
        assert_eq!(exactly(constant.value::<2>()), rounded(2), "{constant:?}");
        assert_eq!(exactly(constant.value::<1>()), rounded(1), "{constant:?}");
    }
}

#[test]
fn each_reduction_is_rounded_down() {
    for (stage, row) in rows() {
        let d = 1u8 - (steps(stage, row) + 1u8).recip();
        assert_eq!((d << 64u32).floor(), reduction(stage, row), "{stage}, {row}");
    }
}
