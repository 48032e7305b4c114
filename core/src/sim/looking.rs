//! The typed commands that draw on every rule module at once: looking, menus and talk.

use super::{
    modules::{check_access, first_answer},
    views,
};
use crate::{
    model::{EntityId, Item, ItemPlace, Mobile, MobileId, words},
    protocol::{Command, Message, Outcome, Query, Report, View},
    rules::{
        naming::{self, SearchScope},
        speech,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{ItemAccess, World},
};

crate::messages! {
    OWN_HEALTH("look-own-health") = "{ $health }.";
    HEALTH_AND_PLACE("look-health-and-place") = "{ $health }, { $place }.";
    GHOST("look-health-ghost") = "a ghost";
    WEARS("look-wears") = "Wears { $clothes }.";
    RIDES("look-rides") = "Rides { $mount }.";
    ITEM_PLACE("look-item-place") = "It is { $place }.";
    NO_CHOICES("look-no-choices") = "{ $thing } offers you no choices.";
    NOTHING_TO_SAY("look-nothing-to-say") = "{ $thing } has nothing to say to you.";
}

const MAP_SIZE: Query = Query::Map { half_width: 19, half_height: 10 };

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SEE.verb(
        &["look", "l", "examine", "x", "where"],
        "look [X]",
        "Shows where you are, or one thing more closely.",
        look,
    ),
    HelpTopic::SEE.verb(&["map"], "map", "Shows the land around you.", |world, me, _| show(world, me, MAP_SIZE)),
    HelpTopic::SEE.verb(
        &["places", "exits"],
        "places",
        "Lists the places that go takes, nearest first.",
        |world, me, _| show(world, me, Query::Places),
    ),
    HelpTopic::SEE.verb(
        &["status", "score", "stats"],
        "status",
        "Shows your health, gold and followers.",
        |world, me, _| show(world, me, Query::Status),
    ),
    HelpTopic::SEE.verb(&["skills"], "skills", "Lists your skills.", |world, me, _| show(world, me, Query::Skills)),
    HelpTopic::SEE.verb(
        &["inventory", "i", "inv", "equipment", "eq"],
        "inventory",
        "Lists what you wear and carry.",
        |world, me, _| show(world, me, Query::Inventory),
    ),
    HelpTopic::SEE.verb(
        &["pets", "followers"],
        "pets",
        "Lists your pets and hirelings, and how each fares.",
        |world, me, _| show(world, me, Query::Followers),
    ),
    HelpTopic::SEE.verb(&["who"], "who", "Lists the players in the world.", who),
    HelpTopic::ACT.verb(&["menu"], "menu X", "Lists what you can do with someone or something.", menu),
    HelpTopic::ACT.verb(&["talk", "speak"], "talk to X", "Opens a conversation.", talk),
];

fn show(world: &mut World, player: MobileId, query: Query) -> Outcome {
    let view = views::answer(world, player, &query)?;
    world.show_view(player, view);
    Ok(())
}

fn who(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    let elsewhere = speech::rosters(world);
    let view = match views::answer(world, player, &Query::Who)? {
        View::Who(here) if !elsewhere.is_empty() => View::WhoEverywhere { here, elsewhere },
        view => view,
    };
    world.show_view(player, view);
    Ok(())
}

fn look(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() || words.is("around") || words.is("here") {
        return show(world, player, Query::Scene);
    }
    let name = words.without(&["at", "in", "into", "inside"]).text;
    let thing = naming::find(world, player, name, SearchScope::All, |_, _| true)?;
    show_thing(world, player, thing)?;
    let Some(id) = thing.item() else { return Ok(()) };
    let item = world.item(id)?;
    // A vessel's description has told of its liquid.
    let opens = world.item_template(item).container.is_some() && item.details().liquid.is_none();
    if opens && check_access(world, player, id, ItemAccess::Use).is_ok() {
        world.open_container(player, id)?;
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
    let place = naming::whereabouts(world.position_of(player)?, world.position_of(thing)?).to_string();
    let mut paragraphs = match thing {
        EntityId::Mobile(id) => describe_mobile(world, world.mobile(id)?, (id != player).then_some(place)),
        EntityId::Item(id) => describe_item(world, world.item(id)?, place),
    };
    paragraphs.extend(views::description(world, thing));
    let written = thing.mobile().map_or("", |mobile| speech::description_of(world, player, mobile));
    if !written.is_empty() {
        paragraphs.push(Message::plain(words::quoted(written)));
    }
    let title = words::capitalised(&naming::full_name(world, thing));
    world.show_report(player, paragraphs.into_iter().fold(Report::new(title), Report::paragraph));
    Ok(())
}

/// Players are not told where they themselves are.
fn describe_mobile(world: &World, mobile: &Mobile, place: Option<String>) -> Vec<Message> {
    let mut paragraphs = from_template(&world.mobile_template(mobile).description);
    let health = if mobile.is_alive() { words::wounds(mobile.hits.percent()) } else { GHOST };
    paragraphs.push(match place {
        Some(place) => HEALTH_AND_PLACE.with("health", health).with("place", place),
        None => OWN_HEALTH.with("health", health),
    });
    let worn = mobile.worn.iter().filter_map(|&worn| world.item(worn).ok());
    let clothes = worn.filter(|item| matches!(item.place, ItemPlace::Worn(_, layer) if layer.is_dress()));
    let clothes: Vec<_> = clothes.map(|item| world.item_name(item)).collect();
    if !clothes.is_empty() {
        paragraphs.push(WEARS.with("clothes", words::listed(&clothes, "and")));
    }
    if let Some(mount) = mobile.mount {
        paragraphs.push(RIDES.with("mount", naming::full_name(world, mount.into())));
    }
    paragraphs
}

fn describe_item(world: &World, item: &Item, place: String) -> Vec<Message> {
    let mut paragraphs = from_template(&world.item_template(item).description);
    if matches!(item.place, ItemPlace::Ground(_)) {
        paragraphs.push(ITEM_PLACE.with("place", place));
    }
    paragraphs
}

fn from_template(description: &str) -> Vec<Message> {
    if description.is_empty() { Vec::new() } else { vec![Message::with_hints(description)] }
}

fn menu(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let target = naming::find(world, player, words.text, SearchScope::All, |_, it| it.mobile().is_some())?;
    open_menu(world, player, target, NO_CHOICES);
    Ok(())
}

/// No frontend shows an empty menu, and a typed line must get an answer.
fn open_menu(world: &mut World, player: MobileId, target: EntityId, if_empty: Message) {
    world.enqueue(player, Command::OpenMenu(target));
    world.then(move |world| {
        let menu = world.online_state(player).ok().and_then(|state| state.menu.as_ref());
        if menu.is_some_and(|(of, entries)| *of == target && entries.is_empty()) {
            world.tell(player, if_empty.with("thing", world.definite_name(target)));
        }
    });
}

fn talk(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let listener = naming::mobile(world, player, words.without(&["to", "with"]).text, |_, it| !it.is_player())?;

    first_answer(|module| module.talk(world, player, listener)).unwrap_or_else(|| {
        open_menu(world, player, listener.into(), NOTHING_TO_SAY);
        Ok(())
    })
}
