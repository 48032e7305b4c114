//! A pet that a seller or a house's pen keeps for its owner. It is out of the world, and stays its owner's until it is sold.

use super::{
    mounts, obedience, ownership,
    service::{in_earshot, own, service},
    stable, token, transfer,
};
use crate::{
    model::{MobileId, Presence},
    protocol::{MoveKind, Outcome},
    rules::followers,
    world::World,
};

crate::messages! {
    NOT_A_PET("pets-sale-not-a-pet") = "Only a tamed animal can be left there.";
    WOULD_NOT_OBEY("pets-sale-would-not-obey") = "{ $pet } would not obey you. You need more skill in taming and lore.";
    NO_ROOM("pets-sale-no-room") = "You have too many followers to take { $pet }.";
}

/// In thousandths. Even a pet far beyond its owner obeys now and then, which is not enough for a buyer.
const LEAST_CONTROL: u16 = 500;

pub fn may_hand_in(world: &World, owner: MobileId, pet: MobileId) -> Outcome {
    let creature = own(world, owner, pet)?;
    NOT_A_PET.when(creature.is_human() || creature.service.as_ref().is_none_or(|it| it.tamed().is_none()))?;
    in_earshot(world, owner, pet)?;
    stable::may_be_kept(world, owner, world.present(pet)?)
}

pub fn hand_in(world: &mut World, pet: MobileId, kept: Presence) -> Outcome {
    token::cancel_trade(world, pet)?;
    world.withdraw(pet, kept, MoveKind::Quietly)
}

/// A buyer must be able to command it. Its owner need only have room.
pub fn may_collect(world: &World, player: MobileId, pet: MobileId) -> Outcome {
    let (taker, creature) = (world.present(player)?, world.mobile(pet)?);
    let would_obey =
        creature.owner() == Some(player) || obedience::control_chance(world, taker, creature) >= LEAST_CONTROL;
    WOULD_NOT_OBEY.with("pet", creature.definite_name()).unless(would_obey)?;
    let fits = followers::has_room(world, player, followers::slots(world, creature));
    NO_ROOM.with("pet", creature.definite_name()).unless(fits)
}

pub fn collect(world: &mut World, player: MobileId, pet: MobileId) -> Outcome {
    mounts::bring_out(world, player, pet)?;
    if world.mobile(pet)?.owner() != Some(player) {
        let terms = transfer::terms_for_a_new_owner(service(world, pet)?.terms);
        ownership::pass_on(world, player, pet, terms)?;
    }
    Ok(())
}

/// However full the stable is.
pub fn send_to_stable(world: &mut World, pet: MobileId) -> Outcome {
    world.withdraw(pet, Presence::Stabled, MoveKind::Quietly)
}
