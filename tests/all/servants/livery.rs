//! The clothes that a servant arrives in.

use super::*;

const DISMISSAL: [&str; 3] = ["use contract", "dismiss", "yes"];

/// The shirt, the pants and the shoes.
fn livery(house: &House) -> [ItemId; 3] {
    [Layer::Shirt, Layer::Pants, Layer::Shoes].map(|layer| house.world().worn_on(house.odo, layer).unwrap())
}

#[test]
fn undressing_drops_the_starting_clothes_and_the_lantern() {
    let (mut house, mara, _) = house();
    let (clothes, lantern) = (livery(&house), house.gives(mara, "lantern", "Odo takes"));
    house.plays(mara, &["talk to Odo", "undress"], "takes off 4 things");
    assert!(clothes.iter().all(|&piece| house.lies_on_the_ground(piece)));
    assert!(house.lies_on_the_ground(lantern) && !house.world().item(lantern).unwrap().details().lit);
}

#[test]
fn dismissal_drops_them_too_and_they_feed_no_pet_and_fetch_no_gold() {
    let (mut house, mara, _) = house();
    let ([shirt, pants, shoes], lantern) = (livery(&house), house.gives(mara, "lantern", "Odo takes"));
    house.plays(mara, &DISMISSAL, "You dismiss Odo");
    assert!([shirt, pants, shoes, lantern].iter().all(|&item| house.lies_on_the_ground(item)));

    house.types_all(mara, &[&format!("get {shirt}"), &format!("get {shoes}"), "#add goat", "#tame goat"]);
    house.expect(mara, &format!("look {shirt}"), "A servant's livery");
    house.expect(mara, &format!("give {shoes} to goat"), "shies away");
    let own_shoes = house.add_item(mara, "shoes");
    house.expect(mara, &format!("give {own_shoes} to goat"), "eats");
    house.types(mara, "#add tailor");
    let own_shirt = house.add_item(mara, "shirt");
    house.types_all(mara, &[&format!("sell {shirt}"), &format!("sell {own_shirt}")]);
    assert!(house.world().carries(mara, shirt) && !house.world().carries(mara, own_shirt));
}

#[test]
fn a_contract_has_one_suit_however_often_it_summons() {
    let (mut house, mara, pia) = house();
    let first @ [shirt, pants, _] = livery(&house);
    let cloak = house.gives(mara, "cloak", "puts on");
    house.plays(mara, &DISMISSAL, "You dismiss Odo");
    house.types_all(pia, &[&format!("get {shirt}"), &format!("get {pants}"), &format!("wear {pants}")]);
    house.restart();

    for _ in 0..3 {
        house.summon("Odo", "male");
        house.plays(mara, &DISMISSAL, "You dismiss Odo");
    }
    house.audit();
    assert!(first.iter().all(|&piece| house.world().item(piece).is_err()));
    assert!(house.lies_on_the_ground(cloak));
    let world = house.world();
    assert_eq!(world.items_near(world.position_of(mara).unwrap(), 2).len(), first.len() + 1);
}

#[test]
fn a_piece_that_is_up_for_sale_leaves_the_sellers_list() {
    let (mut house, mara, _) = house();
    let [shirt, ..] = livery(&house);
    house.plays(mara, &DISMISSAL, "You dismiss Odo");
    let (first, second) = (house.contract, house.add_item(mara, "servant_contract"));
    house.plays(mara, &[&format!("use {second}"), "Otto", "male"], "enters your service");
    let otto = house.world().item(second).unwrap().details().contract.as_ref().unwrap().servant().unwrap();
    house.odo = otto;
    house.instructs(&["seller"]);
    house.plays(mara, &[&format!("get {shirt}"), &format!("consign {shirt} for 5")], "up for sale");
    house.expect(mara, "search shirt", "Otto");

    house.plays(mara, &[&format!("use {first}"), "Odo", "male"], "enters your service");
    house.expect_no(mara, "search shirt", "Otto");
    house.audit();
}
