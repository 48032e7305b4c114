//! Tests of goods.
