//! Tests of coq.
