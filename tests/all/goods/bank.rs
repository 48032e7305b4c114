use super::{alone_with, balance, count};

#[test]
fn balance_works_anywhere_but_the_rest_needs_a_banker() {
    let (mut town, mara) = alone_with(&["gold 10"]);
    town.types(mara, "#set me bank 99");
    town.expect(mara, "balance", "99");
    for line in ["bank", "deposit 5", "withdraw 5"] {
        town.expect(mara, line, "no banker near");
    }
}

#[test]
fn gold_joins_the_balance_however_it_reaches_the_banker() {
    let (mut town, mara) = alone_with(&["banker", "gold 100"]);
    town.types_all(mara, &["deposit 10", "look banker", "give 20 gold to it", "say bank", "put 30 gold in bank box"]);
    assert_eq!((count(&town, mara, "gold"), balance(&town, mara)), (40, 60));
    town.expect(mara, "say I wish to withdraw 25.", "You withdraw 25 gold.");
    town.types(mara, "withdraw all");
    assert_eq!((count(&town, mara, "gold"), balance(&town, mara)), (100, 0));
}

#[test]
fn sums_that_cannot_be_met_change_nothing() {
    let (mut town, mara) = alone_with(&["banker", "gold 10"]);
    town.expect(mara, "deposit 11", "You carry only 10 gold.");
    town.expect(mara, "withdraw 1", "does not cover");
    town.types(mara, &format!("#set me bank {}", u64::MAX));
    town.expect(mara, "deposit 1", "cannot grow that large");
    town.expect(mara, "withdraw 60001", "from 1 to 60000");
    town.expect(mara, "withdraw 60000", "cannot hold more weight");
    assert_eq!((count(&town, mara, "gold"), balance(&town, mara)), (10, u64::MAX));
}

#[test]
fn the_box_keeps_things_through_a_restart_and_is_shut_away_from_the_bank() {
    let (mut town, mara) = alone_with(&["banker", "katana"]);
    town.types_all(mara, &["bank", "put katana in bank", "15n"]);
    town.expect(mara, "get katana", "no banker near");
    town.restart();
    town.types_all(mara, &["15s", "bank"]);
    town.expect(mara, "get katana", "You take a katana from the bank box.");
}

#[test]
fn a_criminal_is_refused_though_a_murderer_too() {
    let (mut town, mara) = super::alone_with(&["banker"]);
    town.types_all(mara, &["#set me murders 5", "#set me criminal 1"]);
    town.expect(mara, "bank", "Thou art a criminal");
}
