//! Random intervals around exact points, and the test that an interval holds a true value.

use std::fmt::Debug;

use fastrand::Rng;
use rug::float::Round;
use rug::ops::AssignRound;
use rug::{Float, Integer};

use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::{Relation, Signs};
use crate::fast::Arithmetic;

/// What the tests need of a arithmetic beyond its arithmetic.
pub trait Tested: Arithmetic<Interval: Debug> + Debug {
    /// Binary exponents at which it overflows or underflows.
    const EDGES: [i32; 3];

    fn random(rng: &mut Rng) -> Self;
    fn precision(self) -> u32;
    fn convert(self, x: Enclosure) -> Self::Interval;
    fn ends(x: &Self::Interval) -> [Float; 2];

    /// An exact point, and an interval that holds it.
    fn sample(self, rng: &mut Rng) -> (Float, Self::Interval) {
        let point = self.number(rng);
        let interval = self.surround(&point, rng);
        (point, interval)
    }

    /// Often whole, near 1, or at the edge of the range.
    fn number(self, rng: &mut Rng) -> Float {
        let bits = self.precision();
        let digits =
            (0..=bits / 64).fold(Integer::from(1), |digits, _| (digits << 64u32) + rng.u64(..));
        let fraction = Float::with_val(bits, &digits) >> digits.significant_bits();
        let size = match rng.u8(..12) {
            0..=2 => Float::with_val(bits, rng.u8(..5)),
            3 => Float::with_val(bits, rng.u8(..40)) / 4,
            4 => ((fraction - 0.75) >> rng.u32(..bits + 2)) + 1,
            5 => fraction << rng.i32(-80..80),
            6 => fraction << (Self::EDGES[rng.usize(..3)] / rng.i32(1..4)),
            7 => fraction << rng.i32(8..12),
            _ => fraction << rng.i32(-3..4),
        };
        let size: Float = if size.is_finite() { size } else { Float::with_val(bits, 1) };
        if rng.u8(..3) == 0 { -size } else { size }
    }

    /// A point, a thin interval, a wide one or an endless one, and perhaps with the nonzero flag.
    fn surround(self, point: &Float, rng: &mut Rng) -> Self::Interval {
        let (bits, style) = (self.precision(), rng.u8(..4));
        let [lo, hi] = [(-1.0, Round::Down), (1.0, Round::Up)].map(|(side, round)| {
            let step = match (style, rng.u8(..4)) {
                (0, _) | (_, 0) => Float::new(bits),
                (1, _) => point.clone().abs() >> rng.u32(bits / 2..=bits),
                (2, _) => point.clone().abs() >> rng.u32(..bits),
                (_, 1) => Float::with_val(bits, f64::INFINITY),
                (_, 2) => point.clone().abs(),
                _ => self.number(rng).abs(),
            };
            Float::with_val_round(bits, point + &(step * side), round).0
        });
        let mpfr = Mpfr::new(bits);
        let plain = mpfr.between(lo, hi);
        let marked = plain.narrowed(Relation::Unequal, &mpfr.integer(0));
        self.convert(marked.filter(|_| !point.is_zero() && rng.bool()).unwrap_or(plain))
    }

    /// The true value, rounded both ways to far more bits than the arithmetic has.
    fn truth<T>(self, value: impl Fn() -> T) -> [Float; 2]
    where
        Float: AssignRound<T, Round = Round, Ordering = std::cmp::Ordering>,
    {
        [Round::Down, Round::Up]
            .map(|round| Float::with_val_round(2 * self.precision() + 100, value(), round).0)
    }

    /// The ends lie on the finer grid too, so this holds exactly if the interval holds the true
    /// value.
    #[track_caller]
    fn assert_holds(self, interval: &Self::Interval, [below, above]: [Float; 2], case: impl Debug) {
        let [lo, hi] = Self::ends(interval);
        let sign = if above > 0 {
            Signs::POSITIVE
        } else if below < 0 {
            Signs::NEGATIVE
        } else {
            Signs::ZERO
        };
        assert!(
            lo <= below && above <= hi && sign.within(self.signs(interval)),
            "{self:?}: {interval:?} misses {below} in {case:?}"
        );
    }
}

impl Tested for Mpfr {
    const EDGES: [i32; 3] = [(1 << 30) - 1, 1 - (1 << 30), 31];

    fn random(rng: &mut Rng) -> Self {
        let most = [4, 12, 70, 200, 1500][rng.usize(..5)];
        Self::new(rng.u32(2..=most))
    }

    fn precision(self) -> u32 {
        self.bits()
    }

    fn convert(self, x: Enclosure) -> Enclosure {
        x
    }

    fn ends(x: &Enclosure) -> [Float; 2] {
        [x.lo().clone(), x.hi().clone()]
    }
}

/// Runs `case` on seeded random precisions.
pub fn repeat<T: Tested>(seed: u64, mut case: impl FnMut(T, &mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..10_000 {
        case(T::random(&mut rng), &mut rng);
    }
}

/// The width of an interval in units of 2^−precision of its lower end.
pub fn units<T: Tested>(arithmetic: T, x: &T::Interval) -> f64 {
    let [lo, hi] = T::ends(x);
    (((hi - &lo) / lo.abs()) << arithmetic.precision()).to_f64()
}
