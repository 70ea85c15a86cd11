//! Finds `map` certificates.
