//! Tests of servants.
