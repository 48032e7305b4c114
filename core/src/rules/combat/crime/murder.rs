//! A victim's report of a murder, and how murders fade.

use super::show_colour;
use crate::{
    model::{EntityId, MobileId},
    protocol::{Message, Outcome},
    rules::refusals::SILENT,
    world::{Alarm, World},
};

const REPORT: Message = Message::new("Would you like to report {} as a murderer?");
const REPORTED: Message = Message::cliloc(1049067, "You have been reported for murder!");
const NOW_A_MURDERER: Message = Message::cliloc(502134, "You are now known as a murderer!");
const NO_LONGER: Message = Message::new("You are no longer known as a murderer.");

pub const FADE: Alarm = Alarm { name: "combat.murder", ring: fade };

/// Asks a player who has just died about each one who lately attacked them unlawfully.
pub fn ask_for_reports(world: &mut World, victim: MobileId) -> Outcome {
    let now = world.now();
    let assailants = std::mem::take(&mut world.mobile_scratch(victim)?.fighter.assailants);
    for (culprit, _) in assailants.into_iter().filter(|&(_, until)| now < until) {
        let name = world.the(culprit);
        world.confirm(victim, &format!("Report {name}"), REPORT.with(&name), move |world| {
            world.tell_or_keep(culprit, REPORTED);
            set_murders(world, culprit, world.mobile(culprit)?.fighter.murders.saturating_add(1))
        })?;
    }
    Ok(())
}

pub fn set_murders(world: &mut World, id: MobileId, murders: u16) -> Outcome {
    let fighter = &mut world.mobile_mut(id)?.fighter;
    let was_murderer = fighter.is_murderer();
    fighter.murders = murders;
    if fighter.is_murderer() != was_murderer {
        world.tell_or_keep(id, if was_murderer { NO_LONGER } else { NOW_A_MURDERER });
        show_colour(world, id)?;
    }
    if murders == 0 {
        world.cancel_alarm(id, &FADE);
    } else if world.alarm_time(id, &FADE).is_none() {
        world.set_alarm(id, &FADE, world.now() + world.settings().ultima.crime.murder_hours.minutes() * 60);
    }
    Ok(())
}

fn fade(world: &mut World, entity: EntityId) -> Outcome {
    let id = entity.mobile().ok_or(SILENT)?;
    set_murders(world, id, world.mobile(id)?.fighter.murders.saturating_sub(1))
}
