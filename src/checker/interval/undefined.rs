//! Why an operation gave no interval.

use super::enclosure::Enclosure;
use crate::checker::language::Signs;

/// What is known of an operation that is not certainly defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// The intervals are too wide to tell.
    Perhaps,
    /// It is undefined at every point of the arguments.
    Certainly(Cause),
}

/// The ways to leave a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("a division by zero")]
    DivisionByZero,
    #[error("the square root of a negative number")]
    NegativeRadicand,
    #[error("the logarithm of a number that is not positive")]
    Logarithm,
    #[error("a negative base under a power that is not a whole number")]
    NegativeBase,
    #[error("zero to a power that is not positive")]
    PowerOfZero,
    #[error("phi outside [0, 2^(1/q)]")]
    OutsidePhi,
    #[error("a fixed point of a game that has none, or infinitely many")]
    NoFixedPoint,
}

/// The result of an operation that has a domain.
pub type Partial<T> = Result<T, Undefined>;

/// For an operation that is defined just where `x` has one of the `allowed` signs.
pub(super) fn require_signs(x: &Enclosure, allowed: Signs, cause: Cause) -> Partial<()> {
    if x.signs().within(allowed) {
        Ok(())
    } else if x.signs().within(!allowed) {
        Err(Undefined::Certainly(cause))
    } else {
        Err(Undefined::Perhaps)
    }
}
