//! Who left each piece of furniture standing.

use serde::{Deserialize, Serialize};

use crate::model::{ItemId, MobileId, NamedTables, Time, TrackedMap};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlacedFurniture {
    pub(super) owner: MobileId,
    pub(super) last_used: Time,
}

#[derive(Default)]
pub struct Tables {
    pub(super) standing: TrackedMap<ItemId, PlacedFurniture>,
    /// The same pieces, by owner.
    pub(super) by_owner: TrackedMap<(MobileId, ItemId), ()>,
}

impl Tables {
    pub fn was_left_by(&self, piece: ItemId, player: MobileId) -> bool {
        self.by_owner.contains_key(&(player, piece))
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("furniture", &mut self.standing), ("furniture_by_owner", &mut self.by_owner)]
    }
}
