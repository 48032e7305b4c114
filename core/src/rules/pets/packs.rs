//! What pack animals and hirelings carry for their owners.
//!
//! All that is in a follower's backpack is its owner's. A hireling keeps its own kit in a pouch that nobody opens.

use super::{
    gear,
    service::{listens_to, service},
};
use crate::{
    model::{ItemId, ItemPlace, Layer, Mobile, MobileId},
    protocol::{Event, Outcome},
    rules::{
        creation, goods,
        module::ItemAccess,
        refusals::{ARMS_LENGTH, in_reach},
    },
    world::{RootPlace, World},
};

crate::messages! {
    STRAPPED_ON("pets-pack-strapped-on") = "That is strapped on.";
    OVERFULL("pets-pack-owner-overfull") = "{ $owner } carries more things than a pack holds, and must first put some away.";
    LOADED("pets-pack-loaded") = "You load { $item } onto { $creature }.";
    pub(super) CARRIES_NOTHING("pets-carries-nothing") = "{ $pet } carries nothing of yours.";
    WEARS_NOTHING("pets-wears-nothing") = "{ $follower } wears nothing of yours.";
    GEAR_RETURNED("pets-gear-returned") = "{ $follower } hands back your gear.";
    HANDED_BACK("pets-load-handed-back") = "What { $creature } carried for you is in your pack, or at your feet.";
}

const ANIMALS_PACK: &str = "saddlebags";
const HIRELINGS_PACK: &str = "knapsack";

fn pack_template(world: &World, creature: &Mobile) -> Option<&'static str> {
    let service = creature.service.as_ref()?;
    if service.hired().is_some() {
        Some(HIRELINGS_PACK)
    } else if service.tamed().is_some() && is_pack_animal(world, creature) {
        Some(ANIMALS_PACK)
    } else {
        None
    }
}

/// One that has saddlebags keeps them, and its load, even if its template no longer says so.
fn is_pack_animal(world: &World, creature: &Mobile) -> bool {
    let pack = world.worn_on(creature.id, Layer::Backpack).and_then(|pack| world.item(pack).ok());
    world.mobile_template(creature).has("pack") || pack.is_some_and(|pack| pack.template == ANIMALS_PACK)
}

/// The owner, the friends and the staff may.
pub(super) fn may_open(world: &World, player: MobileId, creature: &Mobile) -> bool {
    let is_trusted = listens_to(creature, player) || world.authority(player).is_staff();
    is_trusted && pack_template(world, creature).is_some()
}

pub(super) fn access(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
    let Ok(RootPlace::Worn(bearer, Layer::Backpack)) = world.root(item) else { return None };
    if !may_open(world, player, world.present(bearer).ok()?) {
        return None;
    }
    if need == ItemAccess::Take && !world.is_movable(world.item(item).ok()?) {
        return Some(Err(STRAPPED_ON.into()));
    }
    let has_room = if need == ItemAccess::Fill { check_owners_pack(world, bearer) } else { Ok(()) };
    Some(in_reach(world, player, bearer, ARMS_LENGTH).and(has_room))
}

/// A load may be handed back into a full pack, which must not be a way to stretch that for ever.
fn check_owners_pack(world: &World, creature: MobileId) -> Outcome {
    let owner = service(world, creature)?.owner;
    let Some(pack) = world.worn_on(owner, Layer::Backpack) else { return Ok(()) };
    let most = world.item_template(world.item(pack)?).container.map_or(0, |limits| limits.max_items);
    // A full pack takes one stack more while a part is lifted out of another.
    OVERFULL.with("owner", world.definite_name(owner)).when(world.contents_within(pack).len() > most + 1)
}

/// Gives a pack to a new follower of a kind that carries one.
pub(super) fn provide(world: &mut World, creature: MobileId) -> Outcome {
    if pack_template(world, world.mobile(creature)?).is_some() {
        pack(world, creature)?;
    }
    Ok(())
}

fn pack(world: &mut World, creature: MobileId) -> Outcome<ItemId> {
    let template = pack_template(world, world.mobile(creature)?)
        .ok_or_else(|| CARRIES_NOTHING.with("pet", world.definite_name(creature)))?;
    creation::own_container(world, creature, Layer::Backpack, template)
}

pub(super) fn open(world: &mut World, player: MobileId, creature: MobileId) -> Outcome {
    in_reach(world, player, creature, ARMS_LENGTH)?;
    let pack = pack(world, creature)?;
    // A UO client must have been shown a new pack before it opens.
    world.send(player, Event::ItemShown(Box::new(world.item_look(world.item(pack)?))));
    world.open_container(player, pack)
}

pub fn load(world: &mut World, player: MobileId, creature: MobileId, item: ItemId) -> Outcome {
    check_owners_pack(world, creature)?;
    let (name, pack) = (world.item_name(world.item(item)?), pack(world, creature)?);
    goods::transfer(world, item, None, ItemPlace::Inside(pack, None))?;
    world.tell(player, LOADED.with("item", name).with("creature", world.definite_name(creature)));
    Ok(())
}

pub(super) fn load_of(world: &World, creature: MobileId) -> Vec<ItemId> {
    let carries = world.mobile(creature).is_ok_and(|creature| pack_template(world, creature).is_some());
    let pack = world.worn_on(creature, Layer::Backpack).filter(|_| carries).and_then(|pack| world.item(pack).ok());
    pack.map(|pack| pack.contents.clone()).unwrap_or_default()
}

/// For the order `undress`.
pub(super) fn return_gear(world: &mut World, creature: MobileId) -> Outcome {
    let (owner, name) = (service(world, creature)?.owner, world.definite_name(creature));
    let lent = gear::lent(world, world.mobile(creature)?);
    WEARS_NOTHING.with("follower", &name).when(lent.is_empty())?;
    in_reach(world, owner, creature, gear::HANDING_TILES)?;
    for item in lent {
        gear::give_back(world, owner, item)?;
    }
    world.tell(owner, GEAR_RETURNED.with("follower", name));
    gear::dress_again(world, creature)
}

/// Gives the owner back what a follower carried and wore of theirs, wherever the owner is.
pub fn hand_back(world: &mut World, creature: MobileId) -> Outcome {
    let load = [load_of(world, creature), gear::lent(world, world.mobile(creature)?)].concat();
    if load.is_empty() {
        return Ok(());
    }
    let owner = service(world, creature)?.owner;
    for item in load {
        gear::give_back(world, owner, item)?;
    }
    gear::dress_again(world, creature)?;
    world.tell_or_keep(owner, HANDED_BACK.with("creature", world.definite_name(creature)));
    Ok(())
}
