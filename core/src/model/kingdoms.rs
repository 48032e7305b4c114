//! What kingdoms and their offices keep.

use serde::{Deserialize, Serialize};

use super::Shelf;

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Citizen {}

#[derive(Default)]
pub struct Books {}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        vec![]
    }
}
