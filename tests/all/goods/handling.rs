use liegeward_core::{
    model::{ContainerSpot, ItemPlace, Position},
    protocol::{Command, Destination},
    rules::servants::state::DepositedGoods,
};

use super::{alone_with, bare, count, cram};
use crate::town::Town;

#[test]
fn part_of_a_stack_is_dropped_and_joins_the_rest_when_picked_up() {
    let (mut town, mara) = alone_with(&["apple 5"]);
    town.expect(mara, "drop 2 apples", "You drop 2 apples.");
    assert_eq!(count(&town, mara, "apple"), 3);
    town.expect(mara, "get apples", "You pick up 2 apples.");
    town.expect(mara, "inventory", "5 apples");
}

#[test]
fn a_count_that_cannot_be_met_moves_nothing() {
    let (mut town, mara) = alone_with(&["apple 5"]);
    town.expect(mara, "drop 6 apples", "not that many");
    for count in ["0", "-1", "99999999999"] {
        town.expect(mara, &format!("drop {count} apples"), "not a number that fits");
    }
    assert_eq!(count(&town, mara, "apple"), 5);
}

#[test]
fn a_count_spans_things_that_do_not_stack() {
    let (mut town, mara) = alone_with(&["plate", "plate", "plate"]);
    town.types(mara, "drop 2 plates");
    assert_eq!(count(&town, mara, "plate"), 1);
    town.types(mara, "get all plates");
    assert_eq!(count(&town, mara, "plate"), 3);
}

#[test]
fn things_go_into_a_crate_on_the_ground_and_come_out_again() {
    let (mut town, mara) = alone_with(&["small_crate", "log 6", "apple 2"]);
    town.types(mara, "drop crate");
    town.expect(mara, "put all in crate", "You put 6 logs in the small crate.");
    town.expect(mara, "get 4 logs from crate", "You take 4 logs from the small crate.");
    town.expect(mara, "get logs from apple", "not a container");
    town.types(mara, "get all from crate");
    assert_eq!((count(&town, mara, "log"), count(&town, mara, "apple")), (6, 2));
}

#[test]
fn a_bag_cannot_go_inside_itself() {
    let (mut town, mara) = alone_with(&["bag"]);
    town.expect(mara, "put bag in bag", "inside itself");
    town.audit();
}

#[test]
fn what_is_out_of_reach_stays_for_a_player_who_walks_by_hand() {
    let (mut town, mara) = alone_with(&["katana"]);
    town.types_all(mara, &["drop katana", "5n"]);
    town.expect_too_far(mara, "get katana");
}

#[test]
fn a_stack_dragged_onto_a_like_one_joins_it() {
    let (mut town, mara) = alone_with(&[]);
    let item = town.add_item(mara, "apple 5");
    let ItemPlace::Inside(pack, _) = town.world().item(item).unwrap().place else { panic!() };
    town.command(
        mara,
        Command::Move { item, amount: Some(2), to: Destination::Item(pack, Some(ContainerSpot(60, 70))) },
    );
    let stacks = town.world().packed(mara);
    assert_eq!(stacks.len(), 2);
    town.command(mara, Command::Move { item: stacks[1], amount: None, to: Destination::Item(item, None) });
    assert_eq!(town.world().packed(mara), [item]);
    assert_eq!(count(&town, mara, "apple"), 5);
}

#[test]
fn a_two_handed_weapon_leaves_no_hand_for_a_sword_but_a_shield_does() {
    let (mut town, mara) = alone_with(&["katana", "heater_shield"]);
    let item = town.add_item(mara, "halberd");
    town.types(mara, "wield katana");
    town.expect_no(mara, "wear shield", "put away");
    let refusal = town.command(mara, Command::Move { item, amount: None, to: Destination::Wear(mara) });
    assert!(refusal.contains("You must first remove"), "{refusal}");
    town.expect(mara, "wield halberd", "You take a halberd in hand.");
    assert_eq!((count(&town, mara, "katana"), count(&town, mara, "heater_shield")), (1, 1));
    town.expect(mara, "remove halberd", "You put away a halberd.");
}

