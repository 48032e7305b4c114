use super::*;

const ORDER: &[&str] = &["talk to Odo", "food", "pie", "no"];

fn restaurant(markup: &str, food: &[&str]) -> (House, MobileId, MobileId) {
    let (mut house, mara, pia) = house();
    house.sets_down("larder");
    house.instructs(&["waiter", markup, "yes"]);
    for food in food {
        house.add_item(mara, food);
        house.types(mara, "put it in larder");
    }
    for _ in 0..2 {
        house.gives(pia, "plate", "takes");
    }
    (house, mara, pia)
}

#[test]
fn a_waiter_serves_one_portion_on_a_plate_at_the_meals_price_with_the_mark_up() {
    let (mut house, mara, pia) = restaurant("100", &["meat_pie 3"]);
    house.plays(pia, ORDER, "Buy food from the menu");
    let world = house.world();
    let (plate, pie) = (goods::carried(&world, pia, "plate")[0], goods::carried(&world, pia, "meat_pie")[0]);
    assert_eq!((&plate.contents[..], pie.amount), (&[pie.id][..], 1));
    let price = 2 * goods::meal_price(&world, pie).unwrap().0;
    assert_eq!((house.bank(pia), house.bank(mara), house.earnings().0), (1000 - price, 1000, price));
}

#[test]
fn the_title_is_waiter_or_waitress() {
    let (mut house, mara, pia) = restaurant("0", &[]);
    house.expect(pia, "look Odo", "Odo the waiter");
    house.types_all(mara, &["use contract", "dismiss", "yes"]);
    house.summon("Bess", "female");
    house.instructs(&["waiter", "0", "no"]);
    house.expect(pia, "look Bess", "Bess the waitress");
}

#[test]
fn the_menu_has_one_entry_for_each_name_and_twenty_at_most() {
    let (mut house, mara, pia) = restaurant("0", &["log"]);
    for (number, quality) in (1..=25).flat_map(|number| [(number, 10), (number, 90)]) {
        house.add_item(mara, "bread");
        house.types_all(mara, &[&format!("#set it name loaf{number}x"), &format!("#set it quality {quality}")]);
        house.types(mara, "put it in larder");
    }
    let menu = house.types_all(pia, &ORDER[..2]);
    assert_eq!((menu.matches("Loaf").count(), menu.matches("Loaf20x").count()), (20, 1), "{menu}");
    assert!(!menu.contains("Log"));
}

#[test]
fn with_nothing_to_serve_on_the_waiter_apologizes() {
    let (mut house, _, pia) = restaurant("0", &["meat_pie 3"]);
    for _ in 0..2 {
        house.plays(pia, ORDER, "You pay");
    }
    house.gives(pia, "beer_stein", "takes");
    assert!(!house.plays(pia, &ORDER[..2], "nothing to serve on").contains("Meat pie"));
    house.gives(pia, "pottery_bowl", "takes");
    house.plays(pia, ORDER, "You pay");
}

#[test]
fn whoever_loses_the_race_for_the_last_portion_is_asked_to_pick_something_else() {
    let (mut house, mara, pia) = restaurant("0", &["meat_pie", "bread"]);
    house.types_all(mara, &ORDER[..3]);
    house.plays(pia, ORDER, "You pay");
    house.expect(mara, "no", "pick something else");
    assert_eq!((house.bank(mara), house.count(mara, "meat_pie"), house.count(pia, "meat_pie")), (1000, 0, 1));
    house.plays(mara, &["bread", "no"], "You pay");
}

#[test]
fn a_drunk_gets_a_slurred_menu_from_a_waiter_and_tips_unasked() {
    let (mut house, _, pia) = restaurant("0", &["meat_stew"]);
    house.types(pia, "#set me drunkenness 60");
    house.plays(pia, &["talk to Odo", "food", "shtew"], "is a tip");
}

#[test]
fn only_the_owner_reaches_into_a_larder_and_a_lock_does_not_stop_the_waiter() {
    let (mut house, mara, pia) = restaurant("0", &["meat_pie 3"]);
    for theft in ["open larder", "get pie from larder", "get larder"] {
        house.expect(pia, theft, "in the care of Odo");
    }
    house.types(mara, "get 1 pie from larder");
    assert_eq!(house.count(mara, "meat_pie"), 1);
    let larder = house.servant().tasks()[0].lines[0].container;
    house.world_mut(|world| world.item_mut(larder).unwrap().set_keyholder(Some(mara)));
    house.plays(pia, ORDER, "You pay");
}
