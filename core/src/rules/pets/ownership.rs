//! How a creature comes to work for someone, and how that ends.

use strum::{EnumIter, IntoStaticStr};

use super::{
    packs,
    service::{in_earshot, own, service, service_mut},
    state::{FollowerService, ServiceTerms, Tamed},
    token,
};
use crate::{
    model::{LedgerReason, MobileId},
    protocol::Outcome,
    rules::{combat, followers, spawning},
    world::{GameEvent, World},
};

crate::messages! {
    RELEASE("pets-release-question", cliloc 1046257) = "Are you sure you want to release your pet?";
    DISMISSED("pets-hireling-released") = "You release { $hireling }, who keeps the gold.";
    RELEASED("pets-released") = "You release { $pet }.";
    RELEASE_TITLE("pets-release-title") = "Release { $pet }";
}

/// What came of taming or hiring, as scripts know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum AcquisitionResult {
    Ok,
    NotAnNpc,
    NotTamable,
    AlreadyOwned,
    TooManyFollowers,
    NoPlayer,
    TooLittleGold,
}

pub fn may_take_on(world: &World, player: MobileId, creature: MobileId) -> AcquisitionResult {
    match world.present(creature) {
        _ if world.player(player).is_err() => AcquisitionResult::NoPlayer,
        Err(_) => AcquisitionResult::NotAnNpc,
        Ok(it) if it.is_player() || it.servant.is_some() => AcquisitionResult::NotAnNpc,
        Ok(it) if it.service.is_some() => AcquisitionResult::AlreadyOwned,
        Ok(it) if spawning::check_not_reserved(world, it, player).is_err() => AcquisitionResult::AlreadyOwned,
        Ok(it) if !followers::has_room(world, player, followers::slots(world, it)) => {
            AcquisitionResult::TooManyFollowers
        }
        Ok(_) => AcquisitionResult::Ok,
    }
}

pub fn tame(world: &mut World, player: MobileId, creature: MobileId) -> AcquisitionResult {
    let is_listed = world.mobile(creature).is_ok_and(|it| world.content.taming.creatures.contains_key(&it.template));
    match may_take_on(world, player, creature) {
        AcquisitionResult::Ok | AcquisitionResult::AlreadyOwned | AcquisitionResult::TooManyFollowers if !is_listed => {
            AcquisitionResult::NotTamable
        }
        AcquisitionResult::Ok => {
            let taken = take_on(world, player, creature, ServiceTerms::Tamed(Tamed::NEW));
            if world.allow_refusal(taken).is_some() { AcquisitionResult::Ok } else { AcquisitionResult::NotAnNpc }
        }
        refused => refused,
    }
}

/// A taming or a hire, which scripts and missions hear of.
pub fn take_on(world: &mut World, owner: MobileId, creature: MobileId, terms: ServiceTerms) -> Outcome {
    pass_on(world, owner, creature, terms)?;
    let (hired, to) = (matches!(terms, ServiceTerms::Hired(_)), world.mobile(creature)?.template.clone());
    world.report(GameEvent::Tamed { creature, owner, hired });
    world.report(GameEvent::Did { player: owner, deed: if hired { "hire" } else { "tame" }, to });
    Ok(())
}

/// It leaves its spawn region and any fight, and follows. A former owner gets back its load, and that owner's friends
/// and orders are forgotten.
pub(super) fn pass_on(world: &mut World, owner: MobileId, creature: MobileId, terms: ServiceTerms) -> Outcome {
    token::cancel_trade(world, creature)?;
    packs::hand_back(world, creature)?;
    let home = world.set_home(creature, None)?;
    let former = world.set_service(creature, Some(FollowerService::new(owner, terms)))?;
    let (former_home, former_name) = former.map_or((home, None), |former| (former.former_home, former.former_name));
    let service = service_mut(world, creature)?;
    (service.former_home, service.former_name) = (former_home, former_name);
    combat::call_off(world, creature);
    Ok(())
}

/// It is wild or free again, with its old name, and may count for its spawn region. A summon vanishes.
pub fn release(world: &mut World, creature: MobileId) -> Outcome {
    if service(world, creature)?.is_summoned() {
        return world.remove_mobile(creature, LedgerReason::SUMMONS);
    }
    token::cancel_trade(world, creature)?;
    packs::hand_back(world, creature)?;
    combat::stop_fighting(world, creature);
    let Some(FollowerService { owner, former_home, former_name, .. }) = world.set_service(creature, None)? else {
        return Ok(());
    };
    spawning::set_loose(world, creature, owner, former_home)?;
    if let Some(name) = former_name {
        world.mobile_mut(creature)?.name = name;
    }
    Ok(())
}

/// A pet's owner is asked first. A hireling's contract ends at once.
pub(super) fn ask_to_release(world: &mut World, player: MobileId, creature: MobileId) -> Outcome {
    let is_hired = service(world, creature)?.hired().is_some();
    let let_go = move |world: &mut World| {
        let name = own(world, player, creature)?.definite_name();
        in_earshot(world, player, creature)?;
        release(world, creature)?;
        world.tell(player, if is_hired { DISMISSED.with("hireling", name) } else { RELEASED.with("pet", name) });
        Ok(())
    };
    if is_hired {
        return let_go(world);
    }
    world.confirm(player, RELEASE_TITLE.with("pet", world.definite_name(creature)), RELEASE, let_go)
}
