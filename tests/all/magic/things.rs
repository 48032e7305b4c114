//! Spells on things: food, locks, traps and telekinesis, and the houses that they cannot reach into.

use liegeward_core::model::ItemId;

use super::*;

/// On the ground, with an apple in it.
fn dropped(town: &mut Town, owner: MobileId, template: &str) -> ItemId {
    let container = town.add_item(owner, template);
    town.add(owner, "apple");
    town.types_all(owner, &[&format!("put apple in {container}"), &format!("drop {container}")]);
    container
}

#[test]
fn created_food_is_eaten_and_is_of_no_use_to_any_shop_or_recipe() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    town.expect(mara, "cast create food", "You now have a conjured");
    town.expect(mara, "eat conjured", "You eat");
    let world = town.world();
    for (id, food) in world.content.items.iter().filter(|(_, item)| item.is("conjured")) {
        let goods = &world.content.goods;
        assert!(goods.shops.values().all(|shop| shop.pays(id, None).is_none()), "{id}");
        let is_meant = |need: &str| need == id.as_str() || food.is(need);
        assert!(!goods.recipes.iter().any(|recipe| recipe.needs.keys().any(|need| is_meant(need))), "{id}");
    }
}

#[test]
fn a_magic_lock_keeps_others_out_until_it_is_unlocked_or_runs_out() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), archmage(&mut town, "Odo"));
    let bag = dropped(&mut town, mara, "bag");
    town.types(odo, "use bag");
    town.expect(mara, "cast magic lock bag", "It is locked");
    town.restart();
    for line in ["use bag", "get bag", "get apple from bag", "cast magic lock bag", "cast telekinesis bag"] {
        town.expect(odo, line, "held shut by magic");
    }
    town.expect(mara, "use bag", "apple");
    town.expect(odo, "cast unlock bag", "springs open");
    town.expect(odo, "use bag", "apple");
    town.types(mara, "cast magic lock bag");
    town.wait("601s");
    town.types(odo, "get bag");
    assert!(town.world().carries(odo, bag));
    town.expect(odo, "cast magic lock bag", "stands on the ground");
}

#[test]
fn no_magic_lock_pins_furniture_to_shared_ground_and_no_spell_opens_a_padlock() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), archmage(&mut town, "Odo"));
    let chest = dropped(&mut town, mara, "small_crate");
    town.world_mut(|world| world.item_mut(chest).unwrap().set_keyholder(Some(mara)));
    town.expect(odo, "cast unlock crate", "no lock that magic can open");
    for spell in ["telekinesis", "magic trap", "magic lock"] {
        town.expect(odo, &format!("cast {spell} crate"), "That is locked.");
    }
    town.as_owner(mara, "#go britain_square");
    dropped(&mut town, mara, "small_crate");
    town.expect(mara, "cast magic lock crate", "only on land of your own");
}

#[test]
fn a_magic_trap_bursts_once_never_kills_and_spares_others_on_trammel() {
    for (facet, left) in [("felucca", 1), ("trammel", 5)] {
        let mut town = Town::new();
        let (mara, odo) = (archmage(&mut town, "Mara"), town.commoner("Odo"));
        meet_on(&mut town, facet, [mara, odo]);
        dropped(&mut town, mara, "bag");
        town.types(mara, "cast magic trap bag");
        change(&town, odo, |odo| odo.hits.now = 5);
        town.expect(odo, "use bag", "A magic trap");
        assert_eq!(mobile(&town, odo).hits.now, left);
        town.expect_no(odo, "use bag", "trap");
    }
}

#[test]
fn untrap_and_telekinesis_each_take_a_trap_off() {
    for (spell, words) in [("magic untrap", "render the trap harmless"), ("telekinesis", "from a safe distance")] {
        let mut town = Town::new();
        let mara = archmage(&mut town, "Mara");
        dropped(&mut town, mara, "bag");
        town.types(mara, "cast magic trap bag");
        town.expect(mara, &format!("cast {spell} bag"), words);
        town.expect_no(mara, "use bag", "trap");
        town.add(mara, "treasure_chest_level_4");
        town.expect(mara, &format!("cast {spell} chest"), words);
        town.expect(mara, "use chest", "The pick slips. The lock");
        assert!(mobile(&town, mara).hits.is_full());
    }
}

#[test]
fn unlock_opens_only_the_lesser_treasure_chests() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let (great, small) = (town.add(mara, "treasure_chest_level_3"), town.add(mara, "treasure_chest_level_2"));
    town.expect(mara, &format!("cast unlock {great}"), "too fine for magic");
    town.expect(mara, &format!("cast unlock {small}"), "springs open");
    town.expect(mara, &format!("use {small}"), "You take * gold");
}

#[test]
fn telekinesis_swings_a_door_and_opens_a_bag_from_afar_but_takes_nothing() {
    let mut town = Town::new();
    let mara = archmage(&mut town, "Mara");
    let (door, _) = (town.add_item(mara, "door"), dropped(&mut town, mara, "bag"));
    let start = place(&town, mara);
    put(&town, mara, start.offset(8, 3).unwrap());
    town.types(mara, "cast telekinesis door");
    assert!(town.world().item(door).unwrap().details().open);
    town.expect(mara, "cast telekinesis bag", "apple");
    assert_eq!((count(&town, mara, "apple"), place(&town, mara).x), (0, start.x + 8));
}

#[test]
fn a_strangers_magic_does_not_reach_into_a_house_even_an_open_one() {
    let mut town = Town::new();
    let (mara, odo) = (archmage(&mut town, "Mara"), archmage(&mut town, "Odo"));
    let middle = place(&town, mara);
    let rune = town.add(odo, "rune");
    town.types(odo, &format!("cast mark {rune}"));
    town.as_owner(mara, "#set me bank 50000");
    town.add(mara, "land_deed");
    let built = town.types_all(mara, &["use deed", "yes", "house build", "cottage", "yes"]);
    assert!(built.contains("is built"), "{built}");
    let refusal = "Only the friends of";
    for spell in ["recall", "gate travel"] {
        town.expect(odo, &format!("cast {spell} {rune}"), refusal);
    }
    let inside = town.world().terrain().stand_at(middle).unwrap();
    put(&town, mara, inside);
    put(&town, odo, inside);
    dropped(&mut town, mara, "bag");
    for cast in ["teleport north", "telekinesis bag", "unlock bag", "energy vortex here", "mark rune"] {
        town.expect(odo, &format!("cast {cast}"), refusal);
    }
    town.expect(mara, "cast wall of stone north", "no room for it there");
    town.types(mara, "cast teleport north");
    assert_eq!(place(&town, mara).y, inside.y - 1);
}
