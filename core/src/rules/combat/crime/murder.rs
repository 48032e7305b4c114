//! A victim's report of a murder, and how murders fade.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::standing::show_colour;
use crate::{
    model::{MobileId, words},
    protocol::Outcome,
    rules::contact::{self, Delivery, Envelope},
    world::{PlayerSpeech, StoredTimer, World},
};

crate::messages! {
    REPORT("combat-murder-report") = "Would you like to report { $name } as a murderer?";
    REPORTED("combat-murder-reported", cliloc 1049067) = "You have been reported for murder!";
    NOW_A_MURDERER("combat-murder-now-a-murderer", cliloc 502134) = "You are now known as a murderer!";
    NO_LONGER("combat-murder-no-longer") = "You are no longer known as a murderer.";
    COUNTS("combat-murder-counts") = "Short-term murders: { $recent_murders }. Long-term murders: { $murders }.";
    REPORT_TITLE("combat-murder-report-title") = "Report { $name }";
}

const RECENT_FOR: Duration = Duration::from_hours(8);
/// The words that ask for the counts.
const SINS_PHRASE: &str = "i must consider my sins";
/// What a UO client sends with them.
const SINS_KEYWORD: u16 = 0x32;

pub const FADE: StoredTimer = StoredTimer::on_mobile("combat.murder", fade);
pub const FADE_RECENT: StoredTimer = StoredTimer::on_mobile("combat.recent_murder", fade_recent);

/// Asks a player who has just died about each one who lately attacked them unlawfully.
pub fn ask_for_reports(world: &mut World, victim: MobileId) -> Outcome {
    let now = world.now();
    let assailants = std::mem::take(&mut world.mobile_mut_untracked(victim)?.fighter.assailants);
    for (culprit, _) in assailants.into_iter().filter(|&(_, until)| now < until) {
        let name = world.definite_name(culprit);
        world.confirm(victim, REPORT_TITLE.with("name", &name), REPORT.with("name", &name), move |world| {
            if world.is_abroad(culprit) {
                let name = world.mobile(culprit)?.name.clone();
                return contact::forward(world, &name, MurderReport);
            }
            MurderReport.deliver(world, culprit)
        })?;
    }
    Ok(())
}

/// It follows a murderer who sails before the victim has answered.
#[derive(Serialize, Deserialize)]
struct MurderReport;

crate::cluster_kinds! { message Envelope<MurderReport>; }

impl Delivery for MurderReport {
    const KIND: &'static str = "combat-murder-report";

    fn deliver(self, world: &mut World, culprit: MobileId) -> Outcome {
        world.tell_or_keep(culprit, REPORTED);
        set_recent(world, culprit, world.mobile(culprit)?.fighter.recent_murders.saturating_add(1))?;
        set_murders(world, culprit, world.mobile(culprit)?.fighter.murders.saturating_add(1))
    }
}

pub fn set_murders(world: &mut World, id: MobileId, murders: u16) -> Outcome {
    let fighter = &mut world.mobile_mut(id)?.fighter;
    let was_murderer = fighter.is_murderer();
    fighter.murders = murders;
    if fighter.is_murderer() != was_murderer {
        world.tell_or_keep(id, if was_murderer { NO_LONGER } else { NOW_A_MURDERER });
        show_colour(world, id)?;
    }
    keep_fading(world, id, murders, &FADE, world.settings().ultima.crime.murder_hours.duration());
    Ok(())
}

pub fn set_recent(world: &mut World, id: MobileId, murders: u16) -> Outcome {
    world.mobile_mut(id)?.fighter.recent_murders = murders;
    keep_fading(world, id, murders, &FADE_RECENT, RECENT_FOR);
    Ok(())
}

fn keep_fading(world: &mut World, id: MobileId, count: u16, timer: &StoredTimer, span: Duration) {
    if count == 0 {
        world.cancel_timer(id, timer);
    } else if world.timer_deadline(id, timer).is_none() {
        world.set_timer(id, timer, world.now() + span);
    }
}

fn fade(world: &mut World, id: MobileId) -> Outcome {
    set_murders(world, id, world.mobile(id)?.fighter.murders.saturating_sub(1))
}

fn fade_recent(world: &mut World, id: MobileId) -> Outcome {
    set_recent(world, id, world.mobile(id)?.fighter.recent_murders.saturating_sub(1))
}

pub fn is_asked_in(said: &PlayerSpeech) -> bool {
    said.keywords.contains(&SINS_KEYWORD) || asks_for_counts(&said.text)
}

pub fn asks_for_counts(line: &str) -> bool {
    words::split(line).eq(SINS_PHRASE.split(' '))
}

pub fn tell_counts(world: &mut World, id: MobileId) -> Outcome {
    let fighter = &world.mobile(id)?.fighter;
    world.tell(id, COUNTS.with("recent_murders", fighter.recent_murders).with("murders", fighter.murders));
    Ok(())
}
