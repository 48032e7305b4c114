//! Pets that wait in the stable, for free, while their owner is away.

use super::{loyalty::loyalty, mounts, service::service_mut, stable};
use crate::{
    content::settings::pets::OnLogout,
    model::{Mobile, MobileId},
    protocol::{Failure, Outcome},
    rules::{combat, land},
    world::{StoredTimer, World},
};

pub(super) const LONG_ABSENCE: StoredTimer = StoredTimer::on_mobile("pet.owner_away", board_the_abandoned);

pub(super) fn owner_left(world: &mut World, owner: MobileId) -> Outcome {
    let pets = world.mobile(owner)?.owned.clone();
    let patience = world.settings().ultima.fairness.absent_owner_days.duration();
    if !pets.is_empty() && !patience.is_zero() {
        world.set_timer(owner, &LONG_ABSENCE, world.now() + patience);
    }
    if world.settings().ultima.pets.on_logout == OnLogout::Stable {
        for pet in pets {
            if world.present(pet).and_then(|pet| stable::may_stable(world, owner, pet)).is_ok() {
                board(world, pet)?;
            }
        }
    }
    Ok(())
}

/// Otherwise the squares would fill with the pets of all who ever gave the game up.
fn board_the_abandoned(world: &mut World, owner: MobileId) -> Outcome {
    let is_turned_off = world.settings().ultima.fairness.absent_owner_days.duration().is_zero();
    if is_turned_off || stable::check_not_overfull(world, owner).is_err() {
        return Ok(());
    }
    for pet in world.mobile(owner)?.owned.clone() {
        if world.present(pet).is_ok_and(|pet| is_abandoned(world, owner, pet)) {
            combat::call_off(world, pet);
            board(world, pet)?;
        }
    }
    Ok(())
}

/// Hirelings and summons leave by themselves.
fn is_abandoned(world: &World, owner: MobileId, pet: &Mobile) -> bool {
    loyalty(pet).is_some() && !land::is_own_land(world, owner, pet.position)
}

fn board(world: &mut World, pet: MobileId) -> Outcome {
    stable::put_in_stall(world, pet)?;
    service_mut(world, pet)?.boarded = true;
    Ok(())
}

pub(super) fn owner_returned(world: &mut World, owner: MobileId) -> Outcome {
    world.cancel_timer(owner, &LONG_ABSENCE);
    let is_alive = world.mobile(owner)?.is_alive();
    for pet in stable::stabled(world, owner) {
        if is_alive && world.mobile(pet)?.service.as_ref().is_some_and(|service| service.boarded) {
            service_mut(world, pet)?.boarded = false;
            let outcome = stable::fits(world, owner, pet).and_then(|()| mounts::bring_out(world, owner, pet));
            match outcome {
                Err(Failure::Refused(why)) => world.tell(owner, why),
                other => other?,
            }
        }
    }
    Ok(())
}
