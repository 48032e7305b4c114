//! What a player does with vessels: pour, fill, empty, seal and unseal.

use super::{carrying::keeping_it, gathering, labour, liquids};
use crate::{
    content::goods::WATER,
    model::{EntityId, Grams, ItemId, Liquid, MobileId, Quality, terrain::Scenery},
    protocol::{Message, Outcome},
    rules::{
        module::{ItemAccess, MenuItem},
        naming::{self, SearchScope},
        refusals::ARMS_LENGTH,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{CursorSpec, GameEvent, World},
};

crate::messages! {
    pub(super) NO_WATER("goods-no-water") = "There is no well or open water near.";
    FULL("goods-full") = "{ $vessel } is full.";
    POURED("goods-poured") = "You pour { $liquid } into { $vessel }.";
    POURED_AWAY("goods-poured-away") = "You pour away { $liquid }.";
    SEALED("goods-vessels-sealed") = "You seal { $barrel }.";
    UNSEALED("goods-unsealed") = "You unseal { $barrel }.";
    ALREADY_SEALED("goods-already-sealed") = "It is sealed already.";
    NOT_SEALED("goods-not-sealed") = "It is not sealed.";
    INTO_WHAT("goods-into-what") = "Pour it into what?";
    FROM_WHAT("goods-from-what") = "Fill it from what?";
    NOT_A_VESSEL("goods-vessels-not-a-vessel") = "That holds no liquid.";
    MENU_UNSEAL("vessels-menu-unseal") = "Unseal";
    MENU_FILL("vessels-menu-fill") = "Fill";
    MENU_DRINK("vessels-menu-drink") = "Drink";
    MENU_POUR("vessels-menu-pour") = "Pour";
    MENU_EMPTY("vessels-menu-empty") = "Empty";
    MENU_SEAL("vessels-menu-seal") = "Seal";
}

pub(super) const WELL: &str = "well";
const WELL_RANGE: u16 = 3;
const SPLASH: u16 = 0x4E;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::HANDLE.verb(
        &["pour"],
        "pour X into Y",
        "Pours as much as fits from one vessel into another.",
        typed_pour,
    ),
    HelpTopic::HANDLE.verb(
        &["fill"],
        "fill X [from Y]",
        "Fills a vessel from another, or with water near a well or a shore.",
        typed_fill,
    ),
    HelpTopic::HANDLE.verb(&["empty"], "empty X", "Pours away what a vessel holds.", typed_empty),
    HelpTopic::HANDLE.verb(
        &["seal", "unseal"],
        "seal X | unseal X",
        "Seals a barrel, as a bartender needs it, or opens it.",
        typed_seal,
    ),
];

pub(super) fn is_vessel(world: &World, id: ItemId) -> bool {
    world.item(id).is_ok_and(|item| world.item_template(item).vessel.is_some())
}

fn holds_liquid(world: &World, id: ItemId) -> bool {
    liquids::content(world, id).is_some()
}

pub(super) fn is_by_water(world: &World, player: MobileId) -> bool {
    world.position_of(player).is_ok_and(|here| {
        labour::any_answers_to(world, world.items_near(here, WELL_RANGE), WELL)
            || gathering::tiles_of(world, here, gathering::REACH, &[Scenery::Water]).next().is_some()
    })
}

/// What is in a vessel, if a player can get at it.
pub(super) fn unsealed(world: &World, vessel: ItemId) -> Outcome<Liquid> {
    NOT_A_VESSEL.unless(is_vessel(world, vessel))?;
    liquids::SEALED.when(world.item(vessel)?.details().sealed)?;
    liquids::content(world, vessel)
        .cloned()
        .ok_or_else(|| liquids::EMPTY.with("vessel", world.definite_name(vessel)).into())
}

/// Acts on what is in a vessel, once every rule module lets the player at it.
pub(super) fn tap(
    world: &mut World,
    player: MobileId,
    vessel: ItemId,
    then: impl FnOnce(&mut World) -> Outcome + 'static,
) -> Outcome {
    world.with_access(player, vessel, ItemAccess::Use, then);
    Ok(())
}

fn typed_pour(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.without(&["out", "away"]).text != words.text {
        return typed_empty(world, player, words.without(&["out", "away"]));
    }
    let (from, into) = words.around(&["into", "in"])?;
    let from =
        keeping_it(world, player, |world| naming::item(world, player, from.text, SearchScope::Items, holds_liquid))?;
    let into =
        naming::item(world, player, into.text, SearchScope::Items, |world, it| it != from && is_vessel(world, it))?;
    pour(world, player, from, into)
}

fn typed_fill(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (into, from) = words.around(&["from", "with", "at"]).map_or((words, None), |(into, from)| (into, Some(from)));
    let has_room = |world: &World, it| liquids::room(world, it, WATER).is_ok_and(|room| room.0 > 0);
    let into = keeping_it(world, player, |world| naming::item(world, player, into.text, SearchScope::Items, has_room))?;
    let is_source = |world: &World, it| it != into && (holds_liquid(world, it) || world.is_a(it, WELL));
    let is_open_water =
        |from: &VerbInput| ["water", "sea", "river"].iter().any(|word| from.is(word)) && is_by_water(world, player);
    let from = from.filter(|from| !is_open_water(from));
    let from = from.map(|from| naming::item(world, player, from.text, SearchScope::Items, is_source)).transpose()?;
    fill(world, player, into, from)
}

