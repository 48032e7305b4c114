//! Making things by recipe. Quality comes from skill and from the materials.

use std::collections::BTreeMap;

use super::{give, labour, liquids, quality_of, vessels};
use crate::{
    content::goods::{LIQUID, Recipe, WATER},
    model::{Grams, Item, ItemId, LedgerReason, Liquid, MobileId, Quality, Rarity, SkillValue, words},
    protocol::Outcome,
    rules::{creation, skills},
    world::{GameEvent, World},
};

crate::messages! {
    UNSKILLED("goods-unskilled") = "That takes { $difficulty } in { $skill_name }, and you have { $skill }.";
    NOT_NEAR("goods-not-near") = "You must stand near { $station } for that.";
    LACKING("goods-lacking") = "You lack { $materials }.";
    FUMBLED("goods-fumbled") = "It goes wrong, but nothing is spoiled. You try again.";
    MADE("goods-made") = "You make { $name }, of quality { $quality }.";
    TOO_MANY("goods-crafting-too-many") = "You can make up to { $most } at a time.";
    ANY_OF_KIND("goods-any-of-kind") = "{ $amount } of any { $kind }";
}

const STATION_RANGE: u16 = 3;
const MAX_BATCHES: u32 = 100;
/// A try at a recipe's own difficulty works three times in five, and teaches until the skill is 50 above it.
const SKILL_RANGE: (i32, i32) = (-75, 50);
const RARE_FROM: u8 = 90;

/// What one batch would use up.
#[derive(Default)]
pub(super) struct Materials {
    pieces: BTreeMap<ItemId, u32>,
    grams: BTreeMap<ItemId, u32>,
    /// One for each need.
    qualities: Vec<u64>,
}

/// `2 iron ingots`, `200 g of water`, `1 pigment`.
pub(super) fn measured(world: &World, name: &str, amount: u32) -> String {
    match world.content.items.get(name) {
        Some(liquid) if liquid.is(LIQUID) => liquids::measured(world, name, Grams(amount.into())),
        Some(item) => item.counted(amount),
        None => {
            let items = &world.content.items;
            let sorts: Vec<_> = items.values().filter(|item| item.is(name)).map(|item| item.counted(amount)).collect();
            if sorts.len() > 2 {
                ANY_OF_KIND.with("amount", amount).with("kind", name).into()
            } else {
                words::listed(&sorts, "or")
            }
        }
    }
}

/// Checks all that a batch takes, and changes nothing.
pub(super) fn prepare(world: &World, player: MobileId, recipe: &Recipe) -> Outcome<Materials> {
    let (skill, least) = (world.mobile(player)?.skill(recipe.skill), SkillValue::whole(recipe.difficulty.into()));
    UNSKILLED
        .with("difficulty", recipe.difficulty)
        .with("skill_name", recipe.skill.name())
        .with("skill", skill)
        .when(skill < least)?;
    labour::require_tool(world, player, recipe.tool.as_deref())?;
    let materials = materials(world, player, recipe)?;
    if let Some(station) = &recipe.near {
        let near = world.items_near(world.position_of(player)?, STATION_RANGE);
        NOT_NEAR
            .with("station", labour::called(world, station))
            .unless(labour::any_answers_to(world, near, station))?;
    }
    if world.content.items.or_forgotten(&recipe.makes).is(LIQUID) {
        liquids::carried_vessel(world, player, &recipe.makes, Grams(recipe.amount.into()))?;
    }
    Ok(materials)
}

