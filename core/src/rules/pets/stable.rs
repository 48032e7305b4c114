//! The stable. Every town's stable is the same one.

use super::{foals, mounts, packs, token};
use crate::{
    model::{Gold, LedgerReason, Mobile, MobileId, Presence},
    protocol::{MoveKind, Outcome},
    rules::{combat, followers, goods::money},
    world::{GameEvent, World},
};

crate::messages! {
    pub(super) CANNOT("pets-stable-cannot", cliloc 1048053) = "You can't stable that!";
    NOT_YOURS("pets-stable-not-yours", cliloc 1042562) = "You do not own that pet!";
    NOT_AN_INN("pets-stable-not-an-inn", cliloc 502672) = "Sorry, I am not an inn.";
    SUMMONED("pets-stable-summoned", cliloc 502673) = "I can not stable summoned creatures.";
    LOADED("pets-stable-loaded", cliloc 1042563) = "You need to unload your pet.";
    BUSY("pets-stable-busy", cliloc 1042564) = "I'm sorry. Your pet seems to be busy.";
    FULL("pets-stable-full", cliloc 1042565) = "You have too many pets in the stables!";
    OVERFULL("pets-stable-overfull") = "First claim the pets that the stable has no room for.";
    NO_GOLD("pets-stable-no-gold", cliloc 1042556) = "Thou dost not have enough gold, not even in thy bank account.";
    NOT_STABLED("pets-not-stabled") = "You have no such pet in the stable.";
    STAYED("pets-stable-too-many-followers", cliloc 1049612) = "{ $pet } remained in the stables because you have too many followers.";
}

pub(super) const FEES: LedgerReason = LedgerReason::STABLE_FEES;

pub fn stabled(world: &World, owner: MobileId) -> Vec<MobileId> {
    followers::owned(world, owner).filter(|pet| pet.presence == Presence::Stabled).map(|pet| pet.id).collect()
}

pub fn has_stall(world: &World, owner: MobileId) -> Outcome {
    FULL.unless(stabled(world, owner).len() < world.settings().ultima.stable.max_pets.0 as usize)
}

/// Ask before a pet is left where it could later be sent to the stable. That is what bounds the overflow.
pub fn check_not_overfull(world: &World, owner: MobileId) -> Outcome {
    OVERFULL.when(stabled(world, owner).len() > world.settings().ultima.stable.max_pets.0 as usize)
}

pub(super) fn may_stable(world: &World, owner: MobileId, pet: &Mobile) -> Outcome {
    may_be_kept(world, owner, pet)?;
    has_stall(world, owner)
}

/// Whether it is fit to be taken out of the world for a while.
pub(super) fn may_be_kept(world: &World, owner: MobileId, pet: &Mobile) -> Outcome {
    NOT_AN_INN.when(pet.is_human())?;
    let service = pet.service.as_ref().filter(|service| service.owner == owner).ok_or(NOT_YOURS)?;
    SUMMONED.when(service.is_summoned())?;
    CANNOT.when(service.tamed().is_none())?;
    LOADED.unless(packs::load_of(world, pet.id).is_empty())?;
    BUSY.when(combat::opponent(pet).is_some())
}

/// The fee is paid once, from the pack and then the bank.
pub fn stable(world: &mut World, owner: MobileId, pet: MobileId) -> Outcome {
    may_stable(world, owner, world.present(pet)?)?;
    let fee = Gold(world.settings().ultima.stable.fee.0.into());
    NO_GOLD.when(money::wealth(world, owner) < fee)?;
    mounts::bring_within_reach(world, owner, pet)?;
    money::pay(world, owner, fee, FEES)?;
    put_in_stall(world, pet)?;
    world.report(GameEvent::Did { player: owner, deed: "stable", to: world.mobile(pet)?.template.clone() });
    Ok(())
}

pub(super) fn put_in_stall(world: &mut World, pet: MobileId) -> Outcome {
    token::cancel_trade(world, pet)?;
    world.withdraw(pet, Presence::Stabled, MoveKind::Quietly)
}

pub fn claim(world: &mut World, owner: MobileId, pet: MobileId) -> Outcome {
    world.present(owner)?;
    NOT_STABLED.unless(stabled(world, owner).contains(&pet))?;
    foals::check_grown(world, world.mobile(pet)?)?;
    if world.settings().ultima.stable.check_followers {
        fits(world, owner, pet)?;
    }
    mounts::bring_out(world, owner, pet)
}

pub(super) fn fits(world: &World, owner: MobileId, pet: MobileId) -> Outcome {
    let slots = followers::slots(world, world.mobile(pet)?);
    STAYED.with("pet", world.definite_name(pet)).unless(followers::has_room(world, owner, slots))
}
