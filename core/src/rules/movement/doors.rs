//! Doors, which open for anyone with hands and swing shut again.

use std::time::Duration;

use crate::{
    model::{Item, ItemId, ItemPlace, Mobile, MobileId, Position},
    protocol::Outcome,
    rules::{land::rights, refusals::DEAD},
    world::{StoredTimer, World},
};

pub const DOOR: &str = "door";
pub(super) const SHUT: StoredTimer = StoredTimer::on_item("door_shuts", swing_shut);

crate::messages! {
    NO_DOOR("movement-no-door") = "There is no door beside you.";
    IN_THE_WAY("movement-doorway-occupied") = "Someone is standing in the doorway.";
    IN_USE("movement-door-in-use") = "Someone may be about to go through. Wait a moment.";
    OPENED("movement-door-opened") = "You open { $door }.";
    CLOSED("movement-door-shut") = "You shut { $door }.";
    STUCK("movement-door-stuck") = "The door will not move.";
}

const STAYS_OPEN: Duration = Duration::from_secs(20);
/// A UO client walks only through a door that it sees open, so it cannot be shut in another's face this soon.
const TIME_TO_PASS: Duration = Duration::from_secs(4);
const OPENING_SOUND: u16 = 0xEA;
const SHUTTING_SOUND: u16 = 0xF1;

/// Whether a house or an item on that tile stops this walker for good. The dead pass through things, and players and
/// the people who follow them open doors.
pub(super) fn is_barred(world: &World, walker: &Mobile, at: Position) -> bool {
    if rights::may_step_to(world, walker, at).is_err() {
        return true;
    }
    let is_follower = || walker.is_human() && walker.service.is_some();
    let opens_doors = || walker.is_player() || is_follower() || world.is_a(walker.id, "opens_doors");
    world.obstacle_at(at).is_some_and(|obstacle| walker.is_alive() && !(opens_doors() && world.is_a(obstacle, DOOR)))
}

/// Opens the door that a walker is about to step through. Returns whether the tile can now be entered.
pub(super) fn clear_way(world: &mut World, walker: MobileId, to: Position) -> Outcome<bool> {
    let Some(obstacle) = world.obstacle_at(to) else { return Ok(true) };
    let walker = world.mobile(walker)?;
    if is_barred(world, walker, to) {
        return Ok(false);
    }
    if !walker.is_alive() {
        return Ok(true);
    }
    let opened = swing(world, obstacle, true);
    Ok(world.allow_refusal(opened).is_some())
}

/// The shut door that the player faces, or else the nearest one a step away.
pub(super) fn open_beside(world: &mut World, player: MobileId) -> Outcome {
    let opener = world.present(player)?;
    // A client asks by itself whenever it walks at a door, so a ghost is not scolded for it.
    if !opener.is_alive() {
        return Ok(());
    }
    let tiles = [0, -1, 1, -2, 2, -3, 3, 4]
        .into_iter()
        .filter_map(|turn| opener.position.neighbour(opener.facing.turned(turn)));
    match tiles.filter_map(|tile| world.obstacle_at(tile)).find(|&it| world.is_a(it, DOOR)) {
        Some(door) => swing(world, door, true),
        // With an open door near, the client asked a moment too late, and needs no answer.
        None => NO_DOOR.unless(world.items_near(opener.position, 2).into_iter().any(|it| world.is_a(it, DOOR))),
    }
}

pub fn toggle(world: &mut World, player: MobileId, door: ItemId) -> Outcome {
    DEAD.unless(world.mobile(player)?.is_alive())?;
    let opens = !world.item(door)?.details().open;
    IN_USE.when(!opens && is_in_use(world, player, door)?)?;
    swing(world, door, opens)?;
    world.caption(player, if opens { OPENED } else { CLOSED }.with("door", world.definite_name(door)));
    Ok(())
}

/// Whether it has just been opened, and another player is near it.
fn is_in_use(world: &World, player: MobileId, door: ItemId) -> Outcome<bool> {
    let shuts_in = world.timer_deadline(door, &SHUT).map(|due| due.since(world.now())).unwrap_or_default();
    let is_another = |&other: &MobileId| other != player && world.mobile(other).is_ok_and(Mobile::is_alive);
    Ok(shuts_in > STAYS_OPEN - TIME_TO_PASS && world.players_near(world.position_of(door)?, 2).iter().any(is_another))
}

/// A door that cannot shut yet tries again later.
fn swing_shut(world: &mut World, door: ItemId) -> Outcome {
    let swung = swing(world, door, false);
    if world.allow_refusal(swung).is_none() {
        world.set_timer(door, &SHUT, world.now() + STAYS_OPEN);
    }
    Ok(())
}

/// A UO client knows an open door by the next graphic, drawn on the tile that it has swung onto.
fn swing(world: &mut World, id: ItemId, opens: bool) -> Outcome {
    let door = world.item(id)?;
    let ItemPlace::Ground(at) = door.place else { return Err(STUCK.into()) };
    let ([dx, dy], sense) = (arc(door), if opens { 1 } else { -1 });
    let to = at.offset(i32::from(dx) * sense, i32::from(dy) * sense).ok_or(STUCK)?;
    IN_THE_WAY.when(!opens && world.is_occupied(to))?;
    let open_graphic = world.item_template(door).graphic.saturating_add(1);
    world.move_item(id, ItemPlace::Ground(to))?;
    let details = world.item_mut(id)?.details_mut();
    (details.open, details.graphic) = (opens, opens.then_some(open_graphic));
    if opens {
        world.set_timer(id, &SHUT, world.now() + STAYS_OPEN);
    } else {
        world.cancel_timer(id, &SHUT);
    }
    world.play_sound(to, if opens { OPENING_SOUND } else { SHUTTING_SOUND });
    Ok(())
}

/// How far east and south of its doorway it stands when open.
fn arc(door: &Item) -> [i8; 2] {
    door.details().props.get("swing").and_then(|swing| serde::Deserialize::deserialize(swing).ok()).unwrap_or_default()
}
