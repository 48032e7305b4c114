//! What servants, their contracts and their land keep.

use serde::{Deserialize, Serialize};

use super::Shelf;

/// Kept on a servant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Servant {}

/// Kept on a contract.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contract {}

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Employer {}

#[derive(Default)]
pub struct Books {}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        vec![]
    }
}