fn typed_empty(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let vessel = naming::item(world, player, words.text, SearchScope::Items, holds_liquid)?;
    empty(world, player, vessel)
}

fn typed_seal(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let sealed = words.verb == "seal";
    let fits =
        |world: &World, id| world.is_a(id, "sealable") && world.item(id).is_ok_and(|it| it.details().sealed != sealed);
    let barrel = naming::item(world, player, words.text, SearchScope::Items, fits)?;
    seal(world, player, barrel, sealed)
}

fn room(world: &World, vessel: ItemId, kind: &str) -> Outcome<Grams> {
    let room = liquids::room(world, vessel, kind)?;
    FULL.with("vessel", world.definite_name(vessel)).when(room.0 == 0)?;
    Ok(room)
}

/// The name is the one that the vessel had before it was filled.
fn poured(world: &mut World, player: MobileId, what: &Liquid, into: ItemId, name: String) -> Outcome {
    world.report(GameEvent::Poured { player, into });
    world.tell(player, POURED.with("liquid", liquids::measured(world, &what.kind, what.grams)).with("vessel", name));
    world.play_sound(world.position_of(player)?, SPLASH);
    Ok(())
}

fn pour(world: &mut World, player: MobileId, from: ItemId, into: ItemId) -> Outcome {
    tap(world, player, from, move |world| {
        world.with_access(player, into, ItemAccess::Fill, move |world| {
            let (held, name) = (unsealed(world, from)?, world.definite_name(into));
            let grams = room(world, into, &held.kind)?.min(held.grams);
            liquids::pour(world, from, into, grams)?;
            poured(world, player, &Liquid { grams, ..held }, into, name)
        });
        Ok(())
    })
}

fn water(grams: Grams) -> Liquid {
    Liquid { kind: WATER.into(), grams, quality: Quality::clamped(50) }
}

/// Nobody sets out with an empty water skin.
pub(super) fn fill_first_kit(world: &mut World, player: MobileId) -> Outcome {
    for id in world.packed(player) {
        if world.is_a(id, "drink_vessel") && liquids::is_empty(world, id) {
            liquids::fill(world, id, water(room(world, id, WATER)?))?;
        }
    }
    Ok(())
}

/// From a vessel, or else with water.
fn fill(world: &mut World, player: MobileId, into: ItemId, from: Option<ItemId>) -> Outcome {
    if let Some(from) = from.filter(|&from| !world.is_a(from, WELL)) {
        return pour(world, player, from, into);
    }
    world.with_access(player, into, ItemAccess::Fill, move |world| {
        let (grams, name) = (room(world, into, WATER)?, world.definite_name(into));
        NO_WATER.unless(is_by_water(world, player))?;
        liquids::fill(world, into, water(grams))?;
        poured(world, player, &water(grams), into, name)
    });
    Ok(())
}

fn empty(world: &mut World, player: MobileId, vessel: ItemId) -> Outcome {
    tap(world, player, vessel, move |world| {
        let lost = liquids::draw(world, vessel, unsealed(world, vessel)?.grams)?;
        world.tell(player, POURED_AWAY.with("liquid", liquids::measured(world, &lost.kind, lost.grams)));
        Ok(())
    })
}

fn seal(world: &mut World, player: MobileId, barrel: ItemId, sealed: bool) -> Outcome {
    tap(world, player, barrel, move |world| {
        let (done, needless) = if sealed { (SEALED, ALREADY_SEALED) } else { (UNSEALED, NOT_SEALED) };
        needless.when(world.item(barrel)?.details().sealed == sealed)?;
        let before = world.definite_name(barrel);
        liquids::set_sealed(world, barrel, sealed)?;
        world.tell(player, done.with("barrel", if sealed { before } else { world.definite_name(barrel) }));
        Ok(())
    })
}

fn prefers_vessels(world: &World, _: MobileId, thing: EntityId) -> bool {
    thing.item().is_some_and(|it| is_vessel(world, it) || world.is_a(it, WELL))
}

pub(super) fn ask_into(world: &mut World, player: MobileId, from: ItemId) -> Outcome {
    unsealed(world, from)?;
    let aim = CursorSpec::new(INTO_WHAT).preferring(prefers_vessels);
    world.pick(player, aim, move |world, into| pour(world, player, from, into.item().ok_or(NOT_A_VESSEL)?))
}

pub(super) fn ask_from(world: &mut World, player: MobileId, into: ItemId) -> Outcome {
    let aim = CursorSpec::new(FROM_WHAT).or_ground().preferring(prefers_vessels);
    world.pick(player, aim, move |world, from| fill(world, player, into, from.item()))
}

pub(super) fn menu(world: &World, player: MobileId, vessel: ItemId, menu: &mut Vec<MenuItem>) {
    let mut add = |label: Message, act: fn(&mut World, MobileId, ItemId) -> Outcome| {
        menu.push(MenuItem::new(label, ARMS_LENGTH, move |world| act(world, player, vessel)));
    };
    if world.item(vessel).is_ok_and(|item| item.details().sealed) {
        add(MENU_UNSEAL, |world, player, barrel| seal(world, player, barrel, false));
        return;
    }
    add(MENU_FILL, ask_from);
    if holds_liquid(world, vessel) {
        add(MENU_DRINK, super::appetite::drink);
        add(MENU_POUR, ask_into);
        add(MENU_EMPTY, empty);
        if world.is_a(vessel, "sealable") {
            add(MENU_SEAL, |world, player, barrel| seal(world, player, barrel, true));
        }
    }
}
