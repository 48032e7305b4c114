//! Summoned creatures, from their coming to their end.

use std::time::Duration;

use crate::{
    model::{LedgerReason, Mobile, MobileId, Position},
    protocol::{Effect, Event, MoveKind, Outcome},
    rules::{
        combat, creation, followers,
        pets::state::{FollowerService, ServiceTerms, Summoned},
    },
    world::{StoredTimer, World},
};

crate::messages! {
    NO_ROOM("magic-summon-no-room", cliloc 1049645) = "You have too many followers to summon that creature.";
    COMES("magic-summon-comes") = "{ $creature } answers your call.";
    FADES("magic-summon-fades") = "{ $creature } fades away.";
}

/// How far one that takes no orders looks for prey.
const HUNTING_TILES: u16 = 10;
const LOOK_INTERVAL: Duration = Duration::from_secs(1);
const SMOKE_GRAPHIC: u16 = 0x3728;
const FADING_SOUND: u16 = 0x201;

pub(super) const FADE: StoredTimer = StoredTimer::on_mobile("magic.summon", fade);

pub fn may_summon(world: &World, master: MobileId, slots: u32) -> Outcome {
    NO_ROOM.unless(followers::has_room(world, master, slots))
}

pub fn summon(
    world: &mut World,
    master: MobileId,
    template: &str,
    at: Position,
    span: Duration,
    takes_orders: bool,
) -> Outcome<MobileId> {
    world.present(master)?;
    may_summon(world, master, followers::slots_of(world, template))?;
    let (creature, until) = (creation::unplaced_creature(world, template, None)?, world.now() + span);
    world.set_service(
        creature,
        Some(FollowerService::new(master, ServiceTerms::Summoned(Summoned::new(until, takes_orders)))),
    )?;
    world.set_timer(creature, &FADE, until);
    world.place(creature, at, MoveKind::Jumped)?;
    world.narrate(master, COMES.with("creature", &world.mobile(creature)?.name));
    Ok(creature)
}

/// Anything but a summon stays.
pub fn fade(world: &mut World, id: MobileId) -> Outcome {
    let creature = world.mobile(id)?;
    if !creature.is_summon() {
        return Ok(());
    }
    let (at, fades) = (creature.position, FADES.with("creature", creature.definite_name()));
    world.send_around(at, Event::Effect(Effect::At { graphic: SMOKE_GRAPHIC, at }));
    world.send_around(at, Event::Narration(fades.into()));
    world.play_sound(at, FADING_SOUND);
    combat::call_off(world, id);
    world.remove_mobile(id, LedgerReason::SUMMONS)
}

pub(super) fn dismiss_all(world: &mut World, master: MobileId) -> Outcome {
    let summons: Vec<_> = followers::owned(world, master).filter(|it| it.is_summon()).map(|it| it.id).collect();
    for summon in summons {
        fade(world, summon)?;
    }
    Ok(())
}

/// One that takes no orders goes for the nearest thing that its master could lawfully attack. Returns whether
/// it found any.
pub(super) fn hunt(world: &mut World, id: MobileId) -> Outcome<bool> {
    let hunter = world.present(id)?;
    let is_loose = hunter.service.as_ref().is_some_and(|service| !service.takes_orders());
    let here = hunter.position;
    if !is_loose || combat::opponent(hunter).is_some() || !combat::take_a_look(world, id, LOOK_INTERVAL)? {
        return Ok(false);
    }
    let is_prey = |other: &Mobile| !other.power().is_staff() && combat::may_catch(world, id, other.id);
    let prey = world.mobiles_where(here, HUNTING_TILES, is_prey).into_iter().find(|&it| world.in_line_of_sight(id, it));
    let Some(prey) = prey else { return Ok(false) };
    combat::attack(world, id, prey)?;
    Ok(true)
}
