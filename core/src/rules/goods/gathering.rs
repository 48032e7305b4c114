//! Taking what the land and living animals give. A patch is spent by it, and grows back.

use itertools::{Itertools, iproduct};

use super::state::ResourcePatch;
use super::{give, labour, liquids};
use crate::{
    content::goods::{GatheringYield, LIQUID, Resource},
    model::{
        Grams, ItemId, Key, LedgerReason, Liquid, Mobile, MobileId, Position, SkillValue, terrain::Scenery, words,
    },
    protocol::{Command, Message, Outcome, Report},
    rules::{
        creation,
        module::MenuItem,
        naming,
        refusals::ARMS_LENGTH,
        skills,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{GameEvent, World},
};

crate::messages! {
    NOT_HERE("goods-not-here") = "You can { $verb } only { $found }.";
    NO_SUCH_WORK("goods-no-such-work") = "You know no way to gather \"{ $verb }\". Type `gather` for the ways.";
    SPENT("goods-spent") = "There is nothing left here for now. Try a little farther on.";
    BEGUN("goods-begun") = "You begin to { $verb }.";
    GOT("goods-got") = "You get { $goods }.";
    RESTED("goods-rested") = "You stop for breath.";
    NEAR_HERE("gathering-near-here") = "You can { $verb } only { $found }. The nearest is { $whereabouts }.";
    TITLE("gathering-title") = "Gathering";
    TYPE_COLUMN("gathering-type-column") = "Type";
    WHERE_COLUMN("gathering-where-column") = "Where";
    TOOL_COLUMN("gathering-tool-column") = "Tool";
    NO_TOOL_NEEDED("gathering-no-tool-needed") = "none";
    FOUND_HERE("gathering-found-here") = "{ $found } (here)";
}

/// The land is spent and regrows in squares of this many tiles a side.
const PATCH_SIDE: u16 = 8;
pub(super) const REACH: u16 = ARMS_LENGTH + 1;
/// A player in the wrong spot is told of a right one within this many tiles.
const IN_SIGHT: u16 = 12;
const STROKES: u32 = 10;
/// Half of the strokes yield with no skill, and all of them at the cap.
const SKILL_RANGE: (SkillValue, SkillValue) = (SkillValue::whole(-120), SkillValue::whole(120));

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::WORK.verb(
        &["gather"],
        "gather [X]",
        "Lists what can be gathered and where, or gathers it: gather reeds.",
        typed,
    ),
    HelpTopic::WORK.verb(
        &["forage"],
        "forage",
        "Searches grass or woodland for what can be eaten or sold. It needs no tool.",
        typed,
    ),
    HelpTopic::WORK.verb(&["mine"], "mine [X]", "Digs for ore beside rock or in a cave, with a pickaxe.", typed),
    HelpTopic::WORK.verb(&["chop"], "chop [X]", "Cuts logs beside a tree, with a hatchet.", typed),
    HelpTopic::WORK.verb(&["fish"], "fish", "Fishes near water, with a fishing pole.", typed),
    HelpTopic::WORK.verb(&["harvest"], "harvest [X]", "Reaps a field, with a sickle.", typed),
    HelpTopic::WORK.verb(&["dig"], "dig [X]", "Digs for clay, with a shovel.", typed),
    HelpTopic::WORK.verb(&["excavate"], "excavate", "Sifts the ground for ancient things, with a trowel.", typed),
    HelpTopic::WORK.verb(&["milk"], "milk [X]", "Milks a cow or a goat into a vessel that you carry.", typed),
    HelpTopic::WORK.verb(&["shear"], "shear [X]", "Shears a sheep, with a blade.", typed),
];

fn typed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.verb != "gather" {
        return begin(world, player, |_, _, resource| resource.verb == words.verb)
            .unwrap_or(Err(NO_SUCH_WORK.with("verb", words.verb).into()));
    }
    if words.is_empty() {
        return survey(world, player);
    }
    let name = words.text.to_lowercase();
    let is_meant = |_: &World, id: &str, resource: &Resource| {
        let is_named = |word: &str| word == name || words::plural(word) == name;
        is_named(id)
            || is_named(&resource.verb)
            || resource.yields.iter().any(|it| is_named(&it.item.replace('_', " ")))
    };
    begin(world, player, is_meant).unwrap_or(Err(NO_SUCH_WORK.with("verb", words.text).into()))
}

