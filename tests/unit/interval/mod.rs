//! Tests of both interval tiers. The reference is plain MPFR at far higher precision, or exact rationals.

mod containment;
#[cfg(hardware_tier)]
mod hardware;
mod mpfr;
mod root;
mod sample;
