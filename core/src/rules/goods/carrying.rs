//! The typed commands for handling things. Each becomes the commands that dragging or clicking would give.

use super::{
    giving,
    handling::{dress_layer, in_the_way},
    looting::ask_before_looting,
    portions::{Portions, move_all, portions},
    room::NOT_A_CONTAINER,
};
use crate::{
    content::{items::ItemTemplate, magic::SPELLBOOK},
    model::{EntityId, ItemId, ItemPlace, MobileId, Position, ScriptEvent, words},
    protocol::{Command, Destination, Outcome, Target},
    rules::{
        naming::{self, SearchScope},
        refusals::ARMS_LENGTH,
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::{ItemAccess, REACH, RootPlace, World},
};

crate::messages! {
    ALREADY_HAVE("goods-already-have") = "You already have { $item }.";
    NOT_IN("goods-not-in") = "There is no \"{ $text }\" in { $container }.";
    NOT_WORN("goods-not-worn") = "You are not wearing { $item }.";
    ALREADY_WORN("goods-already-worn") = "You are already wearing { $item }.";
    CANNOT_OPEN("goods-cannot-open") = "{ $thing } does not open.";
    OUT_OF_REACH("goods-out-of-reach") = "That is too far away. It is { $whereabouts }: type `go to it`.";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::HANDLE.verb(
        &["get", "take", "pick"],
        "get [N] X [from Y]",
        "Picks something up: get all, get 5 gold from chest.",
        get,
    ),
    HelpTopic::HANDLE.verb(
        &["drop"],
        "drop [N] X",
        "Puts something on the ground: drop 3 logs, drop all apples.",
        drop_things,
    ),
    HelpTopic::HANDLE.verb(&["put"], "put [N] X in Y", "Puts something in a container: put all ore in crate.", put),
    HelpTopic::HANDLE.verb(
        &["wear", "wield", "equip"],
        "wear X",
        "Puts on clothes or armour, or takes a weapon in hand.",
        wear,
    ),
    HelpTopic::HANDLE.verb(
        &["remove", "unequip", "unwield"],
        "remove X",
        "Puts what you wear or hold in your pack.",
        remove,
    ),
    HelpTopic::HANDLE
        .verb(
            &["use"],
            "use X [on Y]",
            "Does what a double click does, or uses a skill: use knife on corpse, use animal lore on horse.",
            use_thing,
        )
        .requiring(Requirement::Nothing),
    HelpTopic::HANDLE.verb(&["open"], "open X", "Opens a container, a door or a follower's pack.", open),
];

/// Resolves one of a line's two names, so that `it` means to the other what it meant before the line.
pub(super) fn keeping_it<T>(
    world: &mut World,
    player: MobileId,
    name: impl FnOnce(&mut World) -> Outcome<T>,
) -> Outcome<T> {
    let it = world.online_state(player)?.it;
    let named = name(world);
    world.online_state_mut(player)?.it = it;
    named
}

fn is_container(world: &World, id: ItemId) -> bool {
    world.item(id).is_ok_and(|item| world.item_template(item).container.is_some())
}

/// Refuses with the way to it. What was just named is `it`.
pub(super) fn within_reach(world: &World, player: MobileId, at: Position) -> Outcome {
    let here = world.position_of(player)?;
    OUT_OF_REACH
        .with("whereabouts", naming::whereabouts(here, at))
        .with(REACH, ARMS_LENGTH)
        .unless(here.is_within(ARMS_LENGTH, at))
}

/// A spellbook counts, since scrolls are put in it.
fn container(world: &mut World, player: MobileId, name: &str) -> Outcome<ItemId> {
    let takes_things = |world: &World, id| is_container(world, id) || world.is_a(id, SPELLBOOK);
    let id = keeping_it(world, player, |world| naming::item(world, player, name, SearchScope::Items, takes_things))?;
    NOT_A_CONTAINER.unless(takes_things(world, id))?;
    Ok(id)
}

/// Names mean only what is in sight, so the container of that name is opened before `what` is looked for. If it does
/// not open, the player has been told why and nothing follows.
pub(super) fn look_into(
    world: &mut World,
    player: MobileId,
    name: &str,
    what: VerbInput,
    then: impl FnOnce(&mut World, VerbInput, ItemId) -> Outcome + 'static,
) -> Outcome {
    let container = container(world, player, name)?;
    let is_open = move |world: &World| {
        world.online_state(player).is_ok_and(|online_state| online_state.opened.contains(&container))
    };
    if !is_open(world) {
        world.enqueue(player, Command::Use(container.into()));
    }
    let (verb, text, usage) = (what.verb.to_owned(), what.text.to_owned(), what.usage);
    world.then(move |world| {
        if is_open(world) {
            let outcome = then(world, VerbInput { verb: &verb, text: &text, usage }, container);
            world.tell_if_refused(player, outcome);
        }
    });
    Ok(())
}

fn get(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let is_the_mount = |mount: MobileId| {
        let name = world.definite_name(mount).to_lowercase();
        words::split(words.without(&["off"]).text).all(|word| word == "my" || name.contains(&word))
    };
    let says_off = words.first()?.0.is("off");
    if says_off && world.mobile(player)?.mount.is_some_and(|mount| words.is("off") || is_the_mount(mount)) {
        world.enqueue(player, Command::Use(player.into()));
        return Ok(());
    }
    if words.without(&["off"]).text != words.text {
        return remove(world, player, words.without(&["off"]));
    }
    let words = words.without(&["up"]);
    if let Ok((what, from)) = words.around(&["from", "out of"]) {
        return look_into(world, player, from.text, what, move |world, what, from| get_from(world, player, what, from));
    }
    let mut scope = world.items_near(world.position_of(player)?, ARMS_LENGTH);
    scope.retain(|&id| world.item(id).is_ok_and(|item| world.is_movable(item)));
    if words.is("all") || words.is("everything") {
        let is_furniture = |template: &ItemTemplate| template.lasting && !template.blessed;
        scope.retain(|&id| world.item(id).is_ok_and(|item| !is_furniture(world.item_template(item))));
    } else {
        let opened = world.online_state(player)?.opened.iter().filter(|&&open| !world.carries(player, open));
        let near = opened.filter(|&&open| world.within(ARMS_LENGTH, player, open));
        scope.extend(near.filter_map(|&open| world.item(open).ok()).flat_map(|open| &open.contents));
    }
    let mut wanted = portions(world, player, words, SearchScope::Items, &scope)?;
    if world.carries(player, wanted[0].0) {
        let name = words.counted()?.1.without(&["all"]).text;
        let other = naming::item(world, player, name, SearchScope::Items, |world, id| !world.carries(player, id))?;
        ALREADY_HAVE.with("item", world.definite_name(other)).when(world.carries(player, other))?;
        wanted = vec![(other, None)];
    }
    if let RootPlace::Ground(_, at) = world.root(wanted[0].0)? {
        within_reach(world, player, at)?;
    }
    take_all(world, player, wanted)
}

fn take_all(world: &mut World, player: MobileId, wanted: Portions) -> Outcome {
    let items: Vec<_> = wanted.iter().map(|&(item, _)| item).collect();
    ask_before_looting(world, player, &items, move |world| move_all(world, player, wanted, Destination::Mobile(player)))
}

fn get_from(world: &mut World, player: MobileId, what: VerbInput, from: ItemId) -> Outcome {
    let contents = world.item(from)?.contents.clone();
    let left_by = |id| world.item(id).ok()?.left_by();
    let scope: Vec<_> = contents.iter().copied().filter(|&id| left_by(id).is_none_or(|it| it == player)).collect();
    let wanted = portions(world, player, what, SearchScope::Items, &scope)?;
    NOT_IN
        .with("text", what.text)
        .with("container", world.definite_name(from))
        .unless(contents.contains(&wanted[0].0))?;
    // What bars the first bars them all, and is said once.
    world.with_access(player, wanted[0].0, ItemAccess::Take, move |world| take_all(world, player, wanted));
    Ok(())
}

fn drop_things(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let things = portions(world, player, words, SearchScope::Carried, &world.packed(player))?;
    move_all(world, player, things, Destination::Ground(world.position_of(player)?))
}

fn put(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (what, into) = match words.around(&["in", "into", "on", "onto"]) {
        Err(_) if words.without(&["on"]).text != words.text => return wear(world, player, words.without(&["on"])),
        sides => sides?,
    };
    let into = container(world, player, into.text)?;
    let mut scope = world.packed(player);
    let is_there = |id| world.item(id).is_ok_and(|it| matches!(it.place, ItemPlace::Inside(at, _) if at == into));
    scope.retain(|&id| id != into && !is_there(id) && !world.containers_of(into).any(|outer| outer == id));
    let things = portions(world, player, what, SearchScope::Items, &scope)?;
    let stow = move |world: &mut World| move_all(world, player, things, Destination::Item(into, None));
    match world.holder(into) {
        Some(bearer) => giving::ask_if_anothers(world, player, bearer, stow),
        None => stow(world),
    }
}

fn is_worn(world: &World, id: ItemId) -> bool {
    world.item(id).is_ok_and(|item| matches!(item.place, ItemPlace::Worn(_, layer) if layer.is_dress()))
}

/// Whatever is in the way of one named thing goes into the pack. `wear all` takes nothing off.
fn wear(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let mut scope = world.packed(player);
    scope.retain(|&id| world.item(id).is_ok_and(|item| dress_layer(world, item).is_some()));
    if words.is("all") {
        scope.retain(|&id| world.item(id).is_ok_and(|item| in_the_way(world, player, item).is_empty()));
    }
    let things = portions(world, player, words, SearchScope::Carried, &scope)?;
    if let [(item, _)] = things[..] {
        ALREADY_WORN.with("item", world.definite_name(item)).when(is_worn(world, item))?;
        // Asked now too, so that nothing is taken off in vain.
        world.ask_scripts(ScriptEvent::BeforeEquip, (player, item))?;
        let clashing = in_the_way(world, player, world.item(item)?).into_iter().map(|id| (id, None)).collect();
        move_all(world, player, clashing, Destination::Mobile(player))?;
    }
    move_all(world, player, things, Destination::Wear(player))
}

fn remove(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let scope: Vec<_> = world.mobile(player)?.worn.iter().copied().filter(|&id| is_worn(world, id)).collect();
    let things = portions(world, player, words, SearchScope::Carried, &scope)?;
    NOT_WORN.with("item", world.definite_name(things[0].0)).unless(scope.contains(&things[0].0))?;
    move_all(world, player, things, Destination::Mobile(player))
}

fn use_thing(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let command = match words.around(&["on", "with"]) {
        Ok((what, target)) => {
            let item = keeping_it(world, player, |world| {
                naming::item(world, player, what.text, SearchScope::Items, |_, _| true)
            })?;
            Command::UseOn { item, target: Target::Named(target.text.to_owned()) }
        }
        Err(_) => Command::Use(naming::find(world, player, words.text, SearchScope::All, |_, it| it.item().is_some())?),
    };
    world.enqueue(player, command);
    Ok(())
}

fn open(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let opens = |world: &World, id| is_container(world, id) || world.is_a(id, "door");
    if words.is("bank") || words.is("bank box") {
        return super::bank::open_box(world, player);
    }
    let thing = naming::item(world, player, words.text, SearchScope::Items, opens)?;
    CANNOT_OPEN.with("thing", world.definite_name(thing)).unless(opens(world, thing))?;
    world.enqueue(player, Command::Use(EntityId::Item(thing)));
    Ok(())
}
