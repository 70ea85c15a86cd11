//! The constants of `docs/arithmetic.md#tables`. Each is a number in [0, 1), rounded down.
//!
//! `tables.txt` has one on each line, in hexadecimal. A test makes that file with MPFR, and holds
//! every line to it.

use super::fraction::Fraction;

/// The words of a constant, and so the most that a ball may have.
pub const WORDS: usize = 6;
/// An argument is reduced in this many stages, each of which takes this many bits off it.
pub const STAGES: usize = 3;
pub const STAGE_BITS: u32 = 8;
pub const STAGE_ROWS: usize = 1 << STAGE_BITS;
/// The terms of a series that the widest ball needs.
pub const TERMS: usize = terms(WORDS);
/// The powers of ten that are listed, on either side of 1.
pub const TENS: i64 = 128;

/// The terms after which a series in a reduced argument has a remainder of less than ε.
pub const fn terms(words: usize) -> usize {
    (64 * words).div_ceil(STAGES * STAGE_BITS as usize) - 1
}

/// The constants, in the order of the file. A stage counts from 0, and has h = 256^−(stage + 1).
#[derive(Clone, Copy, Debug)]
pub enum Constant {
    /// 2^(row·h) − 1.
    Exp2 { stage: usize, row: usize },
    /// −log₂(1 − d), for the [`reduction`] d of that stage and row.
    Log2 { stage: usize, row: usize },
    /// (ln 2)^k/k!, for k from 1.
    Exp2Term(usize),
    /// 1/(k ln 2) modulo 1, for k from 1. Only the first has a whole part, which is 1.
    Log2Term(usize),
    /// 10^k/2^e, for the [`exponent_of_ten`] e.
    Ten(i64),
}

const LOG2: usize = STAGES * STAGE_ROWS;
const EXP2_TERMS: usize = 2 * LOG2;
const LOG2_TERMS: usize = EXP2_TERMS + TERMS;
const FIRST_TEN: usize = LOG2_TERMS + TERMS;
const LINES: usize = FIRST_TEN + 2 * TENS as usize + 1;

impl Constant {
    #[inline(always)]
    pub fn value<const N: usize>(self) -> Fraction<N> {
        let line = match self {
            Self::Exp2 { stage, row } => stage * STAGE_ROWS + row,
            Self::Log2 { stage, row } => LOG2 + stage * STAGE_ROWS + row,
            Self::Exp2Term(k) => EXP2_TERMS + k - 1,
            Self::Log2Term(k) => LOG2_TERMS + k - 1,
            Self::Ten(k) => FIRST_TEN + (k + TENS) as usize,
        };
        Fraction(std::array::from_fn(|i| COLUMNS[N - 1 - i][line]))
    }
}

/// The e with 2^(e − 1) ≤ 10^k < 2^e, for a power that is listed. 217706/2¹⁶ is about log₂ 10.
#[inline(always)]
pub fn exponent_of_ten(k: i64) -> i32 {
    ((k * 217_706) >> 16) as i32 + 1
}

/// d·2⁶⁴, where d is 1 − 1/(1 + row·h) rounded down to one word.
#[inline(always)]
pub fn reduction(stage: usize, row: usize) -> u64 {
    static REDUCTIONS: [[u64; STAGE_ROWS]; STAGES] = {
        let (mut table, mut n) = ([[0; STAGE_ROWS]; STAGES], 0);
        while n < STAGES * STAGE_ROWS {
            let (stage, row) = (n / STAGE_ROWS, n % STAGE_ROWS);
            let steps = 1u128 << (STAGE_BITS as usize * (stage + 1));
            table[stage][row] = (((row as u128) << 64) / (steps + row as u128)) as u64;
            n += 1;
        }
        table
    };
    REDUCTIONS[stage][row]
}

/// The first word of every line, then the second, and so on: narrow balls keep theirs in the cache.
static COLUMNS: [[u64; LINES]; WORDS] = {
    let text = include_bytes!("tables.txt");
    let (mut columns, mut digits, mut at) = ([[0; LINES]; WORDS], 0, 0);
    while at < text.len() {
        if !matches!(text[at], b'\n' | b'\r') {
            let digit = if text[at] >= b'a' { text[at] - b'a' + 10 } else { text[at] - b'0' };
            let word = &mut columns[digits / 16 % WORDS][digits / 16 / WORDS];
            *word = *word << 4 | digit as u64;
            digits += 1;
        }
        at += 1;
    }
    columns
};
