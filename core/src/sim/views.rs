//! Answers a frontend's queries with what that player may know.

use strum::IntoEnumIterator;

use super::{modules::RULE_MODULES, preferences};
use crate::{
    model::{EntityId, Gold, GoldAccount, ItemId, Layer, MobileId, Position, Skill, calendar::Date, terrain::Scenery},
    protocol::{
        Block, Event, Failure, ID_COLUMN, Inventory, ItemTree, Landmark, Map, MapTile, Message, OnlineRow, Outcome,
        Paperdoll, Query, Report, Scene, Status, Text, View,
    },
    rules::{followers, hirelings, land, naming, pets, speech},
    world::{VIEW_RANGE, World},
};

crate::messages! {
    WILDS("scene-wilds") = "The wilds";
}

const SCENE_MAP: (u16, u16) = (9, 5);
const SCENE_LANDMARKS: usize = 6;
/// Of the plots that players have named, only the nearest are listed.
const LISTED_PLOTS: usize = 20;
const LANDMARK_RANGE: u16 = 250;

pub(super) fn answer(world: &World, player: MobileId, query: &Query) -> Outcome<View> {
    let me = world.present(player)?;
    let seen = |thing: EntityId| Failure::Gone.unless(world.is_in_view(player, thing));
    let oversees = world.oversees(player);
    Ok(match *query {
        Query::Scene => View::Scene(scene(world, player)?),
        Query::Map { half_width, half_height } => View::Map(map(world, me.position, (half_width, half_height), |at| {
            at.is_within(VIEW_RANGE, me.position) && world.terrain().sees(me.position, at)
        })),
        Query::Status => View::Status(status(world, player)?),
        Query::Skills => View::Skills(Skill::iter().map(|skill| (skill, me.skills.level(skill))).collect()),
        Query::Inventory => View::Inventory(inventory(world, player)?),
        Query::Followers => View::Followers(pets::roster(world, player, hirelings::pay_left)),
        Query::Health(mobile) => {
            let other = seen(mobile.into()).and(world.mobile(mobile))?;
            let may_rename = pets::may_rename(world, player, other).is_ok();
            View::Health { mobile, name: other.shown_name().clone(), percent: other.hits.percent(), may_rename }
        }
        Query::Mobile(id) => View::Mobile(world.mobile_look(player, seen(id.into()).and(world.mobile(id))?)),
        Query::Item(id) => View::Item(world.item_look(seen(id.into()).and(world.item(id))?)),
        Query::Paperdoll(id) => {
            let look = world.mobile_look(player, seen(id.into()).and(world.mobile(id))?);
            View::Paperdoll(Paperdoll { look, may_undress: id == player })
        }
        Query::Profile(mobile) => {
            let name = seen(mobile.into()).and(world.mobile(mobile))?.full_name();
            View::Profile { mobile, name, description: speech::description_of(world, player, mobile).to_owned() }
        }
        Query::Tooltip(entity) => {
            seen(entity)?;
            let revision = match entity {
                EntityId::Mobile(id) => world.mobile(id)?.revision,
                EntityId::Item(id) => world.item(id)?.revision,
            };
            let lines = [naming::full_name(world, entity).into()].into_iter().chain(description(world, entity));
            View::Tooltip { entity, revision, lines: lines.map(Text::from).collect() }
        }
        Query::Who => {
            let listed = world.online().filter(|&id| oversees || !speech::is_hidden_staff(world, id));
            View::Who(listed.filter_map(|id| online_row(world, id, oversees).ok()).collect())
        }
        Query::Places => View::Places(landmarks(world, me.position, u16::MAX)),
        Query::Preferences => View::Preferences(preferences::of(world, player)?),
        Query::Inspect(thing) if oversees => View::Report(inspection(world, thing)?),
        Query::Panel(ref name) if oversees => {
            View::Report(RULE_MODULES.iter().find_map(|module| module.panel(world, name)).ok_or(Failure::Gone)?)
        }
        Query::Inspect(_) | Query::Panel(_) | Query::Commands => return Err(Failure::Gone),
    })
}

/// What the rule modules have to say under a thing's name.
pub(super) fn description(world: &World, thing: EntityId) -> Vec<Message> {
    let mut lines = Vec::new();
    for module in RULE_MODULES {
        module.describe(world, thing, &mut lines);
    }
    lines
}

fn scene(world: &World, player: MobileId) -> Outcome<Scene> {
    let (me, date) = (world.present(player)?, Date::at(world.now()));
    let here = me.position;
    let place = world.content.places.around(here).next().map(|(_, place)| place);
    let mobiles = world.mobiles_near(here, VIEW_RANGE).into_iter().filter_map(|id| world.mobile(id).ok());
    let mobiles = mobiles.filter(|other| other.id != player && world.can_see(player, other));
    let items = world.items_near(here, VIEW_RANGE).into_iter().filter_map(|id| world.item(id).ok());
    let mut landmarks = landmarks(world, here, LANDMARK_RANGE);
    landmarks.retain(|landmark| world.content.places.around(here).all(|(_, place)| place.name != landmark.name));
    landmarks.truncate(SCENE_LANDMARKS);
    Ok(Scene {
        me: world.mobile_look(player, me),
        place: place.map_or(WILDS.to_string(), |place| place.name.clone()),
        description: place.map(|place| place.description.clone()).unwrap_or_default(),
        part_of_day: date.part_of_day(),
        darkness: world.online_state(player)?.light.unwrap_or(date.darkness()),
        mobiles: mobiles.map(|other| world.mobile_look(player, other)).collect(),
        items: items.map(|item| world.item_look(item)).collect(),
        landmarks,
        map: map(world, here, SCENE_MAP, |_| true),
    })
}

