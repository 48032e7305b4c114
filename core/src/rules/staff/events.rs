//! `#event`: starting and stopping the world's events.

use std::time::Duration;

use crate::{
    model::{MobileId, words},
    protocol::{Message, Outcome, Report},
    rules::{
        schedules::{self, EventSummary},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NONE("staff-event-none") = "This world has no events. A shard adds them in templates/data/events.toml.";
    STARTED("staff-event-started") = "You start the event { $event }.";
    STOPPED("staff-event-stopped") = "You stop the event { $event }.";
    TITLE("staff-event-title") = "Events";
    ID_COLUMN("staff-event-id-column") = "Name";
    NAME_COLUMN("staff-event-name-column") = "Title";
    STATE_COLUMN("staff-event-state-column") = "Now";
    RUNNING("staff-event-running") = "running";
    ENDING("staff-event-ending") = "running, for another { $span }";
    COMING("staff-event-coming") = "starts in { $span }";
    IDLE("staff-event-idle") = "not running";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF.verb(
    &["#event", "#events"],
    "#event [start|stop NAME]",
    "Starts an event, or stops it and clears away what it brought. Alone, it lists them.",
    event,
)];

fn event(world: &mut World, player: MobileId, input: VerbInput) -> Outcome {
    let events = schedules::list_events(world);
    NONE.when(events.is_empty())?;
    if input.is_empty() {
        let rows = events.iter().map(|event| [event.id.to_string(), event.name.clone(), state(event).into()]);
        world.show_report(player, Report::new(TITLE).table([ID_COLUMN, NAME_COLUMN, STATE_COLUMN], rows));
        return Ok(());
    }
    let (action, name) = input.first()?;
    input.misused().when(name.is_empty())?;
    let named = events.iter().find(|event| name.is(&event.id) || name.is(&event.name));
    let id = named.map_or(name.text, |event| event.id.as_str());
    let news = if action.is("start") {
        schedules::start_event(world, id)?;
        STARTED
    } else if action.is("stop") {
        schedules::stop_event(world, id)?;
        STOPPED
    } else {
        return Err(input.misused());
    };
    world.tell(player, news.with("event", id));
    Ok(())
}

fn state(event: &EventSummary) -> Message {
    let with_span = |message: Message, span: Duration| message.with("span", words::span(span));
    match (event.is_running, event.ends_in, event.starts_in) {
        (true, Some(left), _) => with_span(ENDING, left),
        (true, None, _) => RUNNING,
        (false, _, Some(wait)) => with_span(COMING, wait),
        (false, _, None) => IDLE,
    }
}
