//! What kingdoms and their offices keep.

use serde::{Deserialize, Serialize};

use super::{Book, Gold, Key, Shelf};

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Citizen {
    /// `None` for one who has never sworn to another than the kingdom that all start in.
    pub kingdom: Option<Key>,
}

#[derive(Default)]
pub struct Books {
    /// By kingdom.
    pub treasuries: Book<Key, Gold>,
}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        vec![("treasuries", &mut self.treasuries)]
    }
}
