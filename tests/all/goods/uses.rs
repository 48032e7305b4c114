//! Everything that is sold or given has its use.

use std::collections::BTreeSet;

use liegeward_core::{
    content::goods::ShopProduct,
    model::{Grams, Key, Liquid, Quality},
    rules::goods::liquids,
};

use super::*;

#[test]
fn a_pot_of_dye_dyes_one_garment_in_the_colour_chosen() {
    let (mut town, mara) = alone_with(&["dye 2", "katana"]);
    town.expect(mara, "use dye on katana", "Only clothes and armour of cloth or leather take dye.");
    town.types(mara, "use dye on shirt");
    town.expect(mara, "purple", "You dye the shirt purple.");
    town.restart();
    town.expect(mara, "look shirt", "Dyed purple");
    assert_eq!(count(&town, mara, "dye"), 1);
}

#[test]
fn each_christmas_dye_dyes_with_a_hue_of_its_own_until_the_jar_is_empty() {
    let (mut town, mara) = alone_with(&[]);
    let (jar, robe) = (town.add_item(mara, "pottery_jar"), town.add_item(mara, "robe"));
    let mut hues = BTreeSet::new();
    for colour in ["blue", "red", "green", "gold", "yellow", "orange", "brown", "pink", "black"] {
        let kind = format!("christmas_dye_{colour}").into();
        let dye = Liquid { kind, grams: Grams(250), quality: Quality::clamped(99) };
        town.world_mut(|world| liquids::fill(world, jar, dye)).unwrap();
        town.expect(mara, "use dye on robe", &format!("You dye the robe christmas {colour}."));
        hues.insert(town.world().item(robe).unwrap().hue);
    }
    assert_eq!(hues.len(), 9);
    assert!(liquids::is_empty(&town.world(), jar));
}

#[test]
fn whatever_is_sold_or_given_does_something_or_says_what_it_is_for() {
    let (mut town, mara) = alone_with(&[]);
    let content = town.world().content.clone();
    let mut things = BTreeSet::<Key>::new();
    for offer in content.goods.shops.values().flat_map(|shop| &shop.sells) {
        if let ShopProduct::Item(id) = &offer.stock {
            things.insert(id.clone());
        }
    }
    things.extend(content.missions.missions.values().flat_map(|mission| mission.reward.items.keys().cloned()));
    for kit in content.professions.values().flat_map(|profession| &profession.equipment) {
        things.extend(kit.items.iter().chain(kit.sets.iter().flatten()).cloned());
    }
    assert!(things.len() > 100);

    let mut useless = Vec::new();
    for id in things {
        let thing = town.add_item(mara, &id);
        let read = town.types(mara, &format!("use {}", thing.0));
        let has_no_purpose = read.contains("no way to use") && !read.contains("by itself");
        if has_no_purpose || read.contains("merchant buy it") {
            useless.push(id);
        }
        town.types(mara, "cancel");
        town.world_mut(|world| world.remove_item(thing, LedgerReason::STAFF)).ok();
    }
    assert_eq!(useless, Vec::<Key>::new());
}
