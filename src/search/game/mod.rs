//! Finds `game` certificates.
