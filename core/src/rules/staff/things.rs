//! `#add`, `#remove` and `#go`.

use crate::{
    model::{EntityId, Facet, ItemPlace, LedgerReason, MobileId, Position, Power},
    protocol::Outcome,
    rules::{
        creation, goods, movement,
        naming::{self, SearchScope},
        servants,
        verb::{self, HelpTopic, Requirement, Verb, VerbInput},
    },
    world::{TravelMethod, World},
};

crate::messages! {
    ADDED("staff-added") = "You add { $thing } (id { $id }).";
    ADDED_MANY("staff-added-many") = "You add { $count } × { $template }. The last has id { $id }.";
    TOO_MANY("staff-add-limit") = "You can add from 1 to { $most } of that at a time.";
    REMOVED("staff-removed") = "You remove { $thing }.";
    IS_A_PLAYER("staff-remove-player") = "That is a player's character, which `#remove` leaves alone.";
    NO_PLACE("staff-unknown-place") = "There is no place \"{ $name }\".";
    NO_FACET("staff-unknown-facet") = "There is no facet \"{ $facet }\". There are Trammel and Felucca.";
    NO_FOOTING("staff-no-footing") = "There is nowhere to stand near { $x }, { $y }.";
    ARRIVED("staff-arrived") = "You are at { $position }.";
}

const MOST_AT_ONCE: u32 = 1000;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::STAFF.verb(
        &["#add"],
        "#add TEMPLATE [N]",
        "Adds a creature beside you, or items to your pack. It becomes \"it\".",
        add,
    ),
    HelpTopic::STAFF.verb(&["#remove"], "#remove X", "Destroys a creature or an item, with all that it holds.", remove),
    HelpTopic::STAFF
        .verb(
            &["#go"],
            "#go PLACE [FACET] | #go X Y [FACET] | #go PLAYER",
            "Takes you there at once. Nobody comes along.",
            go,
        )
        .requiring(Requirement::Power(Power::Hero)),
];

fn add(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (before, last) = words.last()?;
    let has_count = !before.is_empty() && last.text.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    let (name, count) = if has_count { (before, last.number()?) } else { (words, 1) };
    let typed = name.text.to_lowercase().replace(' ', "_");
    let content = world.content.clone();
    let ids = || content.items.keys().chain(content.mobiles.keys());
    let template = ids().find(|id| id.eq_ignore_ascii_case(&typed)).map_or(typed.clone(), ToString::to_string);
    let per_stack = match content.items.get(template.as_str()) {
        _ if content.mobiles.contains_key(template.as_str()) => 1,
        Some(item) => item.max_stack(),
        None => {
            let all = ids().map(|id| (id.clone(), ())).collect();
            return Err(creation::unknown_template(&template, &all));
        }
    };
    let most = MOST_AT_ONCE.max(per_stack * 100);
    TOO_MANY.with("most", most).unless((1..=most).contains(&count))?;
    let mut added = None;
    for made in (0..count).step_by(per_stack as usize) {
        added = Some(add_one(world, player, &template, per_stack.min(count - made))?);
    }
    let Some(added) = added else { return Ok(()) };
    world.set_it(player, added);
    let name = match added {
        EntityId::Item(id) => world.name_of_part(world.item(id)?, count.min(per_stack)),
        EntityId::Mobile(_) => naming::full_name(world, added),
    };
    let news = if count > per_stack {
        ADDED_MANY.with("count", count).with("template", template).with("id", added)
    } else {
        ADDED.with("thing", name).with("id", added)
    };
    world.tell(player, news);
    Ok(())
}

fn add_one(world: &mut World, player: MobileId, template: &str, amount: u32) -> Outcome<EntityId> {
    let here = world.position_of(player)?;
    if world.content.mobiles.contains_key(template) {
        return creation::creature(world, template, movement::spot_beside(world, here).unwrap_or(here)).map(Into::into);
    }
    let item = creation::item(world, template, amount)?;
    let pack = ItemPlace::Inside(creation::backpack(world, player)?, None);
    let added = if world.item_template(&item).fixed {
        world.add_item(item, ItemPlace::Ground(here), LedgerReason::STAFF)
    } else if goods::room_for(world, &item, pack).is_ok() {
        goods::give(world, player, item, LedgerReason::STAFF)
    } else {
        // The staff get what they ask for, however full their pack is.
        world.add_item(item, pack, LedgerReason::STAFF)
    };
    added.map(Into::into)
}

fn remove(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let thing = naming::find(world, player, words.text, SearchScope::All, |_, it| it != player.into())?;
    let name = naming::full_name(world, thing);
    match thing {
        EntityId::Item(id) => world.remove_item(id, LedgerReason::STAFF)?,
        EntityId::Mobile(id) => {
            IS_A_PLAYER.when(world.mobile(id)?.is_player())?;
            servants::close_shop(world, id);
            world.remove_mobile(id, LedgerReason::STAFF)?;
        }
    }
    world.tell(player, REMOVED.with("thing", name));
    Ok(())
}

fn go(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let goal = destination(world, world.position_of(player)?, words)?;
    let footing = goal.offset(0, 0).and_then(|goal| world.terrain().nearest_standing(goal, 20));
    let to = footing.ok_or_else(|| NO_FOOTING.with("x", goal.x).with("y", goal.y))?;
    movement::travel(world, player, to, TravelMethod::Alone)?;
    world.tell(player, ARRIVED.with("position", to));
    Ok(())
}

fn destination(world: &World, here: Position, words: VerbInput) -> Outcome<Position> {
    let parts: Vec<_> = words.text.split([' ', ',']).filter(|part| !part.is_empty()).collect();
    if words.text.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        let (x, y, facet) = match parts[..] {
            [x, y] => (x, y, here.facet),
            [x, y, facet] => (x, y, facet.parse().map_err(|_| NO_FACET.with("facet", facet))?),
            _ => return Err(words.misused()),
        };
        return Ok(Position::new(facet, verb::number(x)?, verb::number(y)?, 0));
    }
    let (before, last) = words.last()?;
    let (name, facet) = last.text.parse::<Facet>().map_or((words, here.facet), |facet| (before, facet));
    if name.is_empty() {
        return Ok(Position { facet, ..here });
    }
    if let Some(place) = movement::place_named(world, here, name.text) {
        return Ok(place.on(facet));
    }
    let character = world.character_named(name.text).ok_or_else(|| NO_PLACE.with("name", name.text))?;
    Ok(world.mobile(character)?.position)
}
