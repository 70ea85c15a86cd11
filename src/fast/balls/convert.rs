//! Balls from other numbers, and back: `docs/arithmetic.md#conversions`.

use rug::Integer;
use rug::float::Round;
use rug::integer::Order;

use super::ball::{Ball, MOST_EXPONENT, sign_of, two_to};
use super::fraction::Fraction;
use super::tables::{Constant, TENS, exponent_of_ten};
use crate::checker::interval::Enclosure;
use crate::checker::language::{Decimal, Signs};

impl<const N: usize> Ball<N> {
    #[inline(always)]
    pub fn ln_2() -> Self {
        Self::new(1, Constant::Exp2Term(1).value(), Self::EPSILON, 0)
    }

    #[inline(always)]
    pub fn log2_e() -> Self {
        let half = Constant::Log2Term(1).value().down(1).with_top(1 << 63);
        Self::new(1, half, Self::EPSILON, 1)
    }

    /// 10^k.
    #[inline(always)]
    pub fn ten_to(k: i64) -> Self {
        if !(-TENS..=TENS).contains(&k) {
            return Self::unlisted_ten_to(k);
        }
        let size = Constant::Ten(k).value();
        Self { size, radius: Self::EPSILON, exponent: exponent_of_ten(k), sign: 1 }
    }

    #[cold]
    fn unlisted_ten_to(k: i64) -> Self {
        let root = Self::ten_to(k / 2);
        root * root * Self::ten_to(k % 2)
    }

    #[inline(always)]
    pub fn decimal(number: &Decimal) -> Self {
        let digits = match number.word() {
            Some(word) => Self::integer(word),
            None => Self::scaled_integer(number.digits(), 0),
        };
        if number.exponent() == 0 { digits } else { digits * Self::ten_to(number.exponent()) }
    }

    /// n·2^exponent.
    fn scaled_integer(n: Integer, exponent: i32) -> Self {
        let bits = Fraction::<N>::BITS;
        let sign = sign_of(n.is_negative());
        let dropped = n.significant_bits().saturating_sub(bits.cast_unsigned());
        let exponent = i64::from(exponent) + i64::from(dropped) + i64::from(bits);
        if exponent.abs() > i64::from(MOST_EXPONENT) {
            return Self::UNKNOWN;
        }
        let mut size = Fraction::ZERO;
        (n.abs() >> dropped).write_digits(&mut size.0, Order::Lsf);
        Self::new(sign, size, if dropped > 0 { Self::EPSILON } else { 0.0 }, exponent as i32)
    }

    /// The numbers within `radius` of x.
    #[inline(always)]
    pub fn around(x: f64, radius: f64) -> Self {
        let reach = x.abs() + radius;
        if reach.is_nan() || reach >= two_to(900) {
            return Self::UNKNOWN;
        }
        let exponent = ((reach.to_bits() >> 52) as i32 - 1022).max(-900);
        let word = (x.abs() * two_to(63 - exponent)) as i64;
        let size = Fraction::of_word(word.cast_unsigned() << 1);
        Self::new(sign_of(x < 0.0), size, radius * two_to(-exponent) + two_to(-63), exponent)
    }

    /// A ball round the lower end of an interval, which holds all of it.
    pub fn enclosing(x: &Enclosure) -> Self {
        let Some((digits, exponent)) = x.lo().to_integer_exp() else {
            return Self::UNKNOWN;
        };
        let lo =
            if digits == 0 { Self::integer(0) } else { Self::scaled_integer(digits, exponent) };
        let width = (x.width() >> lo.exponent).to_f64_round(Round::Up);
        Self::new(lo.sign, lo.size, lo.radius + width + Self::EPSILON, lo.exponent)
    }
}

/// What the search uses to guess. No certificate rests on these.
impl<const N: usize> Ball<N> {
    /// The midpoint, as a ball of its own.
    #[inline]
    pub fn midpoint(self) -> Self {
        if self.radius.is_finite() { Self { radius: 0.0, ..self } } else { self }
    }

    /// About the midpoint, and about the radius, if they are of moderate size.
    #[inline]
    pub fn roughly(self) -> (f64, f64) {
        let scale = two_to(self.exponent.clamp(-1000, 1000));
        let size = self.size.double() * scale;
        (f64::from(self.sign) * size, self.radius * scale)
    }

    /// The decimals n·10^exponent and (n + 1)·10^exponent, if the ball lies between n > 0 and n + 1
    /// by a margin of this share of its size.
    #[inline]
    pub fn between_neighbours(self, share: f64, exponent: i64) -> Option<[Decimal; 2]> {
        let bits = Fraction::<N>::BITS;
        if self.signs() != Signs::POSITIVE || !(1..bits).contains(&self.exponent) {
            return None;
        }
        let margin = (self.radius + share) * two_to(self.exponent);
        let past_n = self.size.up(self.exponent);
        if !(past_n.double() > margin && past_n.complement_if(true).double() > margin) {
            return None;
        }
        let words = self.size.down(bits - self.exponent).0;
        Some([0, 1].map(|more| match self.exponent {
            ..63 => Decimal::new(words[0].cast_signed() + more, exponent),
            _ => Decimal::from_parts(Integer::from_digits(&words, Order::Lsf) + more, exponent),
        }))
    }
}
