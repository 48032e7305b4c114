//! The typed commands that draw on every subject at once: looking, menus and talk, and waiting.

use std::time::Duration;

use super::{subjects::first_answer, views};
use crate::{
    model::{EntityId, ItemPlace, MobileId, calendar::Date, words},
    protocol::{Access, Command, Message, Outcome, Query, Report},
    rules::{
        naming::{self, Among},
        verb::{Topic, Verb, Words},
    },
    world::{Activity, HostRequest, World},
};

const TIME: Message = Message::new("It is {}, {}.");
const NOT_A_SPAN: Message = Message::new("\"{}\" is not a span of time. Write it as 13s, 30m, 2h or 7d.");
const TOO_LONG: Message = Message::new("That can be {} at most.");
const MAX_PLAYER_WAIT: Duration = Duration::from_secs(3600);
pub(super) const MAX_HURRY: Duration = Duration::from_secs(400 * 86_400);
const MAP_SIZE: Query = Query::Map { half_width: 19, half_height: 10 };

pub(super) static VERBS: &[Verb] = &[
    Topic::SEE.verb(
        &["look", "l", "examine", "x"],
        "look [X]",
        "Shows where you are, or one thing more closely.",
        look,
    ),
    Topic::SEE.verb(&["map"], "map", "Shows the land around you.", |world, me, _| show(world, me, MAP_SIZE)),
    Topic::SEE.verb(&["places"], "places", "Lists the places that go takes, nearest first.", |world, me, _| {
        show(world, me, Query::Places)
    }),
    Topic::SEE.verb(
        &["status", "score", "stats"],
        "status",
        "Shows your health, gold and followers.",
        |world, me, _| show(world, me, Query::Status),
    ),
    Topic::SEE.verb(&["skills"], "skills", "Lists your skills.", |world, me, _| show(world, me, Query::Skills)),
    Topic::SEE.verb(&["inventory", "i", "inv"], "inventory", "Lists what you wear and carry.", |world, me, _| {
        show(world, me, Query::Inventory)
    }),
    Topic::SEE.verb(
        &["pets", "followers"],
        "pets",
        "Lists your pets and hirelings, and how each fares.",
        |world, me, _| show(world, me, Query::Followers),
    ),
    Topic::SEE.verb(&["who"], "who", "Lists the players in the world.", |world, me, _| show(world, me, Query::Who)),
    Topic::SEE.verb(&["time", "date"], "time", "Tells the hour and the date.", time),
    Topic::ACT.verb(&["menu"], "menu X", "Lists what you can do with someone or something.", menu),
    Topic::ACT.verb(&["talk"], "talk to X", "Opens a conversation.", talk),
    Topic::MOVE.verb(&["wait"], "wait SPAN", "Lets time pass before your next line: wait 13s, wait 2m.", wait),
    Topic::MOVE.verb(&["quit", "logout"], "quit", "Leaves the world. Your character and followers keep.", quit),
];

fn show(world: &mut World, player: MobileId, query: Query) -> Outcome {
    let view = views::answer(world, player, &query)?;
    world.show_view(player, view);
    Ok(())
}

fn look(world: &mut World, player: MobileId, words: Words) -> Outcome {
    if words.is_empty() || words.is("around") || words.is("here") {
        return show(world, player, Query::Scene);
    }
    let name = words.without(&["at", "in", "into", "inside"]).text;
    let thing = naming::find(world, player, name, Among::All, |_, _| true)?;
    show_thing(world, player, thing)?;
    if let Some(item) =
        thing.item().filter(|&id| world.item(id).is_ok_and(|it| world.item_template(it).container.is_some()))
        && super::commands::access(world, player, item, crate::rules::subject::Need::Use).is_ok()
    {
        world.open_container(player, item)?;
    }
    Ok(())
}

/// What a double click on someone does when no rule has a use for it.
pub(super) fn show_mobile(world: &mut World, player: MobileId, mobile: MobileId) -> Outcome {
    if world.mobile(mobile)?.is_human() {
        show(world, player, Query::Paperdoll(mobile))
    } else {
        show_thing(world, player, mobile.into())
    }
}

