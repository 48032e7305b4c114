use liegeward_core::{model::MobileId, rules::goods};

use super::{alone_with, bare, count};
use crate::town::Town;

fn fullness(town: &Town, player: MobileId) -> (u8, u8) {
    let appetite = town.world().player(player).unwrap().appetite.clone();
    (appetite.food(), appetite.water())
}

#[test]
fn a_newcomer_is_spared_two_hours_and_then_loses_a_point_in_five_minutes_online() {
    let (mut town, mara) = alone_with(&[]);
    town.wait("2h");
    assert_eq!(fullness(&town, mara), (15, 15));
    town.wait("50m");
    town.expect_heard(mara, "You are getting hungry.");
    town.log_out(mara);
    town.wait("1d");
    town.log_in(mara);
    assert_eq!(fullness(&town, mara), (5, 5));
    town.wait("1h");
    town.expect(mara, "status", "starving");
}

#[test]
fn the_starving_do_not_mend_until_they_eat() {
    let (mut town, mara) = alone_with(&["bread"]);
    town.types_all(mara, &["#set me hunger 0", "#set me hits 10"]);
    town.restart();
    town.wait("2m");
    assert_eq!(town.world().mobile(mara).unwrap().hits.now, 10);
    town.types(mara, "eat bread");
    town.wait("2m");
    assert!(town.world().mobile(mara).unwrap().hits.now > 10);
}

#[test]
fn hunger_can_be_turned_off() {
    let mut town = Town::with(&["ultima.goods.hunger_minutes=0"]);
    let mara = bare(&mut town, "Mara", &[]);
    town.wait("6h");
    assert_eq!(fullness(&town, mara), (15, 15));
}

#[test]
fn eating_takes_one_portion_and_a_full_stomach_wastes_none() {
    let (mut town, mara) = alone_with(&["bread 3", "raw_ribs", "plate"]);
    town.expect(mara, "eat ribs", "must be cooked");
    town.types(mara, "put 1 bread on plate");
    town.expect(mara, "eat plate", "You eat a loaf of bread. You are full.");
    town.expect(mara, "eat bread", "too full");
    assert_eq!(count(&town, mara, "bread"), 2);
}

#[test]
fn drink_raises_drunkenness_to_a_hundred_and_time_lowers_it() {
    let (mut town, mara) = alone_with(&["small_bucket"]);
    town.types(mara, "#set bucket liquid brandy");
    town.expect(mara, "drink brandy", "You are tipsy.");
    town.types_all(mara, &["drink"; 3]);
    town.expect(mara, "drink", "Sleep it off.");
    assert_eq!(goods::drunkenness(&town.world(), mara), 100);
    town.wait("40m");
    town.restart();
    assert_eq!(goods::drunkenness(&town.world(), mara), 60);
    town.expect(mara, "#set me drunkenness 101", "from 0 to 100");
    town.types(mara, "#set me drunkenness 29");
    assert_eq!(goods::drunkenness(&town.world(), mara), 29);
}

#[test]
fn oil_is_no_drink_and_a_well_slakes_any_thirst() {
    let (mut town, mara) = alone_with(&["pottery_flask"]);
    town.types_all(mara, &["#set flask liquid oil", "#set me thirst 0"]);
    town.expect(mara, "drink oil", "not fit to drink");
    town.types_all(mara, &["#go jhelom_square", "drink"]);
    assert_eq!(fullness(&town, mara).1, 20);
}

#[test]
fn a_meals_price_grows_with_its_quality() {
    let (mut town, mara) = alone_with(&[]);
    let plain = town.add_item(mara, "meat_stew");
    town.types(mara, "#getFood");
    let world = town.world();
    let fine = goods::carried(&world, mara, "meat_stew").into_iter().find(|it| it.id != plain).unwrap();
    let prices = [world.item(plain).unwrap(), fine].map(|stew| goods::meal_price(&world, stew).unwrap().0);
    assert_eq!(prices, [13, 25]);
}
