//! The world's ids are the client's serials. The client also wants serials for things that the world has no id for.

use liegeward_core::model::{EntityId, ItemId, MobileId};

use crate::wire::Serial;

impl<T: Into<EntityId>> From<T> for Serial {
    fn from(id: T) -> Serial {
        Serial(id.into().into())
    }
}

/// What a client takes for items on a mobile.
#[derive(Clone, Copy)]
pub enum Part {
    Hair,
    Beard,
    Saddle,

    ShopStock,
    ShopResale,
}

const PART_BITS: u32 = 3;
const FIRST_WARE: u32 = ItemId::END.0 + (1 << 27);
/// A client draws a ware as a creature if it has a mobile's serial.
const FIRST_ANIMAL_WARE: u32 = ItemId::FIRST.0 - MOST_WARES as u32;
/// A price list counts in one byte.
pub const MOST_WARES: usize = 255;

pub fn part(mobile: MobileId, part: Part) -> Serial {
    Serial(ItemId::END.0 + (mobile.0 << PART_BITS | part as u32) % (FIRST_WARE - ItemId::END.0))
}

/// `position` is below `MOST_WARES`.
pub fn ware(position: usize, is_animal: bool) -> Serial {
    Serial(if is_animal { FIRST_ANIMAL_WARE } else { FIRST_WARE } + position as u32)
}
