//! Friends.

use liegeward_core::rules::pets::state::Order;

use super::owner_of;

#[test]
fn both_are_told_when_a_friend_is_added_and_removed() {
    let (mut town, mara, horse) = owner_of("horse");
    let odo = town.commoner("Odo");
    town.types_all(mara, &["rename horse Bess", "Bess friend"]);
    town.expect(mara, "Odo", "Bess will now accept movement commands from Odo");
    town.expect_heard(odo, "Mara has granted you");
    town.expect(mara, "Bess friend Odo", "already a friend");
    town.choose(mara, horse, 3006099);
    town.expect(mara, "Odo", "no longer accept");
    assert!(town.service(horse).friends().is_empty());
}

#[test]
fn a_pet_has_five_friends_at_most_and_a_deleted_one_keeps_its_place() {
    let (mut town, mara, _) = owner_of("horse");
    let names = ["Ada", "Ben", "Cal", "Dot", "Eve"];
    let friends = names.map(|name| town.commoner(name));
    for name in names {
        town.types(mara, &format!("horse friend {name}"));
    }
    town.log_out(friends[0]);
    town.hub().delete_character("ada", friends[0]).unwrap();
    town.commoner("Fay");
    town.expect(mara, "horse friend Fay", "5 friends at most");
    town.audit();
}

#[test]
fn a_friends_menu_has_follow_stay_and_stop_only() {
    let (mut town, mara, _) = owner_of("horse");
    let odo = town.commoner("Odo");
    town.types(mara, "horse friend Odo");
    let menu = town.types(odo, "menu horse");
    assert!(["Follow", "Stay", "Stop"].iter().all(|entry| menu.contains(entry)), "{menu}");
    assert!(!["Kill", "Guard", "Release", "Rename"].iter().any(|entry| menu.contains(entry)), "{menu}");
}

#[test]
fn a_pet_follows_a_friend_until_its_owner_gives_any_order() {
    let (mut town, mara, dog) = owner_of("dog");
    let odo = town.commoner("Odo");
    town.types_all(mara, &["dog friend Odo", "#add cow"]);
    town.types_all(odo, &["all follow me", "10e", "wait 0s"]);
    town.wait("4s");
    assert_eq!((town.order(dog), town.apart(dog, odo)), (Order::Follow(odo), 2));
    town.types(mara, "dog kill cow");
    assert_eq!(town.order(dog), Order::Follow(mara));
}

#[test]
fn a_friend_rolls_with_their_own_skill() {
    let (mut town, mara, dragon) = owner_of("dragon");
    let odo = town.commoner("Odo");
    town.types_all(
        mara,
        &["#power demigod", "dragon friend Odo", "#set Odo animal_taming 0", "#set dragon loyalty 78"],
    );
    town.expect(odo, "dragon stay", "growls");
    assert_eq!((town.order(dragon), town.loyalty(dragon)), (Order::Follow(mara), 75));
}

#[test]
fn a_released_pet_loses_its_friends_and_a_summon_has_none() {
    let (mut town, mara, dog) = owner_of("dog");
    town.commoner("Odo");
    town.types_all(mara, &["dog friend Odo", "dog release", "yes", "#tame dog"]);
    assert!(town.service(dog).friends().is_empty());
    town.summon(mara, true);
    town.expect(mara, "horse friend Odo", "loyal only to their summoners");
}

#[test]
fn a_friend_who_gives_another_order_is_told_which_ones_count() {
    let (mut town, mara, _) = owner_of("horse");
    let odo = town.commoner("Odo");
    town.types(mara, "horse friend Odo");
    for order in ["all guard", "guard", "horse guard"] {
        town.expect(odo, order, "takes only follow, stay and stop from a friend");
    }
}
