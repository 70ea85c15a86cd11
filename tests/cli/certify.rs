//! Tests of certify.
