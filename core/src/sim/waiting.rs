//! The typed commands about time: telling it, letting it pass, and leaving.

use std::time::Duration;

use crate::{
    model::{MobileId, calendar::Date},
    protocol::{Access, Message, Outcome},
    rules::verb::{HelpTopic, Verb, VerbInput},
    world::{Activity, HostRequest, World},
};

crate::messages! {
    FAREWELL("quit-farewell") = "Farewell.";
    TIME("waiting-time") = "It is { $part_of_day }, { $date }.";
}

const MAX_PLAYER_WAIT: Duration = Duration::from_secs(3600);
pub(super) const MAX_HURRY: Duration = Duration::from_secs(400 * 86_400);

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SEE.verb(&["time", "date"], "time", "Tells the hour and the date.", time),
    HelpTopic::MOVE.verb(&["wait"], "wait SPAN", "Lets time pass before your next line: wait 13s, wait 2m.", wait),
    HelpTopic::MOVE.verb(&["quit", "logout"], "quit", "Leaves the world. Your character and followers keep.", quit),
];

fn time(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    let date = Date::at(world.now());
    world.tell(player, TIME.with("part_of_day", date.part_of_day()).with("date", date));
    Ok(())
}

/// On a manual clock only the owner's wait moves time. Anyone else's takes real time, and delays only their own input.
fn wait(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if world.manual_clock && world.online_state(player)?.access == Access::Owner {
        return hurry(world, player, words.span(MAX_HURRY)?, None);
    }
    let span = words.span(MAX_PLAYER_WAIT)?;
    let ticket = world.begin_activity(player, Activity::Waiting)?;
    world.request(HostRequest::Pause { player, ticket, span });
    Ok(())
}

/// Runs the world forward while the player waits.
pub(super) fn hurry(world: &mut World, player: MobileId, span: Duration, when_done: Option<Message>) -> Outcome {
    let ticket = world.begin_activity(player, Activity::Waiting)?;
    world.hurry_to(world.now() + span);
    world.after(span, move |world| {
        // Whatever else falls on this very moment goes first.
        world.after(Duration::ZERO, move |world| {
            if let Some(message) = when_done {
                world.tell(player, message);
            }
            world.end_activity_of(player, ticket);
            Ok(())
        });
        Ok(())
    });
    Ok(())
}

fn quit(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    world.request(HostRequest::Dismiss { player, reason: FAREWELL.into() });
    Ok(())
}
