//! A follower changes hands through a secure trade.

use liegeward_core::{model::MobileId, rules::pets::state::Order};

use super::{owner_in, owner_of};
use crate::town::Town;

fn tokens(town: &Town) -> usize {
    town.world().all_items().iter().filter(|item| item.template == "follower_token").count()
}

fn both_accept(town: &mut Town, players: [MobileId; 2]) {
    for player in players {
        town.types(player, "accept");
    }
}

#[test]
fn a_transferred_pet_follows_its_new_owner_and_loses_its_bond_and_friends() {
    let (mut town, mara, horse) = owner_of("horse");
    let (odo, _) = (town.commoner("Odo"), town.commoner("Pia"));
    town.types_all(
        mara,
        &["rename horse Dragon", "#set it bonded true", "Dragon friend Pia", "Dragon transfer", "Odo"],
    );
    town.expect_heard(odo, "Dragon, a horse");
    both_accept(&mut town, [mara, odo]);
    let service = town.service(horse);
    assert_eq!(
        (service.owner(), service.order(), service.is_bonded(), service.friends().to_vec()),
        (odo, Order::Follow(odo), false, vec![])
    );
    assert_eq!((town.slots(mara), town.slots(odo), tokens(&town)), (0, 1, 0));
    town.audit();
}

#[test]
fn a_hireling_changes_hands_with_the_gold_that_it_holds() {
    let (mut town, mara, _) = owner_of("cat");
    let (odo, fighter) = (town.commoner("Odo"), town.hireling(mara, "hire_fighter", 3));
    town.types(mara, "fighter transfer Odo");
    both_accept(&mut town, [mara, odo]);
    town.expect(odo, "pets", "3 days of pay left");
    town.wait("90m");
    assert!(town.world().mobile(fighter).is_err());
}

#[test]
fn a_transfer_is_refused_for_a_summon_a_full_receiver_and_one_who_would_not_be_obeyed() {
    let (mut town, mara, _) = owner_in(Town::with(&["ultima.pets.max_followers=4"]), "dragon");
    let odo = town.commoner("Odo");
    town.summon(mara, true);
    town.types_all(mara, &["#power demigod", "#set dragon loyalty 50"]);
    town.expect(mara, "horse transfer Odo", "summoned creature");
    town.expect(mara, "dragon transfer Odo", "would not obey Odo");
    town.types(mara, "#set dragon loyalty 100");
    town.hireling(odo, "hire_bard", 1);
    town.expect(mara, "dragon transfer Odo", "too many followers");
}

#[test]
fn a_buyer_never_pays_for_a_pet_that_is_gone_or_no_longer_fits() {
    let spoilers: [&[&str]; 6] = [
        &["#kill horse"],
        &["horse release", "yes"],
        &["mount horse"],
        &["#remove pet"],
        &["#add cat", "#tame cat to Odo"],
        &["decline"],
    ];
    for spoiler in spoilers {
        let (mut town, mara, _) = owner_in(Town::with(&["ultima.pets.max_followers=1"]), "horse");
        let odo = town.commoner("Odo");
        let gold = town.purse(odo);
        town.types(mara, "horse transfer Odo");
        town.types_all(odo, &["give 50 gold to Mara", "accept"]);
        town.types_all(mara, spoiler);
        both_accept(&mut town, [mara, odo]);
        town.types(odo, "decline");
        assert_eq!((town.purse(odo), tokens(&town)), (gold, 0), "{spoiler:?}");
        town.audit();
    }
}

#[test]
fn a_restart_in_a_transfer_leaves_the_pet_with_its_owner() {
    let (mut town, mara, horse) = owner_of("horse");
    town.commoner("Odo");
    town.types(mara, "horse transfer Odo");
    town.restart();
    assert_eq!((town.owner(horse), tokens(&town)), (Some(mara), 0));
}

#[test]
fn a_transferred_follower_hands_its_load_back() {
    let (mut town, mara, horse) = owner_of("packhorse");
    let (odo, logs) = (town.commoner("Odo"), town.add_item(mara, "log 5"));
    town.types_all(mara, &["give logs to horse", "horse transfer Odo"]);
    assert_eq!(town.world().holder(logs), Some(horse));
    both_accept(&mut town, [mara, odo]);
    assert_eq!((town.owner(horse), town.world().holder(logs)), (Some(odo), Some(mara)));
}
