//! Numbers in [0, 1) with N words after the point. ε = 2^(−64N) is their last place.

/// The words, the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction<const N: usize>(pub [u64; N]);

impl<const N: usize> Fraction<N> {
    pub const BITS: i32 = 64 * N as i32;
    pub const ZERO: Self = Self([0; N]);

    /// word/2⁶⁴.
    #[inline(always)]
    pub fn of_word(word: u64) -> Self {
        Self::ZERO.with_top(word)
    }

    /// a/b rounded down, for a < b.
    #[inline(always)]
    pub fn quotient(mut a: u64, b: u64) -> Self {
        let mut quotient = Self::ZERO;
        for word in quotient.0.iter_mut().rev() {
            *word = (pair(a, 0) / u128::from(b)) as u64;
            a = (pair(a, 0) - u128::from(*word) * u128::from(b)) as u64;
        }
        quotient
    }

    /// The first 64 bits after the point.
    #[inline(always)]
    pub fn top(self) -> u64 {
        self.0[N - 1]
    }

    /// With these of its first 64 bits set as well.
    #[inline(always)]
    pub fn with_top(mut self, bits: u64) -> Self {
        self.0[N - 1] |= bits;
        self
    }

    /// Without its first `bits` bits, which are fewer than 64.
    #[inline(always)]
    pub fn without_top(mut self, bits: u32) -> Self {
        self.0[N - 1] &= u64::MAX >> bits;
        self
    }

    /// The first 53 bits, so a double that is less by under 2⁻⁵³.
    #[inline(always)]
    pub fn double(self) -> f64 {
        (self.top() >> 11).cast_signed() as f64 / (1u64 << 53) as f64
    }

    /// The zeros between the point and the first 1, if there is one.
    #[inline(always)]
    pub fn leading_zeros(self) -> Option<i32> {
        let word = (0..N).rfind(|&i| self.0[i] != 0)?;
        Some(64 * (N - 1 - word) as i32 + self.0[word].leading_zeros().cast_signed())
    }

    /// The sum modulo 1, and whether it reached 1.
    #[inline(always)]
    pub fn plus(mut self, other: Self) -> (Self, bool) {
        let mut carry = false;
        for (word, &other) in self.0.iter_mut().zip(&other.0) {
            let sum = u128::from(*word) + u128::from(other) + u128::from(carry);
            (*word, carry) = (sum as u64, sum >> 64 != 0);
        }
        (self, carry)
    }

    /// The difference modulo 1, and whether it is negative.
    #[inline(always)]
    pub fn minus(mut self, other: Self) -> (Self, bool) {
        let mut borrow = false;
        for (word, &other) in self.0.iter_mut().zip(&other.0) {
            let difference = i128::from(*word) - i128::from(other) - i128::from(borrow);
            (*word, borrow) = (difference as u64, difference < 0);
        }
        (self, borrow)
    }

    /// 1 − ε − self if the condition holds, and else self. A branch on it would be hard to predict.
    #[inline(always)]
    pub fn complement_if(self, condition: bool) -> Self {
        let mask = u64::from(condition).wrapping_neg();
        Self(self.0.map(|word| word ^ mask))
    }

    /// The product, rounded down.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let mut product = Self::ZERO;
        for i in 0..N {
            product = self.times_word(other.0[i], product);
        }
        product
    }

    /// (self · word + lower)/2⁶⁴, rounded down.
    #[inline(always)]
    pub fn times_word(self, word: u64, lower: Self) -> Self {
        let (mut result, mut carry) = (Self::ZERO, 0);
        for i in 0..N {
            // At most (2⁶⁴ − 1)² + 2(2⁶⁴ − 1), which is 2¹²⁸ − 1.
            let sum = u128::from(self.0[i]) * u128::from(word) + u128::from(lower.0[i]) + carry;
            if i > 0 {
                result.0[i - 1] = sum as u64;
            }
            carry = sum >> 64;
        }
        result.with_top(carry as u64)
    }

    /// self · 2^bits modulo 1, for bits ≥ 0.
    #[inline(always)]
    pub fn up(mut self, mut bits: i32) -> Self {
        while bits >= 64 && self != Self::ZERO {
            self = Self(std::array::from_fn(|i| if i > 0 { self.0[i - 1] } else { 0 }));
            bits -= 64;
        }
        Self(std::array::from_fn(|i| {
            let below = if i > 0 { self.0[i - 1] } else { 0 };
            (pair(self.0[i], below) << (bits & 63) >> 64) as u64
        }))
    }

    /// self/2^bits rounded down, for bits ≥ 0.
    #[inline(always)]
    pub fn down(mut self, mut bits: i32) -> Self {
        let above = |words: [u64; N], i: usize| words.get(i + 1).copied().unwrap_or(0);
        while bits >= 64 && self != Self::ZERO {
            self = Self(std::array::from_fn(|i| above(self.0, i)));
            bits -= 64;
        }
        Self(std::array::from_fn(|i| (pair(above(self.0, i), self.0[i]) >> (bits & 63)) as u64))
    }
}

#[inline(always)]
fn pair(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}
