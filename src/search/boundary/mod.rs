//! Finds `boundary` certificates.
