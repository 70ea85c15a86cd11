//! Tests of orbit.
