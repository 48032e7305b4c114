//! Loyalty, food and obedience.

use liegeward_core::rules::{goods, pets::state::Order};

use super::{owner_in, owner_of, stand};
use crate::town::Town;

const DESPERATE: &str = "looks around desperately";

#[test]
fn every_hour_takes_10_loyalty_also_across_a_restart() {
    let (mut town, _, horse) = owner_of("horse");
    town.wait("59m");
    town.restart();
    assert_eq!(town.loyalty(horse), 100);
    town.wait("1m");
    assert_eq!(town.loyalty(horse), 90);
}

#[test]
fn a_pet_loses_nothing_while_its_owner_is_away_or_it_is_stabled_or_ridden() {
    let (mut town, mara, horse) = owner_of("horse");
    let dog = town.pet(mara, "dog");
    town.types_all(mara, &["#add stablemaster", "#set horse loyalty 50", "#set dog loyalty 40"]);
    town.log_out(mara);
    town.wait("3h");
    town.log_in(mara);
    town.types_all(mara, &["mount horse", "stable dog", "wait 3h", "dismount", "claim"]);
    assert_eq!((town.loyalty(horse), town.loyalty(dog)), (50, 40));
}

#[test]
fn a_pet_is_desperate_at_9_and_at_10_only_if_the_next_drain_is_its_last() {
    for (drain, left, is_desperate) in [(5, 10, false), (5, 9, true), (10, 11, false), (10, 10, true)] {
        let (mut town, mara, _) = owner_in(Town::with(&[&format!("ultima.pets.loyalty_drain={drain}")]), "horse");
        town.types(mara, &format!("#set horse loyalty {}", left + drain));
        assert_eq!(town.types(mara, "wait 1h").contains(DESPERATE), is_desperate, "{left} left, draining {drain}");
    }
}

#[test]
fn at_0_a_pet_goes_wild_and_its_owner_is_told_however_far_away() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types_all(mara, &["#set horse loyalty 10", "#go britain"]);
    town.expect(mara, "wait 1h", "has decided it is better off without a master");
    assert_eq!((town.owner(horse), town.slots(mara)), (None, 0));
}

#[test]
fn a_pet_eats_the_whole_stack_and_gains_10_for_each_up_to_100() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types_all(mara, &["#set horse loyalty 50", "#add carrot 12"]);
    town.expect(mara, "give 3 carrot to horse", "Your pet looks happier.");
    assert_eq!(town.loyalty(horse), 80);
    town.types(mara, "feed horse with carrot");
    assert_eq!((town.loyalty(horse), goods::count(&town.world(), mara, "carrot")), (100, 0));
}

#[test]
fn food_is_taken_from_2_tiles_but_not_from_3() {
    let (mut town, mara, horse) = owner_of("horse");
    town.types(mara, "#add carrot 2");
    stand(&town, horse, mara, 3);
    town.expect_too_far(mara, "feed horse with 1 carrot");
    stand(&town, horse, mara, 2);
    town.expect(mara, "feed horse with 1 carrot", "The horse eats");
}

#[test]
fn each_creature_eats_its_own_kinds_and_shies_from_the_rest() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let foods = ["pear", "carrot", "bread", "raw_ribs", "raw_fish", "gold", "iron_ingot", "hides"];
    for (creature, eaten) in [
        ("horse", &["pear", "carrot", "bread"][..]),
        ("cat", &["raw_ribs", "raw_fish"]),
        ("dog", &["raw_ribs"]),
        ("lavalizard", &["gold", "iron_ingot"]),
        ("goat", &["pear", "carrot", "bread", "hides"]),
    ] {
        let pet = town.pet(mara, creature);
        for food in foods {
            let (item, eats) = (town.add_item(mara, food), eaten.contains(&food));
            let held = goods::count(&town.world(), mara, food);
            town.expect(mara, &format!("give 1 {item} to {pet}"), if eats { "eats" } else { "shies away" });
            assert_eq!(goods::count(&town.world(), mara, food), held - u64::from(eats), "{creature} and {food}");
        }
        town.types(mara, &format!("#remove {pet}"));
    }
}

#[test]
fn a_stranger_cannot_feed_a_pet() {
    let (mut town, _, _) = owner_of("horse");
    let odo = town.player("Odo");
    town.types(odo, "#add carrot");
    town.expect(odo, "give carrot to horse", "shies away");
}

#[test]
fn a_creature_that_asks_29_1_or_less_and_a_game_master_are_always_obeyed() {
    let (mut town, mara, horse) = owner_of("horse");
    let dragon = town.pet(mara, "dragon");
    town.types_all(mara, &["#set me animal_taming 0", "#set horse loyalty 1", "#set dragon loyalty 1"]);
    town.types_all(mara, &["horse stay"; 20]);
    town.types(mara, "#power demigod");
    town.types_all(mara, &["dragon stay"; 20]);
    assert_eq!((town.loyalty(horse), town.loyalty(dragon)), (21, 21));
}

#[test]
fn a_bull_obeys_a_tamer_with_no_lore_22_times_in_100() {
    let (mut town, mara, _) = owner_in(Town::with(&["ultima.pets.disobey_loss=0"]), "bull");
    town.types_all(mara, &["#set me animal_taming 100", "#set me animal_lore 0"]);
    town.expect(mara, "#lua pet.control_chance(me, it)", "0.22");
    let obeyed = (0..1000).filter(|_| !town.types(mara, "all stay").contains("growls")).count();
    assert!((180..260).contains(&obeyed), "{obeyed}");
}

#[test]
fn a_refused_order_is_not_done_and_costs_3_and_the_last_loyalty_turns_the_pet_wild() {
    let (mut town, mara, dragon) = owner_of("dragon");
    town.types(mara, "#set dragon loyalty 6");
    town.expect(mara, "all stay", "growls");
    assert_eq!((town.order(dragon), town.loyalty(dragon)), (Order::Follow(mara), 3));
    town.expect(mara, "all stay", "better off without a master");
    assert_eq!(town.owner(dragon), None);
}

#[test]
fn release_rolls_nothing_and_kill_rolls_once_the_target_is_chosen() {
    let (mut town, mara, dragon) = owner_of("dragon");
    town.types_all(mara, &["#set dragon loyalty 50", "#add cow", "all kill"]);
    assert_eq!(town.loyalty(dragon), 50);
    town.types(mara, "cow");
    assert_eq!(town.loyalty(dragon), 47);
    town.types_all(mara, &["dragon release", "yes"]);
    assert_eq!(town.owner(dragon), None);
}

#[test]
fn every_number_of_loyalty_is_a_setting() {
    let settings = ["loyalty_drain_minutes=2", "loyalty_drain=20", "food_gain=5", "obey_gain=2", "disobey_loss=7"]
        .map(|it| format!("ultima.pets.{it}"));
    let (mut town, mara, horse) = owner_in(Town::with(&settings.each_ref().map(String::as_str)), "horse");
    let dragon = town.pet(mara, "dragon");
    town.types_all(mara, &["#set dragon loyalty 50", "wait 2m", "#add carrot", "feed horse with carrot", "all stay"]);
    assert_eq!((town.loyalty(horse), town.loyalty(dragon)), (100 - 20 + 5 + 2, 50 - 20 - 7));
}
