//! What faith keeps.

use serde::{Deserialize, Serialize};

use super::Shelf;

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Believer {}

#[derive(Default)]
pub struct Books {}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        vec![]
    }
}
