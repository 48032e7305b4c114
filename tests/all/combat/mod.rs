//! Tests of combat.
