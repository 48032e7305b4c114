//! Where a player takes an item from, and whether scripts let them.

use crate::{
    model::{ItemId, ItemPlace, MobileId, ScriptEvent},
    protocol::Outcome,
    world::{RootPlace, World},
};

pub enum TakenFrom {
    OwnBody,
    /// Their pack, bank box or side of a trade.
    OwnContainer,
    Corpse(ItemId),
    Elsewhere,
}

pub fn taken_from(world: &World, player: MobileId, place: ItemPlace) -> TakenFrom {
    let is_corpse = |item| world.item(item).is_ok_and(|item| item.details().corpse.is_some());
    match place {
        ItemPlace::Worn(bearer, _) if bearer == player => TakenFrom::OwnBody,
        ItemPlace::Worn(..) | ItemPlace::Ground(_) => TakenFrom::Elsewhere,
        ItemPlace::Inside(container, _) => match world.root(container) {
            Ok(RootPlace::Worn(bearer, _)) if bearer == player => TakenFrom::OwnContainer,
            Ok(RootPlace::Ground(outermost, _)) if is_corpse(outermost) => TakenFrom::Corpse(outermost),
            _ => TakenFrom::Elsewhere,
        },
    }
}

/// Every way in which a player takes an item from its place asks this.
pub fn ask_scripts_to_take(world: &mut World, player: MobileId, item: ItemId) -> Outcome {
    match taken_from(world, player, world.item(item)?.place) {
        TakenFrom::OwnBody => world.ask_scripts(ScriptEvent::BeforeUnequip, (player, item)),
        TakenFrom::OwnContainer => Ok(()),
        TakenFrom::Corpse(corpse) => world.ask_scripts(ScriptEvent::BeforeLoot, (player, item, corpse)),
        TakenFrom::Elsewhere => world.ask_scripts(ScriptEvent::BeforePickUp, (player, item)),
    }
}
