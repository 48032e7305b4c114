//! A creature that is put away in an item. It is the same creature when it comes back.
//!
//! Meanwhile it has no owner and takes no follower slot: the item remembers whom it served, and can change hands.

use super::{
    mounts, obedience, ownership, packs, stable,
    state::{FollowerService, StoredCreature},
    token, transfer,
};
use crate::{
    model::{Item, ItemId, LedgerReason, Mobile, MobileId, Presence},
    protocol::{Message, MoveKind, Outcome},
    rules::{combat, followers, goods, refusals::alive, spawning},
    world::World,
};

crate::messages! {
    CANNOT("pets-put-away-cannot") = "{ $creature } cannot be put away.";
    FIGHTING("pets-put-away-fighting") = "{ $creature } is in a fight.";
    LOADED("pets-put-away-loaded") = "{ $creature } must be unloaded first.";
    NO_HOLDER("pets-put-away-no-holder") = "{ $item } cannot hold a creature.";
    OCCUPIED("pets-put-away-occupied") = "{ $item } already holds a creature.";
    EMPTY("pets-bring-back-empty") = "{ $item } holds no creature.";
    NO_ROOM("pets-bring-back-no-room") = "You have too many followers to take { $creature }.";
    WOULD_NOT_OBEY("pets-bring-back-would-not-obey") = "{ $creature } would not obey you.";
    HOLDS("pets-put-away-holds") = "Holds { $name }";
    HOLDS_NAMED("pets-put-away-holds-named") = "Holds { $name }, { $kind }";
    SENT_TO_STABLE("pets-put-away-stabled") = "What held { $creature } is gone. Your pet is safe in the stable.";
}

/// The creature in an item.
pub fn captive_in(world: &World, item: ItemId) -> Outcome<&Mobile> {
    let captive = world.item(item)?.details().captive.as_ref();
    world.mobile(captive.ok_or_else(|| EMPTY.with("item", world.definite_name(item)))?.creature)
}

/// Whose it was when it was put away.
pub fn captives_owner(item: &Item) -> Option<MobileId> {
    Some(item.details().captive.as_ref()?.service.as_ref()?.owner)
}

/// For a pet or a wild animal. Wages, a summons and a contract would all run on, so those who have them stay out.
pub fn put_away(world: &mut World, creature: MobileId, item: ItemId) -> Outcome {
    let (animal, holder) = (world.present(creature)?, world.item(item)?);
    let (name, holders_name) = (animal.definite_name(), world.definite_name(item));
    let is_pet_or_wild = animal.service.as_ref().is_none_or(|service| service.tamed().is_some());
    let is_animal = !animal.is_player() && !animal.is_human() && animal.servant.is_none() && animal.is_alive();
    CANNOT.with("creature", &name).unless(is_animal && is_pet_or_wild)?;
    FIGHTING.with("creature", &name).when(combat::opponent(animal).is_some())?;
    LOADED.with("creature", &name).unless(packs::load_of(world, creature).is_empty())?;
    OCCUPIED.with("item", &holders_name).when(holder.details().captive.is_some())?;
    // A stack could be split, and the creature with it.
    let is_unfit = world.item_template(holder).stackable || world.holder(item) == Some(creature);
    NO_HOLDER.with("item", &holders_name).when(is_unfit || goods::is_in_trade(world, item))?;
    if let Some(owner) = animal.owner() {
        stable::check_not_overfull(world, owner)?;
    }

    token::cancel_trade(world, creature)?;
    combat::call_off(world, creature);
    world.set_home(creature, None)?;
    let service = world.set_service(creature, None)?;
    world.withdraw(creature, Presence::InItem(item), MoveKind::Quietly)?;
    let details = world.item_mut(item)?.details_mut();
    details.captive = Some(Box::new(StoredCreature { creature, service }));
    // Otherwise whoever loots the owner's corpse would have the pet.
    details.blessed = true;
    Ok(())
}

/// A pet comes back to its owner as it was. To anyone else it comes as if it had been transferred.
pub fn bring_back(world: &mut World, item: ItemId, player: MobileId) -> Outcome<MobileId> {
    world.player(player)?;
    alive(world, player)?;
    let (me, animal) = (world.present(player)?, captive_in(world, item)?);
    let (creature, name) = (animal.id, animal.definite_name());
    if let Some(owner) = captives_owner(world.item(item)?) {
        let has_room = followers::has_room(world, player, followers::slots(world, animal));
        NO_ROOM.with("creature", &name).unless(has_room)?;
        // Its loyalty counts, and that is kept with the item.
        let service = world.item(item)?.details().captive.as_ref().and_then(|captive| captive.service.clone());
        let as_it_was = Mobile { service: service.map(Box::new), ..animal.clone() };
        let would_obey = owner == player || obedience::control_chance(world, me, &as_it_was) > 0;
        WOULD_NOT_OBEY.with("creature", &name).unless(would_obey)?;
    }

    let captive = world.item_mut(item)?.details_mut().captive.take();
    if let Some(service) = captive.and_then(|captive| captive.service) {
        let (owner, terms) = (service.owner, service.terms);
        world.set_service(creature, Some(FollowerService { owner: player, ..service }))?;
        if owner != player {
            ownership::pass_on(world, player, creature, transfer::terms_for_a_new_owner(terms))?;
        }
    }
    mounts::bring_out(world, player, creature)?;
    if world.mobile(creature)?.service.is_none() {
        spawning::set_loose(world, creature, player, None)?;
    }
    Ok(creature)
}

/// The item has decayed, or been sold to a shop or destroyed. A pet goes to its owner's stable, however full.
pub(super) fn item_removed(world: &mut World, item: &Item) -> Outcome {
    let Some(StoredCreature { creature, service }) = item.details().captive.as_deref().cloned() else { return Ok(()) };
    let name = world.mobile(creature)?.definite_name();
    let Some(service) = service.filter(|service| world.player(service.owner).is_ok()) else {
        return world.remove_mobile(creature, LedgerReason::SCRIPTS);
    };
    let owner = service.owner;
    world.set_service(creature, Some(service))?;
    world.withdraw(creature, Presence::Stabled, MoveKind::Quietly)?;
    world.tell_or_keep(owner, SENT_TO_STABLE.with("creature", name));
    Ok(())
}

/// A pet can be called anything, so a buyer is told what it really is.
pub(super) fn describe(world: &World, item: ItemId) -> Option<Message> {
    world.item(item).ok()?.details().captive.as_ref()?;
    let creature = captive_in(world, item).ok()?;
    Some(match world.mobile_template(creature).name.as_ref().filter(|&kind| *kind != creature.name) {
        Some(kind) => HOLDS_NAMED.with("name", &creature.name).with("kind", kind),
        None => HOLDS.with("name", &creature.name),
    })
}
