//! An account that was left at once goes in the end, and no other does.

use super::*;

#[test]
fn only_an_account_that_never_came_back_and_gained_nothing_is_removed() {
    let mut town = empty_field(&["ultima.fairness.unused_account_days=3"]);
    let names = ["Rook", "Mara", "Odo", "Pia", "Ulf"];
    let [rook, mara, odo, pia, ulf] = names.map(|name| town.registered(1, name));
    town.add(mara, "ruby");
    town.as_owner(odo, "#set me bank 90000");
    town.types(rook, "drop 10 gold");
    town.types(mara, "ignore Ulf");
    for player in [rook, mara, odo, pia, ulf] {
        town.log_out(player);
    }
    town.restart();
    town.wait("2d");
    town.log_in(pia);
    town.log_out(pia);
    assert!(town.world().exists(rook.into()));
    town.wait("25h");
    let kept = names.map(|name| town.world().tables.accounts.contains_key(name.to_lowercase().as_str()));
    assert_eq!(kept, [false, true, true, true, true]);
    town.restart();
    town.registered(2, "Rook");
}

#[test]
fn whoever_takes_a_removed_accounts_name_shares_nothing_with_those_from_its_address() {
    let mut town = empty_field(&["ultima.fairness.unused_account_days=3"]);
    let [mara, rook, odo, pia] = ["Mara", "Rook", "Odo", "Pia"].map(|name| town.registered(1, name));
    for player in [mara, odo, pia] {
        town.add(player, "ruby");
    }
    for player in [mara, rook, odo, pia] {
        town.log_out(player);
    }
    town.wait("73h");
    town.restart();
    let stranger = town.registered(2, "Rook");
    assert!(!allowances::count_together(&town.world(), stranger, odo));
    assert!(allowances::count_together(&town.world(), odo, pia));
}
