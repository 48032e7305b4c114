//! The help menu, which sends a stuck player to a town. The living must wait for it, so that it is no way out of a
//! fight and no match for a rune.

use std::time::Duration;

use super::{crime::standing, fights::opponent};
use crate::{
    model::{Key, MobileId, words},
    protocol::{Form, Outcome},
    rules::{movement, skills},
    world::{DialogCallback, TravelMethod, World},
};

crate::messages! {
    WHERE_TO("combat-rescue-where-to") = "If you are stuck, you can be taken to a town. Your followers stay behind.";
    NO_REFUGE("combat-rescue-no-refuge") = "This world has no town to send you to.";
    JAILED("combat-rescue-jailed") = "You are not stuck. You are in jail.";
    CRIMINAL("combat-rescue-criminal") = "There is no help for a criminal. Wait until your crime is forgotten.";
    FIGHTING("combat-rescue-fighting") = "You cannot be helped in the middle of a fight.";
    OVERLOADED("combat-rescue-overloaded") = "You carry too much to be moved. Drop something first.";
    TOO_SOON("combat-rescue-too-soon") = "You were helped not long ago. You may ask again in { $span }.";
    STAND_STILL("combat-rescue-stand-still") = "Stand still, and you will be taken there in { $span }.";
    MOVED("combat-rescue-moved") = "You have moved or been hurt, so you stay where you are.";
    TITLE("combat-rescue-title") = "Help";
    TOWN("combat-rescue-town-label") = "Town";
}

const WAIT: Duration = Duration::from_secs(30);
const INTERVAL: Duration = Duration::from_secs(30 * 60);

fn may_be_rescued(world: &World, id: MobileId) -> Outcome {
    let player = world.present(id)?;
    let left = player.fighter.next_rescue.since(world.now());
    JAILED.when(player.fighter.jailed)?;
    CRIMINAL.when(standing::is_criminal(world, id))?;
    FIGHTING.when(opponent(player).is_some())?;
    OVERLOADED.when(skills::is_overloaded(world, player))?;
    TOO_SOON.with("span", words::span(left)).when(player.is_alive() && !left.is_zero())
}

pub(super) fn call_for_help(world: &mut World, player: MobileId) -> Outcome {
    may_be_rescued(world, player)?;
    let mut choices = Vec::<(String, DialogCallback)>::new();
    for (id, refuge) in world.content.combat.refuges.iter() {
        let id = id.clone();
        choices.push((refuge.name.clone(), Box::new(move |world| set_out(world, player, id))));
    }
    NO_REFUGE.when(choices.is_empty())?;
    world.offer(player, Form::new(TITLE).paragraph(WHERE_TO), TOWN, choices)
}

fn set_out(world: &mut World, id: MobileId, refuge: Key) -> Outcome {
    may_be_rescued(world, id)?;
    let (asked_at, from) = (world.now(), world.position_of(id)?);
    if !world.mobile(id)?.is_alive() {
        return arrive(world, id, &refuge);
    }
    world.online_state_mut(id)?.fighter.rescue_asked_at = Some(asked_at);
    world.tell(id, STAND_STILL.with("span", words::span(WAIT)));
    world.after(WAIT, move |world| {
        if world.online_state(id)?.fighter.rescue_asked_at != Some(asked_at) {
            return Ok(());
        }
        let player = world.present(id)?;
        let outcome = MOVED
            .when(player.position != from || player.fighter.last_hurt > Some(asked_at))
            .and_then(|()| may_be_rescued(world, id))
            .and_then(|()| arrive(world, id, &refuge));
        world.tell_if_refused(id, outcome);
        Ok(())
    });
    Ok(())
}

fn arrive(world: &mut World, id: MobileId, refuge: &str) -> Outcome {
    let (player, refuge) = (world.present(id)?, world.content.combat.refuges.get(refuge).ok_or(NO_REFUGE)?);
    let place = world.content.places.get(if player.is_alive() { &refuge.place } else { &refuge.healer });
    let to = place.ok_or(NO_REFUGE)?.on(player.position.facet);
    if player.is_alive() {
        world.mobile_mut(id)?.fighter.next_rescue = world.now() + INTERVAL;
    }
    movement::travel(world, id, to, TravelMethod::Alone)
}
