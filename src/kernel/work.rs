//! How hard the kernel may try: the ladder of precisions, and a meter for its work.

use std::cell::Cell;

use crate::exact::Expr;
use crate::limits;

/// Which arithmetic may accept a comparison. The answers do not depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiers {
    All,
    /// For saved files, so that they are judged by other arithmetic than made them.
    MpfrOnly,
}

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Where a comparison is given up. By default 65536 bits, or more for long numerals.
    pub max_bits: Option<u32>,
    #[cfg_attr(not(hardware_tier), allow(dead_code))]
    pub tiers: Tiers,
}

const FIRST_BITS: u32 = 128;
const DEFAULT_MAX_BITS: u32 = 1 << 16;

impl Effort {
    pub fn first_bits(self) -> u32 {
        self.max_bits.map_or(FIRST_BITS, |bits| bits.min(FIRST_BITS))
    }

    /// Only below a rung of MPFR that sees all that doubles see.
    #[cfg(hardware_tier)]
    pub fn uses_hardware(self) -> bool {
        self.tiers == Tiers::All && self.first_bits() == FIRST_BITS
    }

    /// The top of the ladder, where the longest numeral takes `numeral_bits`.
    pub fn last_bits(self, numeral_bits: u32) -> u32 {
        self.max_bits.unwrap_or(numeral_bits.saturating_mul(4).clamp(DEFAULT_MAX_BITS, limits::BITS))
    }

    /// The precisions to try: a cheap one, one that holds the numerals, and then doubling.
    pub fn ladder(self, numeral_bits: u32) -> impl Iterator<Item = u32> + use<> {
        let last = self.last_bits(numeral_bits);
        let next = move |&bits: &u32| (bits < last).then(|| (2 * bits).max(numeral_bits + FIRST_BITS).min(last));
        std::iter::successors(Some(self.first_bits()), next)
    }
}

/// The work that is left, in units of about a microsecond. Once it is spent, nothing more is proved.
#[derive(Debug)]
pub struct Work {
    pub effort: Effort,
    left: Cell<u64>,
}

impl Work {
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

    /// Pays for a walk through `expr`.
    pub fn read(&self, expr: &Expr) -> bool {
        const NODES_A_UNIT: usize = 16;
        let affordable = usize::try_from(self.left()).unwrap_or(usize::MAX).saturating_mul(NODES_A_UNIT);
        self.spend(expr.nodes(affordable).map_or(u64::MAX, |nodes| (nodes / NODES_A_UNIT) as u64))
    }

    /// The price of a power, logarithm or exponential. Other operations cost a sixteenth.
    pub fn price(bits: u32) -> u64 {
        let words = u64::from(bits / 64);
        4 + words * words.isqrt() / 2
    }
}
