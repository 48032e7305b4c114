//! Tells a player the name of the place that they are in, and how light it is.

use std::time::Duration;

use crate::{
    model::{MobileId, calendar::Date},
    protocol::{Event, Outcome},
    world::{Fact, World},
};

const LIGHT_INTERVAL: Duration = Duration::from_secs(75);
/// On the UO client's scale, where night is 12.
const UNDERGROUND_DARKNESS: u8 = 20;

pub(super) fn look_about(world: &mut World, player: MobileId) -> Outcome {
    let (here, seat) = (world.position_of(player)?, world.seat(player)?);
    let place = world.content.places.around(here).next();
    if place.map(|(id, _)| id) == seat.place.as_ref() && seat.light.is_some() {
        return Ok(());
    }
    let place = place.map(|(id, place)| (id.clone(), place.name.clone(), place.description.clone()));
    world.seat_mut(player)?.place = place.as_ref().map(|(id, ..)| id.clone());
    if let Some((place, name, description)) = place {
        world.send(player, Event::Reached { name, description });
        world.report(Fact::Reached { player, place });
    }
    show_light(world, player)
}

fn show_light(world: &mut World, player: MobileId) -> Outcome {
    let is_underground = world.content.places.rule_holds("dark", world.position_of(player)?);
    let darkness = if is_underground { UNDERGROUND_DARKNESS } else { Date::at(world.now()).darkness() };
    if world.seat_mut(player)?.light.replace(darkness) != Some(darkness) {
        world.send(player, Event::Light(darkness));
    }
    Ok(())
}

pub(super) fn keep_light_current(world: &mut World) {
    world.after(LIGHT_INTERVAL, |world| {
        keep_light_current(world);
        world.online().collect::<Vec<_>>().into_iter().try_for_each(|player| show_light(world, player))
    });
}
