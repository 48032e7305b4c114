//! Riding. The mount is the same creature under its rider as beside them.

use super::{service::service_mut, state::Order, token};
use crate::{
    model::{MobileId, Presence},
    protocol::{MoveKind, Outcome},
    rules::{
        combat, movement,
        refusals::{alive, in_reach},
    },
    world::{GameEvent, World},
};

crate::messages! {
    NO_MOUNT("pets-mount-not-rideable") = "{ $creature } cannot be ridden.";
    NOT_TAME("pets-mount-not-tame", cliloc 501263) = "That mount does not look broken! You would have to tame it to ride it.";
    NOT_YOURS("pets-mount-not-yours", cliloc 501264) = "This isn't your mount; it refuses to let you ride.";
    MOUNTED_ALREADY("pets-mounted-already", cliloc 1005583) = "Please dismount first.";
    WRONG_SHAPE("pets-mount-wrong-shape") = "You cannot ride in that shape.";
    ON_FOOT("pets-on-foot") = "You are not riding anything.";
    MOUNTED("pets-mounted") = "You mount { $creature }.";
    DISMOUNTED("pets-dismounted") = "You dismount from { $creature }.";
}

pub(super) fn mount(world: &mut World, rider: MobileId, creature: MobileId) -> Outcome {
    alive(world, rider)?;
    let (me, steed) = (world.present(rider)?, world.present(creature)?);
    NO_MOUNT.with("creature", steed.definite_name()).when(world.saddle(steed).is_none() || steed.is_summon())?;
    MOUNTED_ALREADY.when(me.mount.is_some())?;
    WRONG_SHAPE.when(me.is_in_another_shape())?;
    if !me.power().is_staff() {
        NOT_YOURS.unless(steed.owner().ok_or(NOT_TAME)? == rider)?;
    }
    let to = steed.template.clone();
    bring_within_reach(world, rider, creature)?;
    token::cancel_trade(world, creature)?;
    combat::stop_fighting(world, creature);
    world.withdraw(creature, Presence::RiddenBy(rider), MoveKind::Quietly)?;
    world.caption(rider, MOUNTED.with("creature", world.definite_name(creature)));
    world.report(GameEvent::Did { player: rider, deed: "mount", to });
    Ok(())
}

/// A creature is mounted or stabled from one tile away. One that follows at its usual two takes the last step itself.
pub(super) fn bring_within_reach(world: &mut World, player: MobileId, creature: MobileId) -> Outcome {
    let (here, pet) = (world.position_of(player)?, world.present(creature)?);
    if pet.position.distance(here) == 2 && pet.service.as_ref().is_some_and(|it| it.order == Order::Follow(player)) {
        movement::approach(world, creature, here, 1, false)?;
    }
    in_reach(world, player, creature, 1)
}

pub(super) fn dismount(world: &mut World, rider: MobileId) -> Outcome {
    let creature = world.mobile(rider)?.mount.ok_or(ON_FOOT)?;
    bring_out(world, rider, creature)?;
    world.caption(rider, DISMOUNTED.with("creature", world.definite_name(creature)));
    Ok(())
}

pub(super) fn fall_off(world: &mut World, rider: MobileId) -> Outcome {
    if world.mobile(rider)?.mount.is_some() {
        dismount(world, rider)?;
    }
    Ok(())
}

/// Puts a creature back in the world where a player stands. It forgets its order, and follows its owner.
pub(super) fn bring_out(world: &mut World, player: MobileId, creature: MobileId) -> Outcome {
    if let Ok(service) = service_mut(world, creature) {
        (service.order, service.boarded) = (Order::Follow(service.owner), false);
    }
    world.place(creature, world.mobile(player)?.position, MoveKind::Quietly)
}
