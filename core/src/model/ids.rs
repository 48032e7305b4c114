//! Ids are the serials that UO clients see. One is used again only when all the others have had their turn.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::translation::{read_id, write_id};

/// The id of a template, place, script, account or prop.
pub type Key = smol_str::SmolStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MobileId(#[serde(serialize_with = "write_id", deserialize_with = "read_id")] pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemId(#[serde(serialize_with = "write_id", deserialize_with = "read_id")] pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GuildId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartyId(pub u32);

impl ItemId {
    pub const FIRST: ItemId = ItemId(0x4000_0000);
    /// Serials from here up are left to the UO frontend, for hair, saddles and shop windows.
    pub const END: ItemId = ItemId(0x7000_0000);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EntityId {
    Mobile(MobileId),
    Item(ItemId),
}

impl EntityId {
    pub fn mobile(self) -> Option<MobileId> {
        match self {
            EntityId::Mobile(id) => Some(id),
            EntityId::Item(_) => None,
        }
    }

    pub fn item(self) -> Option<ItemId> {
        match self {
            EntityId::Item(id) => Some(id),
            EntityId::Mobile(_) => None,
        }
    }
}

impl Serialize for EntityId {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        write_id(&u32::from(*self), out)
    }
}

impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<EntityId, D::Error> {
        read_id(input).map(EntityId::from)
    }
}

impl From<u32> for EntityId {
    fn from(serial: u32) -> EntityId {
        if serial < ItemId::FIRST.0 { MobileId(serial).into() } else { ItemId(serial).into() }
    }
}

impl From<EntityId> for u32 {
    fn from(id: EntityId) -> u32 {
        let (EntityId::Mobile(MobileId(serial)) | EntityId::Item(ItemId(serial))) = id;
        serial
    }
}

impl From<MobileId> for EntityId {
    fn from(id: MobileId) -> EntityId {
        EntityId::Mobile(id)
    }
}

impl From<ItemId> for EntityId {
    fn from(id: ItemId) -> EntityId {
        EntityId::Item(id)
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        u32::from(*self).fmt(out)
    }
}

impl fmt::Display for MobileId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
