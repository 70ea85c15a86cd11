//! Outward-rounded arithmetic in MPFR: `docs/format.md#enclosures`.
//!
//! If each argument holds a real number, the result holds the true value. An interval is never
//! empty and never NaN: an operation that may be undefined at some point of its arguments says so,
//! and gives no interval. "Not certainly positive" does not mean "negative".
//!
//! It is exact only where the format promises that, because every other checker has to match it.
//!
//! Read `enclosure`, `undefined`, `mpfr`, `arithmetic`, `elementary`, `power`, `root` and `guess`,
//! in that order.

mod arithmetic;
mod elementary;
mod enclosure;
mod guess;
mod mpfr;
mod power;
mod root;
mod undefined;

pub use enclosure::Enclosure;
pub use guess::sharing_roots;
pub use mpfr::Mpfr;
pub use undefined::{Cause, Partial, Undefined};

#[cfg(all(test, feature = "tool"))]
pub(crate) mod tests;
