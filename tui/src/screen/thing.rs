//! A creature or an item, as much of it as pointing, menus and dragging need.

use liegeward_core::{
    model::{EntityId, ItemPlace, MobileId},
    protocol::{ItemLook, MobileLook},
    text,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub id: EntityId,
    pub name: String,
    pub amount: u32,
    pub kind: Kind,
    pub is_container: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mobile,
    Carried,
    Worn,
    /// On the ground or in somebody else's container.
    Loose,
    Fixed,
}

impl Thing {
    pub fn named_mobile(id: MobileId, name: String) -> Thing {
        Thing { id: id.into(), name, amount: 1, kind: Kind::Mobile, is_container: false }
    }

    pub fn mobile(look: &MobileLook) -> Thing {
        Thing::named_mobile(look.pose.id, text::full_name(look))
    }

    /// An item that the player does not have.
    pub fn item(look: &ItemLook) -> Thing {
        let kind = if look.movable { Kind::Loose } else { Kind::Fixed };
        Thing {
            id: look.id.into(),
            name: look.name.clone(),
            amount: look.amount,
            kind,
            is_container: look.gump.is_some(),
        }
    }

    pub fn possession(look: &ItemLook) -> Thing {
        let kind = if matches!(look.place, ItemPlace::Worn(..)) { Kind::Worn } else { Kind::Carried };
        Thing { kind, ..Thing::item(look) }
    }

    pub fn can_be_dragged(&self) -> bool {
        !matches!(self.kind, Kind::Mobile | Kind::Fixed)
    }
}
