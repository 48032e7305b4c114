//! Tests of pets.
