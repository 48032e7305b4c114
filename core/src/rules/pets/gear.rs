//! Arms, armour and clothes that an owner lends a hireling. Its own wait in its pouch meanwhile.

use super::service::{own, service, service_mut};
use crate::{
    model::{ItemId, ItemPlace, Layer, Mobile, MobileId},
    protocol::Outcome,
    rules::{
        creation, goods,
        module::ItemAccess,
        refusals::{ARMS_LENGTH, in_reach},
    },
    world::World,
};

crate::messages! {
    NO_GEAR("pets-gear-refused") = "{ $follower } cannot wear that.";
    WEARS("pets-gear-worn") =
        "{ $follower } takes up { $item }. It stays yours: say \"{ $name } undress\" to have it back.";
    SWAPPED("pets-gear-swapped") = "{ $follower } hands back { $item }.";
}

/// As far as a guard stands from its owner.
pub(super) const HANDING_TILES: u16 = 3;
const POUCH: &str = "knapsack";

fn is_worn_by(world: &World, item: ItemId, wearer: MobileId) -> bool {
    world.item(item).is_ok_and(|item| matches!(item.place, ItemPlace::Worn(bearer, _) if bearer == wearer))
}

/// What it wears of its owner's.
pub(super) fn lent(world: &World, follower: &Mobile) -> Vec<ItemId> {
    let mut lent = follower.service.as_ref().map(|service| service.gear.lent.clone()).unwrap_or_default();
    lent.retain(|&item| is_worn_by(world, item, follower.id));
    lent
}

/// An owner's hireling puts on a thing. What it takes off goes back to the owner if that was lent too.
pub fn equip(world: &mut World, owner: MobileId, id: MobileId, item: ItemId) -> Outcome {
    let (follower, piece) = (own(world, owner, id)?, world.item(item)?);
    let (name, called) = (follower.definite_name(), follower.name.clone());
    let may_wear = world.settings().ultima.pets.hireling_gear && service(world, id)?.hired().is_some();
    let layer = world.item_template(piece).layer.filter(|layer| layer.is_dress() && may_wear && piece.amount == 1);
    let layer = layer.ok_or_else(|| NO_GEAR.with("follower", &name))?;

    for worn in goods::in_the_way(world, id, piece) {
        if service(world, id)?.was_lent(worn) {
            world.tell(owner, SWAPPED.with("follower", &name).with("item", world.definite_name(worn)));
            give_back(world, owner, worn)?;
        } else {
            let pouch = creation::own_container(world, id, Layer::Bank, POUCH)?;
            world.move_item(worn, ItemPlace::Inside(pouch, None))?;
            service_mut(world, id)?.gear.set_aside.push(worn);
        }
    }
    world.move_item(item, ItemPlace::Worn(id, layer))?;
    service_mut(world, id)?.gear.lent.push(item);
    world.tell(owner, WEARS.with("follower", name).with("item", world.definite_name(item)).with("name", called));
    dress_again(world, id)
}

/// Into the owner's pack, or at their feet if that is full. What cannot be left there, the pack takes however full.
pub(super) fn give_back(world: &mut World, owner: MobileId, item: ItemId) -> Outcome {
    let pack = ItemPlace::Inside(creation::backpack(world, owner)?, None);
    let packed = goods::transfer(world, item, None, pack);
    if world.allow_refusal(packed).is_some() {
        return Ok(());
    }
    if let Ok(feet) = world.position_of(owner)
        && !goods::holds_lasting(world, item)
    {
        let fallen = goods::let_fall(world, owner, item, feet);
        if world.allow_refusal(fallen).is_some() {
            return Ok(());
        }
    }
    world.move_item(item, pack)
}

/// Forgets what has been taken back, and puts on each of its own things that there is room for again.
pub(super) fn dress_again(world: &mut World, id: MobileId) -> Outcome {
    let follower = world.mobile(id)?;
    if follower.service.as_ref().is_none_or(|service| service.gear.lent.is_empty()) {
        return Ok(());
    }
    let lent = lent(world, follower);
    let gear = &mut service_mut(world, id)?.gear;
    gear.lent = lent;
    for item in std::mem::take(&mut gear.set_aside) {
        let Ok(piece) = world.item(item) else { continue };
        match world.item_template(piece).layer {
            Some(layer) if goods::in_the_way(world, id, piece).is_empty() => {
                world.move_item(item, ItemPlace::Worn(id, layer))?
            }
            _ => service_mut(world, id)?.gear.set_aside.push(item),
        }
    }
    Ok(())
}

/// An owner may take what they lent, as from the paperdoll.
pub(super) fn access(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
    let ItemPlace::Worn(bearer, _) = world.item(item).ok()?.place else { return None };
    let service = world.mobile(bearer).ok()?.service.as_ref()?;
    let is_theirs = service.owner == player && service.was_lent(item);
    (is_theirs && need == ItemAccess::Take).then(|| in_reach(world, player, bearer, ARMS_LENGTH))
}
