//! Loyalty, and how time wears it down.

use super::{
    ownership,
    service::{service, service_mut},
    state::Tamed,
};
use crate::{
    model::{Mobile, MobileId},
    protocol::{Event, Message, Outcome},
    rules::verb,
    world::{StoredTimer, VIEW_RANGE, World},
};

crate::messages! {
    DESPERATE("pets-desperate", cliloc 1043270) = "{ $pet } looks around desperately.";
    GOES_WILD("pets-goes-wild", cliloc 1043255) = "{ $pet } has decided it is better off without a master!";
    NO_LOYALTY("pets-no-loyalty") = "Only a tame pet has loyalty.";
    OUT_OF_RANGE("pets-loyalty-out-of-range") = "Loyalty is from 0 to 100.";
}

const DESPERATE_BELOW: u8 = 10;
/// A pet with this much is in no danger of going wild for some hours.
pub(super) const CONTENTED: u8 = 50;

pub(super) const DRAIN: StoredTimer = StoredTimer::on_mobile("pet.drain", drain);

pub fn loyalty(creature: &Mobile) -> Option<u8> {
    Some(creature.service.as_ref()?.tamed()?.loyalty)
}

/// Sets it with no consequence: a pet at 0 goes wild at its next loss.
pub fn set_loyalty(world: &mut World, creature: MobileId, loyalty: u8) -> Outcome {
    service_mut(world, creature)?.tamed_mut().ok_or(NO_LOYALTY)?.loyalty = loyalty;
    Ok(())
}

pub(super) fn set_by_staff(world: &mut World, creature: MobileId, value: &str) -> Outcome {
    let loyalty = u8::try_from(verb::number::<i64>(value)?).ok().filter(|&it| it <= Tamed::FULL_LOYALTY);
    set_loyalty(world, creature, loyalty.ok_or(OUT_OF_RANGE)?)
}

/// A hireling or a summon has none to change.
pub(super) fn change(world: &mut World, creature: MobileId, points: i32) -> Outcome {
    let Some(before) = loyalty(world.mobile(creature)?) else { return Ok(()) };
    let after = (i32::from(before) + points).clamp(0, Tamed::FULL_LOYALTY.into()) as u8;
    if after != before {
        set_loyalty(world, creature, after)?;
    }
    if points >= 0 {
        return Ok(());
    }
    let next_drain_is_last = u32::from(after) <= world.settings().ultima.pets.loyalty_drain.0;
    if after == 0 {
        announce(world, creature, GOES_WILD)?;
        ownership::release(world, creature)?;
    } else if after < DESPERATE_BELOW || next_drain_is_last {
        announce(world, creature, DESPERATE)?;
    }
    Ok(())
}

/// To those who see it, and to its owner wherever they are.
fn announce(world: &mut World, creature: MobileId, news: Message) -> Outcome {
    let (owner, news) = (service(world, creature)?.owner, news.with("pet", world.definite_name(creature)));
    let mut onlookers = world.players_near(world.position_of(creature)?, VIEW_RANGE);
    onlookers.retain(|&player| player != owner);
    world.send_to(&onlookers, Event::Notice(news.clone().into()));
    world.tell_or_keep(owner, news);
    Ok(())
}

/// For a pet that came by its owner in some other way than taming: bought, or raised from its corpse.
pub(super) fn start_draining(world: &mut World, creature: MobileId) -> Outcome {
    if world.timer_deadline(creature, &DRAIN).is_none() {
        restart_draining(world, creature)?;
    }
    Ok(())
}

pub(super) fn restart_draining(world: &mut World, creature: MobileId) -> Outcome {
    if loyalty(world.mobile(creature)?).is_some() {
        world.set_timer(creature, &DRAIN, world.now() + world.settings().ultima.pets.loyalty_drain_minutes.duration());
    }
    Ok(())
}

/// The hour runs on wherever the pet is, and counts only if pet and owner are both in the world at its end.
fn drain(world: &mut World, pet: MobileId) -> Outcome {
    restart_draining(world, pet)?;
    let creature = world.mobile(pet)?;
    if !creature.is_present() || !creature.owner().is_some_and(|owner| world.is_online(owner)) {
        return Ok(());
    }
    // Nobody can tell what a pet eats while its template is away.
    if !world.content.mobiles.contains_key(&creature.template) {
        return Ok(());
    }
    change(world, pet, -(world.settings().ultima.pets.loyalty_drain.0 as i32))
}
