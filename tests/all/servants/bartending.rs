use super::*;

const ORDER: &[&str] = &["talk to Odo", "drink", "ale", "no"];

#[test]
fn a_sale_pours_the_serving_into_a_vessel_and_the_coins_wait_to_be_collected() {
    let (mut house, mara, pia) = house();
    let barrel = house.opens_a_bar(1000);
    house.plays(pia, ORDER, "Best ale, 100 gold for 200 g");
    let stein = goods::carried(&house.world(), pia, "beer_stein")[0].id;
    assert_eq!((house.grams_in(stein), house.grams_in(barrel)), (200, 800));
    assert_eq!((house.bank(pia), house.bank(mara)), (900, 1000));
    house.plays(mara, &["talk to Odo", "collect"], "Odo pays 100 gold into your bank");
    house.plays(mara, &["talk to Odo", "collect"], "taken nothing since");
    assert_eq!(house.bank(mara), 1100);
    house.audit();
}

#[test]
fn the_price_is_for_a_serving_whatever_its_size_and_a_large_one_needs_a_large_vessel() {
    let (mut house, _, pia) = house();
    house.opens_a_bar(9000);
    house.hands_paper(50, &["bartender", "Ale", "1500", "100", "yes"]);
    house.plays(pia, ORDER, "nothing to pour into that holds 1.5 kg");
    house.gives(pia, "pottery_jar", "takes");
    house.plays(pia, ORDER, "You pay 100 gold");
}

#[test]
fn a_barrel_in_a_rack_serves_and_no_stranger_takes_either() {
    let (mut house, mara, pia) = house();
    let (rack, barrel) = (house.sets_down("wine_barrel_rack"), house.sealed_barrel("ale", 1000));
    house.types(mara, &format!("put {barrel} in {rack}"));
    house.instructs(&["bartender", "Ale", "200", "100", "no"]);
    house.gives(pia, "skull_mug", "takes");
    house.sells_an_ale();
    house.types(pia, &format!("open {rack}"));
    for theft in [format!("get {rack}"), format!("get {barrel}"), format!("use {barrel}")] {
        house.expect(pia, &theft, "in the care of Odo");
    }
}

#[test]
fn no_stranger_drinks_from_unseals_or_drains_a_barrel() {
    let (mut house, _, pia) = house();
    let barrel = house.opens_a_bar(1000);
    house.world_mut(|world| liquids::set_sealed(world, barrel, false)).unwrap();
    house.add_item(pia, "small_bucket");
    for theft in ["drink barrel", "pour barrel into bucket", "fill bucket from barrel", "empty barrel", "seal barrel"] {
        house.expect(pia, theft, "in the care of Odo");
    }
    assert_eq!(house.grams_in(barrel), 1000);
}

#[test]
fn with_nothing_to_pour_into_the_menu_does_not_open() {
    let (mut house, _, pia) = house();
    house.opens_a_bar(1000);
    for _ in 0..2 {
        house.sells_an_ale();
    }
    let read = house.plays(pia, &["talk to Odo", "drink"], "nothing to pour into");
    assert!(!read.contains("Best ale"));
}

#[test]
fn a_drink_that_the_barrel_cannot_fill_is_off_the_menu_until_it_is_refilled_and_resealed() {
    let (mut house, mara, pia) = house();
    let barrel = house.opens_a_bar(399);
    house.sells_an_ale();
    house.plays(pia, &["talk to Odo", "drink"], "nothing to drink");
    house.types(mara, "unseal barrel");
    house.fill(barrel, "ale", 1);
    house.plays(pia, &["talk to Odo", "drink"], "nothing to drink");
    house.types(mara, "seal barrel");
    house.sells_an_ale();
    assert!(!house.world().item(barrel).unwrap().details().sealed, "an empty barrel is unsealed");
}

#[test]
fn the_tip_grows_with_drunkenness_and_a_blackout_drunk_pays_six_times_the_price() {
    let tips = [(0, 5), (19, 5), (20, 10), (29, 10), (30, 25), (59, 25), (60, 50), (90, 100), (95, 200), (100, 500)];
    for (drunkenness, tip) in tips {
        let (mut house, _, pia) = house();
        house.opens_a_bar(1000);
        house.types(pia, &format!("#set me drunkenness {drunkenness}"));
        let menu = house.types_all(pia, &["talk to Odo", "drink"]);
        assert_eq!(menu.contains("Besht ale") && menu.contains("yourshelf"), drunkenness >= 30, "{menu}");
        house.types_all(pia, if drunkenness < 30 { &["ale", "yes"] } else { &["ale"] });
        assert_eq!((house.bank(pia), house.earnings().0), (900 - tip, 100 + tip), "{drunkenness}");
    }
}

#[test]
fn a_drink_that_takes_no_tips_says_so_and_charges_no_extra() {
    let (mut house, _, pia) = house();
    house.opens_a_bar(1000);
    house.hands_paper(50, &["bartender", "Ale", "200", "100", "no"]);
    house.plays(pia, &["talk to Odo", "drink", "ale", "yes"], "I take no tips");
    house.types(pia, "#set me drunkenness 100");
    house.plays(pia, &["talk to Odo", "drink", "ale"], "I take no tips");
    assert_eq!(house.bank(pia), 800);
}

#[test]
fn of_two_customers_racing_for_the_last_serving_only_one_pays() {
    let (mut house, mara, pia) = house();
    house.opens_a_bar(200);
    house.types_all(mara, &ORDER[..3]);
    house.sells_an_ale();
    house.expect(mara, "no", "no longer on the menu");
    assert_eq!((house.bank(mara), house.bank(pia), house.count(house.odo, "beer_stein")), (1000, 900, 1));
}

#[test]
fn whatever_changes_while_the_menu_is_open_the_customer_is_told_and_pays_nothing() {
    type Change = fn(&mut House, ItemId);
    let changes: [(Change, &str); 7] = [
        (|house, barrel| house.shift(barrel, 9), "Odo no longer has that task"),
        (|house, barrel| house.hand_to(house.mara, barrel), "no longer on the menu"),
        (
            |house, _| _ = house.hands_paper(50, &["bartender", "Best ale", "200", "900", "yes"]),
            "no longer on the menu",
        ),
        (|house, _| _ = house.town.types(house.pia, "#set me bank 99"), "You cannot afford that"),
        (|house, _| _ = house.town.types(house.pia, "#add dagger 125"), "no room in your pack"),
        (|house, _| _ = house.town.types(house.pia, "#go 350 350"), "too far away"),
        (|house, _| _ = house.town.types_all(house.mara, &["use contract", "dismiss", "yes"]), "no longer there"),
    ];
    for (change, words) in changes {
        let (mut house, _, pia) = house();
        let barrel = house.opens_a_bar(1000);
        house.types_all(pia, &ORDER[..3]);
        change(&mut house, barrel);
        let before = house.bank(pia);
        house.expect(pia, "no", words);
        assert_eq!((house.bank(pia), house.grams_in(barrel), house.count(pia, "beer_stein")), (before, 1000, 0));
        house.audit();
    }
}

#[test]
fn a_huge_serving_or_price_is_refused() {
    let (mut house, ..) = house();
    house.sealed_barrel("ale", 1000);
    let read = house.hands_paper(50, &["bartender", "Ale", "4294967296", "200", "9223372036854775807", "-1"]);
    assert!(contains(&read, "Grams per serving must be from 1 to 10000"), "{read}");
    assert_eq!(read.matches("Price per serving must be from 1 to 1000000").count(), 2);
}