#[test]
fn a_plate_takes_one_portion_of_food_and_a_rack_only_wine_barrels() {
    let (mut town, mara) = alone_with(&["plate", "bread", "apple", "log", "wine_barrel_rack", "small_wine_barrel"]);
    town.expect(mara, "put log on plate", "is for food");
    town.expect(mara, "put bread on plate", "You put");
    town.expect(mara, "put apple on plate", "cannot hold more");
    town.expect(mara, "put log in rack", "is for small wine barrels");
    town.expect(mara, "put barrel in rack", "You put a small wine barrel");
}

#[test]
fn things_on_the_ground_decay_but_furniture_and_what_it_holds_do_not() {
    let (mut town, mara) = alone_with(&["larder", "bread"]);
    let katana = town.add_item(mara, "katana");
    town.types_all(mara, &["drop larder", "put bread in larder", "drop katana"]);
    town.wait("59m");
    town.restart();
    assert!(town.world().item(katana).is_ok());
    town.wait("2m");
    assert!(town.world().item(katana).is_err());
    town.expect(mara, "get bread from larder", "You take a loaf of bread");
}

#[test]
fn picking_a_thing_up_stops_its_decay_and_furniture_outlives_its_bag() {
    let (mut town, mara) = alone_with(&["katana", "bag", "stool"]);
    town.types_all(mara, &["drop katana", "get katana", "put stool in bag", "drop bag"]);
    town.wait("2h");
    assert_eq!(count(&town, mara, "katana"), 1);
    town.expect(mara, "get bag", "You see no");
    town.expect(mara, "get stool", "You pick up a stool.");
}

#[test]
fn a_padlock_keeps_others_out_of_a_chest_and_from_carrying_it_off() {
    let (mut town, mara) = alone_with(&["wooden_chest", "padlock", "ruby"]);
    let odo = bare(&mut town, "Odo", &[]);
    town.types_all(mara, &["put ruby in chest", "use padlock on chest", "drop chest"]);
    for line in ["open chest", "get chest", "get ruby from chest"] {
        town.expect(odo, line, "That is locked.");
    }
    town.types(odo, "menu chest");
    town.expect(odo, "take off the padlock", "That is locked.");
    town.types_all(mara, &["menu chest", "take off the padlock"]);
    assert_eq!(count(&town, mara, "padlock"), 1);
    town.expect(odo, "get ruby from chest", "You take a ruby");
}

#[test]
fn a_closer_look_tells_quality_weight_and_contents() {
    let (mut town, mara) = alone_with(&["beer_stein"]);
    town.types_all(mara, &["#set stein quality 72", "#set stein liquid ale 500 40"]);
    let seen = town.expect(mara, "look stein", "Quality 72");
    assert!(seen.contains("Weighs 800 g") && seen.contains("500 g of ale of quality 40"), "{seen}");
}

#[test]
fn whoever_is_handed_a_padlocked_chest_has_its_key_and_the_giver_has_not() {
    let (mut town, mara) = alone_with(&["wooden_chest", "padlock"]);
    let odo = bare(&mut town, "Odo", &["ruby"]);
    town.types_all(mara, &["use padlock on chest", "give chest to Odo", "accept"]);
    town.types_all(odo, &["accept", "put ruby in chest", "drop chest"]);
    town.expect(mara, "get chest", "That is locked.");
    town.expect(odo, "get ruby from chest", "You take a ruby");
}

#[test]
fn lifting_part_of_a_stack_again_and_again_cannot_flood_a_pack_or_a_tile() {
    for is_dropped in [false, true] {
        let (mut town, mara) = alone_with(&[]);
        let item = town.add_item(mara, "gold 1000");
        if is_dropped {
            town.types(mara, "drop gold");
        }
        let before = town.world().all_items().iter().count();
        for amount in (800..1000).rev() {
            town.command(mara, Command::Lift { item, amount });
        }
        assert_eq!(town.world().all_items().iter().count() - before, 125);
        town.audit();
    }
}

#[test]
fn a_tile_takes_125_stacks_and_then_only_what_joins_one() {
    let (mut town, mara) = alone_with(&["gold 10"]);
    town.types(mara, "drop 5 gold");
    cram(&mut town, mara, 0);
    town.types(mara, "drop all pens");
    town.add(mara, "ruby");
    town.expect(mara, "drop ruby", "No more can be piled up");
    town.expect(mara, "drop gold", "You drop 5 gold");
}

