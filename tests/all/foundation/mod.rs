//! Tests of foundation.