fn show_thing(world: &mut World, player: MobileId, thing: EntityId) -> Outcome {
    let mut paragraphs = Vec::new();
    let whereabouts = naming::whereabouts(world.position_of(player)?, world.position_of(thing)?);
    match thing {
        EntityId::Mobile(id) => {
            let mobile = world.mobile(id)?;
            let dress = mobile.worn.iter().filter_map(|&worn| world.item(worn).ok());
            let dress = dress.filter(|item| matches!(item.place, ItemPlace::Worn(_, layer) if layer.is_dress()));
            let dress: Vec<_> = dress.map(|item| world.item_name(item)).collect();
            paragraphs.push(world.mobile_template(mobile).description.clone());
            let health = health_in_words(mobile.hits.percent(), mobile.is_alive());
            paragraphs.push(if id == player { format!("{health}.") } else { format!("{health}, {whereabouts}.") });
            paragraphs.extend((!dress.is_empty()).then(|| format!("Wears {}.", words::listed(&dress, "and"))));
            paragraphs.extend(mobile.mount.map(|mount| format!("Rides {}.", naming::full_name(world, mount.into()))));
        }
        EntityId::Item(id) => {
            let item = world.item(id)?;
            paragraphs.push(world.item_template(item).description.clone());
            paragraphs.extend(matches!(item.place, ItemPlace::Ground(_)).then(|| format!("It is {whereabouts}.")));
        }
    }
    let lines = paragraphs
        .into_iter()
        .filter(|text| !text.is_empty())
        .map(Message::plain)
        .chain(views::description(world, thing));
    let report = lines.fold(Report::new(words::capitalised(&naming::full_name(world, thing))), Report::paragraph);
    world.show_report(player, report);
    Ok(())
}

fn health_in_words(percent: u8, alive: bool) -> &'static str {
    match percent {
        _ if !alive => "A ghost",
        100.. => "Unhurt",
        70.. => "Lightly wounded",
        35.. => "Wounded",
        _ => "Badly wounded",
    }
}

fn time(world: &mut World, player: MobileId, _: Words) -> Outcome {
    let date = Date::at(world.now());
    world.tell(player, TIME.with(date.part_of_day()).with(date));
    Ok(())
}

fn menu(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let target = naming::find(world, player, words.text, Among::All, |_, it| it.mobile().is_some())?;
    world.enqueue(player, Command::OpenMenu(target));
    Ok(())
}

fn talk(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let listener = naming::mobile(world, player, words.without(&["to", "with"]).text, |_, it| !it.is_player())?;

    first_answer(|subject| subject.talk(world, player, listener)).unwrap_or_else(|| {
        world.enqueue(player, Command::OpenMenu(listener.into()));
        Ok(())
    })
}

/// A bare number is seconds.
pub(super) fn span(words: Words, most: Duration) -> Outcome<Duration> {
    let seconds = words.text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // In lower case, since `M` would be months.
    let span = seconds.or_else(|| humantime::parse_duration(&words.text.to_lowercase()).ok());
    let span = span.ok_or_else(|| NOT_A_SPAN.with(words.text))?;
    TOO_LONG.with(words::span(most)).when(span > most).map(|()| span)
}

/// On a manual clock only the owner's wait moves time. Anyone else's takes real time, and delays only their own input.
fn wait(world: &mut World, player: MobileId, words: Words) -> Outcome {
    if world.manual_clock && world.seat(player)?.access == Access::Owner {
        return hurry(world, player, span(words, MAX_HURRY)?, None);
    }
    let span = span(words, MAX_PLAYER_WAIT)?;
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
            when_done.into_iter().for_each(|message| world.tell(player, message));
            if world.holds_ticket(player, ticket) {
                world.end_activity(player);
            }
            Ok(())
        });
        Ok(())
    });
    Ok(())
}

fn quit(world: &mut World, player: MobileId, _: Words) -> Outcome {
    world.request(HostRequest::Dismiss { player, reason: "Farewell.".to_owned() });
    Ok(())
}
