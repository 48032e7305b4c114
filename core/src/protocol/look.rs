//! How mobiles and items appear to one viewer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{
    Conditions, Direction, Hair, ItemId, ItemPlace, Key, Layer, MobileId, Notoriety, Position, Sex, terrain::Building,
};

/// All that a step needs to say. It is `Copy`, since steps are most of the traffic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MobilePose {
    pub id: MobileId,
    pub body: u16,
    pub hue: u16,
    pub sex: Sex,
    pub position: Position,
    pub facing: Direction,
    pub running: bool,
    pub conditions: Conditions,
    pub notoriety: Notoriety,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MobileLook {
    pub pose: MobilePose,
    pub name: Key,
    pub title: Option<Key>,
    pub relation: MobileRole,
    /// Percent of full hits.
    pub health: u8,
    pub hair: Option<Hair>,
    pub beard: Option<Hair>,
    /// The backpack is among these.
    pub worn: Vec<WornLook>,
    /// What it rides, as the saddle graphic that a UO client draws.
    pub mount: Option<Hair>,
    /// Changes whenever the tooltip may have.
    pub revision: u32,
}

/// What a mobile is to the players at large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MobileRole {
    Player,
    Follower { owner: MobileId, is_summoned: bool },
    Servant,
    Person,
    Creature,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WornLook {
    pub id: ItemId,
    pub graphic: u16,
    pub hue: u16,
    pub layer: Layer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemLook {
    pub id: ItemId,
    /// With its article or count: `an apple`, `24 gold coins`.
    pub name: String,
    pub graphic: u16,
    pub hue: u16,
    pub amount: u32,
    pub place: ItemPlace,
    pub movable: bool,
    /// For a container, the picture that a UO client opens.
    pub gump: Option<u16>,
    pub corpse: Option<CorpseLook>,
    /// Doors, signs and the like: on maps, but not worth listing.
    pub scenery: bool,
    pub is_door: bool,
    /// For the foundation of a house. A console draws its walls from the map, so it is not sent there.
    #[serde(skip)]
    pub building: Option<Arc<Building>>,
    pub lit: bool,
    /// Changes whenever the tooltip may have.
    pub revision: u32,
}

impl ItemLook {
    pub fn on_ground(&self) -> Option<Position> {
        if let ItemPlace::Ground(at) = self.place { Some(at) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CorpseLook {
    pub body: u16,
    pub facing: Direction,
    /// What a person's corpse is drawn in: of the things that it holds, the first for each layer.
    pub dress: Vec<WornLook>,
}
