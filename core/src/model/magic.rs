//! What magic keeps.

use serde::{Deserialize, Serialize};

/// Kept on every mobile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caster {}

/// Kept on a spellbook, a rune or a gate.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Enchantment {}