fn survey(world: &mut World, player: MobileId) -> Outcome {
    let here = world.position_of(player)?;
    let rows = world.content.goods.resources.iter().map(|(id, resource)| {
        let tool = resource.tool.as_ref().map_or(NO_TOOL_NEEDED.into(), |tool| labour::called(world, tool));
        let is_here = !patches(world, player, here, id, resource).is_empty();
        let found = if is_here { FOUND_HERE.with("found", &resource.found).into() } else { resource.found.to_string() };
        let is_a_verb = VERBS.iter().any(|verb| resource.verb.split(' ').next() == Some(verb.names[0]));
        let typed = if is_a_verb { resource.verb.to_string() } else { format!("gather {id}") };
        [typed, found, tool]
    });
    let report = Report::new(TITLE).table([TYPE_COLUMN, WHERE_COLUMN, TOOL_COLUMN], rows.collect::<Vec<_>>());
    world.show_report(player, report);
    Ok(())
}

/// What can be gathered here, for a player's own context menu.
pub(super) fn menu(world: &World, player: MobileId, menu: &mut Vec<MenuItem>) {
    let Ok(here) = world.position_of(player) else { return };
    let at_hand =
        world.content.goods.resources.iter().filter(|(id, it)| !patches(world, player, here, id, it).is_empty());
    menu.extend(at_hand.unique_by(|(_, resource)| &resource.verb).map(|(id, resource)| {
        let label = Message::plain(words::capitalised(&resource.verb));
        MenuItem::command(label, 0, player, Command::Typed(format!("gather {id}")))
    }));
}

/// A double click on a tool. `None` if nothing is gathered with it.
pub(super) fn use_tool(world: &mut World, player: MobileId, tool: ItemId) -> Option<Outcome> {
    begin(world, player, |world, _, resource| {
        resource.tool.as_ref().is_some_and(|name| labour::any_answers_to(world, [tool], name))
    })
}

/// Of the resources that are meant, works the first that is to be had here.
fn begin(world: &mut World, player: MobileId, is_meant: impl Fn(&World, &str, &Resource) -> bool) -> Option<Outcome> {
    let (content, here) = (world.content.clone(), world.position_of(player).ok()?);
    let meant = content.goods.resources.iter().filter(|(id, resource)| is_meant(world, id, resource));
    let (id, resource) = meant.min_by_key(|(id, resource)| patches(world, player, here, id, resource).is_empty())?;
    Some(work(world, player, id, resource))
}

fn work(world: &mut World, player: MobileId, id: &Key, resource: &Resource) -> Outcome {
    ready(world, player, id, resource)?;
    let (id, mut left) = (id.clone(), STROKES);
    labour::begin(world, player, move |world| {
        stroke(world, player, &id)?;
        left -= 1;
        if left == 0 {
            world.tell(player, RESTED);
        }
        Ok(left > 0)
    })?;
    world.tell(player, BEGUN.with("verb", &resource.verb));
    Ok(())
}

/// The patch to work.
fn ready(world: &World, player: MobileId, id: &str, resource: &Resource) -> Outcome<Key> {
    labour::require_tool(world, player, resource.tool.as_deref())?;
    let here = world.position_of(player)?;
    let near = patches(world, player, here, id, resource);
    if near.is_empty() {
        let nearest = tiles_of(world, here, IN_SIGHT, &resource.scenery).min_by_key(|at| at.distance(here));
        let refusal = nearest.map_or(NOT_HERE, |at| NEAR_HERE.with("whereabouts", naming::whereabouts(here, at)));
        return Err(refusal.with("verb", &resource.verb).with("found", &resource.found).into());
    }
    labour::require_strength(world, player)?;
    if let [only] = &resource.yields[..]
        && world.content.items.or_forgotten(&only.item).is(LIQUID)
    {
        liquids::carried_vessel(world, player, &only.item, Grams(only.amount.into()))?;
    }
    near.into_iter()
        .find(|patch| world.tables.goods.patches.get(patch).is_none_or(|it| it.left > 0))
        .ok_or(SPENT.into())
}

