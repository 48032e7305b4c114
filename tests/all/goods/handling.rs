use liegeward_core::{
    model::{ItemPlace, Spot},
    protocol::{Command, Destination},
};

use super::{alone_with, bare, count};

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
fn what_is_out_of_reach_stays_and_the_player_is_told_where_it_is() {
    let (mut town, mara) = alone_with(&["katana"]);
    town.types_all(mara, &["drop katana", "5n"]);
    town.expect(mara, "get katana", "5 tiles south");
}

#[test]
fn a_stack_dragged_onto_a_like_one_joins_it() {
    let (mut town, mara) = alone_with(&[]);
    let item = town.add_item(mara, "apple 5");
    let ItemPlace::Inside(pack, _) = town.world().item(item).unwrap().place else { panic!() };
    town.command(mara, Command::Move { item, amount: Some(2), to: Destination::Item(pack, Some(Spot(60, 70))) });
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
