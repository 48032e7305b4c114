//! Tests of realm.