#[test]
fn a_dropped_stack_joins_none_on_another_storey() {
    let (mut town, mara) = alone_with(&[]);
    let above = town.add_item(mara, "gold 10");
    town.world_mut(|world| {
        let upstairs = Position { z: 20, ..world.position_of(mara).unwrap() };
        world.move_item(above, ItemPlace::Ground(upstairs)).unwrap();
    });
    let coins = town.add_item(mara, "gold 5");
    town.types(mara, "drop gold");
    assert_eq!([above, coins].map(|id| town.world().item(id).unwrap().amount), [10, 5]);
}

#[test]
fn of_like_goods_in_someones_keeping_a_name_means_ones_own() {
    let (mut town, mara) = alone_with(&["small_crate"]);
    let odo = bare(&mut town, "Odo", &[]);
    town.types(mara, "drop crate");
    for (owner, apples) in [(odo, "apple 10"), (mara, "apple 5")] {
        let stack = town.add_item(mara, apples);
        town.types(mara, "put it in crate");
        let mark = DepositedGoods::new(owner, town.world().now());
        town.world_mut(|world| world.item_mut(stack).unwrap().details_mut().left_by = Some(mark));
    }
    town.types(mara, "get apples from crate");
    assert_eq!(count(&town, mara, "apple"), 5);
}

#[test]
fn food_is_eaten_straight_from_a_container() {
    let (mut town, mara) = alone_with(&["larder", "bread"]);
    town.types_all(mara, &["put bread in larder", "drop larder"]);
    town.expect(mara, "eat bread from larder", "You eat");
}

#[test]
fn a_newcomers_water_skin_is_full() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.expect(mara, "drink", "You drink some water");
}

#[test]
fn a_lit_lantern_lightens_the_dark_for_whoever_bears_it() {
    let mut town = Town::with(&["ultima.spawns.enabled=false"]);
    let mara = town.player("Mara");
    town.types_all(mara, &["#go blackhollow", "#add lantern", "#add bag"]);
    for (line, darkness) in [
        ("use lantern", 4),
        ("drop lantern", 20),
        ("get lantern", 4),
        ("put lantern in bag", 20),
        ("wield lantern", 4),
        ("use lantern", 20),
    ] {
        town.types(mara, line);
        assert_eq!(town.world().online_state(mara).unwrap().light, Some(darkness), "{line}");
    }
}

#[test]
fn get_all_takes_papers_and_leaves_furniture() {
    let (mut town, mara) = alone_with(&["servant_contract", "stool"]);
    town.types_all(mara, &["drop all", "get all"]);
    assert_eq!((count(&town, mara, "servant_contract"), count(&town, mara, "stool")), (1, 0));
}

#[test]
fn take_off_is_remove() {
    let (mut town, mara) = alone_with(&["katana"]);
    town.types(mara, "wield katana");
    town.expect(mara, "take off katana", "You put away a katana.");
}

#[test]
fn a_padlocked_chest_is_not_carried_off_in_a_crate_but_is_no_guard_in_a_corpse() {
    let (mut town, mara) = alone_with(&["wooden_chest", "padlock", "large_crate"]);
    let odo = bare(&mut town, "Odo", &[]);
    town.types_all(odo, &["#go 300 300 felucca"]);
    town.types_all(mara, &["#go 300 300 felucca", "use padlock on chest", "drop crate", "put chest in crate"]);
    town.expect(odo, "get crate", "which another has locked");
    town.types_all(mara, &["get chest from crate", "#kill me"]);
    town.plays(odo, &["get chest from corpse", "yes"], "You take a wooden chest");
}

#[test]
fn only_furniture_that_nobody_uses_is_cleared_away() {
    let (mut town, mara) = alone_with(&["bread", "padlock"]);
    let things = ["stool", "larder", "wooden_chest", "servant_contract", "statuette"].map(|it| town.add_item(mara, it));
    town.types_all(mara, &["use padlock on chest", "drop chest", "drop stool", "drop larder", "put bread in larder"]);
    town.types_all(mara, &["drop contract", "drop statuette", "get statuette"]);
    town.log_out(mara);
    let left = |town: &Town| things.map(|thing| town.world().exists(thing.into()));
    town.wait("13d");
    town.restart();
    assert_eq!(left(&town), [true; 5]);
    town.wait("2d");
    assert_eq!(left(&town), [false, true, true, true, true]);
    town.audit();
}
