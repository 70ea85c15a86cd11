//! How hard the checker may try: the levels of precision, and a meter for its work.
//!
//! Nothing here can make a statement pass. The prices only have to grow as the real cost does, so
//! that no certificate makes the checker run on and on.

use std::cell::Cell;

use crate::checker::language::{Expr, Function, Name, Operator};
use crate::checker::limits;

/// The first level. It is cheap, and settles all but near ties.
const FIRST_BITS: u32 = 128;
/// The last level, unless the user or a long numeral asks for more.
const DEFAULT_MAX_BITS: u32 = 1 << 16;

/// How far precision may be raised.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// Where a comparison is given up. By default 65536 bits, or more for long numerals.
    pub max_bits: Option<u32>,
}

impl Effort {
    /// The precision that is tried first.
    pub fn first_bits(self) -> u32 {
        self.max_bits.map_or(FIRST_BITS, |bits| bits.min(FIRST_BITS))
    }

    /// The precision that is tried last, where the longest numeral takes `numeral_bits`.
    pub fn last_bits(self, numeral_bits: u32) -> u32 {
        // Near a double root, n digits of the root hang on 2n digits of the function. The other
        // factor of 2 leaves one more doubling.
        let for_numerals = numeral_bits.saturating_mul(4);
        self.max_bits.unwrap_or(for_numerals.clamp(DEFAULT_MAX_BITS, limits::BITS))
    }

    /// The precisions to try: a cheap one, one that holds the numerals, and then doubling.
    pub fn levels(self, numeral_bits: u32) -> impl Iterator<Item = u32> + use<> {
        let last = self.last_bits(numeral_bits);
        std::iter::successors(Some(self.first_bits()), move |&bits| {
            let next = (2 * bits).max(numeral_bits + FIRST_BITS);
            (bits < last).then_some(next.min(last))
        })
    }
}

/// The work that is left, in units of about a microsecond. Once it is spent, no step starts.
#[derive(Debug)]
pub struct Work {
    pub effort: Effort,
    left: Cell<u64>,
}

impl Work {
    /// All the work that one certificate may take.
    pub fn new(effort: Effort) -> Self {
        Self::limited(effort, limits::WORK)
    }

    pub fn limited(effort: Effort, units: u64) -> Self {
        Self { effort, left: Cell::new(units) }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    /// Pays for work that is about to be done. False if it cannot be paid for.
    pub fn spend(&self, units: u64) -> bool {
        self.left.set(self.left().saturating_sub(units));
        !self.is_spent()
    }

    /// Pays for a walk through `expr`. False if it cannot be paid for.
    pub fn read(&self, expr: &Expr) -> bool {
        const NODES_A_UNIT: usize = 16;
        // Parts may be shared, so even counting the nodes has to stop when the work would run out.
        let left = usize::try_from(self.left()).unwrap_or(usize::MAX);
        match expr.nodes(left.saturating_mul(NODES_A_UNIT)) {
            Some(nodes) => self.spend((nodes / NODES_A_UNIT) as u64),
            None => self.spend(u64::MAX),
        }
    }

    /// The price of a power, logarithm or exponential. MPFR's time grows about as words^1.5.
    pub fn price(bits: u32) -> u64 {
        let words = u64::from(bits / 64);
        4 + words * words.isqrt() / 2
    }

    /// The price of the top operation of `expr`.
    pub fn price_of(expr: &Expr, bits: u32) -> u64 {
        let power = Self::price(bits);
        match expr {
            // φ(s) = s^p + (2 − s^q)^r has three powers.
            Expr::Apply(Function::Phi, _) => 3 * power,
            Expr::Apply(Function::Exp | Function::Ln, _)
            | Expr::Binary(Operator::Pow, _)
            | Expr::Name(Name::E) => power,
            _ => 1 + power / 16,
        }
    }
}