fn landmarks(world: &World, here: Position, range: u16) -> Vec<Landmark> {
    let mut landmarks = Vec::new();
    let mut add_if_near = |name: &str, position: Position| {
        if position.is_within(range, here) {
            let (direction, distance) = (here.direction_to(position), here.distance(position));
            landmarks.push(Landmark { name: name.to_owned(), position, direction, distance });
        }
    };
    for place in world.content.places.values().filter(|place| place.is_listed() && place.is_on(here.facet)) {
        add_if_near(&place.name, place.on(here.facet));
    }
    for (key, plot) in land::names::nearest(world, here, LISTED_PLOTS) {
        add_if_near(plot.name(), land::plots::entrance(world, key, plot));
    }
    landmarks.sort_by_key(|landmark| landmark.distance);
    landmarks
}

fn map(
    world: &World,
    centre: Position,
    (half_width, half_height): (u16, u16),
    is_in_sight: impl Fn(Position) -> bool,
) -> Map {
    let [across, down] = [half_width, half_height].map(|half| i32::from(half.min(Map::MAX_RADIUS)));
    let terrain = world.terrain();
    let tile = |(dy, dx)| match centre.offset(dx, dy) {
        Some(at) => MapTile { scenery: terrain.scenery(at), in_sight: is_in_sight(at) },
        None => MapTile { scenery: Scenery::Void, in_sight: false },
    };
    let tiles = itertools::iproduct!(-down..=down, -across..=across).map(tile).collect();
    Map { centre, width: across as u16 * 2 + 1, height: down as u16 * 2 + 1, tiles }
}

fn status(world: &World, player: MobileId) -> Outcome<Status> {
    let (me, record) = (world.mobile(player)?, world.player(player)?);
    let mut status = Status {
        id: player,
        name: me.name.clone(),
        sex: me.sex,
        race: me.race,
        power: record.power,
        stats: me.stats,
        stat_locks: record.learner.stat_locks(),
        stat_cap: 0,
        hits: me.hits,
        stamina: me.stamina,
        mana: me.mana,
        gold: Gold(0),
        bank: world.balance(&GoldAccount::Bank(player)),
        load: world.load(player),
        max_load: me.max_load(),
        armor: 0,
        damage: (0, 0),
        tithing: 0,
        followers: followers::slots_used(world, player),
        max_followers: followers::limit(world),
        karma: me.karma,
        fame: me.fame,
        states: Vec::new(),
        effects: Vec::new(),
    };
    for module in RULE_MODULES {
        module.status(world, &mut status);
    }
    Ok(status)
}

pub(super) fn send_status_if_changed(world: &mut World, player: MobileId) -> Outcome {
    let status = status(world, player)?;
    if world.online_state(player)?.status.as_ref() != Some(&status) {
        world.online_state_mut(player)?.status = Some(status.clone());
        world.send(player, Event::Status(Box::new(status)));
    }
    Ok(())
}

fn inventory(world: &World, player: MobileId) -> Outcome<Inventory> {
    let (me, backpack) = (world.mobile(player)?, world.worn_on(player, Layer::Backpack));
    let worn = me.worn.iter().filter(|&&id| Some(id) != backpack && world.carries(player, id));
    Ok(Inventory {
        worn: worn.filter_map(|&id| Some(world.item_look(world.item(id).ok()?))).collect(),
        backpack,
        carried: backpack.map(|pack| contents(world, pack)).unwrap_or_default(),
        load: world.load(player),
        max_load: me.max_load(),
    })
}

fn contents(world: &World, container: ItemId) -> Vec<ItemTree> {
    let inside =
        world.item(container).into_iter().flat_map(|item| &item.contents).filter_map(|&id| world.item(id).ok());
    inside.map(|item| ItemTree { item: world.item_look(item), contents: contents(world, item.id) }).collect()
}

fn online_row(world: &World, id: MobileId, oversees: bool) -> Outcome<OnlineRow> {
    let (player, frontend) = (world.mobile(id)?, world.online_state(id)?.frontend);
    Ok(OnlineRow {
        id,
        name: player.name.clone(),
        frontend,
        power: player.power(),
        position: oversees.then_some(player.position),
    })
}

/// The stored record of a thing, field by field.
pub(super) fn inspection(world: &World, thing: EntityId) -> Outcome<Report> {
    let (mut record, inside) = match thing {
        EntityId::Mobile(id) => world.mobile(id).map(|mobile| (serde_json::json!(mobile), &mobile.worn))?,
        EntityId::Item(id) => world.item(id).map(|item| (serde_json::json!(item), &item.contents))?,
    };
    if let Some(player) = thing.mobile().filter(|&id| world.player(id).is_ok()) {
        record["player"]["bank"] = world.balance(&GoldAccount::Bank(player)).0.into();
    }
    if let Some(id) = thing.mobile() {
        for (field, account) in [("earnings", GoldAccount::Earnings(id)), ("purse", GoldAccount::Purse(id))] {
            if let Gold(sum @ 1..) = world.balance(&account) {
                record[field] = sum.into();
            }
        }
    }
    let fields = record.as_object().into_iter().flatten();
    let facts = fields
        .map(|(field, value)| (field.clone().into(), value.to_string().replace('"', "").replace(',', ", ").into()));
    let report =
        Report::new(format!("{} (id {thing})", naming::full_name(world, thing))).block(Block::Facts(facts.collect()));
    let rows = inside.iter().map(|&id| [id.to_string(), naming::full_name(world, id.into())]);
    Ok(if inside.is_empty() { report } else { report.table([ID_COLUMN, "Holds"], rows) })
}
