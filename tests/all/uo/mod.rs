//! Tests of uo.