/// The names of the patches within reach, spent or not. Another player's animal is none, nor is a summon.
fn patches(world: &World, player: MobileId, here: Position, id: &str, resource: &Resource) -> Vec<Key> {
    let tiles = tiles_of(world, here, REACH, &resource.scenery);
    let land = tiles.map(|at| format!("{id}/{}/{}/{}", at.facet, at.x / PATCH_SIDE, at.y / PATCH_SIDE));
    let is_free_to_use =
        |animal: &Mobile| animal.service.as_ref().is_none_or(|it| it.trusts(player) && !it.is_summoned());
    let animals = world.mobiles_where(here, REACH, |it| {
        it.is_alive() && resource.creatures.contains(&it.template) && is_free_to_use(it)
    });
    let animals = animals.into_iter().map(|animal| format!("{id}/{animal}"));
    land.chain(animals).unique().map(Key::from).collect()
}

pub(super) fn tiles_of(
    world: &World,
    here: Position,
    tiles: u16,
    wanted: &[Scenery],
) -> impl Iterator<Item = Position> {
    let span = -i32::from(tiles)..=i32::from(tiles);
    let around = iproduct!(span.clone(), span).filter_map(move |(dx, dy)| here.offset(dx, dy));
    around.filter(|&at| !wanted.is_empty() && wanted.contains(&world.terrain().scenery(at)))
}

fn stroke(world: &mut World, player: MobileId, id: &str) -> Outcome {
    let content = world.content.clone();
    let resource = content.goods.resources.get(id).ok_or_else(|| NO_SUCH_WORK.with("verb", id))?;
    let patch = ready(world, player, id, resource)?;
    world.play_sound(world.position_of(player)?, resource.sound);
    if !skills::check(world, player, resource.skill, SKILL_RANGE.0, SKILL_RANGE.1) {
        return Ok(());
    }
    let skill = world.mobile(player)?.skill(resource.skill);
    let weight =
        |it: &GatheringYield| if skill >= SkillValue::whole(it.min_skill.into()) { it.weight.into() } else { 0 };
    let GatheringYield { item, amount, .. } = world.dice.pick_weighted(&resource.yields, weight).ok_or(SPENT)?;
    let quality = labour::grade(labour::workmanship(world, player, resource.skill));
    let got = if content.items.or_forgotten(item).is(LIQUID) {
        liquids::stow(world, player, Liquid { kind: item.clone(), grams: Grams((*amount).into()), quality })?
    } else {
        let mut goods = creation::item(world, item, (*amount).into())?;
        goods.quality = Some(quality);
        let name = world.item_name(&goods);
        give(world, player, goods, LedgerReason::GATHERING)?;
        name
    };
    spend(world, patch, resource);
    world.tell(player, GOT.with("goods", got));
    world.report(GameEvent::Did { player, deed: "gather", to: item.clone() });
    Ok(())
}

fn spend(world: &mut World, patch: Key, resource: &Resource) {
    if !world.tables.goods.patches.contains_key(&patch) {
        let regrown_at = world.now() + resource.regrow_minutes.duration();
        let whole = ResourcePatch { left: resource.stock.count(&mut world.dice), regrown_at };
        world.tables.goods.patches.insert(patch.clone(), whole);
        regrow(world, patch.clone(), whole);
    }
    if let Some(patch) = world.tables.goods.patches.get_mut(&patch) {
        patch.left = patch.left.saturating_sub(1);
    }
}

fn regrow(world: &mut World, name: Key, patch: ResourcePatch) {
    world.after(patch.regrown_at.since(world.now()), move |world| {
        world.tables.goods.patches.remove(&name);
        Ok(())
    });
}

pub(super) fn start(world: &mut World) {
    for (name, patch) in (*world.tables.goods.patches).clone() {
        regrow(world, name, patch);
    }
}