/// The best go in first.
fn materials(world: &World, player: MobileId, recipe: &Recipe) -> Outcome<Materials> {
    let pack: Vec<_> = world.packed(player).into_iter().filter_map(|id| world.item(id).ok()).collect();
    let (mut found, mut lacking) = (Materials::default(), Vec::new());
    for (name, &amount) in &recipe.needs {
        if name == WATER && vessels::is_by_water(world, player) {
            continue;
        }
        let is_liquid = world.content.items.or_forgotten(name).is(LIQUID);
        let supply = |item: &&Item| match &item.details().liquid {
            Some(held) if held.kind == *name && !item.details().sealed => {
                Some((held.quality, item.id, held.grams.0.min(u32::MAX.into()) as u32))
            }
            None if !is_liquid && item.contents.is_empty() && labour::answers_to(world, item, name) => {
                Some((quality_of(item), item.id, item.amount))
            }
            _ => None,
        };
        let mut supplies: Vec<_> = pack.iter().filter_map(supply).collect();
        supplies.sort_by_key(|&(quality, ..)| std::cmp::Reverse(quality));
        let (taken, mut wanted, mut worth) = (if is_liquid { &mut found.grams } else { &mut found.pieces }, amount, 0);
        for (quality, id, held) in supplies {
            let part = (held - taken.get(&id).unwrap_or(&0)).min(wanted);
            if part > 0 {
                *taken.entry(id).or_default() += part;
                wanted -= part;
                worth += u64::from(part) * u64::from(quality.get());
            }
        }
        if wanted > 0 {
            lacking.push(measured(world, name, wanted));
        }
        if name != WATER {
            found.qualities.push(worth / u64::from(amount));
        }
    }
    LACKING.with("materials", words::listed(&lacking, "and")).unless(lacking.is_empty())?;
    Ok(found)
}

/// Works until so many batches are made, or something runs out.
pub(super) fn begin(world: &mut World, player: MobileId, recipe: Recipe, mut batches: u32) -> Outcome {
    TOO_MANY.with("most", MAX_BATCHES).when(batches > MAX_BATCHES)?;
    prepare(world, player, &recipe)?;
    labour::begin(world, player, move |world| {
        let materials = prepare(world, player, &recipe)?;
        let bound = |offset| SkillValue::whole(i32::from(recipe.difficulty) + offset);
        if skills::check(world, player, recipe.skill, bound(SKILL_RANGE.0), bound(SKILL_RANGE.1)) {
            make(world, player, &recipe, materials)?;
            batches -= 1;
        } else {
            world.tell(player, FUMBLED);
        }
        Ok(batches > 0)
    })
}

/// Skill counts for two thirds of the quality, and the materials for one.
fn make(world: &mut World, player: MobileId, recipe: &Recipe, materials: Materials) -> Outcome {
    let workmanship = labour::workmanship(world, player, recipe.skill);
    let mean = materials.qualities.iter().sum::<u64>().checked_div(materials.qualities.len() as u64);
    let merit = (2 * workmanship + mean.map_or(workmanship, |mean| mean as i64)) / 3;
    for (stack, amount) in materials.pieces {
        world.use_up(stack, amount, LedgerReason::CRAFTING)?;
    }
    for (vessel, grams) in materials.grams {
        liquids::draw(world, vessel, Grams(grams.into()))?;
    }
    let (name, quality) = if world.content.items.or_forgotten(&recipe.makes).is(LIQUID) {
        let (grams, quality) = (Grams(recipe.amount.into()), Quality::clamped(merit));
        (liquids::stow(world, player, Liquid { kind: recipe.makes.clone(), grams, quality })?, quality)
    } else {
        let product = finish(world, player, recipe, merit)?;
        let made = (world.item_name(&product), quality_of(&product));
        let id = give(world, player, product, LedgerReason::CRAFTING)?;
        world.set_it(player, id);
        made
    };
    world.tell(player, MADE.with("name", name).with("quality", quality));
    world.report(GameEvent::Did { player, deed: "craft", to: recipe.makes.clone() });
    Ok(())
}

/// A single piece has a little luck in it, and its maker's name.
fn finish(world: &mut World, player: MobileId, recipe: &Recipe, merit: i64) -> Outcome<Item> {
    let mut product = creation::item(world, &recipe.makes, recipe.amount)?;
    if world.item_template(&product).stackable {
        product.quality = Some(labour::grade(merit));
        return Ok(product);
    }
    let quality = Quality::clamped(merit + world.dice.roll(-4..=4));
    product.quality = Some(quality);
    product.ware_mut().maker = Some(world.mobile(player)?.name.clone());
    let rare_chance = f64::from(world.settings().ultima.goods.rare_craft_percent.0) / 100.0;
    if quality.get() >= RARE_FROM && world.dice.chance(rare_chance) {
        product.details_mut().rarity = Rarity::Rare;
    }
    Ok(product)
}
