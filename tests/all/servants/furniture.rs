//! Whose containers a servant works from, and how they come to its tile.

use super::*;

fn padlock(house: &House, container: ItemId, owner: MobileId) {
    house.world_mut(|world| world.item_mut(container).unwrap().set_keyholder(Some(owner)));
}

#[test]
fn a_container_with_another_players_padlock_is_not_offered() {
    let (mut house, _, pia) = house();
    let larder = house.sets_down("larder");
    padlock(&house, larder, pia);
    assert!(!house.hands_paper(99, &["cancel"]).contains("Waiter"));
}

#[test]
fn a_line_is_dropped_once_its_container_bears_another_players_padlock() {
    let (mut house, mara, pia) = house();
    let chest = house.opens_a_trading_post("large_crate");
    padlock(&house, chest, pia);
    house.expect(mara, "talk to Odo", "has another's padlock");
    assert!(house.servant().tasks().is_empty());
}

#[test]
fn a_crate_from_the_employer_is_set_down_on_the_servants_tile() {
    let (mut house, mara, pia) = house();
    assert!(contains(&house.hands_paper(99, &["cancel"]), "first give Odo a larder"));
    house.gives(pia, "small_crate", "hands it back");
    house.types(mara, "n");
    house.gives(mara, "small_crate", "sets the small crate down");
    house.gives(mara, "small_wine_barrel", "sets the small wine barrel down");
    house.instructs(&["merchant", "instruct"]);
}

#[test]
fn a_merchant_says_when_it_has_no_container_and_when_the_market_has_nothing() {
    let (mut house, mara, pia) = house();
    house.opens_a_trading_post("small_crate");
    house.plays(pia, &["talk to Odo", "buy", "cancel"], "Nothing is on offer now");
    house.types(mara, "get crate");
    house.plays(pia, &["talk to Odo", "sell"], "Odo says, \"I have no container to take goods in");
    house.plays(pia, &["talk to Odo", "buy"], "Odo says, \"I have no container to deliver");
}
