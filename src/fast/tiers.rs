//! The arithmetics that are cheaper than MPFR, in the order in which they are tried.

use super::arithmetic::Arithmetic;
use super::balls::{self, Balls, InBalls, in_balls};
use crate::checker::Effort;

/// A computation that can be done in any arithmetic.
pub trait InAnyTier {
    type Found;

    fn run<A: Arithmetic>(&mut self, arithmetic: A) -> Option<Self::Found>;
}

/// What the first tier finds that finds anything, where the longest decimal has this many bits.
///
/// A tier is used only if the checker may go to a precision at which it sees as much.
#[inline(always)]
pub fn climb<T: InAnyTier>(effort: Effort, bits: u32, task: &mut T) -> Option<T::Found> {
    #[cfg(hardware_level)]
    if bits <= f64::MANTISSA_DIGITS
        && super::doubles::may_be_used(effort)
        && let Some(found) = task.run(super::doubles::Hardware)
    {
        return Some(found);
    }
    balls::may_be_used(effort).then(|| in_balls(bits, &mut OnBalls(task)))?
}

struct OnBalls<'a, T>(&'a mut T);

impl<T: InAnyTier> InBalls for OnBalls<'_, T> {
    type Found = T::Found;

    #[inline(never)]
    fn at<const N: usize>(&mut self) -> Option<T::Found> {
        self.0.run(Balls::<N>)
    }
}
