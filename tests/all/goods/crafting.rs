use std::collections::BTreeSet;

use liegeward_core::{
    content::goods::{LIQUID, meant_by},
    model::{MobileId, Skill},
    rules::goods,
};

use super::{alone_with, count};
use crate::town::{Town, built_in_content};

fn quality(town: &Town, player: MobileId, template: &str) -> u8 {
    goods::carried(&town.world(), player, template).last().unwrap().quality.unwrap().get()
}

#[test]
fn an_instruction_takes_paper_ink_or_dye_and_a_reed_pen() {
    let (mut town, mara) = alone_with(&["paper 2"]);
    town.expect(mara, "craft instruction", "You need a reed pen");
    town.add(mara, "reed_pen");
    town.expect(mara, "craft instruction", "You lack a pot of dye or a pot of ink.");
    town.types_all(mara, &["#add ink", "#add dye", "craft 2 instructions"]);
    let left = ["task_instruction", "paper", "ink", "dye", "reed_pen"].map(|id| count(&town, mara, id));
    assert_eq!(left, [2, 0, 0, 0, 1]);
}

#[test]
fn quality_comes_two_parts_from_skill_and_one_from_material() {
    for (skill, material, expected) in [(0, 20, 20), (0, 80, 40), (100, 10, 70), (100, 100, 96), (50, 60, 60)] {
        let (mut town, mara) = alone_with(&["reed_pen", "paper", "ink"]);
        town.types(mara, &format!("#set me inscription {skill}"));
        town.types_all(mara, &[&format!("#set paper quality {material}"), &format!("#set ink quality {material}")]);
        town.types(mara, "craft instruction");
        let made = quality(&town, mara, "task_instruction");
        assert!(made.abs_diff(expected) <= 5, "skill {skill} and material {material} gave {made}");
    }
}

#[test]
fn a_refused_recipe_says_why_and_uses_nothing() {
    let (mut town, mara) = alone_with(&["smiths_hammer", "iron_ingot 9"]);
    town.expect(mara, "craft longsword", "That takes 30 in Blacksmithy");
    town.types(mara, "#set me blacksmithy 30");
    town.expect(mara, "craft longsword", "You lack an iron ingot.");
    town.add(mara, "iron_ingot");
    town.expect(mara, "craft longsword", "You must stand near a forge");
    town.expect(mara, "craft 101 longswords", "up to 100");
    assert_eq!(count(&town, mara, "iron_ingot"), 10);
    town.types(mara, "#go jhelom_smith");
    town.expect(mara, "craft longsword", "You make a longsword");
    town.expect(mara, "look longsword", "Crafted by Mara");
}

#[test]
fn a_vague_name_means_the_one_thing_that_can_be_made_now() {
    let (mut town, mara) = alone_with(&[]);
    town.expect(mara, "craft ingot", "Which do you mean: iron ingot, bronze ingot");
    town.types_all(mara, &["#go jhelom_smith", "#add iron_ore 3", "craft 3 ingots"]);
    assert_eq!(count(&town, mara, "iron_ingot"), 3);
}

#[test]
fn the_forms_and_the_tool_lead_to_the_same_recipes() {
    let (mut town, mara) = alone_with(&["saw", "log 2"]);
    town.types(mara, "craft");
    town.expect(mara, "carpentry", "2 boards (ready)");
    town.expect(mara, "1", "You make 2 boards");
    town.types(mara, "use saw");
    town.expect(mara, "1", "You make 2 boards");
    town.expect(mara, "recipes larder", "24 boards");
}

#[test]
fn a_drink_is_made_into_a_vessel_and_draws_water_from_another() {
    let (mut town, mara) = alone_with(&["wheat 4", "water_skin", "kindling 20"]);
    town.types_all(mara, &["#set skin liquid water", "#set me camping 100", "use kindling"]);
    town.expect(mara, "craft ale", "You need a vessel with room for 2 kg of ale");
    town.add(mara, "small_wine_barrel");
    town.expect(mara, "craft ale", "You make 2 kg of ale");
    town.expect(mara, "look water skin", "Empty");
    town.wait("6m");
    town.expect(mara, "look campfire", "You see no");
}

#[test]
fn all_that_recipes_ask_for_can_be_had_by_play() {
    let content = built_in_content();
    let data = &content.goods;
    let sold = data.shops.values().flat_map(|shop| &shop.sells).map(|offer| offer.stock.template());
    let gathered = data.resources.values().flat_map(|resource| &resource.yields).map(|it| &it.item);
    let carved = data.carcasses.values().flat_map(|carcass| carcass.yields.keys());
    let mut had: BTreeSet<_> = sold.chain(gathered).chain(carved).map(|id| id.as_str()).chain(["water"]).collect();
    let mut left: Vec<_> = data.recipes.iter().collect();
    while let Some(at) = left.iter().position(|recipe| {
        recipe.needs.keys().chain(&recipe.tool).all(|name| meant_by(&content.items, name).any(|id| had.contains(id)))
    }) {
        had.insert(&left.swap_remove(at).makes);
    }
    assert!(left.is_empty(), "{left:?}");
    for kind in ["main_dish", "soup", "baked", "dessert", "drink", "alcohol", "furniture", "jewelry", "toy", LIQUID] {
        assert!(meant_by(&content.items, kind).any(|id| data.difficulty(id).is_some()), "no recipe for {kind}");
    }
}

#[test]
fn every_craft_that_gathering_does_not_teach_can_be_begun_with_no_skill() {
    let content = built_in_content();
    let skills: BTreeSet<Skill> = content.goods.recipes.iter().map(|recipe| recipe.skill).collect();
    for skill in skills.into_iter().filter(|&skill| content.goods.resources.values().all(|it| it.skill != skill)) {
        let easiest = content.goods.recipes.iter().filter(|it| it.skill == skill).map(|it| it.difficulty).min();
        assert_eq!(easiest, Some(0), "{skill:?}");
    }
}

#[test]
fn work_teaches_its_skill() {
    let (mut town, mara) = alone_with(&["ancient_shard 20", "puppet"]);
    town.types(mara, "craft 10 pottery jars");
    town.expect(mara, "use puppet", "puppet");
    for skill in [Skill::Restoration, Skill::Puppeteering] {
        assert!(town.world().mobile(mara).unwrap().skill(skill).0 > 0, "{skill:?}");
    }
}
