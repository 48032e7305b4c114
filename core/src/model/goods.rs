//! What food, crafts and trade keep.

use serde::{Deserialize, Serialize};

use super::Shelf;

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appetite {}

/// Kept on an item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ware {}

#[derive(Default)]
pub struct Books {}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        vec![]
    }
}
