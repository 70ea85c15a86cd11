//! Tests of the intervals, against plain MPFR at far higher precision or exact rationals.

pub(crate) mod containment;
mod mpfr;
mod root;
pub(crate) mod sample;
